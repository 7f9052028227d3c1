"""Compares charset detectors on game records that declare no charset.

    python benchmarks/charsets.py [FILE=CHARSET...]

The made-up records pair well-known players, and are saved in the charset of their country. Each
FILE is a real record, given with its true charset. A guess is right if it gives the same text.
Detectors that are not installed are left out.
"""

import importlib.util
import itertools
import sys
import time
from functools import partial
from pathlib import Path

from plyground.records import charsets

PLAYERS = {  # Names; then two ranks and an event.
    "cp949": (
        "이세돌,이창호,조훈현,박정환,신진서,최정,김지석,변상일,바둑사랑,강동윤",
        "9단,4급,제25회 삼성화재배 결승",
    ),
    "gb18030": (
        "古力,柯洁,聂卫平,常昊,马晓春,芈昱廷,辜梓豪,陈耀烨,丁浩,石下之臣",
        "九段,3级,第12届春兰杯决赛",
    ),
    "cp950": (
        "周俊勳,許皓鋐,王元均,林君諺,陳詩淵,黑嘉嘉,林海峰,張栩,蕭正浩,謝依旻",
        "九段,初段,第10屆棋王賽",
    ),
    "cp932": (
        "井山裕太,一力遼,芝野虎丸,山下 敬吾,高尾 紳路,藤沢里菜,上野愛咲美,本因坊秀策,たけし,ヒカル",
        "九段,初段,第45期名人戦",
    ),
    "cp1251": (
        "Илья Шикшин,Александр Динерштейн,Наталья Ковалёва,Дмитрий Сурин,Иван,Лазарев,"
        "Тимур Санкин,Антон Черных,Ольга,Вячеслав Каймин",
        "5 дан,2 кю,Чемпионат России",
    ),
    "cp1252": (
        "André Müller,João Conceição,Jääskeläinen,Benjamin Dréan-Guénaïzia,Lukas Krämer,"
        "Antti Törmänen,Óscar Vázquez,Søren,François,Fredrik Blomback",
        "5d,2k,Championnat d’Europe",
    ),
}
MOVES = ";B[pd];W[dp];B[cq];W[dq]" * 40


def chardet(data):
    import chardet

    if int(chardet.__version__.partition(".")[0]) < 7:  # These cannot be limited.
        return chardet.detect(data)["encoding"]
    return chardet.detect(data, include_encodings=charsets.GUESSED)["encoding"]


def charset_normalizer(data):
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=list(charsets.GUESSED)).best()
    return best and best.encoding


def bytesense(data):
    from bytesense import from_bytes

    return from_bytes(data, cp_isolation=list(charsets.GUESSED)).encoding


def cchardet(data):
    import cchardet

    return cchardet.detect(data)["encoding"]


def chardetng_py(data):
    import chardetng_py

    return chardetng_py.detect(data)


def made_up(with_event):
    for charset, (names, others) in PLAYERS.items():
        more = "BR[{}]WR[{}]EV[{}]".format(*others.split(",")) if with_event else ""
        for black, white in itertools.combinations(names.split(","), 2):
            yield charset, f"(;GM[1]SZ[19]PB[{black}]PW[{white}]{more}{MOVES})".encode(charset)


def is_right(detect, charset, data):
    try:
        return data.decode(detect(data) or "ascii", "replace") == data.decode(charset, "replace")
    except LookupError:
        return False


def report(label, detect, real):
    print(label)
    began, calls = time.perf_counter(), len(real)
    if real:
        print(f"  real files        {sum(is_right(detect, *file) for file in real)} of {len(real)}")
    for title, with_event in (("two names", False), ("ranks and event", True)):
        right = {charset: [] for charset in PLAYERS}
        for charset, data in made_up(with_event):
            right[charset].append(is_right(detect, charset, data))
        every = [*itertools.chain(*right.values())]
        shares = (f"{charset} {sum(some) / len(some):.0%}" for charset, some in right.items())
        print(f"  {title:17} {sum(every) / len(every):.0%} ({', '.join(shares)})")
        calls += len(every)
    print(f"  {1000 * (time.perf_counter() - began) / calls:.2f} ms a record")


def main():
    pairs = [argument.rpartition("=") for argument in sys.argv[1:]]
    real = [(charset, Path(file).read_bytes()) for file, _, charset in pairs]
    for detect in (chardet, charset_normalizer, bytesense, cchardet, chardetng_py):
        if importlib.util.find_spec(name := detect.__name__):
            began = time.perf_counter()
            detect("André Müller".encode("cp1252"))
            print(f"{name}: import and first call, {1000 * (time.perf_counter() - began):.0f} ms")
            report(f"{name}, given the whole file", detect, real)
            report(f"{name}, given the non-ASCII words", partial(on_words, detect), real)


def on_words(detect, data):
    return detect(charsets.non_ascii_words(data))


if __name__ == "__main__":
    main()
