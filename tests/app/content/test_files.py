"""Adding, changing and removing a GM's content files."""

import codecs

import pytest

from affray.content.files import ContentFiles, Upload
from affray.content.listing import Contents
from affray.core.content.library import BUILT_IN
from affray.core.content.reading import MAX_BYTES, parse_content
from affray.events.content.records import KINDS
from affray.events.refusal import Refusal
from affray.events.store import DamagedLog, NewerFormat, open_store
from affray.workers.stored_content import MAX_FILES, TABLE

QUALITY = Upload("qualities.toml", '[quality.serrated]\nsummary = "Zażółć."\n')
WEAPON = Upload("weapons.toml", '[weapon.saw]\ndamage = 2\nqualities = ["serrated"]\n')


@pytest.fixture
def memory():
    with open_store("sqlite::memory:") as opened:
        yield opened


@pytest.fixture
def files(memory):
    return ContentFiles(memory)


def refused(action, *args, **options):
    with pytest.raises(Refusal) as caught:
        action(*args, **options)
    return caught.value


def names(files):
    return [file.name for file in files.all()]


def test_a_file_is_kept_in_either_store_as_it_was_written(store, store_url):
    [added] = ContentFiles(store).add([QUALITY])
    assert added.entries == ["quality.serrated"]
    with open_store(store_url) as elsewhere:
        assert ContentFiles(elsewhere).get("Qualities").text == QUALITY.data
        ContentFiles(elsewhere).remove("some/folder/QUALITIES.toml")
    assert ContentFiles(store).all() == []


def test_checking_stores_nothing(files):
    assert files.check([QUALITY])[0].name == "qualities.toml"
    assert names(files) == []


def test_a_mistake_names_its_place_and_the_nearest_name_and_adds_nothing(files):
    wrong = WEAPON._replace(data=WEAPON.data.replace("serrated", "serated"))
    assert str(refused(files.add, [QUALITY, wrong])) == (
        'weapons.toml, weapon.saw, qualities: There is no quality "serated". '
        'Did you mean "serrated"?'
    )
    assert names(files) == []


def test_a_file_may_name_the_entries_of_one_added_before_it_or_with_it(files):
    assert refused(files.add, [WEAPON]).code == "bad_content"
    files.check([WEAPON, QUALITY])
    files.add([QUALITY])
    files.add([WEAPON])
    assert names(files) == ["qualities.toml", "weapons.toml"]


def test_an_entry_that_another_file_names_cannot_be_taken_away(files):
    files.add([QUALITY, WEAPON])
    renamed = QUALITY._replace(data="[quality.toothed]\n")
    for refusal in (
        refused(files.remove, "qualities"),
        refused(files.add, [renamed], replace=True),
    ):
        assert refusal.code == "content_in_use"
        assert 'weapons.toml, weapon.saw, qualities: There is no quality "serrated"' in str(refusal)
    assert files.get("qualities").text == QUALITY.data
    files.remove("qualities", "weapons")
    assert names(files) == []


def test_a_house_rule_that_another_file_names_can_go_since_the_built_in_comes_back(files):
    [house, _] = files.add(
        [
            Upload("house.toml", "[quality.fast]\n"),
            WEAPON._replace(data=WEAPON.data.replace("serrated", "fast")),
        ]
    )
    assert house.house_rules == ["quality.fast"]
    files.remove("house.toml")


def test_a_loop_through_two_files_is_refused(files):
    def lending(one, other):
        effects = f'effects = [{{ do = "grant", talents = ["{other}"] }}]'
        return Upload(f"{one}.toml", f"[talent.{one}]\n{effects}")

    files.add([lending("hen", "sturdy"), lending("egg", "hen")])
    assert "in a loop" in str(refused(files.add, [lending("hen", "egg")], replace=True))


def test_two_files_cannot_hold_the_same_entry(files):
    files.add([QUALITY])
    refusal = refused(files.add, [QUALITY._replace(name="copy.toml")])
    assert str(refusal).startswith("copy.toml, quality.serrated: qualities.toml has it too.")


