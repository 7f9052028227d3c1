"""The search box and the menus that narrow the list."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from plyground.games import GAMES
from plyground.records.game_info import FIRST_DAN, FIRST_PRO, read_date
from plyground.records.library.filters import Ending, Filter, Origin
from plyground.spec import HUMAN
from plyground.ui import captions, words
from plyground.ui.boards import view_for
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Editor, Frame, Menu
from plyground.ui.kit.inputs import field, form_row
from plyground.ui.kit.menu import dropdown
from plyground.ui.kit.theme import CONTROL, GAP
from plyground.ui.services.popups import Popups

SEARCH = "search"
ONE_ROW = 1050
"""The bar's width below which the search box has a row of its own."""
KYU_BANDS = ((30, 20), (19, 15), (14, 10), (9, 6), (5, 4), (3, 1))

Choices = Mapping[str, Mapping[str, Any]]
"""The values that each label of a menu gives to the filter. The first lets everything through."""


def _games() -> Choices:
    return {_("All games"): {"game": ""}} | {_(view_for(g).title): {"game": g} for g in GAMES}


def _players() -> Choices:
    origins = {
        _("All players"): None,
        _("You"): Origin.PLAYED,
        _("Machines only"): Origin.WATCHED,
        _("Tournaments"): Origin.TOURNAMENT,
        _("Imported"): Origin.IMPORTED,
        _("Studies"): Origin.STUDY,
    }
    anyone = {"player": "", "tournament": None}
    return {label: {"origin": origin, **anyone} for label, origin in origins.items()}


def _ranks() -> Choices:
    bands: dict[str, tuple[int, int] | None] = {_("All ranks"): None}
    for weakest, strongest in KYU_BANDS:
        label = _("{weakest}–{strongest} kyu").format(weakest=weakest, strongest=strongest)
        lowest = -100 if weakest == KYU_BANDS[0][0] else FIRST_DAN - weakest
        bands[label] = lowest, FIRST_DAN - strongest
    bands |= {_("Dan"): (FIRST_DAN, FIRST_PRO - 1), _("Professional"): (FIRST_PRO, 100)}
    return {label: {"levels": levels} for label, levels in bands.items()}


def _results(game: str) -> Choices:
    sides = view_for(game).sides if game else (N_("First side"), N_("Second side"))
    endings = {
        _("All results"): None,
        _("You won"): Ending.WON,
        _("You lost"): Ending.LOST,
        _("{side} wins").format(side=_(sides[0])): Ending.FIRST,
        _("{side} wins").format(side=_(sides[1])): Ending.SECOND,
        _("A draw"): Ending.DRAW,
        _("No result"): Ending.NONE,
    }
    return {label: {"ending": ending} for label, ending in endings.items()}


def _dates() -> Choices:
    today = datetime.date.today()
    spans = {_("Today"): 0, _("Past week"): 7, _("Past month"): 31, _("Past year"): 365}
    starts = {label: str(today - datetime.timedelta(days)) for label, days in spans.items()}
    starts = {_("All dates"): ""} | starts
    return {label: {"since": since, "until": ""} for label, since in starts.items()}


class FilterBar:
    def __init__(
        self, popups: Popups, current: Callable[[], Filter], choose: Callable[[Filter], None]
    ) -> None:
        self._popups, self._current, self._choose = popups, current, choose
        self._search = Editor(on_change=self._search_for)

    def set(self, wanted: Filter) -> None:
        self._search.set(wanted.name)
        self._choose(wanted)

    def draw(self, frame: Frame, page: Box) -> None:
        """Draws the bar at the top of `page`."""
        wanted, row = self._current(), page.take_top(CONTROL, GAP)
        if page.w >= ONE_ROW:
            search = row.take_left(row.w * 0.28, GAP)
        else:
            search, row = row, page.take_top(CONTROL, GAP)
        field(frame, search, self._search, _("Search by name"), "search", key=SEARCH)
        player = captions.machine(wanted.player)[0]
        if wanted.tournament:
            player = _("Tournament {number}").format(number=wanted.tournament)
        menus = {
            "game": (_games(), ""),
            "player": (_players(), player),
            "rank": (_ranks(), ""),
            "result": (_results(wanted.game), ""),
            "date": (_dates(), f"{wanted.since}–{wanted.until}"),
        }
        boxes = row.columns(len(menus))
        for box, (key, (choices, other)) in zip(boxes, menus.items(), strict=True):
            matching = (k for k, values in choices.items() if replace(wanted, **values) == wanted)
            label = next(matching, other)
            action = Action(label, partial(self._open, key, choices, label), key=key)
            dropdown(frame, box, action, label != next(iter(choices)))

    def _search_for(self, text: str) -> None:
        names = {**words.PLAYER_NAMES, HUMAN: N_("You")} if text.strip() else {}
        aliases = tuple((_(shown), name) for name, shown in names.items())
        self._change({"name": text.strip(), "aliases": aliases})

    def _open(self, key: str, choices: Choices, chosen: str) -> None:
        actions = [
            Action(label, partial(self._change, values), "check" if label == chosen else None)
            for label, values in choices.items()
        ]
        if key == "date":
            dialog = DatesDialog(self._current(), self._change)
            actions.append(Action(_("Between two dates…"), partial(self._popups.open, dialog)))
        self._popups.open(Menu(key, actions))

    def _change(self, values: Mapping[str, Any]) -> None:
        if (wanted := replace(self._current(), **values)) != self._current():
            self._choose(wanted)


class DatesDialog(Dialog):
    title = N_("Dates")
    width = 440

    def __init__(self, wanted: Filter, change: Callable[[Mapping[str, str]], None]) -> None:
        def editor(key: str) -> Editor:
            return Editor(getattr(wanted, key), lambda text: change({key: read_date(text)}))

        self._editors = {key: editor(key) for key in ("since", "until")}

    def body(self, frame: Frame, column: Box) -> None:
        for (key, editor), label in zip(self._editors.items(), (_("From"), _("To")), strict=True):
            is_wrong = bool(editor.shown.strip()) and not read_date(editor.shown)
            box = form_row(frame, column, label)
            field(frame, box, editor, _("Any date"), is_wrong=is_wrong, key=key)
        example = _("Write a year, a month or a day: 2024, 2024-05 or 2024-05-31.")
        frame.note(example, column)
