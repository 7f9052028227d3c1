"""The SGF dialect of Go, `GM[1]`, as programs and servers really write it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from plyground.errors import IllegalMoveError, Note, RecordError, quote
from plyground.games import Cell, Position, Side, new_game
from plyground.games.game import GameSpec
from plyground.games.go import GAME, MAX_KOMI
from plyground.games.go.counting import ScoreSheet
from plyground.games.go.goban import BLACK, WHITE, Goban
from plyground.games.go.handicap import handicap_stones, max_handicap
from plyground.games.go.position import MAX_SIZE, Go
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.formats.sgf import go_replay
from plyground.records.game_info import in_digits
from plyground.records.record import MAX_NODES, GameInfo, Record, too_long
from plyground.spec import format_value

SIZES = range(5, MAX_SIZE + 1)
LARGEST_REAL_KOMI = 100
"""The size from which a komi may be in hundredths, as Fox writes it."""
TERRITORY_KOMIS = (4.5, 5.5, 6.5)
"""The komis that imply territory scoring, for a file that names no rules."""
RULES = {
    "chinese": ("chin", "cn", "中国", "中國", "중국"),
    "japanese": ("jap", "jp", "日本", "일본"),
    "korean": ("kor", "kr", "韓国", "韩国", "한국"),
}
"""How the name of each rule set may begin."""
OTHER_AREA_RULES = ("aga", "bga", "french", "goe", "ing", "new", "nz", "tromp")
MAX_RESTARTS = 10
MOVES_AFTER_REPEAT = 20
"""The moves that must follow a repeated one, with a result, to show that the server allowed it."""
REPEAT = "REPEATED"
"""The property that keeps the repeated move."""

_KOMI = re.compile(
    r"[^\d.+-]{0,6}([-+]?(?:\d+\.?\d*|\.\d+)(?:e-\d+)?)"
    r"(?:[又 ]([13])/4)?\s*([目집子]?)([半반])?\D{0,9}"
)


class GoSettings(NamedTuple):
    """The board size, komi, handicap and rules of a game, as near as Plyground has them."""

    size: int
    komi: float
    handicap: int
    """The number of handicap stones, wherever they stand."""
    rules: str
    notes: tuple[Note, ...] = ()
    is_komi_as_written: bool = True


def read(game: sgf.Game) -> Record:
    header = game.merged_node()
    settings = settings_of(game, header)
    _normalise_root(game, header, settings)
    line = game.steps(settings.size)
    replayed = go_replay.replay(settings.size, line)
    if replayed.occupied is not None:
        return _read_with_repeat(game, settings, line, replayed.occupied)
    notes = settings.notes
    if replayed.ko is not None:
        notes += (Note("move {number} retakes a ko at once", number=_number(line, replayed.ko)),)
    if replayed.suicide is not None:
        notes += (Note("move {number} is a suicide", number=_number(line, replayed.suicide)),)
    pass_move, cell, set_up = settings.size**2, steps.CELL, steps.SET_UP
    moves = [step & cell if step & cell < cell else pass_move for step in line if step < set_up]
    spec, text = _spec(*settings[:4]).text, game.text(GAME, settings.size)
    return Record(spec, sgf.info_from(header), moves, replayed.cells, text, notes)


def write(position: Position, info: GameInfo) -> Record:
    (start, moves), size = steps.history(position), position.rows
    root = root_for(start) | sgf.info_node(info)
    if moves:
        del root["PL"]
    return read(sgf.Game.of([root], sgf.tail_of(moves, size)))


def from_steps(size: int, info: GameInfo, root: dict[str, str], moves: Iterable[int]) -> Record:
    """Makes a record of a game from another format, given its further root properties."""
    if len(line := list(islice(moves, MAX_NODES))) == MAX_NODES:
        raise too_long()
    node = sgf.info_node(info) | sgf.node_of(root | {"SZ": str(size)})
    return read(sgf.Game.of([node], sgf.tail_of(line, size)))


def root_for(start: Position) -> sgf.Node:
    assert isinstance(start, Go)
    sheet = start.sheet()
    return sgf.set_up_node(start.cells(), start.rows) | sgf.node_of(
        {
            "SZ": str(start.rows),
            "KM": _komi_text(sheet.komi),
            "HA": str(sheet.handicap or ""),
            "RU": start.parsed_spec.values["rules"].title(),
            "PL": sgf.LETTERS[start.to_move or Side.FIRST],
        }
    )


def size_of(game: sgf.Game) -> int:
    return sgf.board_size(game.root, MAX_SIZE, SIZES)


def replayer(game: sgf.Game) -> Callable[[list[int]], sgf.Replay]:
    settings = settings_of(game)

    def replay(line: list[int]) -> sgf.Replay:
        position, error = position_after(settings, line)
        return sgf.Replay(position, go_replay.replay(settings.size, line).captures, error)

    return replay


def settings_of(game: sgf.Game, header: sgf.Node | None = None) -> GoSettings:
    """The settings of a game. `header` is its `merged_node`, if the caller has that already."""
    size, header = size_of(game), header or game.merged_node()
    komi = sgf.simple_text(header, "KM") or sgf.simple_text(game.root, "KO")
    is_fox = "fox" in sgf.simple_text(game.root, "AP").lower()
    handicap, rules = sgf.simple_text(header, "HA"), sgf.simple_text(header, "RU")
    return _settings(size, komi, handicap, rules, is_fox)


def final_sheet(record: Record, rules: str | None = None) -> tuple[ScoreSheet, GoSettings]:
    """The score sheet at the end of the main line, under `rules` or else the game's own."""
    game = sgf.Game.parse(record.text)
    if rules:
        game.root["RU"] = [rules.encode()]
    settings = settings_of(game)
    if not (settings.is_komi_as_written or settings.komi):
        text = sgf.simple_text(game.merged_node(), "KM")
        raise RecordError("its komi, {text}, is not a number", text=text)
    replayed = go_replay.replay(settings.size, game.steps(settings.size))
    goban = Goban(settings.size, replayed.cells)
    if stones := _without_liberties(goban):
        point = new_game(record.game).format_move(min(stones))
        raise RecordError("the set-up leaves {point} without liberties", point=point)
    by_area = settings.rules == "chinese"
    return ScoreSheet(goban, by_area, settings.komi, settings.handicap, replayed.captures), settings


