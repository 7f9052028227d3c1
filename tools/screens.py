"""Renders every screen in each language and theme, at the smallest size and at a large one.

python tools/screens.py FOLDER
"""

import itertools
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import shutil

import pygame

from plyground.games import GAMES, custom, level_set_of, new_game
from plyground.games.knowledge import sensible_moves
from plyground.learning.alphazero import run as network_run
from plyground.learning.alphazero.settings import Settings
from plyground.learning.progress_file import ProgressFile, Snapshot
from plyground.models.choice import shipped_network_file
from plyground.models.fallback import fallback_note
from plyground.play.session import Session
from plyground.records.tree import GameTree
from plyground.search.traces import Kind
from plyground.ui import routes
from plyground.ui.boards import view_for
from plyground.ui.driver import Driver
from plyground.ui.i18n import LANGUAGES, _
from plyground.ui.kit.theme import THEMES
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.screens.explorer.lessons import lessons
from plyground.ui.services.file_picker import FileDialog
from plyground.ui.services.own_files import EXAMPLES
from plyground.ui.services.popups import settings_problem
from plyground.ui.services.settings import TEXT_SIZES, Problem, ProblemKind

SIZES = {"small": ((800, 600), TEXT_SIZES[-1]), "large": ((2560, 1440), TEXT_SIZES[0])}
"""The window's size, and the text's."""
UNSETTLED_GO = "A3 A4 B3 B4 C3 C4 D3 D4 E3 D5 E4 pass E5 pass C1 pass pass pass"
FINISHED_GO = "E9 F9 E8 F8 E7 F7 E6 F6 E5 F5 E4 F4 E3 F3 E2 F2 E1 F1 C7 A9 C3 H5 H8 G7 pass pass"
LESSON = (
    "(;SZ[9]KM[6.5]RU[AGA]PB[이세돌]BR[9단]PW[柯洁]WR[九段]RE[W+1.5]DT[2016-03-13]EV[Lesson]"
    "AB[cc][gg]AW[cg];B[ee]TR[cc]SQ[cg]LB[gc:A]C[Black takes the middle. Is A better? 黒は天元。]"
    "(;W[fc];B[gd])(;W[fg]C[An idea.]))"
)


