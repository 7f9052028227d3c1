"""Which moves still matter, when to pass, and when to give up.

A search that counts only wins sees no harm in a pointless move once the game is decided, and one
that counts the board as it stands takes dead stones for living ones. So playouts first settle who
owns what, and the search chooses only among the moves that can still change that.
"""

from collections.abc import Callable
from copy import copy

from plyground.games.advice import Advice
from plyground.games.go.counting import ScoreSheet, count
from plyground.games.go.dead_stones import dead_by_ownership, within_reach
from plyground.games.go.goban import EMPTY, SIGNS, Goban, Points, opponent
from plyground.games.go.ownership import OwnershipMap, mean, mean_ownership
from plyground.games.knowledge import sensible_moves
from plyground.games.position import Position
from plyground.games.values import Cell

OPENING_DENSITY = 1 / 6
"""With a smaller part of the board under stones, nothing is settled yet, and nothing is asked."""

# Playouts for each starting side. More give steadier answers, and leave less time to the search.
BATCHES = {9: 32, 13: 16, 19: 8}
"""Between looks at the clock, up to each size of board: a few milliseconds."""
GLANCE = 32
"""Enough to see that the game is far from over."""
STUDY = 256
TRIAL = 64
"""After each move inside a territory, to see whether it achieves anything."""
MOST_TRIALS = 24
LATE_ROWS = 3
"""The end is near once no more than this many rows' worth of empty points are in doubt."""

# A hold on a point runs from 1, kept in every playout that the other side starts, to -1.
SAFE = 0.75
"""Higher answers more threats, and makes more needless moves."""
UNSETTLED = 0.5
"""Below this the fight is still on, and not just a chance of a slip by the owner."""
CONTESTED = 0.2
"""Below this, a point is worth a move even if there was no time to try it."""
REAL_CHANGE = 0.2
"""A trial that moves a point's share by less shows only noise."""
LEAST_GAIN = 1.5
"""In shares, of which a point that changes hands is 2."""
NEARLY_BEST = 0.5
"""The part of the best trial's gain that another needs for the search to consider it too."""

CLOSE = 0.1
"""While each side wins this part of the playouts, the search can tell a pointless move itself."""

RESIGN_AFTER = 0.4
"""Moves played for each point of the board, so that no handicap or komi is resigned to at once."""
RESIGN_CHANCE = 0.01
"""The part of the playouts that a hopeless side may still win."""
RESIGN_ROWS = 1
"""It must trail by this many rows' worth of points. A closer game deserves its count."""


def advise(
    position: Position, sheet: ScoreSheet, par: float, ko: int | None, has_time: Callable[[], bool]
) -> Advice | None:
    """`par` is Black's lead on area at which the game is level; `ko` may not be retaken now."""
    if position.to_move is None:
        return None
    after_pass = position.moves[-1:] == [position.pass_move]
    if sheet.goban.density < OPENING_DENSITY and not after_pass:
        return None
    outlook = Outlook(sheet.goban, Cell.of(position.to_move), ko, has_time)
    may_resign = len(position.moves) >= RESIGN_AFTER * position.pass_move
    outlook.look(GLANCE)
    is_late = len(outlook.doubtful & sheet.goban.points(EMPTY)) <= LATE_ROWS * position.cols
    if is_late or (may_resign and outlook.is_hopeless(par)):
        may_resign &= outlook.look(STUDY)
    dead = outlook.lost_stones()
    living = sheet.goban.without(dead)
    legal = frozenset(position.legal_moves()) - {position.pass_move}

    dame = _dame(living)
    moves = _border_moves(outlook, living, legal)
    if after_pass and not sheet.by_area and not _forces_a_connection(living, dame, outlook.colour):
        moves -= dame
    fights = (_fighting_points(outlook) & legal) - moves
    if is_late:
        useful = outlook.useful(fights, ignored=dame)
        moves |= useful - _needless_defences(outlook, living, useful, dame)
        moves |= _open_ataris(outlook, dead) & legal
    else:
        moves |= fights.intersection(sensible_moves(position))
    if ko in outlook.doubtful:
        moves |= _ko_threats(sheet.goban, dead, outlook.colour) & legal

    if moves and outlook.is_close(par):
        moves |= legal.intersection(sensible_moves(position))
    if moves:
        hopeless = may_resign and outlook.is_hopeless(par)
        return Advice(tuple(sorted(moves)), outlook.playouts, hopeless=hopeless)
    winner = count(sheet, dead_by_ownership(sheet.goban, outlook.shares)).outcome.winner
    value = float(winner.sign * position.to_move.sign if winner else 0)
    return Advice((position.pass_move,), outlook.playouts, value)


