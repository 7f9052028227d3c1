"""The system's file dialogs. They block, so they must be called on a background thread."""

import os
import shutil
import subprocess
import sys
from enum import Enum, auto
from pathlib import Path

from plyground.system import programs
from plyground.system.tasks import Checkpoint

CANCELLED = 1
"""The exit status of osascript, zenity and kdialog when the user cancels."""

# What the user typed and the paths come in as arguments, and never into the script.
_APPLE_SCRIPT = """on run argv
activate
set {wanted, heading, dir, suggestion} to argv
set dir to POSIX file dir
if wanted is "SAVE" then
set picked to {choose file name with prompt heading default location dir default name suggestion}
else if wanted is "FOLDER" then
set picked to {choose folder with prompt heading default location dir}
else
set picked to choose file with prompt heading default location dir with multiple selections allowed
end if
set answer to ""
repeat with one in picked
set answer to answer & POSIX path of one & linefeed
end repeat
return answer
end run"""


class DialogKind(Enum):
    FILES = auto()
    FOLDER = auto()
    SAVE = auto()


def ask(
    kind: DialogKind, title: str, folder: Path, name: str, checkpoint: Checkpoint
) -> list[Path] | None:
    """The paths that the user picks: empty if they cancel, and None if no dialog can be shown."""
    if os.environ.get("SDL_VIDEODRIVER") in ("dummy", "offscreen"):
        return None
    if sys.platform == "win32":
        return None if kind is DialogKind.FOLDER else _ask_windows(kind, title, folder, name)
    command = command_for(kind, title, folder, name)
    if command is None:
        return None
    try:
        quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = programs.start(command, stdout=subprocess.PIPE, **quiet)
    except OSError:
        return None
    with process:
        try:
            answer = _wait_for(process, checkpoint)
        finally:
            process.kill()
    if process.returncode not in (0, CANCELLED):
        return None
    return [Path(os.fsdecode(line)) for line in answer.split(b"\n") if line]


def command_for(kind: DialogKind, title: str, folder: Path, name: str) -> list[str] | None:
    start = f"{folder.absolute()}/{name}"
    if sys.platform == "darwin":
        return ["osascript", "-e", _APPLE_SCRIPT, kind.name, title, str(folder.absolute()), name]
    zenity = {
        DialogKind.FILES: ["--multiple", "--separator=\n"],
        DialogKind.FOLDER: ["--directory"],
        DialogKind.SAVE: ["--save", "--confirm-overwrite"],
    }
    kdialog = {
        DialogKind.FILES: ["--multiple", "--separate-output", "--getopenfilename"],
        DialogKind.FOLDER: ["--getexistingdirectory"],
        DialogKind.SAVE: ["--getsavefilename"],
    }
    commands = [
        ["zenity", "--file-selection", f"--title={title}", f"--filename={start}", *zenity[kind]],
        ["kdialog", "--title", title, *kdialog[kind], start],
    ]
    if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        commands.reverse()
    return next((command for command in commands if shutil.which(command[0])), None)


def _wait_for(process: subprocess.Popen[bytes], checkpoint: Checkpoint) -> bytes:
    while True:
        try:
            return process.communicate(timeout=0.1)[0]
        except subprocess.TimeoutExpired:
            checkpoint()


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _BUFFER_LENGTH = 1 << 18
    _EXPLORER, _KEEP_DIRECTORY, _PATH_MUST_EXIST, _NO_READ_ONLY_BOX = 0x80000, 0x8, 0x800, 0x4
    _ASK_TO_OVERWRITE, _SEVERAL, _FILE_MUST_EXIST = 0x2, 0x200, 0x1000

    class _OpenFileName(ctypes.Structure):
        _fields_ = (
            ("size", wintypes.DWORD),
            ("owner", wintypes.HWND),
            ("instance", wintypes.HINSTANCE),
            ("filter", wintypes.LPCWSTR),
            ("custom_filter", wintypes.LPWSTR),
            ("max_custom_filter", wintypes.DWORD),
            ("filter_index", wintypes.DWORD),
            ("file", wintypes.LPVOID),
            ("max_file", wintypes.DWORD),
            ("file_title", wintypes.LPWSTR),
            ("max_file_title", wintypes.DWORD),
            ("folder", wintypes.LPCWSTR),
            ("title", wintypes.LPCWSTR),
            ("flags", wintypes.DWORD),
            ("file_offset", wintypes.WORD),
            ("extension_offset", wintypes.WORD),
            ("default_extension", wintypes.LPCWSTR),
            ("custom_data", wintypes.LPARAM),
            ("hook", wintypes.LPVOID),
            ("template", wintypes.LPCWSTR),
            ("reserved", wintypes.LPVOID),
            ("reserved_too", wintypes.DWORD),
            ("more_flags", wintypes.DWORD),
        )

    def _ask_windows(kind: DialogKind, title: str, folder: Path, name: str) -> list[Path] | None:
        dialogs, answer = ctypes.windll.comdlg32, ctypes.create_unicode_buffer(name, _BUFFER_LENGTH)
        flags = _ASK_TO_OVERWRITE if kind is DialogKind.SAVE else _SEVERAL | _FILE_MUST_EXIST
        request = _OpenFileName(
            size=ctypes.sizeof(_OpenFileName),
            file=ctypes.addressof(answer),
            max_file=_BUFFER_LENGTH,
            folder=str(folder),
            title=title,
            flags=flags | _EXPLORER | _KEEP_DIRECTORY | _PATH_MUST_EXIST | _NO_READ_ONLY_BOX,
            default_extension=Path(name).suffix[1:] or None,
        )
        show = dialogs.GetSaveFileNameW if kind is DialogKind.SAVE else dialogs.GetOpenFileNameW
        if not show(ctypes.byref(request)):
            return None if dialogs.CommDlgExtendedError() else []
        if kind is DialogKind.SAVE:
            return [Path(answer.value)]
        # Several files come as their folder and then their names.
        first, *names = ctypes.wstring_at(answer, _BUFFER_LENGTH).split(chr(0) * 2)[0].split(chr(0))
        return [Path(first, name) for name in names] or [Path(first)]
