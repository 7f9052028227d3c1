def test_match_gives_a_s_score_and_keeps_progress_off_standard_output(run, run_json):
    line = "match tictactoe alphabeta:depth=9 random --games 30 --seed 1"
    match = run_json(line)
    assert match.keys() == {
        "wins",
        "draws",
        "losses",
        "elo",
        "interval",
        "seconds",
        "timeouts",
        "forfeits",
        "evaluations",
    }
    assert (match["wins"] + match["draws"], match["losses"]) == (30, 0)
    low, high = match["interval"]
    assert 0 < low < match["elo"] < high

    worded = run(line)
    assert f"{match['wins']} won, {match['draws']} drawn, 0 lost" in worded.out
    assert "\nalphabeta:depth=9 is stronger.\n" in worded.out
    assert "30/30 games" in worded.err


def test_an_even_match_names_no_winner(run):
    result = run("match tictactoe alphabeta:depth=9 alphabeta:depth=9 --games 2")
    assert "do not show which is stronger" in result.out


def test_workers_do_not_change_a_seeded_match(run_json):
    one, two = (
        run_json(f"match isolation random random --games 200 --seed 7 --workers {workers}")
        for workers in (1, 2)
    )
    assert one | {"seconds": 0} == two | {"seconds": 0}


def test_a_match_counts_the_losses_on_time_and_names_the_evaluations(run_json, tmp_path):
    (bot := tmp_path / "slow.py").write_text(
        "import time\ndef choose_move(p):\n    time.sleep(0.3)\n    return p.legal_moves()[0]"
    )
    found = run_json(f"match othello minimax:depth=1 'bot:{bot}' --games 2 --clock 0.5s")
    assert (found["timeouts"], found["evaluations"]) == ([0, 2], ["learned patterns", None])
