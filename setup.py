"""Compiles the kernels and adds the assets. The rest of the package is in pyproject.toml."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Errors import CompileError as CythonError
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError

from bootstrap import compiler

SOURCE = Path("desktop")
CORES = os.cpu_count() or 1
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,  # Unpickling would fill in a kernel's fields without its checks.
}
# CFLAGS come last, so that a debugging build can overrule the rest.
C_OPTIONS = ["-O3", "-g0", *shlex.split(os.environ.get("CFLAGS", ""))]
IS_X86_64 = sysconfig.get_platform().endswith(("x86_64", "amd64"))
# For the second build of a kernel, which is imported only on a processor that has these.
AVX2_OPTIONS = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"] * IS_X86_64


class BuildKernels(build_ext):
    """Uses every core, names each kernel as it goes, and falls back on Zig."""

    def run(self):
        self.parallel = self.parallel or CORES
        self.system_compiler = compiler.system_compiler()
        if self.system_compiler:
            os.environ["CC"] = self.system_compiler
        super().run()

    def build_extension(self, kernel):
        output = Path(self.get_ext_fullpath(kernel.name))
        newest = max(Path(source).stat().st_mtime for source in kernel.sources + kernel.depends)
        if not self.force and output.exists() and output.stat().st_mtime > newest:
            return
        print(f"Compiling {kernel.name}\n", end="", flush=True)  # One write, as threads share it.
        if self.system_compiler:
            super().build_extension(kernel)
            return
        output.parent.mkdir(parents=True, exist_ok=True)
        includes = [f"-I{folder}" for folder in kernel.include_dirs + self.include_dirs]
        options = includes + kernel.extra_compile_args
        if subprocess.call(compiler.zig_command(kernel.sources, options, str(output))):
            raise CompileError(f"Zig could not compile {kernel.name}")


class BuildWithAssets(build_py):
    """Installs the top-level assets/ as plyground/assets/."""

    def run(self):
        super().run()
        if not self.editable_mode:
            target = Path(self.build_lib, "plyground", "assets")
            shutil.rmtree(target, ignore_errors=True)
            shutil.copytree("assets", target)


def kernels():
    extensions = [
        Extension(
            ".".join(path.relative_to(SOURCE).with_suffix("").parts),
            [path.as_posix()],
            include_dirs=[str(SOURCE)],
            extra_compile_args=C_OPTIONS + AVX2_OPTIONS * path.stem.endswith("_avx2"),
        )
        for path in sorted(SOURCE.rglob("[!.]*.pyx"))
    ]
    try:
        return cythonize(
            extensions,
            build_dir="build/c",
            include_path=[str(SOURCE)],
            compiler_directives=DIRECTIVES,
            nthreads=CORES,
        )
    except CythonError as error:
        raise SystemExit(f"error: Cython could not translate {error}") from None


# Cython's worker processes import this file again.
if __name__ == "__main__":
    setup(ext_modules=kernels(), cmdclass={"build_ext": BuildKernels, "build_py": BuildWithAssets})
