"""Read stat blocks as game masters have them.

A layout (blocks.py for text and tables, records.py and battle.py for JSON) fills a draft with
what the file says, in its own words. entries.py then interprets every draft by the same rules.
"""

from typing import TYPE_CHECKING

from affray.statblocks.report import MAX_BYTES, Entry, Problem, Reading, Stated, spelt_out

__all__ = [
    "MAX_BYTES",
    "Entry",
    "Problem",
    "Reading",
    "Stated",
    "read_stat_blocks",
    "read_stat_file",
    "spelt_out",
]

if TYPE_CHECKING:
    from affray.statblocks.reading import read_stat_blocks, read_stat_file
else:
    # The readers load four vocabularies, which a server need not do before it can start.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'affray.statblocks' has no attribute {name!r}")
        from affray.statblocks import reading

        return getattr(reading, name)
