"""Gathers the licence of everything that goes into the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from bundle.contents import ROOT

NOTICES = ROOT / "bundle" / "notices"
_LICENCE = re.compile(
    r"(LICEN[CS]E|COPYING|NOTICE|LGPL|ThirdPartyNotices)[^/]*(?<!\.py)(?<!\.pyc)$"
)


def gather(sources: Iterable[str], folder: Path) -> None:
    """Fills `folder` with the licences of the files `sources`, and exits if one is missing."""
    paths = {Path(source) for source in sources if source and Path(source).is_file()}
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(NOTICES, folder / "libraries")
    ours = [("Plyground", ROOT / "LICENSE"), ("Python", _python_licence())]
    assets = [(path.parent.name, path) for path in ROOT.glob("assets/*/LICENSE.txt")]
    for name, path in (*ours, *assets, *_package_licences(paths), *_system_licences(paths)):
        with (folder / f"{name}.txt").open("ab") as file:
            file.write(path.read_bytes() + b"\n")


def _python_licence() -> Path:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    found = (path for folder in folders for path in sorted(folder.glob("LICENSE*.txt")))
    if (path := next(found, None)) is None:
        raise SystemExit(f"error: this Python has no LICENSE.txt in {folders[0]}")
    return path


def _package_licences(paths: set[Path]) -> Iterator[tuple[str, Path]]:
    for package in metadata.distributions():
        files = [Path(str(file.locate())) for file in package.files or ()]
        if package.name == "plyground" or paths.isdisjoint(files):
            continue
        licences = [file for file in files if _LICENCE.match(file.name)]
        if not licences and not (NOTICES / f"{package.name}.txt").exists():
            raise SystemExit(f"error: {package.name} has no licence file; add one to {NOTICES}")
        yield from ((package.name, licence) for licence in licences)


def _system_licences(paths: set[Path]) -> Iterator[tuple[str, Path]]:
    """The licences of the libraries that Python links to. Off Linux, its own covers them."""
    libraries = {path.resolve().name for path in paths if ".so." in path.name}
    if not libraries or not shutil.which("dpkg-query"):
        return
    search = ["dpkg-query", "--search", *(f"*/{name}" for name in libraries)]
    owners = subprocess.run(search, capture_output=True, text=True).stdout.splitlines()
    for name in sorted({line.partition(":")[0] for line in owners}):
        if (path := Path("/usr/share/doc", name, "copyright")).exists():
            yield name, path
