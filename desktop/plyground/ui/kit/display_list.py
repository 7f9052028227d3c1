"""A record of what a frame draws, so that only what differs from the last one is painted."""

from typing import TypeAlias

import pygame
from pygame.typing import RectLike

from plyground.ui.kit.theme import Colour

Area: TypeAlias = tuple[int, ...]
Stroke: TypeAlias = tuple[pygame.Surface | Colour, Area, int, int, int]
"""A sprite or a colour; the pixels that it covers; a sprite's x and y; how a colour blends."""

# Beyond this many changed strokes, one patch over them all is cheaper than finding each.
MOST_PATCHES = 64


class DisplayList:
    """Takes drawing calls as a surface does. Its sprites must not change afterwards."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.width, self.height = self.size = size
        self._clip = pygame.Rect((0, 0), size)
        self._strokes: list[Stroke] = []

    def get_clip(self) -> pygame.Rect:
        return self._clip

    def set_clip(self, rect: pygame.Rect) -> None:
        self._clip = rect

    def fill(self, colour: Colour, rect: RectLike, blend: int = 0) -> None:
        self._strokes.append((colour, (*self._clip.clip(rect),), 0, 0, blend))

    def blit(self, sprite: pygame.Surface, corner: tuple[int, int], part: Area = ()) -> None:
        x, y = corner
        left, top, width, height = part or (0, 0, *sprite.size)
        covered = self._clip.clip(x, y, width, height)
        self._strokes.append((sprite, (*covered,), x - left, y - top, 0))

    def paint(self, surface: pygame.Surface, over: "DisplayList | None" = None) -> bool:
        """Paints on `surface`, which shows `over`. Says whether any pixel was touched."""
        areas = [pygame.Rect(stroke[1]) for stroke in self._strokes]
        patches = (
            self._differences(over) if over and over.size == self.size else [surface.get_rect()]
        )
        for patch in patches:
            for index in patch.collidelistall(areas):
                source, _, x, y, blend = self._strokes[index]
                area = patch.clip(areas[index])
                if isinstance(source, pygame.Surface):
                    surface.blit(source, area, area.move(-x, -y))
                else:
                    surface.fill(source, area, blend)
        return bool(patches)

    def _differences(self, other: "DisplayList") -> list[pygame.Rect]:
        changed = set(self._strokes).symmetric_difference(other._strokes)
        ours, theirs = (
            [s for s in display_list._strokes if s not in changed] for display_list in (self, other)
        )
        if ours != theirs:  # The same strokes, but in another order or number.
            return [pygame.Rect((0, 0), self.size)]
        areas = [area for stroke in changed if (area := pygame.Rect(stroke[1]))]
        if len(areas) > MOST_PATCHES:
            return [areas[0].unionall(areas)]
        patches: list[pygame.Rect] = []
        for area in areas:
            while (touched := area.collidelist(patches)) >= 0:
                area.union_ip(patches.pop(touched))
            patches.append(area)
        return patches
