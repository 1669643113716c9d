"""Events. Each records an outcome with its dice and sums, so a replay needs no rules."""

# ruff: noqa: F403, I001 (the reference lists the events in this order)
from affray.events.outcomes.base import *
from affray.events.outcomes.lifecycle import *
from affray.events.outcomes.dice import *
from affray.events.outcomes.movement import *
from affray.events.outcomes.terrain import *
from affray.events.outcomes.combat import *
from affray.events.outcomes.conditions import *
from affray.events.outcomes.magic import *
from affray.events.outcomes.content import *
from affray.events.outcomes.rulings import *
from affray.events.outcomes.verbs import *
