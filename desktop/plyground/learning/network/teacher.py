"""Labels positions with KataGo's network, on short random walks from recorded games.

Records alone would not do: a search looks mostly at positions that follow a mistake.
"""

import random
import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground.errors import IllegalMoveError, TrainingError
from plyground.games import Position
from plyground.games.go.goban import BLACK, WHITE
from plyground.games.go.position import Go
from plyground.games.knowledge import observe
from plyground.gtp.client import Client, RefusedError
from plyground.gtp.command_line import parse_command
from plyground.gtp.dialects import COLOURS, DIALECTS
from plyground.learning.network.samples import (
    CELLS,
    FULL_OWNERSHIP,
    Samples,
    concatenate,
    unlabelled_samples,
)
from plyground.records.formats.sgf.go import final_position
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

_FIELD = re.compile(
    r"\b(whiteWin|whiteLoss|whiteLead|policy|policyPass|whiteOwnership)\s+([^a-z]+)"
)


class Label(NamedTuple):
    """The teacher's targets for one position, from the view of the side to move."""

    policy: NDArray[np.float64]
    win: float
    lead: float
    ownership: NDArray[np.float64]


def teacher_samples(texts: list[bytes], command: str, seed: str) -> Samples:
    """Makes samples from one walk out of each of the games."""
    teacher, rng, parts = _start_teacher(command), random.Random(seed), []
    for end in map(final_position, texts):
        with suppress(IllegalMoveError):  # a repetition that only the game's own rules allow
            parts.append(_walk(teacher, end, rng))
    return concatenate(parts)


@lru_cache(maxsize=1)
def _start_teacher(command: str) -> Client:
    teacher = Client(parse_command(command))
    with teacher.starting():
        if teacher.ask("known_command kata-raw-nn") != "true":
            raise TrainingError("{name} is no teacher: it must be KataGo", name=teacher.name)
    return teacher


def _walk(teacher: Client, end: Position, rng: random.Random) -> Samples:
    plies = range(len(end.moves) + (end.to_move is not None))
    (ply,) = rng.choices(plies, [min(each + 1, OPENING_PLIES) for each in plies])
    rules = "chinese" if rng.random() < CHINESE_SHARE else "japanese"
    position = _with_rules(end, end.moves[:ply], rng.choice(KOMIS), rules)
    commands: list[str] = []
    DIALECTS["go"].set_up(commands.append, board := position.initial())
    for move in position.moves:
        commands.append(_play(board, move))
    labels: list[Label] = []
    inputs = []
    while (side := position.to_move) and len(labels) < LABELS_PER_WALK:
        try:
            answer = teacher.ask_all([*commands, f"kata-raw-nn {rng.randrange(8)}"])[-1]
        except RefusedError:  # It has rules of its own on set-up stones and kos.
            break
        inputs.append(observe(position))
        labels.append(label := _parse_label(answer, -side.sign, teacher.name))
        commands = []
        if abs(label.lead) > MAX_LEAD:
            komi = position.parsed_spec.values["komi"] + side.sign * label.lead
            komi = round(2 * np.clip(rng.gauss(komi, KOMI_NOISE), -MAX_KOMI, MAX_KOMI))
            position = _with_rules(position, position.moves, komi / 2, rules)
            commands.append(f"komi {format_value(komi / 2)}")
        for move in _next_moves(label, rng):
            if not position.why_illegal(move):
                commands.append(_play(position, move))
    samples = unlabelled_samples(inputs, end)
    for sample, label in zip(samples, labels, strict=True):
        sample["policy"], sample["win"], sample["lead"] = label[:3]
        sample["ownership"], sample["trust"] = np.rint(FULL_OWNERSHIP * label.ownership), 1
    return samples


def _next_moves(label: Label, rng: random.Random) -> list[int]:
    if rng.random() < PASS_CHANCE:
        return [CELLS]
    weights = (label.policy ** (1 / TEMPERATURE)).tolist()
    return rng.choices(range(CELLS + 1), weights, k=1 + (rng.random() < SECOND_MOVE_CHANCE))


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
    by_area = rules == "chinese"
    position = Go(spec, start.rows, komi, by_area, black, white, white_starts, sheet.handicap)
    for move in moves:
        position.play(move)
    if position.to_move is None:  # a cycle, which ends the game under the other rules
        position.undo()
    return position


def _parse_label(answer: str, white: int, name: str) -> Label:
    """Parses the answer to `kata-raw-nn`. `white` is 1 if White is to move, and else -1."""
    try:
        fields = {key: np.array(text.split(), float) for key, text in _FIELD.findall(answer)}
        policy = np.nan_to_num(np.append(fields["policy"], fields["policyPass"]))
        win = (1 + white * (fields["whiteWin"] - fields["whiteLoss"]).item()) / 2
        lead, ownership = white * fields["whiteLead"].item(), white * fields["whiteOwnership"]
        is_whole = (len(policy), len(ownership)) == (CELLS + 1, CELLS) and policy.sum() > 0
        in_range = 0 <= win <= 1 and abs(lead) < 4 * CELLS and np.all(abs(ownership) <= 1)
        if is_whole and in_range and np.all(abs(policy - 0.5) <= 0.5):
            return Label(policy / policy.sum(), win, lead, ownership)
    except (KeyError, ValueError):
        pass
    raise TrainingError("{name} gave a label that cannot be read", name=name)
