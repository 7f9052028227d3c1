"""PyInstaller's recipe: one folder with two executables, and on macOS an app made of it."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.datastruct import Tree
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

sys.path[:0] = [CONF["specpath"], str(Path(CONF["specpath"], "desktop"))]

from bundle import archive, branding, contents, licences
from plyground.version import VERSION

work = Path(CONF["workpath"])
found = Analysis(
    ["bundle/entry.py"],
    pathex=[contents.SOURCE],
    hiddenimports=contents.modules(),
    excludes=contents.UNWANTED,
    datas=[("assets", "plyground/assets")],
)
found.pure[:] = contents.wanted(found.pure)
found.binaries[:] = contents.wanted(found.binaries)
parts = found.scripts + found.pure + found.binaries + found.datas
licences.gather((source for _name, source, _kind in parts), work / "licences")
icon = branding.write_icon(work)
modules = PYZ(found.pure)


def executable(name, console):
    return EXE(
        modules,
        found.scripts,
        # File names and pipes are UTF-8 even where the system says nothing of its encoding.
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon and str(icon),
        version=branding.windows_version(name),
        upx=False,
    )


folder = COLLECT(
    executable("Plyground", console=False),
    executable("plyground-cli", console=True),
    found.binaries,
    found.datas,
    Tree(work / "licences", "licences"),
    name="Plyground",
    upx=False,
)
if sys.platform == "darwin":
    binaries = (source for _name, source, kind in found.binaries if kind != "SYMLINK")
    BUNDLE(
        folder,
        name="Plyground.app",
        icon=str(icon),
        version=VERSION,
        bundle_identifier="app.plyground.Plyground",
        info_plist=branding.MAC_PROPERTIES
        | {archive.MINIMUM_MACOS: archive.oldest_macos(binaries)},
    )
