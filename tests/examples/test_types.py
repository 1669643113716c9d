"""The published types, tried with the tools that an integrator would use."""

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from subprocess import PIPE

import msgspec
import pytest
from jsonschema import Draft7Validator

from affray.events.catalogue import COMMANDS
from affray.projections.offers import legal_for
from affray.projections.projection import Projection
from affray.projections.visibility import allowlist
from affray.projections.visibility.audience import GM, TABLE, Audience
from affray.web.schemas.asyncapi import asyncapi
from affray.web.schemas.types import type_schemas
from tests.core.random_fights import play
from tests.servers import RedisServer
from tests.serving import Server
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, end_turn, opening
from tests.workers.streams import clients

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "node_modules"
USES = """
import type { Command, PlayerEvent, PlayerStateView, StateView } from "./affray.js";

export const good: Command[] = [
  { type: "rewind" },
  { type: "start" },
  { type: "move", actor: "gerda", to: [1, 2] },
  { type: "standard_attack", actor: "gerda", target: "orc", dice: { hit: 23, damage: [10, 4] } },
];
// @ts-expect-error
export const noActor: Command = { type: "end_turn" };
// @ts-expect-error
export const misspelt: Command = { type: "rewind", too: 3 };
export const gms = (state: StateView): number => state.combatants.orc.wounds;
// @ts-expect-error: an enemy's Wounds may be withheld.
export const players = (state: PlayerStateView): number => state.combatants.orc.wounds;
export const health = (event: PlayerEvent) => event.type === "damaged" && event.health.length;
"""


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    folder = tmp_path_factory.mktemp("types")
    with (
        RedisServer(folder / "redis", appendfsync="no") as redis,
        Server(redis.url, env={"AFFRAY_HOME": str(folder / "home")}) as server,
    ):
        server.redis = redis.client
        yield server


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def rejected_by_ajv(tmp_path_factory):
    """One process serves every test, since a schema takes a second to compile."""

    def rejected(samples, **options):
        cases = [
            {"name": name, "schema": type_schemas()[name], "values": values, **options}
            for name, values in samples.items()
        ]
        node.stdin.write(msgspec.json.encode(cases) + b"\n")
        node.stdin.flush()
        answer = node.stdout.readline()
        assert warnings.read_text() == ""
        return json.loads(answer)

    warnings = tmp_path_factory.mktemp("ajv") / "warnings"
    command = ["node", Path(__file__).with_name("validate.mjs")]
    with (
        warnings.open("w") as stderr,
        subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=stderr) as node,
    ):
        yield rejected


def test_all_that_random_fights_show_each_audience_is_valid_for_default_ajv(rejected_by_ajv):
    samples = defaultdict(list)
    for seed in range(12):
        fight = play(seed, 150)
        samples["command"] += [commit.command for commit in fight.commits]
        seat = Audience.seat(next(iter(fight.states[2].combatants)))
        for prefix, audience in (("", GM), ("player-", TABLE), ("player-", seat)):
            projection = Projection(audience, [], history=lambda fight=fight: fight.commits)
            for commit in fight.commits:
                samples[f"{prefix}event"] += projection.follow(commit).events
                if commit.seq % 15 == 0:
                    samples[f"{prefix}state"].append(projection.view())
            samples["legal"].append({"seq": 1, "legal": legal_for(fight.state, audience)})
    assert rejected_by_ajv(samples)[:3] == []
    assert len({event["type"] for event in samples["player-event"]}) > 0.7 * len(allowlist.EVENTS)


def test_the_schemas_reject_what_is_missing_unknown_or_secret_in_either_draft(rejected_by_ajv):
    wrong = {
        "command": [{"type": "end_turn"}, {"type": "move", "actor": "gerda", "to": [1, 2, 3]}],
        "event": [{"type": "turn_started", "who": "orc"}],
        "player-event": [{"type": "opened", "encounter": "inn", "options": {"seed": 7}}],
        "player-answer": [{"ok": True, "error": {"code": "busy", "message": "Wait."}}],
    }
    every_one = [[name, value] for name, values in wrong.items() for value in values]
    assert rejected_by_ajv(wrong) == every_one
    assert rejected_by_ajv(wrong, draft=2020) == every_one


