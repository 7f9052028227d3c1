"""Makes .venv, installs the requirements into it and compiles the kernels in place."""

import importlib.util
import os
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bootstrap import compiler, state
from bootstrap.errors import SetupError

ROOT, VENV = Path(state.ROOT), Path(state.VENV)
BUILD = ROOT / "build"
UNFINISHED = BUILD / "venv.unfinished"
"""A marker file that exists from the making of .venv until its first packages are installed."""
LOCK_POLL_SECONDS = 0.2
RUNTIME = "onnxruntime"
"""The one package that Plyground can do without. It is not made for every Python and system."""

NO_VENV = (
    "this Python lacks its venv module. Install it (Debian, Ubuntu: "
    f"sudo apt install python3.{sys.version_info.minor}-venv) and start again."
)
FOREIGN_VENV = (
    f"{VENV} was not made by run.py, and lacks pip or Python 3.11 or newer. "
    "Move it away or delete it, and start again."
)
NO_PACKAGES = (
    "pip could not install the packages; its reasons are above. "
    "This step needs the internet: check the connection or the proxy, and start again."
)
NO_RUNTIME = (
    "Going on without onnxruntime, which pip could not install here. "
    "Go will be played without its network, and so more weakly."
)
NO_KERNELS = "the kernels did not compile; the compiler's reasons are above."


def install(extras: list[str]) -> None:
    """Runs each step that is out of date. An interrupted or failed one is run again next time."""
    with _install_lock():
        if not _venv_works():
            _make_venv()
        if not state.package_fingerprints(extras) <= state.read_stamp("packages"):
            _install_packages(extras)
        if state.kernel_fingerprints() != state.read_stamp("kernels"):
            _compile_kernels()


def _venv_works() -> bool:
    if UNFINISHED.exists() or state.missing_files():
        return False
    try:
        _venv_output("import pip, tomllib")
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def _make_venv() -> None:
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        raise SetupError(NO_VENV)
    compiler.require_python_headers()
    if VENV.exists() and not (UNFINISHED.exists() or state.read_stamp("files")):
        raise SetupError(FOREIGN_VENV)
    _announce("Making a virtual environment in .venv")
    # run.py may have been started by the very environment that is about to go.
    python = getattr(sys, "_base_executable", sys.executable)
    UNFINISHED.touch()
    if VENV.exists():
        shutil.rmtree(VENV)
    _run([python, "-m", "venv", str(VENV)], "venv failed; its reasons are above.")


def _install_packages(extras: list[str]) -> None:
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    requirements = pyproject["build-system"]["requires"] + pyproject["project"]["dependencies"]
    optional = pyproject["project"]["optional-dependencies"]
    for extra in extras:
        requirements += optional[extra]
    _announce("Installing packages")
    _pip_install([each for each in requirements if not each.startswith(RUNTIME)])
    # Its markers only say where wheels were once known to be, so the index is asked instead.
    if runtime := {each.partition(";")[0] for each in requirements if each.startswith(RUNTIME)}:
        try:
            _pip_install(sorted(runtime))
        except SetupError:
            _announce(NO_RUNTIME)

    # A relative link to the source survives a move of the checkout, whatever letters its path has.
    packages = Path(_venv_output("import sysconfig; print(sysconfig.get_path('purelib'))"))
    (packages / "plyground.pth").write_text(os.path.relpath(state.SOURCE, packages) + "\n")
    # Names with a version in them are left out, so that an upgrade is not taken for damage.
    installed = [path for path in packages.glob("[!_]*") if "-" not in path.name]
    files = {os.path.relpath(path, VENV) for path in [*installed, VENV / "pyvenv.cfg"]}
    standard_library = _venv_output("import os; print(os.__file__)")
    state.write_stamp("files", {*files, standard_library})

    still_valid = state.read_stamp("packages") & state.package_fingerprints(list(optional))
    state.write_stamp("packages", still_valid | state.package_fingerprints(extras))
    UNFINISHED.unlink(missing_ok=True)


def _compile_kernels() -> None:
    if requirements := compiler.build_requirements():
        _announce("Using Zig as the C compiler")
        _pip_install(requirements)
    _announce("Compiling the kernels")
    built_from = state.read_stamp("kernels")
    everything = not state.script_fingerprints() <= built_from
    # Should this build stop halfway, even undoing the edit must not make the kernels look current.
    state.write_stamp("kernels", built_from & state.kernel_fingerprints() | {"unfinished"})
    sources = {}
    for name in state.kernel_files():
        path = ROOT / name
        if name.endswith(state.KERNEL_SOURCES):
            sources[name] = state.fingerprint(name)
            # The build goes by times, which an unpacked archive or a half-written output upsets.
            if everything or sources[name] not in built_from:
                path.touch()
        elif not path.with_name(path.name.partition(".")[0] + ".pyx").exists():
            path.unlink()  # Its source is gone, and it would hide a module of the same name.
    _run([state.PYTHON, "setup.py", "--quiet", "build_ext", "--inplace"], NO_KERNELS)

    # A source that was edited while the compiler ran is not yet built.
    edited = {state.fingerprint(name) for name in sources} - set(sources.values())
    state.write_stamp("kernels", state.kernel_fingerprints() - edited)


def _pip_install(requirements: list[str]) -> None:
    options = ["--disable-pip-version-check", "--no-input", "--prefer-binary"]
    _run([state.PYTHON, "-m", "pip", "install", *options, *requirements], NO_PACKAGES)


def _run(command: list[str], failure: str) -> None:
    """Runs a command with its output on standard error, which leaves `--json` output clean."""
    # In a Western code page of Windows, pip could not print a path with Hangul in it.
    env = os.environ | {"PYTHONUTF8": "1"}
    if subprocess.call(command, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise SetupError(failure)


def _venv_output(code: str) -> str:
    """What `code` prints under the environment's Python."""
    command = [state.PYTHON, "-I", "-X", "utf8", "-c", code]
    return os.fsdecode(subprocess.run(command, capture_output=True, check=True).stdout).strip()


def _announce(step: str) -> None:
    print(f"==> {step}", file=sys.stderr, flush=True)


@contextmanager
def _install_lock() -> Iterator[None]:
    """Holds the lock that makes a second start wait. The system frees it if the process dies."""
    BUILD.mkdir(exist_ok=True)
    with (BUILD / "install.lock").open("wb") as file:
        if not _try_lock(file.fileno()):
            _announce("Waiting for another start to finish installing")
            while not _try_lock(file.fileno()):
                time.sleep(LOCK_POLL_SECONDS)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
