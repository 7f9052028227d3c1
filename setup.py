"""Compiles the kernels. Everything else about the package is in pyproject.toml."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("desktop")
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
}

kernels = [
    Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[str(SOURCE)],
        extra_compile_args=["-O3", "-g0"],
    )
    for path in sorted(SOURCE.rglob("*.pyx"))
]
setup(
    ext_modules=cythonize(
        kernels, build_dir="build/c", include_path=[str(SOURCE)], compiler_directives=DIRECTIVES
    )
)
