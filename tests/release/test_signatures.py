"""Seeded searches visit the very nodes that they did in the release, so moved code is unchanged."""

import json
from pathlib import Path

import pytest

from plyground import new_game, new_player
from plyground.models import choice
from plyground.models.choice import ModelChoice

SIGNATURES = json.loads((Path(__file__).parent / "e325655/signatures.json").read_bytes())
STARTS = SIGNATURES["starts"]
TURNS = 3


@pytest.fixture(autouse=True)
def released_model(monkeypatch):
    """Othello's levels have kept the model that every search had. Isolation had none."""
    monkeypatch.setattr(choice, "SHIPPED_PATTERNS", choice.SHIPPED_LEVELS)
    monkeypatch.setattr(choice, "SHIPPED_FOR_ALPHABETA", {})


def searches(start, spec):
    """One player moves for both sides, so that it carries over its tree and its chance."""
    position, player, found = new_game(*STARTS[start]), new_player(spec, seed=1), []
    while position.to_move and len(found) < TURNS:
        result = player.think(position)
        below_best = result.candidates[0].nodes if result.candidates else None
        move = position.format_move(result.move)
        found.append([move, result.nodes, below_best, result.depth, result.value])
        position.play(result.move)
    return found


def facts(start):
    position = new_game(*STARTS[start])
    return [position.spec, position.key, position.evaluation(), len(position.legal_moves())]


def assert_same(found, released):
    assert [turn[:-1] for turn in found] == [turn[:-1] for turn in released]
    assert [turn[-1] for turn in found] == pytest.approx([turn[-1] for turn in released], abs=1e-5)


@pytest.mark.parametrize("start", STARTS)
def test_key_and_evaluation(start):
    assert facts(start) == SIGNATURES["facts"][start]


@pytest.mark.parametrize("case", SIGNATURES["searches"])
def test_search(case, monkeypatch):
    """Go's levels must be those of the release only where playouts stand in for the network."""
    monkeypatch.setattr(ModelChoice, "network", lambda self, position: None)
    assert_same(searches(*case.split()), SIGNATURES["searches"][case])


@pytest.mark.parametrize("line", SIGNATURES["commands"])
def test_command(line, answer):
    found, released = answer(line), SIGNATURES["commands"][line]
    assert {key: found[key] for key in released} == released


def test_the_network_search_repeats_and_opens_in_the_centre():
    """Its arithmetic depends on the processor, so its exact tree is not held."""
    pytest.importorskip("onnxruntime")
    position = new_game("go")
    result, again = (new_player("mcts:sims=64", seed=1).think(position) for _ in range(2))
    assert (result.nodes, result.depth) == (64, None)
    assert result.candidates == again.candidates
    assert position.format_move(result.move) in {x + y for x in "DEF" for y in "456"}
