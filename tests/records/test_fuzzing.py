"""Damaged files of every format.

FUZZ_CASES and FUZZ_SEED set a longer or another run of the fuzzing.
"""

import gzip
import io
import os
import random
import tarfile
import zipfile

import pytest

from plyground.errors import RecordError
from plyground.records import writing
from plyground.records.scanner import Scanner
from plyground.records.tree import GameTree
from tests.records import samples
from tests.records.samples import SGF, TEXTS, read

CASES = int(os.environ.get("FUZZ_CASES", "400"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))


def archives():
    tar, zipped = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w:xz") as archive:
        entry = tarfile.TarInfo("a.sgf")
        entry.size = len(SGF)
        archive.addfile(entry, io.BytesIO(SGF.encode()))
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("한.sgf", SGF)
    return {"tar.xz": tar.getvalue(), "zip": zipped.getvalue(), "gz": gzip.compress(SGF.encode())}


SEEDS = {form: text.encode() for form, text in TEXTS.items()} | archives()
SEEDS |= {"wthor": samples.wthor_games((0, 1, 64, samples.WIPE_OUT)), "sgf line": SGF.encode() * 3}
SEEDS["fox"] = b"(;AP[foxwq]KM[0]HA[6]DT[31.05.2017]RE[W+2.5];W[dj]--(B[aa])(;B[bb]C[[3d]: hi]))"
SEEDS["cp949"] = TEXTS["gib"].encode("cp949")
PIECES = [bytes([code]) for code in b'()[];:\\\n \0\xff\x81.-/09azBWXO{}"$%*']
PIECES += [b"AB[", b"PL[W]", b"HA[2]", b"SZ[4]", b"KM[1e9]", b"pass", b"99999999999", "²٣".encode()]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        piece = chance.choice([*PIECES, b"", b"", data[other : other + 12], chance.randbytes(1)])
        data[at : at + chance.choice([0, 1, 1, 1, len(piece), 9])] = piece
    return bytes(data)


@pytest.mark.parametrize("form", SEEDS)
def test_a_damaged_file_is_read_or_refused_in_one_line(form, tmp_path):
    chance, path, outcomes = random.Random(SEED), tmp_path / "file", set()
    for _ in range(CASES):
        path.write_bytes(damaged(SEEDS[form], chance))
        for found in Scanner([path]):
            outcomes.add(isinstance(record := found.item, RecordError))
            if isinstance(record, RecordError):
                assert str(found).replace("\u3000", " ").isprintable()
                continue
            assert read(record.text)[:5] == record[:5]
            tree = GameTree.from_record(record)
            assert tree.fault is None
            tree.seek(chance.randrange(len(tree.line)))
            assert tree.to_record()[:4] == record[:4]
            for suffix in (".ggf", ".txt", ".pgn", ".edax.sgf"):
                if text := writing.converted(suffix, record.kind, record.text):
                    assert read(text).board == record.board
    assert True in outcomes
