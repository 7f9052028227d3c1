"""The table: the screen on which a game is played or watched."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pygame

from plyground.errors import EngineError, IllegalMoveError, PlygroundError
from plyground.gtp.startup import Startup
from plyground.play.analysis.estimates import TerritoryEstimator
from plyground.play.controller import Event
from plyground.play.game_loop import Result, Termination
from plyground.play.session import Session
from plyground.players.bots import BOT
from plyground.players.hosted import own_files
from plyground.system.host import OUTPUT
from plyground.teaching.coach import Coach
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.boards.overlay import tags_of
from plyground.ui.components.base_screen import BaseScreen
from plyground.ui.components.board_layout import Tab, TabPanel, board_layout, take_footer
from plyground.ui.components.move_list import MoveList, VariationBar
from plyground.ui.components.own_code import output_tab
from plyground.ui.components.share_menu import ShareMenu
from plyground.ui.components.startup_notice import draw_startup, is_worth_showing
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import button
from plyground.ui.kit.inputs import FORM_ROW, slider_row
from plyground.ui.kit.theme import CONTROL, GAP, SMALL
from plyground.ui.kit.toast import Toast
from plyground.ui.screens.table import actions, cards, narration
from plyground.ui.screens.table.cards import Ticker
from plyground.ui.screens.table.coaching import CoachView
from plyground.ui.screens.table.scoring import count_tab, estimate_tab
from plyground.ui.screens.table.standings import rating_tab, series_tab
from plyground.ui.screens.table.thinking import searching_sides, thinking_tab
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.popups import ErrorMessage, Message
from plyground.ui.services.settings import SPEEDS

MIN_ANIMATED_DELAY = 0.2
"""Moves that come faster than this, in seconds, make no sound and are not animated."""
HELPING = ("Thinking", "Estimate")
ROOM_FOR_WHY = 200
"""The least height of a tab that has the button "Why this move?" too."""


@dataclass(eq=False)
class TableScreen(BaseScreen):
    """The screen of a session's game, which also shows and sounds its events."""

    session: Session
    launcher: GameLauncher
    exporter: Exporter
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        session = self.session
        self._view, self._now = view_for(session.start.spec), 0.0
        self._board, self._toast, self._variations = Board(), Toast(), VariationBar()
        self._panel = TabPanel(*["Series", "Thinking"] * (not session.controller.humans), "Moves")
        self._allowed_tab, self._ticker = self._panel.chosen, Ticker(self.play_sound)
        self._estimator = TerritoryEstimator()
        self._moves, self._was_counting = MoveList(self._panel.scrolls["Moves"]), False
        self._has_overlay: bool | None = None
        """The user's choice. Without one, the search is shown while no person plays."""
        self._hint: int | None = None
        self._startup: Startup | None = None
        self.coaching: CoachView | None = None
        self._sharing = ShareMenu(
            self.exporter,
            self.popups,
            lambda: session.controller.snapshot(),
            lambda: (session.controller.position, Marks(count=session.controller.count)),
        )

    def press_key(self, key: int) -> bool:
        if key == pygame.K_e and "Estimate" in self._tabs():
            self._panel.chosen = "Moves" if self._panel.chosen == "Estimate" else "Estimate"
            return True
        return self._sharing.press_key(key)

    @property
    def _shows_thinking(self) -> bool:
        is_watched = not self.session.controller.humans
        return is_watched if self._has_overlay is None else self._has_overlay

    def update(self, now: float) -> bool:
        controller, self._now = self.session.controller, now
        if not controller.humans:
            controller.move_delay = 1 / self.settings.current.speed
        controller.may_resign = self.settings.current.may_resign
        controller.may_ponder = self.settings.current.may_ponder
        changed = self._guard_tabs() | self._update_coach() | self.session.update(now)
        changed |= self._ticker.update(controller)
        if self._hint is not None and controller.hint is None:
            self._toast.hide()
        self._hint = controller.hint
        changed |= self._startup is not (startup := controller.startup)
        self._startup = startup
        events, controller.events = controller.events, []
        for event in events:
            self._announce(event)
        if controller.is_counting and not self._was_counting and "Count" in self._tabs():
            self._panel.chosen = "Count"
        self._was_counting = controller.is_counting
        is_asked = self._panel.chosen == "Estimate" and "Estimate" in self._tabs()
        changed |= self._estimator.update(controller.position if is_asked else None)
        return changed or bool(events)

    @property
    def is_working(self) -> bool:
        return self.coaching is not None and self.coaching.coach.is_busy

    def _guard_tabs(self) -> bool:
        """Holds back a tab that would help in a rated game, until the person has agreed."""
        if is_held := (wanted := self._panel.chosen) in HELPING and self.session.is_rated:
            self._panel.chosen = self._allowed_tab
            self.launcher.with_help(self.session, partial(setattr, self._panel, "chosen", wanted))
        self._allowed_tab = self._panel.chosen
        return is_held

    def _update_coach(self) -> bool:
        """Gives the game a coach, or takes it away, as the session says. Then lets it work."""
        session, controller = self.session, self.session.controller
        is_wanted = session.is_coached and bool(controller.humans)
        if self.coaching and not (is_wanted and self.coaching.coach.controller is controller):
            self._dismiss_coach()
        if is_wanted and self.coaching is None:
            coach = Coach(
                controller, session.level_of_person(), partial(self.popups.show_error, N_("Coach"))
            )
            self.coaching = CoachView(coach, self.play_sound)
        return self.coaching is not None and self.coaching.update()

    def _dismiss_coach(self) -> None:
        if self.coaching is not None:
            self.coaching.coach.stop()
        self.coaching = None

    def _toggle_coach(self) -> None:
        self.session.is_coached = not self.session.is_coached
        self.settings.change(coach=self.session.is_coached)
        text = _("The coach is watching.") if self.session.is_coached else _("The coach is off.")
        self._toast.show(text, self._now)

    def _announce(self, event: Event) -> None:
        controller = self.session.controller
        if isinstance(event, Result):
            self._toast.hide()
            if self.session.rated_game:
                self._panel.chosen = "Rating"
            if event.termination is Termination.FORFEIT and not self.popups.dialogs:
                text = N_("It loses this game. Its file is read again for the next.")
                self.popups.open(Message(N_("The bot failed"), text, event.fault))
                self._panel.chosen = "Output"
        if isinstance(event, EngineError):
            text = N_("Your game is as it was. Playing on starts the engine again.")
            self.popups.open(Message(N_("The engine failed"), text, words.cause(event)))
        elif isinstance(event, Exception):
            text = N_("The machine could not finish thinking. Your game is as it was.")
            known = partial(Message, N_("Something went wrong"))
            dialog = known if isinstance(event, PlygroundError) else ErrorMessage
            self.popups.open(dialog(text, words.cause(event)))
        elif controller.move_delay >= MIN_ANIMATED_DELAY:
            self.play_sound(narration.sound_of(event, controller))
            if line := narration.announcement(event, controller):
                self._toast.show(line, self._now)

    def leave(self) -> None:
        if self.coaching is not None:
            self.coaching.coach.suspend()
        self.session.controller.reset_turn()
        self._estimator.update(None)

    def draw(self, frame: Frame) -> None:
        controller = self.session.controller
        header, board, column, tabs = board_layout(frame, controller.position)
        is_animated = controller.move_delay >= MIN_ANIMATED_DELAY
        frame.motion &= is_animated
        estimate, following = self._estimator.latest, controller.tree.next_node
        marks = Marks(controller.awaits_human, controller.hint, controller.count, estimate)
        marks = replace(marks, labels=dict.fromkeys(controller.unsettled, "?"))
        if self._shows_thinking and estimate is None and is_animated:
            search = following.analysis if following else controller.progress
            marks = replace(marks, tags=tags_of(search) if search else {})
        choose = self._choose if controller.humans else None
        is_default = not controller.is_over
        position, coaching = controller.position, self.coaching
        if coaching is not None:
            position, marks = coaching.shown(frame, position, marks)
            choose = None if coaching.coach.criticism else choose
        self._board.draw(frame, board, position, marks, choose, is_default)
        cards.draw_cards(frame, column, self.session)
        buttons, steps = take_footer(column)
        if not (coaching and coaching.draw_buttons(frame, buttons)):
            hint = coaching.coach.ask_hint if coaching else controller.ask_hint
            actions.main_row(frame, buttons, self.session, self.navigator, self.launcher, hint)
        actions.history_row(frame, steps, self.session, self.launcher)
        (coaching.draw_panel if coaching and coaching.has_panel else self._draw_panel)(frame, tabs)
        self._header(frame, header)

    def _header(self, frame: Frame, strip: Box) -> None:
        session, with_help = self.session, partial(self.launcher.with_help, self.session)
        set_up, is_shown = partial(self.launcher.set_up_like, session), self._shows_thinking
        label = _("Hide its thinking") if is_shown else _("Show its thinking")
        toggle = partial(with_help, partial(setattr, self, "_has_overlay", not is_shown))
        can_show, extras = bool(searching_sides(session.controller)), []
        menu = [
            Action(_("New game"), set_up, "plus", shortcuts=(pygame.K_n,)),
            Action(
                label, toggle, "eye-off" if is_shown else "eye", can_show, shortcuts=(pygame.K_v,)
            ),
            *actions.study_actions(self.navigator, self.launcher, session),
            self._sharing.action,
        ]
        if self.launcher.sessions.autosaver.error is not None:
            extras.append(Action(_("Not saved"), self.launcher.show_save_problem, "triangle-alert"))
        if session.controller.humans:
            label = _("Turn the coach off") if session.is_coached else _("Turn the coach on")
            icon = "message-square-check" if session.is_coached else "message-square-off"
            toggle = partial(with_help, self._toggle_coach)
            menu.insert(1, Action(label, toggle, icon, shortcuts=(pygame.K_c,)))
        room = self.draw_game_header(frame, strip, self._view, "", extras, menu)
        if not self._toast.draw(frame, room):
            frame.text_parts(narration.subtitle(self.session), room, SMALL, frame.theme.muted)

    @property
    def _runs_own_code(self) -> bool:
        specs = self.session.controller.lineup.specs.values()
        return not self.session.start.game.is_stored or any(
            s.name == BOT.name or own_files(s) for s in specs
        )

    def _tabs(self) -> dict[str, Tab]:
        """The tabs that suit the state of the game."""
        session, controller = self.session, self.session.controller
        position, tabs = controller.position, dict[str, Tab]()
        has_count = controller.is_counting or controller.count is not None
        if has_count and (controller.humans or not session.is_series):
            tabs[N_("Count")] = partial(count_tab, session)
        if session.rated_game:
            tabs[N_("Rating")] = partial(rating_tab, session.rated_game)
        if searching_sides(controller):
            tabs[N_("Thinking")] = partial(thinking_tab, session)
        if position.game.scorer and position.to_move:
            tabs[N_("Estimate")] = partial(estimate_tab, session, self._estimator.latest)
        if OUTPUT.kept and self._runs_own_code:
            tabs[N_("Output")] = output_tab
        tabs[N_("Moves")] = partial(self._moves.draw, controller.tree, controller.seek)
        if session.is_series:
            tabs[N_("Series")] = partial(series_tab, session)
        return tabs

    def _draw_panel(self, frame: Frame, box: Box) -> None:
        session, controller = self.session, self.session.controller
        if is_worth_showing(startup := self._startup, frame):
            inside, cancel = frame.panel(box), Action(_("Cancel"), controller.cancel_start)
            button(frame, inside.take_bottom(CONTROL, GAP), cancel)
            draw_startup(frame, inside, startup)
            return
        inside = self._panel.draw_frame(frame, box, self._tabs())
        if not controller.humans and not session.is_over:
            self._speed(frame, inside.take_bottom(FORM_ROW - GAP, GAP))
        # Old replies are not offered in the moment before a machine gives its new one.
        if not (controller.tree.is_at_end and controller.to_move in controller.lineup.machines):
            self._variations.draw(frame, inside, controller)
        if self._panel.shown == "Thinking" and inside.h >= ROOM_FOR_WHY:
            why = actions.study_actions(self.navigator, self.launcher, session).why
            button(frame, inside.take_bottom(FORM_ROW - GAP / 2, GAP), why)
        self._panel.draw_tab(frame, inside)

    def _speed(self, frame: Frame, box: Box) -> None:
        speed, label = self.settings.current.speed, _("Speed")
        shown = _("{count} / s").format(count=f"{speed:g}") if speed < SPEEDS[-1] else _("Fastest")
        slider_row(frame, box, label, SPEEDS, speed, self._set_speed, shown, "speed")

    def _set_speed(self, speed: float) -> None:
        self.settings.change(speed=speed)

    def _choose(self, cell: int) -> None:
        controller, now = self.session.controller, self._now
        if controller.is_counting:
            controller.toggle_dead(cell)
            return
        if not controller.awaits_human:
            self._toast.show(narration.why_not_now(controller), now)
            return
        if self.session.is_rated and not controller.tree.is_at_end:
            self.launcher.with_help(self.session, partial(self._choose, cell))
            return
        replaced = controller.tree.next_node
        try:
            controller.play(cell)
        except IllegalMoveError as error:
            self._toast.show(_(words.ILLEGAL[error.reason]), now, is_warning=True)
            self.play_sound("refusal")
        else:
            self._toast.hide()
            if replaced not in (None, controller.tree.node):
                self._toast.show(_("The later moves are kept as a variation."), now)
