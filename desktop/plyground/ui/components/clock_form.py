"""The form for a time control."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from plyground.play.clock import format_clock, main_time, parse_clock
from plyground.search.limits import Clock
from plyground.ui import words
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Dialog, Frame
from plyground.ui.kit.inputs import segments, slider_row, wrapping_row
from plyground.ui.kit.theme import GAP

KINDS = {
    "": (N_("No clock"), N_("Each side takes as long as it likes.")),
    "10m": (N_("Sudden death"), N_("A side loses when its time has run out.")),
    "5m+5s": (N_("Fischer"), N_("Each move adds some seconds to the side's time.")),
    "10m/3x30s": (
        N_("Byo-yomi"),
        N_("After the main time, each move has one period. A move that takes longer uses it up."),
    ),
}
"""By the control with which each kind starts."""
MAIN_TIMES = (2, 5, 10, 30, *(60 * each for each in (1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120)))
INCREMENTS = (0.1, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60)
PERIODS, PERIOD_TIMES = range(1, 11), (1, 5, 10, 15, 20, 30, 40, 60)


@dataclass(eq=False)
class ClockDialog(Dialog):
    """Each choice takes effect at once."""

    title = N_("Clock")
    width = 560
    clock: Callable[[], str]
    change: Callable[[str], object]

    def body(self, frame: Frame, column: Box) -> None:
        start, names = parse_clock(self.clock()), {key: _(KINDS[key][0]) for key in KINDS}
        kind = list(KINDS)[
            0 if start is None else 3 if start.periods else 2 if start.increment else 1
        ]

        def choose(other: str) -> None:
            self.change(self.clock() if other == kind else other)

        segments(frame, wrapping_row(frame, column, names), "clock kind", names, kind, choose)
        frame.note(_(KINDS[kind][1]), column)
        column.take_top(GAP)
        if start is not None:
            self._sliders(frame, column, start)

    def _sliders(self, frame: Frame, column: Box, start: Clock) -> None:
        values = {
            "main": main_time(start),
            "increment": start.increment,
            "periods": start.periods,
            "period": start.period,
        }
        rows = (
            ("main", _("Main time"), (0,) * bool(start.periods) + MAIN_TIMES, words.duration),
            ("increment", _("Increment"), INCREMENTS, words.seconds),
            ("periods", _("Periods"), PERIODS, str),
            ("period", _("Each period"), PERIOD_TIMES, words.seconds),
        )
        for key, label, stops, show in rows:
            if (value := values[key]) or key == "main":
                choose = partial(self._set, values, key)
                slider_row(
                    frame, column, label, sorted({*stops, value}), value, choose, show(value), key
                )

    def _set(self, values: dict[str, float], key: str, value: float) -> None:
        main, increment, periods, period = (values | {key: value}).values()
        self.change(format_clock(Clock(main, period, periods=int(periods), increment=increment)))
