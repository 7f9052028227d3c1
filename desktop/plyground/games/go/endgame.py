"""Go's advice for the endgame: which moves still matter, when to pass, and when to resign.

A search that counts only wins sees no harm in a pointless move once the game is decided, and one
that counts the board as it stands takes dead stones for living ones. So playouts first settle who
owns what, and the search chooses only among the moves that can still change that.
"""

from collections.abc import Callable, Iterable
from copy import copy

from plyground.games.go.counting import ScoreSheet, count
from plyground.games.go.dead_stones import dead_by_ownership, within_reach
from plyground.games.go.goban import EMPTY, SIGNS, Goban, Points, opponent
from plyground.games.go.ownership import OwnershipMap, mean, mean_ownership
from plyground.games.knowledge import sensible_moves
from plyground.games.position import Position
from plyground.games.values import Advice, Cell

MayContinue = Callable[[], bool]
"""Says whether there is time for more playouts."""

OPENING_DENSITY = 1 / 6
"""The part of the board under stones below which nothing is settled, and there is no advice."""

# Playouts for each starting side. More give steadier answers, and leave less time to the search.
BATCHES = {9: 32, 13: 16, 19: 8}
"""The playouts between checks of the time, up to each size of board: a few milliseconds."""
QUICK_PLAYOUTS = 32
"""The playouts that are enough to see that the game is far from over."""
FULL_PLAYOUTS = 256
TRIAL_PLAYOUTS = 64
"""The playouts after a move inside a territory, to see whether it achieves anything."""
MAX_TRIALS = 24
LATE_ROWS = 3
"""The rows' worth of doubtful empty points at or below which the end is near."""

# The safety of a point runs from 1, kept in every playout that the other side starts, to -1.
SAFE = 0.75
"""The safety of a settled point. Higher answers more threats, and makes more needless moves."""
UNSETTLED = 0.5
"""The safety below which a fight is still on, and not just a chance of a slip by the owner."""
CONTESTED = 0.2
"""The safety below which a point is worth a move even if there was no time to try it."""
MIN_CHANGE = 0.2
"""The change in a point's ownership below which a trial shows only noise."""
MIN_GAIN = 1.5
"""The ownership that a useful move gains at least. A point that changes hands counts 2."""
NEARLY_BEST = 0.5
"""The part of the best trial's gain that another needs for the search to consider it too."""

CLOSE = 0.1
"""The win rate that each side needs in playouts for the search to tell a pointless move itself."""

RESIGN_AFTER = 0.4
"""The moves to play first, per point of the board, so that it never resigns at the start."""
RESIGN_CHANCE = 0.01
"""The part of the playouts that a hopeless side may still win."""
RESIGN_ROWS = 1
"""The rows' worth of points by which it must trail. A closer game deserves its count."""


def advise(
    position: Position, sheet: ScoreSheet, komi: float, ko: int | None, may_continue: MayContinue
) -> Advice | None:
    """Advises the side to move, which may not retake `ko`. Black needs `komi` on area to draw."""
    if position.to_move is None:
        return None
    after_pass = position.moves[-1:] == [position.pass_move]
    if sheet.goban.density < OPENING_DENSITY and not after_pass:
        return None
    forecast = Forecast(sheet.goban, Cell.of(position.to_move), ko, may_continue)
    may_resign = len(position.moves) >= RESIGN_AFTER * position.pass_move
    forecast.sample(QUICK_PLAYOUTS)
    is_late = len(forecast.doubtful & sheet.goban.points(EMPTY)) <= LATE_ROWS * position.cols
    if is_late or (may_resign and forecast.is_hopeless(komi)):
        may_resign &= forecast.sample(FULL_PLAYOUTS)
    dead = forecast.lost_stones()
    living = sheet.goban.without(dead)
    legal = frozenset(position.legal_moves()) - {position.pass_move}
    if sheet.rules.allows_suicide:
        legal = frozenset(
            move for move in legal if not sheet.goban.is_suicide(move, forecast.colour)
        )

    dame = _dame(living)
    moves = _border_moves(forecast, living, legal)
    if (
        after_pass
        and not sheet.rules.by_area
        and not _forces_a_connection(living, dame, forecast.colour)
    ):
        moves -= dame
    fights = (_fighting_points(forecast) & legal) - moves
    if is_late:
        useful = forecast.useful(fights, ignored=dame)
        moves |= useful - _needless_defences(forecast, living, useful, dame)
        moves |= _open_ataris(forecast, dead) & legal
    else:
        moves |= fights.intersection(sensible_moves(position))
    if ko in forecast.doubtful:
        moves |= _ko_threats(sheet.goban, dead, forecast.colour) & legal

    if moves and forecast.is_close(komi):
        moves |= legal.intersection(sensible_moves(position))
    if moves:
        hopeless = may_resign and forecast.is_hopeless(komi)
        return Advice(tuple(sorted(moves)), forecast.playouts, hopeless=hopeless)
    winner = count(sheet, dead_by_ownership(sheet.goban, forecast.ownership)).outcome.winner
    value = float(winner.sign * position.to_move.sign if winner else 0)
    return Advice((position.pass_move,), forecast.playouts, value)