def tour(window: Driver) -> Iterator[str]:
    """Takes the window to each screen in turn, and names it."""
    app = window.app

    def start_game(game: str, moves: str, first: str, second: str, games: int = 1) -> None:
        app.launcher.open(Session(new_game(game, moves), first, second, app.worker, games, seed=1))
        window.wait()

    yield "home"
    for name, key in (("settings", pygame.K_F2), ("keys", pygame.K_F1)):
        window.press(key)
        yield name
        window.press(pygame.K_ESCAPE)
    app.popups.open(settings_problem(Problem(ProblemKind.DAMAGED, Path("settings.damaged-1.json"))))
    yield "message"
    window.press(pygame.K_ESCAPE)
    for game in GAMES:
        window.click(f"{game} set-up")
        yield f"{game}-setup"
        window.press(pygame.K_r)
        yield f"{game}-rules"
        window.press(pygame.K_ESCAPE)
        start_game(game, view_for(game).sample, "human", "mcts:sims=300")
        window.wait_until(lambda: window.controller.awaits_human)
        window.click_cell(sensible_moves(window.position)[0])
        window.wait_until(lambda: window.controller.awaits_human or window.controller.is_over)
        window.click_cell(window.position.moves[-1])
        yield f"{game}-play"
        window.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    start_game("go:size=19,handicap=9,rules=japanese", "R14 O17 C6", "human", "human")
    window.press(pygame.K_z, pygame.K_UP)
    yield "moves"
    window.press(pygame.K_ESCAPE)
    yield "continue"
    start_game("othello", "f5 d6", "human", "gtp:no-such-engine")
    window.press(pygame.K_ESCAPE)
    window.click(_("Continue"))
    yield "another-opponent"
    window.press(pygame.K_ESCAPE)
    app.navigator.push(routes.Setup("go", watching=True))
    yield "watch-setup"
    window.click("details")
    yield "detailed-setup"
    window.click("clock")
    window.click(_("Byo-yomi"))
    yield "clock-dialog"
    window.press(pygame.K_ESCAPE)
    app.launcher.start_at(new_game("go", "E5"), "mcts:sims=9", "human", clock="1m/3x30s")
    window.wait(0)
    window.wait(85)
    yield "byo-yomi"
    window.click("menu")
    yield "table-menu"
    window.press(pygame.K_ESCAPE)
    window.wait(85)
    yield "out-of-time"
    start_game("go", FINISHED_GO, "human", "mcts")
    window.wait_until(lambda: window.controller.count)
    yield "count"
    window.press(pygame.K_a)
    yield "result"
    start_game("go:size=5,rules=aga", UNSETTLED_GO, "human", "human")
    window.wait_until(lambda: window.controller.count)
    yield "unsettled"
    window.press(pygame.K_i)
    window.click_at(window.point_of(window.position.parse_move("A4"), window.position))
    window.wait_until(lambda: window.find("first"))
    window.wait(3)
    yield "alive"
    window.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    start_game("tictactoe:rows=7,cols=10,k=4", "d4 d3 e4 e3 f4 f3 g4", "human", "human")
    yield "line"
    start_game("othello", "e6 f4 e3 f6 g5 d6 e7 f5 c5", "mcts", "human")
    yield "wipe-out"
    start_game("othello:size=6", "", "alphabeta:depth=2", "mcts:sims=100", games=20)
    window.wait_until(
        lambda: app.sessions.current.pairing.index == 1 and window.controller.tree.cursor > 20
    )
    window.click("pause")
    yield "series"
    window.click(_("Thinking"))
    yield "watch"
    yield from rating_tour(window)
    yield from arena_tour(window)
    yield from study_tour(window)
    yield from improving_tour(window)
    yield from explorer_tour(window)
    yield from students_tour(window)
    yield from lab_tour(window)
    yield from training_tour(window)
    yield from library_tour(window)


def rating_tour(window: Driver) -> Iterator[str]:
    app = window.app
    for points in (1, 1, 0, 1, 0, 0, 1, 1):
        level_set = level_set_of(new_game("go"))
        app.sessions.ratings.add(level_set, app.sessions.ratings.history(level_set).level, points)
    app.navigator.push(routes.Setup("go"))
    window.wait()
    yield "handicap"
    window.click("second kind adaptive")
    yield "adaptive-setup"
    window.click(_("Start"))
    window.play("E5")
    window.wait_until(lambda: window.controller.awaits_human)
    yield "rated"
    window.press(pygame.K_e)
    yield "asking"
    window.click(_("Go on unrated"))
    window.wait_until(lambda: "…" not in window.text)
    yield "estimate"
    window.press(pygame.K_x)
    window.wait()
    yield "rated-result"


def arena_tour(window: Driver) -> Iterator[str]:
    app = window.app
    app.navigator.push(routes.Arena())
    window.settle()
    yield "entries"
    window.click("game")
    window.click("game isolation")
    yield "game-dialog"
    window.click("game othello")
    window.press(pygame.K_ESCAPE)
    app.arena_screen.form.players = [
        "level:2",
        "level:5",
        "alphabeta:depth=1",
        "alphabeta:depth=3",
    ]
    window.send(pygame.WINDOWEXPOSED)
    window.click("run")
    window.settle()
    yield "arena"
    window.click("earlier")
    yield "earlier"
    window.press(pygame.K_ESCAPE)


