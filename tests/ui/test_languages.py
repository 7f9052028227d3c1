"""The three languages: no message or glyph is missing, and nothing is clipped or overlaps."""

import ast
import itertools
import string

import pytest
from fontTools.ttLib import TTFont

from plyground.errors import Illegal
from plyground.ui import i18n, words
from plyground.ui.kit import fonts
from tools import screens, translate

TRANSLATED = [language for language in i18n.LANGUAGES if language != "en"]
SOURCES = sorted(path for folder in translate.SOURCES for path in folder.rglob("*.py"))


def catalogue(language):
    return translate.load(translate.FOLDER / f"{language}.po")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def nodes(kind, folder="plyground"):
    paths = (path for path in SOURCES if folder in path.parts)
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in paths)
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_placeholders(language):
    # Read from the syntax tree and not by Babel, which overlooks calls inside f-strings.
    used = {
        call.args[0].value
        for call in nodes(ast.Call)
        if getattr(call.func, "id", "") in translate.KEYWORDS
        and isinstance(call.args[0], ast.Constant)
    }
    known = {forms(m.id)[0]: forms(m.string) for m in catalogue(language) if m.id}
    assert set(known) == used
    for message, translations in known.items():
        for translation in translations:
            assert translation, message
            assert placeholders(translation) == placeholders(message)


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(language):
    i18n.use(language)
    for message in filter(lambda message: message.id, catalogue(language)):
        said = i18n.ngettext(*message.id, 2) if message.pluralizable else i18n._(message.id)
        assert said == forms(message.string)[-1]


@pytest.mark.parametrize("path", fonts.FILES.values(), ids=lambda path: path.name)
def test_the_font_has_every_glyph(path):
    texts = [node.value for node in nodes(ast.Constant, "ui") if isinstance(node.value, str)]
    texts.remove(fonts._JAPANESE)
    texts.remove(fonts._HAN.pattern)
    for language in TRANSLATED:
        texts += [text for message in catalogue(language) for text in forms(message.string)]
    with TTFont(path, lazy=True) as font:
        glyphs = font.getBestCmap()
    assert {letter for letter in "".join(texts) if ord(letter) not in glyphs} <= {"\n"}


def test_every_reason_for_an_illegal_move_has_a_message():
    assert set(words.ILLEGAL) == set(Illegal)


@pytest.mark.parametrize(
    ("system", "spoken"),
    [(["ko_KR.UTF-8"], "ko"), (["", "de", "ja-JP", "en"], "ja"), (["kok_IN", "C"], "en")],
)
def test_the_systems_language_is_chosen(system, spoken):
    assert i18n.best_language(system) == spoken


def test_the_window_opens_in_the_systems_language_and_switches_at_once(open_window, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ko")
    window = open_window()
    window.click("go set-up")
    assert "접바둑" in window.text
    window.click("설정")
    window.click("日本語")
    assert "置き石" in window.text


@pytest.mark.parametrize(("language", "written"), [("ko", "2100만"), ("ja", "2100万")])
def test_large_numbers_use_the_languages_units(language, written):
    i18n.use(language)
    assert words.short_number(21_000_000) == written


def test_japanese_wraps_between_characters_but_not_before_punctuation(window):
    text = "黒と白が交互に、線の交点へ石を打ちます。「地」を囲んだほうが勝ちです。"
    for room in range(60, 300, 7):
        lines = fonts.wrap(text, 15, False, room)
        assert "".join(lines) == text
        assert all(fonts.width(line, 15, False) <= room for line in lines)
        assert not any(line[0] in "、。」" or line[-1] == "「" for line in lines)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_nothing_is_clipped_or_overlaps_in_the_smallest_window(language):
    for name, window in screens.views(language, "dark", "small"):
        assert not window.frame.cut_short, name
        buttons = [c for c in window.app.controls.all if c.focusable and c.scroll is None]
        assert all(window.frame.bounds.contains(button.box) for button in buttons), name
        for one, other in itertools.combinations(buttons, 2):
            assert not one.box.inset(0.5).colliderect(other.box), (name, one.key, other.key)
