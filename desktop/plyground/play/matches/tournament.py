"""A tournament: who plays what, the results so far, and the playing of the rest."""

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
from plyground.players import StopFlag, check_player
from plyground.players.files import absolute
from plyground.rating.elo import Score
from plyground.rating.standings import Row, standings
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
from plyground.system.user_code import path_of

MAX_PLAYERS = 200
LATE = "its time ran out"


class Tournament:
    """A stored tournament. All pairs play the same openings from both sides, a round at a time."""

    def __init__(self, library: Library, stored: StoredTournament) -> None:
        self._store, self.id, self.settings = Tournaments(library), stored.id, stored.settings
        self._series = Series(new_game(self.settings.game), self.settings.games, self.settings.seed)
        self._pairs = self.settings.pairs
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

    def standings(self, names: Sequence[str] | None = None) -> list[Row]:
        """The table's rows, with the players' specs unless they are given other `names`."""
        names = names or self.settings.players
        faults, seconds = [Counter[str]() for _ in names], [0.0] * len(names)
        for game in list(self.results.values()):
            sides = self.sides(game.number)
            seconds[sides[Side.FIRST]] += game.first_seconds
            seconds[sides[Side.SECOND]] += game.second_seconds
            if game.fault and game.winner:
                faults[sides[game.winner.other]][game.fault] += 1
        rows = standings(names, self.table(), self._pairs)
        return [row._replace(faults=faults[row.place], seconds=seconds[row.place]) for row in rows]

    def play(
        self, pool: WorkerPool, watch: Callable[[int, Position], object] | None = None
    ) -> Iterator[TournamentGame]:
        """Plays the missing games, and yields each once it is stored.

        `watch` needs a pool of threads. It is shown each game, with its number, before every move
        and when it is over.
        """

        def job(number: int) -> Callable[[], tuple[TournamentGame, Record | None]]:
            a, b, pairing = self._pairing(number)
            players = self.settings.players[a], self.settings.players[b]
            watch_game = watch and partial(watch, number)
            return partial(
                _play,
                self.stored,
                self._series.start,
                number,
                pairing,
                players,
                pool.stop,
                watch_game,
            )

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
    against: Sequence[str] = (),
) -> Tournament:
    """Resumes the unfinished tournament that the same call began, or else begins a new one."""
    if not (players and 2 <= len(players) + len(against) <= MAX_PLAYERS):
        raise PlygroundError(f"a tournament has from 2 to {MAX_PLAYERS} players")
    if games % 2:
        raise PlygroundError("each opening is played from both sides, so the games must be even")
    spec, specs = new_game(game).parsed_spec, tuple(map(absolute, (*players, *against)))
    game = str(
        spec if spec.game.is_stored else spec.replace(file=str(path_of(spec.values["file"])))
    )
    for each in specs:
        check_player(each, game)
    store, clock = Tournaments(library), format_clock(parse_clock(clock))
    wanted = TournamentSettings(game, specs, games, seed_or_random(seed), clock, len(against))
    for stored in store.all():
        begun = stored.settings
        if stored.played < begun.size and seed in (None, begun.seed) and begun.game == game:
            players = tuple(
                map(absolute, begun.players)
            )  # A release stored them as they were typed.
            if begun._replace(players=players, seed=wanted.seed) == wanted:
                return Tournament(library, stored)
    return Tournament(library, store.begin(wanted))


def _play(
    stored: StoredTournament,
    start: Position,
    number: int,
    pairing: Pairing,
    players: tuple[str, str],
    stop: StopFlag | None,
    watch: Watch | None,
) -> tuple[TournamentGame, Record | None]:
    clock = parse_clock(stored.settings.clock)
    end, result = play_pairing(start, pairing, *players, stop, watch, clock)
    if watch is not None:
        watch(end)
    first, second = players if pairing.a_side is Side.FIRST else players[::-1]
    event = f"Tournament {stored.id}, game {number + 1}"
    record = reading.record_of(end, GameInfo(first, second, result=result.text, event=event))
    fault = LATE if result.termination is Termination.TIME else result.fault
    seconds = (result.efforts[side].seconds for side in Side)
    return TournamentGame(
        number, result.winner, fault, *seconds
    ), record if end.game.is_stored else None
