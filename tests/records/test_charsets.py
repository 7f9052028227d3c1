"""Byte-order marks, declared charsets and guessed ones."""

import subprocess
import sys

import pytest

from plyground.errors import RecordError
from plyground.records import reading
from plyground.records.charsets import check_charset
from tests.records.samples import GIB, NGF, SGF, TEXTS, notes, read, read_all

NAMES = [
    *(("cp949", name) for name in ("이세돌", "신진서 최정", "똠방각하 이야기", "4급")),
    *(("gbk", name) for name in ("古力", "柯洁", "聂卫平", "石下之臣", "乗马的人")),
    # The second byte of ソ is a backslash, and that of ゾ a closing bracket.
    *(("cp932", name) for name in ("井山 裕太", "ソウル", "ゾウ", "初段", "一力遼")),
    *(("cp932", "ありがとうございました"), ("euc_jp", "よろしくお願いします")),
    *(("big5", "周俊勳 許皓鋐"), ("cp1251", "Илья Шикшин"), ("latin-1", "André Müller")),
    *(("cp1252", name) for name in ("João Conceição", "Jääskeläinen", "It’s “nice”", "Öl")),
]
CHANGES = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "letter": lambda text: f"Hello (again),\nhere it is:\n\n{text}".encode(),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("form", TEXTS)
def test_any_format_reads_the_same_however_it_was_saved(form, change):
    assert read(CHANGES[change](TEXTS[form]))[:5] == read(TEXTS[form])[:5]


def game(name, declared=""):
    return SGF.format(name=name).replace("SZ", declared + "SZ")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [*NAMES, ("cp932", "ソ"), ("euc_jp", "ひかるの碁"), ("cp1250", "Lukáš"), ("koi8-r", "Иван")],
)
def test_a_declared_charset_is_honoured_without_a_note(encoding, name):
    assert read(game(name, f"CA[{encoding}]").encode(encoding))[:6] == read(game(name))[:6]


def test_a_declared_charset_stands_for_its_superset():
    assert read(game("똠방각하", "CA[EUC-KR]").encode("cp949"))[:6] == read(game("똠방각하"))[:6]


@pytest.mark.parametrize(("encoding", "name"), NAMES)
@pytest.mark.parametrize("declared", ["", "CA[UTF-8]", "CA[nonsense]"])
def test_a_missing_or_impossible_charset_is_guessed_with_a_note(encoding, name, declared):
    record = read(game(name, declared).encode(encoding))
    assert record.text == read(game(name)).text
    assert [note.partition(" as ")[0] for note in notes(record)] == ["its charset is guessed"]


@pytest.mark.parametrize("declared", ["ascii", "utf-16", "cp037", "hex", "idna", "punycode"])
def test_a_declared_charset_that_cannot_decode_the_game_is_overruled(declared):
    record = read(game("Илья Шикшин ждёт", f"CA[{declared}]").encode("cp1251"))
    assert (record.info.first, record.is_charset_guessed) == ("Илья Шикшин ждёт", True)


def test_utf8_is_utf8_whatever_is_declared():
    assert read(game("柯洁", "CA[GB2312]")) == read(game("柯洁"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_a_name_cut_inside_a_letter_loses_only_that_letter(encoding):
    data = game("바둑 사랑해?", f"CA[{encoding}]").encode(encoding)
    cut = data.index(b"?")
    assert read(data[: cut - 1] + data[cut + 1 :]).info.first == "바둑 사랑\ufffd"


SENTENCES = {
    "cp949": "흑이 좋은 바둑입니다",
    "gbk": "这盘棋黑方下得很好",
    "big5": "這盤棋黑方下得很好",
    "cp932": "黒の勝ちになりました",
    "euc_jp": "黒の勝ちになりました",
}


@pytest.mark.parametrize("encoding", SENTENCES)
@pytest.mark.parametrize("declared", ["", "CA[ISO-8859-1]", "CA[windows-1252]"])
def test_asian_text_is_guessed_under_a_western_default(encoding, declared):
    record = read(game(SENTENCES[encoding], declared).encode(encoding))
    assert (record.info.first, record.is_charset_guessed) == (SENTENCES[encoding], True)


@pytest.mark.parametrize("name", ["조훈현 박정환", "박정환 최정", "박정환 ㅋㅋ 잘 두었습니다"])
def test_korean_is_not_taken_for_euc_jp(name):
    assert read(game(name).encode("cp949")).info.first == name


@pytest.mark.parametrize("encoding", SENTENCES)
@pytest.mark.parametrize("form", [SGF, GIB.replace(" (4급)", ""), NGF.replace("      4K", "")])
@pytest.mark.parametrize("is_named", [False, True])
def test_a_long_value_cut_inside_a_letter_loses_only_that_letter(encoding, form, is_named):
    name = SENTENCES[encoding]
    data = form.encode().replace(b"{name}", name.encode(encoding)[:-1])
    record = read(data, encoding if is_named else None)
    assert record[:4] == read(form.format(name=name[:-1] + "\ufffd"))[:4]
    assert len(notes(record)) == 1


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("Windows-1251", "Ян"), ("KOI8-R", "Иван"), ("cp1250", "Lukáš"), ("EUC-JP", "一力遼")),
        *(("gbk", "毛"), ("ISO-2022-JP", "ゾウ"), ("utf-16-be", "柯洁"), ("Shift_JIS", "ソ")),
    ],
)
@pytest.mark.parametrize("declared", ["", "CA[UTF-8]", "CA[Big5]"])
def test_a_named_charset_overrules_the_file_and_the_guess(encoding, name, declared):
    assert read(game(name, declared).encode(encoding), encoding)[:6] == read(game(name))[:6]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("named", ["cp1251", "gbk"])
def test_a_named_charset_leaves_unicode_alone(encoding, named):
    assert read(game("Илья Шикшин").encode(encoding), named).info.first == "Илья Шикшин"


@pytest.mark.parametrize("name", ["klingon", "", "hex", "idna", "punycode", "unicode_escape", "\0"])
def test_an_unknown_charset_is_refused(name):
    with pytest.raises(RecordError, match=r"no charset named .* try one of cp949"):
        check_charset(name)


def test_a_collection_joined_from_files_in_several_encodings():
    games = {"EUC-KR": "이세돌", "Shift_JIS": "ゾウ", "UTF-8": "André", "windows-1251": "Иван"}
    data = b"\n".join(f"(;CA[{code}]PB[{name}])".encode(code) for code, name in games.items())
    assert [record.info.first for record in read_all(data)] == list(games.values())
    data = SGF.format(name="井山").encode("cp932") * 30 + SGF.format(name="柯洁").encode()
    assert [record.info.first for record in read_all(data)] == ["井山"] * 30 + ["柯洁"]


@pytest.mark.parametrize("head", [reading.HEAD, 20])
def test_only_the_guessed_games_of_a_collection_get_the_note(monkeypatch, head):
    monkeypatch.setattr(reading, "HEAD", head)
    games = game("柯洁").encode(), game("이세돌").encode("cp949"), game("kim").encode()
    records = read_all(b"\r\n".join(games * 2))
    assert [record.info.first for record in records] == ["柯洁", "이세돌", "kim"] * 2
    assert [record.is_charset_guessed for record in records] == [False, True, False] * 2


def test_the_detector_is_not_imported_for_utf8():
    script = (
        "import sys; from plyground.records import reading;"
        r"reading.read_one('(;PB[\uae40])'.encode()); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
