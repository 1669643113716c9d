import jsonschema
import msgspec
import pytest

from affray.core.content.checking import mistakes_in
from affray.core.content.library import BUILT_IN
from affray.core.content.reading import MAX_BYTES, BadContent
from affray.events.content.records import KINDS, Content, Talent
from affray.web.schemas import content_schema
from tests.core.content.own import read_content

EVERYTHING = Content.of(
    {(kind, id): entry for kind in KINDS.values() for id, entry in BUILT_IN.all(kind).items()}
)


def talent(*effects):
    return f"[talent.odd]\neffects = [{', '.join(effects)}]"


def trigger(on, step):
    return talent(f'{{ do = "trigger", on = "{on}", steps = [{step}] }}')


def test_the_built_in_content_passes_the_checks_that_a_gms_must():
    assert list(mistakes_in(EVERYTHING, BUILT_IN)) == []


def test_the_schema_accepts_the_built_in_content_and_not_a_mistake():
    validator = jsonschema.Draft202012Validator(content_schema())
    validator.validate(msgspec.json.decode(msgspec.json.encode(EVERYTHING)))
    assert not validator.is_valid({"talent": {"odd": {"efects": []}}})


def test_an_entry_is_read_under_its_id_however_that_is_written():
    content = read_content('\ufeff[talent."Iron Jaw"]\r\nsummary = "Tough."\r\n')
    assert content.talent == {"iron_jaw": Talent(summary="Tough.")}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[talnt.odd]", 'There is no kind of entry "talnt". Did you mean "talent"?'),
        ("[talent]\nsummary = 'x'", "Each talent needs a heading with its id"),
        ("[talent.odd", "This is not valid TOML"),
        ("", "It has 0 entries"),
        ('[talent.odd]\n[talent."Odd"]', "talent.odd: It is there twice"),
        (
            "[talent.odd]\nefects = []",
            'odd, efects: There is no such field. Did you mean "effects"',
        ),
        (
            talent('{ do = "modfy" }'),
            'effects[0].do: "modfy" cannot be done here. Did you mean "mo',
        ),
        (talent('{ what = ["ws"] }'), "effects[0].do: It is missing"),
        (talent('{ do = "modify", what = ["damge"], by = 1 }'), 'what[0]: "damge" is not known he'),
        (talent('{ do = "modify", what = "ws", by = 1 }'), "effects[0].what: It must be a list"),
        (talent('{ do = "modify", what = ["ws"], by = 999 }'), "by: It must be at most 200"),
        (talent('{ do = "modify", what = ["ws"] }'), "effects[0].by: It changes nothing"),
        (talent('{ do = "modify", what = ["ws"], by = { dice = 1 } }'), "by.dice: Only a step"),
        (talent('{ do = "immune", to = ["poisen"] }'), 'tag "poisen". Did you mean "poison"?'),
        (talent('{ do = "immune", to = ["fire"], when = ["mele"] }'), 'Did you mean "melee"?'),
        (talent('{ do = "forbid", what = ["runn"] }'), 'what: "runn" cannot be forbidden. Did'),
        (talent('{ do = "grant", talents = ["sturdi"] }'), 'no talent "sturdi". Did you mean'),
        (talent('{ do = "grant", talents = ["odd"] }'), "It leads back to odd, in a loop"),
        (trigger("hit", '{ do = "apply", condition = "stuned" }'), "steps[0].condition: There is"),
        (trigger("hit", '{ do = "harm", damage = 1, hits = 5000 }'), "hits: It must be at most"),
        (trigger("wounded", '{ do = "harm", wounds = 1 }'), "would set off its own trigger"),
        ('[condition.a]\ngives = ["b"]\n[condition.b]\ngives = ["a"]', "a, gives: It leads back"),
        ("[creature.rat.profile]\nmastery = { ' ' = 1 }", "profile.mastery: One of its keys"),
        ("[spell.fizz]\ncasting_number = 3", "spell.fizz, steps: It does nothing"),
    ],
)
def test_a_mistake_names_its_file_entry_and_field_and_the_nearest_name(text, told):
    with pytest.raises(BadContent) as refused:
        read_content(text)
    assert str(refused.value).startswith("house.toml")
    assert told in str(refused.value)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("#" * (MAX_BYTES + 1), "over the limit of 256 KiB"),
        ("".join(f"[talent.t{n}]\n" for n in range(501)), "It has 501 entries"),
        (f"[talent.odd]\neffects = {'[' * 5000}{']' * 5000}", "nests more than"),
        (f"[talent.odd]\neffects = {'[' * 20}{']' * 20}", "nests more than"),
        (f"[talent{'.a' * 50_000}]", "nests more than"),
        (talent(*['{ do = "immune", to = ["fire"] }'] * 21), "Its length must be at most 20"),
    ],
    ids=["bytes", "entries", "very deep", "deep", "long key", "effects"],
)
def test_a_file_past_a_limit_is_refused(text, told):
    with pytest.raises(BadContent, match=told):
        read_content(text)


def test_a_long_chain_of_talents_is_refused():
    def chain(length):
        lends = '[talent.t{}]\neffects = [{{ do = "grant", talents = ["t{}"] }}]\n'
        return "".join(lends.format(n, n + 1) for n in range(1, length)) + f"[talent.t{length}]"

    assert len(read_content(chain(8)).talent) == 8
    with pytest.raises(BadContent, match=r"talent\.t1, .* a chain of more than 8"):
        read_content(chain(9))


def test_talents_that_each_lend_many_others_are_refused_as_a_chain():
    def lends(first):
        talents = [f"t{n}" for n in range(first, min(first + 20, 500))]
        return f'effects = [{{ do = "grant", talents = {talents} }}]\n' if talents else ""

    with pytest.raises(BadContent, match=r"talent\.t0, .* a chain of more than 8"):
        read_content("".join(f"[talent.t{n}]\n{lends(n + 1)}" for n in range(500)))