def study_tour(window: Driver) -> Iterator[str]:
    app = window.app
    for game, player in (("go", "mcts:sims=300"), ("othello", "alphabeta:depth=4")):
        app.launcher.open(
            Session(new_game(game, view_for(game).sample), player, player, app.worker, seed=1)
        )
        cursor = window.controller.tree.cursor + 1
        window.wait_until(lambda cursor=cursor: window.controller.tree.cursor > cursor)
        window.press(pygame.K_SPACE, pygame.K_COMMA)
        yield f"{game}-overlay"
    window.press(pygame.K_w)
    yield "why"
    window.press(pygame.K_i)
    window.wait_until(lambda: window.screen.analysis.result)
    yield "analysis"
    window.press(pygame.K_o)
    window.wait_until(lambda: window.screen.tabs["Openings"].continuations is not None)
    yield "openings"
    window.press(pygame.K_j)
    yield "jump"
    window.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    window.press(pygame.K_e)
    yield "arranging"
    app.launcher.start_at(new_game("tictactoe", "a1 b1 b2 c1 c2 a3"), "human", "level:2")
    window.press(pygame.K_u)
    window.wait_until(lambda: window.screen.review.reviewer.review.is_finished)
    window.press(pygame.K_b)
    yield "review"
    app.navigator.push(routes.study_of(GameTree.from_position(new_game("go", "A1 E5 B2"))))
    window.wait_until(lambda: window.screen.analysis.result)
    yield "go-analysis"
    window.click("overlay People")
    yield "people"
    window.click("analyst")
    window.click(_("Engines…"))
    yield "engines"
    window.press(pygame.K_ESCAPE, pygame.K_u)
    window.wait_until(lambda: window.find("mistake 0"))
    window.press(pygame.K_HOME)
    yield "go-review"


def improving_tour(window: Driver) -> Iterator[str]:
    app = window.app
    app.launcher.start_at(new_game("tictactoe", "a1 b2 b1"), "level:4", "human")
    window.press(pygame.K_c, pygame.K_h, pygame.K_h)
    window.settle()
    yield "hint"
    window.play("a3")
    window.settle()
    yield "coach"
    window.press(pygame.K_c)
    for kind in ("My mistakes", "First steps", "Puzzles"):
        app.navigator.push(routes.Puzzles(kind, "go"))
        window.settle()
        yield kind.lower().replace(" ", "-")
    window.press(pygame.K_p)
    window.settle()
    yield "wrong-move"
    app.navigator.push(routes.Profile())
    window.settle()
    yield "profile"
    window.click("state")
    yield "stating"
    window.press(pygame.K_ESCAPE)


def explorer_tour(window: Driver) -> Iterator[str]:
    window.app.navigator.push(routes.Explorer())
    window.settle()
    exploration = window.screen.exploration
    for number, lesson in enumerate(lessons(), start=1):
        for page in range(len(lesson.pages)):
            yield f"lesson-{number}-{page + 1}"
            window.click("next page")
            window.settle()
    exploration.set_root(new_game("tictactoe"))
    window.settle()
    window.press(pygame.K_END)
    yield "explorer"
    window.press(pygame.K_c)
    window.wait_until(lambda: not window.screen.is_busy)
    yield "compare"


def students_tour(window: Driver) -> Iterator[str]:
    app = window.app
    app.navigator.push(routes.Practice())
    window.wait()
    window.click("answer")
    window.type("99")
    window.press(pygame.K_RETURN)
    yield "practice"
    window.click("method mcts")
    window.click("answer")
    yield "selection"
    app.navigator.push(routes.Sweep())
    window.screen.game = "tictactoe"
    window.wait()
    window.click("run")
    window.settle()
    yield "sweep"
    custom.allow(game := f"custom:{EXAMPLES / 'connect_four.py'}")
    app.launcher.start_at(new_game(game, "d6 d5 c6"), "human", "human")
    window.wait()
    yield "own-game"


def lab_tour(window: Driver) -> Iterator[str]:
    window.app.navigator.push(routes.Lab())
    window.wait()
    yield "queens"
    window.press(pygame.K_END)
    yield "stuck"
    window.click("problems 1")
    window.settle()
    window.press(pygame.K_RIGHT)
    yield "puzzle"
    window.screen.begin((2, 1, 3, 4, 5, 6, 7, 8, 0))
    window.settle()
    yield "unsolvable"
    window.click("problems 2")
    window.click("method annealing")
    window.press(*[pygame.K_RIGHT] * 20)
    yield "landscape"
    window.click("compare")
    window.settle()
    yield "comparison"
    window.press(pygame.K_ESCAPE)


