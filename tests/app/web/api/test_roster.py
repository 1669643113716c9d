"""Stat blocks and the roster over HTTP."""

from tests.serving import code
from tests.workers.brawl import ATTACK, end_turn

TABLE = "Name;WS;BS;S;T;Ag;Int;WP;Fel;A;W;M\nŻbik;31;25;30;30;35;20;25;15;1;9;4\n"


def test_a_stat_block_is_read_saved_and_removed(web):
    reading = web.gm.post("/api/statblocks", content=TABLE.encode("utf-16")).json()
    (profile,) = (entry["profile"] for entry in reading["entries"])
    assert (profile["name"], profile["ws"]) == ("Żbik", 31)

    def save(profile, **options):
        return web.gm.post("/api/roster/profiles", json={"profiles": [profile], **options})

    assert save(profile).status_code == 204
    assert code(save(profile | {"ws": 40})) == (409, "name_taken")
    assert save(profile | {"ws": 40}, replace=True).status_code == 204
    assert web.gm.get("/api/roster").json()["profiles"]["Żbik"]["ws"] == 40
    for status in (204, 404):
        assert web.gm.delete("/api/roster/profiles", params={"name": "Żbik"}).status_code == status


def test_a_saved_party_brings_its_wounds_into_the_next_fight(web, fight):
    blow = ATTACK | {"actor": "orc", "target": "gerda", "dice": {"hit": 11, "damage": 5}}
    web.gm.play(fight, end_turn("gerda"), blow)
    web.gm.post("/api/roster/parties", json={"name": fight, "encounter": fight})
    joins = web.gm.get("/api/roster").json()["parties"][fight]
    state = web.gm.play(f"{fight} again", {"type": "open"}, *joins)["state"]
    assert {who: one["wounds"] for who, one in state["combatants"].items()} == {"gerda": 7}
    assert web.gm.delete("/api/roster/parties", params={"name": fight}).status_code == 204