class Outlook:
    """What becomes of the board if `colour` plays on, and if it passes."""

    def __init__(
        self, goban: Goban, colour: int, ko: int | None, has_time: Callable[[], bool]
    ) -> None:
        self.goban, self.colour, self._has_time = goban, int(colour), has_time
        self._playing = OwnershipMap(goban, self.colour, ko=ko)
        self._passing = OwnershipMap(goban, opponent(colour))
        self.playouts = 0
        self.shares: list[float] = []
        self.holds: list[float] = []
        """For each point, how firmly its likelier owner keeps it when the other side starts."""
        self.doubtful: Points = frozenset()

    def look(self, playouts: int) -> bool:
        """Says whether there was time for all of them."""
        is_done = self._fill(playouts, self._playing, self._passing)
        self.shares = mean_ownership(self._playing, self._passing)
        sign = SIGNS[self.colour]
        self.holds = [
            sign * passing if sign * (playing + passing) > 0 else -sign * playing
            for playing, passing in zip(self._playing.shares, self._passing.shares, strict=True)
        ]
        self.doubtful = frozenset(point for point, hold in enumerate(self.holds) if hold < SAFE)
        return is_done

    def for_opponent(self) -> "Outlook":
        """The same playouts, had `colour` passed."""
        other = copy(self)
        other.colour = opponent(self.colour)
        other._playing, other._passing, other.playouts = self._passing, self._playing, 0
        return other

    def owns(self, colour: int, point: int) -> bool:
        return point not in self.doubtful and SIGNS[colour] * self.shares[point] > 0

    def lost_stones(self) -> Points:
        """Those still in a fight count as alive, so that the points around them stay open."""
        goban = self.goban
        lost = (
            chain
            for chain in goban.chains
            if SIGNS[goban.colour_of(chain)] * mean(self.shares, chain) <= -UNSETTLED
        )
        return within_reach(goban, frozenset().union(*lost))

    def is_close(self, par: float) -> bool:
        leads = self._playing.leads + self._passing.leads
        return CLOSE <= sum(lead > par for lead in leads) / len(leads) <= 1 - CLOSE

    def is_hopeless(self, par: float) -> bool:
        """It loses nearly every playout, by much, and would even with every point in doubt."""
        sign, enemy = SIGNS[self.colour], opponent(self.colour)
        leads = [sign * (lead - par) for lead in self._playing.leads]
        lost = sum(self.owns(enemy, point) for point in range(len(self.holds)))
        return (
            sum(lead >= 0 for lead in leads) <= RESIGN_CHANCE * len(leads)
            and sum(leads) / len(leads) <= -RESIGN_ROWS * self.goban.size
            and len(self.holds) - 2 * lost < sign * par
        )

    def useful(self, moves: Points, ignored: Points) -> Points:
        """Those of `moves` that gain clearly more than a pass does, outside `ignored`."""
        sign, before = SIGNS[self.colour], self._passing.shares
        settled = {point for point, hold in enumerate(self.holds) if hold >= UNSETTLED}
        theirs = {point for point in settled if sign * self.shares[point] < 0}
        # Playouts defend worse than people, so one of their points counts only if the trial wins
        # it more often than not.
        least = [abs(was) if point in theirs else REAL_CHANGE for point, was in enumerate(before)]
        gains: dict[int, float] = {}
        for move in sorted(moves, key=lambda move: (self.holds[move], move))[:MOST_TRIALS]:
            trial = OwnershipMap(self.goban, self.colour, move)
            if not (self._has_time() and self._fill(TRIAL, trial)):
                break
            # An invasion draws the playouts' first moves to it, which only seems to guard home.
            skipped = ignored | (settled - theirs) if move in theirs else ignored
            gains[move] = sum(
                sign * (share - before[point])
                for point, share in enumerate(trial.shares)
                if abs(share - before[point]) >= least[point] and point not in skipped
            )
        enough = max(LEAST_GAIN, NEARLY_BEST * max(gains.values(), default=0))
        untried = (
            move
            for move in moves.difference(gains, ignored)
            if self.holds[move] < CONTESTED and not self.goban.is_self_atari(move, self.colour)
        )
        return frozenset(move for move, gain in gains.items() if gain >= enough).union(untried)

    def _fill(self, playouts: int, *surveys: OwnershipMap) -> bool:
        """An empty survey gets one batch however late it is."""
        batch = next(count for size, count in BATCHES.items() if self.goban.size <= size)
        while (done := len(surveys[0].leads)) < playouts:
            if done and not self._has_time():
                return False
            for survey in surveys:
                survey.extend(batch)
                self.playouts += batch
        return True


