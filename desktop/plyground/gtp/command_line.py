"""The command line that starts an engine: `[cd FOLDER &&] PROGRAM ARGUMENT...`."""

import os
import shlex
import shutil
from contextlib import suppress
from io import StringIO
from pathlib import Path, PurePath
from typing import NamedTuple

from plyground.errors import SpecError

GAMES_FOLDER = "/usr/games"
"""The folder where Debian puts engines. It is not on every user's PATH."""


class CommandLine(NamedTuple):
    """A program with its arguments, and the folder to run it in, if not the current one."""

    words: list[str]
    folder: str | None = None

    @property
    def name(self) -> str:
        return PurePath(self.words[0]).name

    @property
    def lacks_folder(self) -> bool:
        return self.folder is not None and not os.path.isdir(self.folder)  # noqa: PTH112 - never raises

    def find_program(self) -> str | None:
        """The program's path. It is looked for in the folder first."""
        if self.folder is None:
            return find_program(self.words[0])
        found = shutil.which(str(Path(self.folder, self.words[0]).absolute()))
        if found is None and self.name == self.words[0]:
            found = find_program(self.name)
        return found and str(Path(found).absolute())


def parse_command(line: str) -> CommandLine:
    """Splits a command line as a shell does, and expands `~`."""
    folder, command = split_folder(line)
    try:
        words = list(_lexer(StringIO(command)))
    except ValueError as error:
        raise SpecError(f"gtp: the command cannot be read: {str(error).lower()}") from None
    if not words or not words[0]:
        raise SpecError("gtp needs a command, as in gtp:gnugo --mode gtp")
    if words[0] == "cd":
        raise SpecError('gtp: a working folder is written as in gtp:cd "FOLDER" && COMMAND')
    expand = os.path.expanduser  # A Path would change "./".
    return CommandLine([expand(word) for word in words], expand(folder) or None)


def split_folder(line: str) -> tuple[str, str]:
    """The working folder, which is empty if the line names none, and the rest of the line."""
    lexer = _lexer(text := StringIO(line))
    with suppress(ValueError):
        if lexer.get_token() == "cd" and (folder := lexer.get_token()) and next(lexer, "") == "&&":
            return folder, line[text.tell() :].strip()
    return "", line


def join_folder(folder: str, command: str) -> str:
    """The opposite of `split_folder`."""
    if not folder:
        return command
    quoted = '"' + folder.replace('"', "") + '"' if os.name == "nt" else shlex.quote(folder)
    return f"cd {quoted} && {command}".rstrip()


def find_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path=GAMES_FOLDER)


def _lexer(line: StringIO) -> shlex.shlex:
    """A reader of words, as a shell has. On Windows a backslash is no escape, for paths."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape, lexer.quotes = "", '"'
    return lexer
