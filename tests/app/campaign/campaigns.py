"""A campaign with one of everything, and a way to compare two."""

from affray.campaign.labels import label
from affray.campaign.prepared import PreparedEncounters
from affray.events.commands.parsing import read_command
from affray.fights.whatif import branch
from affray.roster.rows import Row, rows_of
from affray.roster.storage import Roster
from affray.web.auth.tokens import Invitation, Tokens
from affray.workers.handler import Handler
from tests.workers.brawl import ATTACK, join, opening, play


def fill(store):
    play(Handler(store), "inn", *opening(), ATTACK, {"type": "rewind"})
    branch(store, "inn", "what {if} ☠")
    label(store, "inn", title="Last orders", archived=True)
    Tokens(store).issue(Invitation("inn", ("gerda",)))
    PreparedEncounters(store).keep_parts("ambush", [join("orc", hidden=True)])
    Roster().save_party("heroes", [read_command(join("gerda"))])
    store.blobs().put("picture", bytes(range(256)))
    store.records("a later table").put("key", "value")
    with rows_of(Roster(), writing=True) as rows:
        rows.put(Row("a later kind", "key", "Key", "{}"))


def contents(store):
    with rows_of(Roster()) as rows:
        return {
            "fights": {each.encounter: store.read(each.encounter) for each in store.encounters()},
            "records": {table: store.records(table).all() for table in store.tables()},
            "blobs": {name: store.blobs().get(name) for name in store.blobs().names()},
            "roster": rows.all(),
        }


NOTHING = {"fights": {}, "records": {}, "blobs": {}, "roster": {}}
