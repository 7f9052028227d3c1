"""Brings text in an unknown or wrongly named encoding to UTF-8.

Most records have nothing outside ASCII but two names, which is too little for the general
detectors: chardet 7 takes about half of such Chinese names for something else.
"""

import codecs
import itertools
import re
from collections.abc import Iterator

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
WIDER = {
    **dict.fromkeys(("gb2312", "gbk"), "gb18030"),
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "iso8859-1": "cp1252",
}
"""Files that name one of these sets often use characters that only its extension has."""
ALPHABETS = ("cp1250", "cp1251", "iso8859-2", "iso8859-5", "iso8859-15", "koi8-r")
"""These are believed when a file names them, but never guessed."""

# Each standard keeps its everyday characters together: first and last lead byte, and how likely
# a character from there is. Korean and Chinese share their codes, and only USUAL_HANGUL parts them.
ROWS = {
    "cp949": ((0xA1, 0xA4, 0.6), (0xB0, 0xC8, 0.3), (0xCA, 0xFD, 0.4)),
    "gb18030": ((0xA1, 0xA3, 0.7), (0xB0, 0xD7, 0.75), (0xD8, 0xF7, 0.45)),
    "cp932": ((0x81, 0x83, 0.95), (0x88, 0x98, 0.8), (0x99, 0xEA, 0.3)),
    "cp950": ((0xA1, 0xC6, 0.65), (0xC9, 0xF9, 0.25)),
    "euc_jp": ((0xA1, 0xA3, 0.7), (0xA4, 0xA5, 1.0), (0xB0, 0xCF, 0.6), (0xD0, 0xF4, 0.2)),
}
USUAL_HANGUL = frozenset(
    "가각간갈감갑강같개객거건걸검것게겠겨격견결겸경계고곡곤골곳공과곽관광교구국군굴궁권귀규균그극근글금급기긴길김"
    "까깨꼬꽃꾸꿈끝끼나낙난날남났내냐너넌널넘네녀년념녕노녹논놀농높놓누눈뉴느는늘능니닉님다단달담답당대더덕던덤데"
    "도독돌동돼되된될됩두둑둔둘둥뒤드득든들듯등디따때떤또뚝뜻라락란람랑래랜략량러런럼렇레려력련렬렴렵령례로록론롭"
    "롱뢰료룡루류륜률르른를름리린릴림립링마막만많말맛망맞매맥맨머먹먼멋메며면명모목몰몸못몽묘무묵문물뭐미민믿밀및"
    "바박밖반받발밝밤방배백버번벌범법베벽변별병보복본볼봄봉봐부북분불붕붙뷰브블비빅빈빙빛빠빨뿐사삭산살삼삽상새색"
    "생서석선설섭성세섹셋소속손솔송쇠수숙순술숨숭숲쉬쉽슈스슨슬습승시식신실싫심십싶싸써쓰씨아악안앉않알암압았앙앞"
    "애액야약양어억언얻얼엄업없었에엔엘여역연열염엽였영옆예옛오옥온올옵옹와완왔왕왜외요욕용우욱운울움웃웅워원월웠"
    "위유육윤율융으은을음읍응의이익인일읽잃임입있잊자작잔잘잠잡장재쟁저적전절점접정제젝젬져졌조족존졸좀종좋좌죠주"
    "죽준줄중즈즉즐증지직진질짐집징짜째쪽찌차착찬찰참창찾채책처척천철첫청체쳐초촉촌총최추축춘출춤충취츠측층치칙친"
    "칠침칭카캐커컴케코콘콩쿠크큰클큼키킹타탁탄탈탐탑태택터턴테텐토톤통퇴투트특튼틀티팀파판팔패팬퍼페펴편평포폭표"
    "푸풀품풍프플피픽필하학한할함합항해핵했행향허헌험헤혁현혈협형혜호혹혼홀홍화확환활황회획효후훈훌휘휴흐흑흔흥희"
    "흰히힌힘"
)
SAMPLE_WORDS = 400
SAMPLE_BYTES = 1 << 16
CHUNK = 1 << 20

