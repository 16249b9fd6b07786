"""Reads a list that names events: a row for each person, as a sign-up form saves it, or a row for each entry."""

import re
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from roundbook.domain.model.people import Member
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.tournament import Tournament
from roundbook.service.formats import dates
from roundbook.service.formats.entries.columns import NO, YES, Header, find_header, plain
from roundbook.service.formats.entries.events import Events, Heading
from roundbook.service.formats.entries.grid import Row, cell_name, grids
from roundbook.service.formats.entries.listing import EXCEL_EPOCH, Listed, RowReader, left_out
from roundbook.service.formats.entries.without_header import assumed_header

MOST_ROWS = 5000
IN_PAIRS = frozenset({"doubles", "pairs"})
NOBODY = re.compile(
    r"(?i)\b(?:tb[acd]|needed|wanted|required|looking|unknown|anyone|no partner|not yet|"
    r"(?:need|find|want)s? (?:me )?(?:a |one)?(?:partner)?)\b"
)
TIME = re.compile(r"(?i)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))? ?([ap]m)?")


@dataclass
class Signup:
    """One row: who, and for each section that they enter, the partner whom they name."""

    who: Listed
    events: dict[str, Member | None]
    sent: tuple[list[date], int] | None = None
    """The days that its timestamp can mean, and the second of the day."""


@dataclass
class Signups:
    rows: list[Signup] = field(default_factory=list)
    by_person: bool = False
    """Whether a row gives all of a person's events, so that a later one replaces it."""
    in_pairs: set[str] = field(default_factory=set)
    """The sections that are played by pairs."""
    unknown: dict[str, list[int]] = field(default_factory=dict)
    """The rows of each event that is no section."""
    skipped: list[tuple[int, str]] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)


def read_signups(data: bytes, encoding: str | None, tournament: Tournament) -> Signups | None:
    """None if the list names no events, and so is one section's."""
    events = Events(tournament.sections.values())

    def is_own(heading: str) -> bool:
        return events.heading(heading) is not None

    tables, repairs = grids(data, encoding, lambda tops: (find_header(tops, is_own) or assumed_header(tops, [])).grid)
    if not (header := find_header(tables, is_own)):
        return None
    headings = {at: heading for at, cell in enumerate(header.row.cells) if (heading := events.heading(cell))}
    if not any(each.kind == "events" or (each.kind == "tick" and each.section) for each in headings.values()):
        return None
    if len(header.below) > MOST_ROWS:
        raise Malformed("too_large", f"A list of several sections takes {MOST_ROWS:,} rows. Split it by event.")
    signups = Signups(repairs=repairs + left_out(header, is_own))
    _Form(header, headings, events, signups).read(tournament)
    if not signups.rows:
        raise Malformed("bad_file", "The list has no entrants. Give each a row of their own below the header.")
    signups.repairs = list(dict.fromkeys(signups.repairs))
    return signups


