"""The list of games, and the making of a position from a spec and some moves."""

from plyground.errors import IllegalMoveError, NotationError, SpecError
from plyground.games import custom, go, gomoku, isolation, othello, tictactoe
from plyground.games.game import Game, GameSpec
from plyground.games.levels import DEFAULT_LEVELS, SMALL_BOARD, SMALL_BOARD_LEVELS, LevelSet
from plyground.games.position import Position
from plyground.spec import parse_spec

GAMES: dict[str, Game] = {
    game.name: game
    for game in (
        go.GAME,
        othello.GAME,
        isolation.GAME,
        tictactoe.GAME,
        gomoku.GAME,
    )
}


def parse_game(text: str) -> GameSpec:
    """Reads a game's spec. Whether its values fit together is checked by `new_game`."""
    games = GAMES | {custom.GAME.name: custom.GAME}
    spec = parse_spec(text, {name: game.options for name, game in games.items()}, "game")
    return games[spec.name].spec(**spec.values)


def new_game(spec: str | GameSpec, moves: str = "", board: str | None = None) -> Position:
    """Starts a game, from `board` if one is given, and plays `moves`, such as "f5 d6"."""
    parsed = spec if isinstance(spec, GameSpec) else parse_game(spec)
    game = parsed.game
    if not isinstance(moves, str):
        raise NotationError(f"moves are written as a string, not as {type(moves).__name__}")
    if board is None:
        position = game.start(parsed)
    elif game.from_board is None:
        takers = ", ".join(name for name, other in GAMES.items() if other.from_board)
        raise SpecError(f"{game.name} takes no board; only {takers} does")
    elif not isinstance(board, str):
        raise NotationError(f"a board is written as a string, not as {type(board).__name__}")
    else:
        position = game.from_board(parsed, board)
    play_text(position, moves)
    return position


def play_text(position: Position, moves: str) -> None:
    for number, word in enumerate(moves.replace(",", " ").split(), start=1):
        try:
            move = position.parse_move(word)
            if position.game.omits_forced_passes and move != position.pass_move:
                pass_if_forced(position)
            position.play(move)
        except NotationError as error:
            raise NotationError(f"move {number}: {error}") from None
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number}: {error.move}", error.reason) from None


def level_set_of(position: Position) -> LevelSet:
    game = position.game
    if position.pass_move <= SMALL_BOARD:
        return LevelSet(f"{game.name}, small boards", SMALL_BOARD_LEVELS)
    own = (each for each in game.level_sets if each.board in (None, (position.rows, position.cols)))
    return next(own, LevelSet(game.name, DEFAULT_LEVELS))


def pass_if_forced(position: Position) -> None:
    if position.legal_moves() == [position.pass_move]:
        position.play(position.pass_move)
