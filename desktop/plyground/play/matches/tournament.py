"""A round robin: who plays what, the results so far, and the playing of the rest."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from plyground.errors import PlygroundError
from plyground.games import Position, Side, new_game
from plyground.play.clock import format_clock, parse_clock
from plyground.play.game_loop import Termination, Watch
from plyground.play.matches.match import play_pairing
from plyground.play.matches.series import Pairing, Series, seed_or_random
from plyground.players import StopFlag, check_player, parse_player
from plyground.rating.elo import Score
from plyground.records import reading
from plyground.records.library.store import Library
from plyground.records.library.tournaments import (
    StoredTournament,
    TournamentGame,
    Tournaments,
    TournamentSettings,
)
from plyground.records.record import GameInfo, Record
from plyground.system.pool import WorkerPool

MAX_PLAYERS = 64
LATE = "its time ran out"


class Tournament:
    """A stored round robin. All pairs play the same openings from both sides, a round at a time."""

    def __init__(self, library: Library, stored: StoredTournament) -> None:
        self._store, self.id, self.settings = Tournaments(library), stored.id, stored.settings
        self._series = Series(new_game(self.settings.game), self.settings.games, self.settings.seed)
        self._pairs = list(itertools.combinations(range(len(self.settings.players)), 2))
        self.stored, self.size = stored, self.settings.size
        self.results = {game.number: game for game in self._store.results(self.id)}

    def _pairing(self, number: int) -> tuple[int, int, Pairing]:
        """Game `number`: the indices of its players A and B, and its pairing."""
        index, pair = divmod(number, len(self._pairs))
        pairing = self._series.pairing(index)
        return *self._pairs[pair], replace(pairing, seed=pairing.seed + 2 * pair)

    def sides(self, number: int) -> dict[Side, int]:
        a, b, pairing = self._pairing(number)
        return {pairing.a_side: a, pairing.a_side.other: b}

    def table(self) -> list[list[Score]]:
        """Each player's score against each."""
        wins, draws = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
        for game in list(self.results.values()):  # Another thread may be adding to them.
            a, b, pairing = self._pairing(game.number)
            if game.winner is None:
                draws.update([(a, b), (b, a)])
            else:
                wins[(a, b) if game.winner is pairing.a_side else (b, a)] += 1
        places = range(len(self.settings.players))
        return [[Score(wins[a, b], draws[a, b], wins[b, a]) for b in places] for a in places]

    def play(
        self, pool: WorkerPool, watch: Callable[[int, Position], object] | None = None
    ) -> Iterator[TournamentGame]:
        """Plays the missing games, and yields each once it is stored.

        `watch` needs a pool of threads. It is shown each game, with its number, before every move
        and when it is over.
        """

        def job(number: int) -> Callable[[], tuple[TournamentGame, Record]]:
            a, b, pairing = self._pairing(number)
            players = self.settings.players[a], self.settings.players[b]
            watch_game = watch and partial(watch, number)
            return partial(_play, self.stored, number, pairing, players, pool.stop, watch_game)

        missing = (number for number in range(self.size) if number not in self.results)
        for game, record in pool.run(map(job, missing), ordered=False):
            self._store.add(self.id, game, record)
            self.results[game.number] = game
            yield game


def tournament_for(
    library: Library,
    game: str,
    players: Sequence[str],
    games: int,
    seed: int | None,
    clock: str = "",
) -> Tournament:
    """Resumes the unfinished tournament that the same call began, or else begins a new one."""
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise PlygroundError(f"a tournament has from 2 to {MAX_PLAYERS} players")
    if games % 2:
        raise PlygroundError("each opening is played from both sides, so the games must be even")
    game, specs = new_game(game).spec, tuple(str(parse_player(each)) for each in players)
    for spec in specs:
        check_player(spec, game)
    store, clock = Tournaments(library), format_clock(parse_clock(clock))
    for stored in store.all():
        begun = stored.settings
        is_same = begun[:3] == (game, specs, games) and seed in (None, begun.seed)
        if is_same and begun.clock == clock and stored.played < begun.size:
            return Tournament(library, stored)
    seed = seed_or_random(seed)
    return Tournament(library, store.begin(TournamentSettings(game, specs, games, seed, clock)))


def _play(
    stored: StoredTournament,
    number: int,
    pairing: Pairing,
    players: tuple[str, str],
    stop: StopFlag | None,
    watch: Watch | None,
) -> tuple[TournamentGame, Record]:
    start, clock = new_game(stored.settings.game), parse_clock(stored.settings.clock)
    end, result = play_pairing(start, pairing, *players, stop, watch, clock)
    if watch is not None:
        watch(end)
    first, second = players if pairing.a_side is Side.FIRST else players[::-1]
    event = f"Tournament {stored.id}, game {number + 1}"
    record = reading.record_of(end, GameInfo(first, second, result=result.text, event=event))
    fault = LATE if result.termination is Termination.TIME else result.fault
    return TournamentGame(number, result.winner, fault), record
