"""Keeps surfaces that were costly to draw, within a budget of memory."""

import functools
from collections.abc import Callable, Hashable
from typing import ParamSpec

import pygame

P = ParamSpec("P")

# Bytes of surfaces kept beyond those on screen. More saves redrawing when a screen comes back.
BUDGET = 12 << 20

_on_screen: dict[Hashable, pygame.Surface] = {}
_spare: dict[Hashable, pygame.Surface] = {}
_last_frame: dict[Hashable, pygame.Surface] = {}
_spare_bytes = 0


def cached(draw: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
    """Draws once for each set of arguments. Callers must not change the surface."""

    @functools.wraps(draw)
    def look_up(*args: P.args, **kwargs: P.kwargs) -> pygame.Surface:
        global _spare_bytes
        key = (draw, args, *kwargs.items())
        surface = _on_screen.get(key)
        if surface is None:
            surface = _last_frame.pop(key, None)
        if surface is None and (surface := _spare.pop(key, None)) is not None:
            _spare_bytes -= _bytes(surface)
        if surface is None:
            surface = draw(*args, **kwargs)
        _on_screen[key] = surface
        return surface

    return look_up


def end_frame() -> None:
    """Moves what this frame did not use among the spares, and drops the oldest of those."""
    global _on_screen, _last_frame, _spare_bytes
    _spare.update(_last_frame)
    _spare_bytes += sum(map(_bytes, _last_frame.values()))
    _last_frame, _on_screen = _on_screen, {}
    while _spare_bytes > BUDGET:
        _spare_bytes -= _bytes(_spare.pop(next(iter(_spare))))


def _bytes(surface: pygame.Surface) -> int:
    return surface.get_pitch() * surface.height