def test_a_different_file_of_the_same_name_is_only_replaced_on_request(files):
    files.add([QUALITY])
    files.add([QUALITY])
    changed = QUALITY._replace(data="[quality.toothed]\n")
    assert refused(files.add, [changed]).code == "name_taken"
    files.add([changed], replace=True)
    assert files.get("qualities").text == changed.data


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + QUALITY.data.encode(),
        QUALITY.data.replace("\n", "\r\n").encode("utf-16"),
        QUALITY.data.replace("\n", "\r").encode("windows-1250"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(files, data):
    files.add([QUALITY._replace(data=data)])
    assert files.get("qualities").text == QUALITY.data


@pytest.mark.parametrize(
    ("upload", "said"),
    [
        (Upload("big.toml", b"#" * (MAX_BYTES + 1)), "over the limit of 256 KiB"),
        (Upload("huge.toml", b"#" * (5 * MAX_BYTES)), "over the limit of 256 KiB"),
        (Upload("a.png", bytes(range(30)) * 9), "a.png: This is not a text file"),
        (Upload("a.toml", "[talent.a]\nname = “A”"), "Use straight quotation marks"),
        (Upload("a.toml", "```toml\n[talent.a]\n```"), "Remove the lines that begin with"),
        (Upload("a.toml", '[creature.a.profile]\nmastery = { " " = 1 }'), "One of its keys"),
        (Upload("", "[talent.a]"), "cannot be the name"),
        (Upload("two\nlines", "[talent.a]"), "cannot be the name"),
    ],
)
def test_what_is_no_content_file_is_refused(files, upload, said):
    assert said in str(refused(files.add, [upload]))


def test_text_that_was_copied_from_a_web_page_reads_the_same(files):
    pasted = QUALITY._replace(data=QUALITY.data.replace(" ", "\xa0"))
    assert files.check([pasted]) == files.check([QUALITY])


def test_the_number_and_the_total_size_of_files_are_limited(files):
    many = [Upload(f"{n}.toml", f"[talent.t{n}]") for n in range(MAX_FILES + 1)]
    large = [one._replace(data=f"{one.data}\n{'#' * 250_000}") for one in many[:5]]
    assert {refused(files.add, each).code for each in (many, large)} == {"too_much_content"}


@pytest.mark.parametrize(("record", "error"), [("{", DamagedLog), ('{"format": 9}', NewerFormat)])
def test_a_file_that_cannot_be_read_back_is_named_and_can_be_removed(memory, files, record, error):
    files.add([QUALITY])
    memory.records(TABLE).put("old", record)
    with pytest.raises(error, match='"old"'):
        files.all()
    files.remove("old")
    assert names(files) == ["qualities.toml"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_built_in_entry_is_shown_as_toml_that_reads_back_the_same(kind):
    for id, record in BUILT_IN.all(KINDS[kind]).items():
        text = Contents([]).entry(f"{kind}.{id}").toml
        assert dict(parse_content(text, "copy.toml").entries()) == {(KINDS[kind], id): record}


def test_odd_text_is_shown_as_toml_that_reads_back_the_same(files):
    files.add(
        [Upload("odd.toml", '[talent."żar"]\nsummary = "\\"\\\\ \\u001b \\u007f \\u202e 🔥"')]
    )
    text = Contents(files.all()).entry("Żar").toml
    assert text.replace("\n", "").isprintable()
    assert parse_content(text, "copy.toml") == files.get("odd").content


def before_the_next_write(store, monkeypatch, rival):
    """Someone else's change lands after the checks of the next one."""
    apply = store.apply

    def overtaken(change):
        monkeypatch.setattr(store, "apply", apply)
        rival()
        apply(change)

    monkeypatch.setattr(store, "apply", overtaken)


def test_of_two_who_add_one_name_at_once_the_later_is_told(store, monkeypatch):
    files, other = ContentFiles(store), QUALITY._replace(data="[quality.blunt]\n")
    before_the_next_write(store, monkeypatch, lambda: files.add([other]))
    assert refused(files.add, [QUALITY]).code == "name_taken"
    assert files.get("qualities").text == other.data


def test_a_file_is_checked_against_a_change_that_overtook_it(store, monkeypatch):
    files, other = ContentFiles(store), QUALITY._replace(data="[quality.blunt]\n")
    files.add([QUALITY])
    before_the_next_write(store, monkeypatch, lambda: files.add([other], replace=True))
    assert refused(files.add, [WEAPON]).code == "bad_content"
    before_the_next_write(store, monkeypatch, lambda: files.add([Upload("more", "[quality.keen]")]))
    files.remove("qualities")
    assert [file.name for file in files.all()] == ["more"]
