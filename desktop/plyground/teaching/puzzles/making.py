"""Finds puzzles in games, proves their answers, and rates them by the levels that solve them."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from plyground.games import Cell, Position, Side, level_set_of, new_game
from plyground.games.coaching import Goal, Theme, after
from plyground.games.knowledge import knowledge_of, moves_left
from plyground.models.choice import ModelChoice
from plyground.models.loading import network_evaluator
from plyground.play.analysis.analyzer import analyst_for
from plyground.play.analysis.evaluation import searched, solved
from plyground.play.analysis.reasons import best_line
from plyground.players import StopFlag, new_player
from plyground.players.levels import level_spec
from plyground.players.player import SEEDS
from plyground.rating.elo import expected_score
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.records.reading import read_one
from plyground.records.tree import GameTree
from plyground.search import Limits, solve
from plyground.teaching.puzzles.puzzle import Aim, Puzzle, id_of

MIN_CHOICES = 3
MAX_ANSWERS, MAX_ANSWER_SHARE = 3, 0.4
SOLVER_NODES, LOCAL_NODES, LINE_NODES = 5_000_000, 60_000, 300_000
"""The budgets for one move's proof, and for the line from which a theme is named."""
GLANCE, CONFIRMATION = 24, 400
"""The simulations that find an urgent move, and those that confirm it."""
TRIES = 6
"""How often each level tries a puzzle."""
MARGIN_ELO = 250
"""How far a rating may lie beyond those of the levels."""
BANDS, BAND_SHARE, THEME_SHARE = 5, 0.27, 0.45
"""The ratings fall into bands. No band or theme gets more than its share, while others turn up."""
PATIENCE, MAX_BARREN_GAMES = 8, 400
"""The games in a row without a puzzle after which the shares are dropped, and it gives up."""
CLEAR_OWNERSHIP = 0.45
SELF_PLAY_LEVELS = 7
POSITIONS_A_GAME = {False: 4, True: 40}
"""How many are looked at, where the solver proves them and where the local search does."""


