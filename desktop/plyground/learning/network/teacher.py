"""Has KataGo's network label positions, on short walks that set out from recorded games.

Records alone would not do: a search looks mostly at positions that follow a mistake.
"""

import random
import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground.errors import IllegalMoveError
from plyground.games import Position
from plyground.games.go.goban import BLACK, WHITE
from plyground.games.go.position import Go
from plyground.learning.errors import TrainingError
from plyground.learning.network.samples import CELLS, SURE, Lessons, blank_lessons, joined
from plyground.players.controller import Controller, RefusedError, split_command
from plyground.players.dialects import COLOURS, DIALECTS
from plyground.records.formats.sgf.go import final_position
from plyground.search.control import check_can_move
from plyground.spec import format_value

WALK = 5
"""Labels on one walk. More save time in setting boards up, and are more alike."""
OPENING = 6
"""Games share their first moves, so a walk starts less often in this many of them."""
BY_AREA = 0.65
"""The share of walks under Chinese rules."""
KOMIS = (7.5, 7.5, 7.5, 7, 6.5, 5.5)
TEMPERATURE = 1.4
"""Of the walk's moves. Higher makes more mistakes."""
SECOND_MOVE = 0.25
"""The chance that the reply comes at once, drawn from the first side's own choices."""
IDLE_PASS = 0.02
LOPSIDED = 5
"""Past this lead the komi is changed to even the game, where the teacher plays for every point."""
KOMI_NOISE = 2.5
LARGEST_KOMI = 30

_FIELD = re.compile(
    r"\b(whiteWin|whiteLoss|whiteLead|policy|policyPass|whiteOwnership)\s+([^a-z]+)"
)


class Label(NamedTuple):
    """For the side to move."""

    policy: NDArray[np.float64]
    win: float
    lead: float
    ownership: NDArray[np.float64]


def taught_lessons(texts: list[bytes], command: str, seed: str) -> Lessons:
    """One walk from each of the games."""
    teacher, chance, parts = _started(command), random.Random(seed), []
    for end in map(final_position, texts):
        with suppress(IllegalMoveError):  # a repetition that only the game's own rules allow
            parts.append(_walk(teacher, end, chance))
    return joined(parts)


@lru_cache(maxsize=1)
def _started(command: str) -> Controller:
    teacher = Controller(split_command(command))
    if teacher.ask("known_command kata-raw-nn") != "true":
        raise TrainingError("{name} is no teacher: it must be KataGo", name=teacher.name)
    return teacher


def _walk(teacher: Controller, end: Position, chance: random.Random) -> Lessons:
    plies = range(len(end.moves) + (end.to_move is not None))
    (ply,) = chance.choices(plies, [min(each + 1, OPENING) for each in plies])
    rules = "chinese" if chance.random() < BY_AREA else "japanese"
    position = _on_terms(end, end.moves[:ply], chance.choice(KOMIS), rules)
    commands: list[str] = []
    DIALECTS["go"].set_up(commands.append, board := position.initial())
    for move in position.moves:
        commands.append(_played(board, move))
    labels: list[Label] = []
    sights = []
    while (side := position.to_move) and len(labels) < WALK:
        try:
            answer = teacher.ask_all([*commands, f"kata-raw-nn {chance.randrange(8)}"])[-1]
        except RefusedError:  # It has rules of its own on set-up stones and kos.
            break
        sights.append(position.sight())
        labels.append(label := _label(answer, -side.sign, teacher.name))
        commands = []
        if abs(label.lead) > LOPSIDED:
            komi = position.parsed_spec.values["komi"] + side.sign * label.lead
            komi = round(2 * np.clip(chance.gauss(komi, KOMI_NOISE), -LARGEST_KOMI, LARGEST_KOMI))
            position = _on_terms(position, position.moves, komi / 2, rules)
            commands.append(f"komi {format_value(komi / 2)}")
        for move in _next_moves(label, chance):
            if not position.why_illegal(move):
                commands.append(_played(position, move))
    lessons = blank_lessons(sights, end)
    for lesson, label in zip(lessons, labels, strict=True):
        lesson["policy"], lesson["win"], lesson["lead"] = label[:3]
        lesson["ownership"], lesson["trust"] = np.rint(SURE * label.ownership), 1
    return lessons


def _next_moves(label: Label, chance: random.Random) -> list[int]:
    if chance.random() < IDLE_PASS:
        return [CELLS]
    weights = (label.policy ** (1 / TEMPERATURE)).tolist()
    return chance.choices(range(CELLS + 1), weights, k=1 + (chance.random() < SECOND_MOVE))


def _played(position: Position, move: int) -> str:
    """Plays it, and gives the command that does the same."""
    command = f"play {COLOURS[check_can_move(position)]} {position.format_move(move)}"
    position.play(move)
    return command


def _on_terms(game: Position, moves: list[int], komi: float, rules: str) -> Position:
    """`moves` from the start of `game`."""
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


def _label(answer: str, white: int, name: str) -> Label:
    """`white` is 1 if White is to move, and else -1."""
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
