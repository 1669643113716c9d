"""Importing this module registers every rule and hook."""

# isort: off
import affray.core.rules.lifecycle
import affray.core.rules.join
import affray.core.actions.standard_attack
import affray.core.actions.swift_attack
import affray.core.actions.charge
import affray.core.actions.force_down
import affray.core.actions.grappling
import affray.core.actions.stances
import affray.core.actions.feint
import affray.core.actions.manoeuvre
import affray.core.actions.cast
import affray.core.actions.aim
import affray.core.actions.reload
import affray.core.actions.ready
import affray.core.actions.move
import affray.core.actions.leaving_melee
import affray.core.actions.leap
import affray.core.actions.jump_down
import affray.core.actions.stand
import affray.core.actions.mount
import affray.core.actions.heal
import affray.core.actions.delay
import affray.core.rules.difficulty
import affray.core.rules.shooting
import affray.core.rules.injuries
import affray.core.rules.fire
import affray.core.rules.fear
import affray.core.actions.fortune
import affray.core.rules.fate
import affray.core.actions.end_turn
import affray.core.rulings
import affray.core.effects  # noqa: F401
