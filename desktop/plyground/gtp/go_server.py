"""Go over GTP, where a side may move twice, the komi may change, and play goes on after passes."""

from pathlib import Path

from plyground.errors import PlygroundError
from plyground.games import Cell, Position, Side
from plyground.games.go import MAX_KOMI
from plyground.games.go.eyes import points_in_seki
from plyground.games.go.handicap import free_handicap_stones, handicap_stones, max_handicap
from plyground.games.go.scorer import SCORER, sheet_of
from plyground.gtp.protocol import CommandError, read_colour, read_float, read_int, score_text
from plyground.gtp.server import Engine, read_vertex
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.formats.sgf import go
from plyground.records.formats.sgf.rule_names import read_rules
from plyground.records.record import Record
from plyground.records.scanner import Scanner
from plyground.search import Player

MIN_HANDICAP = 2


class GoEngine(Engine):
    """The Go engine. It keeps the game as a record does, and makes a position when it needs one."""

    def __init__(self, start: Position, player: Player) -> None:
        super().__init__(player)
        values = start.parsed_spec.values
        self._settings = go.GoSettings(values["size"], values["komi"], 0, values["rules"])
        self._line: list[int] = []
        self._put_handicap(handicap_stones(values["size"], values["handicap"]))
        self.add_commands("fixed_handicap", "place_free_handicap", "set_free_handicap")
        self.add_commands("final_status_list", "loadsgf")
        self.commands |= {"kgs-rules": self.kgs_rules, "kgs-genmove_cleanup": self.genmove_cleanup}

    def boardsize(self, size: str) -> None:
        if read_int(size) not in go.SIZES:
            raise CommandError("unacceptable size")
        self._settings = self._settings._replace(size=int(size))
        self.clear_board()

    def clear_board(self) -> None:
        super().clear_board()
        self._put_handicap(())
        self.prepare(self._position())

    def komi(self, komi: str) -> None:
        points = min(max(read_float(komi), -MAX_KOMI), MAX_KOMI)
        self._settings = self._settings._replace(komi=points)

    def kgs_rules(self, name: str) -> None:
        rules, notes = read_rules(name, self._settings.komi)
        if notes:
            raise CommandError("unknown rules")
        self._settings = self._settings._replace(rules=rules)

    def genmove_cleanup(self, colour: str) -> str:
        """As `genmove`, for a referee that takes every stone on the board to be alive."""
        position = self.position_for(read_colour(colour))
        return self.move_in(SCORER.disputed(position, frozenset(range(position.pass_move))), colour)

    def play(self, colour: str, vertex: str) -> None:
        position = self.position_for(side := read_colour(colour))
        move = read_vertex(position, vertex)
        if position.why_illegal(move):
            raise CommandError("illegal move")
        self._line.append(steps.play(side, steps.NOWHERE if move == position.pass_move else move))

    def undo(self) -> None:
        moves = [index for index, step in enumerate(self._line) if step < steps.SET_UP]
        if not moves:
            raise CommandError("cannot undo")
        del self._line[moves[-1] :]

    def fixed_handicap(self, stones: str) -> str:
        wanted = self._handicap_of(read_int(stones), max_handicap(self._settings.size))
        return self._put_handicap(handicap_stones(self._settings.size, wanted))

    def place_free_handicap(self, stones: str) -> str:
        wanted = self._handicap_of(read_int(stones), self._settings.size**2 - 1)
        return self._put_handicap(free_handicap_stones(self._settings.size, wanted))

    def set_free_handicap(self, *vertices: str) -> None:
        board = self._position()
        self._check_empty()
        try:
            cells = {board.parse_move(vertex) for vertex in vertices} - {board.pass_move}
        except PlygroundError:
            cells = set()
        if not MIN_HANDICAP <= len(cells) == len(vertices) < board.pass_move:
            raise CommandError("bad vertex list")
        self._put_handicap(tuple(cells))

    def final_score(self) -> str:
        position = self._position()
        return score_text(SCORER.count(position, SCORER.propose(position)).outcome.margin or 0)

    def final_status_list(self, status: str) -> str:
        if status.lower() not in ("alive", "dead", "seki"):
            raise CommandError
        goban = sheet_of(board := self._position()).goban
        dead = SCORER.propose(board)
        seki = points_in_seki(goban.without(dead), dead)
        return "\n".join(
            " ".join(map(board.format_move, sorted(chain)))
            for chain in goban.chains
            if status.lower() == ("dead" if chain <= dead else "seki" if chain <= seki else "alive")
        )

    def showboard(self) -> str:
        return f"\n{self._position()}"

    def loadsgf(self, file: str, move_number: str | None = None) -> None:
        """Loads a game up to that move, which is itself left out."""
        before = None if move_number is None else max(read_int(move_number), 1)
        try:
            found = next(iter(Scanner([Path(file)])), None) if Path(file).is_file() else None
        except (PlygroundError, OSError):
            found = None
        if found is None or not isinstance(found.item, Record) or found.item.kind != "go":
            raise CommandError("cannot load file")
        game = sgf.Game.parse(found.item.text)
        settings = go.settings_of(game)
        line = game.steps(settings.size)
        moves = [index for index, step in enumerate(line) if step < steps.SET_UP]
        if before is not None and before <= len(moves):
            del line[moves[before - 1] :]
        self._settings, self._line = settings, line

    @property
    def to_move(self) -> Side:
        """The side whose turn it is, even after two passes."""
        last = next((step for step in self._line[-1:] if step < steps.SET_UP), None)
        return steps.side_of(last).other if last else self._position().to_move or Side.FIRST

    def position_for(self, side: Side) -> Position:
        position = self._position()
        if position.to_move is side and position.moves[-2:] != [position.pass_move] * 2:
            return position
        return self._position(steps.turn(side))

    def _position(self, *more: int) -> Position:
        return go.position_after(self._settings, [*self._line, *more])[0]

    def _check_empty(self) -> None:
        if any(self._position().cells()):
            raise CommandError("board not empty")

    def _handicap_of(self, stones: int, most: int) -> int:
        self._check_empty()
        if not MIN_HANDICAP <= stones <= most:
            raise CommandError("invalid number of stones")
        return stones

    def _put_handicap(self, cells: tuple[int, ...]) -> str:
        self._settings = self._settings._replace(handicap=len(cells))
        self._line = [steps.put(Cell.FIRST, cell) for cell in cells]
        return " ".join(map(self._position().format_move, cells))
