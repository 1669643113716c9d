"""Why a file cannot be used as a map."""

from affray.events.refusal import Refusal

EXPORT_AGAIN = "Export the map again."


class BadMap(Refusal):
    """The file is not a map, or is damaged."""

    def __init__(self, problem: str, way_out: str = EXPORT_AGAIN, code: str = "bad_map") -> None:
        super().__init__(code, problem, way_out)


class MapTooLarge(BadMap):
    """The file is past a stated limit."""

    def __init__(self, problem: str, way_out: str) -> None:
        super().__init__(problem, way_out, "too_large")
