"""Drawing, layout and widgets. Nothing here knows of games."""
