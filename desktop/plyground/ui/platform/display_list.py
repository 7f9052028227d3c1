"""A display list: a frame's drawing commands, kept so that only what changed is repainted."""

from collections.abc import Iterable
from typing import TypeAlias

import pygame
from pygame.typing import RectLike

Colour: TypeAlias = tuple[int, int, int]
Area: TypeAlias = tuple[int, ...]
Command: TypeAlias = tuple[pygame.Surface | Colour, Area, int, int, int]
"""A sprite or a colour, the pixels that it covers, a sprite's x and y, and the blend mode."""

# Beyond this many changed commands, one rectangle over them all is cheaper than finding each.
MAX_DIRTY_RECTS = 64
MIN_COVER = 100_000
"""The pixels from which it pays to leave out the filling below something opaque."""


class DisplayList:
    """A recorder with a surface's `fill` and `blit`. Its sprites must not change afterwards."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._clip = pygame.Rect((0, 0), size)
        self._commands: list[Command] = []

    def get_clip(self) -> pygame.Rect:
        return self._clip

    def set_clip(self, rect: pygame.Rect) -> None:
        self._clip = rect

    def fill(self, colour: Colour, rect: RectLike, blend: int = 0) -> None:
        self._commands.append((colour, (*self._clip.clip(rect),), 0, 0, blend))

    def blit(self, sprite: pygame.Surface, corner: tuple[int, int], part: Area = ()) -> None:
        x, y = corner
        left, top, width, height = part or (0, 0, *sprite.size)
        covered = self._clip.clip(x, y, width, height)
        self._commands.append((sprite, (*covered,), x - left, y - top, 0))

    def paint(self, surface: pygame.Surface, previous: "DisplayList | None" = None) -> bool:
        """Repaints what differs from `previous`, which `surface` shows. Returns whether any did."""
        areas = [pygame.Rect(command[1]) for command in self._commands]
        dirty = self._dirty_rects(previous) if previous else [surface.get_rect()]
        covers = [
            (index, area)
            for index, area in enumerate(areas if dirty else ())
            if area.w * area.h >= MIN_COVER and _is_opaque(self._commands[index])
        ]
        for rect in dirty:
            for index in rect.collidelistall(areas):
                source, _, x, y, blend = self._commands[index]
                area = rect.clip(areas[index])
                if isinstance(source, pygame.Surface):
                    surface.blit(source, area, area.move(-x, -y))
                else:
                    for part in _uncovered(area, (r for later, r in covers if later > index)):
                        surface.fill(source, part, blend)
        return bool(dirty)

    def _dirty_rects(self, other: "DisplayList") -> list[pygame.Rect]:
        changed = set(self._commands).symmetric_difference(other._commands)
        ours, theirs = ([c for c in each._commands if c not in changed] for each in (self, other))
        # The commands that both have may differ in order or number.
        if self.size != other.size or ours != theirs:
            return [pygame.Rect((0, 0), self.size)]
        areas = [area for command in changed if (area := pygame.Rect(command[1]))]
        if len(areas) > MAX_DIRTY_RECTS:
            return [areas[0].unionall(areas)]
        dirty: list[pygame.Rect] = []
        for area in areas:
            while (touched := area.collidelist(dirty)) >= 0:
                area.union_ip(dirty.pop(touched))
            dirty.append(area)
        return dirty


def _is_opaque(command: Command) -> bool:
    source, *_, blend = command
    if isinstance(source, pygame.Surface):
        return not source.get_flags() & pygame.SRCALPHA and source.get_colorkey() is None
    return not blend


def _uncovered(area: pygame.Rect, covers: Iterable[pygame.Rect]) -> list[pygame.Rect]:
    parts = [area]
    for cover in covers if area.w * area.h >= MIN_COVER else ():
        parts = [rest for part in parts for rest in _around(part, part.clip(cover)) if rest]
    return parts


def _around(area: pygame.Rect, hole: pygame.Rect) -> list[pygame.Rect]:
    """The parts of `area` above, below, left and right of a hole in it."""
    if not hole:
        return [area]
    return [
        pygame.Rect(area.x, area.y, area.w, hole.y - area.y),
        pygame.Rect(area.x, hole.bottom, area.w, area.bottom - hole.bottom),
        pygame.Rect(area.x, hole.y, hole.x - area.x, hole.h),
        pygame.Rect(hole.right, hole.y, area.right - hole.right, hole.h),
    ]