def make_puzzles(
    games: Iterable[Position],
    count: int,
    rng: random.Random,
    stop: StopFlag,
    report: Callable[[Puzzle], object],
) -> list[Puzzle]:
    """Up to `count` puzzles, one at most from each game, with the easiest first.

    Each is reported as it is found.
    """
    found, shares, barren = dict[str, Puzzle](), Counter[object](), 0
    for end in games:
        if len(found) == count or barren == MAX_BARREN_GAMES or stop.is_set():
            break
        barren, is_choosy = barren + 1, barren < PATIENCE
        for position in _candidates(end, rng):
            if id_of(position) in found or (puzzle := _prove(position, stop)) is None:
                continue
            if is_choosy and shares[puzzle.theme] > THEME_SHARE * count:
                continue
            low, high = _rating_range(position)
            puzzle = puzzle._replace(rating=rate(position, puzzle.answers, rng))
            band = min((puzzle.rating - low) * BANDS // (high - low), BANDS - 1)
            if not (is_choosy and shares[band] > BAND_SHARE * count):
                found[puzzle.id], barren = puzzle, 0
                shares.update((band, puzzle.theme))
                report(puzzle)
                break
    return sorted(found.values(), key=lambda each: each.rating)


def library_games(library: Library, start: Position, rng: random.Random) -> Iterator[Position]:
    """The ends of the library's games on such a board, in a random order."""
    ids = library.ids(Filter(game=start.game.name), -1)
    for game_id in rng.sample(ids, len(ids)):
        if (stored := library.load(game_id)) is not None:
            end = GameTree.from_record(read_one(stored.text)).position
            if end.initial().key == new_game(end.spec).key == start.key and end.rows == start.rows:
                yield end


def self_play(specs: list[str], rng: random.Random) -> Iterator[Position]:
    """Games without end between the lower and middle levels, which leave things to be found."""
    while True:
        position = new_game(rng.choice(specs))
        top = min(len(level_set_of(position).levels), SELF_PLAY_LEVELS)
        players = {
            s: new_player(level_spec(rng.randint(1, top)), rng.randrange(SEEDS)) for s in Side
        }
        position.play(rng.choice(position.legal_moves()[: position.pass_move]))
        while (side := position.to_move) and not (answer := players[side].think(position)).resign:
            position.play(answer.move)
        yield position


def rate(position: Position, answers: list[str], rng: random.Random) -> int:
    """The rating at which the levels would be expected to solve it as often as they do."""
    level_set, right = level_set_of(position), set(map(position.parse_move, answers))
    solved_count, streak = 0, 0
    for number in level_set.numbers:
        if streak < 2:  # Above two levels that never miss it, the others are not asked.
            players = (new_player(level_spec(number), rng.randrange(SEEDS)) for _ in range(TRIES))
            hits = sum(player.think(position).move in right for player in players)
            streak = streak + 1 if hits == TRIES else 0
        solved_count += hits

    def error(rating: int) -> float:
        expected = sum(expected_score(each.rating - rating) for each in level_set.levels)
        return abs(TRIES * expected - solved_count)

    low, high = _rating_range(position)
    return min(range(low, high + 1, 10), key=error)


def _rating_range(position: Position) -> tuple[int, int]:
    levels = level_set_of(position).levels
    return levels[0].rating - MARGIN_ELO, levels[-1].rating + MARGIN_ELO


def _candidates(end: Position, rng: random.Random) -> list[Position]:
    position, found, is_local = end.copy(), [], end.game.tutor.has_goals
    while position.moves:
        position.undo()
        is_in_reach = is_local or (moves_left(position) or 0) <= end.game.tutor.max_proof_moves
        if is_in_reach and len(position.legal_moves()) >= MIN_CHOICES:
            found.append(position.copy())
    return rng.sample(found, min(len(found), POSITIONS_A_GAME[is_local]))


def _prove(position: Position, stop: StopFlag) -> Puzzle | None:
    return (_local_puzzle if position.game.tutor.has_goals else _solver_puzzle)(position, stop)


def _puzzle(position: Position, answers: list[int], theme: Theme, aim: Aim) -> Puzzle | None:
    most = min(MAX_ANSWERS, MAX_ANSWER_SHARE * len(position.legal_moves()))
    moves, right = ([*map(position.format_move, each)] for each in (position.moves, answers))
    return (
        Puzzle(id_of(position), position.spec, moves, right, 0, theme, aim)
        if 0 < len(right) <= most
        else None
    )


def _solver_puzzle(position: Position, stop: StopFlag) -> Puzzle | None:
    """A position in which few moves keep the best result, and all of those are equally good."""
    scores = {}
    for move in position.legal_moves():
        solution = solve(position, Limits(nodes=SOLVER_NODES), moves=[move], stop=stop)
        if not solution.is_complete:
            return None
        scores[move] = solution.low
    best, has_margin = max(scores.values()), knowledge_of(position).max_score > 1
    answers = [move for move, score in scores.items() if score >= min(best, 1)]
    if best < has_margin or any(scores[move] != best for move in answers):
        return None
    found = solved(position, stop) or searched(
        analyst_for(position), position, Limits(nodes=LINE_NODES), stop
    )
    if found.line[0] not in answers:
        return None
    reason = position.game.tutor.why_good(position, best_line(found, position), stop)
    theme = reason.theme if reason else Theme.ENDGAME if best else Theme.DEFENCE
    return _puzzle(position, answers, theme, Aim.WIN if best else Aim.DRAW)


def _local_puzzle(position: Position, stop: StopFlag) -> Puzzle | None:
    """A position whose most urgent move reaches a goal, as few others do."""
    analyst, tutor = analyst_for(position, seed=0), position.game.tutor
    move = analyst.analyze(position, Limits(nodes=GLANCE), stop).move
    for goal, theme in tutor.goals(position, move) if move != position.pass_move else ():
        own, aim = Cell.of(position.to_move or Side.FIRST), Aim.FOURS
        if goal.target is not None:
            aim = Aim.SAVE if position.cells()[goal.target] == own else Aim.CAPTURE
        is_attack = aim is not Aim.SAVE
        answers = _moves_that_reach(position, goal, is_attack, move, stop)
        puzzle = _puzzle(position, answers, theme, aim)
        if puzzle and analyst.analyze(position, Limits(nodes=CONFIRMATION), stop).move in answers:
            safe = " ".join(map(position.format_move, sorted(goal.safe)))
            target = None if goal.target is None else position.format_move(goal.target)
            if is_clear(puzzle := puzzle._replace(target=target, safe=safe)):
                return puzzle
    return None


def is_clear(puzzle: Puzzle) -> bool:
    """Whether the network bears a local proof out: the target's owner turns on the answer."""
    position = puzzle.position()
    if puzzle.target is None or (network := ModelChoice().network(position)) is None:
        return True
    evaluator, target = network_evaluator(network, position), position.parse_move(puzzle.target)
    for move in (position.pass_move, *map(position.parse_move, puzzle.answers)):
        theirs = evaluator.predict(after(position, move)).ownership[target]
        if (theirs if move == position.pass_move else -theirs) < CLEAR_OWNERSHIP:
            return False
    return True


def _moves_that_reach(
    position: Position, goal: Goal, is_attack: bool, likely: int, stop: StopFlag
) -> list[int]:
    """All of them, or none if `likely` is not one, a pass is, or any move's proof is not found."""
    answers: list[int] = []
    for move in dict.fromkeys((likely, *reversed(position.legal_moves()))):  # A pass is second.
        attempt = position.game.tutor.attempt(
            after(position, move), goal, is_attack, LOCAL_NODES, stop
        )
        answers += [move] * bool(attempt.succeeds)
        if (
            attempt.succeeds is None
            or not answers
            or position.pass_move in answers
            or answers[MAX_ANSWERS:]
        ):
            return []
    return sorted(answers)
