from plyground import new_game


def test_the_list_has_moves_from_the_start_and_legal_answers(run_json):
    puzzles = run_json("puzzles list isolation")["puzzles"]
    for each in puzzles:
        assert {"id", "game", "moves", "answers", "rating", "theme"} <= each.keys()
        new_game(each["game"], " ".join([*each["moves"], each["answers"][0]]))
    knights = run_json("puzzles list isolation:variant=knight")["puzzles"]
    assert 0 < len(knights) < len(puzzles)


def test_puzzles_are_found_in_the_librarys_games_first(run, run_json, tmp_path):
    (record := tmp_path / "game.plyg").write_text(
        "plyground record 1\ngame: tictactoe\nmoves: b3 a1 a3 c3"
    )
    run(f"library import {record}")
    out = tmp_path / "made.json"
    assert run_json(f"puzzles make tictactoe --count 3 --seed 1 --out {out}")["puzzles"] == 3
    made = run_json(f"puzzles list tictactoe --file {out}")["puzzles"]
    assert any("b3 a1 a3 c3".startswith(" ".join(each["moves"])) for each in made)


def test_a_file_that_holds_something_else_is_never_written_over(run, tmp_path):
    (out := tmp_path / "notes.json").write_text("{")
    for line in (f"make tictactoe --count 1 --out {out}", f"list go --file {out}"):
        result = run(f"puzzles {line}")
        assert (result.status, "notes.json is damaged" in result.err) == (2, True)
    assert out.read_text() == "{"


def test_a_board_with_no_puzzle_is_given_up(run, tmp_path):
    result = run(f"puzzles make tictactoe:rows=2,cols=2,k=2 --count 1 --out {tmp_path}/none.json")
    assert (result.status, "no puzzle was found" in result.err) == (2, True)
