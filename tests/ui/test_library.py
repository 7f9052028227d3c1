"""Keeping games, the library's screen, replays, and the ways in and out."""

import os
import sqlite3
import threading
from contextlib import closing

import pygame
import pytest

from plyground import Side
from plyground.records import charsets
from plyground.records.library import importing
from plyground.records.library.filters import Filter
from plyground.records.library.store import FILE_NAME, Library
from plyground.ui.platform import clipboard, system_dialogs
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.screens.library.rows import CARD
from plyground.ui.services.importer import CHARSET_LABELS
from tests.records.samples import GGF, LESSON, SGF, moves, read

CTRL = pygame.KMOD_CTRL


@pytest.fixture
def kept(tmp_path):
    """The moves and the result of each game in the library, oldest first."""

    def kept_():
        with Library(tmp_path) as library:
            records = [read(text) for _, text in library.texts(Filter())]
        return [(moves(record), record.info.result) for record in records]

    return kept_


@pytest.fixture
def files(tmp_path, monkeypatch):
    folder = tmp_path / "files"
    folder.mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    (folder / "lesson.sgf").write_text(LESSON, encoding="utf-8")
    (folder / "more.txt").write_text(GGF + SGF.format(name="ひかる") + "(;B[aa];W[aa])", "utf-8")
    return folder


def drop(window, *paths):
    for path in paths:
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    window.settle()


def do(window, *names):
    for name in names:
        window.click(name)
        window.settle()


def listed(window):
    cards = [control for control in window.app.controls.all if " – " in control.label]
    return [card.label for card in cards]


def test_each_move_is_saved_and_continue_resumes_the_game(files, start_game, open_window, kept):
    window = start_game("othello")
    assert kept() == []
    window.play("f5 d6 c3")
    assert kept() == [("f5 d6 c3", "")]
    window.press(pygame.K_z)
    window = open_window()
    window.click("Continue")
    assert (window.controller.tree.cursor, window.controller.tree.line[-1].number) == (2, 3)
    window.play("c5")
    window.click("Resign")
    assert kept() == [("f5 d6 c5", "B+R")]
    window.click("Rematch")
    assert window.position.moves == []
    assert open_window().find("Continue") is None


def test_every_game_of_a_series_is_saved(start_game, kept):
    window = start_game("tictactoe", "random", "random", games=3)
    window.wait_until(lambda: window.app.sessions.current.is_over)
    assert [bool(result) for _, result in kept()] == [True] * 3


def test_a_counted_game_is_saved_with_its_result(start_game, kept):
    window = start_game("go:size=5,komi=0.5", moves="C1 D1 C2 D2 C3 D3 C4 D4 C5 D5")
    window.play("pass pass")
    window.settle()
    window.click("Accept")
    assert kept()[0][1] == "B+4.5"


def test_play_goes_on_while_the_library_is_locked_and_is_saved_after(start_game, tmp_path, kept):
    window = start_game("tictactoe")
    window.play("a1")
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        window.play("b1")
        assert "locked by another program" in window.text
        window.click("Close")
        window.play("c1")
        assert (window.app.popups.dialogs, bool(window.find("Not saved"))) == ([], True)
        start_game("tictactoe").play("c3")
    window.wait(5)
    assert (kept(), window.find("Not saved")) == ([("a1 b1 c1", ""), ("c3", "")], None)


def test_a_damaged_library_stops_neither_play_nor_opening_a_file(files, tmp_path, open_window):
    (tmp_path / FILE_NAME).write_text("damaged" * 99)
    window = open_window()
    do(window, "Library")
    assert "is damaged" in window.text
    drop(window, files / "lesson.sgf")
    do(window, "Close", "Play on", "Two people")
    window.play("D4")
    assert "not being saved" in window.text
    assert (tmp_path / FILE_NAME).read_text() == "damaged" * 99


def test_a_dropped_folder_is_imported_and_its_bad_game_is_reported(files, window):
    drop(window, files)
    assert listed(window) == ["ひかる – White", "a – b", "이세돌 – 柯洁"]
    assert "3 added · 1 failed" in window.text
    window.click("See why")
    assert "more.txt · game 3 Move 2 is on A19" in window.text.replace("more. txt", "more.txt")
    drop(window, files)
    assert "0 added · 3 there already" in window.text


