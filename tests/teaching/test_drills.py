"""The answers of the practice, against textbook figures and plain minimax."""

import math

import pytest

from plyground.teaching.drills import Ask, alphabeta_drill, mcts_drill, random_tree


def minimax(node, is_max):
    if isinstance(node, int):
        return node
    return (max if is_max else min)(minimax(child, not is_max) for child in node)


def test_the_textbooks_tree_loses_two_leaves():
    drill = alphabeta_drill([[3, 12, 8], [2, 4, 6], [14, 5, 2]], True)
    assert [path for path, facts in drill.known.items() if facts.is_cut] == [(1, 1), (1, 2)]
    assert [each.answer for each in drill.questions if each.ask is Ask.BETA] == [3, 3, 2, 14, 5]


@pytest.mark.parametrize("is_max", [True, False])
def test_a_random_tree_repeats_has_a_cut_and_ends_on_its_minimax_value(is_max):
    for seed in range(100):
        drill = alphabeta_drill(tree := random_tree(seed), is_max)
        assert tree == random_tree(seed)
        assert drill.questions[-1].answer == minimax(tree, is_max)
        assert any(each.answer for each in drill.questions if each.ask is Ask.CUT)


def test_mcts_selects_the_highest_upper_bound():
    for drill in map(mcts_drill, range(100)):
        for question in drill.questions:
            children = [drill.counts[*question.path, n] for n in range(3)]
            log = math.log(drill.counts[question.path][1])
            bounds = [wins / visits + math.sqrt(2 * log / visits) for wins, visits in children]
            assert question.answer == bounds.index(max(bounds))
