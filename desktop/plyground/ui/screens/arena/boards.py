"""The boards of a tournament's games, as they are played."""

import math

from plyground.games import Position, Side
from plyground.play.matches.tournament import Tournament
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import picture, side_token
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import GAP, ICON, PAD, SMALL, SMALL_STRONG
from plyground.ui.screens.arena.results import names_of, write_name

CAPTION = 2 * SMALL.line + GAP / 2
SMALLEST_BOARD = 140
MAX_BOARDS = 4
TOKEN = 14


class LiveBoards:
    """A grid of boards. A game keeps its slot until a new one needs it; finished ones go first."""

    def __init__(self) -> None:
        self._shown: list[int] = []

    def draw(
        self, frame: Frame, box: Box, tournament: Tournament, games: dict[int, Position]
    ) -> None:
        def side_of(rows: int, cols: int) -> float:
            return min((box.h + PAD) / rows - CAPTION, (box.w + PAD) / cols) - PAD

        most = max(MAX_BOARDS, sum(number not in tournament.results for number in games))
        span = range(1, math.isqrt(most) + 3)
        fitting = [(r, c) for r in span for c in span if side_of(r, c) >= SMALLEST_BOARD]
        rows, cols = max(fitting or [(1, 1)], key=lambda s: (min(math.prod(s), most), side_of(*s)))
        self._assign_slots(tournament, games, rows * cols)
        side, names = int(side_of(rows, cols)), names_of(tournament.settings)
        view = view_for(tournament.settings.game)
        area = box.centred(cols * (side + PAD) - PAD, rows * (side + CAPTION + PAD) - PAD)
        for slot, number in zip(area.grid(rows, cols, PAD), self._shown, strict=False):
            picture(frame, slot.take_top(side, GAP / 2), games[number])
            finished_game, places = tournament.results.get(number), tournament.sides(number)
            for each, row in zip(Side, slot.rows(2, 0), strict=True):
                side_token(frame, row.take_left(TOKEN, GAP), view, each)
                has_won = finished_game is not None and finished_game.winner is each
                if has_won:
                    frame.icon("trophy", row.take_right(ICON).center, frame.theme.accent, TOKEN)
                ink = frame.theme.muted if finished_game and not has_won else None
                write_name(frame, names[places[each]], row, SMALL_STRONG if has_won else SMALL, ink)

    def _assign_slots(self, tournament: Tournament, games: dict[int, Position], room: int) -> None:
        wanted = sorted(games, key=lambda number: (number in tournament.results, -number))[:room]
        coming = [number for number in wanted if number not in self._shown[:room]]
        kept = (n if n in wanted else coming.pop() if coming else None for n in self._shown[:room])
        self._shown = [number for number in kept if number is not None] + coming
