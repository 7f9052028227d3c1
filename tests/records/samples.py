"""Small records in every format, and ways to read them."""

from plyground.errors import RecordError
from plyground.games import new_game
from plyground.records import reading, writing
from plyground.records.charsets import check_charset
from plyground.records.formats import wthor
from plyground.records.record import GameInfo
from tests.games.samples import random_game

SGF = "(;GM[1]SZ[9]KM[6.5]RU[Japanese]PB[{name}];B[ee]\n;W[cc])"
LESSON = (
    r"(;GM[1]FF[4]CA[UTF-8]SZ[9]KM[6.5]RU[Japanese]PB[이세돌]BR[9단]PW[柯洁]WR[初段]RE[W+R]"
    r"DT[2016-03-13]EV[A \] B]XY[kept][too]AB[aa:ab]AW[ii]C[Look at A.]LB[cc:A]"
    r";B[ee]TR[ee](;W[cc]C[The main line.];B[gg]ZZ[\\])(;W[dd]C[An idea.];AE[aa];B[]))"
)
GIB = r"""\HS
\[GAMEBLACKNAME={name} (4급)\]
\[GAMEWHITENAME=lee (3D)\]
\[GAMEDATE=2020- 6-14- 1-26-14\]
\[GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:25,DUM:0,GONGJE:5\]
\HE
\GS
2 1 0
INI 0 1 2 &4
STO 0 2 2 16 13
SKI 0 3
STO 0 4 2 0 18
\GE
"""
NGF = """Rated game
9
lee         3D*
{name}      4K
somewhere
0
0
6
20170316 [09:37]
5
White loses on time!
3
PMABBFFFF
PMACWAAAA
PMADBBJJB
"""
UGF = """[Header]
Ver=UGF3,200
Lang=SJIS
Crypt=0,PLAIN_UGF_FILE,READ_WRITE
Title=3rd,Club cup,
Place=Osaka
Date=2019/03/08,22:09:00,2019/03/09,07:16:59
Rule=JPN
Size=9
Hdcp=2,0.50
Ptime=J;30;0;0,J;30;0;0,0,0
Winner=W,C
Moves=4
CoordinateType=IGS
PlayerB={name},2k,,
PlayerW=lee,1d,,lee@example.com
[Data]
CC,B1,0,0
GG,B1,0,0
CG,W1,1,0
GC,B1,2,5
EB,W1,3,0 '00:00:31
YA,B1,4,0
[Figure]
.Text,1
.#,5,6,A
A is next.
[Or not.]
.EndText
.Fig,2,1,1,9,9,Diagram 1,1,0
CC,B1,0,0
CG,W1,0,0
GG,B1,0,0
EE,B1,1,0
EF,W1,2,0
.Text
Better.
.EndText
.EndFig
[ReviewNode]
NODE,1,0,0,0
NODE,2,2,3,7
NODE,3,1,7,3
  VARIATION,
    NODE,7,2,4,4
      VARIATION,
        NODE,9,1,1,1
      VARIATIONEND,
    NODE,8,1,4,3
  VARIATIONEND,
NODE,4,2,5,2
NODE,5,1,20,20
NODE,6,0,0,0
[ReviewComment]
.Comment,1
Hello!
.Comment,8
lee [ 1d]: Solid.
"""
GGF = (
    "(;GM[Othello]PB[a]PW[b]TY[8]BO[8 ---------------------------O*------*O-------------------"
    "-------- *]B[C4//1.2]W[C3/0.50]B[C2]W[B2/3.00/0.1]B[E6]W[C1]B[A1]W[A3]B[PA//0.4];)"
)
RULE_BREAKER = (
    "(;SZ[5]KM[0.5]RU[Japanese];W[aa];B[ab];W[ee];B[ba];C[a note];B[cc];W[dd];AW[bb]PL[B];B[de]"
    ";W[];B[];W[ea];B[eb])"
)
OMITTED_PASS = "(;GM[2];B[c4];W[c3];B[c2];W[b2];B[e6];W[c1];B[a1];W[a3];W[c5];B[b3])"
WIPE_OUT = "e6 f4 e3 f6 g5 d6 e7 f5 c5"
BOARD = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO--"
PLAIN = "plyground record 1\ngame: isolation:rows=2,cols=3\nfirst: {name}\nmoves: a1 c2\n"
PGN = r"""[Event "Open"] [Black "A \"B\" C"]
[White "{name}"]
[Result "33-31"]
[FEN "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1"]

1. f5 $1 {{The
usual.}} f6 (1... d6!? 2. c3 (2. c5)) 2. e6 ; c4 too
33-31
"""
TEXTS = {
    "sgf": LESSON,
    "gib": GIB.format(name="김철수"),
    "ngf": NGF.format(name="김철수"),
    "ugf": UGF.format(name="김철수"),
    "ggf": GGF,
    "othello sgf": "(;GM[2]SZ[8]PB[a];B[f5](;W[fd]C[x])(;W[df]))",
    "pgn": PGN.format(name="김철수"),
    "edax line": f"{BOARD} X;G8H7",
    "transcript": "1. f5 d6\n2. c3 d3\n",
    "board": f"{BOARD} X g8",
    "plain": PLAIN.format(name="김철수"),
}


def read_all(text, charset=None):
    data = text.encode() if isinstance(text, str) else text
    return [item for item, _ in reading.read(data, charset and check_charset(charset))]


def read(text, charset=None):
    (item,) = read_all(text, charset)
    if isinstance(item, RecordError):
        raise item
    return item


def written(suffix, record, lost=None):
    return writing.converted(suffix, record.kind, record.text, lost)


def moves(record):
    return " ".join(map(new_game(record.game).format_move, record.moves))


def notes(record):
    return [str(note) for note in record.notes]


def random_record(spec, seed, **info):
    *_, position = random_game(spec, seed)
    return reading.record_of(position, GameInfo(**info))


def wthor_games(*games, year=2024):
    """Each game is Black's and White's numbers, Black's discs, and the moves."""
    data = wthor.HEADER.pack(20, 25, 1, 1, len(games), 0, year, 8, 0, 22, 0)
    for black, white, discs, names in games:
        codes = bytes(10 * int(row) + ord(col) - 96 for col, row in names.split())
        data += wthor.GAME.pack(0, black, white, discs, discs, codes)
    return data


def wthor_names(*names, width=20):
    header = wthor.HEADER.pack(20, 25, 1, 1, 0, len(names), 0, 0, 0, 0, 0)
    return header + b"".join(name.encode("latin-1").ljust(width, b"\0") for name in names)
