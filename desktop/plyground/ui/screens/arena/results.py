"""The standings, with each rating's interval, and the cross table."""

from collections import Counter, defaultdict

from plyground.games import new_game
from plyground.play.matches.tournament import LATE, Tournament
from plyground.players import parse_player
from plyground.players.evaluations import Evaluation, evaluation_of
from plyground.rating.standings import Row
from plyground.records.library.tournaments import TournamentSettings
from plyground.ui import words
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import GAP, PAD, SMALL, SMALL_STRONG, Colour, Style, mix

ROW = 28
NUMBER = 22
MIN_CELL, WIDEST_CELL = 30, 64
CELL_TEXT = Style(12.5, bold=True)
TINT = 0.55


def names_of(settings: TournamentSettings) -> list[str]:
    """The shortest names that tell the players apart."""
    names = words.distinct_names([*map(parse_player, settings.players)], new_game(settings.game))
    alike = Counter(names)
    return [f"{name} #{n}" if alike[name] > 1 else name for n, name in enumerate(names, start=1)]


def write_name(frame: Frame, name: str, box: Box, style: Style, ink: Colour | None = None) -> None:
    """Draws a name. Where room is short it keeps the end, which tells it from the others."""
    while frame.width(name, style) > box.w and " · " in name:
        name = name.partition(" · ")[2]
    frame.text(name, box, style, ink)


def results(frame: Frame, column: Box, tournament: Tournament, rows: list[Row]) -> None:
    names = names_of(tournament.settings)
    _ratings(frame, column, rows, names)
    note = _("The average rating is 0. A bar shows where the true one lies, with 95% certainty.")
    frame.note(note, column)
    column.take_top(PAD)
    _cross_table(frame, column, tournament, rows, names)
    _evaluations(frame, column, tournament.settings, names)
    for row in (each for each in rows if each.forfeits):
        column.take_top(GAP)
        cause = max(row.faults, key=row.faults.__getitem__)
        text = _("{player} forfeited {games}: {cause}").format(
            player=names[row.place],
            games=words.games(row.forfeits),
            cause=_("its time ran out") if cause == LATE else cause,
        )
        frame.paragraph(text, column, SMALL, frame.theme.danger)


def _evaluations(frame: Frame, column: Box, settings: TournamentSettings, names: list[str]) -> None:
    users, start = defaultdict[Evaluation, list[str]](list), new_game(settings.game)
    for name, player in zip(names, settings.players, strict=True):
        if evaluation := evaluation_of(parse_player(player), start):
            users[evaluation].append(name)
    column.take_top(GAP * bool(users))
    for evaluation, players in users.items():
        text = _("With {evaluation}: {players}")
        frame.note(
            text.format(evaluation=_(words.EVALUATIONS[evaluation]), players=", ".join(players)),
            column,
        )


def _ratings(frame: Frame, column: Box, rows: list[Row], names: list[str]) -> None:
    theme, shares = frame.theme, (5, 2.4, 1.7, 2.2, 1.9)
    heads = column.take_top(ROW).columns(shares)
    frame.text(_("Player"), heads[0], SMALL, theme.muted)
    frame.text("Elo", heads[2], SMALL, theme.muted, "right")
    frame.text(_("Points"), heads[3], SMALL, theme.muted, "right")
    frame.text(_("Time"), heads[4], SMALL, theme.muted, "right")
    reach = max(abs(end) for row in rows for end in row.interval)
    for number, row in enumerate(rows, start=1):
        name, plot, elo, points, seconds = column.take_top(ROW).columns(shares)
        frame.text(str(number), name.take_left(NUMBER), SMALL, theme.muted)
        write_name(
            frame, names[row.place], name, SMALL_STRONG, theme.danger if row.forfeits else None
        )
        frame.text(
            words.seconds(round(row.seconds, row.seconds < 10)),
            seconds,
            SMALL,
            theme.muted,
            "right",
        )
        frame.fill(plot.centred(1, ROW), theme.raised, 0)
        low, high, x = (plot.centerx + v / reach * plot.w / 2 for v in (*row.interval, row.elo))
        bar = Box(low, plot.centery - GAP / 2, high - low, GAP)
        frame.fill(bar, mix(theme.panel, theme.accent, 0.4))
        frame.disc((x, plot.centery), GAP + 2, theme.accent)
        frame.text(words.signed(round(row.elo)), elo, SMALL_STRONG, align="right")
        frame.text(f"{row.points:g}/{row.games}", points, SMALL, align="right")
    column.take_top(GAP / 2)


def _cross_table(
    frame: Frame, column: Box, tournament: Tournament, rows: list[Row], names: list[str]
) -> None:
    theme, cell = frame.theme, min((column.w - NUMBER) / len(rows), WIDEST_CELL)
    if cell < MIN_CELL:
        text = _("The cross table is too wide for this window. The CSV file has all of it.")
        frame.note(text, column)
        return
    frame.note(_("Points of each row against each column"), column)
    head = column.take_top(ROW).take_right(cell * len(rows))
    for number, slot in enumerate(head.columns(len(rows), 0), start=1):
        frame.text(str(number), slot, SMALL, theme.muted, "centre")
    for index, row in enumerate(rows):
        line = column.take_top(ROW)
        slots = line.take_right(cell * len(rows)).columns(len(rows), 0)
        frame.text(str(index + 1), line.take_left(NUMBER), SMALL, theme.muted)
        if frame.width(names[row.place].rpartition(" · ")[2], SMALL) <= line.w - GAP:
            write_name(frame, names[row.place], line.take_left(line.w - GAP), SMALL)
        for slot, points, other in zip(slots, row.against, rows, strict=True):
            played = (points or 0) + (other.against[index] or 0)
            lean = 2 * (points or 0) / played - 1 if played else 0
            colour = theme.accent if lean > 0 else theme.secondary
            tint = mix(theme.background, colour, TINT * abs(lean))
            if points is not None:
                frame.fill(slot.inset(1), tint, 4)
            if points is not None and played:
                frame.text(f"{points:g}", slot, CELL_TEXT, align="centre")
