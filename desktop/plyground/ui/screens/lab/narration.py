"""The explanation of a climb: a sentence for each step, and the plot of its h."""

from collections.abc import Callable

from plyground.climbing.methods import Method
from plyground.climbing.steps import Step, StopReason
from plyground.ui.components.charts import grid_line, polyline
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Control, Frame, Point
from plyground.ui.kit.theme import GAP, SMALL

NAMES = {
    Method.STEEPEST: N_("Steepest"),
    Method.STOCHASTIC: N_("Stochastic"),
    Method.FIRST_CHOICE: N_("First choice"),
    Method.RESTART: N_("Restart"),
    Method.ANNEALING: N_("Annealing"),
    Method.MIN_CONFLICTS: N_("Min-conflicts"),
}
DESCRIPTIONS = {
    Method.STEEPEST: N_("It looks at every move, and takes the best."),
    Method.STOCHASTIC: N_("It draws among the moves that help. The more one helps, the likelier."),
    Method.FIRST_CHOICE: N_("It tries moves at random, and takes the first that helps."),
    Method.RESTART: N_("It climbs the steepest way, and starts afresh whenever it is stuck."),
    Method.ANNEALING: N_("It also takes worse moves, ever more seldom as it cools."),
    Method.MIN_CONFLICTS: N_("It moves an attacked queen to the row where the fewest attack it."),
}
ENDINGS = {
    StopReason.SOLVED: N_("It stops because h is 0: solved."),
    StopReason.LOCAL_OPTIMUM: N_("It is stuck at a local optimum: every move would make h worse."),
    StopReason.PLATEAU: N_(
        "It is stuck on a plateau: no move lowers h, and it has no sideways moves left."
    ),
    StopReason.COOLED: N_("It has cooled down before h came to 0."),
    StopReason.GAVE_UP: N_("It gives up, having used all its tries."),
}
MAX_POINTS = 400
MIN_SPAN = 10
DOT = 8


def sentence(steps: list[Step], at: int, method: Method, ending: StopReason) -> str:
    if at == len(steps) - 1:
        if ending is StopReason.SOLVED and (restarts := sum(step.is_restart for step in steps)):
            text = _("It reaches h = 0 in climb {number}, from a random start and not from yours.")
            return text.format(number=f"{restarts + 1:,}")
        return _(ENDINGS[ending])
    if at == 0:
        return _(DESCRIPTIONS[method])
    step, before = steps[at], steps[at - 1].h
    if step.is_restart:
        return _("It was stuck at {before}, and starts afresh at random.").format(before=before)
    text = _("A sideways move: h stays at {h}.")
    if step.h < before:
        text = _("h falls from {before} to {h}.")
    elif step.h > before:
        text = _("It lets h rise from {before} to {h}.")
    text = text.format(before=before, h=step.h)
    if step.temperature is not None:
        text += " " + _("The temperature is {degrees}.").format(degrees=f"{step.temperature:.2f}")
    return text


def plot(frame: Frame, box: Box, steps: list[Step], at: int, seek: Callable[[int], object]) -> None:
    theme, span, top = frame.theme, max(len(steps) - 1, MIN_SPAN), max(1, *(s.h for s in steps))
    frame.fill(box, theme.background)
    area = box.inset(GAP + GAP / 2)
    labels = area.take_left(frame.width(f"h = {top}", SMALL), GAP)

    def place(index: int) -> Point:
        return area.x + area.w * index / span, area.bottom - area.h * steps[index].h / top

    grid_line(frame, area, labels, area.top, f"h = {top}")
    grid_line(frame, area, labels, area.bottom, "0")

    def drag(point: Point) -> None:
        seek(round((point[0] - area.x) / area.w * span))

    frame.add(Control("h", box, "plot", focusable=False, drag=drag))
    indices = [*range(0, at, span // MAX_POINTS + 1), at]
    polyline(frame, box, list(map(place, indices)), theme.accent)
    frame.disc(place(at), DOT, theme.text)