def _dame(living: Goban) -> Points:
    """The neutral spaces of which no point could become territory."""
    return frozenset().union(
        *(
            space
            for space in living.components(living.neutral)
            if all(len(living.colours_around((point,))) == 2 for point in space)
        )
    )


def _border_moves(outlook: Outlook, living: Goban, legal: Points) -> Points:
    """Neutral points, but not those deep inside what is one side's in all but name."""
    colour, enemy = outlook.colour, opponent(outlook.colour)
    gaps = {
        point
        for point in living.neutral
        if point in outlook.doubtful
        or any(outlook.owns(opponent(each), point) for each in living.colours_around((point,)))
    }
    playable = {
        point for point in living.neutral & legal if not outlook.goban.is_self_atari(point, colour)
    }
    # Where the gap itself cannot be filled, the border closes one step further back.
    blocked = [point for point in gaps - playable if enemy in living.colours_around((point,))]
    behind = {point for point in living.border(blocked) if outlook.owns(colour, point)}
    return frozenset((gaps | behind) & playable)


def _fighting_points(outlook: Outlook) -> Points:
    """The points in doubt, and the liberties of the stones in doubt."""
    goban = outlook.goban
    return outlook.doubtful | goban.liberties(outlook.doubtful - goban.points(EMPTY))


def _needless_defences(outlook: Outlook, living: Goban, moves: Points, dame: Points) -> Points:
    """Those of `moves` in a settled territory, unless some invasion really does achieve something.

    Playouts lose a wide territory now and then, so any stone added to it looks like a gain.
    """
    goban, enemy = outlook.goban, opponent(outlook.colour)
    home = {point for point, owner in enumerate(living.enclosed) if owner == outlook.colour}
    defences, held = moves & home, living.points(outlook.colour) | home
    if not defences or any(outlook.holds[point] < UNSETTLED for point in held):
        return frozenset()
    invasions = frozenset(
        point
        for point in _fighting_points(outlook) & home
        if goban.cells[point] == EMPTY and not goban.is_self_atari(point, enemy)
    )
    theirs = outlook.for_opponent()
    threats = theirs.useful(invasions, ignored=dame)
    outlook.playouts += theirs.playouts
    return frozenset() if threats else defences


def _open_ataris(outlook: Outlook, dead: Points) -> Points:
    """Where stones can still be taken or saved. Playouts, which toss a ko about, miss these."""
    goban = outlook.goban
    living = goban.without(dead)

    def is_at_stake(chain: Points) -> bool:
        is_on_border = chain.isdisjoint(dead) and bool(living.colours_around(chain))
        return is_on_border or mean(outlook.holds, chain) < UNSETTLED

    return frozenset(
        point
        for chain in goban.chains
        if len(liberties := goban.liberties(chain)) == 1 and is_at_stake(chain)
        for point in liberties
        if not goban.is_self_atari(point, outlook.colour)
    )


def _forces_a_connection(living: Goban, dame: Points, colour: int) -> bool:
    """Whether filling the dame would put the other side in atari, which costs it a point."""
    return any(
        len(liberties - dame) <= 1 and not liberties.isdisjoint(dame)
        for chain in living.chains
        if living.colour_of(chain) != colour
        for liberties in [living.liberties(chain)]
    )


def _ko_threats(goban: Goban, dead: Points, colour: int) -> Points:
    """Ataris on living stones, wherever they are."""
    return frozenset(
        point
        for chain in goban.chains
        if goban.colour_of(chain) != colour and chain.isdisjoint(dead)
        if len(liberties := goban.liberties(chain)) == 2
        for point in liberties
        if not goban.is_self_atari(point, colour)
    )
