"""Which pairing system a report asks for, and which of its requests that system cannot meet."""

import re
from collections import Counter
from collections.abc import Iterator

from roundbook.service.formats.trf.report import Report

SWISS = re.compile(r"swiss|dutch|monrad|schweiz|suisse|suizo|svizzero|dubov|burstein|\blim\b", re.IGNORECASE)
ROUND_ROBIN = re.compile(r"robin|berger|all.play.all|rundenturnier|toutes.rondes|\bRR\b", re.IGNORECASE)
DOUBLE = re.compile(r"double|doppel", re.IGNORECASE)
OTHER_SYSTEM = re.compile(
    r"dubov|burstein|\blim\b|double.?swiss|amalfi|keizer|mcmahon|dan(?:ish|e)|uscf|knock|scheveningen|schiller|team",
    re.IGNORECASE,
)
ACCELERATED = re.compile(r"baku|acc[eé]l[eé]r|beschleunig", re.IGNORECASE)
# These codes of record 192 name what roundbook does. BERGER_DOUBLEROUNDROBIN keeps its first cycle in order.
FOLLOWED = re.compile(r"FIDE_DUTCH(?:_202[56])?(?:_BAKU)?|BERGER_ROUNDROBIN(?:_G1)?|FIDE_(?:DOUBLE)?ROUNDROBIN")
PAIRED_BY = {
    "chess-dutch": "FIDE's Dutch system of 2026",
    "chess-monrad": "Monrad",
    "chess-round-robin": "FIDE's Berger tables",
}


def preset_for(report: Report) -> str:
    """As the headers say, or else a round robin if everyone has met everyone equally often and nobody had a bye."""
    if named := _named(_system(report)):
        return named
    meetings, size = _meetings(report), len(report.players)
    byes = any(cell.result in ("U", "F", "H") for player in report.players.values() for cell in player.cells)
    all_met = size > 2 and len(meetings) == size * (size - 1) and len(set(meetings.values())) == 1
    return "chess-round-robin" if all_met and not byes else "chess-dutch"


def cycles(report: Report) -> int:
    """How often each two meet in a round robin: as stated, or as the number of rounds or the games show."""
    size = len(report.players)
    implied = (report.rounds or 0) // max(size - 1 + size % 2, 1)
    return max(1, _stated_cycles(report) or implied, *_meetings(report).values())


def asks_for_baku(report: Report) -> bool:
    """Whether a header names Baku acceleration, and no record spells out the virtual points."""
    return "BAKU" in " ".join(_headers(report)).upper() and not report.accelerations


def unmet(report: Report, preset: str) -> Iterator[str]:
    """A sentence for each thing that the file asks of the pairing and does not get."""
    words, code = _headers(report)
    asked, used = _system(report), PAIRED_BY[preset]
    if _named(words) and _named(code) and asked == code and _named(words) != _named(code):
        yield f"Record 092 says “{words}” and record 192 says “{code}”. Record 192 stands."
    is_followed = FOLLOWED.fullmatch(code) if asked == code else _named(asked) and not OTHER_SYSTEM.search(asked)
    is_our_own = report.texts.get("182", "").startswith("roundbook") and code in ("CUSTOM_SWISS", "CUSTOM_ROUNDROBIN")
    if asked and not is_followed and not is_our_own:
        yield f"The file's system is “{asked}”. Its games stand, and later rounds are paired by {used}."
    if preset != "chess-dutch":
        if report.accelerations or ACCELERATED.search(words + code):
            yield f"The acceleration was left out, as rounds are paired by {used}."
        if report.first_colour and not report.paired_rounds():
            yield f"The first colour was left out, as colours are given by {used}."
    elif asks_for_baku(report) and not report.rounds:
        yield "Baku acceleration was left out, as it needs the number of rounds. Give that in record 142."
    elif ACCELERATED.search(words) and not report.accelerations and not asks_for_baku(report):
        yield "The acceleration was left out, as the file does not say what it is. Give it in record 250."
    if preset == "chess-round-robin":
        yield from _unmet_in_round_robin(report)


def _unmet_in_round_robin(report: Report) -> Iterator[str]:
    size, played = len(report.players), cycles(report)
    if _stated_cycles(report) not in (0, played):
        yield f"The header's number of cycles is {_stated_cycles(report)}, but some players have met {played} times."
    length = max(played * (size - 1 + size % 2), report.paired_rounds())
    if (report.rounds or 0) > length:
        yield f"The header gives {report.rounds} rounds. The table has {length}, and play ends when all have met."
    if any(span.last_round > report.paired_rounds() for span in report.forbidden):
        yield "The forbidden pairs have no effect, as everyone meets in a round robin."


def _headers(report: Report) -> tuple[str, str]:
    return report.texts.get("092", ""), report.texts.get("192", "").upper()


def _system(report: Report) -> str:
    """The code of record 192 outranks the words of 092, unless it only says that a Monrad is no FIDE system."""
    words, code = _headers(report)
    return words if not code or (code == "CUSTOM_SWISS" and _named(words) == "chess-monrad") else code


def _named(text: str) -> str | None:
    if "monrad" in text.lower():
        return "chess-monrad"
    return "chess-dutch" if SWISS.search(text) else "chess-round-robin" if ROUND_ROBIN.search(text) else None


def _stated_cycles(report: Report) -> int:
    system = _system(report)
    if counted := re.search(r"_G([1-8])$", system):
        return int(counted[1])
    return 2 if DOUBLE.search(system) else 1 if system in ("BERGER_ROUNDROBIN", "FIDE_ROUNDROBIN") else 0


def _meetings(report: Report) -> Counter[tuple[int, int]]:
    players = report.players.values()
    return Counter((player.number, cell.opponent) for player in players for cell in player.cells if cell.opponent)
