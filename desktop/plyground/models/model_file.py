"""A trained model and its file. docs/reference/files.md describes the format."""

import json
import re
import stat
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from plyground.errors import ModelError
from plyground.models.book import ENTRY, Book
from plyground.models.network.architecture import MAX_BLOCKS, MAX_CHANNELS, Shape
from plyground.system.files import write_file

VERSION = 2
"""Only an MLP needs it, so any other model is still written as version 1."""
SUFFIX = ".plym"
MAX_BYTES = 64 << 20
"""The largest size of a model, compressed or not."""
MAX_SPREAD = 10_000
Spreads: TypeAlias = tuple[tuple[int, ...], ...]

_START = re.compile(rb"plyground model (\d{1,9})\n")
_NOT_FINITE = re.compile(rb"[\x7c-\x7f\xfc-\xff]")
"""The high byte of a float16 that is infinite or not a number."""


@dataclass(frozen=True)
class Model:
    """The weights of a linear evaluator, an MLP or a network, and any opening book."""

    family: str
    """The family of games that it plays; see `FeatureSpec` and `InputSpec`."""
    weights: bytes
    spread: int = 0
    """ProbCut's spread, in a model that has one for all depths and stages."""
    book: Book = field(default_factory=Book)
    training: Mapping[str, object] = field(default_factory=dict)
    """What it was trained on, for people to read."""
    shape: Shape | None = None
    """A network's shape, or else None. A network's weights are float16."""
    knows_ranks: bool = False
    spreads: Spreads = ()
    """Multi-ProbCut's spreads, by stage and then by depth."""
    is_mlp: bool = False


def save(model: Model, path: Path) -> None:
    sizes = {"weights": len(model.weights), "book": len(model.book.data)}
    about = {"family": model.family, "spread": model.spread, **sizes, "training": model.training}
    if model.shape:
        about["network"] = {**model.shape._asdict(), "ranks": model.knows_ranks}
    if model.spreads:
        about["spreads"] = model.spreads
    if model.is_mlp:
        about["mlp"] = True
    head = f"plyground model {VERSION if model.is_mlp else 1}\n{json.dumps(about)}\n".encode()
    # Low bytes and high bytes pack better apart.
    body = head + zlib.compress(model.weights[::2] + model.weights[1::2] + model.book.data)
    write_file(path, body + zlib.crc32(body).to_bytes(4))


def load(path: Path) -> Model:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_BYTES:
            raise _no_model(path)
        return _read(path, (status.st_ino, status.st_size, status.st_mtime_ns))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ModelError(
            "the model {path} cannot be read: {cause}", path=path, cause=cause
        ) from None


@lru_cache(maxsize=4)
def _read(path: Path, _stamp: object) -> Model:
    data = path.read_bytes()
    if not (start := _START.match(data)):
        raise _no_model(path)
    if int(start[1]) > VERSION:
        raise ModelError(
            "the model {path} is from a newer Plyground (format {number})",
            path=path,
            number=int(start[1]),
        )
    if zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
        raise damaged(path)
    line, _, packed = data[start.end() : -4].partition(b"\n")
    try:
        about, body = json.loads(line), zlib.decompressobj().decompress(packed, MAX_BYTES)
    except (ValueError, RecursionError, zlib.error):
        raise damaged(path) from None
    match about:
        case {
            "family": str(family),
            "spread": int(spread),
            "weights": int(size),
            "book": int(book),
            "training": dict(training),
        } if (
            0 <= spread <= MAX_SPREAD
            and 0 <= size == len(body) - book <= len(body)
            and size % 2 == book % ENTRY.size == 0
        ):
            weights = bytearray(size)
            weights[::2], weights[1::2] = body[: size // 2], body[size // 2 : size]
            model = Model(family, bytes(weights), spread, Book(body[size:]), training)
            if "network" in about:
                return _as_network(model, about["network"], path)
            spreads = _checked_spreads(about.get("spreads", []), path)
            return replace(model, spreads=spreads, is_mlp=about.get("mlp") is True)
    raise damaged(path)


def _checked_spreads(rows: object, path: Path) -> Spreads:
    if isinstance(rows, list) and all(isinstance(row, list) and row for row in rows):
        spreads = tuple(map(tuple, rows))
        if all(type(each) is int and 0 <= each <= MAX_SPREAD for row in rows for each in row):
            return spreads
    raise damaged(path)


def _as_network(model: Model, about: object, path: Path) -> Model:
    match about:
        case {"blocks": int(blocks), "channels": int(channels), "ranks": bool(ranks)} if (
            0 < blocks <= MAX_BLOCKS
            and 0 < channels <= MAX_CHANNELS
            and not _NOT_FINITE.search(model.weights[1::2])
        ):
            return replace(model, shape=Shape(int(blocks), int(channels)), knows_ranks=ranks)
    raise damaged(path)


def _no_model(path: Path) -> ModelError:
    return ModelError("{path} is not a Plyground model", path=path)


def damaged(path: Path) -> ModelError:
    return ModelError("the model {path} is damaged", path=path)