def final_position(text: bytes) -> Position:
    """The position at the end of the main line of a `Record.text`."""
    game = sgf.Game.parse(text)
    settings = settings_of(game)
    return position_after(settings, game.steps(settings.size))[0]


def position_after(settings: GoSettings, line: list[int]) -> tuple[Position, RecordError | None]:
    """The position after some steps. Its history goes back as far as our rules allow the moves."""
    error = None
    if (occupied := go_replay.replay(settings.size, line).occupied) is not None:
        error, line = _occupied(settings, line, occupied), line[:occupied]
    start = len(line)
    while start and line[start - 1] < steps.SET_UP:
        if start < len(line) and steps.side_of(line[start - 1]) is steps.side_of(line[start]):
            break
        start -= 1
    for _ in range(MAX_RESTARTS):
        position = _set_up(settings, line, start)
        with suppress(IllegalMoveError):
            for step in line[start:]:
                position.play(steps.move_of(step, position.pass_move))
            return position, error
        start += max(len(position.moves), 1)
    return _set_up(settings, line, len(line)), error


def _set_up(settings: GoSettings, line: list[int], start: int) -> Position:
    replayed = go_replay.replay(settings.size, line[:start])
    goban = Goban(settings.size, replayed.cells)
    goban = goban.without(_without_liberties(goban))
    black, white = (tuple(sorted(goban.points(colour))) for colour in (BLACK, WHITE))
    komi, by_area = settings.komi, settings.rules == "chinese"
    if not by_area:
        # A position starts with no prisoners, so the komi takes them over.
        komi = max(-MAX_KOMI, min(komi + replayed.captures[1] - replayed.captures[0], MAX_KOMI))
    spec = _spec(settings.size, komi, settings.handicap, settings.rules)
    white_starts = _to_move(settings, line, start) is Side.SECOND
    handicap = min(settings.handicap, len(black))
    return Go(spec, settings.size, komi, by_area, black, white, white_starts, handicap)


def _to_move(settings: GoSettings, line: list[int], start: int) -> Side:
    if start < len(line):
        return steps.side_of(line[start])
    for step in reversed(line):
        if steps.says_turn(step):
            return steps.side_of(step)
        if step < steps.SET_UP:
            return steps.side_of(step).other
    return Side.SECOND if settings.handicap else Side.FIRST


def _without_liberties(goban: Goban) -> set[int]:
    return {stone for chain in goban.chains if not goban.liberties(chain) for stone in chain}


def _number(line: list[int], index: int) -> int:
    return sum(step < steps.SET_UP for step in line[: index + 1])


def _occupied(settings: GoSettings, line: list[int], index: int) -> RecordError:
    return RecordError(
        "move {number} is on {point}, where there is a stone already",
        number=_number(line, index),
        point=new_game(f"go:size={settings.size}").format_move(line[index] & steps.CELL),
    )


