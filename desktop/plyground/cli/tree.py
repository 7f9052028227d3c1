"""The `tree` command, which draws the tree of a search."""

from pathlib import Path
from typing import Annotated

import typer

from plyground.cli.options import GamePosition, Seed, option
from plyground.cli.output import Report, progress_bar
from plyground.errors import PlygroundError, SpecError, printable
from plyground.models.choice import ModelChoice
from plyground.play.analysis.tracing import trace_of
from plyground.players import parse_player
from plyground.players.evaluations import Evaluation, evaluation_of
from plyground.players.hosted import own_files
from plyground.search.alphabeta.deepening import value_of
from plyground.search.traces import Method, Settings
from plyground.search.traces.recording import MAX_LEAD, MAX_NODES
from plyground.spec import NO_FILE
from plyground.system.files import check_writable, write_file

FINE_UNIT = 100
SUFFIXES = (".svg", ".png", ".dot", ".gv")
PLAYER_HELP = "minimax or alphabeta with a depth, or mcts with sims."
ORDERED_HELP = "Alpha-beta tries the best-looking moves first."


def tree(
    position: GamePosition,
    player: Annotated[str, option("PLAYER", PLAYER_HELP, "--player")],
    out: Annotated[Path, option("FILE", "A .svg, .png or .dot file.")],
    ordered: Annotated[bool, typer.Option("--ordered", help=ORDERED_HELP)] = False,
    seed: Seed = None,
) -> Report:
    """Draw the tree of a search, in its textbook form."""
    settings = _settings(player, ordered, seed)
    if out.suffix.lower() not in SUFFIXES:
        raise PlygroundError(printable(f"{out} must end in one of {', '.join(SUFFIXES)}"))
    check_writable(out)
    with progress_bar(None):
        trace = trace_of(position, settings) if settings.sims < MAX_NODES else None
        if trace is None or not trace.is_complete:
            raise PlygroundError(f"the tree has over {MAX_NODES:,} nodes; search less far")

        from plyground.ui.trees.export import export_without_window  # It needs pygame.

        write_file(out, export_without_window(trace, out.suffix))
    end, nodes = trace.steps[-1], settings.sims if trace.is_mcts else trace.visited
    assert end.best is not None
    if end.score is None:
        wins, visits = trace.stats(end.best, trace.last)
        value = 2 * wins / visits - 1
    else:
        own = position.game.evaluator(position)
        unit = FINE_UNIT if settings.evaluation and abs(end.score) <= MAX_LEAD else 1
        value = value_of(round(unit * end.score), own.scale * unit // (own.unit if unit > 1 else 1))
    move, size = position.format_move(end.best.move), f"{nodes:,} node{'s' * (nodes != 1)}"
    text = printable(f"Best move {move}, value {value:+.3f}: {size}, drawn in {out}")
    lines, usual = [text], evaluation_of(parse_player(player), position)
    if not settings.network and usual not in (
        Evaluation.TEXTBOOK,
        Evaluation.PLAYOUTS,
        Evaluation.OWN_CODE,
    ):
        same = "model=none" if settings.method is Method.MINIMAX else "plain=true"
        lines.append(
            f"This is the textbook form. In analyze the spec uses {usual}, unless it has {same}."
        )
    return Report(*lines, move=move, value=value, nodes=nodes)


def _settings(player: str, ordered: bool, seed: int | None) -> Settings:
    spec = parse_player(player)
    if spec.name not in list(Method):
        raise SpecError(f"{spec.name} has no tree to draw; choose from {', '.join(Method)}")
    values, limit = spec.values, "sims" if spec.name == Method.MCTS else "depth"
    if values["time"] and not values[limit]:
        raise SpecError(f"a tree is limited by {limit}, not by time")
    model = "" if values["model"] in (None, NO_FILE) else values["model"]
    is_network = bool(model) and spec.name == Method.MCTS and ModelChoice(model).is_network_file
    if values.get("rank") or (model and not is_network):
        raise SpecError("a tree shows the textbook form, which has no model and no rank")
    if spec.name == Method.MCTS and own_files(spec):
        raise SpecError("a tree shows the textbook form of MCTS, which has random playouts")
    if ordered and spec.name != Method.ALPHABETA:
        raise SpecError("--ordered is for alphabeta")
    if is_network and values["sims"] == 1:
        raise SpecError("with a network, the first simulation only looks at the root")
    given = {key: values[key] for key in ("depth", "sims", "c") if values.get(key) is not None}
    return Settings(
        Method(spec.name),
        is_ordered=ordered,
        seed=seed,
        evaluation=own_files(spec).get("eval", ""),
        network=model,
        **given,
    )