def training_tour(window: Driver) -> Iterator[str]:
    app = window.app
    progress_file = ProgressFile(app.folder / "training" / "isolation")
    progress_file.write([Snapshot(100 * 3**n, 0.95 - n / 20, 0.3 + n / 15) for n in range(7)])
    app.navigator.push(routes.Train())
    window.wait()
    yield "untrained"
    window.click(_("New run"))
    yield "new-run"
    window.press(pygame.K_ESCAPE)
    for rate in (0.01, 0.001):
        start = window.screen.progress.start
        run = app.train_screen.trainer.add_run(start, Settings(rate=rate))
        figures = (
            (400 * n, 0, 0, 3.9 - n / 4, 0.6 - n * rate, 1, round(n * rate**0.3 * 700))
            for n in range(7)
        )
        run.snapshots = [network_run.Snapshot(*each) for each in figures]
        run.save()
        shutil.copy(shipped_network_file(start), run.model_of(run.snapshots[-1]))
    window.click("game othello")
    yield "patterns"
    window.click("game go")
    window.click(_("Map"))
    window.wait_until(lambda: "%" in window.text or fallback_note())
    yield "policy-map"
    window.click("map False")
    yield "value-map"
    window.click("more")
    yield "train-menu"
    window.click(_("Step through its search"))
    window.settle()
    if viewport := window.screen.exploration.viewport:
        window.screen.exploration.playback.seek(viewport.trace.find(Kind.SELECT, 6))
    window.wait()
    yield "puct"
    app.popups.close_all()
    window.press(pygame.K_ESCAPE)
    window.click("game isolation")
    window.click("tab Its games")
    yield "trained"
    window.click("more")
    window.click(_("Delete"))
    yield "start-over"
    window.press(pygame.K_ESCAPE)


def library_tour(window: Driver) -> Iterator[str]:
    app = window.app

    def do(*names: str) -> None:
        for name in names:
            window.click(name)
            window.settle()

    (app.folder / "lesson.sgf").write_text(LESSON + "(;B[aa];W[aa])", encoding="utf-8")
    app.drop([app.folder / "lesson.sgf"])
    window.settle()
    yield "library"
    do(_("See why"))
    yield "import-problems"
    do(_("Close"), _("Your record"))
    yield "record"
    do(_("Close"), "date")
    yield "menu"
    do(_("Between two dates…"))
    yield "dates"
    do(_("Close"), "result", _("No result"), "player", _("Machines only"))
    yield "filtered"
    do(_("Show all"))
    app.popups.open(
        FileDialog(app.popups, DialogKind.SAVE, _("Export games"), app.folder / "games.zip", print)
    )
    window.wait()
    yield "chooser"
    do(_("Close"), "이세돌 – 柯洁")
    window.press(pygame.K_RIGHT)
    window.wait()
    yield "comment"
    do(_("About"), "play on")
    yield "about"
    window.press(pygame.K_ESCAPE)
    do(_("Copy or save"))
    yield "share"
    window.press(pygame.K_ESCAPE)
    do(_("Delete"), "search")
    window.type("바둑")
    window.settle()
    yield "no-match"


def views(language: str, theme: str, size: str) -> Iterator[tuple[str, Driver]]:
    with tempfile.TemporaryDirectory() as folder:
        window = Driver(Path(folder), SIZES[size][0])
        try:
            window.app.settings.change(
                language=language, theme=theme, text_size=SIZES[size][1], motion=False
            )
            for name in tour(window):
                window.send(pygame.WINDOWLEAVE)
                yield name, window
        finally:
            window.close()


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for look in itertools.product(LANGUAGES, THEMES, SIZES):
        for name, window in views(*look):
            window.save(folder / f"{'-'.join(look)}-{name}.png")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
