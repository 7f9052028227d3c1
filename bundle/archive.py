"""Packs the bundle into one file, with its symbolic links and run bits."""

import platform
import plistlib
import re
import shutil
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path

from plyground.version import VERSION

SYSTEMS = {"win32": "windows", "darwin": "macos"}
MINIMUM_MACOS = "LSMinimumSystemVersion"
_GLIBC = re.compile(rb"\0GLIBC_(\d+)\.(\d+)")


def pack(folder: Path, system: str = sys.platform) -> Path:
    """Makes a zip for Windows, which Explorer opens, and elsewhere a tar, which keeps links."""
    processor = platform.machine().lower().replace("amd64", "x86_64")
    label = SYSTEMS.get(system, system)
    if system == "darwin":
        label += plistlib.loads((folder / "Contents" / "Info.plist").read_bytes())[MINIMUM_MACOS]
    name = f"Plyground-{VERSION}-{label}-{processor}"
    if system == "win32":
        base = str(folder.parent / name)
        return Path(shutil.make_archive(base, "zip", folder.parent, folder.name))
    path = folder.parent / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=_without_owner)
    return path


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def oldest_glibc(folder: Path) -> str:
    """The oldest glibc that runs `folder`: the newest version that any of its files needs."""
    contents = (path.read_bytes() for path in folder.rglob("*") if path.is_file())
    wanted = (_GLIBC.findall(content) for content in contents if content.startswith(b"\x7fELF"))
    major, minor = max((int(major), int(minor)) for each in wanted for major, minor in each)
    return f"{major}.{minor}"


def oldest_macos(binaries: Iterable[str]) -> str:
    """The oldest macOS that runs all of `binaries`: the newest that any of them was built for."""
    from PyInstaller.utils.osx import macosx_version_min

    major, minor, _patch = max(map(macosx_version_min, binaries))
    return f"{major}.{minor}"
