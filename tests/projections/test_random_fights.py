"""Properties of the projections, over seeded random fights."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from affray.core.history import state_at
from affray.events import outcomes as e
from affray.events.profile import Armour
from affray.events.refusal import Refusal
from affray.events.values import Modifier
from affray.projections.offers import legal_for, offers_for
from affray.projections.projection import Projection
from affray.projections.replay import Replay
from affray.projections.visibility.audience import GM, TABLE, Audience
from affray.projections.visibility.audience_filter import view_for
from affray.projections.visibility.authorization import authorize
from tests.projections.brawls import STEPS, any_legal, brawl, cast
from tests.projections.fights import LURKER, Fight, act, lurker, rule

SVEN = Audience.seat("sven")
ENEMIES = ("orc", "troll")
MONSTER = {"talents": ["terrifying", "fearless"]}

pytestmark = pytest.mark.parametrize("seed", range(8))


def assert_only_the_gm_can_tell_apart(one, other):
    for audience in (TABLE, SVEN):
        assert one.received(audience) == other.received(audience)
    assert view_for(one.state, GM) != view_for(other.state, GM)


def test_players_get_the_same_bytes_with_and_without_a_hidden_combatant(seed):
    rng, mapped = Random(seed), seed % 2 == 0
    joins = cast(rng, mapped=mapped)
    hidden = lurker(MONSTER, x=1 if mapped else None, initiative=rng.randrange(20, 70))
    plain, haunted = Fight(*joins), Fight(joins[0], hidden, *joins[1:])
    for _ in range(STEPS):
        if sum(one.alive for one in plain.state.combatants.values()) < 2:
            break
        command = any_legal(rng, plain.state)
        plain.send(command)
        haunted.send(command)
        if haunted.state.turn == LURKER and not haunted.state.pending:
            if _is_uneventful(plain.commits[-1]):
                _assert_alike_now(plain, haunted)
            haunted.send(
                act("move", LURKER, to=[rng.random(), 1]) if mapped else act("aim", LURKER),
                rule("add_condition", LURKER, condition="blessed", rounds=2, reason="Zzyzx prays"),
                {"type": "note", "text": "Zzyzx is getting bored"},
                act("end_turn", LURKER, dice=dict(command.dice)),
            )
        _assert_alike_now(plain, haunted)
    assert_only_the_gm_can_tell_apart(haunted, plain)


def _is_uneventful(commit):
    """Whether the turn that it starts has begun with no roll, which cannot be shown early."""
    for event in reversed(commit.events):
        if not isinstance(event, e.ConditionEnded) or event.condition.until != "next_turn":
            return isinstance(event, e.TurnStarted)
    return False


def _assert_alike_now(plain, haunted):
    assert view_for(haunted.state, SVEN) == view_for(plain.state, SVEN)
    assert offers_for(haunted.state, SVEN) == offers_for(plain.state, SVEN)


def test_players_get_the_same_bytes_whatever_the_enemies_numbers_were(seed):
    fight, other = brawl(seed), Fight()
    other.commits = [replace(c, events=tuple(map(_forged, c.events))) for c in fight.commits]
    other.state = state_at(other.commits)
    assert_only_the_gm_can_tell_apart(other, fight)


def _forged(event):
    """The same outcome, from other numbers."""
    terms = (Modifier("forged", 77),)
    match event:
        case e.Opened():
            return replace(event, options=replace(event.options, seed=99))
        case e.Joined(who=who) if who in ENEMIES:
            sheet = replace(event.sheet, w=104, t=91, tb=9, ws=92, armour=Armour(4, 4, 4, 4))
            return replace(event, sheet=sheet, wounds=104)
        case e.Rolled(by=by) if by in ENEMIES:
            return replace(event, value=2, target=93, base=terms[0], modifiers=terms, degrees=9)
        case e.Damaged(who=who) if who in ENEMIES:
            return replace(event, wounds=event.wounds + 100, wounds_lost=55, soak=terms)
        case e.Damaged(by=by) if by in ENEMIES:
            return replace(event, dice=(9,), bonuses=terms)
        case e.WoundsSet(who=who) if who in ENEMIES:
            return replace(event, wounds=event.wounds + 100, change=44)
        case e.CriticalHit(who=who) if who in ENEMIES:
            return replace(event, value=33, effect=22, rule="ARM-22")
        case e.InitiativeSet(who=who) if who in ENEMIES:
            return replace(event, initiative=94)
        case e.Leapt(who=who) if who in ENEMIES:
            return replace(event, distance=66, height=66)
        case e.SpellCast(who=who) if who in ENEMIES:
            return replace(event, total=88, dice=(8, 8), modifiers=terms)
    return event


@pytest.mark.parametrize("audience", [GM, TABLE], ids=["gm", "table"])
def test_a_live_projection_and_a_rebuild_agree(seed, audience):
    commits = brawl(seed, ambush=True).commits
    rebuilt, projection, kept, dropped = Replay(audience, commits), None, {}, {}
    for commit in commits:
        if commit.seq % 7 == 1:  # It restarts now and then, as a projector may.
            projection = Projection(audience, commits[: commit.seq - 1], history=lambda: commits)
        seen = projection.follow(commit)
        assert seen == rebuilt.seen[commit.seq - 1]
        dropped |= {seq: kept.pop(seq) for seq in seen.cancels}
        kept |= {seq: dropped.pop(seq) for seq in seen.restores}
        if seen.lines and seen.lines[0].type != "rewound":
            kept[seen.seq] = seen.lines
    assert [line for seq in sorted(kept) for line in kept[seq]] == rebuilt.lines()
    assert projection.view() == rebuilt.replay().state
    for seq in range(1, len(commits) + 1):
        assert rebuilt.replay(at=seq).state == view_for(state_at(commits, seq), audience)


def test_the_tables_events_always_lead_to_the_tables_state(seed):
    replay = Replay(TABLE)
    for commit in brawl(seed, ambush=True).commits:
        replay.follow(commit)
        order, turn, number = [], None, 0
        for line in replay.lines():
            event = line.event
            if line.type == "joined":
                order.append(event["who"])
            assert {*line.who} <= {*order, *replay.state.departed}
            if line.type in ("initiative_set", "removed"):
                order.remove(event["who"])
            if line.type == "initiative_set":
                order.insert(event["place"], event["who"])
            if line.type in ("turn_started", "turn_ended"):
                turn = event["who"] if line.type == "turn_started" else None
            number = event["round"] if line.type == "round_started" else number
        view = replay.view()
        assert (tuple(order), number) == (view["order"], view["round"])
        assert view["turn"] == (turn if turn in order else None)


def test_a_seat_may_send_what_it_is_offered(seed):
    replay, admitted = Replay(GM), 0
    everyone = Audience.seat("sven", "gerda")
    for commit in brawl(seed, ambush=True).commits:
        replay.follow(commit)
        for offer in legal_for(replay.state, everyone):
            try:
                admitted += bool(authorize(everyone, replay.state, offer.command))
            except Refusal as refusal:
                assert refusal.code == "waiting"
                assert replay.state.combatants[replay.state.turn].hidden
    assert admitted


def test_every_sentence_is_whole_and_names_no_id_or_gender(seed):
    fight = brawl(seed, ambush=True)
    for audience in (GM, TABLE):
        for line in (line for seen in fight.replay_for(audience).seen for line in seen.lines):
            told = f"{line.text} {line.detail}"
            assert not line.text or re.fullmatch(r"[A-Z].*[.!]", line.text)
            assert not re.search(r"[_{}]|\bNone\b|\b(sven|orc|gerda|troll|he|his|him|she)\b", told)
            assert not re.search(r"(?<![\d.])1 (Wounds|rounds|yards)|under the effect", told)
