"""The settings, in their file and in the window."""

import errno
import json
import os
import subprocess
import sys
from dataclasses import replace

import pygame
import pytest

from plyground.ui.platform import sounds
from plyground.ui.services.settings import ProblemKind, Settings, SettingsFile, SettingsStore, Setup

VERSION_1 = """{
  "version": 1, "language": "ko", "theme": "light", "text_size": 1.15, "sound": false,
  "motion": false, "may_resign": false, "full_screen": true, "speed": 4,
  "setups": {"go": {"game": "go:size=13", "playing": ["mcts:sims=500", "human"],
                    "watching": ["random", "minimax:depth=2"], "games": 10}}
}"""
SETUP = Setup("go:size=13", ("mcts:sims=500", "human"), ("random", "minimax:depth=2"), 10)
SETTINGS = Settings("ko", "light", 1.15, False, False, False, True, 4, {"go": SETUP})


@pytest.fixture
def file(tmp_path):
    return SettingsFile(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole(file, encoding):
    file.path.write_text(VERSION_1, encoding=encoding)
    assert file.load() == SETTINGS
    assert not file.problems


def test_what_is_saved_comes_back(file):
    added = {
        "move_numbers": True,
        "coach": True,
        "may_ponder": True,
        "engines": {"카타고": "cd go && katago gtp"},
        "analyst": "카타고",
    }
    file.save(replace(SETTINGS, **added))
    expected = json.loads(VERSION_1) | added | {"version": 2}
    expected["setups"]["go"] |= {"clock": "", "has_opening": False, "players": []}
    assert json.loads(file.path.read_text()) == expected
    assert file.load() == replace(SETTINGS, **added)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00\xfe",
        b"[]",
        b"[" * 100_000,
        b'{"theme": "dark"}',
        b'{"version": "1"}',
        b'{"version": 1, "theme": "pink"}',
        b'{"version": 1, "setups": 3}',
        VERSION_1[:150].encode(),
        VERSION_1.replace("size=13", "size=99").encode(),
        VERSION_1.replace("go:size=13", "othello").encode(),
        VERSION_1.replace('"random", ', "").encode(),
        VERSION_1.replace('"games": 10', '"games": 0').encode(),
    ],
    ids=lambda content: str(len(content)),
)
def test_a_damaged_file_is_set_aside(file, content):
    for number in (1, 2):
        file.path.write_bytes(content)
        assert file.load() == Settings()
        problem = file.problems.pop()
        assert problem.kind is ProblemKind.DAMAGED
        assert problem.path.name == f"settings.damaged-{number}.json"
        assert problem.path.read_bytes() == content


def test_a_newer_file_is_never_overwritten(file):
    file.path.write_text('{"version": 3}')
    file.load()
    file.save(SETTINGS)
    assert file.path.read_text() == '{"version": 3}'
    assert [problem.kind for problem in file.problems] == [ProblemKind.NEWER]


def test_a_failed_write_leaves_the_old_file(file, monkeypatch):
    def fill_the_disk(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.save(SETTINGS)
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    file.save(Settings())
    assert file.load() == SETTINGS
    assert list(file.path.parent.glob("settings*")) == [file.path]
    assert file.problems[0].cause == "No space left on device"


def test_the_window_reports_a_damaged_file(open_window, tmp_path):
    (tmp_path / "settings.json").write_text("{")
    window = open_window()
    assert "damaged" in window.text
    window.click("Close")
    assert window.find("go play")


def test_a_folder_that_cannot_be_written_is_mentioned_once(open_window, tmp_path):
    (tmp_path / "file").touch()
    window = open_window(tmp_path / "file" / "folder")
    window.click("Mute")
    window.wait()
    assert "cannot be saved" in window.text
    window.click("Close")
    window.click("Sound on")
    window.click("tictactoe play")
    window.play("b2")
    assert len(window.position.moves) == 1


def test_theme_and_text_size_change_at_once_and_last(open_window):
    window = open_window()
    window.click("Settings")
    window.click("Light")
    window.click("Largest")
    window = open_window()
    assert min(window.app.display.surface.get_at((0, 0))[:3]) > 200
    assert window.frame.scale == pytest.approx(1.3)


def test_the_question_mark_lists_the_keys(window):
    window.send(pygame.KEYDOWN, key=pygame.K_MINUS, mod=pygame.KMOD_SHIFT, unicode="?")
    assert "Move the cursor" in window.text
    window.press(pygame.K_ESCAPE)
    assert "Move the cursor" not in window.text


def test_moves_make_sounds_unless_muted(start_game, monkeypatch):
    heard = []
    monkeypatch.setattr(sounds.SoundPlayer, "play", lambda _self, name: heard.append(name))
    window = start_game("go:size=5")
    window.play("A2 A1 B1 B1")
    window.click("Mute")
    window.play("E5")
    assert heard == ["move", "move", "capture", "refusal"]


def test_with_no_audio_device_sounds_are_skipped(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "there-is-none")
    speaker = sounds.SoundPlayer()
    speaker.play("move")
    speaker.close()
    assert not pygame.mixer.get_init()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_one_line_says_what_to_do():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "plyground"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert run.stderr.splitlines()[-1].startswith("plyground: there is no display")
    assert "Traceback" not in run.stderr


def test_two_windows_keep_each_others_changes(tmp_path):
    def change_setup(store, game, /, **values):
        store.set_setup(game, replace(store.setup_of(game), **values))

    first, second = (SettingsStore(tmp_path, lambda: None) for _ in range(2))
    first.change(theme="light", speed=2)
    change_setup(first, "go", game="go:size=13")
    change_setup(first, "othello", games=4)
    first.save()
    second.change(language="ko", speed=4)
    change_setup(second, "go", playing=("random", "human"))
    change_setup(second, "isolation", games=6)
    second.save()
    first.change(sound=False)
    first.save()
    kept = SettingsStore(tmp_path, lambda: None).current
    assert (kept.theme, kept.language, kept.sound, kept.speed) == ("light", "ko", False, 4)
    assert (kept.setups["go"].game, kept.setups["go"].playing) == (
        "go:size=13",
        ("random", "human"),
    )
    assert (kept.setups["othello"].games, kept.setups["isolation"].games) == (4, 6)


def test_settings_that_a_newer_release_writes_meanwhile_are_left_alone(tmp_path):
    store = SettingsStore(tmp_path, lambda: None)
    store.file.path.write_text('{"version": 99}')
    store.change(theme="light")
    store.save()
    assert store.file.path.read_text() == '{"version": 99}'
    assert [problem.kind.name for problem in store.file.problems] == ["NEWER"]
