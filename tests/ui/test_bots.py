"""A user's bot in the window."""


def test_a_bot_is_set_up_and_its_error_loses_the_game(window, tmp_path):
    (path := tmp_path / "mine.py").write_text("def choose_move(position):\n    return [][0]")
    window.click("tictactoe set-up")
    window.click("Algorithms…")
    window.click("second kind bot")
    assert "Type the path" in window.text
    window.click("second file")
    window.type(str(path)[:-1])
    assert "There is no such file" in window.text
    window.type("y")
    window.click("Start")
    window.play("b2")
    window.wait_until(lambda: "The bot failed" in window.text)
    assert "line 2: IndexError" in window.text
    assert window.controller.result.text.endswith("+F")
    assert "You win" in window.text