def test_an_import_shows_progress_and_can_be_cancelled(files, window, monkeypatch, kept):
    (files / "many.sgf").write_text("".join(SGF.format(name=n) for n in range(50)))
    added, go_on, add = threading.Event(), threading.Event(), Library.add

    def slowly(library, records):
        answer = add(library, records)
        added.set()
        go_on.wait()
        return answer

    monkeypatch.setattr(importing, "BATCH_GAMES", 10)
    monkeypatch.setattr(Library, "add", slowly)
    window.send(pygame.DROPFILE, file=str(files / "many.sgf"))
    added.wait()
    window.wait()
    assert "Importing…" in window.text
    window.click("Cancel")
    go_on.set()
    window.settle()
    assert ("Cancelled · 10 added" in window.text, len(kept())) == (True, 10)


def test_searching_with_an_input_method(files, window):
    drop(window, files)
    window.click("Search by name")
    window.type("이")
    window.send(pygame.TEXTEDITING, text="세")
    window.press(pygame.K_m, pygame.K_BACKSPACE)
    window.settle()
    assert (listed(window), window.app.settings.current.sound) == (["이세돌 – 柯洁"], True)
    window.type("세")
    window.press(pygame.K_a, mod=CTRL)
    window.type("ヒカx")
    window.press(pygame.K_BACKSPACE)
    window.settle()
    assert listed(window) == ["ひかる – White"]
    do(window, "Clear")
    assert len(listed(window)) == 3


@pytest.mark.parametrize(
    ("menu", "choice", "found"),
    [
        ("All games", "Othello", ["a – b"]),
        ("All ranks", "Dan", ["이세돌 – 柯洁"]),
        ("All results", "Second side wins", ["이세돌 – 柯洁"]),
        ("All players", "You", []),
        ("All dates", "Today", []),
    ],
)
def test_filters(files, window, menu, choice, found):
    drop(window, files)
    do(window, menu, choice)
    assert listed(window) == found
    do(window, "Show all")
    assert len(listed(window)) == 3


def test_between_two_dates(files, window):
    drop(window, files)
    do(window, "All dates", "Between two dates…", "until")
    window.type("2016-03")
    do(window, "Close")
    assert listed(window) == ["이세돌 – 柯洁"]


def test_a_long_list_scrolls_to_its_end_by_keyboard(files, window):
    (files / "many.sgf").write_text("".join(SGF.format(name=f"p{n}") for n in range(700)))
    drop(window, files / "many.sgf")
    window.press(pygame.K_END)
    window.settle()
    last = window.find("p0 – White").box
    assert (last.h, window.frame.bounds.contains(last)) == (CARD, True)
    window.press(pygame.K_LEFT, pygame.K_RETURN)
    window.settle()
    assert window.screen.route.record.info.first == "p1"


def test_deleting_and_undoing(files, window, kept):
    drop(window, files)
    window.hover(window.find("a – b").box.center)
    do(window, "Delete", "Delete these games", "Delete 2 games")
    assert (kept(), "No games yet" in window.text) == ([], True)
    do(window, "Undo deleting", "Undo deleting")
    assert len(listed(window)) == len(kept()) == 3


def test_the_record_against_each_opponent_leads_to_those_games(files, start_game):
    for opponent in ("random", "random", "minimax:depth=1"):
        window = start_game("tictactoe", "human", opponent, moves="a1 a2 b1 b2")
        window.play("c1")
    window.press(pygame.K_l, mod=CTRL)
    do(window, "Your record")
    assert "2 0 0 Random" in window.text
    do(window, "Random")
    assert listed(window) == ["You – Random"] * 2
    do(window, "Show all", "Search by name")
    window.type("you mini")
    window.settle()
    assert listed(window) == ["You – Minimax"]


def test_a_record_has_comments_and_variations_and_plays_on(files, window, kept):
    drop(window, files / "lesson.sgf")
    assert "Look at A." in window.text
    window.press(pygame.K_RIGHT)
    window.press(pygame.K_2)
    assert "An idea." in window.text
    window.press(pygame.K_0)
    window.click_at(window.point_of(20, window.screen.tree.position))
    assert "The main line." in window.text
    do(window, "Play on", "Play as Black")
    assert window.controller.humans == [Side.FIRST]
    window.play("B2")
    assert kept()[-1][0] == "E5 C7 B2"
    assert window.position.cells()[0] == 1


def test_an_unfinished_game_is_continued_from_the_library(files, start_game, kept):
    start_game("isolation").play("a1")
    window = start_game("tictactoe")
    window.play("a1")
    window.press(pygame.K_l, mod=CTRL)
    window.settle()
    do(window, "game 1", "Continue")
    window.play("b2")
    assert kept() == [("a1 b2", ""), ("a1", "")]


