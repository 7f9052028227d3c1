"""Labels positions with KataGo's network, on short random walks from recorded games.

Records alone would not do: a search looks mostly at positions that follow a mistake.
"""

import random
import re
import threading
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground.errors import EngineError, IllegalMoveError, TrainingError
from plyground.games import Position, Side
from plyground.games.arranging import arranged
from plyground.games.go import GAME
from plyground.games.go.goban import BLACK, WHITE, Goban, opponent
from plyground.games.go.position import Go
from plyground.games.knowledge import observe
from plyground.gtp.client import Client, RefusedError
from plyground.gtp.command_line import parse_command
from plyground.gtp.dialects import COLOURS, DIALECTS
from plyground.learning.network.samples import (
    FULL_OWNERSHIP,
    Samples,
    concatenate,
    unlabelled_samples,
)
from plyground.records.formats.sgf.go import SIZES, final_position
from plyground.search.control import check_can_move
from plyground.spec import format_value

LABELS_PER_WALK = 5
"""Longer walks save time in setting boards up, but their positions are more alike."""
OPENING_PLIES = 6
"""Games share their first moves, so a walk starts less often in this many of them."""
CHINESE_SHARE = 0.65
"""The share of walks under Chinese rules."""
KOMIS = (7.5, 7.5, 7.5, 7, 6.5, 5.5)
TEMPERATURE = 1.4
"""The sampling temperature of a walk's moves. Higher values make more mistakes."""
SECOND_MOVE_CHANCE = 0.25
"""The chance that the reply comes at once, drawn from the first side's own choices."""
PASS_CHANCE = 0.02
MAX_LEAD = 5
"""Past this lead the komi is changed to even the game, where the teacher plays for every point."""
KOMI_NOISE = 2.5
MAX_KOMI = 30
"""The largest komi on a small board. On a large one it is a quarter of the points."""
CROP_CHANCE = 0.45
"""The share of walks from 19x19 games that are moved to a smaller board. Smaller games' is less."""
SIZE_WEIGHTS = dict.fromkeys(SIZES, 1) | {9: 2, 13: 6}
"""How often each smaller board is chosen."""

_FIELD = re.compile(
    r"\b(whiteWin|whiteLoss|whiteLead|policy|policyPass|whiteOwnership)\s+([^a-z]+)"
)


class Label(NamedTuple):
    """The teacher's targets for one position, from the view of the side to move."""

    policy: NDArray[np.float64]
    win: float
    lead: float
    ownership: NDArray[np.float64]


def label_size(size: int, rng: random.Random) -> int:
    """The board on which to label walks from games of that size. Few games exist on most boards."""
    smaller = range(SIZES[0], size)
    if rng.random() < CROP_CHANCE * len(smaller) / (len(SIZES) - 1):
        return rng.choices(smaller, [SIZE_WEIGHTS[each] for each in smaller])[0]
    return size


def teacher_samples(texts: list[bytes], size: int, command: str, seed: str) -> Samples:
    """Makes samples on a board of that size, from one walk out of each of the games."""
    teacher, rng = _start_teacher(command, threading.get_ident()), random.Random(seed)
    parts = [unlabelled_samples(size, [], [])]
    try:
        for end in map(final_position, texts):
            with suppress(IllegalMoveError):  # a repetition that only the game's own rules allow
                parts.append(_walk(teacher, end, size, rng))
    except EngineError:
        _start_teacher.cache_clear()  # A cluster's worker outlives the run.
        raise
    return concatenate(parts)


@cache
def _start_teacher(command: str, _thread: int) -> Client:
    """Starts KataGo once for each thread, as a worker of a cluster may have several."""
    teacher = Client(parse_command(command))
    with teacher.starting():
        if teacher.ask("known_command kata-raw-nn") != "true":
            raise TrainingError("{name} is no teacher: it must be KataGo", name=teacher.name)
    return teacher


