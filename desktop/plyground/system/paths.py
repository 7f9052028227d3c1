"""Where the shipped assets and the user's own files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# An installed package carries its assets; a checkout keeps them at its root.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1] / "assets"
ICON = ASSETS / "plyground.svg"


def user_folder() -> Path:
    """The folder for all that the user stores. It may not exist yet, or be read-only."""
    if home := os.environ.get("PLYGROUND_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("Plyground", appauthor=False)
