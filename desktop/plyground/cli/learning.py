"""The commands that play games to learn from, and learn from them."""

import tempfile
import time
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from plyground.cli.alphazero import PlayOptions, run_for, train_by_self_play
from plyground.cli.library import check_batch
from plyground.cli.options import Game, OptionGroup, Player, Scheduler, Seed, Workers, count, option
from plyground.cli.output import Report, Table, progress_bar, warn
from plyground.cli.records import games_text
from plyground.cli.workers import open_pool
from plyground.errors import PlygroundError
from plyground.games import Position, new_game
from plyground.games.knowledge import knowledge_of
from plyground.learning.fitting import VARIATION_DEPTH, FitOptions, train_weights
from plyground.learning.progress_file import ProgressFile, Snapshot
from plyground.learning.selfplay import batch_for, fill_batch
from plyground.learning.training import TrainingResult, feature_spec_of
from plyground.learning.training_loop import loop_for
from plyground.learning.value_table import train_table
from plyground.models import model_file
from plyground.models.choice import ModelChoice
from plyground.models.model_file import Model
from plyground.models.network.architecture import MAX_BLOCKS, MAX_CHANNELS, Shape
from plyground.records.library.filters import Filter, Origin
from plyground.records.library.store import Library
from plyground.spec import Number
from plyground.system.files import check_writable
from plyground.system.paths import user_folder
from plyground.system.pool import WorkerPool, cores, process_pool
from plyground.system.tasks import Checkpoint

MAX_GAMES = 100_000_000
MAX_PLAY_SECONDS = 30 * 24 * 3600
PLAYING_SHARE = 0.85
"""The share of `--play` that goes on playing. The rest is for fitting the last model."""
PLAY = option("SECONDS", "Learn by self-play for so long.", min=1, max=MAX_PLAY_SECONDS)
VARIATIONS = option("N", "The variations to play; else one a game.", min=0, max=MAX_GAMES)
DEPTH = count(12, f"Of the search that labels them; else {VARIATION_DEPTH}.")

POSITIONS = 300_000
MAX_POSITIONS = 1_000_000_000
EPOCHS = Number("--epochs", 2, 0.001, 10_000, whole=False)
SHAPE = Shape(blocks=6, channels=32)
TEACHER_HELP = "Have KataGo, started so, label the positions."
POSITIONS_HELP = f"The most to take; else {POSITIONS:,}."
EPOCHS_HELP = f"Times through them; else {EPOCHS.default}."
WORK_HELP = "Keep the positions and checkpoints here, for later runs too."
SCHEDULER_HELP = "Play, or gather and label positions, on this Dask cluster."

_option, _count = (partial(each, rich_help_panel="For a network") for each in (option, count))


class NetworkOptions(NamedTuple):
    """The options of `train` that only a network has. One that is not given is None."""

    parent: Annotated[Path | None, _option("FILE", "Go on from this model.", "--from")] = None
    teacher: Annotated[str | None, _option("COMMAND", TEACHER_HELP)] = None
    positions: Annotated[int | None, _count(MAX_POSITIONS, POSITIONS_HELP)] = None
    epochs: Annotated[str | None, _option("N", EPOCHS_HELP)] = None
    blocks: Annotated[int | None, _count(MAX_BLOCKS, "Its depth.")] = None
    channels: Annotated[int | None, _count(MAX_CHANNELS, "Its width.")] = None
    work: Annotated[Path | None, _option("FOLDER", WORK_HELP)] = None
    scheduler: Annotated[str | None, _option("ADDRESS", SCHEDULER_HELP)] = None

    def flags(self) -> list[str]:
        given = (name for name, value in self._asdict().items() if value is not None)
        return ["--from" if name == "parent" else f"--{name}" for name in given]

    def checked(self, start: Position) -> tuple[str | None, int, float, Shape, Model | None]:
        """The teacher, positions, epochs, shape and parent, with the defaults filled in."""
        if self.teacher is not None and not self.teacher.strip():
            raise PlygroundError('--teacher needs a command, such as "katago gtp -model FILE"')
        parent = ModelChoice(self.parent).checked_network(start) if self.parent else None
        given = Shape(self.blocks or SHAPE.blocks, self.channels or SHAPE.channels)
        shape = parent.shape if parent and parent.shape else given
        epochs = EPOCHS.default if self.epochs is None else EPOCHS.parse(self.epochs)
        return self.teacher, self.positions or POSITIONS, float(epochs or 0), shape, parent


