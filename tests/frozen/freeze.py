"""At a release of a new format, stores one of everything in it: `python -m tests.frozen.freeze`."""

import gzip
import io
import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import redis
from PIL import Image

import affray
from affray.events.commit import FORMAT
from affray.events.store import open_store
from affray.fights.archive import read_export
from affray.web.auth.tokens import Invitation, Tokens
from tests.commandline import affray as command_line
from tests.core.random_fights import play
from tests.frozen.schema import FROZEN, stored_schema
from tests.frozen.stored import states_of
from tests.servers import RedisServer

TROLL = Path(__file__).parents[2] / "examples" / "troll.toml"
HUMAN = dict.fromkeys(("ws", "bs", "s", "t", "ag", "int", "wp", "fel"), 40)
HUMAN |= {"a": 1, "w": 12, "m": 4, "weapons": ["hand_weapon"]}
WIZARD = HUMAN | {"mag": 2, "fate": 2, "spells": ["fire_ball"], "doses": {"healing_draught": 1}}


def kinds_in(log):
    commands = {("command", json.loads(bytes(commit.command))["type"]) for commit in log}
    return commands | {("event", event.tag) for commit in log for event in commit.events}


def brawls():
    """A few random fights that hold as many kinds of command and event as all of them do."""
    logs = [play(seed, 150).commits for seed in range(200)]
    missing = set().union(*map(kinds_in, logs))
    while missing:
        best = max(logs, key=lambda log: len(kinds_in(log) & missing))
        missing -= kinds_in(best)
        yield best


def play_the_cellar(fights):
    """It has a picture, the GM's own content, a run of the bot's and a question that waits."""
    picture = io.BytesIO()
    Image.radial_gradient("L").resize((64, 64)).save(picture, "PNG")
    fights.content.add(TROLL)
    fight = fights.open("cellar", seed=1)
    fight.load_map(picture.getvalue(), across=10)
    fight.send("add_terrain", features=[{"kind": "wall", "points": [[9, 0], [9, 4]]}])
    fight.keep_map("cellar")
    fight.send("join", who="troll", side="foes", bestiary="river_troll", at=[15, 9], initiative=60)
    fight.send("join", who="thug", side="foes", profile=HUMAN, at=[17, 15], count=2, hidden=True)
    fight.keep_prepared("troll's cellar")
    wizard = {"profile": WIZARD, "player": True, "rolls": "typed", "initiative": 1}
    fight.send("join", who="Żofia", side="party", at=[1, 9], **wizard)
    fight.send("set_wounds", who="Żofia", wounds=9)
    fight.send("start")
    fight.play_until_player()
    fight.undo()
    fight.branch("what if", seed=2).archive()
    fight.send("set_turn", who="Żofia")
    fight.send("cast", actor="Żofia", spell="fire_ball", targets=["troll"])
    fight.set_title("Under the Red Moon")
    return fight


def stock(url, logs):
    """Returns a token for a seat."""
    with open_store(url) as store, affray.connect(url) as fights:
        for number, log in enumerate(logs, 1):
            store.append(f"brawl {number}", log, None)
        _, earlier, _ = read_export((FROZEN / "format-1" / "export.json").read_bytes())
        store.append("two formats", earlier, None)
        fights.get("two formats").undo()
        play_the_cellar(fights)
        return Tokens(store).issue(Invitation("cellar", ("Żofia",))).token


def commands_to_refill(client):
    """A dump that any Redis can load. Bytes are kept as Latin-1."""
    for key in sorted(client.keys()):
        kind = client.type(key)
        if kind == b"stream":
            rows = [(b"XADD", key, id, *sum(row.items(), ())) for id, row in client.xrange(key)]
        elif kind == b"hash":
            rows = [(b"HSET", key, *sum(client.hgetall(key).items(), ()))]
        elif kind == b"set":
            rows = [(b"SADD", key, *client.smembers(key))]
        else:
            rows = [(b"SET", key, client.get(key))]
        yield from ([part.decode("latin-1") for part in row] for row in rows)


def freeze(folder, home):
    def pack(name, value):
        text = json.dumps(value, indent=0 if name == "schema" else None, sort_keys=True)
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))

    logs, url = list(brawls()), f"sqlite:{home / 'frozen.sqlite3'}"
    with RedisServer(home / "server") as server:
        pack("tokens", {"sqlite": stock(url, logs), "redis": stock(server.url, logs)})
        pack("redis", list(commands_to_refill(redis.Redis.from_url(server.url))))
    command_line("party", "save", "travellers", "--from", "cellar", "--store", url)
    with open_store(url) as store, affray.connect(url) as fights:
        fights.get("cellar").export(folder / "export.json")
        fights.backup(folder / "backup.json.gz")
        states = {
            name: {
                seen_by: list(states_of(store.read(name), seen_by)) for seen_by in ("gm", "table")
            }
            for name in fights.names()
        }
    pack("states", states)
    pack("schema", stored_schema())
    shutil.copy(home / "frozen.sqlite3", folder / "affray.sqlite3")
    shutil.copy(home / "roster.sqlite", folder)


if __name__ == "__main__":
    (target := FROZEN / f"format-{FORMAT}").mkdir()  # Never over one that was released.
    with TemporaryDirectory() as scratch:
        os.environ["AFFRAY_HOME"] = scratch
        freeze(target, Path(scratch))
