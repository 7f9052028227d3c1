"""Go's tutor. The ownership says where to look, and the local search proves what is there."""

from plyground.errors import Note
from plyground.games.coaching import Attempt, Goal, Line, Reason, Theme, Tutor, after, legal_part
from plyground.games.go.captures import NODES, captures, colour_to_move, is_lost, theme_of
from plyground.games.go.goban import EMPTY, opponent
from plyground.games.go.lesson import LESSON
from plyground.games.go.life_and_death import Problem, Reader
from plyground.games.go.reasons import (
    capture_missed,
    chain_lost,
    cut_chains,
    cutting,
    failed_ladder,
    open_border,
    slow_move,
    wasted_stone,
)
from plyground.games.go.scorer import as_go, sheet_of
from plyground.games.go.stakes import at_stake, outlook_of
from plyground.games.position import Position
from plyground.games.scoring import Status
from plyground.system.stop import StopFlag

SWING, PUZZLE_SWING = 0.4, 1.3
"""The changes in a chain's ownership, out of 2, that put it at stake."""
FATES = {
    Status.ALIVE: Note("the chain lives"),
    Status.SEKI: Note("the chain lives in seki"),
    Status.KO: Note("that leaves a ko, and there is a sure way"),
    Status.DEAD: Note("the chain is captured"),
    Status.ESCAPES: Note("the chain gets away"),
}


class GoTutor(Tutor):
    lesson = LESSON
    has_goals = True

    def why_bad(
        self, position: Position, played: Line, better: Line, stop: StopFlag
    ) -> Reason | None:
        move, colour = played.moves[0], colour_to_move(position)
        board, instead = after(position, move), after(position, better.moves[0])
        bad, good = outlook_of(board), outlook_of(instead)
        lost = captures(board, colour, bad, at_stake(bad.goban, colour, bad, good, SWING), stop)
        goban = sheet_of(position).goban
        chains = at_stake(goban, colour, bad, good, SWING)
        missed = captures(position, opponent(colour), good._replace(goban=goban), chains, stop)
        own = next((c for c in lost if not is_lost(instead, colour, good, c.chain, stop)), None)
        theirs = next((c for c in missed if c.line[0] != move), None)
        if own and not (theirs and len(theirs.chain) > len(own.chain)):
            return chain_lost(position, move, own)
        if theirs:
            return capture_missed(position, theirs)
        return (
            failed_ladder(position, played, stop)
            or cutting(position, played, better)
            or open_border(position, move, better.moves[0], good)
            or wasted_stone(position, move, bad, stop)
            or slow_move(position, move, bad)
        )

    def why_good(self, position: Position, best: Line, stop: StopFlag) -> Reason | None:
        colour, goban, name = (
            colour_to_move(position),
            sheet_of(position).goban,
            position.format_move,
        )
        passed = after(position, position.pass_move)
        bad, good = outlook_of(passed), outlook_of(after(position, best.moves[0]))
        chains = at_stake(goban, colour, bad, good, SWING)
        if found := next(
            captures(position, opponent(colour), good._replace(goban=goban), chains, stop), None
        ):
            note = Note(
                "the opponent's chain at {point} can be captured", point=name(min(found.chain))
            )
            return Reason(found.theme, note, best.moves, found.chain)
        if found := next(captures(passed, colour, bad, chains, stop), None):
            note = Note("the chain at {point} is in danger", point=name(min(found.chain)))
            return Reason(Theme.RESCUE, note, best.moves, found.chain)
        if cut := cut_chains(position, best.moves[0]):
            return Reason(
                Theme.CUT, Note("the opponent's stones can be cut apart"), best.moves, cut
            )
        if cut := cut_chains(passed, best.moves[0]):
            return Reason(Theme.CUT, Note("the opponent threatens to cut"), best.moves, cut)
        return None

    def goals(self, position: Position, move: int) -> list[tuple[Goal, Theme]]:
        colour, goban = colour_to_move(position), sheet_of(position).goban
        passed, board = after(position, position.pass_move), after(position, move)
        if not (passed.to_move and board.to_move):
            return []
        bad, good = outlook_of(passed), outlook_of(board)
        safe, goals = bad.safe_stones() & good.safe_stones(), []
        for chain in at_stake(goban, colour, bad, good, PUZZLE_SWING)[:1]:
            is_attack = goban.colour_of(chain) != colour
            problem = Problem(goban, min(chain), safe - chain, as_go(position).rules.allows_suicide)
            start = position if is_attack else passed
            if proof := Reader(problem).capture(colour_to_move(start), 6 * NODES, as_go(start).ko):
                theme = theme_of(start, chain, legal_part(start, proof.line))
                saving = Theme.LIVING if theme is Theme.KILLING else Theme.RESCUE
                goals.append((Goal(problem.target, problem.safe), theme if is_attack else saving))
        return goals

    def attempt(
        self, after: Position, goal: Goal, is_attack: bool, nodes: int, stop: StopFlag
    ) -> Attempt:
        go, goban, colour = as_go(after), sheet_of(after).goban, colour_to_move(after)
        if goal.target is None or goban.cells[goal.target] == EMPTY:
            return Attempt(is_attack, (), FATES[Status.DEAD])
        safe = frozenset(point for point in goal.safe if goban.cells[point] != EMPTY)
        problem = Problem(goban, goal.target, safe, go.rules.allows_suicide)
        reading = Reader(problem, stop).read(colour, nodes, go.ko)
        line = legal_part(after, reading.line)
        if reading.status is Status.UNKNOWN or (reading.status is Status.ESCAPES and not is_attack):
            return Attempt(None, line)
        wanted = (Status.DEAD,) if is_attack else (Status.ALIVE, Status.SEKI)
        return Attempt(reading.status in wanted, line, FATES[reading.status])