class Forecast:
    """The ownership of the board by playouts, if `colour` plays on and if it passes."""

    def __init__(
        self, goban: Goban, colour: int, ko: int | None, may_continue: MayContinue
    ) -> None:
        self.goban, self.colour, self._may_continue = goban, int(colour), may_continue
        self._playing = OwnershipMap(goban, self.colour, ko=ko)
        self._passing = OwnershipMap(goban, opponent(colour))
        self.playouts = 0
        self.ownership: list[float] = []
        self.safety: list[float] = []
        """For each point, how firmly its likelier owner keeps it when the other side starts."""
        self.doubtful: Points = frozenset()

    def sample(self, playouts: int) -> bool:
        """Brings the playouts up to that number, and says whether there was time for all."""
        is_done = self._fill(playouts, self._playing, self._passing)
        self.ownership = mean_ownership(self._playing.ownership, self._passing.ownership)
        sign = SIGNS[self.colour]
        pairs = zip(self._playing.ownership, self._passing.ownership, strict=True)
        self.safety = [
            sign * passing if sign * (playing + passing) > 0 else -sign * playing
            for playing, passing in pairs
        ]
        self.doubtful = frozenset(point for point, value in enumerate(self.safety) if value < SAFE)
        return is_done

    def for_opponent(self) -> "Forecast":
        """The same playouts as the opponent sees them, had `colour` passed."""
        other = copy(self)
        other.colour = opponent(self.colour)
        other._playing, other._passing, other.playouts = self._passing, self._playing, 0
        return other

    def owns(self, colour: int, point: int) -> bool:
        return point not in self.doubtful and SIGNS[colour] * self.ownership[point] > 0

    def lost_stones(self) -> Points:
        """The dead stones. Those in a fight count as alive, so their surroundings stay open."""
        goban = self.goban
        lost = (
            chain
            for chain in goban.chains
            if SIGNS[goban.colour_of(chain)] * mean(self.ownership, chain) <= -UNSETTLED
        )
        return within_reach(goban, frozenset().union(*lost))

    def is_close(self, komi: float) -> bool:
        leads = self._playing.leads + self._passing.leads
        return CLOSE <= sum(lead > komi for lead in leads) / len(leads) <= 1 - CLOSE

    def is_hopeless(self, komi: float) -> bool:
        """Whether the side loses almost every playout by far, even given all doubtful points."""
        sign, enemy = SIGNS[self.colour], opponent(self.colour)
        leads = [sign * (lead - komi) for lead in self._playing.leads]
        lost = sum(self.owns(enemy, point) for point in range(len(self.safety)))
        return (
            sum(lead >= 0 for lead in leads) <= RESIGN_CHANCE * len(leads)
            and sum(leads) / len(leads) <= -RESIGN_ROWS * self.goban.size
            and len(self.safety) - 2 * lost < sign * komi
        )

    def useful(self, moves: Points, ignored: Points) -> Points:
        """The `moves` that gain clearly more than a pass does, outside `ignored`."""
        sign, before = SIGNS[self.colour], self._passing.ownership
        settled = {point for point, value in enumerate(self.safety) if value >= UNSETTLED}
        theirs = {point for point in settled if sign * self.ownership[point] < 0}
        # Playouts defend worse than people, so one of their points counts only if the trial wins
        # it more often than not.
        noise = [abs(was) if point in theirs else MIN_CHANGE for point, was in enumerate(before)]
        gains: dict[int, float] = {}
        for move in sorted(moves, key=lambda move: (self.safety[move], move))[:MAX_TRIALS]:
            trial = OwnershipMap(self.goban, self.colour, move)
            if not (self._may_continue() and self._fill(TRIAL_PLAYOUTS, trial)):
                break
            # An invasion draws the playouts' first moves to it, which only seems to guard home.
            skipped = ignored | (settled - theirs) if move in theirs else ignored
            gains[move] = sum(
                sign * (after - before[point])
                for point, after in enumerate(trial.ownership)
                if abs(after - before[point]) >= noise[point] and point not in skipped
            )
        enough = max(MIN_GAIN, NEARLY_BEST * max(gains.values(), default=0))
        untried = (
            move
            for move in moves.difference(gains, ignored)
            if self.safety[move] < CONTESTED and not self.goban.is_self_atari(move, self.colour)
        )
        return frozenset(move for move, gain in gains.items() if gain >= enough).union(untried)

    def _fill(self, playouts: int, *maps: OwnershipMap) -> bool:
        """Extends the maps while there is time. An empty one gets a batch however late it is."""
        batch = next(count for size, count in BATCHES.items() if self.goban.size <= size)
        while (done := len(maps[0].leads)) < playouts:
            if done and not self._may_continue():
                return False
            for each in maps:
                each.extend(batch)
                self.playouts += batch
        return True


