"""`run.py build`: runs PyInstaller on build.spec, and packs what it leaves in dist/."""

import shutil
import subprocess
import sys

from bundle import archive
from bundle.contents import ROOT

DIST = ROOT / "dist"
FOLDER = DIST / "Plyground"
WORK = ROOT / "build" / "bundle"
LINUX_NOTE = """\
Double-click Plyground to play. It needs glibc {glibc} or newer.

To put it in the applications menu, move this folder to where it will stay, and run add-to-menu.
"add-to-menu --remove" takes it out again.
"""


def main(options: list[str]) -> int:
    """Builds and packs the bundle. `options` are passed to PyInstaller."""
    places = ["--distpath", str(DIST), "--workpath", str(WORK)]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", *places, *options]
    if status := subprocess.call([*command, "build.spec"], cwd=ROOT):
        return status
    # PyInstaller keeps all that it is given in _internal, where nobody would look.
    shutil.move(FOLDER / "_internal" / "licences", FOLDER)
    if sys.platform == "linux":
        _strip_python()
        _link_twins()
        shutil.copy(ROOT / "bundle" / "add-to-menu", FOLDER)
        glibc = archive.oldest_glibc(FOLDER)
        (FOLDER / "README.txt").write_text(LINUX_NOTE.format(glibc=glibc))
        print(f"It runs on glibc {glibc} or newer.")
    packed = archive.pack(DIST / "Plyground.app" if sys.platform == "darwin" else FOLDER)
    print(f"Built dist/{packed.name} ({packed.stat().st_size / 1e6:.1f} MB).")
    return 0


def _link_twins() -> None:
    """On Linux the two executables are the same 8 MB, which an archive need hold only once."""
    window, console = FOLDER / "Plyground", FOLDER / "plyground-cli"
    console.unlink()
    console.hardlink_to(window)


def _strip_python() -> None:
    """Strips Python's debugging symbols, which can double the bundle's size.

    The wheels' libraries are left alone, as stripping would break them.
    """
    patterns = ("libpython*", "python3*/lib-dynload/*.so")
    files = [path for pattern in patterns for path in (FOLDER / "_internal").glob(pattern)]
    if files and shutil.which("strip"):
        subprocess.run(["strip", "--strip-debug", *files], check=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
