"""A Python program that was written from the release's manual still runs."""

import copy
import doctest
import inspect
import json
import pickle
import runpy
import shlex
from pathlib import Path
from pkgutil import resolve_name

import pytest

import plyground
from plyground import Cell, Illegal, Side, new_game, new_player
from plyground.games import GAMES
from plyground.search.steps import alphabeta_steps, minimax_steps

RELEASE = Path(__file__).parent / "e325655"
API = json.loads((RELEASE / "api.json").read_bytes())


def find(name):
    """`module:name`, or a method of one of the objects that the manual hands out."""
    owner, _, method = name.partition(".")
    if ":" in name:
        return resolve_name(name)
    if owner in GAMES:
        return getattr(new_game(owner), method)
    return getattr(GAMES["go"].scorer if owner == "scorer" else new_player(owner), method)


def parameters(name):
    found = inspect.signature(find(name)).parameters.values()
    return [[p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in found]


def test_the_manuals_examples():
    failed, tried = doctest.testfile(str(RELEASE / "examples.txt"), module_relative=False)
    assert (failed, tried) == (0, API["examples"])


def test_the_manuals_bot(answer):
    bot = RELEASE / "squeeze.py"
    assert runpy.run_path(str(bot))["choose_move"](new_game("othello", "f5")) == 45
    spec = shlex.quote(f"bot:{bot}")
    played = answer(f"tournament othello:size=4 {spec} random --games 2 --workers 1 --seed 1")
    assert (played["forfeits"], played["ratings"][0]["games"]) == (0, 2)


def test_a_bot_may_answer_in_text_and_import_its_neighbours(tmp_path):
    (tmp_path / "corner.py").write_text("MOVE = 'c3'\n")
    (tmp_path / "bot.py").write_text(
        "import corner, plyground\ndef choose_move(position): return corner.MOVE\n"
    )
    assert new_player(f"bot:{tmp_path / 'bot.py'}").think(new_game("tictactoe")).move == 8


def test_exported_names():
    assert set(API["all"]) <= set(plyground.__all__) <= set(dir(plyground))


@pytest.mark.parametrize(("name", "exported"), API["aliases"].items())
def test_a_name_in_its_module_is_the_exported_one(name, exported):
    old, new = resolve_name(name), getattr(plyground, exported)
    if exported == "new_game":  # The exported one also takes a user's own game.
        old, new = (each("othello", "f5", None) for each in (old, new))
        assert (type(old), old.spec, old.key) == (type(new), new.spec, new.key)
    else:
        assert old is new


@pytest.mark.parametrize(("name", "released"), API["callables"].items())
def test_arguments_keep_their_names_order_and_defaults(name, released):
    today = parameters(name)
    by_name = {key: (place, kind, default) for place, (key, kind, default) in enumerate(today)}
    for place, (key, kind, default) in enumerate(released):
        new_place, new_kind, new_default = by_name.pop(key)
        assert new_kind in (kind, "POSITIONAL_OR_KEYWORD")
        assert kind == "KEYWORD_ONLY" or new_place == place
        assert default in (None, new_default)
    for key, (_place, kind, default) in by_name.items():
        assert default is not None or kind.startswith("VAR_"), f"{key} is new and required"


@pytest.mark.parametrize(("name", "released"), API["enums"].items())
def test_enums_keep_their_members_and_values(name, released):
    kind = getattr(plyground, name)
    assert {member: kind[member] for member in released} == released


@pytest.mark.parametrize(("name", "bases"), API["errors"].items())
def test_errors_are_caught_by_the_same_handlers(name, bases):
    assert set(map(resolve_name, bases)) <= set(getattr(plyground, name).__mro__)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        ("SpecError", lambda: new_game("go:size=4")),
        ("SpecError", lambda: new_player("human")),
        ("NotationError", lambda: new_game("go").parse_move("I1")),
        ("NotationError", lambda: new_game("othello", board="XO")),
        ("IllegalMoveError", lambda: new_game("othello").play(0)),
        ("ModelError", lambda: new_player("alphabeta:model=missing.plym")),
        ("EngineError", lambda: new_player("gtp:./missing-engine").think(new_game("go"))),
        ("RatingsError", lambda: new_player("adaptive").think(new_game("othello"))),
    ],
)
def test_bad_input_raises_the_same_error(error, call, plyground_home):
    (plyground_home / "ratings.json").write_text("damaged")
    with pytest.raises(getattr(plyground, error)):
        call()


