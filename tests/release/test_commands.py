"""A script that was written against the release's commands, specs and JSON still runs."""

import io
import json
import sys
from pathlib import Path

import pytest
import typer

from plyground import new_game, new_player
from plyground.cli.app import build_app

RELEASE = json.loads((Path(__file__).parent / "e325655/commands.json").read_bytes())


def describe(parameter):
    kind = parameter.type
    return {
        "required": parameter.required,
        "takes": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
        "default": parameter.default,
        "choices": [str(choice) for choice in getattr(kind, "choices", ())] or None,
        "min": getattr(kind, "min", None),
        "max": getattr(kind, "max", None),
    }


def usage(name):
    """Each flag by every spelling, and each argument by its place."""
    command = typer.main.get_command(build_app())
    for word in name.split()[1:]:
        command = command.commands[word]
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    flags = [each for each in command.params if each not in arguments]
    return {str(place): describe(each) for place, each in enumerate(arguments, start=1)} | {
        flag: describe(each) for each in flags for flag in each.opts + each.secondary_opts
    }


def shape(value, path=""):
    """The path to every value, with its JSON type."""
    if isinstance(value, dict):
        return {path + "{}"}.union(*(shape(each, f"{path}.{key}") for key, each in value.items()))
    if isinstance(value, list):
        return {path + "[]"}.union(*(shape(each, path + "[]") for each in value))
    kinds = {bool: "boolean", int: "number", float: "number", str: "string"}
    return {f"{path}: {kinds.get(type(value), 'null')}"}


@pytest.mark.parametrize(("name", "released"), RELEASE["usage"].items(), ids=list(RELEASE["usage"]))
def test_arguments_and_flags(name, released):
    today = usage(name)
    assert set(released) <= set(today)
    for key, now in today.items():
        then = released.get(key, {})
        assert then.get("required") or not now["required"], key
        if then:
            assert now["takes"] == then["takes"], key
            assert then.get("default") in (None, now["default"]), key
            assert now["choices"] is None or set(then["choices"]) <= set(now["choices"]), key
            assert now["min"] is None or now["min"] <= then.get("min", now["min"]), key
            assert now["max"] is None or now["max"] >= then.get("max", now["max"]), key


@pytest.mark.parametrize(
    ("flag", "start"), [("-h", "Usage"), ("--help", "Usage"), ("--version", "plyground ")]
)
def test_help_and_version(flag, start, output):
    assert start in output(flag)


@pytest.mark.parametrize("line", RELEASE["json"])
def test_json_keys(line, stored, answer, monkeypatch):
    if line.startswith("menu-entry") and sys.platform != "linux":
        pytest.skip("the menu is Linux's")
    monkeypatch.setenv("HOME", str(stored))
    monkeypatch.setenv("XDG_DATA_HOME", str(stored / "share"))
    (stored / "bad.sgf").write_text("(;GM[1]SZ[9];B[aa];W[aa])(;GM[1]SZ[9];B[bb])")
    assert set(RELEASE["json"][line]) <= shape(answer(line))


def test_the_columns_of_a_tournaments_csv(output, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output("tournament tictactoe random minimax:depth=9 --games 2 --seed 1 --csv table.csv")
    lines = Path("table.csv").read_text("utf-8").splitlines()
    for line, released in zip(lines, RELEASE["csv"], strict=True):
        assert f"{line},".startswith(f"{released},")  # Later columns follow the released ones.


@pytest.mark.parametrize(("spec", "released"), RELEASE["games"].items())
def test_a_games_spec(spec, released):
    assert new_game(spec).spec == released


@pytest.mark.parametrize("spec", RELEASE["players"])
def test_a_players_spec(spec):
    assert callable(new_player(spec).think)


@pytest.mark.parametrize("game", RELEASE["gtp"])
def test_the_gtp_commands(game, output, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"list_commands\nquit\n")))
    assert set(RELEASE["gtp"][game]) <= set(output(f"gtp {game} --player random --seed 1").split())
