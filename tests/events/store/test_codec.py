import json

import pytest

from affray.events.commit import FORMAT
from affray.events.store import DamagedLog, NewerFormat, codec
from tests.events.store.notes import note

UNKNOWN_EVENT = {"type": "unheard_of"}
UNKNOWN_FIELD = {"type": "opened", "encounter": "inn", "options": {"weather": "rain"}}


def stored(seq=1, **changes):
    return json.dumps(json.loads(codec.encode_commit(note(seq, text="hello"))) | changes).encode()


def test_a_commit_is_plain_json_that_names_its_format():
    fields = json.loads(codec.encode_commit(note(1, text="hello")))
    assert fields["format"] == FORMAT
    assert fields["command"] == {"type": "note"}
    assert fields["events"] == [{"type": "noted", "text": "hello"}]


def test_a_newer_format_is_refused_even_when_it_looks_readable():
    with pytest.raises(NewerFormat, match=f"format {FORMAT + 1}"):
        codec.decode_log([stored(format=FORMAT + 1)], "inn")


@pytest.mark.parametrize("event", [UNKNOWN_EVENT, UNKNOWN_FIELD])
def test_an_unknown_event_or_field_asks_for_an_upgrade_and_not_for_a_backup(event):
    with pytest.raises(NewerFormat, match=r"Entry 1 of 'inn'.*(unheard_of|weather).*Upgrade"):
        codec.decode_log([stored(events=[event])], "inn")


def test_an_unknown_event_in_an_older_format_is_damage(monkeypatch):
    monkeypatch.setattr(codec, "FORMAT", FORMAT + 1)
    with pytest.raises(DamagedLog):
        codec.decode_log([stored(events=[UNKNOWN_EVENT])], "inn")


def test_a_log_that_mixes_formats_is_decoded_in_one_pass(monkeypatch):
    monkeypatch.setattr(codec, "FORMAT", FORMAT + 1)
    monkeypatch.delattr(codec, "_decode_or_explain")
    commits = codec.decode_log([stored(1, format=1), stored(2, format=FORMAT + 1)], "inn")
    assert [commit.format for commit in commits] == [1, FORMAT + 1]


@pytest.mark.parametrize(
    "entry",
    [
        stored(format=0),
        stored(format="1"),
        stored(events=[]),
        stored(events=[{"type": "noted", "text": 5}]),
        b"[]",
        b"",
        b'{"x":' + b"[" * 100_000,
    ],
    ids=lambda entry: str(entry[-30:]),
)
def test_what_is_not_a_commit_is_reported_as_damage(entry):
    with pytest.raises(DamagedLog, match="Entry 1 of 'inn'"):
        codec.decode_log([entry], "inn")
