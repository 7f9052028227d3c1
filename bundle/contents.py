"""The modules that PyInstaller must be told to include, and those that it must leave out."""

import re
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "desktop"

TocEntry = tuple[str, str, str]
"""An entry of PyInstaller's table of contents: the name in the bundle, the source and the kind."""

UNWANTED = [
    # Plyground opens no connection, and hashlib has its own code for what it needs.
    *("ssl", "_ssl", "_hashlib"),
    *("readline", "curses", "tkinter", "unittest", "pydoc"),
    # Pillow only writes GIFs.
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    # These are here for the build or the tests, and other packages would use them if they could.
    *("Cython", "cython", "setuptools", "pkg_resources"),
    *("torch", "onnx", "sympy", "google", "flatbuffers", "yaml", "numpy.testing", "numpy.f2py"),
    *("IPython", "attr", "dask", "distributed", "hypothesis", "mypy", "psutil"),
]
_LEFT_OUT = re.compile(
    # Every desktop has these, and its graphics drivers need its own, which may be newer than ours.
    r"libstdc\+\+\.so|libgcc_s\.so"
    # For programs in C. Its Python module holds the whole of it again.
    r"|.*(libonnxruntime\.(so\.|\d)|[\\/]onnxruntime\.dll)"
    # Rich imports Pygments, but we highlight no code.
    r"|pygments\.lexers\.(?!_mapping$|special$)"
)


def wanted(parts: list[TocEntry]) -> list[TocEntry]:
    return [part for part in parts if not _LEFT_OUT.match(part[0])]


def modules() -> list[str]:
    """Every Plyground module: board views are imported by name, and kernels hide their imports."""
    suffixes = (".py", *EXTENSION_SUFFIXES)
    names = {
        ".".join([*path.relative_to(SOURCE).parent.parts, path.name.partition(".")[0]])
        for path in SOURCE.glob("plyground/**/*")
        if path.name.endswith(suffixes)
    }
    return sorted(name.removesuffix(".__init__") for name in names)
