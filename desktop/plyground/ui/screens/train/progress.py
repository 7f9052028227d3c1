"""What the screen shows of one course of training, whichever method it has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from plyground.errors import PlygroundError
from plyground.games import Position, new_game
from plyground.learning.alphazero.run import PLAYER, Run, Snapshot
from plyground.learning.background import BackgroundTrainer
from plyground.learning.training_loop import Activity, player_for
from plyground.ui.i18n import N_, _
from plyground.ui.kit.theme import Theme
from plyground.ui.screens.train.curves import Chart, Curve

ACTIVITIES = {
    Activity.PLAYING: N_("Playing itself…"),
    Activity.LEARNING: N_("Learning from its games…"),
    Activity.TESTING: N_("Playing the untrained player…"),
}


@dataclass
class Progress:
    start: Position
    job: str = ""
    """What the trainer's `running` is while it works on this."""
    error: PlygroundError | None = None
    """Why it cannot be read."""
    games: int = 0
    share_done: float = 0
    activity: str = ""
    is_finished: bool = False
    models: list[tuple[int, Path]] = field(default_factory=list)
    """Each snapshot's games and file."""
    charts: list[list[Chart]] = field(default_factory=list)
    """By row."""
    latest: Sequence[Sequence[int]] = ()
    """The moves of its newest games."""
    player: Callable[[Path], str] = str
    """Gives the spec that plays with a snapshot."""
    resume: Callable[[], object] | None = None
    erase: Callable[[], object] | None = None


def progress_of_game(trainer: BackgroundTrainer, game: str, theme: Theme) -> Progress:
    """That of a game's table or patterns."""
    loop, erase = trainer.loop(game), partial(trainer.erase, game)
    if isinstance(loop, PlygroundError):
        return Progress(new_game(game), game, loop, erase=erase)
    snapshots = loop.snapshots
    games, losses, scores = zip(*snapshots, strict=True) if snapshots else ((), (), ())
    charts = [
        [Chart(_("Score against the untrained player"), theme.accent, Curve(games, scores))],
        [
            Chart(
                _("Error left, on games that it has not seen"),
                theme.secondary,
                Curve(games, losses),
            )
        ],
    ]
    return Progress(
        loop.start,
        game,
        None,
        loop.games,
        loop.share_done,
        _(ACTIVITIES[loop.activity]),
        loop.is_finished,
        [(each.games, loop.progress_file.model_of(each)) for each in snapshots],
        charts,
        [record.moves for record in list(loop.latest)],
        partial(player_for, loop.start),
        partial(trainer.start, game),
        erase if loop.games else None,
    )


def progress_of_run(
    trainer: BackgroundTrainer, start: Position, folder: Path | None, runs: list[Run], theme: Theme
) -> Progress:
    """That of the run in `folder`, if there is one, with the other `runs` beside it."""
    run, loop = folder and trainer.runs[folder], trainer.network_loop
    progress = Progress(
        start, str(folder), erase=partial(trainer.erase_run, folder) if folder else None
    )
    if isinstance(run, PlygroundError):
        progress.error = run
        return progress
    snapshots = run.snapshots if run else []

    def chart(title: str, key: str, form: str) -> Chart:
        def curve(some: Sequence[Snapshot], name: str) -> Curve:
            return Curve([each.games for each in some], [getattr(each, key) for each in some], name)

        others = [curve(each.snapshots, each.name) for each in runs if each is not run]
        colour = theme.accent if key == "rating" else theme.secondary
        return Chart(title, colour, curve(snapshots, run.name if run else ""), others, form)

    progress.charts = [
        [chart(_("Rating against fixed opponents"), "rating", ",.0f")],
        [
            chart(_("Policy loss"), "policy_loss", ".2f"),
            chart(_("Value loss"), "value_loss", ".2f"),
        ],
    ]
    if run:
        progress.games = snapshots[-1].games if snapshots else 0
        progress.models = [(each.games, run.model_of(each)) for each in snapshots]
        progress.player = lambda model: PLAYER.format(model=model)
        progress.resume = partial(trainer.start_run, start, run)
        progress.activity = _("Playing itself, and learning…")
    if loop and loop.run is run:
        progress.games, progress.share_done = loop.games, loop.share_done
        progress.latest = list(loop.latest)
    return progress
