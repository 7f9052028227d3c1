"""Where pip asks for onnxruntime. Asking where it has no wheel would end the installation."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
MARKERS = [
    Requirement(each).marker
    for each in PROJECT["project"]["dependencies"]
    if each.startswith("onnxruntime")
]


def darwin(release):
    return f"Darwin Kernel Version {release}: Mon Apr 22 20:49:37 PDT 2024; root:xnu-8796.141.3~1"


@pytest.mark.parametrize(
    ("system", "processor", "version", "newest_python"),
    [
        ("linux", "x86_64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.76-1 (2024-02-01)", 14),
        ("linux", "aarch64", "#1 SMP", 14),
        ("linux", "armv7l", "#1 SMP", 0),
        ("linux", "riscv64", "#1 SMP", 0),
        ("win32", "AMD64", "10.0.26100", 14),
        ("win32", "ARM64", "10.0.26100", 14),
        ("win32", "x86", "10.0.19045", 0),
        ("freebsd14", "amd64", "FreeBSD 14.1-RELEASE", 0),
        ("darwin", "x86_64", darwin("19.6.0"), 0),
        ("darwin", "arm64", darwin("20.6.0"), 12),
        ("darwin", "arm64", darwin("21.6.0"), 12),
        ("darwin", "x86_64", darwin("21.6.0"), 12),
        ("darwin", "arm64", darwin("22.6.0"), 13),
        ("darwin", "arm64", darwin("23.1.0"), 14),
        ("darwin", "arm64", darwin("25.0.0"), 14),
        ("darwin", "x86_64", darwin("24.6.0"), 13),
    ],
)
def test_onnxruntime_is_required_just_where_it_has_wheels(
    system, processor, version, newest_python
):
    machine = {"sys_platform": system, "platform_machine": processor, "platform_version": version}
    for minor in range(11, 17):
        matches = sum(each.evaluate(machine | {"python_version": f"3.{minor}"}) for each in MARKERS)
        assert matches == (minor <= newest_python), f"Python 3.{minor}"
