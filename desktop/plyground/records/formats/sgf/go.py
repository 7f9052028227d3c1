"""The SGF dialect of Go, `GM[1]`, as programs and servers really write it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from plyground.errors import IllegalMoveError, Note, RecordError, quote
from plyground.games import Cell, Position, Side, new_game
from plyground.games.game import GameSpec
from plyground.games.go import GAME, MAX_KOMI
from plyground.games.go.counting import ScoreSheet
from plyground.games.go.goban import BLACK, WHITE, Goban
from plyground.games.go.handicap import handicap_stones, max_handicap
from plyground.games.go.position import MAX_SIZE, Go
from plyground.games.go.rules import RULES
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.formats.sgf import go_replay
from plyground.records.formats.sgf.komi import Source, komi_text, read_komi, source_of
from plyground.records.formats.sgf.rule_names import read_rules
from plyground.records.game_info import read_result
from plyground.records.record import DRAW, MAX_NODES, GameInfo, Record, too_long

SIZES = range(5, MAX_SIZE + 1)
MAX_RESTARTS = 10
MOVES_AFTER_REPEAT = 20
"""The moves that must follow a repeated one, with a result, to show that the server allowed it."""
REPEAT = "REPEATED"
"""The property that keeps the repeated move."""
ASSUMED_KOMI = "ASSUMEDKM"
"""The property that marks a komi as ours, so that a stored game keeps its note."""
FOX_SIDE_STONES_MOVED = "2018"
"""Until that year, Fox put the side stones of a handicap of 6 or 7 at the top and the bottom."""


class GoSettings(NamedTuple):
    """The board size, komi, handicap and rules of a game, as near as Plyground has them."""

    size: int
    komi: float
    handicap: int
    """The number of handicap stones, wherever they stand."""
    rules: str
    notes: tuple[Note, ...] = ()
    is_komi_understood: bool = True
    is_komi_assumed: bool = False


def read(game: sgf.Game) -> Record:
    header = game.merged_node()
    settings = settings_of(game, header)
    _write_komi(game, header, settings)
    notes = game.notes + settings.notes + _write_handicap_stones(game, header, settings)
    line = game.steps(settings.size)
    replayed = go_replay.replay(settings.size, line)
    if replayed.occupied is not None:
        record = _read_with_repeat(game, settings, line, replayed.occupied)
        known = set(map(str, record.notes))
        return record._replace(notes=(*(n for n in notes if str(n) not in known), *record.notes))
    notes += sgf.info_notes(header)
    if replayed.ko is not None:
        notes += (Note("move {number} retakes a ko at once", number=_number(line, replayed.ko)),)
    if replayed.suicide is not None and not RULES[settings.rules].allows_suicide:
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
            "KM": komi_text(sheet.komi),
            "HA": str(sheet.handicap or ""),
            "RU": start.rules.title,
            "PL": sgf.LETTERS[start.to_move or Side.FIRST],
        }
    )


def size_of(game: sgf.Game) -> int:
    return sgf.board_size(game.root, MAX_SIZE, SIZES)


def replayer(game: sgf.Game) -> Callable[[list[int]], sgf.Replay]:
    settings = settings_of(game)

    def replay(line: list[int]) -> sgf.Replay:
        position, error = position_after(settings, line)
        black, white = go_replay.replay(settings.size, line).captures
        if RULES[settings.rules].has_pass_stones:
            black += line.count(steps.play(Side.SECOND, steps.NOWHERE))
            white += line.count(steps.play(Side.FIRST, steps.NOWHERE))
        return sgf.Replay(position, (black, white), error)

    return replay


def settings_of(game: sgf.Game, header: sgf.Node | None = None) -> GoSettings:
    """The settings of a game. `header` is its `merged_node`, if the caller has that already."""
    size, header = size_of(game), header or game.merged_node()
    komi = sgf.simple_text(header, "KM") or sgf.simple_text(game.root, "KO")
    handicap, rules = sgf.simple_text(header, "HA"), sgf.simple_text(header, "RU")
    source, result = source_of(game.root), read_result(sgf.simple_text(header, "RE"))
    has_half_point = result.endswith(".5")
    settings = _settings(size, komi, handicap, rules, source, has_half_point)
    notes: tuple[Note, ...] = ()
    if not settings.handicap and (stones := _handicap_in_moves(game, header, size)):
        notes = (Note("Black's first {count} moves are taken as handicap stones", count=stones),)
        handicap = str(stones)
        settings = _settings(size, komi, handicap, rules, source, has_half_point)
        settings = settings._replace(notes=settings.notes + notes)
    if settings.komi or not settings.is_komi_understood:
        is_ours = ASSUMED_KOMI in game.root and game.root[ASSUMED_KOMI] == game.root.get("KM")
        return _with_assumed_komi(settings) if is_ours else settings
    # Fox writes a komi of 0 for even games. Only a result in whole points shows that it was so.
    is_whole = result == DRAW or result[2:].isdigit()
    is_doubted = source is Source.FOX and komi.startswith("0") and not is_whole
    if not (has_half_point or is_doubted):
        return settings
    if handicap.lstrip("0") or _starts_with_black_stones(game, size):
        usual = 0.5 if has_half_point else 0
    else:
        usual = RULES[settings.rules].usual_komi if rules else 6.5
    if not usual:
        return settings
    settings = _settings(size, str(usual), handicap, rules, source, False)
    return _with_assumed_komi(settings._replace(notes=settings.notes + notes))


def final_sheet(record: Record, rules: str | None = None) -> ScoreSheet:
    """The score sheet at the end of the main line, under `rules` or else the game's own."""
    game = sgf.Game.parse(record.text)
    if rules:
        game.root["RU"] = [rules.encode()]
    settings = settings_of(game)
    if not (settings.is_komi_understood or settings.komi):
        text = sgf.simple_text(game.merged_node(), "KM")
        raise RecordError("its komi, {text}, is not a number", text=text)
    replayed = go_replay.replay(settings.size, game.steps(settings.size))
    goban = Goban(settings.size, replayed.cells)
    if stones := _without_liberties(goban):
        point = new_game(record.game).format_move(min(stones))
        raise RecordError("the set-up leaves {point} without liberties", point=point)
    komi, handicap = settings.komi, settings.handicap
    return ScoreSheet(goban, RULES[settings.rules], komi, handicap, replayed.captures)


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
    komi = settings.komi
    if not RULES[settings.rules].by_area:
        # A position starts with no prisoners, so the komi takes them over.
        komi = max(-MAX_KOMI, min(komi + replayed.captures[1] - replayed.captures[0], MAX_KOMI))
    spec = _spec(settings.size, komi, settings.handicap, settings.rules)
    white_starts = _to_move(settings, line, start) is Side.SECOND
    handicap = min(settings.handicap, len(black))
    return Go(spec, settings.size, komi, black, white, white_starts, handicap)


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


