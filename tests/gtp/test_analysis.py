"""`kata-analyze` and `lz-analyze`, as a client of other engines and as an engine."""

from contextlib import closing

import pytest

from plyground import Limits, PlygroundError, StopFlag, new_game
from plyground.gtp.analysis import KATA, LZ, read_line
from plyground.gtp.client import Client, RefusedError
from plyground.gtp.command_line import parse_command
from plyground.players.registry import new_analyst
from tests.peers import faulty, ourselves

ENGINE = ourselves("go:size=5 --player mcts:sims=30")
KATA_LINE = (
    "info move B2 visits 3 utility -0.1 winrate 0.25 scoreMean -2 scoreLead -1.5 order 1 pv B2 C3 "
    "pvVisits 3 1 info move C3 visits 9 isSymmetryOf C3 winrate 0.75 scoreLead 4.5 order 0 "
    "pv C3 pass rootInfo visits 13 winrate 0.7 ownership " + "0.5 " * 25
)


@pytest.fixture(scope="module")
def client():
    with closing(Client(parse_command(ENGINE.removeprefix("gtp:")))) as engine:
        yield engine


def test_katagos_line_is_read_in_its_own_order():
    found = read_line(KATA, new_game("go:size=5"), KATA_LINE, 1)
    figures = [(c.move, c.value, c.lead, c.nodes, c.line) for c in found.candidates]
    assert figures == [(12, 0.5, 4.5, 9, (25,)), (16, -0.5, -1.5, 3, (12,))]
    assert found.ownership == (0.5,) * 25


def test_leela_zeros_line_is_read_and_what_is_wrong_in_it_is_skipped():
    line = "info move C3 visits 2 winrate 10 pv C3 info move Z9 visits 1 winrate 1 info move A1 "
    line += "visits 1 winrate nan info move B2 visits 5 winrate 6000 prior 9 lcb 1 order 0 pv B2"
    [found] = read_line(LZ, new_game("go:size=5", "C3"), line, 1).candidates
    assert (found.move, found.value, found.lead) == (16, pytest.approx(0.2), None)


@pytest.mark.parametrize("form", [KATA, LZ])
def test_our_engine_streams_until_the_next_command(client, form):
    lines = client.stream(f"{form} b 2" + " ownership true" * (form == KATA), StopFlag())
    start = new_game("go:size=5")
    results = filter(None, (read_line(form, start, line, 1) for line in lines))
    first = next(results)
    later = next(each for each in results if each.nodes > max(first.nodes, 200))
    assert (later.move, len(later.ownership)) == (12, 25 * (form == KATA))
    assert client.ask("protocol_version") == "2"


def test_genmove_analyze_ends_with_the_move_that_it_has_played(client):
    *infos, last = client.ask("lz-genmove_analyze b 0").splitlines()
    assert infos[-1].startswith(f"info move {last.removeprefix('play ')} ")
    client.ask("undo")


@pytest.mark.parametrize("arguments", ["b x", "interval", "interval -1", "b 5 avoid b C3 1"])
def test_wrong_arguments_are_refused(client, arguments):
    with pytest.raises(RefusedError):
        client.ask(f"{KATA} {arguments}")


def test_an_engine_analyses_one_position_after_another():
    with closing(new_analyst(ENGINE, new_game("go:size=5"))) as analyst:
        for moves, sign in (("C3 A1", 1), ("C3", -1)):
            found = analyst.analyze(new_game("go:size=5", moves), Limits(time=0.1), StopFlag())
            assert sign * found.lead > 0


def test_an_engine_that_cannot_analyse_is_named(tmp_path):
    with (
        closing(new_analyst(faulty("none", tmp_path / "log"), start := new_game("go"))) as analyst,
        pytest.raises(PlygroundError, match="no kata-analyze or lz-analyze"),
    ):
        analyst.analyze(start, Limits(time=0.1), StopFlag())
