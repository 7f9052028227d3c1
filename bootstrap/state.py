"""Stamp files, which record what .venv and the kernels were built from.

Every start runs this, so it imports nothing that takes a millisecond: not even pathlib.
A stamp is a set of fingerprints, one per line, written once the step that it covers has finished.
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
        and package_fingerprints(extras) <= read_stamp("packages")
        and not missing_files()
        and kernel_fingerprints() == read_stamp("kernels")
    )


def package_fingerprints(extras: list[str]) -> set[str]:
    """The fingerprints of the app's own requirements and of each extra's."""
    project = fingerprint("pyproject.toml")
    return {f"{group} of {project}" for group in ("dependencies", *extras)}


def missing_files() -> list[str]:
    """The files that .venv was installed with, or runs on, and that no longer exist."""
    return [path for path in read_stamp("files") if not os.path.exists(os.path.join(VENV, path))]


def kernel_fingerprints() -> set[str]:
    """The fingerprints of the kernels' sources and build scripts, and the binaries' names."""
    fingerprints = script_fingerprints()
    for path in kernel_files():
        fingerprints.add(fingerprint(path) if path.endswith(KERNEL_SOURCES) else path)
    return fingerprints


def script_fingerprints() -> set[str]:
    """The fingerprints of the build scripts, on which every kernel depends."""
    return {fingerprint("setup.py"), fingerprint(os.path.join("bootstrap", "compiler.py"))}


def kernel_files() -> list[str]:
    """The kernels' sources and binaries, as relative paths, so that the checkout can move."""
    paths = []
    for folder, subfolders, names in os.walk(SOURCE):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        paths += [
            os.path.join(folder[len(ROOT) :].lstrip(os.sep), name)
            for name in names
            if name.endswith(KERNEL_SOURCES + KERNEL_BINARIES) and not name.startswith(".")
        ]
    return paths


def fingerprint(path: str) -> str:
    """A file's path and checksum. Its time would change with every switch of branch and back."""
    with open(os.path.join(ROOT, path), "rb") as file:
        return f"{path} {zlib.crc32(file.read()):08x}"


def read_stamp(name: str) -> set[str]:
    """The fingerprints last written under `name`, or none if that step never finished."""
    try:
        with open(_stamp_path(name), "rb") as file:
            return set(map(os.fsdecode, file.read().splitlines()))
    except OSError:
        return set()


def write_stamp(name: str, fingerprints: set[str]) -> None:
    path = _stamp_path(name)
    with open(path + ".new", "wb") as file:
        file.write(os.fsencode("\n".join(sorted(fingerprints))))
    os.replace(path + ".new", path)


def _stamp_path(name: str) -> str:
    return os.path.join(VENV, f"{name}.stamp")
