"""What .venv was made from, and whether that still holds.

Every start runs this, so it imports nothing that takes a millisecond: not even pathlib.
A stamp is a set of facts, one to a line, written once the step that made them true has finished.
"""

import os
import zlib

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
SOURCE = os.path.join(ROOT, "desktop")
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))
KERNEL_SOURCES = (".pyx", ".pxd", ".pxi", ".h")
KERNEL_BINARIES = (".so", ".pyd")


def is_current(extras: list[str]) -> bool:
    """Whether the app can start with no further work."""
    return (
        os.path.exists(PYTHON)
        and package_facts(extras) <= read_stamp("packages")
        and not missing_files()
        and kernel_facts() == read_stamp("kernels")
    )


def package_facts(extras: list[str]) -> set[str]:
    """One fact for the app's own requirements and one for each extra's."""
    project = file_fact("pyproject.toml")
    return {f"{group} of {project}" for group in ("dependencies", *extras)}


def missing_files() -> list[str]:
    """What was installed in .venv, or what it runs on, and is no longer there."""
    return [path for path in read_stamp("files") if not os.path.exists(os.path.join(VENV, path))]


def kernel_facts() -> set[str]:
    """The kernels' sources, how they are compiled, and which are compiled."""
    facts = recipe_facts()
    for path in kernel_files():
        facts.add(file_fact(path) if path.endswith(KERNEL_SOURCES) else path)
    return facts


def recipe_facts() -> set[str]:
    """What every kernel depends on."""
    return {file_fact("setup.py"), file_fact(os.path.join("bootstrap", "compiler.py"))}


def kernel_files() -> list[str]:
    """Sources and binaries, relative to the checkout, so that moving it changes no fact."""
    paths = []
    for folder, subfolders, names in os.walk(SOURCE):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        paths += [
            os.path.join(folder[len(ROOT) :].lstrip(os.sep), name)
            for name in names
            if name.endswith(KERNEL_SOURCES + KERNEL_BINARIES) and not name.startswith(".")
        ]
    return paths


def file_fact(path: str) -> str:
    """Names a file's content. Its time would change with every switch of branch and back."""
    with open(os.path.join(ROOT, path), "rb") as file:
        return f"{path} {zlib.crc32(file.read()):08x}"


def read_stamp(name: str) -> set[str]:
    """The facts last written under `name`; none if that step never finished."""
    try:
        with open(_stamp_path(name), "rb") as file:
            return set(map(os.fsdecode, file.read().splitlines()))
    except OSError:
        return set()


def write_stamp(name: str, facts: set[str]) -> None:
    path = _stamp_path(name)
    with open(path + ".new", "wb") as file:
        file.write(os.fsencode("\n".join(sorted(facts))))
    os.replace(path + ".new", path)


def _stamp_path(name: str) -> str:
    return os.path.join(VENV, f"{name}.stamp")
