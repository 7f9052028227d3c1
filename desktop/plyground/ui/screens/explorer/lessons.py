"""The list of lessons, and the strip that leads through one."""

from functools import partial

import pygame

from plyground.games import GAMES
from plyground.search.traces import Kind, Method, Settings
from plyground.search.traces.numbers import MAX_DEPTH
from plyground.ui.boards import view_for
from plyground.ui.boards.view import Lesson, Page
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import button, button_width, icon_button
from plyground.ui.kit.theme import BODY, CONTROL, GAP, PAD, PANEL_CORNER, SMALL_STRONG, mix
from plyground.ui.screens.explorer.exploration import Exploration

OWN_TREE = Lesson(
    N_("Your own numbers"),
    None,
    "(3 12 8) (2 4 6) (14 5 2)",
    Settings(Method.ALPHABETA, depth=MAX_DEPTH),
    (
        Page(
            N_("This tree is only its leaves. Which move do you expect MAX to choose?"),
            whole_tree=True,
        ),
        Page(N_("MIN can hold this move below what MAX already has."), Kind.CUT, whole_tree=True),
        Page(
            N_("Now type leaves of your own, in brackets of any shape. Can you get more cut off?"),
            Kind.DONE,
            whole_tree=True,
        ),
    ),
)
ARROW = 32


def lessons() -> list[Lesson]:
    """All the lessons, the simplest first."""
    own = [lesson for game in GAMES for lesson in view_for(game).lessons]
    return [*sorted(own, key=lambda lesson: list(Method).index(lesson.settings.method)), OWN_TREE]


def lesson_strip(frame: Frame, column: Box, exploration: Exploration) -> None:
    """Draws the lesson's current page, if there is one, at the top of `column`."""
    if (lesson := exploration.lesson) is None:
        return
    theme, index, count = frame.theme, exploration.page, len(lesson.pages)
    following = lessons()[lessons().index(lesson) + 1 :]
    is_ready = not exploration.is_recording
    run, label = partial(exploration.go_to_page, index + 1), _("Next")
    if index == count - 1:
        label = _("Next lesson") if following else _("Close")
        run = partial(exploration.begin, following[0]) if following else run
    next_action = Action(label, run, None, is_ready, shortcuts=(pygame.K_n,), key="next page")
    width = button_width(frame, next_action)
    room = column.w - 2 * PAD
    lines = max(len(frame.lines(_(page.text), room)) for page in lesson.pages)
    box = column.take_top(ARROW + lines * BODY.line + 2 * GAP + GAP / 2, GAP)
    frame.fill(box, mix(theme.panel, theme.accent, 0.18), PANEL_CORNER)
    inside = box.inset(PAD, GAP)
    row = inside.take_top(ARROW, GAP / 4)
    close = Action(_("End the lesson"), partial(exploration.go_to_page, count), "x")
    closer, slot = row.take_right(ARROW, GAP).move(GAP, 0), row.take_right(width, GAP)
    back = partial(exploration.go_to_page, index - 1)
    earlier = Action(_("Back"), back, "chevron-left", index > 0 and is_ready, key="earlier")
    icon_button(frame, row.take_right(ARROW, GAP), earlier)
    button(frame, slot.centred(slot.w, min(slot.h, CONTROL)), next_action)
    icon_button(frame, closer, close)
    frame.text(f"{_(lesson.title)} · {index + 1}/{count}", row, SMALL_STRONG, theme.accent)
    frame.paragraph(_(lesson.pages[index].text), inside)
