"""The real launcher and build around a toy package, whose one kernel compiles in a moment."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import Cython
import pytest

ROOT = Path(__file__).parents[2]
TOY = {
    "pyproject.toml": """
[build-system]
requires = ["setuptools", "cython"]
[project]
name = "plyground"
version = "1"
dependencies = []
optional-dependencies.test = ["pytest"]
[tool.setuptools]
packages.find.where = ["desktop"]
""",
    "assets/sounds/click.txt": "click",
    "desktop/plyground/__init__.py": "",
    "desktop/plyground/__main__.py": """
import sys
from plyground.kernel import answer
print(answer(), *sys.argv[1:], sep="|")
sys.exit(3 if "fail" in sys.argv else 0)
""",
    "desktop/plyground/base.pxd": "cdef enum:\n    BASE = 40\n",
    "desktop/plyground/kernel.pyx": """
from plyground.base cimport BASE
def answer():
    return BASE + 2
""",
    "tests/test_toy.py": """
from plyground.kernel import answer
def test_answer():
    assert answer() == 42
""",
}


@dataclass(frozen=True)
class Checkout:
    root: Path

    def python(self, *arguments, cwd=None, **variables):
        """pip never goes online: it finds every package already there, on PYTHONPATH."""
        environment = os.environ | {
            "PYTHONPATH": str(Path(Cython.__file__).parents[1]),
            "PYTHONUTF8": "1",
            "PIP_NO_INDEX": "1",
            "CFLAGS": "-O0",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=cwd or self.root.parent,
            env=environment | variables,
            capture_output=True,
            encoding="utf-8",
        )

    def start(self, *arguments, **variables):
        return self.python(str(self.root / "run.py"), *arguments, **variables)

    def edit(self, name, old, new):
        path = self.root / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))


def unpack(root):
    shutil.copytree(ROOT / "bootstrap", root / "bootstrap")
    for name in ("run.py", "setup.py"):
        shutil.copy(ROOT / name, root)
    for name, text in TOY.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return Checkout(root)


@pytest.fixture
def fresh(tmp_path):
    """A checkout that was never started."""
    return unpack(tmp_path / "새 폴더")


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    checkout = unpack(tmp_path_factory.mktemp("first") / "바둑 놀이 터")
    return checkout, checkout.start()


@pytest.fixture
def installed(first_start, tmp_path):
    """A checkout that was started once, and then moved."""
    root = tmp_path / "옮긴 곳"
    shutil.copytree(first_start[0].root, root, symlinks=True)
    return Checkout(root)
