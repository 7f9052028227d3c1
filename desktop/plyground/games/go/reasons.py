"""The things that can be wrong with a move in Go, each with its check and its sentence."""

from plyground.errors import Note
from plyground.games.coaching import Line, Reason, Theme, after, legal_part
from plyground.games.go.captures import NODES, Capture, captures, colour_to_move
from plyground.games.go.goban import Goban, Points, opponent
from plyground.games.go.life_and_death import Problem, Reader
from plyground.games.go.scorer import as_go, sheet_of
from plyground.games.go.stakes import Outlook
from plyground.games.position import Position
from plyground.games.scoring import Status
from plyground.system.stop import StopFlag

MIN_TERRITORY = 4
OPEN_BOARD = 0.2
"""The share of the board under stones up to which the second line is too low."""
SETTLED = 0.8
"""The ownership of a point inside a territory."""


def chain_lost(position: Position, move: int, capture: Capture) -> Reason:
    point, reply = (position.format_move(each) for each in (min(capture.chain), capture.line[0]))
    note = Note(
        "the chain at {point} can now be captured, starting with {reply}", point=point, reply=reply
    )
    if capture.theme is Theme.LADDER:
        note = Note(
            "the chain at {point} is caught in a ladder, starting with {reply}",
            point=point,
            reply=reply,
        )
    elif capture.theme is Theme.KILLING:
        note = Note("the group at {point} dies after {reply}", point=point, reply=reply)
    theme = {Theme.KILLING: Theme.LIVING, Theme.CAPTURE: Theme.RESCUE}.get(
        capture.theme, capture.theme
    )
    return Reason(theme, note, (move, *capture.line), capture.chain)


def capture_missed(position: Position, capture: Capture) -> Reason:
    point, move = (position.format_move(each) for each in (min(capture.chain), capture.line[0]))
    note = Note(
        "the chain at {point} could have been captured, starting with {move}",
        point=point,
        move=move,
    )
    if capture.theme is Theme.KILLING:
        note = Note(
            "the group at {point} could have been killed with {move}", point=point, move=move
        )
    return Reason(capture.theme, note, capture.line, capture.chain)


def failed_ladder(position: Position, played: Line, stop: StopFlag) -> Reason | None:
    """An atari from which the chain runs out, with a further atari or more, and gets away."""
    board = after(position, move := played.moves[0])
    if move == position.pass_move or not played.moves[1:] or board.to_move is None:
        return None
    go, goban, colour = as_go(board), sheet_of(board).goban, colour_to_move(board)
    for chain in (goban.chain_at(n) for n in goban.neighbours[move] if goban.cells[n] == colour):
        if goban.liberties(chain) == {played.moves[1]}:
            problem = Problem(goban, min(chain), frozenset(), go.rules.allows_suicide)
            reading = Reader(problem, stop).read(colour, NODES, go.ko)
            if reading.status in (Status.ESCAPES, Status.ALIVE):
                ran, point = (
                    sheet_of(after(board, played.moves[1])).goban,
                    position.format_move(min(chain)),
                )
                note = Note("the atari does not work: the chain at {point} gets away", point=point)
                if is_ladder := len(ran.liberties(ran.chain_at(min(chain)))) == 2:
                    note = Note(
                        "the ladder does not work: the chain at {point} gets away", point=point
                    )
                line = move, *legal_part(board, reading.line)
                return Reason(Theme.LADDER if is_ladder else Theme.CAPTURE, note, line, chain)
    return None


def cut_chains(position: Position, move: int) -> Points:
    """The opponent's chains that the move gets between, if it is not then in atari."""
    if move == position.pass_move or position.why_illegal(move):
        return frozenset()
    goban, colour = sheet_of(after(position, move)).goban, colour_to_move(position)
    if goban.cells[move] != colour or len(goban.liberties(goban.chain_at(move))) < 2:
        return frozenset()
    chains = {
        goban.chain_at(n) for n in goban.neighbours[move] if goban.cells[n] == opponent(colour)
    }
    if len(chains) < 2 or frozenset.intersection(*map(goban.liberties, chains)):
        return frozenset()  # They can still join on a liberty that they share.
    return frozenset().union(*chains)


def cutting(position: Position, played: Line, better: Line) -> Reason | None:
    move, other, name = played.moves[0], better.moves[0], position.format_move
    for reply in played.moves[1:2]:
        chains = cut_chains(after(position, move), reply)
        if chains and not cut_chains(after(position, other), reply):
            note = Note("it lets the opponent cut at {reply}", reply=name(reply))
            return Reason(Theme.CUT, note, played.moves, chains)
    if chains := cut_chains(position, other):
        return Reason(
            Theme.CUT, Note("it misses the cut at {move}", move=name(other)), better.moves, chains
        )
    return None


def open_border(position: Position, move: int, better: int, good: Outlook) -> Reason | None:
    """A territory that the better move closes, and that stays open after this one."""
    goban, left, colour = (
        good.goban,
        sheet_of(after(position, move)).goban,
        colour_to_move(position),
    )
    closed = (space for space in goban.spaces if goban.enclosed[min(space)] == colour)
    for space in sorted(closed, key=len, reverse=True):
        is_open = all(left.enclosed[point] != colour for point in space)
        if is_open and len(space) >= MIN_TERRITORY and good.share(space, colour) > SETTLED:
            note = Note(
                "it leaves open a territory of {count} points, which {move} closes",
                count=len(space),
                move=position.format_move(better),
            )
            return Reason(Theme.BORDER, note, (better,), space)
    return None


def wasted_stone(position: Position, move: int, bad: Outlook, stop: StopFlag) -> Reason | None:
    if move == position.pass_move or not bad.goban.cells[move]:
        return None
    chains = [chain for chain in [bad.goban.chain_at(move)] if bad.health(chain) < 0]
    found = next(captures(after(position, move), colour_to_move(position), bad, chains, stop), None)
    return found and chain_lost(position, move, found)


def slow_move(position: Position, move: int, outlook: Outlook) -> Reason | None:
    goban, colour, note = sheet_of(position).goban, colour_to_move(position), None
    if move == position.pass_move:
        return None
    space = next(each for each in goban.spaces if move in each)
    is_small = len(space) <= len(goban.cells) // 4
    if goban.enclosed[move] == colour and is_small and outlook.share(space, colour) > SETTLED:
        note = Note("it is played inside its own territory")
    elif (
        goban.enclosed[move] == opponent(colour)
        and is_small
        and outlook.share(space, colour) < -SETTLED
    ):
        note = Note("it is played inside the opponent's territory")
    elif len(goban.neighbours[move]) < 4 and opponent(colour) not in goban.colours_around([move]):
        note = Note("it is on the first line, and touches none of the opponent's stones")
    elif _is_too_low(goban, move):
        note = Note("it is alone on the second line, while the board is still open")
    return Reason(Theme.SLOW_MOVE, note, (move,), frozenset([move])) if note else None


def _is_too_low(goban: Goban, move: int) -> bool:
    row, col = divmod(move, goban.size)
    is_alone = not any(goban.cells[n] for n in (*goban.neighbours[move], *goban.diagonals[move]))
    height = min(row, col, goban.size - 1 - row, goban.size - 1 - col)
    return height == 1 and is_alone and goban.density < OPEN_BOARD
