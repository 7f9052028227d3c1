"""Reads a game of Go from SGF. sgfmill parses it; this makes sense of what programs write there."""

import re
from collections.abc import Iterator

from sgfmill import sgf_grammar

from plyground.errors import SpecError
from plyground.games import Cell, parse_game
from plyground.games.go.handicap import MAX_HANDICAP, handicap_stones
from plyground.records.files import HEAD, MAX_NODES, RecordError, decode
from plyground.records.go import GoRecord, Play, SetUp

Node = dict[str, list[bytes]]

START = re.compile(rb"\(\s*;\s*(?:[A-Za-z]+\s*\[|[;()])")
TOKEN = re.compile(rb"\[(?:[^\\\]]++|\\.)*+\]?|[;()]", re.DOTALL)
BARE_ROOT = re.compile(rb"\A\s*\((?=\s*[A-Z]+\[)")
"""The Nihon Ki-in's files have no semicolon before their first node."""
CHARSET = re.compile(rb"(?<![A-Z])CA\s*\[([\w -]+)\]")

SAMPLE = 1 << 20
"""The characters by which an encoding is judged."""

DEFAULT_SIZE = 19
LARGEST_REAL_KOMI = 100
"""From here on, a komi ending in 25, 50 or 75 is taken to be in hundredths, as Fox writes it."""
TERRITORY_KOMIS = (4.5, 5.5, 6.5)
"""Customary only where territory is counted, so they tell the rules where a file does not."""
RULES = {
    "chinese": ("chin", "cn", "中国", "中國", "중국"),
    "japanese": ("jap", "jp", "日本", "일본"),
    "korean": ("kor", "kr", "韓国", "韩国", "한국"),
}
"""How the name of each rule set may begin."""
OTHER_AREA_RULES = ("aga", "bga", "french", "goe", "ing", "new", "nz", "tromp")

PLAYS = {"B": Cell.FIRST, "W": Cell.SECOND}
SET_UPS = {"AE": Cell.EMPTY, "AB": Cell.FIRST, "AW": Cell.SECOND}


def read_sgf(data: bytes, rules: str | None = None) -> GoRecord:
    """The main line of the first game, under `rules` or else its own. Raises RecordError."""
    charset = CHARSET.search(data, 0, HEAD)
    text = decode(data, charset[1].decode() if charset else None, _tokens).encode()
    text = BARE_ROOT.sub(b"(;", text)
    start, end = _first_game(text)
    try:
        nodes: list[Node] = list(
            sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(text[start:end]))
        )
    except ValueError as error:
        raise RecordError(f"the SGF is damaged: {error}") from None
    root = nodes[0]
    if (kind := _text(root, "GM")) not in ("", "1"):
        raise RecordError(f"it is not a game of Go: GM[{kind:.20}]")
    # The facts of a game may stand in any one node of its line, though the root is usual.
    facts = {key: value for node in reversed(nodes) for key, value in node.items()}
    size, komi = _size(root), _komi(facts)
    steps = tuple(step for node in nodes for step in _steps(node, size))
    handicap = _handicap(facts, size)
    rules, notes = (rules, ()) if rules else _rules(facts, komi)
    if not (handicap or _text(facts, "KM")):
        notes += ("it names no komi, so none is counted",)
    if START.search(text, end):
        notes += ("it holds several games, and only the first is read",)
    return GoRecord(size, komi, handicap, rules, _with_handicap(steps, size, handicap), notes)


def _tokens(text: str) -> int:
    """A wrong encoding hides a closing bracket, and so swallows whatever follows it."""
    return len(TOKEN.findall(text[:SAMPLE].encode()))


def _first_game(text: bytes) -> tuple[int, int]:
    """Where it starts and ends. A game that is too long is refused before it is parsed."""
    start = START.search(text)
    if start is None:
        raise RecordError("it holds no SGF game" if text.strip() else "it is empty")
    depth = nodes = 0
    for token in TOKEN.finditer(text, start.start()):
        mark = text[token.start()]
        nodes += mark == ord(";")
        depth += (mark == ord("(")) - (mark == ord(")"))
        if max(nodes, depth) > MAX_NODES:
            raise RecordError(f"a game may have at most {MAX_NODES:,} nodes")
        if depth == 0:
            return start.start(), token.end()
    raise RecordError("the SGF is cut short: the game has no closing parenthesis")