def test_copy_and_paste(files, start_game, kept):
    window = start_game("othello")
    window.play("f5 d6")
    do(window, "Copy or save", "Copy the moves only")
    assert clipboard.get() == "f5d6"
    window.press(pygame.K_c, pygame.K_v, mod=CTRL)
    window.settle()
    assert (moves(window.screen.route.record), len(kept())) == ("f5 d6", 1)
    clipboard.put((files / "lesson.sgf").as_uri())
    window.press(pygame.K_v, mod=CTRL)
    window.settle()
    assert "Look at A." in window.text


def test_pasting_nonsense_leaves_the_table_alone(start_game):
    window = start_game("go")
    clipboard.put("Dear diary")
    window.press(pygame.K_v, mod=CTRL)
    window.settle()
    assert "It holds no game" in window.text
    window.click("Close")
    assert window.find("Resign")


def test_saving_a_picture_and_a_game_and_asking_before_replacing(files, window):
    drop(window, files / "lesson.sgf")
    do(window, "Copy or save", "Save the board as a picture…", "Save")
    picture = pygame.image.load(next(files.glob("*.png")))
    assert picture.size == (1200, 1200)
    assert max(picture.get_at((100, 230))[:3]) < 80 < min(picture.get_at((1090, 1090))[:3])
    do(window, "Copy or save", "Save the game…", "lesson.sgf", "Save")
    assert (files / "lesson.sgf").read_text("utf-8") == LESSON
    do(window, "Replace")
    assert (files / "lesson.sgf").read_bytes() == read(LESSON).text


def test_importing_and_exporting_through_our_own_file_dialog(files, window):
    do(window, "Library", "Import", "A folder…", "Import this folder")
    do(window, "All games", "Go", "Export these games", "files", "Save")
    assert "Saved 2 games to games.sgf." in window.text
    assert (files / "games.sgf").read_bytes().count(b"GM[1]") == 2


def test_enter_saves_under_the_suggested_name(files, window):
    drop(window, files)
    do(window, "Export these games")
    window.press(pygame.K_RETURN)
    window.wait_until(lambda: "Saved 3 games to games.sgf." in window.text)
    assert (files / "games.sgf").read_bytes().count(b"(;FF[4]") == 3


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
@pytest.mark.parametrize(("status", "answered"), [(0, True), (255, False)])
def test_the_systems_dialog_gets_paths_as_arguments(tmp_path, monkeypatch, status, answered):
    script = tmp_path / "zenity"
    script.write_text(f'#!/bin/sh\nprintf "%s\\n" "${{3#--filename=}}"\nexit {status}\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    monkeypatch.setattr(system_dialogs.sys, "platform", "linux")
    name = "$(바둑) 'a'.sgf"
    found = system_dialogs.ask(DialogKind.SAVE, "Save", tmp_path, name, lambda: None)
    assert found == ([tmp_path / name] if answered else None)


def test_a_guessed_name_is_noted(files, open_window):
    window = open_window()
    for number, name in enumerate(("이세돌", "박정환", "신진서")):
        (files / f"{number}.sgf").write_bytes(SGF.format(name=name).encode("cp949"))
    drop(window, files / "0.sgf")
    assert "charset is guessed as CP949" in window.text
    drop(window, files / "1.sgf", files / "2.sgf")
    assert "2 added · names guessed: 2" in window.text
    do(window, "See notes")
    assert "and likewise 1 more" in window.text
    assert "charset is guessed as CP949" in window.text


def test_wrong_names_are_corrected_without_duplicates(files, open_window):
    window = open_window()
    for number, name in enumerate(("Иван", "Ольга")):
        (files / f"{number}.sgf").write_bytes(SGF.format(name=name).encode("koi8-r"))
    drop(window, files / "0.sgf")
    assert "Иван" not in window.text
    do(window, "Wrong names?", "Cyrillic (KOI8-R)")
    assert "Иван" in window.text
    drop(window, files / "0.sgf", files / "1.sgf")
    assert "1 added · 1 there already" in window.text
    do(window, "Wrong names?", "Korean (EUC-KR)", "Wrong names?", "Cyrillic (KOI8-R)")
    assert "0 added · names updated: 2" in window.text
    assert [label.partition(" – ")[0] for label in listed(window)] == ["Ольга", "Иван"]


def test_every_charset_that_is_corrected_is_offered():
    assert set(CHARSET_LABELS) == set(charsets.COMMON)
