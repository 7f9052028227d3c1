"""The form for a game's spec: a board, and a row for each option."""

from collections.abc import Callable
from functools import partial

from plyground.games import GAMES, new_game, parse_game
from plyground.spec import Cells, Spec, Value
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.form import form_options, nearest_valid_game, option_row
from plyground.ui.i18n import N_, _
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import FORM_ROW, wrapped_segments
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, PAD, SMALL

DIALOG_BODY = 400


class GameForm:
    def __init__(
        self,
        game: Callable[[], str],
        change: Callable[[str], object],
        play_sound: Callable[[str], None],
    ) -> None:
        self._game, self._change, self._play_sound = game, change, play_sound
        self._board = Board()

    def draw(self, frame: Frame, box: Box) -> None:
        view = view_for(self._game())
        options = form_options(view.spec, view.fields)
        form = box.take_bottom(len(options) * (FORM_ROW + GAP) - GAP, PAD)
        pick = None
        for option in view.spec.options:
            if isinstance(option, Cells):
                note = box.take_bottom(SMALL.line, GAP)
                label = _(view.fields[option.key].label)
                frame.text(label, note, SMALL, frame.theme.muted, "centre")
                pick = partial(self._toggle_cell, option.key)
        self._board.draw(frame, box, new_game(self._game()), Marks(), pick, is_default=False)
        for option in options:
            key, choose = option.key, partial(self._set_value, option.key)
            option_row(frame, form, option, view.fields[key], view.spec.values[key], choose, key)

    def _set_value(self, key: str, value: Value) -> None:
        changed = view_for(self._game()).adjusted(parse_game(self._game()).replace(**{key: value}))
        self._set(nearest_valid_game(changed, key))

    def _toggle_cell(self, key: str, cell: int) -> None:
        game = parse_game(self._game())
        name = new_game(self._game()).format_move(cell).lower()
        cells = set(filter(None, game.values[key].split("+"))) ^ {name}
        changed = game.replace(**{key: "+".join(sorted(cells))})
        self._set(changed if nearest_valid_game(changed, key) == changed else None)

    def _set(self, game: Spec | None) -> None:
        if game is None:
            self._play_sound("refusal")
        else:
            self._change(str(game))


class GameDialog(Dialog):
    """A dialog for choosing any game and its options. Each choice takes effect at once."""

    title = N_("Game")
    width = 560

    def __init__(
        self, game: str, change: Callable[[str], object], play_sound: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._game, self._change = game, change
        self._last_specs: dict[str, str] = {}
        self._form = GameForm(lambda: self._game, self._set, play_sound)

    def body(self, frame: Frame, column: Box) -> None:
        names = {game: _(view_for(game).title) for game in GAMES}
        wrapped_segments(frame, column, "game", names, parse_game(self._game).name, self._pick)
        column.take_top(GAP)
        self._form.draw(frame, column.take_top(min(DIALOG_BODY, frame.bounds.h / 2 + 2 * PAD)))

    def _pick(self, name: str) -> None:
        self._last_specs[parse_game(self._game).name] = self._game
        self._set(self._last_specs.get(name, name))

    def _set(self, game: str) -> None:
        if game != self._game:
            self._game = game
            self._change(game)
