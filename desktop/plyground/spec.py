"""Parses and formats specs: `name[:key=value,...]`, the notation for a game or a player."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

from plyground.errors import SpecError

Value: TypeAlias = bool | int | float | str | None

MAX_LENGTH = 32_767
"""The longest spec, which is the longest command line of Windows."""
NO_FILE = "none"
HUMAN = "human"
"""The spec of a human player. A game played here records its players' specs as their names."""


@dataclass(frozen=True)
class Number:
    """A key that takes a number from `low` to `high`. A default of None means "not given"."""

    key: str
    default: float | None
    low: float
    high: float
    whole: bool = True

    def parse(self, text: str) -> Value:
        try:
            number = int(text) if self.whole else float(text)
        except ValueError:
            number = math.nan
        if not self.low <= number <= self.high:
            kind = "a whole number" if self.whole else "a number"
            raise SpecError(
                f"{self.key} must be {kind} from {format_value(self.low)} "
                f"to {format_value(self.high)}, not {text!r}"
            )
        return number


@dataclass(frozen=True)
class PositionalNumber(Number):
    """A number that follows the colon without a key, as the only option of its name."""


@dataclass(frozen=True)
class Choice:
    """A key that takes one of a few words, numbers or truth values."""

    key: str
    default: Value
    choices: tuple[Value, ...]

    def parse(self, text: str) -> Value:
        by_text = {format_value(choice): choice for choice in self.choices}
        if text.lower() not in by_text:
            valid = ("one of " if len(by_text) > 1 else "") + ", ".join(by_text)
            raise SpecError(f"{self.key} must be {valid}, not {text!r}")
        return by_text[text.lower()]


@dataclass(frozen=True)
class Cells:
    """A key that takes cells joined by `+`. The game checks them, since it knows the board."""

    key: str
    default: str = ""

    def parse(self, text: str) -> Value:
        return "+".join(text.lower().replace("+", " ").split())


@dataclass(frozen=True)
class Text:
    """Free text that follows the colon without a key, as the only option of its name."""

    key: str
    default: str = ""

    def parse(self, text: str) -> Value:
        if not text.replace("\t", " ").replace("\u3000", " ").isprintable():
            raise SpecError(f"the {self.key} must be one line of text")
        return text.strip()


@dataclass(frozen=True)
class File:
    """A key that takes a path, commas and all, or `none`."""

    key: str
    default: None = None

    def parse(self, text: str) -> str:
        if not text:
            raise SpecError(f"{self.key} must be {NO_FILE} or a file")
        return NO_FILE if text.lower() == NO_FILE else text


Option: TypeAlias = Number | Choice | Cells | Text | File


@dataclass(frozen=True)
class Spec:
    """A name with a value for every one of its options."""

    name: str
    options: tuple[Option, ...]
    values: Mapping[str, Any]

    def __str__(self) -> str:
        """The shortest spelling: keys at their defaults are left out."""
        pairs = ",".join(
            ("" if isinstance(option, Text | PositionalNumber) else f"{option.key}=")
            + format_value(self.values[option.key])
            for option in self.options
            if self.values[option.key] != option.default
        )
        return f"{self.name}:{pairs}" if pairs else self.name

    def replace(self, **changes: Value) -> Self:
        """A copy with other values. They are checked when its text is next parsed."""
        return replace(self, values={**self.values, **changes})


def format_value(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def parse_spec(text: str, kinds: Mapping[str, Sequence[Option]], noun: str) -> Spec:
    """Reads `text` as one of `kinds`. `noun` is "game" or "player", for the messages."""
    if not isinstance(text, str):
        raise SpecError(f"a {noun} is named by a string, not by {type(text).__name__}")
    name, _, pairs = text.partition(":")
    name = name.strip().lower()
    if name not in kinds:
        raise SpecError(f"unknown {noun} {name!r}; choose from {', '.join(kinds)}")
    if len(text) > MAX_LENGTH:
        raise SpecError(f"{name}: the spec is too long, at {len(text):,} characters")
    options = {option.key: option for option in kinds[name]}
    if kinds[name] and isinstance(whole := kinds[name][0], Text):
        return Spec(name, (whole,), {whole.key: whole.parse(pairs)})
    if kinds[name] and isinstance(sole := kinds[name][0], PositionalNumber):
        try:
            return Spec(name, (sole,), {sole.key: sole.parse(pairs.strip())})
        except SpecError as error:
            raise SpecError(f"{error}; write it as {name}:{format_value(sole.low)}") from None
    given: dict[str, Value] = {}
    for pair in _split_pairs(pairs, options):
        key, equals, value = (part.strip() for part in pair.partition("="))
        key = key.lower()
        if key not in options:
            valid = f"choose from {', '.join(options)}" if options else "it takes none"
            raise SpecError(f"{name} has no key {key!r}; {valid}")
        if not equals:
            raise SpecError(f"{name}: {key} needs a value, written {key}=VALUE")
        if key in given:
            raise SpecError(f"{name}: {key} is given twice")
        try:
            given[key] = options[key].parse(value)
        except SpecError as error:
            raise SpecError(f"{name}: {error}") from None
    defaults = {key: option.default for key, option in options.items()}
    return Spec(name, tuple(options.values()), defaults | given)


def _split_pairs(text: str, options: Mapping[str, Option]) -> list[str]:
    """Splits `text` at commas. A path runs on to the next comma that a key follows."""
    pairs: list[str] = []
    is_in_path = False
    for piece in filter(str.strip, text.split(",")):
        option = options.get(piece.partition("=")[0].strip().lower())
        if is_in_path and option is None:
            pairs[-1] += f",{piece}"
        else:
            pairs.append(piece)
            is_in_path = isinstance(option, File)
    return pairs
