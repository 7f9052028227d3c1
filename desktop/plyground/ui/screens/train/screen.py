"""The Train screen: the choice of a game, its self-play games, and its learning curves."""

from dataclasses import dataclass, replace
from functools import partial

import pygame

from plyground.errors import PlygroundError
from plyground.games import new_game
from plyground.learning.background import BackgroundTrainer
from plyground.learning.progress_file import Snapshot
from plyground.learning.training import feature_spec_of, learnable_games
from plyground.learning.training_loop import Activity, TrainingLoop, player_for
from plyground.spec import HUMAN
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import button_row, icon_button
from plyground.ui.kit.inputs import FORM_ROW, progress_bar, segments, slider_row
from plyground.ui.kit.theme import CONTROL, GAP, NAME, PAD, SMALL
from plyground.ui.screens.train.curves import Curve, plot
from plyground.ui.screens.train.gallery import Gallery
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.popups import Message

WIDEST = 1400
ACTIVITIES = {
    Activity.PLAYING: N_("Playing itself…"),
    Activity.LEARNING: N_("Learning from its games…"),
    Activity.TESTING: N_("Playing the untrained player…"),
}
BY_TABLE = N_(
    "It starts knowing only the rules. After each game, every position in it takes the value of "
    "its best move."
)
BY_WEIGHTS = N_(
    "It plays itself, and fits an evaluation to how its games ended. Then it plays on with that."
)
ERASE_WARNING = N_(
    "This deletes the snapshots of this game, and the games that it played to learn. "
    "Your own games stay."
)


@dataclass(eq=False)
class TrainScreen(BaseScreen):
    trainer: BackgroundTrainer
    launcher: GameLauncher

    def __post_init__(self) -> None:
        self._galleries = {game: Gallery(new_game(game)) for game in learnable_games()}
        self._game = next(iter(self._galleries))
        self._chosen: int | None = None
        """The index of the snapshot in view, or None for the newest."""

    def update(self, now: float) -> bool:
        loop = self.trainer.loop(self._game)
        if self.trainer.running == self._game and isinstance(loop, TrainingLoop):
            return self._galleries[self._game].update(now, loop.latest)
        return False

    def draw(self, frame: Frame) -> None:
        header, page = page_of(frame, WIDEST)
        left, right = page.columns(2, PAD)
        footer = right.take_bottom(CONTROL + GAP, PAD)
        loop = self.trainer.loop(self._game)
        self._games_panel(frame, left)
        inside = frame.panel(right)
        if isinstance(loop, TrainingLoop):
            self._progress(frame, inside, loop)
        else:
            frame.paragraph(words.cause(loop), inside, colour=frame.theme.danger)
        self._buttons(frame, footer, loop if isinstance(loop, TrainingLoop) else None)
        self.draw_header(frame, header, _("Train a machine"))

    def _games_panel(self, frame: Frame, box: Box) -> None:
        inside = frame.panel(box)
        names = {game: _(view_for(game).title) for game in self._galleries}
        segments(frame, inside.take_top(FORM_ROW, GAP), "game", names, self._game, self._pick)
        method = BY_TABLE if feature_spec_of(new_game(self._game)).is_table else BY_WEIGHTS
        baseline = _("The untrained player has a hand-written evaluation.")
        frame.note(f"{_(method)} {baseline}", inside)
        inside.take_top(PAD)
        self._galleries[self._game].draw(frame, inside)

    def _progress(self, frame: Frame, column: Box, loop: TrainingLoop) -> None:
        theme, snapshots = frame.theme, loop.snapshots
        frame.text(words.games(loop.games), column.take_top(NAME.line), NAME)
        frame.text(self._status(loop), column.take_top(SMALL.line, GAP / 2), SMALL, theme.muted)
        progress_bar(frame, column, loop.share_done if self.trainer.running == self._game else 0)
        chosen, below = self._index(snapshots), column.take_bottom(FORM_ROW, GAP)
        games, losses, scores = zip(*snapshots, strict=True) if snapshots else ((), (), ())
        curves = (
            Curve(_("Score against the untrained player"), theme.accent, games, scores),
            Curve(_("Error left, on games that it has not seen"), theme.secondary, games, losses),
        )
        for box, curve in zip(column.rows(2, GAP), curves, strict=True):
            plot(frame, box, curve, chosen, self._choose)
        if snapshots:
            indices, shown = range(len(games)), words.short_number(games[chosen])
            label = _("Snapshot")
            slider_row(frame, below, label, indices, chosen, self._choose, shown, "snapshot")

    def _status(self, loop: TrainingLoop) -> str:
        if (running := self.trainer.running) == self._game:
            return _(ACTIVITIES[loop.activity])
        if running is not None:
            return _("{game} is being trained.").format(game=_(view_for(running).title))
        if loop.is_finished:
            return _("It has learned all that there is to learn.")
        return _("Stopped") if loop.games else _("Not trained yet")

    def _buttons(self, frame: Frame, row: Box, loop: TrainingLoop | None) -> None:
        trainer, game = self.trainer, self._game
        has_begun = loop is None or loop.games > 0
        erase = self._confirm_erase
        again = Action(_("Start over"), erase, "trash-2", has_begun and not trainer.is_busy)
        icon_button(frame, row.take_left(row.h, GAP), again, "panel")
        if trainer.running is not None:
            main = Action(_("Stop"), trainer.stop, "pause")
        else:
            can_start = not (loop is None or loop.is_finished or trainer.is_busy)
            label = _("Resume") if has_begun else _("Start")
            main = Action(label, partial(trainer.start, game), "play", can_start)
        main = replace(main, primary=True, key="train", is_default=True, other_label=_("Resume"))
        can_play = bool(loop and loop.snapshots)
        play = Action(_("Play against it"), self._play, "hand", can_play, shortcuts=(pygame.K_p,))
        button_row(frame, row, [play, main])

    def _index(self, snapshots: list[Snapshot]) -> int:
        return len(snapshots) - 1 if self._chosen is None else min(self._chosen, len(snapshots) - 1)

    def _choose(self, index: int) -> None:
        if isinstance(loop := self.trainer.loop(self._game), TrainingLoop):
            self._chosen = index if index < len(loop.snapshots) - 1 else None

    def _pick(self, game: str) -> None:
        self._game, self._chosen = game, None

    def _play(self) -> None:
        if isinstance(loop := self.trainer.loop(self._game), TrainingLoop) and loop.snapshots:
            model = loop.progress_file.model_of(loop.snapshots[self._index(loop.snapshots)])
            try:
                self.launcher.start_at(loop.start, HUMAN, player_for(loop.start, model))
            except PlygroundError as error:
                self.popups.show_error(N_("Train a machine"), error)

    def _confirm_erase(self) -> None:
        delete = Action(_("Delete"), partial(self._erase, self._game), "trash-2")
        self.popups.open(Message(N_("Start over"), ERASE_WARNING, "", delete))

    def _erase(self, game: str) -> None:
        self.popups.close()
        self._galleries[game], self._chosen = Gallery(new_game(game)), None
        self.trainer.erase(game)