def test_an_illegal_move_has_its_reason():
    position = new_game("tictactoe", "a1")
    with pytest.raises(plyground.IllegalMoveError) as caught:
        position.play(0)
    assert caught.value.reason is position.why_illegal(0) is Illegal.OCCUPIED
    assert position.why_illegal(1) is None


def test_the_members_of_a_position():
    position = new_game(spec="isolation:rows=2,cols=3,blocked=b2", moves="a1 c2", board=None)
    assert isinstance(position, plyground.Position)
    assert (position.rows, position.cols, position.pass_move) == (2, 3, 6)
    assert (position.moves, position.legal_moves()) == ([0, 5], [1, 2, 3])
    assert position.cells() == bytes([Cell.FIRST, 0, 0, 0, Cell.BLOCKED, Cell.SECOND])
    assert (position.to_move, position.outcome()) == (Side.FIRST, None)
    assert (position.undo(), position.to_move) == (5, Side.SECOND)


def test_a_game_from_a_board_to_its_outcome():
    position = new_game("othello", "c1", "XO" + "-" * 62 + " X")
    assert (position.to_move, position.legal_moves()) == (None, [])
    assert position.outcome() == plyground.Outcome(winner=Side.FIRST, margin=64)


@pytest.mark.parametrize(
    "clone", [lambda p: p.copy(), copy.copy, copy.deepcopy, lambda p: pickle.loads(pickle.dumps(p))]
)
@pytest.mark.parametrize(
    "start",
    [
        ("go:size=7,handicap=2,rules=korean", "D4 pass"),
        ("othello", "c1", "XO-O" + "-" * 4 + "XO" + "-" * 54 + " X"),
        ("isolation:variant=crater,blocked=e5", "a1 c2 a4"),
        ("tictactoe:rows=4,cols=5,k=4", "b2 a1"),
    ],
)
def test_a_copy_is_whole_and_independent(start, clone):
    def state(p):
        return p.spec, p.moves, p.key, p.cells(), p.to_move, p.legal_moves()

    position = new_game(*start)
    other, before = clone(position), state(position)
    assert state(other) == before
    other.undo()
    assert state(position) == before != state(other)


def test_the_fields_of_a_result():
    stop = plyground.StopFlag()
    result = new_player("minimax:depth=6").think(new_game("tictactoe", "a1 b2 c3"), stop=stop)
    best = result.candidates[0]
    assert isinstance(result, plyground.SearchResult)
    assert isinstance(best, plyground.Candidate)
    assert (result.move, result.value, result.nodes, result.depth) == (1, 0, 1053, 6)
    assert (result.seconds >= 0, result.resign, stop.is_set()) == (True, False, False)
    assert (best.move, best.value, best.nodes, best.exact, best.score) == (1, 0, 174, True, 0)
    assert best.line == (7, 6, 2, 5, 3)


def test_the_scorer():
    scorer, walls = GAMES["go"].scorer, " ".join(f"E{row} F{row}" for row in range(1, 10))
    position = new_game("go", f"{walls} C7 A9 C3 pass pass")
    assert (scorer.is_due(position), scorer.is_due(new_game("go"))) == (True, False)
    count = scorer.count(position, dead := scorer.propose(position))
    assert (count.dead, scorer.toggled(position, dead, 0)) == ({0}, set())
    assert list(count.territory[:9]) == [Cell.FIRST] * 4 + [Cell.EMPTY] * 2 + [Cell.SECOND] * 3
    assert count.items == {"territory": (34, 27), "stones": (11, 9), "komi": (0, 7.5)}
    assert count.outcome == position.outcome() == plyground.Outcome(Side.FIRST, 1.5)


@pytest.mark.parametrize(("steps", "nodes"), [(minimax_steps, 586), (alphabeta_steps, 163)])
def test_steps_enter_every_node(steps, nodes):
    assert sum(step.event.name == "ENTER" for step in steps(new_game("tictactoe"), 3)) == nodes
