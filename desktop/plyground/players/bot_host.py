"""The process in which a user's bot runs. It reads a position a line, and answers in JSON."""

import base64
import json
import operator
import os
import pickle
import random
import runpy
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from plyground.games import Position

FLAG = "--be-bot"
FUNCTION = "choose_move"
MAX_MESSAGE = 300


def serve(path: Path, seed: int) -> int:
    # The pipes become ours alone, so that the bot may print and read as it likes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, lines), daemon=True).start()
    random.seed(seed)
    sys.path.insert(0, str(path.parent))
    sys.argv, sys.dont_write_bytecode = [str(path)], True
    choose = None
    while True:
        position = pickle.loads(base64.b64decode(lines.get()))  # Plyground itself wrote it.
        try:
            choose = choose or _function_in(path)
            answer = _as_answer(choose(position))
        except BaseException as error:
            answer = {"error": _described(error, path)[:MAX_MESSAGE]}
        answers.write(json.dumps(answer).encode() + b"\n")


def _listen(requests: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    """Ends the process when Plyground goes, even if the bot is in an endless loop."""
    for line in requests:
        lines.put(line)
    os._exit(0)


def _function_in(path: Path) -> Callable[[Position], object]:
    function: Callable[[Position], object] | None = runpy.run_path(str(path)).get(FUNCTION)
    if not callable(function):
        raise NameError(f"the file defines no function {FUNCTION}(position)")
    return function


def _as_answer(move: Any) -> dict[str, object]:
    if isinstance(move, str):
        return {"move": move[:MAX_MESSAGE]}
    if isinstance(move, bool) or not hasattr(move, "__index__") or int(move).bit_length() > 64:
        raise TypeError(f"{FUNCTION} returned {type(move).__name__}, not a move")
    return {"move": operator.index(move)}


def _described(error: BaseException, path: Path) -> str:
    """An error as text, with the last line of the user's own file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    words = f"{type(error).__name__}: {error}".removesuffix(": ")
    return f"line {lines[-1]}: {words}" if lines else words
