from concurrent.futures import ThreadPoolExecutor

from affray.core.history import state_at
from affray.fights.demo import store_demo


def test_the_demo_shows_a_leap_a_fury_a_grapple_a_fly_by_and_a_force_down(store):
    commits = store.read(store_demo(store))
    events = [event for commit in commits for event in commit.events]

    def all_of(tag):
        return [event for event in events if event.tag == tag]

    assert [leap.cleared for leap in all_of("leapt")] == [True]
    assert any(blow.fury for blow in all_of("damaged"))
    held = [change.to for change in all_of("grapple_changed") if change.who == "dorrek"]
    assert held == ["grappled", "free"]
    assert any("force" in change.trigger for change in all_of("altitude_changed"))
    steps = [[e.tag for e in c.events if e.tag in ("moved", "damaged")] for c in commits]
    assert ["moved", "damaged", "moved"] in steps
    assert {death.who for death in all_of("died")} == {"kunz", "splithorn"}
    assert {roll.source for roll in all_of("rolled")} == {"typed"}
    assert state_at(commits).ended


def test_demos_played_at_once_each_get_a_fight_of_their_own(store):
    with ThreadPoolExecutor() as pool:
        names = list(pool.map(store_demo, [store] * 3))
    assert sorted(names) == ["demo", "demo-2", "demo-3"]
    assert len({store.length(name) for name in names}) == 1
