"""An immediate-mode widget toolkit: drawing, layout and controls. It knows no game."""

from plyground.ui.kit.buttons import Action
from plyground.ui.kit.controls import Control, Scroll
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.editor import Editor
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.menu import Menu

__all__ = ["Action", "Box", "Control", "Dialog", "Editor", "Frame", "Menu", "Point", "Scroll"]
