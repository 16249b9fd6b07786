"""Checks a report's lines against each other, and settles what they leave unsaid.

Afterwards every game has two sides that agree, and every other round of a player is U, F, H or Z.
"""

from collections import Counter

from roundbook.domain.model.refusal import Malformed
from roundbook.service.formats.repairs import fault
from roundbook.service.formats.trf.notes import Notes
from roundbook.service.formats.trf.report import BLANK, MAX_ROUNDS, Cell, Player, Report, Scheme, Span

OTHER_COLOUR = {"w": "b", "b": "w"}
OTHER_RESULT = {"1": "0", "0": "1", "=": "=", "+": "-", "-": "+", "W": "L", "L": "W", "D": "D"}
AS_RATED = {"W": "1", "D": "=", "L": "0"}
# Both sides may lose, and an arbiter may give one side a draw and the other a loss.
POSSIBLE = {"10", "01", "==", "+-", "-+", "--", "00", "=0", "0=", ""}
AS_BYE = {"+": "U", "1": "U", "W": "U", "=": "H", "D": "H", "-": "Z", "0": "Z", "L": "Z"}
BYE_NAMES = {"U": "the pairing's bye", "F": "a full-point bye", "H": "a half-point bye", "Z": "a zero-point bye"}
USUAL_SCHEMES = (Scheme(), Scheme(300, 100, 0, 300), Scheme(200, 100, 0, 200), Scheme(100, 50, 0, 50))
PLACEHOLDERS = ("spielfrei", "bye", "freilos", "exempt", "walk over", "w.o.", "frirond")


def mend(report: Report) -> None:
    """Mend the report in place, noting each repair, or refuse it."""
    mend_games(report)
    _check_references(report)
    _check_notes(report)
    paired = report.paired_rounds()
    _place_announced_byes(report, paired)
    _spell_byes(report)
    report.scheme = report.scheme or _likely_scheme(report)
    _settle_points(report, report.scheme, paired)
    check_counts(report)
    _mend_headers(report, paired)
    _mend_rounds_to_come(report, paired)


def mend_games(report: Report) -> None:
    if not report.players:
        raise Malformed("bad_file", "The file has no players. A TRF gives each on a line that starts with 001.")
    _empty_placeholders(report)
    for player in report.players.values():
        for number in range(1, len(player.cells) + 1):
            if player.cell(number).opponent:
                _mend_game(report, player, number)


def _check_references(report: Report) -> None:
    for span in (*report.byes, *report.absent_next, *report.forbidden, *report.accelerations, *report.adjustments):
        for number in span.players:
            if number not in report.players:
                raise fault(span.line, f"no player has start number {number}. Correct it, or add their 001 line.")


def _check_notes(report: Report) -> None:
    if not report.notes.players() <= report.players.keys():
        report.repairs.add(None, "roundbook's comments name players who are not in the file, and were left out.")
        report.notes = Notes()
    if not report.adjustments:
        report.adjustments = [Span(0, at, at, (number,), points) for at, number, points in report.notes.adjustments]


def _empty_placeholders(report: Report) -> None:
    """Some programs pair the odd player with a made-up one. Its line stays, as it does in their own tables."""
    for player in report.players.values():
        if player.name.lower() in PLACEHOLDERS and not player.rating and not player.points:
            report.repairs.add(player.line, f"“{player.name}” stands for a bye, and is listed without games.")
            for number, cell in enumerate(player.cells, 1):
                other = report.players.get(cell.opponent)
                if other and other.cell(number).opponent == player.number:
                    other.put(number, Cell(result=other.cell(number).result, written=True))
            player.cells = []


