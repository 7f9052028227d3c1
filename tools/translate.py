"""Brings the catalogues in assets/translations up to date with the source, and compiles them.

Run it after changing any message, fill in what it lists, and run it again.
"""

import io
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "assets" / "translations"
SOURCES = [ROOT / "desktop" / "plyground"]
KEYWORDS = dict.fromkeys(("_", "N_", "Note", "RecordError", "NoRecordError", "LibraryError"))
KEYWORDS |= dict.fromkeys(
    ("EngineError", "ModelError", "TrainingError", "RefusedError", "StoppedError", "RatingsError")
)
KEYWORDS |= dict.fromkeys(("ArrangementError", "PoolError", "AccessError", "ResourceError"))
KEYWORDS |= dict.fromkeys(("DamagedFileError", "NewerFileError", "PuzzleError", "NoAnalysisError"))
KEYWORDS |= dict.fromkeys(("UserCodeError", "LateError"))
KEYWORDS["ngettext"] = (1, 2)


def template() -> Catalog:
    """Every message that the window may show."""
    catalog = Catalog()
    for source in SOURCES:
        for _file, _line, message, comments, _context in extract_from_dir(
            source, keywords=KEYWORDS, comment_tags=("Translators:",), strip_comment_tags=True
        ):
            catalog.add(message, auto_comments=comments)
    return catalog


def load(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def compiled(catalog: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def missing(catalog: Catalog) -> list[str]:
    return [str(message.id) for message in catalog if message.id and not any(message.string or "")]


def main() -> int:
    gaps = []
    for path in sorted(FOLDER.glob("*.po")):
        catalog = load(path)
        catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalog, width=100, ignore_obsolete=True, sort_output=True)
        path.with_suffix(".mo").write_bytes(compiled(load(path)))
        gaps += [f"{path.name}: {message}" for message in missing(catalog)]
    print(*gaps, sep="\n", end="\n" if gaps else "")
    return bool(gaps)


if __name__ == "__main__":
    sys.exit(main())
