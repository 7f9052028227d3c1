"""`train --play SECONDS --network`: a network learns from its own games."""

from functools import partial
from pathlib import Path
from time import monotonic
from typing import Annotated, NamedTuple

import typer

from plyground.cli.options import count, option
from plyground.cli.output import Report, Table, progress_bar, warn
from plyground.cli.records import games_text
from plyground.cli.workers import open_pool
from plyground.errors import PlygroundError
from plyground.games import Position
from plyground.learning.alphazero import settings as defaults
from plyground.learning.alphazero.run import Run, erase_run, load_run, new_run
from plyground.learning.alphazero.settings import Settings
from plyground.models import model_file
from plyground.models.choice import SHIPPED, shipped_network_file
from plyground.search.mcts.gumbel import MAX_SIMULATIONS
from plyground.spec import Number
from plyground.system.pool import process_pool

RATE = Number("--rate", None, defaults.MIN_RATE, defaults.MAX_RATE, whole=False)
EXPLORATION = Number("--exploration", None, 0, defaults.MAX_EXPLORATION, whole=False)
LEARNING_SHARE = 0.97
"""The share of the time that goes on learning. The rest is for the last jobs and rating."""
PANEL = "For a network that learns by playing"

_option, _count = (partial(each, rich_help_panel=PANEL) for each in (option, count))
NETWORK = typer.Option(
    "--network", help="With --play: learn as AlphaZero does.", rich_help_panel=PANEL
)
SIMULATIONS = _count(MAX_SIMULATIONS, f"For each move; else {defaults.SIMULATIONS}.")


class PlayOptions(NamedTuple):
    """The options of `train` that only this way of learning has."""

    network: Annotated[bool, NETWORK] = False
    simulations: Annotated[int | None, SIMULATIONS] = None
    rate: Annotated[str | None, _option("N", f"The learning rate; else {defaults.RATE}.")] = None
    exploration: Annotated[str | None, _option("N", "The scale of the noise; else 1.")] = None

    def flags(self) -> list[str]:
        return [f"--{name}" for name, value in self._asdict().items() if value not in (None, False)]

    def settings(self, blocks: int | None, channels: int | None, has_parent: bool) -> Settings:
        usual = Settings(rate=defaults.PARENT_RATE if has_parent else defaults.RATE)
        rate = usual.rate if self.rate is None else RATE.parse(self.rate)
        noise = (
            usual.exploration if self.exploration is None else EXPLORATION.parse(self.exploration)
        )
        shape = blocks or usual.blocks, channels or usual.channels
        return Settings(
            self.simulations or usual.simulations, *shape, float(rate or 0), float(noise or 0)
        )


def run_for(folder: Path, start: Position, settings: Settings, parent: Path | None) -> Run:
    """The run that the folder holds, if it is this one, or else a new one."""
    parent = shipped_network_file(start) if str(parent) == SHIPPED else parent
    wanted = new_run(folder, start, settings, str(parent.resolve()) if parent else "")
    if (found := load_run(folder)) is None:
        return wanted
    if (found.game, found.settings, found.parent) != (wanted.game, wanted.settings, wanted.parent):
        raise PlygroundError(
            f"{folder} holds a run of {found.game} with other settings; "
            "give its own, or delete it, or name another --work"
        )
    return found


def train_by_self_play(
    start: Position,
    run: Run,
    seconds: int,
    out: Path,
    keeps_run: bool,
    workers: tuple[int | None, str | None],
    seed: int | None,
) -> Report:
    from plyground.learning.alphazero.loop import AlphaZeroLoop  # It needs NumPy.

    started, loop = monotonic(), AlphaZeroLoop(start, run, seed)
    done, end = run.snapshots[-1].seconds if run.snapshots else 0, LEARNING_SHARE * seconds
    if done:
        warn(f"going on with the run in {run.folder}, which has had {done:.0f} s")
    end += done * (done >= end)
    with progress_bar(int(end - done) + 1, persist=False) as update:

        def show() -> None:
            rating = f", rated {run.snapshots[-1].rating}" if run.snapshots else ""
            update(games_text(loop.games) + rating, int(monotonic() - started))

        with open_pool(partial(process_pool, checkpoint=show), *workers) as pool:
            for snapshot in loop.rounds(pool, end):  # Ctrl-C leaves the latest.
                model_file.save(model_file.load(run.model_of(snapshot)), out)
    if not keeps_run:
        erase_run(run.folder)
    return _report(run, monotonic() - started)


def _report(run: Run, seconds: float) -> Report:
    first, *rounds = run.snapshots
    last, before = run.snapshots[-1], "before" if run.parent else "untrained"
    headers = "games", "policy loss", "value loss", "against untrained", "rating"
    rows = [
        (
            f"{s.games:,}",
            f"{s.policy_loss:.3f}",
            f"{s.value_loss:.3f}",
            f"{s.score:.0%}",
            f"{s.rating}",
        )
        for s in run.snapshots
    ]
    return Report(
        Table(headers, rows),
        f"Learned from {last.positions:,} positions in {seconds:.1f} s.",
        f"Loss on new games: {last.loss:.3f} ({before}: {first.loss:.3f})",
        positions=last.positions,
        validation=last.loss,
        baseline=first.loss,
        seconds=seconds,
        rounds=[each._asdict() | {"loss": each.loss / (first.loss or 1)} for each in rounds],
    )
