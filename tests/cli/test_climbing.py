TABLE = """
18 12 14 13 13 12 14 14
14 16 13 15 12 14 12 16
14 12 18 13 15 12 14 14
15 14 14  Q 13 16 13 16
 Q 14 17 15  Q 14 16 16
17  Q 16 18 15  Q 15  Q
18 14  Q 15 15 14  Q 16
14 14 13 17 12 14 12 18
"""


def test_a_start_gives_the_textbooks_table(run_json):
    found = run_json("climb queens --start '5 6 7 4 5 6 7 6' --runs 10")
    rows = [line.split() for line in TABLE.strip().splitlines()]
    assert found["h"] == 17
    assert found["table"] == [[None if word == "Q" else int(word) for word in row] for row in rows]


def test_a_seed_repeats_and_a_mean_of_nothing_is_null(run_json):
    one, other = (run_json("climb queens --method restart --runs 50 --seed 4") for _ in range(2))
    assert one | {"seconds": 0} == other | {"seconds": 0}
    assert (one["success_rate"], one["steps_failure"]) == (1, None)


def test_the_last_board_is_written(run_json, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_json("climb queens --n 3000 --method min-conflicts --out rows.txt --seed 1")
    rows = list(map(int, (tmp_path / "rows.txt").read_text().split()))
    assert sorted(rows) == list(range(1, 3001))


def test_a_puzzle_comes_with_its_shortest_solution(run_json):
    found = run_json("climb puzzle --start '1 2 3 4 5 6 _ 7 8' --heuristic misplaced")
    assert (found["h"], found["solution"], found["success_rate"]) == (2, [7, 8], 1)
    assert found["table"] == [[None] * 3, [3, None, None], [None, 1, None]]
