"""Takes games to the table, and tells the user when one cannot be started, saved or rated."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from plyground.errors import ModelError, PlygroundError, RatingsError, SpecError
from plyground.games import Position, new_game, parse_game
from plyground.games.levels import LevelSet
from plyground.play.clock import format_clock
from plyground.play.matches.openings import after_opening, balanced_openings
from plyground.play.preloading import Preloader
from plyground.play.session import Session
from plyground.play.session_manager import SessionManager
from plyground.players import check_player, parse_player
from plyground.players.levels import ADAPTIVE
from plyground.records.library.store import StoredGame
from plyground.records.reading import read_one
from plyground.records.tree import GameTree
from plyground.spec import HUMAN
from plyground.system.host import OUTPUT
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.i18n import N_, _
from plyground.ui.navigator import Navigator
from plyground.ui.services.popups import Message, Popups
from plyground.ui.services.settings import SettingsStore, usual_game

NOT_SAVED = N_(
    "You can play on. Plyground keeps trying. If you close the window first, it leaves your "
    "games in files beside the library, as far as the disk allows, and adds them later."
)


@dataclass(eq=False)
class GameLauncher:
    """Opens games at the table. Nothing else does, so the game there is the current session."""

    sessions: SessionManager
    navigator: Navigator
    popups: Popups
    settings: SettingsStore
    clock: Callable[[], float]
    ask_for_opponent: Callable[[Popups, Session, Callable[[], object]], bool]
    """Opens a dialog if a player of a session cannot play on, and says whether it did."""
    preloader: Preloader = field(default_factory=Preloader)
    _reported: set[str] = field(default_factory=set)
    """The causes of failed saves that the user has been told of."""

    def start(self, game: str, watching: bool) -> None:
        """Starts a game as it was last set up, or opens the set-up if that cannot be played."""
        setup = self.settings.setup_of(game)
        players, games = (setup.watching, setup.games) if watching else (setup.playing, 1)
        try:
            start = new_game(setup.game)
            if setup.has_opening:
                start = after_opening(start, random.choice(balanced_openings(start) or [()]))
            self.open(self.sessions.new(start, *players, games, clock=setup.clock))
        except (SpecError, ModelError, RatingsError) as error:
            self.navigator.push(routes.Setup(game, watching))
            if not isinstance(error, SpecError):  # The set-up says what a half-chosen player lacks.
                self.popups.show_error(N_("Set up"), error)

    def start_at(
        self,
        start: Position | GameTree,
        first: str | None,
        second: str | None,
        seed: int | None = None,
        clock: str = "",
    ) -> None:
        """Starts a game from a position, or from the cursor of a tree, whose notes it keeps.

        A side with no player gets a person or, to face a person, the usual opponent.
        """
        tree = start.fork() if isinstance(start, GameTree) else GameTree.from_position(start)
        position = tree.position
        usual = self.settings.setup_of(position.game.name).playing
        able = (player for player in usual if player != HUMAN and _can_play(player, position))
        opponent = next(able, view_for(position.spec).opponent)
        a = first or (opponent if second == HUMAN else HUMAN)
        b = second or (opponent if a == HUMAN else HUMAN)
        if opponent not in (*usual, first, second) and opponent in (a, b) and set(usual) != {HUMAN}:
            text = _("Your usual opponent cannot play this game, so you face {player}.")
            self.popups.toast(text.format(player=words.player_name(parse_player(opponent))))
        self._try_open(N_("Set up"), lambda: self.sessions.new(tree, a, b, seed=seed, clock=clock))

    def start_rated(self, game: str, level_set: LevelSet) -> None:
        """Starts a game against `adaptive` on a board of those levels, with no coach."""
        spec = parse_game(usual_game(game)).replace(
            **({"size": level_set.board[0]} if level_set.board else {})
        )
        make = partial(self.sessions.new, new_game(spec), HUMAN, ADAPTIVE.name)
        self._try_open(N_("Set up"), make)
        if self.sessions.current and self.sessions.current.is_rated:
            self.sessions.current.is_coached = False

    def with_help(self, session: Session, go: Callable[[], object]) -> None:
        """Does what helps the person in a game. If that is rated, it asks first."""

        def agree() -> None:
            session.controller.was_helped = True
            go()

        self.popups.ask_before_help(session.is_rated, agree)

    def rematch(self, session: Session) -> None:
        self._try_open(N_("Rematch"), session.rematch)

    def resume(self, stored: StoredGame) -> None:
        """Continues an unfinished game of the library."""
        try:
            self.continue_session(self.sessions.resume(stored))
        except PlygroundError as error:
            self.popups.show_error(N_("Library"), error)

    def continue_session(self, session: Session) -> None:
        """Returns to an unfinished game, after asking for another opponent if its own is gone.

        Its study board is closed, since the game is about to leave it behind.
        """
        if not self.ask_for_opponent(self.popups, session, lambda: self.continue_session(session)):
            self.open(session)
            self.navigator.discard(lambda route: isinstance(route, routes.Study) and route.is_own)

    def study(self, session: Session, tab: str) -> None:
        """Opens the table's game on the study board. A finished one comes with its edits."""
        self.update()
        tree, stored = (
            session.controller.snapshot(),
            self.sessions.autosaver.stored(session.controller),
        )
        record = read_one(stored.text) if stored and session.controller.result else tree.to_record()
        self.navigator.push(routes.Study(record, tab, tree.path, stored, True, True))

    def set_up_like(self, session: Session) -> None:
        """Opens the set-up with the game and the players of `session` filled in."""
        game, players = session.start.parsed_spec, (session.a, session.b)
        setup = replace(
            self.settings.setup_of(game.name), game=str(game), clock=format_clock(session.clock)
        )
        if watching := HUMAN not in players:
            setup = replace(setup, watching=players, games=session.series.games)
        self.settings.set_setup(game.name, setup if watching else replace(setup, playing=players))
        self.navigator.push(routes.Setup(game.name, watching))

    def open(self, session: Session) -> None:
        """Makes `session` the current one, after saving and rating the last, and shows it."""
        self.update()
        if session.is_coached is None:  # A rated game that is under way stays rated.
            is_under_way = session.is_rated and bool(session.controller.position.moves)
            session.is_coached = self.settings.current.coach and not is_under_way
        if session is not self.sessions.current and OUTPUT.kept:
            OUTPUT.kept.clear()
        self.sessions.make_current(session)
        self.preloader.request(session.start, (session.a, session.b))
        self._save()
        self.navigator.push(routes.Table(session))
        self.navigator.discard(lambda route: isinstance(route, routes.Why))

    def switch_to(self, profile: int) -> None:
        """Lets another person use the window. Raises RatingsError."""
        self.update()
        self.sessions.switch_to(profile, self.clock())
        self.navigator.discard(lambda route: not isinstance(route, routes.Profile))

    def follow_deletions(self) -> None:
        """Closes the table if its game has been deleted from the library."""
        before = self.sessions.current
        self.sessions.follow_deletions()
        if self.sessions.current is not before:
            self.navigator.discard(lambda route: isinstance(route, routes.Table | routes.Why))

    def show_save_problem(self) -> None:
        if (problem := self.sessions.autosaver.error) is not None:
            title = N_("Your game is not being saved")
            self.popups.open(Message(title, NOT_SAVED, words.cause(problem)))

    def update(self) -> bool:
        """Saves and rates the current game, and says whether the window must be redrawn."""
        return self._save() | self._rate()

    def _try_open(self, title: str, make: Callable[[], Session]) -> None:
        try:
            self.open(make())
        except PlygroundError as error:
            self.popups.show_error(title, error)

    def _save(self) -> bool:
        """Saves, and says whether saving has begun or ceased to fail. A cause is reported once."""
        was_failing = self.sessions.autosaver.error is not None
        self.sessions.save(self.clock())
        problem = self.sessions.autosaver.error
        if problem is not None and problem.note.template not in self._reported:
            self._reported.add(problem.note.template)
            self.show_save_problem()
        elif was_failing and problem is None:
            self.popups.toast(_("Your games are saved again."))
        return was_failing != (problem is not None)

    def _rate(self) -> bool:
        try:
            has_closed = self.sessions.rate()
        except RatingsError as error:
            self.popups.toast(words.cause(error), is_warning=True)
            return True
        session = self.sessions.current
        if has_closed and session and session.rated_game and session.rated_game.is_void:
            self.popups.toast(_("This game is not rated."))
        return has_closed


def _can_play(player: str, position: Position) -> bool:
    """Whether a player suits a board. Its model or rank may be for another, or its file gone."""
    try:
        check_player(player, position.spec)
    except PlygroundError:
        return False
    return True
