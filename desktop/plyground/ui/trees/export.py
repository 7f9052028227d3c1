"""Exports a search tree as SVG, PNG or Graphviz's DOT."""

import json
from collections.abc import Callable

import pygame

from plyground.search.traces import Trace
from plyground.search.traces.layout import Layout
from plyground.ui.kit import sprites
from plyground.ui.kit.theme import THEMES
from plyground.ui.platform.display import start_without_window
from plyground.ui.trees import labels, painter
from plyground.ui.trees.painter import GUTTER, TOP, Camera, TreePainter, TreeState
from plyground.ui.trees.renderers import Renderer, SurfaceRenderer, SvgRenderer

MAX_SVG_WIDTH = 200_000
MAX_PNG_WIDTH = 12_000
MAX_HEIGHT = 4000
MAX_HIGH_DPI_SIZE = 3000
"""The size in points up to which a PNG has two pixels per point."""
THEME = THEMES["light"]


def export(trace: Trace, layout: Layout, at: int, suffix: str) -> bytes:
    """The file for `suffix`. A picture that is too wide loses detail; DOT has every node."""
    if (suffix := suffix.lower()) not in (".svg", ".png"):
        return _dot(trace, layout, at).encode()
    width = MAX_SVG_WIDTH if suffix == ".svg" else MAX_PNG_WIDTH
    column = min(painter.FULL_COLUMN, width / layout.columns)
    camera = Camera(column, min(painter.FULL_ROW, MAX_HEIGHT / layout.rows))
    size = GUTTER + camera.column * layout.columns + TOP, camera.row * layout.rows + TOP
    state = TreeState(trace, layout, at, camera, size, THEME)
    return picture(lambda out: TreePainter(out, state).draw(), size, suffix)


def picture(draw: Callable[[Renderer], object], size: tuple[float, float], suffix: str) -> bytes:
    """A drawing as SVG, or else as PNG."""
    if suffix.lower() == ".svg":
        draw(out := SvgRenderer())
        return out.document(*size, THEME.panel).encode()
    scale = 2 if max(size) <= MAX_HIGH_DPI_SIZE else 1
    surface = pygame.Surface((size[0] * scale, size[1] * scale), depth=32)
    surface.fill(THEME.panel)
    draw(SurfaceRenderer(surface, scale))
    return sprites.png(surface)


def export_without_window(trace: Trace, suffix: str) -> bytes:
    start_without_window()
    return export(trace, Layout(trace, trace.last), trace.last, suffix)


def _dot(trace: Trace, layout: Layout, at: int) -> str:
    lines = ["digraph search {", "  ordering=out;"]
    for node in trace.nodes:
        if not layout.widths[node.index]:
            continue
        texts = labels.value_text(trace, node, at), labels.window_text(trace, node, at)
        label = "\n".join(filter(None, texts))
        shape = "invtriangle" if node.depth % 2 else "triangle"
        shape = "box" if trace.is_mcts or not node.children else shape
        style = ", style=dashed" if node.skipped or node.created_at > at else ""
        lines.append(f"  n{node.index} [label={_quoted(label)}, shape={shape}{style}];")
        if node.parent is not None:
            label = _quoted(labels.move_name(trace, node))
            lines.append(f"  n{node.parent.index} -> n{node.index} [label={label}{style}];")
    return "\n".join([*lines, "}\n"])


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
