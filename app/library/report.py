"""What the Python API gives back: plain data, or a refusal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from affray.events.refusal import Refusal
from affray.projections.lines import Line
from affray.projections.view import StateView
from affray.workers.handler.result import CommandResult

Json = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Report:
    """What happened, and how things stood afterwards. It shows as its narration."""

    seq: int
    state: Json
    events: list[Json]
    narration: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.narration)


def accepted(result: CommandResult) -> CommandResult:
    if error := result.error:
        problem = error.message.removeprefix(f"{error.rule}: ")
        raise Refusal(
            error.code, problem, rule=error.rule, can_overrule=error.can_overrule, field=error.field
        )
    return result


def report_of(seq: int, state: Json | StateView, lines: Sequence[Line]) -> Report:
    told = [line.text + (line.detail and f" [{line.detail}]") for line in lines if line.text]
    return Report(seq, plain(state), plain([line.event for line in lines]), told)


def plain(value: object) -> Any:
    """Exactly what another door's client would decode: lists, not tuples, and nothing shared."""
    return msgspec.json.decode(msgspec.json.encode(value))
