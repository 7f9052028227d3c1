"""Splits a PGN file into tokens, and those into games."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from plyground.records.formats import transcript
from plyground.records.record import MAX_NODES

Token: TypeAlias = re.Match[bytes]
Tags: TypeAlias = dict[str, tuple[str, str]]
"""Each tag's name and value, by its name in small letters."""

_IN_COMMENT = rb"(?:[^%s\n]++|\n(?!\n\[\w+\s\x22))*+"
"""A comment that was never closed must not swallow the next game."""
_TOKEN = re.compile(
    rb"""\s*+(?:
    (?P<line> (?: (?:\d{1,3}\.+\s*+)?+ [a-hA-H][1-8] (?:\s++|\Z) ){1,200} )
    | (?P<tag> \[\s*+ (?P<name>\w++) \s*+ "(?P<value> (?:[^"\\\n]|\\.)*+ | .{0,999}? )" \s*+\] )
    | (?P<escape> (?<![^\n]) %%.* )
    | (?P<board> (?:\[8\ *)? (?:[-.xXoO*]\ ?){16}.* )
    | (?P<separated> (?<=.) (?: (?<=\S); | ; (?= \ *+\#?\d | .*; ) ) (?=.{0,9}[a-hA-H][1-8])
        (?: [a-hA-H][1-8] | (?i:pass) | \d\) | \([^()\n]*+\) | \{[^{}\n]*+\}
            | [^\n(){}A-Za-z\x80-\xff] )++ $ )
    | (?P<comment> ;.* | \{ %(plain)s (?: \{ %(plain)s \} %(plain)s ){0,20}+ \} | \{ %(any)s \} )
    | (?P<unclosed> \{ %(any)s )
    | (?P<result> (?: \* | 1/2-1/2 | \d\d?-\d\d? ) (?![^\s\[{;)])
        (?! \s*+ (?:[2-9]|\d\d)\. | \ *+[a-hA-H][1-8] ) )
    | (?P<number> \d{1,3} (?: \.++ | (?=\s) ) | \.++ )
    | (?P<move> (?: [a-hA-H][1-8] | (?i:pass|pa|ps) | -- | @@@@ ) (?![\w-]) )
    | (?P<nag> \$\d{1,3} | [!?]{1,2} )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<word> [^\s(){}\[;]++ | \S )
    | \Z )"""
    % {b"plain": _IN_COMMENT % b"{}", b"any": _IN_COMMENT % b"}"},
    re.VERBOSE | re.MULTILINE,
)
"""`line` is a run of plain moves. `board`, `separated`, `unclosed` and `word` are not PGN.

`separated` is the rest of a line in which semicolons stand between moves, and start no comment.
"""
_NOT_PGN = ("board", "separated", "unclosed", "word")
_ESCAPED = re.compile(rb'\\(["\\])')
_PLAYERS = {"black", "white"}


@dataclass
class Section:
    """The tags of one game, and the tokens of its movetext."""

    tags: Tags = field(default_factory=dict)
    is_double_spaced: bool = True
    """Whether an empty line follows every tag, and so says nothing."""
    tokens: list[Token] = field(default_factory=list)
    end: int = 0
    depth: int = 0
    has_moves: bool = False
    has_ended: bool = False
    is_pgn: bool = True
    """Whether all of its main line is in PGN's grammar."""
    ignored: bytes = b""
    """The first text before or among its tags that is no tag."""

    def add(self, token: Token) -> None:
        kind, self.end = token.lastgroup, token.end()
        if len(self.tokens) <= MAX_NODES:
            self.tokens.append(token)
        if kind == "open":
            self.depth += 1
        elif self.depth:
            self.depth -= kind == "close"
        elif kind in _NOT_PGN or kind == "close":
            self.is_pgn = False
        elif self.is_pgn:
            self.has_moves |= kind in ("line", "move")
            self.has_ended |= kind == "result"

    def main_line(self) -> bytes:
        """The movetext without its comments and closed variations."""
        kept: list[bytes] = []
        opened: list[int] = []
        for token in self.tokens:
            if token.lastgroup == "open":
                opened.append(len(kept))
            if token.lastgroup == "close" and opened:
                start = opened.pop()
                kept[start:] = [b"\n" if any(b"\n" in each for each in kept[start:]) else b" "]
            elif token.lastgroup in ("comment", "escape"):
                kept.append(b"\n" if b"\n" in token[0] else b" ")
            else:
                kept.append(token[0])
        return b"".join(kept)

    def is_followed_by(self, tags: Tags) -> bool:
        """Whether a group of tags begins another game, though this has no moves and no result."""
        if self.tags.keys() & tags.keys():
            return tags.keys() != {"date"}
        if self.is_double_spaced and len(tags) == 1:
            return False
        return bool(_PLAYERS & self.tags.keys() and {"event", *_PLAYERS} & tags.keys())

    @property
    def has_begun(self) -> bool:
        if self.has_moves or self.has_ended:
            return True
        return (not self.is_pgn or self.depth > 0) and any(transcript.read(self.main_line()))


def sections(text: bytes) -> Iterator[Section]:
    section = Section()
    for is_tag, tokens in itertools.groupby(_TOKEN.finditer(text), lambda t: t.lastgroup == "tag"):
        if is_tag:
            if section.has_begun:
                yield section
                section = Section()
            for tags, end in _paragraphs(tokens):
                if section.is_followed_by(tags):
                    yield section
                    section = Section()
                section.tags |= tags
                section.is_double_spaced &= len(tags) == 1
                section.end = end
            # Words before the moves begin are no part of the game.
            words = (t[0] for t in section.tokens if t.lastgroup not in ("comment", "escape"))
            section.ignored = section.ignored or b"".join(words).strip()
            section.tokens = [token for token in section.tokens if token.lastgroup == "comment"]
            section.is_pgn, section.depth = True, 0
            continue
        for token in tokens:
            if not token.lastgroup:
                continue
            if section.has_ended and (token.lastgroup != "comment" or _follows_gap(token)):
                yield section
                section = Section()
            section.add(token)
    section.end = len(text)
    yield section


def _follows_gap(token: Token) -> bool:
    return token.string.count(b"\n", token.start(), token.start(token.lastgroup or 0)) > 1


def _paragraphs(tokens: Iterator[Token]) -> Iterator[tuple[Tags, int]]:
    """Groups tags. An empty line or a repeated name ends a group, but Edax writes two dates."""
    tags: Tags = {}
    key, end = "", 0
    for token in tokens:
        name = token["name"].decode()
        is_repeated = name.lower() in tags and not key == name.lower() == "date"
        if tags and (is_repeated or _follows_gap(token)):
            yield tags, end
            tags = {}
        key, end = name.lower(), token.end()
        tags[key] = name, _ESCAPED.sub(rb"\1", token["value"]).decode(errors="replace")
    yield tags, end
