"""A large board of the current node, with a leaf's evaluation or an animated playout."""

from plyground.games import Side
from plyground.search.traces import Kind
from plyground.ui.boards.painter import Painter, move_outline, picture
from plyground.ui.kit import Box, Control, Frame, sprites
from plyground.ui.kit.theme import FIRST, GAP, PANEL_CORNER, SECOND, SMALL_STRONG, hex_code
from plyground.ui.screens.explorer.narration import subtraction
from plyground.ui.screens.explorer.viewport import Viewport
from plyground.ui.trees.labels import move_name

LONGEST_PLAYOUT, LONGEST_MOVE = 2.0, 0.25
"""The most seconds that the animation of a playout, and of one move, may take."""


class NodePreview:
    def __init__(self) -> None:
        self._shown: object = None
        self._since = 0.0

    def is_needed(self, viewport: Viewport) -> bool:
        """Whether the preview matters enough to cover a corner of the tree."""
        kind = viewport.trace.steps[viewport.at].kind
        return viewport.selected is not None or kind in (Kind.LEAF, Kind.SIMULATE)

    def draw(self, frame: Frame, box: Box, viewport: Viewport, seconds: float) -> None:
        """Draws the board. The animation of a playout takes no more than `seconds`."""
        trace, node, step = viewport.trace, viewport.node, viewport.trace.steps[viewport.at]
        if (position := trace.position_at(node)) is None:
            return
        if self._shown is not step:
            self._shown, self._since = step, frame.now
        caption = " ".join(move_name(trace, each) for each in node.path[1:][-3:])
        if step.kind is Kind.SIMULATE and node is step.node and not trace.is_puct:
            count = len(step.playout)
            pace = min(min(seconds, LONGEST_PLAYOUT) / (count + 1), LONGEST_MOVE)
            played = min(int((frame.now - self._since) / pace), count) if frame.motion else count
            for move in step.playout[:played]:
                if position.why_illegal(move) is None:  # A playout does not mind superko.
                    position.play(move)
            caption = f"{played} / {count}"
            if played < count:
                frame.redraw_in(pace)
        frame.add(Control("", Box(box), "inset", focusable=False))
        frame.fill(box, frame.theme.background, PANEL_CORNER)
        inside = box.inset(GAP)
        line = inside.take_bottom(SMALL_STRONG.line)
        painter = picture(frame, inside, position)
        is_guessed = not (trace.is_mcts or node.children or position.to_move is None)
        if is_guessed and (lines := painter.view.open_lines(position)) is not None:
            _draw_open_lines(painter, lines)
            caption = subtraction(len(lines[trace.maximiser]), len(lines[trace.maximiser.other]))
        elif node.parent is not None:
            painter.mark(move_outline(position), set(position.moves[-1:]) - {position.pass_move})
        frame.text(caption, line.move(0, GAP / 2), SMALL_STRONG, align="centre")


def _draw_open_lines(painter: Painter, lines: dict[Side, list[tuple[int, int]]]) -> None:
    grid, shapes = painter.grid, ""
    for side, colour in zip(Side, (FIRST, SECOND), strict=True):
        paint = f'stroke="{hex_code(colour)}" stroke-width="{max(grid.pitch / 14, 1)}"'
        for ends in lines[side]:
            (x, y), (u, v) = (grid.centre(cell) for cell in ends)
            path = f"M{x - grid.left} {y - grid.top}L{u - grid.left} {v - grid.top}"
            shapes += f'<path d="{path}" {paint} stroke-opacity="0.9"/>'
    if shapes:
        painter.canvas.display_list.blit(sprites.svg(shapes, *grid.rect.size), grid.rect.topleft)