def _text(node: Node, key: str) -> str:
    return node.get(key, [b""])[0].decode().strip()


def _size(root: Node) -> int:
    text = _text(root, "SZ") or str(DEFAULT_SIZE)
    sides = {side.strip() for side in text.split(":")}
    if len(sides) > 1:
        raise RecordError(f"the board is not square: SZ[{text:.20}]")
    return int(_spec_value("size", sides.pop(), f"SZ[{text:.20}]"))


def _komi(facts: Node) -> float:
    text = _text(facts, "KM").replace(",", ".") or "0"
    if re.fullmatch(r"-?\d{1,2}(25|50|75)", text) and abs(int(text)) >= LARGEST_REAL_KOMI:
        # Quarters are Chinese stones, which are worth two points each.
        return int(text) / (50 if int(text) % 50 else 100)
    return _spec_value("komi", text, f"KM[{text:.20}]")


def _spec_value(key: str, text: str, written: str) -> float:
    """Holds a number to the range that a game of our own has."""
    if not re.fullmatch(r"[-+]?[0-9.]{1,20}", text):
        raise RecordError(f"{written} is not a number")
    try:
        return float(parse_game(f"go:{key}={text}").values[key])
    except SpecError as error:
        raise RecordError(f"{written}: {error}") from None


def _handicap(facts: Node, size: int) -> int:
    text = _text(facts, "HA") or "0"
    if not re.fullmatch(r"[0-9]{1,3}", text) or int(text) >= size * size:
        raise RecordError(f"HA[{text:.20}] is not a number of handicap stones")
    return int(text) if int(text) > 1 else 0


def _with_handicap(
    steps: tuple[Play | SetUp, ...], size: int, handicap: int
) -> tuple[Play | SetUp, ...]:
    """Some programs leave the stones out when they stand on the usual points."""
    if not (handicap and steps and isinstance(steps[0], Play) and steps[0].colour is Cell.SECOND):
        return steps
    try:
        stones = handicap_stones(size, handicap) if handicap <= MAX_HANDICAP else None
    except SpecError:
        stones = None
    if stones is None:
        raise RecordError(f"HA[{handicap}] does not say where the handicap stones stand")
    return SetUp(tuple((stone, Cell.FIRST) for stone in stones)), *steps


def _rules(facts: Node, komi: float) -> tuple[str, tuple[str, ...]]:
    text = _text(facts, "RU")
    for rules, beginnings in RULES.items():
        if text.lower().startswith(beginnings):
            return rules, ()
    by_area = text.lower().startswith(OTHER_AREA_RULES) or komi not in TERRITORY_KOMIS
    rules = "chinese" if by_area else "japanese"
    cause = f"its rules are {text[:20]!r}" if text else "it names no rules"
    return rules, (f"{cause}, so {rules.title()} rules are assumed",)


def _steps(node: Node, size: int) -> Iterator[Play | SetUp]:
    contents = {
        point: content
        for key, content in SET_UPS.items()
        for value in set(node.get(key, ()))
        for point in _rectangle(key, value, size)
    }
    if contents:
        yield SetUp(tuple(sorted(contents.items())))
    for key, values in node.items():
        if key in PLAYS:
            is_pass = values[0].strip().lower() in (b"", b"tt", b"pass")
            yield Play(PLAYS[key], None if is_pass else _point(key, values[0], size))


def _rectangle(key: str, value: bytes, size: int) -> list[int]:
    if not value.strip():
        return []
    corners = [divmod(_point(key, corner, size), size) for corner in value.split(b":", 1)]
    rows, cols = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return [row * size + col for row in rows for col in cols]


def _point(key: str, value: bytes, size: int) -> int:
    letters = [letter - ord("a") for letter in b"".join(value.lower().split())[:3]]
    if len(letters) != 2 or not all(0 <= letter < size for letter in letters):
        raise RecordError(f"{key}[{value.decode():.20}] is not a point of a {size}x{size} board")
    return letters[1] * size + letters[0]
