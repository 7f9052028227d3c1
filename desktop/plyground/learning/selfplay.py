"""Self-play: a player plays itself, and the games go into a batch of the library."""

import random
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from plyground.errors import EngineError, TrainingError
from plyground.games import Position, Side, new_game, parse_game
from plyground.games.knowledge import moves_left
from plyground.play.game_loop import play_game
from plyground.play.matches.openings import opening_moves
from plyground.play.matches.series import SEED_BITS, seed_or_random
from plyground.players import StopFlag, check_player, new_player, parse_player
from plyground.records import reading
from plyground.records.library.batches import Batch
from plyground.records.library.store import Library
from plyground.records.record import GameInfo, Record
from plyground.system.pool import WorkerPool

DEFAULT_PLAYER = "alphabeta:depth=4"
LONG_GAME_PLAYER = "mcts:sims=400"
"""The default for a game of unbounded length, about which a few plies say nothing."""
CELLS_PER_PLY = 5
"""A random opening has at most one move for this many cells, beyond its shortest length."""
OPENING_PLIES = range(2, 13)
JOB_SECONDS = 0.4
"""The length of a job: handing one out costs little, and stopping one loses little."""
MAX_JOB_GAMES = 500


def default_player(game: str) -> str:
    return LONG_GAME_PLAYER if moves_left(new_game(game)) is None else DEFAULT_PLAYER


def batch_for(
    library: Library, game: str, games: int, player: str | None, seed: int | None, name: str | None
) -> Batch:
    """Finds or creates the batch `name`. With no name, it resumes one that the same call began."""
    if not (start := new_game(game)).game.is_stored:
        raise TrainingError("the library cannot keep the games of {game}", game=game)
    game = start.spec
    player, batches = player and str(parse_player(player)), library.batches

    def fits(batch: Batch) -> bool:
        return batch.game == game and player in (None, batch.player) and seed in (None, batch.seed)

    if name is None:
        player = player or default_player(game)
        begun = (b for b in batches.all() if seed is not None or b.games < b.wanted == games)
        found = next(filter(fits, begun), None)
    elif (found := batches.find(name)) and not fits(found):
        raise TrainingError(
            "the batch {name!r} is of {game}, played by {player} with the seed {seed}",
            **found._asdict(),
        )
    if found:
        name, player, seed = found.name, found.player, found.seed
    check_player(player := player or default_player(game), game)
    name = batches.unused_name(parse_game(game).name) if name is None else name
    return batches.create_or_resize(name, game, player, seed_or_random(seed), games)


def fill_batch(
    library: Library, batch: Batch, pool: WorkerPool, player: str | None = None
) -> Iterator[list[Record]]:
    """Plays the games that `batch` lacks, and yields them as they are stored, in order.

    `player` stands in for the batch's own.
    """
    size, stored = 1, batch.games

    def jobs() -> Iterator[partial[tuple[list[Record], float]]]:
        first = batch.games
        while first < batch.wanted:
            numbers = range(first, min(first + size, batch.wanted))
            yield partial(play_games, batch, player or batch.player, numbers)
            first = numbers.stop

    try:
        for records, seconds in pool.run(jobs()):
            library.add_to_batch(batch.id, stored, records)
            stored += len(records)
            size = max(1, min(int(JOB_SECONDS * len(records) / seconds), 4 * size, MAX_JOB_GAMES))
            yield records
    except EngineError:
        # Only a worker can find that an engine is missing, since a cluster has its own programs.
        library.batches.delete_if_empty(batch)
        raise


def play_games(batch: Batch, player: str, numbers: range) -> tuple[list[Record], float]:
    """Plays games that depend only on the batch and their numbers, and times them in seconds."""
    started, start, records = perf_counter(), new_game(batch.game), []
    info = GameInfo(batch.player, batch.player)
    for number in numbers:
        rng = random.Random(f"{batch.seed} {number}")
        position = random_opening(start, rng)
        players = {side: new_player(player, rng.getrandbits(SEED_BITS)) for side in Side}
        result = play_game(position, players, StopFlag()).text
        records.append(reading.record_of(position, info._replace(result=result)))
    return records, max(perf_counter() - started, 1e-6)


def random_opening(start: Position, rng: random.Random) -> Position:
    position = start.copy()
    longest = min(start.pass_move // CELLS_PER_PLY + OPENING_PLIES[0], OPENING_PLIES[-1])
    for _ in range(rng.randint(OPENING_PLIES[0], longest)):
        if position.to_move is not None:
            position.play(rng.choice(opening_moves(position)))
    return position
