"""Reads a TRF's lines into a `Report`, each record by its first three characters."""

import re
from collections.abc import Callable

from roundbook.service.formats import dates
from roundbook.service.formats.repairs import fault
from roundbook.service.formats.text import lines
from roundbook.service.formats.trf import team_records
from roundbook.service.formats.trf.notes import MARK
from roundbook.service.formats.trf.players import hundredths, read_player, whole
from roundbook.service.formats.trf.report import MAX_ROUNDS, Report, Scheme, Span
from roundbook.service.formats.trf.team_records import numbers_in, points_in

TEXTS = ("012", "022", "032", "062", "072", "082", "092", "102", "112", "122", "182", "192", "222")
LONGEST_TEXT = 200
TEAM_RECORD = re.compile(r"(?:013|3[0-3]0|3[56]2|80[12])[ \t\xa0]+\S")
COMMENTS = ("###", "DDD")
NOT_KEPT = {
    "172": "the method of seeding was left out; the start numbers stand as the seeds.",
}
MOST_ADJUSTMENTS, MOST_ADJUSTED = 1000, 50
RULER = re.compile(r"[ 0-9]*(?:1234567890| {8}[0-9])[ 0-9]*")
NATIONAL_RATING = re.compile(r"[A-Z]{3} [ 0-9]{3}[0-9]")
SCORE = re.compile(r"([A-Z]{1,3}) *=? *([0-9.,-]+)")
SCHEME_PARTS = {
    "win": ("W", "WW", "BW"),
    "draw": ("D", "WD", "BD"),
    "loss": ("L", "WL", "BL"),
    "bye": ("P", "PAB"),
}
# roundbook has no setting for these scores. Each is always worth as much as the result given here.
SCHEME_TIES = {"FW": "1", "FPB": "1", "HPB": "=", "FL": "Z", "ZPB": "Z", "A": "Z"}
SCHEME_NAMES = {*SCHEME_TIES, *(name for names in SCHEME_PARTS.values() for name in names)}


def read_records(text: str) -> Report:
    """Read each line, or report that it was skipped. `mend` then checks the lines against each other."""
    report = Report(for_teams=any(map(TEAM_RECORD.match, lines(text))))
    for line, raw in enumerate(lines(text), 1):
        record = raw.replace("\xa0", " ").rstrip(" \t\x1a\x00")
        if "\t" in record:
            report.repairs.add(line, "tabs were read as spaces, up to every eighth column.")
            record = record[:2000].expandtabs()
        if record.lstrip()[:4] == "001 " and record[0] == " ":
            report.repairs.add(line, "the line was indented.")
            record = record.lstrip()
        kind = record[:3].upper()
        if kind in READERS:
            READERS[kind](report, record, line)
        elif TEAM_RECORD.match(record):
            team_records.READERS[kind](report, record, line)
        elif kind in TEXTS:
            _text(report, kind, " ".join(record[3:].split()), line)
        elif record.startswith(MARK):
            _note(report, record, line)
        elif kind in NOT_KEPT:
            if record[3:].strip():
                report.repairs.add(line, NOT_KEPT[kind])
        elif kind not in COMMENTS:
            _skip(report, record, line)
    return report


def _text(report: Report, kind: str, text: str, line: int) -> None:
    """A header that is repeated, as that of the deputy arbiters may be, is joined to the earlier ones."""
    joined = ", ".join(filter(None, dict.fromkeys([report.texts.get(kind), text])))
    if len(joined) > LONGEST_TEXT:
        report.repairs.add(line, f"the text was cut to {LONGEST_TEXT} characters.")
    report.texts[kind] = joined[:LONGEST_TEXT]


def _note(report: Report, record: str, line: int) -> None:
    try:
        report.notes.add(record)
    except ValueError:
        report.repairs.add(line, "roundbook's comment cannot be read, and was left out.")


def _set(report: Report, field: str, value: object, what: str, line: int) -> None:
    """Where two records give one setting, the later stands, and a disagreement is reported."""
    if getattr(report, field) not in (None, "", value):
        report.repairs.add(line, f"an earlier line gives {what} differently. This line stands.")
    setattr(report, field, value)


