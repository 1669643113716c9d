import pytest

from affray.files.decoding import NotText, decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
CENTRAL = [
    "Żółć",
    "Zębacz",
    "Koń",
    "Śmierć",
    "PÓŁORK ŻÓŁTY",
    "Pająk",
    "Gęś",
    "Sęp, Odp 30",
    "Černý rytíř",
]
WESTERN = [
    "tête",
    "Cœur de chêne",
    "tourbières",
    "à deux",
    "Köhler, groß",
    "Señor",
    "Bjørn",
    "Même",
]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_reads_the_same_with_or_without_a_mark(encoding):
    assert decode("Żółć – 30\xa0% 🐀\n".encode(encoding)).text == "Żółć – 30\xa0% 🐀\n"


@pytest.mark.parametrize(
    ("name", "page"), [(n, "cp1250") for n in CENTRAL] + [(n, "cp1252") for n in WESTERN]
)
def test_one_name_is_enough_to_tell_the_windows_code_pages_apart(name, page):
    line = f'{{"type": "join", "who": "{name}"}} – 5\xa0%'
    assert decode(line.encode(page)).text == line


def test_every_line_end_becomes_a_line_feed():
    assert decode(b"a\r\nb\rc\nd\x1a").text == "a\nb\nc\nd"


def test_an_empty_file_is_empty_text():
    assert decode(b"").text == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Żółć\nZ".encode() + b"\xeabacz", "Line 2 is not valid UTF-8"),
        ("one\ntwo".encode("utf-16")[:-1], "Line 2 is not valid UTF-16"),
        ("Крысолюд".encode("cp1251"), "not UTF-8, UTF-16, Windows-1250 or Windows-1252"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06", "not a text file"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(NotText, match=cause):
        decode(data)
