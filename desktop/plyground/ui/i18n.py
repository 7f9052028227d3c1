"""Translation of the window's text, with gettext."""

import gettext
from collections.abc import Iterable

from plyground.system.paths import ASSETS
from plyground.ui.korean import KoreanTemplate

LANGUAGES = {"en": "English", "ko": "한국어", "ja": "日本語"}

_catalogue, _language = gettext.NullTranslations(), "en"


def language() -> str:
    return _language


def use(language: str) -> None:
    global _catalogue, _language
    _language = language
    if language == "en":
        _catalogue = gettext.NullTranslations()
    else:
        with (ASSETS / "translations" / f"{language}.mo").open("rb") as file:
            _catalogue = gettext.GNUTranslations(file)


def best_language(preferred: Iterable[str]) -> str:
    """The first of the system's languages (`ko`, `ja_JP.UTF-8`) that is supported, else English."""
    codes = (name.replace("-", "_").partition(".")[0].partition("_")[0] for name in preferred)
    return next((code for code in map(str.lower, codes) if code in LANGUAGES), "en")


def _(message: str) -> str:
    return _as_template(_catalogue.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _as_template(_catalogue.ngettext(singular, plural, count))


def _as_template(text: str) -> str:
    return KoreanTemplate(text) if _language == "ko" else text


def N_(message: str) -> str:
    """Marks a message for the catalogues. It is translated later, where it is shown."""
    return message
