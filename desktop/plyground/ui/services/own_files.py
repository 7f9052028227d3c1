"""Asks for a user's Python file, or makes a new one from an example."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from plyground.errors import PlygroundError
from plyground.games import custom, new_game
from plyground.system.files import write_file
from plyground.system.paths import ASSETS
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.services.file_picker import FilePicker
from plyground.ui.services.popups import Popups

EXAMPLES = ASSETS / "examples"
GAMES = {"connect_four.py": N_("Connect Four"), "nim.py": N_("Nim")}


@dataclass(eq=False)
class OwnFiles:
    files: FilePicker
    popups: Popups

    def actions(self, template: str, use: Callable[[str], object]) -> list[Action]:
        """The entries of a menu, each of which ends by giving `use` a path."""

        def create(path: Path) -> None:
            try:
                write_file(path, (EXAMPLES / template).read_bytes())
            except PlygroundError as error:
                self.popups.show_error(N_("Nothing was saved"), error)
                return
            use(str(path))
            self.popups.toast(
                _("Edit {file}. It is read again when it changes.").format(file=path.name)
            )

        title, new = _("Choose a Python file…"), _("Make one from a template…")
        choose = partial(
            self.files.choose, DialogKind.FILES, title, lambda paths: use(str(paths[0]))
        )
        return [
            Action(title, choose, "folder"),
            Action(new, partial(self.files.choose_to_save, new, template, create), "plus"),
        ]

    def game_actions(self, use: Callable[[str], object]) -> list[Action]:
        """The same for a game, with the examples. `use` gets the spec of one that loads."""

        def load(file: str) -> None:
            custom.allow(spec := f"{custom.GAME.name}:{file}")
            try:
                new_game(spec)
            except PlygroundError as error:
                self.popups.show_error(N_("Your own game"), error)
            else:
                use(spec)

        examples = (
            Action(_(name), partial(load, str(EXAMPLES / file)), "play")
            for file, name in GAMES.items()
        )
        return [*examples, *self.actions(next(iter(GAMES)), load)]
