"""Attacks on the helpless (CON-2)."""

from affray.core import hooks
from affray.core.blow import Blow


@hooks.SURE_HIT.on("helpless")
def _cannot_be_missed(blow: Blow) -> bool:
    return True


@hooks.EXTRA_DICE.on("helpless")
def _one_more_die(blow: Blow) -> int:
    return 0 if blow.spell else 1
