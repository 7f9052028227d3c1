"""The form for a game's spec: a board, and a row for each option."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from plyground.errors import SpecError
from plyground.games import GAMES, new_game, parse_game
from plyground.spec import Cells, Number, Option, Spec, Value
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.form import form_options, option_height, option_row
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Frame, Menu
from plyground.ui.kit.inputs import segments, wrapping_row
from plyground.ui.kit.theme import GAP, PAD, SMALL
from plyground.ui.services.own_files import OwnFiles

DIALOG_BODY = 400


@dataclass(eq=False)
class GameForm:
    game: Callable[[], str]
    change: Callable[[str], object]
    play_sound: Callable[[str], None]
    _board: Board = field(default_factory=Board)

    def draw(self, frame: Frame, box: Box) -> None:
        view = view_for(self.game())
        options = form_options(view.spec, view.fields)
        form = box.take_bottom(sum(option_height(each) + GAP for each in options) - GAP, PAD)
        pick = None
        for option in view.spec.options:
            if isinstance(option, Cells):
                note = box.take_bottom(SMALL.line, GAP)
                label = _(view.fields[option.key].label)
                frame.text(label, note, SMALL, frame.theme.muted, "centre")
                pick = partial(self._toggle_cell, option.key)
        self._board.draw(frame, box, new_game(self.game()), Marks(), pick, is_default=False)
        for option in options:
            key, choose = option.key, partial(self._set_value, option.key)
            option_row(frame, form, option, view.fields[key], view.spec.values[key], choose, key)

    def _set_value(self, key: str, value: Value) -> None:
        changed = view_for(self.game()).adjusted(parse_game(self.game()).replace(**{key: value}))
        self._set(_nearest_valid_game(changed, key))

    def _toggle_cell(self, key: str, cell: int) -> None:
        game = parse_game(self.game())
        name = new_game(self.game()).format_move(cell).lower()
        cells = set(filter(None, game.values[key].split("+"))) ^ {name}
        changed = game.replace(**{key: "+".join(sorted(cells))})
        self._set(changed if _nearest_valid_game(changed, key) == changed else None)

    def _set(self, game: Spec | None) -> None:
        if game is None:
            self.play_sound("refusal")
        else:
            self.change(str(game))


class GameDialog(Dialog):
    """A dialog for choosing any game and its options. Each choice takes effect at once."""

    title = N_("Game")
    width = 560

    def __init__(
        self,
        game: str,
        change: Callable[[str], object],
        play_sound: Callable[[str], None],
        own_files: OwnFiles | None = None,
    ) -> None:
        self._own_files = own_files
        self._game, self._change = game, change
        self._last_specs: dict[str, str] = {}
        self._form = GameForm(lambda: self._game, self._set, play_sound)

    def body(self, frame: Frame, column: Box) -> None:
        names = {game: _(view_for(game).title) for game in GAMES}
        row = wrapping_row(frame, column, names)
        segments(frame, row, "game", names, parse_game(self._game).name, self._pick)
        column.take_top(GAP)
        self._form.draw(frame, column.take_top(min(DIALOG_BODY, frame.bounds.h / 2 + 2 * PAD)))

    def actions(self) -> list[Action]:
        if (own := self._own_files) is None:
            return []
        menu = Menu("own game", own.game_actions(self._set))
        return [Action(_("Your own game"), partial(own.popups.open, menu), "code", key="own game")]

    def _pick(self, name: str) -> None:
        self._last_specs[parse_game(self._game).name] = self._game
        self._set(self._last_specs.get(name, name))

    def _set(self, game: str) -> None:
        if game != self._game:
            self._game = game
            self._change(game)


def _nearest_valid_game(game: Spec, kept: str) -> Spec | None:
    """`game`, or the nearest one that can be played, with the key `kept` left as it is."""
    others = [option for option in reversed(game.options) if option.key != kept]
    repairs = (repair for option in others for repair in _neighbours(game, option))
    return game if _is_playable(game) else next(filter(_is_playable, repairs), None)


def _neighbours(game: Spec, option: Option) -> Iterator[Spec]:
    def with_value(value: Value) -> Spec:
        return game.replace(**{option.key: value})

    value = game.values[option.key]
    if isinstance(option, Cells):
        cells: list[str] = []
        for cell in value.split("+"):
            if _is_playable(with_value("+".join([*cells, cell]))):
                cells.append(cell)
        yield with_value("+".join(cells))
    elif isinstance(option, Number) and option.whole:
        numbers = range(int(option.low), int(option.high) + 1)
        yield from map(with_value, sorted(numbers, key=lambda number: abs(number - value)))


def _is_playable(game: Spec) -> bool:
    try:
        new_game(str(game))
    except SpecError:
        return False
    return True
