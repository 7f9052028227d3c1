"""The screen on which a game is played or watched."""

from plyground.ui.screens.table.screen import TableScreen

__all__ = ["TableScreen"]