def _read_with_repeat(game: sgf.Game, settings: GoSettings, line: list[int], index: int) -> Record:
    """Reads a move that a server took twice as a pass. Any other move on a stone is an error."""
    number, step = _number(line, index), line[index]
    key = sgf.LETTERS[steps.side_of(step)]
    has_result = sgf.info_from(game.merged_node()).result
    was_played_on = has_result and len(line) - index > MOVES_AFTER_REPEAT
    game = sgf.Game.parse(game.text(GAME, settings.size))
    nodes = [node for node in game.nodes() if "B" in node or "W" in node]
    is_repeat = index >= 2 and line[index - 2] == step and len(nodes) == _number(line, len(line))
    if not (is_repeat and was_played_on) or any(REPEAT in node for node in nodes):
        raise _occupied(settings, line, index)
    nodes[number - 1].update({REPEAT: nodes[number - 1][key], key: [b""]})
    note = Note("move {number} repeats its side's last move, and is taken as a pass", number=number)
    return read(game).with_note(note)


def _normalise_root(game: sgf.Game, header: sgf.Node, settings: GoSettings) -> None:
    """Writes the komi and the handicap stones into the root in their standard form."""
    written = sgf.simple_text(header, "KM") or "0"
    is_plain = re.fullmatch(r"[-+]?\d*\.?\d+", written) and float(written) == settings.komi
    if not is_plain and settings.is_komi_as_written:
        game.root["KM"] = [_komi_text(settings.komi).encode()]
    if settings.handicap and "AB" not in header:
        # Some programs leave the stones out when they stand on the usual points.
        line = game.steps(settings.size)
        first = next((step for step in line if step < steps.SET_UP), None)
        if first is None or steps.content_of(first) is Cell.SECOND:
            if settings.handicap > max_handicap(settings.size):
                raise RecordError(
                    "it does not say where its {count} handicap stones stand",
                    count=settings.handicap,
                )
            stones = handicap_stones(settings.size, settings.handicap)
            game.root["AB"] = [sgf.point_name(stone, settings.size) for stone in stones]


@lru_cache(maxsize=1024)
def _spec(size: int, komi: float, handicap: int, rules: str) -> GameSpec:
    handicap = handicap if handicap <= max_handicap(size) else 0
    return GAME.spec(size=size, komi=komi, handicap=handicap, rules=rules)


@lru_cache(maxsize=1024)
def _settings(
    size: int, komi_text: str, handicap_text: str, rules_text: str, is_fox: bool
) -> GoSettings:
    stones = re.match(r"-?[0-9]+", handicap_text)
    if (handicap := int(stones[0]) if stones else 0) >= size * size:
        raise RecordError("{text} is not a number of handicap stones", text=quote(handicap_text))
    handicap = handicap if handicap > 1 else 0
    written = _komi(komi_text, is_fox)
    komi = float(max(-MAX_KOMI, min(written or 0, MAX_KOMI)))
    rules, notes = _rules(rules_text, komi)
    if written is None:
        notes += (Note("its komi, {text}, is not a number", text=quote(komi_text)),)
    elif komi != written:
        notes += (Note("its komi is larger than the board, and is taken as {komi:g}", komi=komi),)
    if not (handicap or komi_text):
        notes += (Note("it names no komi, so none is counted"),)
    return GoSettings(size, komi, handicap, rules, notes, written == komi)


def _komi_text(komi: float) -> str:
    """A komi as text. A large one gets a decimal point, so that it is not read as hundredths."""
    return format_value(komi) if abs(komi) < LARGEST_REAL_KOMI else str(komi)


def _komi(text: str, is_fox: bool) -> float | None:
    text = in_digits(text).replace(",", ".").replace("−", "-")
    if text in ("", "なし", "無", "none", "-", "?"):
        return 0
    is_round = is_fox or text.endswith(("25", "50", "75"))
    if re.fullmatch(r"-?[0-9]{3,4}", text) and is_round and abs(int(text)) >= LARGEST_REAL_KOMI:
        # Quarters are Chinese stones, which are worth two points each.
        return int(text) / (50 if int(text) % 50 else 100)
    if not (found := _KOMI.fullmatch(text)):
        return None
    number, quarters, unit, half = found.groups()
    return (float(number) + int(quarters or 0) / 4) * (2 if unit == "子" else 1) + 0.5 * bool(half)


def _rules(text: str, komi: float) -> tuple[str, tuple[Note, ...]]:
    for rules, beginnings in RULES.items():
        if text.lower().startswith(beginnings):
            return rules, ()
    if text.lower().startswith(OTHER_AREA_RULES) or komi not in TERRITORY_KOMIS:
        rules = "chinese"
        other = Note("its rules are {name}, so Chinese rules are assumed", name=quote(text))
        unnamed = Note("it names no rules, so Chinese rules are assumed")
    else:
        rules = "japanese"
        other = Note("its rules are {name}, so Japanese rules are assumed", name=quote(text))
        unnamed = Note("it names no rules, so Japanese rules are assumed")
    return rules, (other if text else unnamed,)
