"""Plyground's entry in the applications menu of a Linux desktop."""

import re
import shutil
import sys
from pathlib import Path

import platformdirs

from plyground.system.paths import ICON
from plyground.system.programs import IS_FROZEN

ENTRY = """\
[Desktop Entry]
Type=Application
Name=Plyground
GenericName=Board games
GenericName[ko]=보드게임
GenericName[ja]=ボードゲーム
Comment=Play Go, Othello, Gomoku, Isolation and Tic-tac-toe against the machine
Comment[ko]=컴퓨터와 바둑, 오델로, 아이솔레이션, 틱택토를 둡니다
Comment[ja]=コンピューターと囲碁、オセロ、アイソレーション、三目並べで対局します
Keywords=go;baduk;weiqi;othello;reversi;바둑;囲碁;
Categories=Game;BoardGame;
Icon=plyground
Exec={command}
Terminal=false
StartupWMClass=plyground
"""


def add() -> Path:
    """Writes the entry and its icon, for this user alone, and returns the entry's path."""
    entry, icon = _paths()
    if IS_FROZEN:
        command = [str(Path(sys.executable).with_name("Plyground"))]
    else:
        command = [sys.executable, "-P", "-m", "plyground"]
    for path in (entry, icon):
        path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(ICON, icon)
    # Desktops look for the program before they undo the quoting of a percent sign.
    words = ["env", *command] if "%" in command[0] else command
    text = ENTRY.format(command=" ".join(map(_quoted, words)))
    entry.write_text(text, encoding="utf-8", errors="surrogateescape")
    return entry


def remove() -> Path:
    entry, icon = _paths()
    entry.unlink(missing_ok=True)
    icon.unlink(missing_ok=True)
    return entry


def _paths() -> tuple[Path, Path]:
    data = platformdirs.user_data_path()
    return data / "applications/plyground.desktop", data / "icons/hicolor/scalable/apps" / ICON.name


def _quoted(word: str) -> str:
    """Escapes a word as the Desktop Entry Specification asks: as an argument, then as a string."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r") + '"'
