"""The icon and the version, in the forms that Windows and macOS want."""

import sys
from pathlib import Path
from typing import Any

import pygame
from PIL import Image

from plyground.system.paths import ICON
from plyground.version import VERSION

NAME = "Plyground"
COPYRIGHT = "Copyright the Plyground contributors. MIT licence."
WINDOWS_SIZES = (256, 128, 64, 48, 32, 24, 16)
MAC_SIZES = (1024, 512, 256, 128, 64, 32)
US_ENGLISH, UNICODE = 0x409, 1200

MAC_PROPERTIES = {
    "CFBundleExecutable": NAME,
    "CFBundleVersion": VERSION,
    "CFBundleLocalizations": ["en", "ko", "ja"],
    "LSApplicationCategoryType": "public.app-category.board-games",
    # The console twin would otherwise make PyInstaller hide the app from the Dock.
    "LSBackgroundOnly": False,
    "NSHighResolutionCapable": True,
    "NSHumanReadableCopyright": COPYRIGHT,
}


def write_icon(folder: Path, platform: str = sys.platform) -> Path | None:
    """Writes the icon, with each size drawn from the SVG so that it is sharp. Linux has none."""
    if platform not in ("win32", "darwin"):
        return None
    sizes = WINDOWS_SIZES if platform == "win32" else MAC_SIZES
    path = folder / f"{NAME}.{'ico' if platform == 'win32' else 'icns'}"
    drawings = (pygame.image.load_sized_svg(ICON, (size, size)) for size in sizes)
    images = [Image.frombytes("RGBA", d.size, pygame.image.tobytes(d, "RGBA")) for d in drawings]
    images[0].save(path, sizes=[image.size for image in images], append_images=images[1:])
    return path


def windows_version(executable: str) -> Any:
    """The version resource that Explorer shows under Properties, or None off Windows."""
    if sys.platform != "win32":
        return None
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = {
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{executable}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    strings = [info.StringStruct(key, text) for key, text in texts.items()]
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [
            info.StringFileInfo([info.StringTable(f"{US_ENGLISH:04X}{UNICODE:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [US_ENGLISH, UNICODE])]),
        ],
    )
