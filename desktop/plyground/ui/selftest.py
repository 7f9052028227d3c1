"""The self-test of an installation, which uses all that it ships in a window off screen."""

import bz2
import io
import os
import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import pygame

from plyground.games import GAMES, custom, new_game
from plyground.games.knowledge import sensible_moves
from plyground.models.choice import ModelChoice
from plyground.models.fallback import fallback_note, missing_runtime
from plyground.models.loading import network_evaluator
from plyground.players import new_player
from plyground.records import writing
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.spec import HUMAN
from plyground.system.notices import receiving
from plyground.system.paths import ASSETS
from plyground.ui import i18n, routes
from plyground.ui.driver import Driver
from plyground.ui.kit import fonts, sprites
from plyground.ui.platform import sounds
from plyground.ui.services.own_files import EXAMPLES

SEARCHES = ("minimax:depth=1", "alphabeta:depth=2", "mcts:sims=40")
SHORT_GAME = 20
"""The moves after which a game is resigned, except against the last of the searches."""
SAMPLE = "A바碁ご"
NAMES = {"cp949": "이세돌", "cp932": "井山 裕太", "gbk": "古力"}
SIZE = (800, 600)

Check = tuple[str, Callable[[], object]]


class SkippedError(Exception):
    """A check that cannot be made, for lack of a package that Plyground can do without."""


def checks() -> Iterator[Check]:
    """Yields named checks, which raise if they fail. They touch none of the user's files."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Driver(Path(folder), SIZE)) as window,
        receiving(lambda _note: None),  # The check of the networks says why playouts stand in.
    ):
        window.app.settings.change(language="en", motion=False, sound=False)
        yield "fonts", _fonts
        yield "icons", _icons
        yield "sounds", _sounds
        yield "translations", partial(_translations, window)
        yield "networks", _networks
        for game in GAMES:
            for search in SEARCHES:
                yield f"{game} against {search}", partial(_play, window, game, search)
        yield "records", partial(_records, window, Path(folder))
        yield "a bot", partial(_bot, Path(folder))
        yield "a game of one's own", partial(_own_game, window)
        yield "the explorer", partial(_explorer, window)
        yield "the lab", partial(_lab, window)
        yield "the arena", partial(_arena, window)
        yield "training", partial(_training, window, "isolation", "Patterns")
        if not fallback_note():
            yield "training a network", partial(_training, window, "tictactoe", "Network")


def _expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise RuntimeError(otherwise)


def _fonts() -> None:
    for bold, path in fonts.FILES.items():
        _expect(all(fonts.font(20, bold).metrics(SAMPLE)), f"{path.name} lacks letters")
    fallback = fonts.fallback_font(20, False)
    _expect(all(fallback.metrics(chr(0x6D01))), "the fallback font lacks letters")


def _icons() -> None:
    paths = list(ASSETS.glob("icons/*.svg"))
    _expect(paths, "there are no icons")
    for path in paths:
        _expect(sprites.icon(path.stem, 24, (0, 0, 0)).get_bounding_rect(), f"{path.name} is blank")


def _sounds() -> None:
    pygame.mixer.init()
    try:
        for name in sounds.SOUNDS:
            length = pygame.mixer.Sound(io.BytesIO(sounds.wav(name))).get_length()
            _expect(length, f"the sound {name} is empty")
    finally:
        pygame.mixer.quit()


def _networks() -> None:
    """Checks that each network runs, since a player would go on without it, and avoids a corner."""
    if missing_runtime():
        raise SkippedError(fallback_note())
    for position in map(new_game, ("go", "go:size=13")):
        models = ModelChoice()
        network = models.network(position)
        _expect(network, str(fallback_note()))
        for model in filter(None, (network, models.rank_network(position))):
            for quantized in (False, True):
                logits = (
                    network_evaluator(model, position, quantized=quantized).predict(position).logits
                )
                _expect(logits[0] < logits[position.pass_move // 2], "a network is at a loss")


def _translations(window: Driver) -> None:
    screens = set()
    try:
        for language in i18n.LANGUAGES:
            i18n.use(language)
            window.app.settings.change(language=language)
            window.wait()
            screens.add(window.text)
    finally:
        window.app.settings.change(language="en")
    _expect(len(screens) == len(i18n.LANGUAGES), "two languages read the same")


def _play(window: Driver, game: str, search: str) -> None:
    """Clicks random moves against the search, to the end of the game."""
    window.app.launcher.start_at(new_game(game), HUMAN, search, seed=1)
    controller, rng = window.controller, random.Random(1)
    while not controller.is_over:
        window.wait()
        _expect(not window.app.popups.dialogs, window.text)
        is_long = search != SEARCHES[-1] and len(controller.position.moves) >= SHORT_GAME
        if controller.awaits_human and is_long:
            window.click("Resign")
        elif controller.awaits_human:
            window.click_cell(rng.choice(sensible_moves(controller.position)))
        elif controller.is_counting and controller.count is not None:
            window.click("Accept")
        else:
            window.wait_until(lambda: not window.app.worker.busy)
    window.wait()
    _expect(window.find("Rematch"), "the end of the game is not shown")


def _records(window: Driver, folder: Path) -> None:
    """Checks that the games just played were saved, and come back through each kind of archive."""
    with Library(folder) as library:
        games = list(library.texts(Filter()))
    _expect(len(games) == len(GAMES) * len(SEARCHES), "the games were not kept")
    paths = [folder / name for name in ("all.zip", "some.sgf.xz", "some.plyg.gz")]
    for path in paths:
        writing.write(path, games)
    for encoding, name in NAMES.items():
        paths.append(folder / encoding)
        paths[-1].write_bytes(bz2.compress(f"(;PB[{name}])".encode(encoding)))
    window.app.drop(paths)
    window.settle()
    stats = window.app.importer.stats
    counts = stats and (stats.added, stats.duplicates)
    _expect(counts == (len(NAMES), 2 * len(games)), f"the import went wrong: {window.text}")
    _expect(all(name in window.text for name in NAMES.values()), "a name was misread")


def _bot(folder: Path) -> None:
    """Checks that a bot's process starts and moves."""
    path = folder / "bot.py"
    path.write_text("import random\nchoose_move = lambda at: random.choice(at.legal_moves())\n")
    new_player(f"bot:{path}").think(new_game(next(iter(GAMES))))


