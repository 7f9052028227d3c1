"""Stands in for `python -m ziglang` under Wine, where Zig cannot run, by calling Linux's Zig."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path


def linux_path(word: str) -> str:
    return word.replace("Z:\\", "/").replace("\\", "/")


# Wine starts a Linux program, but can neither wait for it nor read what it prints.
with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
    command = shlex.join(map(linux_path, [os.environ["LINUX_ZIG"], *sys.argv[1:]]))
    name = Path(folder).name
    script = (
        f"export ZIG_GLOBAL_CACHE_DIR=build/zig; {command} >{name}/log 2>&1\n"
        f"echo $? >{name}/draft; mv {name}/draft {name}/status"
    )
    Path(folder, "script").write_bytes(script.encode())
    # It starts, but Python finds no handle to it, and would complain of that again at exit.
    sys.unraisablehook = lambda _failure: None
    with suppress(OSError):
        subprocess.Popen([r"Z:\bin\sh", f"{name}/script"])
    while not (status := Path(folder, "status")).exists():
        time.sleep(0.1)
    sys.stderr.buffer.write(Path(folder, "log").read_bytes())
    sys.exit(int(status.read_text()))
