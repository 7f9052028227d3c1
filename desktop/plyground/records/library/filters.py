"""Filters that select games in the library."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from plyground.spec import HUMAN

MAX_WORDS = 20

# Accents are dropped, and katakana is searched as hiragana.
_FOLDS = dict.fromkeys(range(0x300, 0x370)) | {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
MY_SIDE = (
    f"CASE WHEN touched IS NOT NULL AND (first = '{HUMAN}') != (second = '{HUMAN}')"
    f" THEN 1 + (second = '{HUMAN}') END"
)
"""1 or 2 in a game of the user against a machine, and otherwise null."""


class Origin(StrEnum):
    PLAYED = "played"
    WATCHED = "watched"
    IMPORTED = "imported"
    SELFPLAY = "selfplay"
    TOURNAMENT = "tournament"
    STUDY = "study"


class Ending(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NONE = "none"
    WON = "won"
    LOST = "lost"


_ORIGINS = {
    Origin.PLAYED: f"touched IS NOT NULL AND '{HUMAN}' IN (first, second)",
    Origin.WATCHED: f"touched IS NOT NULL AND '{HUMAN}' NOT IN (first, second)",
    Origin.IMPORTED: "coalesce(touched, batch, tournament, study) IS NULL",
    Origin.STUDY: "study IS NOT NULL",
    Origin.TOURNAMENT: "tournament IS NOT NULL",
    Origin.SELFPLAY: "batch IS NOT NULL",
}
_ENDINGS = {
    Ending.FIRST: "winner = 1",
    Ending.SECOND: "winner = 2",
    Ending.DRAW: "winner = 0",
    Ending.NONE: "winner IS NULL",
    Ending.WON: f"winner = {MY_SIDE}",
    Ending.LOST: f"winner = 3 - {MY_SIDE}",
}


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Normalises text for searching. Hangul is decomposed, so a half-typed syllable matches."""
    folded = unicodedata.normalize("NFKD", text).casefold().translate(_FOLDS)
    return "".join(letter for letter in folded if letter.isprintable() and letter not in " -")


@dataclass(frozen=True)
class Filter:
    """The conditions that games must meet. An empty field is no condition."""

    name: str = ""
    """Words, each of which is part of a player's name or of the event."""
    game: str = ""
    player: str = ""
    """A whole name."""
    origin: Origin | None = None
    levels: tuple[int, int] | None = None
    """The lowest and the highest `rank_level`, of either player."""
    ending: Ending | None = None
    since: str = ""
    until: str = ""
    """Dates as in `GameInfo`. Both are included."""
    aliases: tuple[tuple[str, str], ...] = ()
    """What the window calls the players of the games played here, and their own names."""
    tournament: int | None = None
    profile: int | None = None
    batch: str = ""
    with_batches: bool = False
    """Self-play is left out, unless this, `batch` or `origin` asks for it."""

    def sql(self) -> tuple[str, list[object]]:
        """A condition on the table `games`, and its parameters."""
        tests: list[tuple[object, ...]] = [("deleted IS NULL",)]
        if self.game:
            tests.append(("kind = ?", self.game))
        if self.origin:
            tests.append((_ORIGINS[self.origin],))
        if self.tournament:
            tests.append(("tournament = ?", self.tournament))
        if self.profile:
            tests.append(("profile = ?", self.profile))
        if self.batch:
            tests.append(("batch = (SELECT id FROM batches WHERE name = ?)", self.batch))
        elif not (self.origin or self.with_batches):
            tests.append(("batch IS NULL",))
        if self.ending:
            tests.append((_ENDINGS[self.ending],))
        if self.levels:
            either = "(first_level BETWEEN ? AND ? OR second_level BETWEEN ? AND ?)"
            tests.append((either, *self.levels, *self.levels))
        if self.since or self.until:
            tests.append(("date BETWEEN ? AND ?", self.since or "0", self.until + "~"))
        if self.player:
            player = unicodedata.normalize("NFC", self.player).encode(errors="replace").decode()
            tests.append(("? COLLATE NOCASE IN (first, second)", player))
        for word in map(fold, self.name.split()[:MAX_WORDS]):
            specs = [spec for shown, spec in self.aliases if fold(shown).startswith(word)]
            alias = " OR coalesce(touched, tournament) IS NOT NULL AND instr(names, ?)"
            tests.append((f"(instr(names, ?){alias * len(specs)})", word, *specs))
        return " AND ".join(str(test[0]) for test in tests), [p for t in tests for p in t[1:]]
