"""The commands that play games to learn from, and learn from them."""

import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli import network_training as network
from plyground.cli.options import MAX_WORKERS, Game, Json, Player, Scheduler, Seed
from plyground.cli.output import print_json, print_table, progress_bar
from plyground.cli.records import games_text
from plyground.cli.workers import open_pool
from plyground.errors import PlygroundError
from plyground.games import Position, new_game, parse_game
from plyground.games.knowledge import knowledge_of
from plyground.learning.progress_file import ProgressFile, Snapshot
from plyground.learning.result import TrainingResult
from plyground.learning.selfplay import batch_for, fill_batch
from plyground.learning.training import feature_spec_of, train_table, train_weights
from plyground.learning.training_loop import loop_for
from plyground.models import model_file
from plyground.records.library.batches import Batches
from plyground.records.library.filters import Filter, Origin
from plyground.records.library.store import Library
from plyground.system.files import check_writable
from plyground.system.paths import user_folder
from plyground.system.pool import process_pool

MAX_GAMES = 100_000_000
MAX_PLAY_SECONDS = 30 * 24 * 3600
PLAYING_SHARE = 0.85
"""The share of `--play` that goes on playing. The rest is for fitting the last model."""

Workers = Annotated[
    int | None,
    typer.Option(
        min=1, max=MAX_WORKERS, metavar="N", help="How many processes; by default, all cores."
    ),
]


def selfplay(
    game: Game,
    games: Annotated[
        int, typer.Option(min=1, max=MAX_GAMES, metavar="N", help="The size of the batch.")
    ],
    player: Player = None,
    batch: Annotated[
        str | None, typer.Option("--batch", metavar="NAME", help="A new batch, or one to add to.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Have a player play itself, into a batch of the library. Run it again to resume."""
    started = time.perf_counter()
    new_game(game)
    with open_pool(process_pool, workers, scheduler) as pool, Library(user_folder()) as library:
        found = batch_for(library, game, games, player, seed, batch)
        stored = found.games
        with progress_bar(found.wanted) as update:
            update(f"{found.name}: {stored:,} of {games_text(found.wanted)}", stored)
            for records in fill_batch(library, found, pool):
                stored += len(records)
                update(f"{found.name}: {stored:,} of {games_text(found.wanted)}", stored)
    seconds, played = time.perf_counter() - started, stored - found.games
    if as_json:
        print_json(games=stored, played=played, batch=found.name, seconds=seconds)
    else:
        size = f"The batch {found.name} has {stored:,}."
        print(f"Played {games_text(played)} in {seconds:.1f} s. {size}")


def train(
    game: Game,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")],
    batch: Annotated[
        str, typer.Option("--batch", metavar="NAME", help="Learn only from this batch.")
    ] = "",
    origin: Annotated[Origin | None, typer.Option(help="Learn only from such games.")] = None,
    play: Annotated[
        int | None,
        typer.Option(
            min=1, max=MAX_PLAY_SECONDS, metavar="SECONDS", help="Learn by self-play for so long."
        ),
    ] = None,
    credit: Annotated[
        str, typer.Option(metavar="TEXT", help="Whose games they are, for the file.")
    ] = "",
    parent: network.From = None,
    teacher: network.Teacher = None,
    positions: network.Positions = None,
    epochs: network.Epochs = None,
    blocks: network.Blocks = None,
    channels: network.Channels = None,
    work: network.Work = None,
    workers: Workers = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Train a model on the library's games, or by playing."""
    started, start = time.perf_counter(), new_game(game)
    is_table = not knowledge_of(start).input_spec and feature_spec_of(start).is_table
    rounds: list[Snapshot] = []
    options = network.NetworkOptions(parent, teacher, positions, epochs, blocks, channels, work)
    if knowledge_of(start).input_spec and play:
        raise PlygroundError("a network learns from the library, not with --play; see selfplay")
    if not knowledge_of(start).input_spec and options.flags():
        raise PlygroundError(f"{options.flags()[0]} is for a network, and {start.spec} has none")
    if (batch or origin or credit) and (play or is_table):
        raise PlygroundError("--batch, --origin and --credit are for learning from the library")
    check_writable(out)
    if batch:
        with Library(user_folder()) as library:
            Batches(library).get(batch)  # It raises if there is none.
    wanted = Filter(game=parse_game(game).name, origin=origin, batch=batch, with_batches=True)
    source = f"the batch {batch} of a library" if batch else f"{origin or 'all'} games of a library"
    if knowledge_of(start).input_spec:
        trained = network.train(start, wanted, source, credit, options, out, workers, seed)
    elif play:
        trained, rounds = _by_playing(start, play, out, workers, seed)
    elif is_table:
        with progress_bar(None) as update:
            trained = train_table(start, seed, lambda games: update(games_text(games), 0))
        model_file.save(trained.model, out)
    else:
        with (
            Library(user_folder()) as library,
            process_pool(workers) as pool,
            progress_bar(1, persist=False) as update,
        ):
            trained = train_weights(start, library, wanted, credit or source, pool, seed, update)
        model_file.save(trained.model, out)
    seconds = time.perf_counter() - started
    if as_json:
        print_json(
            positions=trained.positions,
            validation=trained.validation,
            baseline=trained.baseline,
            seconds=seconds,
            rounds=[each._asdict() for each in rounds],
        )
        return
    if rounds:
        rows = [(f"{games:,}", f"{loss:.1%}", f"{score:.1%}") for games, loss, score in rounds]
        print_table(("games", "error left", "against untrained"), rows, text=set())
    print(f"Learned from {trained.positions:,} positions in {seconds:.1f} s.")
    before = "before" if parent else "untrained"
    print(f"Loss on held-out games: {trained.validation:.3f} ({before}: {trained.baseline:.3f})")


def _by_playing(
    start: Position, seconds: int, out: Path, workers: int | None, seed: int | None
) -> tuple[TrainingResult, list[Snapshot]]:
    started = time.monotonic()
    with (
        tempfile.TemporaryDirectory() as folder,
        Library(user_folder()) as library,
        progress_bar(seconds, persist=False) as update,
    ):
        name = Batches(library).unused_name(start.game.name)
        loop = loop_for(start.spec, ProgressFile(Path(folder)), name, seed)

        def show() -> None:
            caption = f"{games_text(loop.games)}, {loop.activity.name.lower()}"
            update(caption, int(time.monotonic() - started))

        with process_pool(workers, show) as pool:
            for trained in loop.rounds(library, pool, started + PLAYING_SHARE * seconds):
                model_file.save(trained.model, out)  # So that Ctrl-C leaves the latest.
        return trained, loop.snapshots
