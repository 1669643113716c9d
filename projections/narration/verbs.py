"""Tests that are called for, free deeds, and changed profiles."""

from affray.core.d100 import test_name
from affray.projections.lines import Shown
from affray.projections.narration.scene import SILENCE, Scene, Sentence, narrates
from affray.projections.narration.words import listed


@narrates("called_to_test")
def _called_to_test(event: Shown, scene: Scene) -> Sentence:
    test = test_name(event["characteristic"], event.get("skill"))
    against = f" against {listed(event['tags'])}" if "tags" in event else ""
    return Sentence(f"{scene.name(event['who'])} tests {test}{against}.", "roll")


@narrates("attempted")
def _attempted(event: Shown, scene: Scene) -> Sentence:
    text = event["text"].strip()
    stop = "" if text.endswith((".", "!", "?")) else "."
    return Sentence(f"{scene.name(event['who'])}: {text}{stop}", "action")


@narrates("amended")
def _amended(event: Shown, scene: Scene) -> Sentence:
    return SILENCE  # The ruling has said it.


@narrates("renamed")
def _renamed(event: Shown, scene: Scene) -> Sentence:
    return Sentence(f"{event['was']} is now called {event['name']}.")
