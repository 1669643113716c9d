from collections import Counter

from affray.events.values import MAX_COMBATANTS
from affray.projections.view import state_view
from tests.table import PROFILE, Fight, duel, given


def test_five_of_a_kind_keep_their_labels_and_their_own_wounds():
    fight = given(ann={"side": "red", "at": (0, 4)})
    fight.join("goblin", "green", (2, 0), count=5, dice={"initiative": [5, 4, 3, 2, 1]})
    fight.attack("goblin 3", hit=37, damage=5)
    fight.do("remove", who="goblin 2")
    view = state_view(fight.state)
    assert view.order == ("ann", "goblin 1", "goblin 3", "goblin 4", "goblin 5")
    assert [(view.combatants[who].name, view.combatants[who].wounds) for who in view.order[1:]] == [
        ("goblin 1", 12),
        ("goblin 3", 7),
        ("goblin 4", 12),
        ("goblin 5", 12),
    ]


def test_more_of_a_kind_stand_apart_and_reuse_no_number():
    fight = Fight()
    fight.join("rat", "green", (0, 0), count=2)
    fight.do("remove", who="rat 2")
    fight.join("rat", "green", (0, 0), count=2)
    assert list(fight.state.combatants) == ["rat 1", "rat 3", "rat 4"]
    assert len({rat.at for rat in fight.state.combatants.values()}) == 3


def test_a_who_is_unique_and_matched_exactly():
    fight = duel()
    fight.refuses("who_taken", None, "join", who="ann", side="red", profile=PROFILE)
    fight.join("Ann", "red", initiative=1)
    assert fight.state.order == ("ann", "bob", "Ann")


def test_a_fight_holds_a_limited_number_of_combatants():
    fight = Fight()
    for _ in range(MAX_COMBATANTS // 100):
        fight.join("rat", "green", count=100)
    fight.refuses("too_many_combatants", None, "join", who="cat", side="red", profile=PROFILE)


def test_wounds_fortune_and_injuries_can_be_carried_in():
    lame = {"name": "lame", "source": "LEG-3", "until": "treated"}
    fight = duel(
        {"fate": 3, "carried": {"wounds": 5, "fortune": 1, "conditions": [lame]}}, apart=50
    )
    assert (fight["ann"].wounds, fight["ann"].fortune_points) == (5, 1)
    fight.refuses("too_far", "MOV-3", "move", to=(3, 0))


def test_many_of_a_kind_form_ranks_of_five():
    fight = Fight()
    fight.join("rat", "green", (0, 0), count=12)
    columns = Counter(rat.at[0] for rat in fight.state.combatants.values())
    assert columns == {0: 5, 2: 5, 4: 2}
