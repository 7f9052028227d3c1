"""A tree as a file: a picture, or Graphviz's DOT."""

import json
import os

import pygame

from plyground.search.traces import Trace
from plyground.search.traces.layout import Layout
from plyground.ui.kit import sprites
from plyground.ui.kit.theme import THEMES
from plyground.ui.trees import labels
from plyground.ui.trees.drawing import FULL_COLUMN, FULL_ROW, GUTTER, TOP, Camera, Drawing, Scene
from plyground.ui.trees.pens import SurfacePen, SvgPen

WIDEST_SVG = 200_000
WIDEST_PNG = 12_000
HIGHEST = 4000
SHARP_PNG = 3000
"""A picture of up to this many points has two pixels to each."""
THEME = THEMES["light"]


def export(trace: Trace, layout: Layout, at: int, suffix: str) -> bytes:
    """A tree that is too wide loses detail from the bottom up. DOT always has every node."""
    if (suffix := suffix.lower()) not in (".svg", ".png"):
        return _dot(trace, layout, at).encode()
    widest = WIDEST_SVG if suffix == ".svg" else WIDEST_PNG
    camera = Camera(min(FULL_COLUMN, widest / layout.columns), min(FULL_ROW, HIGHEST / layout.rows))
    size = GUTTER + camera.column * layout.columns + TOP, camera.row * layout.rows + TOP
    scene = Scene(trace, layout, at, camera, size, THEME)
    if suffix == ".svg":
        Drawing(pen := SvgPen(), scene).draw()
        return pen.document(*size, THEME.panel).encode()
    scale = 2 if max(size) <= SHARP_PNG else 1
    surface = pygame.Surface((size[0] * scale, size[1] * scale), depth=32)
    surface.fill(THEME.panel)
    Drawing(SurfacePen(surface, scale), scene).draw()
    return sprites.png(surface)


def export_without_window(trace: Trace, suffix: str) -> bytes:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
    return export(trace, Layout(trace, trace.last), trace.last, suffix)


def _dot(trace: Trace, layout: Layout, at: int) -> str:
    lines = ["digraph search {", "  ordering=out;"]
    for node in trace.nodes:
        if not layout.widths[node.index]:
            continue
        label = "\n".join(
            filter(None, (labels.figure(trace, node, at), labels.window(trace, node, at)))
        )
        shape = "invtriangle" if node.depth % 2 else "triangle"
        shape = "box" if trace.is_sampled or not node.children else shape
        style = ", style=dashed" if node.skipped or node.born > at else ""
        lines.append(f"  n{node.index} [label={_quoted(label)}, shape={shape}{style}];")
        if node.parent is not None:
            label = _quoted(labels.move_name(trace, node))
            lines.append(f"  n{node.parent.index} -> n{node.index} [label={label}{style}];")
    return "\n".join([*lines, "}\n"])


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