def _dame(living: Goban) -> Points:
    """The neutral spaces of which no point could become territory."""
    open_points = {point for point in living.neutral if len(living.colours_around((point,))) < 2}
    return frozenset().union(*filter(open_points.isdisjoint, living.components(living.neutral)))


def _border_moves(forecast: Forecast, living: Goban, legal: Points) -> Points:
    """The moves that close a border: neutral points, but none deep inside one side's area."""
    colour, enemy = forecast.colour, opponent(forecast.colour)
    gaps = {
        point
        for point in living.neutral
        if point in forecast.doubtful
        or any(forecast.owns(opponent(each), point) for each in living.colours_around((point,)))
    }
    playable = {
        point for point in living.neutral & legal if not forecast.goban.is_self_atari(point, colour)
    }
    # Where the gap itself cannot be filled, the border closes one step further back.
    blocked = [point for point in gaps - playable if enemy in living.colours_around((point,))]
    behind = {point for point in living.border(blocked) if forecast.owns(colour, point)}
    return frozenset((gaps | behind) & playable)


def _fighting_points(forecast: Forecast) -> Points:
    """The points in doubt, and the liberties of the stones in doubt."""
    goban = forecast.goban
    return forecast.doubtful | goban.liberties(forecast.doubtful - goban.points(EMPTY))


def _needless_defences(forecast: Forecast, living: Goban, moves: Points, dame: Points) -> Points:
    """Those of `moves` that lie inside settled territory and stop no successful invasion.

    Playouts lose a wide territory now and then, so any stone added to it looks like a gain.
    """
    goban, enemy = forecast.goban, opponent(forecast.colour)
    home = {point for point, owner in enumerate(living.enclosed) if owner == forecast.colour}
    defences, held = moves & home, living.points(forecast.colour) | home
    if not defences or any(forecast.safety[point] < UNSETTLED for point in held):
        return frozenset()
    invasions = frozenset(
        point
        for point in _fighting_points(forecast) & home
        if goban.cells[point] == EMPTY and not goban.is_self_atari(point, enemy)
    )
    theirs = forecast.for_opponent()
    threats = theirs.useful(invasions, ignored=dame)
    forecast.playouts += theirs.playouts
    return frozenset() if threats else defences


def _open_ataris(forecast: Forecast, dead: Points) -> Points:
    """The points that still capture or save stones. Playouts, which trade kos, miss these."""
    goban = forecast.goban
    living = goban.without(dead)

    def is_at_stake(chain: Points) -> bool:
        is_on_border = chain.isdisjoint(dead) and bool(living.colours_around(chain))
        return is_on_border or mean(forecast.safety, chain) < UNSETTLED

    return _moves_at_liberties(goban, filter(is_at_stake, goban.chains), 1, forecast.colour)


def _forces_a_connection(living: Goban, dame: Points, colour: int) -> bool:
    """Whether filling the dame would put the other side in atari, which costs it a point."""
    enemies = (living.liberties(c) for c in living.chains if living.colour_of(c) != colour)
    return any(len(each - dame) <= 1 and not each.isdisjoint(dame) for each in enemies)


def _ko_threats(goban: Goban, dead: Points, colour: int) -> Points:
    """The ko threats: ataris on living stones, wherever they are."""
    enemies = (c for c in goban.chains if goban.colour_of(c) != colour and c.isdisjoint(dead))
    return _moves_at_liberties(goban, enemies, 2, colour)


def _moves_at_liberties(goban: Goban, chains: Iterable[Points], count: int, colour: int) -> Points:
    """The liberties of the chains that have `count` of them, without any self-atari."""
    short = (liberties for liberties in map(goban.liberties, chains) if len(liberties) == count)
    return frozenset(p for each in short for p in each if not goban.is_self_atari(p, colour))