def _handicap_in_moves(game: sgf.Game, header: sgf.Node, size: int) -> int:
    """The number of Black's moves before White's first, if there are several and no set-up."""
    # The usual start is told from the text, which spares an import a look at every move.
    is_usual = "B" not in header and game.tail.startswith(b";W", len(";B[aa]"))
    if is_usual or "AB" in header or "AW" in header:
        return 0
    line = [step for step in game.steps(size) if not steps.says_turn(step)]
    black = list(takewhile(lambda step: steps.content_of(step) is Cell.FIRST, line))
    stones = len({step for step in black if step & steps.CELL < size**2})
    return stones if 1 < stones < size**2 and len(black) < len(line) else 0


def _starts_with_black_stones(game: sgf.Game, size: int) -> bool:
    """Whether Black has two stones before White's first, as in a handicap that HA does not name."""
    line = (step for step in game.steps(size) if not steps.says_turn(step))
    return [steps.content_of(step) for step in islice(line, 2)] == [Cell.FIRST] * 2


def _with_assumed_komi(settings: GoSettings) -> GoSettings:
    note = Note(
        "a komi of 0 does not fit its result or its server, so {komi:g} is assumed",
        komi=settings.komi,
    )
    return settings._replace(notes=(*settings.notes, note), is_komi_assumed=True)


def _write_komi(game: sgf.Game, header: sgf.Node, settings: GoSettings) -> None:
    """Writes the komi into the root in its standard form."""
    written = sgf.simple_text(header, "KM") or "0"
    is_plain = re.fullmatch(r"[-+]?\d*\.?\d+", written) and float(written) == settings.komi
    if not is_plain and settings.is_komi_understood:
        game.root["KM"] = [komi_text(settings.komi).encode()]
        if settings.is_komi_assumed:
            game.root[ASSUMED_KOMI] = game.root["KM"]


def _write_handicap_stones(
    game: sgf.Game, header: sgf.Node, settings: GoSettings
) -> tuple[Note, ...]:
    """Lists the handicap stones, which some programs leave out if they are on the usual points."""
    size, handicap = settings.size, settings.handicap
    if not handicap or "AB" in header:
        return ()
    moves = [step for step in game.steps(size) if step < steps.SET_UP]
    if moves and steps.content_of(moves[0]) is Cell.FIRST:
        return ()
    if handicap > max_handicap(size):
        raise RecordError("it does not say where its {count} handicap stones stand", count=handicap)
    stones, notes = handicap_stones(size, handicap), tuple[Note, ...]()
    if handicap in (6, 7) and source_of(game.root) is Source.FOX:
        turned = tuple(stone % size * size + stone // size for stone in stones)
        # Without a date, the first move on a side's star point shows which two were empty.
        sides = {*stones} ^ {*turned}
        first = next((cell for step in moves if (cell := step & steps.CELL) in sides), None)
        date = sgf.info_from(header).date
        if date < FOX_SIDE_STONES_MOVED if date else first in stones:
            note = Note("its side handicap stones are put at the top and bottom, as Fox once did")
            stones, notes = turned, (note,)
    game.root["AB"] = [sgf.point_name(stone, size) for stone in stones]
    return notes


@lru_cache(maxsize=1024)
def _spec(size: int, komi: float, handicap: int, rules: str) -> GameSpec:
    handicap = handicap if handicap <= max_handicap(size) else 0
    return GAME.spec(size=size, komi=komi, handicap=handicap, rules=rules)


@lru_cache(maxsize=1024)
def _settings(
    size: int, written: str, handicap_text: str, rules_text: str, source: Source, has_half: bool
) -> GoSettings:
    stones = re.match(r"-?[0-9]+", handicap_text)
    if (handicap := int(stones[0]) if stones else 0) >= size * size:
        raise RecordError("{text} is not a number of handicap stones", text=quote(handicap_text))
    handicap = handicap if handicap > 1 else 0
    komi = read_komi(written, source, has_half)
    rules, notes = read_rules(rules_text, komi.points)
    if not (handicap or written):
        notes += (Note("it names no komi, so none is counted"),)
    points = float(komi.points)
    return GoSettings(size, points, handicap, rules, notes + komi.notes, komi.is_understood)