def _mend_game(report: Report, player: Player, number: int) -> None:
    cell = player.cell(number)
    other = report.players.get(cell.opponent)
    if other is None or other is player:
        why = "themselves" if other else f"{cell.opponent}, who has no 001 line (is the file cut short?)"
        raise fault(player.line, f"in round {number}, player {player.number} meets {why}. Correct the opponent.")
    theirs = other.cell(number)
    game = f"round {number}'s game between {player.number} and {other.number} (line {other.line})"
    if theirs == BLANK:
        report.repairs.add(other.line, "a game that only the opponent's line gives was filled in.")
    elif theirs.opponent != player.number:
        instead = f"meets {theirs.opponent}" if theirs.opponent else "has no opponent"
        raise fault(player.line, f"{game} is not on both lines: {other.number} {instead}. Make the two agree.")
    if cell.colour and cell.colour == theirs.colour:
        raise fault(player.line, f"in {game} both have the colour “{cell.colour}”. Change one.")
    colour = cell.colour or OTHER_COLOUR.get(theirs.colour, "")
    if not colour:
        report.repairs.add(player.line, "in a game without colours, the lower start number was given White.")
        colour = "w" if player.number < other.number else "b"
    result = cell.result or OTHER_RESULT.get(theirs.result, "")
    reply = theirs.result or OTHER_RESULT.get(cell.result, "")
    if bool(cell.result) != bool(theirs.result) and theirs != BLANK:
        report.repairs.add(player.line, "a result that only one of the two players has was given to both.")
    if {result, reply} in ({"+", "0"}, {"1", "-"}, {"0", "-"}):
        report.repairs.add(player.line, "a game that only one side gives as forfeited was read as a forfeit.")
        result, reply = ("+" if side in "1+" else "-" for side in (result, reply))
    if AS_RATED.get(result, result) + AS_RATED.get(reply, reply) not in POSSIBLE:
        raise fault(player.line, f"{game} cannot end “{result}” for one and “{reply}” for the other. Correct one.")
    player.put(number, Cell(other.number, colour, result, written=True))
    other.put(number, Cell(player.number, OTHER_COLOUR[colour], reply, written=True))


def _place_announced_byes(report: Report, paired: int) -> None:
    for span in (*report.byes, *report.absent_next):
        number = span.first_round or paired + 1
        for player in (report.players[start] for start in span.players):
            cell = player.cell(number)
            if not cell.opponent and not cell.result:
                player.put(number, Cell(result=span.kind, written=True))
            elif cell.opponent or AS_BYE.get(cell.result, cell.result) != span.kind:
                report.repairs.add(span.line, "a bye that the player's own line contradicts was left out.")


def _spell_byes(report: Report) -> None:
    for player in report.players.values():
        for number, cell in enumerate(player.cells, 1):
            if not cell.opponent and cell.result in AS_BYE:
                bye = AS_BYE[cell.result]
                bye = "F" if bye == "U" and report.scheme and report.scheme.bye != report.scheme.win else bye
                report.repairs.add(player.line, f"“{cell.result}” without an opponent was read as {BYE_NAMES[bye]}.")
                player.put(number, Cell(result=bye, written=bye != "Z"))


def _likely_scheme(report: Report) -> Scheme:
    """The first usual scheme that explains the whole points column, or 1-½-0 if none does."""
    scored = [player for player in report.players.values() if player.points is not None]
    for scheme in USUAL_SCHEMES:
        if all(player.points == _earned(player.cells, scheme) for player in scored):
            if scheme != Scheme():
                win, draw, _, bye = (f"{points / 100:g}" for points in scheme)
                report.repairs.add(
                    None, f"The points column shows that a win scores {win}, a draw {draw}, a bye {bye}."
                )
            return scheme
    return Scheme()


def _earned(cells: list[Cell], scheme: Scheme) -> int:
    return sum(scheme.worth(cell.result) for cell in cells)