def _walk(teacher: Client, end: Position, size: int, rng: random.Random) -> Samples:
    plies = range(len(end.moves) + (end.to_move is not None))
    (ply,) = rng.choices(plies, [min(each + 1, OPENING_PLIES) for each in plies])
    rules = "chinese" if rng.random() < CHINESE_SHARE else "japanese"
    position = _with_rules(end, end.moves[:ply], rng.choice(KOMIS), rules)
    commands: list[str] = []
    if size < end.rows:
        position = cropped(position, size)
        DIALECTS["go"].set_up(commands.append, GAME.start(position.parsed_spec))
        stones = ((at, cell) for at, cell in enumerate(position.cells()) if cell)
        words = (
            f"{'b' if cell == BLACK else 'w'} {position.format_move(at)}" for at, cell in stones
        )
        commands.append(" ".join(["set_position", *words]))
    else:
        commands = commands_for(position)
    most_komi = max(MAX_KOMI, size**2 // 4)
    labels: list[Label] = []
    inputs = []
    while (side := position.to_move) and len(labels) < LABELS_PER_WALK:
        try:
            answer = teacher.ask_all([*commands, f"kata-raw-nn {rng.randrange(8)}"])[-1]
        except RefusedError:  # It has rules of its own on set-up stones and kos.
            break
        inputs.append(observe(position))
        labels.append(label := parse_label(answer, size**2, -side.sign, teacher.name))
        commands = []
        if abs(label.lead) > MAX_LEAD:
            komi = position.parsed_spec.values["komi"] + side.sign * label.lead
            komi = round(2 * np.clip(rng.gauss(komi, KOMI_NOISE), -most_komi, most_komi))
            position = _with_rules(position, position.moves, komi / 2, rules)
            commands.append(f"komi {format_value(komi / 2)}")
        for move in _next_moves(label, rng):
            if not position.why_illegal(move):
                commands.append(_play(position, move))
    samples = unlabelled_samples(size, inputs, end.moves)
    for sample, label in zip(samples, labels, strict=True):
        sample["policy"], sample["win"], sample["lead"] = label[:3]
        sample["ownership"], sample["trust"] = np.rint(FULL_OWNERSHIP * label.ownership), 1
    return samples


def cropped(position: Position, size: int) -> Position:
    """The position without its middle lines, so that its corners make a smaller board.

    The side to move becomes Black, as KataGo expects after a set-up. Chains that are left with no
    liberty are taken off, and so is a board of black stones alone, which it takes for a handicap.
    """
    lines = [*range(size // 2), *range(position.rows - (size + 1) // 2, position.rows)]
    whole = position.cells()
    cells = [whole[row * position.cols + col] for row in lines for col in lines]
    if position.to_move is Side.SECOND:
        cells = [cell and opponent(cell) for cell in cells]
    goban = Goban(size, bytes(cells if WHITE in cells else len(cells)))
    goban = goban.without(
        [at for chain in goban.chains if not goban.liberties(chain) for at in chain]
    )
    spec = position.parsed_spec.replace(size=size, handicap=0)
    return arranged(GAME.start(spec), goban.cells, Side.FIRST)


def _next_moves(label: Label, rng: random.Random) -> list[int]:
    if rng.random() < PASS_CHANCE:
        return [len(label.ownership)]
    weights = (label.policy ** (1 / TEMPERATURE)).tolist()
    return rng.choices(range(len(weights)), weights, k=1 + (rng.random() < SECOND_MOVE_CHANCE))


def commands_for(position: Position) -> list[str]:
    """The GTP commands that bring an engine to a position."""
    commands: list[str] = []
    DIALECTS["go"].set_up(commands.append, board := position.initial())
    return commands + [_play(board, move) for move in position.moves]


def _play(position: Position, move: int) -> str:
    """Plays the move, and returns the GTP command that does the same."""
    command = f"play {COLOURS[check_can_move(position)]} {position.format_move(move)}"
    position.play(move)
    return command


def _with_rules(game: Position, moves: list[int], komi: float, rules: str) -> Position:
    """Replays `moves` from the start of `game`, under another komi and other rules."""
    start = game.initial()
    assert isinstance(start, Go)
    sheet, white_starts = start.sheet(), check_can_move(start).sign < 0
    black, white = (tuple(sheet.goban.points(colour)) for colour in (BLACK, WHITE))
    spec = game.parsed_spec.replace(komi=komi, rules=rules)
    position = Go(spec, start.rows, komi, black, white, white_starts, sheet.handicap)
    for move in moves:
        position.play(move)
    if position.to_move is None:  # a cycle, which ends the game under the other rules
        position.undo()
    return position


def parse_label(answer: str, cells: int, white: int, name: str) -> Label:
    """Parses the answer to `kata-raw-nn`. `white` is 1 if White is to move, and else -1."""
    try:
        fields = {key: np.array(text.split(), float) for key, text in _FIELD.findall(answer)}
        policy = np.nan_to_num(np.append(fields["policy"], fields["policyPass"]))
        win = (1 + white * (fields["whiteWin"] - fields["whiteLoss"]).item()) / 2
        lead, ownership = white * fields["whiteLead"].item(), white * fields["whiteOwnership"]
        is_whole = (len(policy), len(ownership)) == (cells + 1, cells) and policy.sum() > 0
        in_range = 0 <= win <= 1 and abs(lead) < 4 * cells and np.all(abs(ownership) <= 1)
        if is_whole and in_range and np.all(abs(policy - 0.5) <= 0.5):
            return Label(policy / policy.sum(), win, lead, ownership)
    except (KeyError, ValueError):
        pass
    raise TrainingError("{name} gave a label that cannot be read", name=name)