class _Form:
    """Reads the rows below one header into `signups`."""

    def __init__(self, header: Header, headings: dict[int, Heading], events: Events, signups: Signups) -> None:
        self.header, self.headings, self.events, self.signups = header, headings, events, signups

    def read(self, tournament: Tournament) -> None:
        signups, reader = self.signups, RowReader(self.header, self.signups.repairs)
        named: list[tuple[Row, Listed, dict[str, str]]] = []
        teams: dict[tuple[str, ...], Listed] = {}
        for row in self.header.below:
            if row.cells == self.header.row.cells:
                signups.skipped.append((row.number, "It repeats the header."))
            elif not (who := reader.entrant(row)):
                signups.skipped.append((row.number, "It has no name."))
            elif row is reader.total:
                signups.skipped.append((row.number, "It is a total."))
            elif reader.row_a_member:
                chosen = self._chosen(row) or (named[-1][2] if named and named[-1][1].name == who.name else {})
                if (team := teams.setdefault((who.name, *chosen), who)) is who:
                    named.append((row, who, chosen))
                else:
                    team.members += who.members
            else:
                named.append((row, replace(who, id=None), self._chosen(row)))
        signups.in_pairs = self._in_pairs(tournament, named)
        for row, who, chosen in named:
            sent = next((_moment(text) for _, text in self._cells(row, "sent")), None)
            signups.rows.append(Signup(who, self._partners(row, chosen), sent))

    def _cells(self, row: Row, kind: str) -> list[tuple[int, str]]:
        """The filled cells of a kind of column, each with its place."""
        own = (at for at, heading in self.headings.items() if heading.kind == kind and at < len(row.cells))
        return [(at, row.cells[at]) for at in own if row.cells[at]]

    def _chosen(self, row: Row) -> dict[str, str]:
        """The sections that a row enters, each with what its own column says beyond a tick."""
        found = [(*each, "") for _, cell in self._cells(row, "events") for each in self.events.listed(cell)]
        found = [each for each in found if each[1] or plain(each[0]) not in NO]
        self.signups.by_person |= len(found) > 1
        for at, cell in self._cells(row, "tick"):
            title, section = self.header.row.cells[at], self.headings[at].section
            cell = re.sub(r"^([01])[.,]0+$", r"\1", cell)
            if not section and cell != "1" and not any(map(str.isalpha, cell)) and not _is_tick(cell):
                continue  # a figure under "Doubles rating" enters nobody in anything
            self.signups.by_person = True
            if _is_tick(cell) or (section and self.events.named(cell) == section):
                found.append((title, section, ""))
            elif plain(cell) not in NO or "?" in cell:
                found.append((title, section, cell))
        for text, section, _ in found:
            if not section:
                self.signups.unknown.setdefault(text[:80], []).append(row.number)
        return {section: more for _, section, more in found if section}

    def _in_pairs(self, tournament: Tournament, named: list[tuple[Row, Listed, dict[str, str]]]) -> set[str]:
        """A section shows it by its name, its entrants, a column for its partners, or a row for it with a partner."""
        words = self.events.words
        found = {section for section in words if words[section] & IN_PAIRS}
        found |= {each.section for each in self.headings.values() if each.kind == "partner" and each.section}
        for state in tournament.sections.values():
            if {len(each.person.members) for each in state.roster()} == {2}:
                found.add(state.id)
        for row, _, chosen in named:
            general = [cell for at, cell in self._cells(row, "partner") if not self.headings[at].words]
            if len(chosen) == 1 and any(map(_name_in, general)):
                found |= set(chosen)
        return {section for section in found if "singles" not in words[section]}

    def _partners(self, row: Row, chosen: dict[str, str]) -> dict[str, Member | None]:
        partners: dict[str, Member | None] = dict.fromkeys(chosen)
        for section, more in chosen.items():
            if section in self.signups.in_pairs:
                name = _name_in(self._about(row, section, "partner") or re.sub(r"(?i)^yes\W+(?:with )?", "", more))
                number = self._about(row, section, "partner_id")
                partners[section] = Member(name, "" if plain(number) in NO else number) if name else None
            elif more:
                at = next(at for at, _ in self._cells(row, "tick") if self.headings[at].section == section)
                detail = f"“{more[:30]}” neither enters “{self.header.row.cells[at]}” nor declines it. Write yes or no."
                raise Malformed("bad_file", f"Cell {cell_name(row.number, at)}: {detail}")
        for at, cell in self._cells(row, "partner"):
            if self.signups.by_person and _name_in(cell) and self.headings[at].section not in (None, *chosen):
                title = self.header.row.cells[at]
                self.signups.repairs.append(f"Row {row.number} fills in “{title}”, but does not enter that event.")
        return partners

    def _about(self, row: Row, section: str, kind: str) -> str:
        """The cell of the column that fits a section most closely: `Mixed partner` before `Doubles partner`."""
        fitting = [
            (heading.section == section, len(heading.words), at)
            for at, heading in self.headings.items()
            if heading.kind == kind
            and (heading.section == section or (not heading.section and heading.words <= self.events.words[section]))
        ]
        cells = dict(self._cells(row, kind))
        return next((cells[at] for *fit, at in fitting if at in cells and tuple(fit) == max(fitting)[:2]), "")


def _is_tick(cell: str) -> bool:
    return plain(cell) in YES or cell.rstrip("\ufe0f") in ("✓", "✔", "☑", "✅", "☒", "√", "*", "+")


def _name_in(cell: str) -> str:
    """Empty where the cell only says that there is no partner yet."""
    return "" if plain(cell) in NO or plain(cell) in YES or NOBODY.search(cell) else cell


def _moment(text: str) -> tuple[list[date], int] | None:
    if counted := re.fullmatch(r"([3-6][0-9]{4})(?:[.,]([0-9]+))?", text):  # Excel counts days
        return [EXCEL_EPOCH + timedelta(int(counted[1]))], round(float(f"0.{counted[2] or 0}") * 86400)
    time = TIME.search(text)
    days = dates.readings(text[: time.start()].rstrip("T ,") if time else text)
    if not (time and days):
        return (days, 0) if days else None
    hour = int(time[1]) % 12 + 12 * (time[4].lower() == "pm") if time[4] else int(time[1])
    return days, (hour * 60 + int(time[2])) * 60 + int(time[3] or 0)


def in_order_sent(rows: list[Signup]) -> list[Signup]:
    """One person's rows by their timestamps. They stay as listed if one has none, or day and month are in doubt."""
    moments = [row.sent for row in rows if row.sent]
    if len(moments) < len(rows):
        return rows
    first, second = (
        sorted(range(len(rows)), key=[(days[reading], time) for days, time in moments].__getitem__)
        for reading in (0, -1)
    )
    return [rows[at] for at in first] if first == second else rows