def _own_game(window: Driver) -> None:
    """Checks that an example's rules load in their process, and that its board is drawn."""
    custom.allow(spec := f"{custom.GAME.name}:{EXAMPLES / 'nim.py'}")
    _play(window, spec, "alphabeta")


def _explorer(window: Driver) -> None:
    """Clicks through the lessons, and on to the analysis board."""
    window.app.navigator.push(routes.Explorer())
    window.settle()
    while window.find("next page"):
        window.click("next page")
        window.settle()
    window.click("Set up a position")
    window.wait_until(lambda: window.find("candidate 0") or window.app.popups.dialogs)
    window.app.navigator.pop_to_root()
    _expect(not window.app.popups.dialogs, window.text)


def _lab(window: Driver) -> None:
    window.app.navigator.push(routes.Lab())
    window.wait()
    window.click("compare")
    window.settle()
    _expect("100.0%" in window.text, f"no method solved the queens: {window.text}")
    window.click("Close")


def _arena(window: Driver) -> None:
    window.app.navigator.push(routes.Arena())
    window.settle()
    window.app.arena_screen.runner.begin(list(GAMES)[-1], ["level:1", "level:2"], 2)
    window.settle()
    _expect("2 of 2 games" in window.text, f"the tournament went wrong: {window.text}")


def _training(window: Driver, game: str, method: str) -> None:
    """Checks that worker processes play, and that a model is fitted to their games."""
    window.app.navigator.push(routes.Train())
    screen = window.app.train_screen
    window.wait()
    window.click(f"game {game}")
    window.click(f"method {method}")
    window.click("train")
    window.wait_until(lambda: not screen.trainer.running or screen.progress.models)
    _expect(screen.trainer.running, f"training has stopped: {window.text}")
    screen.trainer.stop()
    window.settle()
