"""The `review` command, which graphs a game and grades its moves."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from plyground.cli.first_game import first_game
from plyground.cli.options import PLAYER_HELP, Charset, Seed, argument, option
from plyground.cli.output import Report, Table, progress_bar, warn
from plyground.cli.records import refuse_same_file, write_games
from plyground.errors import Note, PlygroundError, RecordError, printable
from plyground.games import Side
from plyground.games.coaching import Reason
from plyground.games.opening_names import opening_of
from plyground.play.analysis.commentary import annotated, reasons_in
from plyground.play.analysis.grades import GradedMove, Phase
from plyground.play.analysis.review import Review
from plyground.records import writing
from plyground.records.tree import GameTree
from plyground.system.tasks import run_task

GRAPH_ROWS, GRAPH_COLUMNS = 9, 70
WORST_MOVES = 3
MIN_CHANCES_LOST = 0.02
"""A smaller loss in the chance of winning may be the search's own noise."""
OUT_HELP = "Write the game here, with comments and better lines."


def review(
    file: Annotated[Path, argument("FILE", "A record of a game.")],
    player: Annotated[
        str | None, option("PLAYER", f"Who reviews. {PLAYER_HELP}", "--player")
    ] = None,
    out: Annotated[Path | None, option("FILE", OUT_HELP, "--out")] = None,
    seed: Seed = None,
    charset: Charset = None,
) -> Report:
    """Graph the chances in a game, and say what each move cost."""
    started = time.perf_counter()
    with first_game(file, charset) as game:
        found = Review(tree := GameTree.from_record(game))
    for note in game.notes:
        warn(f"{file}: {note}")
    if out is not None:
        refuse_same_file(file, out)
        _check_target(out, game.kind)
    with progress_bar(1, persist=False) as update:
        run_task(
            lambda task: found.run(
                task.stop,
                lambda: update("reviewing", found.progress),
                player or "",
                seed,
                bool(player),
            )
        )
    reasons = run_task(lambda task: reasons_in(found, task.stop))
    report = _report(found, reasons)
    if out is not None:
        record = annotated(tree, found, reasons, _sentence).to_record()
        report.lines += ["", *write_games(out, iter([(record.kind, record.text)])).lines]
    report.fields["seconds"] = time.perf_counter() - started
    return report


def _check_target(out: Path, kind: str) -> None:
    """Refuses a file that could not be written, before the review has taken its time."""
    try:
        writing.check_target(out, kind)
    except RecordError as error:
        raise PlygroundError(printable(f"{out}: {error}")) from None


def _sentence(note: Note) -> str:
    text = str(note)
    return (text if note.template.startswith("{") else text[:1].upper() + text[1:]) + "."


def _report(found: Review, reasons: dict[int, Reason]) -> Report:
    evaluations = [each for each in map(found.evaluation, range(len(found.positions))) if each]
    values, opening = [each.value for each in evaluations], opening_of(found.positions[-1])
    poor = [_row(found, each) for each in found.graded() if each.grade.is_poor]
    said = {ply: str(reason.note) for ply, reason in reasons.items()}
    grading = found.positions[0].game.grading
    headers = (
        "move",
        "side",
        "played",
        "grade",
        f"{grading.unit if grading else 'chances'} lost",
        "better",
    )
    return Report(
        *([f"Opening: {opening.english} ({opening.japanese})"] if opening else []),
        f"The first side's chances over {len(found.moves)} moves\n",
        *_graph(values),
        "",
        Table(headers, poor, {"side", "played", "grade", "better"})
        if poor
        else "No move lost much.",
        "",
        *(f"Move {ply + 1}: {reason.note}." for ply, reason in reasons.items()),
        *[""] * bool(reasons),
        Table(
            ("accuracy", "all", *Phase), [_accuracies(found, side) for side in Side], {"accuracy"}
        ),
        values=values,
        leads=[each.lead for each in evaluations],
        moves=[_fields(found, ply) | {"reason": said.get(ply)} for ply in range(len(found.moves))],
        accuracy={side: _or_perfect(found.accuracy(side)) for side in Side},
        phases={phase: {side: found.accuracy(side, phase) for side in Side} for phase in Phase},
        opening=opening and opening.english,
        worst=_worst(found),
    )


def _or_perfect(accuracy: float | None) -> float:
    return 100.0 if accuracy is None else accuracy


def _accuracies(found: Review, side: Side) -> list[str]:
    figures = (found.accuracy(side, phase) for phase in (None, *Phase))
    return [side, *("" if each is None else f"{each:.0f}" for each in figures)]


def _row(found: Review, each: GradedMove) -> tuple[str, ...]:
    name = found.positions[0].format_move
    lost = f"{each.chances_lost:.0%}" if each.lost is None else f"{each.lost:.1f}"
    return str(each.ply + 1), each.side, name(each.move), each.grade, lost, name(each.best)


def _fields(found: Review, ply: int) -> dict[str, object]:
    (move, side), each, name = (
        found.moves[ply],
        found.graded_move(ply),
        found.positions[0].format_move,
    )
    played = {"number": ply + 1, "side": side, "move": name(move)}
    if each is None:
        return played | dict.fromkeys(("best", "lost", "grade"))
    return played | {"best": name(each.best), "lost": each.lost, "grade": each.grade}


def _worst(found: Review) -> list[dict[str, object]]:
    """The moves that lost the most of the chance of winning."""
    name, worst = found.positions[0].format_move, []
    for each in sorted(found.graded(), key=lambda each: -each.chances_lost)[:WORST_MOVES]:
        if each.chances_lost >= MIN_CHANCES_LOST:
            better, *line = map(name, each.before.line)
            played = {"number": each.ply + 1, "side": each.side, "move": name(each.move)}
            worst.append(played | {"better": better, "line": line, "loss": each.chances_lost})
    return worst


def _graph(values: list[float]) -> Iterator[str]:
    columns, half = min(len(values), GRAPH_COLUMNS), GRAPH_ROWS // 2
    shown = [values[round(x * (len(values) - 1) / (columns - 1))] for x in range(columns)]
    for row in range(half, -half - 1, -1):
        label = f"{(row / half + 1) * 50:.0f}%" if row % half == 0 else ""
        marks = ("*" if round(value * half) == row else " " if row else "-" for value in shown)
        yield f"{label:>4} |{''.join(marks)}".rstrip()
