"""The schemas, checked with an independent validator against what the server really does."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from affray.events.catalogue import COMMANDS, EVENTS
from tests.serving import route
from tests.workers.brawl import ATTACK, end_turn, opening


@pytest.fixture(scope="module")
def schemas(web):
    names = ("commands", "events", "openapi")
    return {name: web.client().get(f"/schema/{name}.json").json() for name in names}


def test_there_is_a_valid_schema_of_every_command_and_event(schemas):
    for name, kinds in (("commands", COMMANDS), ("events", EVENTS)):
        Draft202012Validator.check_schema(schemas[name])
        assert schemas[name]["discriminator"]["mapping"].keys() == kinds.keys()


def test_docstrings_become_descriptions_also_where_a_field_is_inherited(schemas):
    join = schemas["commands"]["$defs"]["Join"]
    assert join["description"] == COMMANDS["join"].__doc__
    assert "skips the roll" in join["properties"]["initiative"]["description"]
    assert "repeat" in join["properties"]["id"]["description"]


def test_the_command_schema_takes_good_commands_and_no_bad_ones(schemas):
    validator = Draft202012Validator(schemas["commands"])
    for command in (*opening(), ATTACK | {"dice": {"hit": 23, "damage": [10, "roll"]}}):
        validator.validate(command)
    for command in ({"type": "dance"}, ATTACK | {"extra": 1}, ATTACK | {"dice": {"hit": 101}}):
        assert not validator.is_valid(command)


def test_the_demos_events_fit_the_event_schema(web, schemas):
    demo = web.gm.post("/api/demo").json()["encounter"]
    events = [event for commit in web.gm.follow(demo).backlog() for event in commit["events"]]
    definitions, mapping = schemas["events"]["$defs"], schemas["events"]["discriminator"]["mapping"]
    assert len(events) > 50
    for event in events:
        Draft202012Validator({"$ref": mapping[event["type"]], "$defs": definitions}).validate(event)


def test_every_reference_in_the_openapi_document_leads_somewhere(schemas):
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(schemas["openapi"])))
    assert (
        {"StandardAttack", "Damaged"} < named <= schemas["openapi"]["components"]["schemas"].keys()
    )


def test_namesakes_get_plain_names_and_a_routes_answer_keeps_its_own(schemas):
    definitions = schemas["openapi"]["components"]["schemas"]
    assert [name for name in definitions if not name.isalnum()] == []
    assert "seats" in definitions["Grant"]["properties"]


def test_answers_fit_the_openapi_document(web, fight, schemas):
    def check(method, name, instance):
        responses = document["paths"][f"/api/encounters/{{name}}/{name}"][method]["responses"]
        (content,) = responses["200"]["content"].values()
        Draft202012Validator(document | content["schema"]).validate(instance)

    document = schemas["openapi"]
    check("post", "check", web.gm.post(route(fight, "check"), json=ATTACK).json())
    check("post", "commands", web.gm.play(fight, ATTACK))
    check("get", "events", web.gm.follow(fight, after=4).next())
    for name in ("state", "legal", "offers", "rounds", "statistics", "undo"):
        check("get", name, web.gm.read(fight, name))
    seat = web.invite(fight, "gerda")
    check("post", "commands", seat.play(fight, end_turn("gerda")))
    check("get", "events", seat.follow(fight, after=2).next())
    for name in ("state", "legal", "rounds"):
        check("get", name, seat.read(fight, name))


def test_openapi_names_no_default_since_generators_would_require_the_field(schemas):
    definitions = schemas["openapi"]["components"]["schemas"]
    assert not any("default" in field for field in definitions["Rewind"]["properties"].values())
    assert 'By default "auto".' in definitions["Options"]["properties"]["dice"]["description"]
    assert definitions["StateAt"]["properties"]["state"]["$ref"].endswith("/StateView")
