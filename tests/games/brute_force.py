"""Life and death by retrograde analysis of every position of a small region. It prunes nothing."""

from itertools import product

from plyground.games.go.goban import BLACK, WHITE, Goban
from tests.games.go_boards import after_stone


class Region:
    """A board on which Black attacks the white stone `o`. Only the points `?` and `o` change."""

    def __init__(self, picture, suicide=False):
        symbols = picture.split()
        self.size, self.suicide = round(len(symbols) ** 0.5), suicide
        self.target = symbols.index("o")
        self.points = [point for point, symbol in enumerate(symbols) if symbol == "?"]
        cells = bytearray({"X": BLACK, "O": WHITE, "o": WHITE}.get(each, 0) for each in symbols)
        self.boards = []
        for contents in product(range(3), repeat=len(self.points)):
            for point, content in zip(self.points, contents, strict=True):
                cells[point] = content
            goban = Goban(self.size, bytes(cells))
            if all(map(goban.liberties, goban.chains)):
                self.boards.append(goban.cells)
        self.moves = {}
        """For each (board, side to move, board that a ko forbids): the states after each move."""
        pending = [(board, colour, None) for board in self.boards for colour in (BLACK, WHITE)]
        while pending:
            if (state := pending.pop()) not in self.moves:
                self.moves[state] = found = list(self._moves_in(*state))
                pending += (after for after, _ in found if after and after[2])

    def _moves_in(self, board, colour, forbidden):
        """Each next state, or None where the target is gone, and whether the move retakes a ko."""
        enemy = BLACK + WHITE - colour
        yield (board, enemy, None), False
        for point in (point for point in self.points if not board[point]):
            if (after := after_stone(board, self.size, point, colour, self.suicide)) is None:
                continue
            taken = [each for each in self.points if board[each] == enemy and not after[each]]
            is_ko = len(taken) == 1 and after_stone(after, self.size, taken[0], enemy) == board
            state = after, enemy, board if is_ko else None
            yield state if after[self.target] else None, after == forbidden

    def captures(self, master):
        """The states from which Black captures, if `master` has any finite number of ko threats."""
        won = self._attractor(master, set(self.moves))
        while master == WHITE and (fewer := self._attractor(master, won)) != won:
            won = fewer
        return won

    def _attractor(self, master, won_after_threat):
        needed, parents, won = {}, {}, []
        for state, moves in self.moves.items():
            colour = state[1]
            saves = any(retakes and after not in won_after_threat for after, retakes in moves)
            if saves and colour == master == WHITE:
                continue
            may_retake = colour == master == BLACK
            afters = [after for after, retakes in moves if may_retake or not retakes]
            needed[state] = 1 if colour == BLACK else len(afters)
            for after in afters:
                parents.setdefault(after, []).append(state)
        won = [None]
        for after in won:
            for state in parents.get(after, ()):
                needed[state] -= 1
                if needed[state] == 0:
                    won.append(state)
        return set(won)
