"""The options of `train` that are for a network, and the training that they set up."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from plyground.cli.output import progress_bar, warn
from plyground.errors import PlygroundError
from plyground.games import Position
from plyground.learning.result import TrainingResult
from plyground.models import model_file
from plyground.models.choice import ModelChoice
from plyground.models.network.architecture import MAX_BLOCKS, MAX_CHANNELS, Shape
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.spec import Number
from plyground.system.paths import user_folder

POSITIONS = 300_000
MAX_POSITIONS = 1_000_000_000
EPOCHS = Number("--epochs", 2, 0.001, 10_000, whole=False)
SHAPE = Shape(blocks=6, channels=32)


def _option(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="For the Go network", **settings)


From = Annotated[Path | None, _option("--from", metavar="FILE", help="Go on from this network.")]
Teacher = Annotated[
    str | None, _option(metavar="COMMAND", help="Have KataGo, started so, label the positions.")
]
Positions = Annotated[
    int | None,
    _option(min=1, max=MAX_POSITIONS, metavar="N", help=f"The most to take; else {POSITIONS:,}."),
]
Epochs = Annotated[
    str | None, _option(metavar="N", help=f"Times through them; else {EPOCHS.default}.")
]
Blocks = Annotated[
    int | None, _option(min=1, max=MAX_BLOCKS, metavar="N", help=f"Depth; else {SHAPE.blocks}.")
]
Channels = Annotated[
    int | None,
    _option(min=1, max=MAX_CHANNELS, metavar="N", help=f"Width; else {SHAPE.channels}."),
]
Work = Annotated[
    Path | None,
    _option(metavar="FOLDER", help="Keep the positions and checkpoints here, for later runs too."),
]


class NetworkOptions(NamedTuple):
    parent: Path | None
    teacher: str | None
    positions: int | None
    epochs: str | None
    blocks: int | None
    channels: int | None
    work: Path | None

    def flags(self) -> list[str]:
        given = (name for name, value in self._asdict().items() if value is not None)
        return ["--from" if name == "parent" else f"--{name}" for name in given]


def train(
    start: Position,
    games: Filter,
    source: str,
    credit: str,
    options: NetworkOptions,
    out: Path,
    workers: int | None,
    seed: int | None,
) -> TrainingResult:
    # Imported here, so that `selfplay` does not wait for NumPy.
    from plyground.learning.network.pipeline import TrainingConfig, train_network

    parent, shape = None, Shape(options.blocks or SHAPE.blocks, options.channels or SHAPE.channels)
    if options.teacher is not None and not options.teacher.strip():
        raise PlygroundError('--teacher needs a command, such as "katago gtp -model FILE"')
    if options.parent:
        if options.blocks or options.channels:
            raise PlygroundError("--from sets the size, so --blocks and --channels cannot")
        parent = ModelChoice(options.parent).checked_network(start)
        shape = parent.shape or shape
    epochs = float(
        (EPOCHS.default if options.epochs is None else EPOCHS.parse(options.epochs)) or 0
    )
    positions = options.positions or POSITIONS
    config = TrainingConfig(
        games, source, credit, options.teacher, positions, epochs, shape, parent
    )
    directory = config.directory(options.work or out.with_name(f"{out.name}.work"), seed)
    with Library(user_folder()) as library, progress_bar(1, persist=False) as update:
        trained = train_network(config, library, directory, workers, update, warn)
    model_file.save(trained.model, out)
    if not options.work:
        directory.clear()
    return trained
