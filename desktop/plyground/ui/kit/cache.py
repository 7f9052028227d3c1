"""A least-recently-used cache of surfaces, with a memory budget."""

import functools
import threading
from collections.abc import Callable, Hashable
from typing import ParamSpec

import pygame

P = ParamSpec("P")

# Bytes of surfaces kept beyond those on screen. More saves redrawing when a screen comes back.
BUDGET_BYTES = 6 << 20

_this_frame: dict[Hashable, pygame.Surface] = {}
_unused: dict[Hashable, pygame.Surface] = {}
_last_frame: dict[Hashable, pygame.Surface] = {}
_unused_bytes = 0
_lock = threading.Lock()
"""Pictures for files are drawn on other threads."""


def cached(draw: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
    """Memoizes a function that draws a surface. Callers must not change the surface."""

    @functools.wraps(draw)
    def look_up(*args: P.args, **kwargs: P.kwargs) -> pygame.Surface:
        global _unused_bytes
        key = (draw, args, *kwargs.items())
        if surface := _this_frame.get(key):
            return surface
        with _lock:
            surface = _last_frame.pop(key, None)
            if surface is None and (surface := _unused.pop(key, None)) is not None:
                _unused_bytes -= _bytes(surface)
        if surface is None:
            surface = draw(*args, **kwargs)
        _this_frame[key] = surface
        return surface

    return look_up


def end_frame() -> None:
    """Evicts the surfaces that have gone unused for longest, until the rest fit the budget."""
    global _this_frame, _last_frame, _unused_bytes
    with _lock:
        _unused.update(_last_frame)
        _unused_bytes += sum(map(_bytes, _last_frame.values()))
        _last_frame, _this_frame = _this_frame, {}
        while _unused and _unused_bytes > BUDGET_BYTES:
            _unused_bytes -= _bytes(_unused.pop(next(iter(_unused))))


def _bytes(surface: pygame.Surface) -> int:
    return surface.get_pitch() * surface.height