def selfplay(
    game: Game,
    games: Annotated[int, count(MAX_GAMES, "The size of the batch.")],
    player: Player = None,
    batch: Annotated[str | None, option("NAME", "A new batch, or one to add to.")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
) -> Report:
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
    text = f"Played {games_text(played)} in {seconds:.1f} s. The batch {found.name} has {stored:,}."
    return Report(text, games=stored, played=played, batch=found.name, seconds=seconds)


def train(
    game: Game,
    out: Annotated[Path, option("FILE", "Where to write the model.")],
    options: Annotated[NetworkOptions, OptionGroup(NetworkOptions)],
    playing: Annotated[PlayOptions, OptionGroup(PlayOptions)],
    batch: Annotated[str, option("NAME", "Learn only from this batch.")] = "",
    origin: Annotated[Origin | None, typer.Option(help="Learn only from such games.")] = None,
    play: Annotated[int | None, PLAY] = None,
    variations: Annotated[int | None, VARIATIONS] = None,
    depth: Annotated[int | None, DEPTH] = None,
    credit: Annotated[str, option("TEXT", "Whose games they are, for the file.")] = "",
    workers: Workers = None,
    seed: Seed = None,
) -> Report:
    """Train a model on the library's games, or by playing."""
    started, start = time.perf_counter(), new_game(game)
    if options.parent and (options.blocks or options.channels):
        raise PlygroundError("--from sets the size, so --blocks and --channels cannot")
    if (variations is not None or depth) and (play or knowledge_of(start).input_spec.is_any_size):
        raise PlygroundError("--variations and --depth are for patterns, learned from the library")
    if playing.network:
        others = options._replace(
            parent=None, blocks=None, channels=None, work=None, scheduler=None
        )
        if not play or batch or origin or credit or others.flags():
            raise PlygroundError(
                "--network needs --play SECONDS, and learns nothing from the library"
            )
        check_writable(out)
        settings = playing.settings(options.blocks, options.channels, bool(options.parent))
        folder = options.work or out.with_name(f"{out.name}.work")
        run, where = run_for(folder, start, settings, options.parent), (workers, options.scheduler)
        return train_by_self_play(start, run, play, out, bool(options.work), where, seed)
    if playing.flags():
        raise PlygroundError(f"{playing.flags()[0]} is for --play SECONDS --network")
    is_network = knowledge_of(start).input_spec.is_any_size
    is_table = not is_network and feature_spec_of(start).is_table
    rounds: list[Snapshot] = []
    if is_network and play:
        raise PlygroundError(f"{start.spec} has only a network to learn, so --play needs --network")
    unused = (options if play or is_table else options._replace(parent=None)).flags()
    if not is_network and unused:
        raise PlygroundError(f"{unused[0]} is for a network, which --play SECONDS --network trains")
    if (batch or origin or credit) and (play or is_table):
        raise PlygroundError("--batch, --origin and --credit are for learning from the library")
    check_writable(out)
    check_batch(batch)
    wanted = Filter(game=start.game.name, origin=origin, batch=batch, with_batches=True)
    source = f"the batch {batch} of a library" if batch else f"{origin or 'all'} games of a library"
    if is_network:
        # Imported here, so that `selfplay` does not wait for NumPy.
        from plyground.learning.network.pipeline import TrainingConfig, train_network

        config = TrainingConfig(wanted, source, credit, *options.checked(start))
        directory = config.directory(options.work or out.with_name(f"{out.name}.work"), seed)

        def pool_of(show: Checkpoint) -> AbstractContextManager[WorkerPool]:
            local = partial(process_pool, checkpoint=show)
            return open_pool(local, None if options.scheduler else workers, options.scheduler)

        with Library(user_folder()) as library, progress_bar(1, persist=False) as update:
            threads = workers or cores()
            trained = train_network(config, library, directory, pool_of, threads, update, warn)
        model_file.save(trained.model, out)
        if not options.work:
            directory.clear()
    elif play:
        trained, rounds = _train_by_playing(start, play, out, workers, seed)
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
            parent = ModelChoice(options.parent).patterns(start) if options.parent else None
            how = FitOptions(credit or source, seed, variations, depth or VARIATION_DEPTH, parent)
            trained = train_weights(start, library, wanted, how, pool, update)
        model_file.save(trained.model, out)
    seconds, before = time.perf_counter() - started, "before" if options.parent else "untrained"
    rows = [(f"{games:,}", f"{loss:.1%}", f"{score:.1%}") for games, loss, score in rounds]
    return Report(
        *([Table(("games", "error left", "against untrained"), rows)] if rows else []),
        f"Learned from {trained.positions:,} positions in {seconds:.1f} s.",
        f"Loss on held-out games: {trained.validation:.3f} ({before}: {trained.baseline:.3f})",
        positions=trained.positions,
        validation=trained.validation,
        baseline=trained.baseline,
        seconds=seconds,
        rounds=[each._asdict() for each in rounds],
    )


def _train_by_playing(
    start: Position, seconds: int, out: Path, workers: int | None, seed: int | None
) -> tuple[TrainingResult, list[Snapshot]]:
    started = time.monotonic()
    with (
        tempfile.TemporaryDirectory() as folder,
        Library(user_folder()) as library,
        progress_bar(seconds, persist=False) as update,
    ):
        name = library.batches.unused_name(start.game.name)
        loop = loop_for(start.spec, ProgressFile(Path(folder)), name, seed)

        def show() -> None:
            caption = f"{games_text(loop.games)}, {loop.activity.name.lower()}"
            update(caption, int(time.monotonic() - started))

        with process_pool(workers, show) as pool:
            for trained in loop.rounds(library, pool, started + PLAYING_SHARE * seconds):
                model_file.save(trained.model, out)  # So that Ctrl-C leaves the latest.
        return trained, loop.snapshots
