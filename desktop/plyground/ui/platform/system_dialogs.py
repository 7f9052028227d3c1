"""The system's own dialogs for files. They block, so they are called on an errand's thread."""

import os
import shutil
import subprocess
import sys
from enum import Enum, auto
from pathlib import Path

from plyground.system import programs
from plyground.system.tasks import Checkpoint

CANCELLED = 1
"""The exit status of each of the programs."""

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


class Want(Enum):
    FILES = auto()
    FOLDER = auto()
    SAVE = auto()


def ask(
    want: Want, title: str, folder: Path, name: str, checkpoint: Checkpoint
) -> list[Path] | None:
    """Empty if the user cancels. None where the system has no such dialog, or it fails."""
    if os.environ.get("SDL_VIDEODRIVER") in ("dummy", "offscreen"):
        return None
    if sys.platform == "win32":
        return None if want is Want.FOLDER else _ask_windows(want, title, folder, name)
    command = command_for(want, title, folder, name)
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


def command_for(want: Want, title: str, folder: Path, name: str) -> list[str] | None:
    start = f"{folder.absolute()}/{name}"
    if sys.platform == "darwin":
        return ["osascript", "-e", _APPLE_SCRIPT, want.name, title, str(folder.absolute()), name]
    zenity = {
        Want.FILES: ["--multiple", "--separator=\n"],
        Want.FOLDER: ["--directory"],
        Want.SAVE: ["--save", "--confirm-overwrite"],
    }
    kdialog = {
        Want.FILES: ["--multiple", "--separate-output", "--getopenfilename"],
        Want.FOLDER: ["--getexistingdirectory"],
        Want.SAVE: ["--getsavefilename"],
    }
    commands = [
        ["zenity", "--file-selection", f"--title={title}", f"--filename={start}", *zenity[want]],
        ["kdialog", "--title", title, *kdialog[want], start],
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

    _LETTERS = 1 << 18
    _EXPLORER, _KEEP_DIRECTORY, _PATH_MUST_EXIST, _NO_READ_ONLY_BOX = 0x80000, 0x8, 0x800, 0x4
    _ASK_TO_OVERWRITE, _SEVERAL, _FILE_MUST_EXIST = 0x2, 0x200, 0x1000

    class _OpenFileName(ctypes.Structure):
        _fields_ = (
            ("size", wintypes.DWORD),
            ("owner", wintypes.HWND),
            ("instance", wintypes.HINSTANCE),
            ("filter", wintypes.LPCWSTR),
            ("custom_filter", wintypes.LPWSTR),
            ("custom_filter_letters", wintypes.DWORD),
            ("filter_index", wintypes.DWORD),
            ("file", wintypes.LPVOID),
            ("file_letters", wintypes.DWORD),
            ("file_title", wintypes.LPWSTR),
            ("file_title_letters", wintypes.DWORD),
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

    def _ask_windows(want: Want, title: str, folder: Path, name: str) -> list[Path] | None:
        dialogs, answer = ctypes.windll.comdlg32, ctypes.create_unicode_buffer(name, _LETTERS)
        flags = _ASK_TO_OVERWRITE if want is Want.SAVE else _SEVERAL | _FILE_MUST_EXIST
        request = _OpenFileName(
            size=ctypes.sizeof(_OpenFileName),
            file=ctypes.addressof(answer),
            file_letters=_LETTERS,
            folder=str(folder),
            title=title,
            flags=flags | _EXPLORER | _KEEP_DIRECTORY | _PATH_MUST_EXIST | _NO_READ_ONLY_BOX,
            default_extension=Path(name).suffix[1:] or None,
        )
        show = dialogs.GetSaveFileNameW if want is Want.SAVE else dialogs.GetOpenFileNameW
        if not show(ctypes.byref(request)):
            return None if dialogs.CommDlgExtendedError() else []
        if want is Want.SAVE:
            return [Path(answer.value)]
        # Several files come as their folder and then their names.
        first, *names = ctypes.wstring_at(answer, _LETTERS).split(chr(0) * 2)[0].split(chr(0))
        return [Path(first, name) for name in names] or [Path(first)]
