"""Reads the name of a rule set of Go, and finds the nearest that Plyground has."""

import re

from plyground.errors import Note, quote
from plyground.games.go.rules import RULES, Rules

NAMES = {
    "chinese": ("chin", "cn", "中国", "中國", "중국"),
    "japanese": ("jap", "jp", "日本", "일본"),
    "korean": ("kor", "kr", "韓国", "韩国", "한국"),
    "aga": ("aga", "american", "bga", "british", "french"),
    "nz": ("nz", "new"),
    "tromp-taylor": ("tromp", "tt"),
}
"""How the name of each rule set may begin."""
ING = ("goe", "ing", "sst", "应氏", "應氏", "응씨")
"""Ing's rules count as the Chinese do, with a point for each handicap stone."""
TERRITORY_KOMIS = (4.5, 5.5, 6.5)
"""The komis that imply territory scoring, for a file that names no rules."""

_KATAGO = re.compile(
    r"ko(?P<ko>[a-z]+?)score(?P<score>area|territory)(?:tax[a-z]+?)?sui(?P<suicide>[01])"
    r"(?:button[01])?(?:whb(?P<compensation>n-1|n|0))?(?P<friendly>fpok1)?"
)


def read_rules(text: str, komi: float) -> tuple[str, tuple[Note, ...]]:
    """The name of the rule set in a spec, with a note unless the text names just that one."""
    name = text.lower()
    for rules, beginnings in NAMES.items():
        if name.startswith(beginnings):
            return rules, ()
    if described := _KATAGO.match(name):
        rules = min(RULES, key=lambda each: _differences(RULES[each], described))
    else:
        rules = "japanese" if komi in TERRITORY_KOMIS and not name.startswith(ING) else "chinese"
    return rules, (_note(rules, quote(text) if text else None),)


def _differences(rules: Rules, described: re.Match[str]) -> tuple[bool, ...]:
    """Where a rule set differs from one in KataGo's long form, the most important first."""
    return (
        rules.by_area != (described["score"] == "area"),
        rules.allows_suicide != (described["suicide"] == "1"),
        described["compensation"] not in (None, rules.compensation.value.lower()),
        not rules.removes_dead and bool(described["friendly"] or described["ko"] != "positional"),
        rules.superko.name.lower() != described["ko"],
    )


def _note(rules: str, name: str | None) -> Note:
    if name is None:
        if rules == "chinese":
            return Note("it names no rules, so Chinese rules are assumed")
        return Note("it names no rules, so Japanese rules are assumed")
    if rules == "chinese":
        return Note("its rules are {name}, so Chinese rules are assumed", name=name)
    if rules == "japanese":
        return Note("its rules are {name}, so Japanese rules are assumed", name=name)
    title = RULES[rules].title
    return Note("its rules are {name}, so {title} rules are assumed", name=name, title=title)
