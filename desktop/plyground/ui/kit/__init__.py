"""An immediate-mode widget toolkit: drawing, layout and controls. It knows no game."""
