"""The text field."""

from bisect import bisect
from collections.abc import Callable

from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, icon_button
from plyground.ui.kit.controls import Control
from plyground.ui.kit.editor import Editor
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import BODY, GAP, ICON, mix

_CARET = 1.5
_INDENT = 12


def field(
    frame: Frame,
    box: Box,
    editor: Editor,
    label: str,
    icon: str | None = None,
    submit: Callable[[], object] | None = None,
    is_wrong: bool = False,
    key: str = "",
) -> None:
    """Draws a text field with `label` as its placeholder. With an `icon` it has a clear button."""
    theme, inside, shown = frame.theme, box.inset(_INDENT, 0), editor.shown
    frame.fill(box, theme.raised)
    if icon:
        frame.icon(icon, inside.take_left(ICON, GAP).center, theme.muted)
    clear = inside.take_right(ICON, GAP).inset(-GAP / 2, GAP) if icon and shown else None

    def offset(index: int) -> float:
        return frame.width(shown[:index]) - frame.width("")

    caret = editor.caret + len(editor.composition)
    left = inside.x - max(offset(caret) + 2 * _CARET - inside.w, 0)

    def click(point: Point) -> None:
        editor.finish()
        letters = range(len(shown))
        editor.move(bisect(letters, point[0] - left, key=lambda i: (offset(i) + offset(i + 1)) / 2))

    control = Control(label, Box(box), key, activate=submit, click=click, editor=editor)
    state = frame.add(control, ring=None)
    if state.focused or state.hovered or is_wrong:
        colour = theme.accent if state.focused else mix(theme.raised, theme.muted, 0.5)
        frame.outline(box, theme.danger if is_wrong else colour)

    def span(start: int, end: int) -> Box:
        line = inside.centred(inside.w, BODY.line)
        return Box(left + offset(start), line.y, offset(end) - offset(start), line.h)

    if not shown:
        frame.text(label, inside, BODY, theme.muted)
    with frame.clipped(inside):
        if state.focused:
            frame.fill(span(*editor.selection), mix(theme.raised, theme.accent, 0.4), 0)
            frame.fill(span(editor.caret, caret).take_bottom(_CARET), theme.accent, 0)
            frame.fill(span(caret, caret).take_left(_CARET), theme.text, 0)
        frame.text(shown, Box(left, inside.y, frame.width(shown) + GAP, inside.h))
    if clear is not None:

        def empty() -> None:
            editor.set("")
            editor.type("")

        action = Action(_("Clear"), empty, "x", key=f"{control.key} clear")
        icon_button(frame, clear, action, "step")