def test_what_a_server_answers_and_puts_in_redis_is_valid_for_default_ajv(web, rejected_by_ajv):
    redis, samples = web.redis, {}
    commands = [*opening(), ATTACK, {"type": "dance"}, {"type": "rewind"}]
    sent = [{"command": json.dumps(command)} for command in commands]
    sent += [{"command": json.dumps(end_turn(who)), "as": "gerda"} for who in ("orc", "gerda")]
    samples["command-entry"] = [{"encounter": "inn", **entry} for entry in sent]
    for entry in samples["command-entry"]:
        redis.xadd("affray:{0}:commands", entry)
    answers = [answer for _, answer in clients.replies(redis, len(sent))]
    clients.wait_until_published(redis, "inn", answers[-1]["seq"])
    samples["reply-entry"] = clients.entries(redis, "affray:{0}:replies")
    samples["event-entry"] = []
    for prefix, audience, client, replies in (
        ("", "gm", web.gm, answers[:-2]),
        ("player-", "table", web.invite("inn", "gerda"), answers[-2:]),
    ):
        entries = clients.entries(redis, f"affray:{{0}}:events:{audience}")
        samples["event-entry"] += entries
        samples[f"{prefix}event"] = [json.loads(entry["data"]) for entry in entries]
        samples[f"{prefix}state-key"] = [clients.state(redis, "inn", audience)]
        samples[f"{prefix}state-at"] = [client.read("inn", "state")]
        samples[f"{prefix}live-commit"] = client.follow("inn").backlog()
        over_http = [client.send(fight, ATTACK).json() for fight in ("inn", "nowhere")]
        samples[f"{prefix}answer"] = replies + over_http
    samples["answer"].append(web.gm.play("inn", end_turn("orc")))
    assert all(samples.values())
    assert rejected_by_ajv(samples) == []


def test_the_asyncapi_document_fits_the_official_schema_and_its_references_lead_somewhere(web):
    document = web.client().get("/schema/asyncapi.json").json()
    assert document == asyncapi()
    official = TOOLS / "@asyncapi/specs/schemas" / f"{document['asyncapi']}-without-$id.json"
    validator = Draft7Validator(json.loads(official.read_text()))
    schemas = document["components"]["schemas"]
    validator.validate(document)
    assert not validator.is_valid(document | {"channels": {"commands": {"adress": "x"}}})
    assert len(schemas) > len(COMMANDS)
    for path in set(re.findall(r"#/([\w/]+)", json.dumps(document))):
        found = document
        for step in path.split("/"):
            found = found[step]


def test_the_command_line_gives_what_the_server_does(web, home):
    affray = (sys.executable, "-m", "affray", "schema")
    assert {"types/all", "types/player-state", "asyncapi"} < set(output_of(*affray).split())
    for name in ("types/player-event", "openapi"):
        served = web.client().get(f"/schema/{name}.json").json()
        assert json.loads(output_of(*affray, name)) == served
    assert not home.exists()
    assert web.client().get("/schema/types/nothing.json").status_code == 404
    misspelt = subprocess.run([*affray, "types/stat"], capture_output=True, text=True)
    assert (misspelt.returncode, 'Did you mean "types/state"?' in misspelt.stderr) == (2, True)


def test_generated_types_compile_and_the_typed_bot_plays_a_seat(web, tmp_path):
    schema = web.client().get("/schema/types/all.json").text
    (tmp_path / "affray.d.ts").write_text(output_of(TOOLS / ".bin/json2ts", input=schema))
    (tmp_path / "uses.mts").write_text(USES)
    bot = Path(shutil.copy(ROOT / "examples/seat-bot.mts", tmp_path))
    options = re.search(r"npx tsc (.*) seat-bot", bot.read_text())[1].split()
    output_of(TOOLS / ".bin/tsc", *options, bot.name, "uses.mts", cwd=tmp_path)

    def orc_is_to_act():
        assert playing.poll() is None
        return web.gm.read("ford", "state")["state"]["turn"] == "orc"

    web.gm.play("ford", *opening())
    command = ["node", bot.with_suffix(".mjs"), web.invite("ford", "gerda").link]
    with subprocess.Popen(command, stdout=PIPE, text=True) as playing:
        try:
            for then in (end_turn("orc"), {"type": "end_encounter"}):
                eventually(orc_is_to_act)
                web.gm.play("ford", then)
            told, _ = playing.communicate(timeout=60)
        finally:
            playing.kill()
    assert playing.returncode == 0
    assert told.lower().count("gerda attacks orc") == 2