def _settle_points(report: Report, scheme: Scheme, paired: int) -> None:
    """Give byes without a result the worth that the points column shows, and report a column that is simply wrong."""
    adjusted: Counter[int] = Counter()
    for span in report.adjustments:
        for number in span.players:
            adjusted[number] += span.points
    for player in report.players.values():
        silent = [n for n in range(1, paired + 1) if not player.cell(n).opponent and not player.cell(n).result]
        if player.points is not None:
            earned = _earned(player.cells, scheme) + adjusted[player.number]
            # Byes of the open round, and of rounds to come, may be in the column or not yet.
            byes = [cell for cell in player.cells[max(paired - 1, 0) :] if not cell.opponent]
            early = {_earned(byes[skipped:], scheme) for skipped in range(len(byes) + 1)}
            gap = player.points - earned
            if gap not in (-adjusted[player.number], *(-points for points in early)):
                marked = [n for n in silent if player.cell(n).written]
                if not _share(report, player, marked, gap, scheme) and not _share(report, player, silent, gap, scheme):
                    report.repairs.add(
                        player.line,
                        f"player {player.number} has {player.points / 100:g} in the points column, but results worth "
                        f"{earned / 100:g}. The results stand.",
                    )
        for number in silent:
            if not player.cell(number).result:
                player.put(number, player.cell(number)._replace(result="Z"))


def _share(report: Report, player: Player, rounds: list[int], gap: int, scheme: Scheme) -> bool:
    """Explain `gap` points by byes in these rounds: as many half-point byes as will fit, the earliest rounds first."""
    for halves in range(len(rounds), -1, -1):
        rest = gap - halves * scheme.draw
        fulls, left = divmod(rest, scheme.bye) if scheme.bye else (0, rest)
        if gap > 0 and not left and 0 <= fulls <= len(rounds) - halves:
            byes = dict(zip(rounds, "U" * fulls + "H" * halves, strict=False))
            for number, bye in byes.items():
                player.put(number, Cell(result=bye, written=True))
            told = " and ".join(f"{BYE_NAMES[bye]} in round {number}" for number, bye in byes.items())
            doubt = " That is a guess: write U, F, H or Z in those rounds to be sure." if len(rounds) > 1 else ""
            report.repairs.add(player.line, f"the points column shows {told}.{doubt}")
            return True
    return False


def check_counts(report: Report, teams: int = 0) -> None:
    rated = sum(bool(player.rating) for player in report.players.values())
    for kind, what, count in (
        ("062", "players", len(report.players)),
        ("072", "rated players", rated),
        ("082", "teams", teams),
    ):
        stated = report.texts.get(kind, "").partition(" ")[0]
        if stated.isdigit() and stated.lstrip("0") not in ("", str(count)):
            report.repairs.add(None, f"The header counts {stated} {what}, but the file lists {count}.")


def _mend_headers(report: Report, paired: int) -> None:
    if report.rounds and report.rounds < paired:
        report.repairs.add(None, f"The header gives {report.rounds} rounds, but {paired} were paired.")
        report.rounds = paired
    if coded := report.texts.get("222"):
        report.texts["122"] = report.texts.get("122") or coded
    if report.start and report.end and report.end < report.start:
        report.repairs.add(None, f"The end date, {report.end}, is before the start, and was left out.")
        report.end = None
    seated = [player for _, player in sorted(report.players.items()) if player.cell(1).opponent]
    if seated:
        colour = seated[0].cell(1).colour
        if report.first_colour not in ("", colour):
            report.repairs.add(None, "The header's first colour is not the one of round 1. Round 1 stands.")
        report.first_colour = colour


def _mend_rounds_to_come(report: Report, paired: int) -> None:
    last = report.rounds or MAX_ROUNDS
    for player in report.players.values():
        if any(cell.result not in ("", "Z") for cell in player.cells[last:]):
            report.repairs.add(player.line, f"a bye after round {last}, which is the last, was left out.")
        del player.cells[last:]
    for span in report.adjustments:
        if paired < span.first_round < MAX_ROUNDS:
            report.repairs.add(span.line, f"the points for round {span.first_round}, not yet paired, count already.")
