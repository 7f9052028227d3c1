"""A control for each key of a spec, chosen by the kind of value that the key takes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from plyground.errors import SpecError
from plyground.games import new_game
from plyground.spec import Cells, Choice, Number, Option, Spec, Value
from plyground.ui.i18n import _
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import FORM_ROW, form_row, segments, slider, switch
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP
from plyground.ui.words import Field

T = TypeVar("T")


def form_options(spec: Spec, fields: Mapping[str, Field]) -> list[Option]:
    """The options that get a row, in the order of `fields`. Cells are picked on the board."""
    by_key = {option.key: option for option in spec.options if not isinstance(option, Cells)}
    return [by_key[key] for key in fields if key in by_key]


def slider_row(
    frame: Frame,
    column: Box,
    label: str,
    values: Sequence[T],
    value: T,
    choose: Callable[[T], object],
    shown: str,
    key: str,
) -> None:
    """Draws a form's row with a label and a slider, which stands at `value`."""
    row = form_row(frame, column, label)
    slider(frame, row, label, values, values.index(value), choose, shown, key)


def option_row(
    frame: Frame,
    column: Box,
    option: Option,
    field: Field,
    value: Value,
    choose: Callable[[Value], object],
    key: str,
) -> None:
    label = _(field.label)
    if isinstance(option, Choice) and isinstance(option.default, bool):
        switch(frame, column.take_top(FORM_ROW, GAP), label, bool(value), choose, key)
    elif isinstance(option, Choice):
        names = {choice: field.name(choice) for choice in option.choices}
        segments(frame, form_row(frame, column, label), key, names, value, choose)
    elif isinstance(option, Number):
        steps = field.steps or range(int(option.low), int(option.high) + 1)
        numbers = {*steps, value} if isinstance(value, int | float) else set(steps)
        stops: list[Value] = [None] if None in field.names else []
        stops += sorted(number for number in numbers if option.low <= number <= option.high)
        slider_row(frame, column, label, stops, value, choose, field.name(value), key)


def nearest_valid_game(game: Spec, kept: str) -> Spec | None:
    """`game`, or the nearest one that can be played, with the key `kept` left as it is."""
    others = [option for option in reversed(game.options) if option.key != kept]
    repairs = (repair for option in others for repair in _neighbours(game, option))
    return game if _is_playable(game) else next(filter(_is_playable, repairs), None)


def _neighbours(game: Spec, option: Option) -> Iterator[Spec]:
    with_value = partial(_with_value, game, option.key)
    value = game.values[option.key]
    if isinstance(option, Cells):
        cells: list[str] = []
        for cell in value.split("+"):
            if _is_playable(with_value("+".join([*cells, cell]))):
                cells.append(cell)
        yield with_value("+".join(cells))
    elif isinstance(option, Number) and option.whole:
        numbers = range(int(option.low), int(option.high) + 1)
        yield from map(with_value, sorted(numbers, key=lambda number: abs(number - value)))


def _with_value(game: Spec, key: str, value: Value) -> Spec:
    return game.replace(**{key: value})


def _is_playable(game: Spec) -> bool:
    try:
        new_game(str(game))
    except SpecError:
        return False
    return True
