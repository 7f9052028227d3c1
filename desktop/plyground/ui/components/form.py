"""A control for each key of a spec, chosen by the kind of value that the key takes."""

import math
from collections.abc import Callable, Mapping

from plyground.spec import Cells, Choice, Number, Option, Spec, Value
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.inputs import FORM_ROW, form_row, segments, slider_row, switch
from plyground.ui.kit.theme import GAP
from plyground.ui.words import Field

CHOICES_PER_ROW = 3


def form_options(spec: Spec, fields: Mapping[str, Field]) -> list[Option]:
    """The options that get a row, in the order of `fields`. Cells are picked on the board."""
    by_key = {option.key: option for option in spec.options if not isinstance(option, Cells)}
    return [by_key[key] for key in fields if key in by_key]


def option_height(option: Option) -> float:
    choices = len(option.choices) if isinstance(option, Choice) else 1
    return FORM_ROW * math.ceil(choices / CHOICES_PER_ROW)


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
        box = form_row(frame, column, label)
        box.h = option_height(option)
        column.take_top(box.h - FORM_ROW)
        segments(frame, box, key, names, value, choose)
    elif isinstance(option, Number):
        steps = field.steps or range(int(option.low), int(option.high) + 1)
        numbers = {*steps, value} if isinstance(value, int | float) else set(steps)
        stops: list[Value] = [None] if None in field.names else []
        stops += sorted(number for number in numbers if option.low <= number <= option.high)
        slider_row(frame, column, label, stops, value, choose, field.name(value), key)