_WORD = re.compile(rb"[A-Za-z]?[\x80-\xff][\x30-\x39\x40-\xff]{0,300}[\0-\x7f]?")
_DECLARED = re.compile(rb"CA\s{0,9}\[\s*([\w -]{1,40})\]")
_GAME = re.compile(rb"(?<=[)\n])\((?=\s{0,9};\s{0,9}(?:GM|FF|SZ|CA|AP|PB|PW|EV)\[)")
_PROPERTY = re.compile(r"(?<=[;\]\s(])[A-Z]{1,9}\[(?:[^\\\]]++|\\.)*+\]?", re.DOTALL)
_WIDE = re.compile(rb"(?:[\t-~]\0){4}")


def to_utf8(data: bytes) -> bytes:
    """Never fails. Lines end in LF. The content counts for more than a charset that it names."""
    if wide := _wide_encoding(data):
        data = data.decode(wide, "replace").encode()
    elif not _is_utf8(data):
        data = b"".join(_each_game(data))
    data = data.replace(codecs.BOM_UTF8, b"")
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    if found := _WIDE.search(data, 0, 256):
        return "utf-16-be" if found.start() % 2 else "utf-16-le"
    return None


def _is_utf8(data: bytes) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), CHUNK):
            decoder.decode(data[start : start + CHUNK], start + CHUNK >= len(data))
    except UnicodeDecodeError:
        return False
    return True


def _each_game(data: bytes) -> Iterator[bytes]:
    """A collection that was joined from files has the encoding of each."""
    starts = itertools.chain([0], (game.start() for game in _GAME.finditer(data)), [len(data)])
    usual = _guess(data, _named(data))
    for start, end in itertools.pairwise(starts):
        if (game := data[start:end]).isascii():
            yield game
        else:
            encoding = usual if len(game) == len(data) else _guess(game, _named(game) or usual)
            yield game.decode(encoding, "replace").encode()


def _named(data: bytes) -> str | None:
    try:
        found = _DECLARED.search(data, 0, SAMPLE_BYTES)
        name = codecs.lookup(found[1].decode() if found else "").name
    except LookupError:
        return None
    name = WIDER.get(name, name)
    return name if name in (*ROWS, *ALPHABETS, "cp1252") else None


def _guess(data: bytes, named: str | None) -> str:
    sample = b" ".join(word[0] for word in itertools.islice(_WORD.finditer(data), SAMPLE_WORDS))
    # The wrong encoding can take a closing bracket for half of a letter, and lose what follows.
    properties = {
        encoding: len(_PROPERTY.findall(data[:SAMPLE_BYTES].decode(encoding, "replace")))
        for encoding in (*ROWS, "cp1252", "utf-8", named or "utf-8")
    }

    def likelihood(encoding: str) -> float:
        words = re.findall(r"([A-Za-z]?)([^\0-\x7f]+)", sample.decode(encoding, "replace"))
        scores = [
            _score(letter, encoding, len(word), bool(before))
            for before, word in words
            for letter in word
        ]
        # The fewer letters there are to judge by, the more the file's own word is worth.
        trust = 0.15 + 0.5 / len(scores) if encoding == named else 0
        loss = 0.5 * (properties[encoding] < max(properties.values()))
        return sum(scores) / len(scores) + trust - loss

    return max(properties, key=likelihood)


def _score(letter: str, encoding: str, run: int, in_latin_word: bool) -> float:
    """The letter is one of a `run` of letters outside ASCII."""
    if letter == "\ufffd":
        return -2
    if encoding == "utf-8":
        # Other encodings make a valid sequence of three bytes only by rare chance.
        return 1.5 if letter >= "\u0800" or in_latin_word else 0.5
    if encoding == "cp1252":
        if run > 2 or not (
            letter in "‘’“”–—…°½©ŠšŽžœ" or (letter.isalpha() and "À" <= letter <= "ÿ")
        ):
            return -0.2
        return 0.9 if in_latin_word else 0.62 if run == 1 else 0.1
    if encoding in ALPHABETS:
        return 0.7 if letter.isalpha() else 0.1
    if in_latin_word and run == 1:
        return 0.3
    if encoding == "cp949" and letter in USUAL_HANGUL:
        return 1
    code = letter.encode(encoding, "replace")
    is_extension = encoding in ("cp949", "gb18030") and code[-1] < 0xA1
    if len(code) != 2 or is_extension:
        return 0.1
    return next((score for low, high, score in ROWS[encoding] if low <= code[0] <= high), 0)
