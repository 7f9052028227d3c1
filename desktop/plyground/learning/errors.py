"""What can go wrong in self-play and training, in words that the window can translate."""

from plyground.errors import NotedError


class TrainingError(NotedError):
    """The games that were stored before it are kept."""
