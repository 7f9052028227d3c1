"""The screens, each a module or a package with its private parts. None names a game."""
