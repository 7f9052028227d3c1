"""Collects the blunders of a person's reviewed games, which then come back as puzzles."""

import datetime
from contextlib import suppress

from plyground.errors import RecordError
from plyground.games import Side
from plyground.play.analysis.grades import Grade
from plyground.play.analysis.reasons import why_bad
from plyground.play.analysis.review import Review
from plyground.play.analysis.stored_reviews import load_review
from plyground.players import StopFlag
from plyground.records.library.filters import Filter, Origin
from plyground.records.library.store import Entry, Library
from plyground.records.reading import read_one, record_of
from plyground.records.record import GameInfo
from plyground.records.tree import GameTree
from plyground.spec import HUMAN
from plyground.teaching.progress import Mistake, ReviewedGame
from plyground.teaching.puzzles.puzzle import id_of

MAX_A_GAME = 5
"""The most blunders that are kept from one game: its worst."""
Findings = dict[str, tuple[ReviewedGame, dict[str, Mistake]]]
"""By the game's id in the library."""


def own_side(info: GameInfo) -> Side | None:
    """The side of the one person in a game that was played here."""
    people = [side for side, spec in zip(Side, info, strict=False) if spec == HUMAN]
    return people[0] if len(people) == 1 else None


def collect(library: Library, profile: int, known: set[str], stop: StopFlag) -> Findings:
    """What the finished reviews show of a person's finished games, but for the `known` ones."""
    found: Findings = {}
    for entry in list(library.find(Filter(origin=Origin.PLAYED, profile=profile))):
        is_new = entry.is_reviewed and entry.info.result and str(entry.id) not in known
        if is_new and (side := own_side(entry.info)) and not stop.is_set():
            with suppress(RecordError):
                if (review := _review_of(library, entry)) and review.is_finished:
                    found[str(entry.id)] = _findings(review, side, entry.game, stop)
    return found


def _review_of(library: Library, entry: Entry) -> Review | None:
    stored, review = library.load(entry.id), load_review(library, entry.id)
    return (
        Review(GameTree.from_record(read_one(stored.text)), review[1])
        if stored and review
        else None
    )


def _findings(
    review: Review, side: Side, game: str, stop: StopFlag
) -> tuple[ReviewedGame, dict[str, Mistake]]:
    poor = [each for each in review.graded() if each.side is side and each.grade.is_mistake]
    reasons = (why_bad(each, review.positions[each.ply], stop) for each in poor)
    summary = ReviewedGame(game, review.accuracy(side), [each.theme for each in reasons if each])
    mistakes, today = {}, datetime.date.today().isoformat()
    for each in sorted(poor, key=lambda move: -move.severity)[:MAX_A_GAME]:
        if each.grade is Grade.BLUNDER:
            position = review.positions[each.ply]
            text = record_of(position, GameInfo()).text.decode()
            mistakes[id_of(position)] = Mistake(
                position.game.name, text, each.move, each.best, today
            )
    return summary, mistakes
