"""The lines with which an engine answers `kata-analyze` and `lz-analyze`, written and read."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from plyground.errors import NotationError
from plyground.games import Position, Side
from plyground.gtp.protocol import CommandError, read_colour, read_int, vertex_of
from plyground.search import Candidate, SearchResult

KATA, LZ = "kata-analyze", "lz-analyze"
LZ_UNIT = 10_000
"""Leela Zero writes a share as a whole number of these parts."""
_FLAGS = ("ownership", "rootInfo")
_IGNORED = re.compile(r"minmoves|ownershipStdev|movesOwnership\w*|pv\w*Visits|noResultValue")
"""The keys that ask for more than Plyground's search has to give."""
_VERTEX = re.compile(r"pass|[a-z]\d+", re.IGNORECASE)


class Request(NamedTuple):
    """The arguments of either command."""

    side: Side | None = None
    seconds: float = 1
    """The time between two lines."""
    max_moves: int | None = None
    flags: frozenset[str] = frozenset()


def read_request(arguments: Sequence[str]) -> Request:
    """Reads `[COLOUR] [CENTISECONDS] [KEY VALUE]...`."""
    words, request = list(arguments), Request()
    with suppress(CommandError, IndexError):
        request = Request(read_colour(words[0]))
        del words[0]
    if words and words[0].isdigit():
        words.insert(0, "interval")
    if {"avoid", "allow"} & set(words):
        raise CommandError("avoid and allow are not supported")
    if len(words) % 2:
        raise CommandError
    for key, value in zip(words[::2], words[1::2], strict=True):
        if key == "interval":
            request = request._replace(seconds=read_int(value) / 100)
        elif key == "maxmoves":
            request = request._replace(max_moves=max(read_int(value), 1))
        elif key in _FLAGS and value.lower() in ("true", "false"):
            wanted = {key} if value.lower() == "true" else set()
            request = request._replace(flags=request.flags | wanted)
        elif not _IGNORED.fullmatch(key):
            raise CommandError
    return request


def write_line(command: str, request: Request, position: Position, result: SearchResult) -> str:
    """A search's candidates as one line, in the form of `command`, for the side to move."""
    parts = []
    for order, each in enumerate(result.candidates[: request.max_moves]):
        rate, prior = (1 + each.value) / 2, each.prior or 0
        figures = f"winrate {rate:.6f} {_scores(each.lead)} prior {prior:.6f} lcb {rate:.6f}"
        if command == LZ:
            rate, prior = round(LZ_UNIT * rate), round(LZ_UNIT * prior)
            figures = f"winrate {rate} prior {prior} lcb {rate}"
        move, *line = (vertex_of(position, move) for move in (each.move, *each.line))
        pv = " ".join((move, *line))
        parts.append(f"info move {move} visits {each.nodes} {figures} order {order} pv {pv}")
    if command == KATA and "rootInfo" in request.flags:
        rate = (1 + result.value) / 2
        parts.append(f"rootInfo visits {result.nodes} winrate {rate:.6f} {_scores(result.lead)}")
    if command == KATA and result.ownership:
        parts += ["ownership", *(f"{share:.3f}" for share in result.ownership)]
    return " ".join(" ".join(parts).split())


def _scores(lead: float | None) -> str:
    return "" if lead is None else f"scoreMean {lead:.3f} scoreLead {lead:.3f}"


def read_line(
    command: str, position: Position, line: str, seconds: float, sign: int = 1
) -> SearchResult | None:
    """What an engine's line says, or None if it names no legal move with a win rate.

    `sign` is -1 if its figures are for the side that is not to move.
    """
    line, _, ownership = line.partition(" ownership ")
    ranked = {}
    for part in re.split(r"\binfo\b", line.partition(" rootInfo ")[0])[1:]:
        with suppress(KeyError, ValueError, NotationError):
            order, candidate = _read_candidate(command, position, part, sign)
            if position.why_illegal(candidate.move) is None:
                ranked[candidate.move] = order, candidate
    if not ranked:
        return None
    candidates = tuple(each for _order, each in sorted(ranked.values(), key=lambda pair: pair[0]))
    best, nodes = candidates[0], sum(each.nodes for each in candidates)
    shares: tuple[float, ...] = ()
    with suppress(ValueError):
        shares = tuple(sign * _number(each) for each in ownership.split()[: position.pass_move])
    shares = shares if len(shares) == position.pass_move else ()
    return SearchResult(best.move, best.value, nodes, seconds, None, candidates, ownership=shares)


def _read_candidate(
    command: str, position: Position, text: str, sign: int
) -> tuple[int, Candidate]:
    head, _, pv = text.partition(" pv ")
    fields = dict(zip(head.split()[::2], head.split()[1::2], strict=False))
    rate = _number(fields["winrate"]) / (LZ_UNIT if command == LZ else 1)
    lead = fields.get("scoreLead", fields.get("scoreMean"))
    candidate = Candidate(
        position.parse_move(fields["move"]),
        sign * min(max(2 * rate - 1, -1), 1),
        int(fields["visits"]),
        line=tuple(map(position.parse_move, takewhile(_VERTEX.fullmatch, pv.split()[1:]))),
        lead=None if lead is None else sign * _number(lead),
    )
    return int(fields.get("order", 0)), candidate


def _number(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number