def _skip(report: Report, record: str, line: int) -> None:
    if NATIONAL_RATING.match(record):
        report.repairs.add(line, "national ratings were left out; those of the 001 records are used.")
    elif record and not (len(record) < 2000 and RULER.fullmatch(record)):
        report.repairs.add(line, "skipped, being no TRF record.")


def _player(report: Report, record: str, line: int) -> None:
    player = read_player(record, line, report.repairs)
    if other := report.players.get(player.number):
        raise fault(line, f"start number {player.number} is also on line {other.line}. Give each player their own.")
    report.players[player.number] = player


def _date(report: Report, record: str, line: int) -> None:
    text = record[3:].strip()[:40]
    days = dates.readings(text)
    if text and not days:
        report.repairs.add(line, f"“{text}” is no date, and was left out.")
    elif days and text.replace("/", "-") != days[0].isoformat():
        other = f" It could also mean {days[1]}; write YYYY/MM/DD to be sure." if days[1:] else ""
        report.repairs.add(line, f"the date “{text}” was read as {days[0]}.{other}")
    if days:
        field = "start" if record.startswith("042") else "end"
        _set(report, field, days[0], f"the {field} date", line)


def _round_dates(report: Report, record: str, line: int) -> None:
    """A date belongs to the round whose columns it stands in, or else, in a line that is not laid out, to the next."""
    for word in re.finditer(r"\S+", record[3 : 92 + 10 * MAX_ROUNDS]):
        at = max((word.start() - 83) // 10, len(report.round_dates))
        report.round_dates += [*[""] * (at - len(report.round_dates)), word[0]]


def _rounds(report: Report, record: str, line: int) -> None:
    count = whole(record[3:])
    if count and count <= MAX_ROUNDS:
        _set(report, "rounds", count, "the number of rounds", line)
    elif record[3:].strip(" 0"):
        raise fault(line, f"the number of rounds must be from 1 to {MAX_ROUNDS}, not “{record[3:40].strip()}”.")


def _first_colour(report: Report, record: str, line: int) -> None:
    for word in record[3:].lower().split():
        if word in ("w", "b", "white1", "black1"):
            _set(report, "first_colour", word[0], "the first colour", line)
        else:
            report.repairs.add(line, f"the setting “{word[:20]}” was left out.")


def _scheme(report: Report, record: str, line: int) -> None:
    given, text = report.scores, record[3:400].upper()
    for name, number in SCORE.findall(text):
        points = hundredths(number)
        if points is None or points < 0:
            raise fault(line, f"“{number}” is no score for {name}. Write a number such as 1.0 or 0.5.")
        if name not in SCHEME_NAMES:
            report.repairs.add(line, f"the score for {name} was left out.")
        elif given.get(name, points) != points:
            report.repairs.add(line, f"an earlier line gives the score for {name} differently. This line stands.")
        given[name] = points
    if rest := SCORE.sub("", text).strip(" ;,"):
        report.repairs.add(line, f"“{rest[:20]}” is no score, and was left out.")
    scheme = Scheme()
    for part, names in SCHEME_PARTS.items():
        values = {given[name] for name in names if name in given}
        if len(values) > 1:
            scores = " and ".join(f"{name} {given[name] / 100:g}" for name in names if name in given)
            raise fault(line, f"a {part} has two scores, {scores}. Give it one, the same for both colours.")
        if values:
            scheme = scheme._replace(**{part: values.pop()})
            scheme = scheme._replace(bye=scheme.win) if part == "win" else scheme
    for name, result in SCHEME_TIES.items():
        if given.get(name, scheme.worth(result)) != scheme.worth(result):
            report.repairs.add(line, f"{name} was scored as {scheme.worth(result) / 100:g}, in line with the games.")
    report.scheme = scheme


def _tiebreaks(report: Report, record: str, line: int) -> None:
    codes = [code for code in re.split(r"[,;\s]+", record[3:400].upper()) if code]
    if report.for_teams and record.startswith("212") and codes and codes[0] in ("MPTS", "GPTS"):
        report.first_score, codes[0] = codes[0], "PTS"
    if codes and codes[0] != "PTS" and (record.startswith("212") or "PTS" in codes):
        report.repairs.add(line, f"the table is ordered by points first, and only then by {codes[0][:20]}.")
    if codes:
        _set(report, "tiebreaks", [code for code in codes if code != "PTS"], "the tie-breaks", line)


def _round(text: str, line: int, default: int = 0) -> int:
    number = (numbers_in(text, line) or (0,))[0]
    if not number and not default:
        raise fault(line, "the record names no round. Line up the columns.")
    return min(number or default, MAX_ROUNDS)


def _bye(report: Report, record: str, line: int) -> None:
    kind, number = record[4:5].upper(), _round(record[5:9], line)
    if kind not in ("F", "H", "Z"):
        raise fault(line, f"column 5 must hold the kind of bye, F, H or Z, not “{kind}”.")
    report.byes.append(Span(line, number, number, numbers_in(record[9:], line), kind=kind))


def _absent(report: Report, record: str, line: int) -> None:
    report.absent_next.append(Span(line, 0, 0, numbers_in(record[3:], line), kind="Z"))


def _forbidden(report: Report, record: str, line: int) -> None:
    if record.startswith("260"):
        first = _round(record[3:7], line, 1)
        last = _round(record[7:11], line, first if record[3:7].strip() else MAX_ROUNDS)
        report.forbidden.append(Span(line, first, last, numbers_in(record[11:], line)))
    else:
        report.forbidden.append(Span(line, 1, MAX_ROUNDS, numbers_in(record[3:], line)))


def _acceleration(report: Report, record: str, line: int) -> None:
    first = _round(record[13:17], line)
    players = numbers_in(record[21:31], line)
    if not players:
        raise fault(line, "columns 23-26 and 28-31 must hold the first and the last accelerated player.")
    match_points = points_in(record[4:8], line)
    if match_points and not report.for_teams:
        report.repairs.add(line, "match points, which only teams have, were left out.")
    ends = (players[0], players[-1])
    last, points = _round(record[17:21], line, first), points_in(record[9:13], line)
    report.accelerations.append(Span(line, first, last, ends, points, match_points=match_points))


def _acceleration_by_player(report: Report, record: str, line: int) -> None:
    player = whole(record[3:8]) or 0
    for number in range(1, min(len(record) // 5, MAX_ROUNDS) + 1):
        if points := points_in(record[5 * number + 4 : 5 * number + 8], line):
            report.accelerations.append(Span(line, number, number, (player, player), points))


def _adjustment(report: Report, record: str, line: int) -> None:
    players = tuple(filter(None, numbers_in(record[22:], line)))
    if record[4:5].strip() or not players:
        report.repairs.add(line, "other points for a whole kind of result were left out.")
        return
    if len(players) > MOST_ADJUSTED or len(report.adjustments) >= MOST_ADJUSTMENTS:
        raise fault(line, "there are more penalties and bonuses than a tournament can hold. Add them up by player.")
    match_points = hundredths(record[6:12]) or 0
    if match_points and not report.for_teams:
        report.repairs.add(line, "match points, which only teams have, were left out.")
    # Round 0 is a carry-over. No round, or round 999, means the end of the tournament.
    number = (numbers_in(record[19:22], line) or (MAX_ROUNDS,))[0]
    report.adjustments.append(Span(line, number, number, players, points_in(record[12:18], line), "", match_points))


READERS: dict[str, Callable[[Report, str, int], None]] = {
    "001": _player,
    "042": _date,
    "052": _date,
    "132": _round_dates,
    "142": _rounds,
    "XXR": _rounds,
    "152": _first_colour,
    "XXC": _first_colour,
    "162": _scheme,
    "XXS": _scheme,
    "202": _tiebreaks,
    "212": _tiebreaks,
    "240": _bye,
    "XXZ": _absent,
    "260": _forbidden,
    "XXP": _forbidden,
    "250": _acceleration,
    "XXA": _acceleration_by_player,
    "299": _adjustment,
}
