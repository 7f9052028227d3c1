"""Why playouts stand in for a shipped network, on a machine where that cannot run."""

from functools import cache
from importlib.util import find_spec

from plyground.errors import ModelError, Note
from plyground.system.notices import notify

_failure: ModelError | None = None


def missing_runtime() -> ModelError | None:
    """The error that every network meets if onnxruntime is not installed."""
    if _has_runtime():
        return None
    return ModelError(
        "the network cannot run on this machine: onnxruntime is not installed "
        "('pip install onnxruntime' adds it, if it is made for this Python and system)"
    )


def fall_back(error: ModelError) -> None:
    """Records that a shipped network has failed to load, and tells the user."""
    global _failure
    _failure = error
    notify(_note(error))


def fallback_note() -> Note | None:
    """The notice that playouts stand in, if that is known by now. This loads no network."""
    return _note(error) if (error := _failure or missing_runtime()) else None


@cache
def _has_runtime() -> bool:
    return find_spec("onnxruntime") is not None


def _note(error: ModelError) -> Note:
    return Note(
        "{cause}. Playouts take the place of the network, so play and analysis are weaker, "
        "and games against its levels are not rated",
        cause=error.note,
    )
