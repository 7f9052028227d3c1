"""The errors of self-play and training, in words that the window can translate."""

from plyground.errors import NotedError


class TrainingError(NotedError):
    """Self-play or training cannot go on. The games that were stored before it are kept."""


def no_games(family: str) -> TrainingError:
    return TrainingError(
        "the library has no finished games of {game} to learn from; import some, or run selfplay",
        game=family,
    )
