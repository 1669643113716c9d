import json

import pytest

from affray.events.store import DamagedLog, NewerFormat, codec
from tests.events.store.notes import note


def stored(**changes):
    return json.dumps(json.loads(codec.encode_commit(note(1, text="hello"))) | changes).encode()


def test_a_commit_is_plain_json_that_names_its_format():
    fields = json.loads(codec.encode_commit(note(1, text="hello")))
    assert fields["format"] == 1
    assert fields["command"] == {"type": "note"}
    assert fields["events"] == [{"type": "noted", "text": "hello"}]


def test_a_newer_format_is_refused_even_when_it_looks_readable():
    with pytest.raises(NewerFormat, match="format 2"):
        codec.decode_log([stored(format=2)], "inn")


def test_an_older_format_is_upcast_on_reading(monkeypatch):
    old = stored(format=0, events=[], words="hello")
    monkeypatch.setitem(
        codec.UPCASTERS, 0, lambda was: was | {"events": [{"type": "noted", "text": was["words"]}]}
    )
    [commit] = codec.decode_log([old], "inn")
    assert (commit.format, commit.events) == (1, note(1, text="hello").events)


@pytest.mark.parametrize(
    "entry",
    [
        stored(format=0),
        stored(format="1"),
        stored(events=[]),
        stored(events=[{"type": "unheard_of"}]),
        b"[]",
        b"",
        b'{"x":' + b"[" * 100_000,
    ],
    ids=lambda entry: str(entry[-30:]),
)
def test_what_is_not_a_commit_is_reported_as_damage(entry):
    with pytest.raises(DamagedLog, match="Entry 1 of 'inn'"):
        codec.decode_log([entry], "inn")
