"""What the library keeps of a game under way beside its record: the clock, and the searches."""

import json
from dataclasses import dataclass, field

from plyground.errors import Note, SpecError
from plyground.play.clock import format_clock, parse_clock
from plyground.play.controller import GameController
from plyground.search import Candidate, SearchResult
from plyground.search.limits import Clock
from plyground.system.notices import notify


def write_state(controller: GameController) -> str:
    if controller.result is not None:
        return ""
    searches = (node.analysis for node in controller.tree.main_line)
    rows = [
        [s.value, s.nodes, s.seconds, s.depth] if s and s.candidates else None for s in searches
    ]
    state: dict[str, object] = {"searches": rows}
    if clock := controller.clock:
        state |= {
            "clock": format_clock(clock.start),
            "times": clock.move_times,
            "turn": clock.spent,
        }
    return json.dumps(state)


@dataclass
class TableState:
    """Its lists have an entry for each node of the main line."""

    searches: list[tuple[float, int, float, int | None] | None] = field(default_factory=list)
    clock: Clock | None = None
    times: list[float | None] = field(default_factory=list)
    turn: float = 0

    def restore(self, controller: GameController) -> None:
        for node, search in zip(controller.tree.main_line, self.searches, strict=False):
            if search and node.move is not None:
                best = Candidate(node.move, *search[:2])
                node.analysis = SearchResult(node.move, *search, (best,))
        if controller.clock:
            controller.clock.restore(self.times, self.turn)


def read_state(text: str) -> TableState:
    try:
        stored = json.loads(text or "{}")
        return TableState(
            [s and (float(s[0]), int(s[1]), float(s[2]), s[3]) for s in stored.get("searches", ())],
            parse_clock(stored.get("clock", "")),
            [None if each is None else float(each) for each in stored.get("times", ())],
            float(stored.get("turn", 0)),
        )
    except (AttributeError, IndexError, TypeError, ValueError, SpecError):
        notify(Note("the clock and the graph of this game are damaged, so it goes on without them"))
        return TableState()
