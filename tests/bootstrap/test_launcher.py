"""run.py as a user meets it."""

import ast
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from bootstrap import compiler

pytestmark = pytest.mark.skipif(
    not compiler.system_compiler(), reason="without a compiler, each toy would download Zig"
)
KERNEL = "desktop/plyground/kernel.pyx"
QUICK_VENV = """
import os, shutil, sys
ours = shutil.ignore_patterns("*.stamp", "plyground.pth")
shutil.copytree(os.environ["FIRST_VENV"], sys.argv[1], symlinks=True, ignore=ours)
"""
"""Stands in for `python -m venv`, which takes seconds, with a copy of what it made before."""


def steps(result):
    return [line[4:] for line in result.stderr.splitlines() if line.startswith("==> ")]


def assert_advises(result, advice):
    assert result.returncode == 1
    assert advice in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr


def start_after(checkout, prelude):
    """Starts run.py in a Python that `prelude` has altered."""
    code = f"import runpy, sys; {prelude}; runpy.run_path('run.py', run_name='__main__')"
    return checkout.python("-c", code, cwd=checkout.root)


def test_first_start_shows_its_progress_on_standard_error(first_start):
    _, result = first_start
    assert (result.returncode, result.stdout) == (0, "42\n"), result.stderr
    assert steps(result) == [
        "Making a virtual environment in .venv",
        "Installing packages",
        "Compiling the kernels",
    ]
    assert "Compiling plyground.kernel" in result.stderr


def test_second_start_only_hands_over_arguments_and_status(installed):
    (installed.root / KERNEL).touch()
    result = installed.start("fail", "--moves", "f5 d6", "한")
    assert (result.returncode, result.stderr) == (3, "")
    assert result.stdout == "42|fail|--moves|f5 d6|한\n"


def test_the_working_directory_cannot_replace_a_module(installed):
    (installed.root.parent / "plyground.py").write_text("print('impostor')")
    assert installed.start().stdout == "42\n"


def test_test_runs_pytest_in_the_checkout(installed):
    result = installed.start("test", "-q", "tests/test_toy.py")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "1 passed" in result.stdout


def test_a_changed_header_is_compiled_even_if_it_looks_old(installed):
    installed.edit("desktop/plyground/base.pxd", "40", "50")
    os.utime(installed.root / "desktop/plyground/base.pxd", (1e9, 1e9))
    result = installed.start()
    assert (result.stdout, steps(result)) == ("52\n", ["Compiling the kernels"])


def test_a_deleted_binary_comes_back_and_an_orphan_goes(installed):
    package = installed.root / "desktop/plyground"
    (binary,) = package.glob("kernel.*.so")
    orphan = binary.rename(package / binary.name.replace("kernel", "gone"))
    assert installed.start().stdout == "42\n"
    assert not orphan.exists()


def test_a_kernel_that_does_not_compile_never_runs_stale(installed):
    installed.edit(KERNEL, "+ 2", "+ )")
    result = installed.start()
    assert result.stdout == ""
    assert_advises(result, "did not compile")
    installed.edit(KERNEL, "+ )", "+ 3")
    assert installed.start().stdout == "43\n"


def test_two_starts_at_once_compile_once(installed):
    installed.edit(KERNEL, "+ 2", "+ 4")
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda _: installed.start(), range(2)))
    assert [result.stdout for result in results] == ["44\n", "44\n"]
    assert sum("Compiling the kernels" in steps(result) for result in results) == 1


def test_a_failed_install_is_tried_again(installed):
    installed.edit("pyproject.toml", "dependencies = []", 'dependencies = ["./absent.whl"]')
    for _ in range(2):
        result = installed.start()
        assert result.returncode == 1
        assert "check the connection" in result.stderr.splitlines()[-1]


def test_onnxruntime_is_tried_whatever_its_markers_say_and_may_be_unavailable(installed):
    wanted = """dependencies = ["onnxruntime>=999; python_version < '3'"]"""
    installed.edit("pyproject.toml", "dependencies = []", wanted)
    result = installed.start()
    assert (result.returncode, result.stdout) == (0, "42\n")
    assert steps(result)[-1].startswith("Going on without onnxruntime")
    assert installed.start().stderr == ""


def test_a_damaged_environment_is_made_anew(first_start, installed):
    (installed.root / "venv.py").write_text(QUICK_VENV, encoding="utf-8")
    (pip,) = installed.root.glob(".venv/lib/*/site-packages/pip")
    shutil.rmtree(pip)
    result = installed.start(FIRST_VENV=str(first_start[0].root / ".venv"))
    assert result.stdout == "42\n"
    assert steps(result)[0] == "Making a virtual environment in .venv"
    assert pip.is_dir()


def test_an_environment_of_the_users_own_is_never_deleted(fresh):
    (fresh.root / ".venv").mkdir()
    (fresh.root / ".venv/mine").touch()
    assert_advises(fresh.start(), "Move it away")
    assert (fresh.root / ".venv/mine").exists()


def test_an_old_python_is_told_what_to_install(fresh):
    ast.parse((fresh.root / "run.py").read_text(), feature_version=(3, 4))
    result = start_after(fresh, "sys.version_info = (3, 9, 18)")
    assert_advises(result, "needs Python 3.11 or newer, and this is Python 3.9")


@pytest.mark.parametrize("module", ["venv", "ensurepip"])
def test_a_python_without_venv_is_told_what_to_install(fresh, module):
    assert_advises(start_after(fresh, f"sys.modules[{module!r}] = None"), "-venv")


def test_a_built_package_carries_its_assets(installed):
    result = installed.python("setup.py", "build_py", "--build-lib", "out", cwd=installed.root)
    assert result.returncode == 0, result.stderr
    assert (installed.root / "out/plyground/assets/sounds/click.txt").read_text() == "click"


def test_zig_is_asked_for_only_without_a_working_compiler(monkeypatch):
    assert compiler.build_requirements() == []
    for broken in ("no-such-compiler", "false"):
        monkeypatch.setenv("CC", broken)
        assert compiler.build_requirements() == [compiler.ZIG]
