"""Finds a C compiler, and builds Zig's command line for machines that have none."""

import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from bootstrap.errors import SetupError

ZIG = "ziglang>=0.14"
PROBE = "#include <stdlib.h>\nint main(void) { return EXIT_SUCCESS; }\n"
WINDOWS_TARGETS = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}


def system_compiler() -> str | None:
    """A compiler that really builds a program here. `CC`, if set, is the only one tried.

    Windows always gets None: one known compiler there beats guessing at Visual Studio's.
    """
    if sys.platform == "win32":
        return None
    chosen = os.environ.get("CC")
    candidates = [chosen] if chosen else [sysconfig.get_config_var("CC"), "cc", "gcc", "clang"]
    return next(filter(_works, filter(None, candidates)), None)


def build_requirements() -> list[str]:
    """What this machine needs beyond the build requirements in pyproject.toml."""
    return [] if system_compiler() else [ZIG]


def require_python_headers() -> None:
    """Raises unless Python's C headers are installed."""
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        raise SetupError(
            "this Python lacks its C headers (Python.h). Install them (Debian, Ubuntu: "
            f"sudo apt install python3.{sys.version_info.minor}-dev; "
            "Fedora: sudo dnf install python3-devel) and start again."
        )


def zig_command(sources: list[str], options: list[str], output: str) -> list[str]:
    """The command that compiles and links one extension module."""
    # Zig tunes for the processor that it runs on unless it is told otherwise.
    command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-mcpu=baseline", "-s"]
    # Cython's output relies on these, which otherwise come from Python's own CFLAGS.
    command += ["-DNDEBUG", "-fwrapv", "-fno-strict-aliasing"]
    command += [*options, *sources, "-o", output]
    if sys.platform == "win32":
        library = Path(sys.base_prefix, "libs", f"python3{sys.version_info.minor}.lib")
        processor = WINDOWS_TARGETS[sysconfig.get_platform()]
        command += ["-target", f"{processor}-windows-gnu", str(library)]
        command += ["-DMS_WIN64"] if processor != "x86" else []
    elif sys.platform == "darwin":
        command += ["-undefined", "dynamic_lookup"]
    else:
        command += ["-fPIC", "-lm"]
    return command


def _works(compiler: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text(PROBE)
        try:
            command = [*shlex.split(compiler), str(source), "-o", str(source.with_suffix(""))]
            return subprocess.run(command, capture_output=True).returncode == 0
        except (OSError, ValueError):
            return False
