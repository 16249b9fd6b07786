"""Reads the rows of an entry list into players, pairs or teams."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import zip_longest

from roundbook.domain.model.people import Member
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.values import Sex
from roundbook.service.formats import dates
from roundbook.service.formats.entries.columns import NO, YES, Column, Header, find_header, meaning, plain
from roundbook.service.formats.entries.grid import Row, cell_name, grids
from roundbook.service.formats.entries.without_header import DECIMAL, assumed_header

NOTHING = ("", "na", "none", "null", "nan", "unrated", "unr", "nr", "ur")
SEXES: dict[str, Sex] = {
    **dict.fromkeys(("m", "male", "man", "boy", "mannlich", "h", "homme", "mann"), "m"),
    **dict.fromkeys(("w", "f", "female", "woman", "girl", "weiblich", "femme", "k", "kvinne", "v"), "w"),
}
GROUPED = re.compile(r"[1-9][.,' ’][0-9]{3}(?:[.,][0-9]{1,2})?")
PROVISIONAL = re.compile(r"([0-9]{3,4}) ?(?:[*?]|[Pp][0-9]{0,2})")
SCIENTIFIC = re.compile(r"[0-9][.,][0-9]{1,15}[eE]\+0?[0-3]")
CATEGORY = re.compile(r'"([^"]+)"(?= *(?:[,;/]|$))|([^,;/ ][^,;/]*)')
EXCEL_EPOCH = date(1899, 12, 30)
PERSONAL = ("rating", "national_rating", "born", "sex", "title")
WAYS_TO_PAY = ("paid", "cash", "card", "online", "transfer")
SUM_OR_DATE = re.compile(r"[£$€]? ?[0-9][0-9.,/: -]*(?:[£$€]|kr)?")
TOTALS = ("total", "totals", "sum", "average", "count", "summe", "gesamt")


@dataclass
class Listed:
    """One entrant as the list gives them. What the list leaves blank is None or empty."""

    row: int
    name: str
    id: str | None = None
    rating: int | float | None = None
    club: str | None = None
    federation: str | None = None
    title: str | None = None
    sex: str | None = None
    born: str | None = None
    member_id: str | None = None
    contact: str | None = None
    table: int | None = None
    categories: tuple[str, ...] = ()
    members: tuple[Member, ...] = ()
    k: int | None = None
    paid: tuple[int, ...] = ()
    """The places, from 1, of its players who have paid."""


@dataclass
class Listing:
    """A whole list, with the rows that hold no entrant and why."""

    entrants: list[Listed] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)


def read_listing(data: bytes, encoding: str | None = None, kind: "type[RowReader] | None" = None) -> Listing:
    """Read CSV, TSV, xlsx or pasted text, or refuse it, naming the cell at fault."""
    tables, repairs = grids(data, encoding, lambda tops: (find_header(tops) or assumed_header(tops, [])).grid)
    header = find_header(tables) or assumed_header(tables, repairs)
    listing = Listing(repairs=repairs + left_out(header))
    reader = (kind or RowReader)(header, listing.repairs)
    teams: dict[str, Listed] = {}
    for row in header.below:
        listed = reader.entrant(row)
        if row.cells == header.row.cells:
            listing.skipped.append((row.number, "It repeats the header."))
        elif listed is None:
            listing.skipped.append((row.number, "It has no name."))
        elif row is reader.total:
            listing.skipped.append((row.number, "It is a total."))
        elif reader.row_a_member and (team := teams.setdefault(listed.name, listed)) is not listed:
            team.members += listed.members
        else:
            listing.entrants.append(listed)
    if not listing.entrants:
        raise Malformed("bad_file", "The list has no entrants. Give each a row of their own below the header.")
    reader.finish(listing)
    if Column("direction") in header.columns:
        _seat_by_direction(listing, {row.number: plain(reader.text(row, "direction")) for row in header.below})
    listing.repairs = list(dict.fromkeys(listing.repairs))
    return listing


def _seat_by_direction(listing: Listing, directions: dict[int, str]) -> None:
    """A movement seats pairs in order of entry, North-South first at each table. A club lists them by direction."""
    north, east = ([each for each in listing.entrants if directions[each.row] == way] for way in ("ns", "ew"))
    if len(north) + len(east) == len(listing.entrants) and len(north) - len(east) in (0, 1):
        listing.entrants = [each for table in zip_longest(north, east) for each in table if each]
        listing.repairs.append("The pairs are entered North-South and East-West in turn, as a Mitchell seats them.")
    else:
        listing.repairs.append(
            "The directions were left out. Give each pair NS or EW, with as many NS as EW, or one more."
        )


def left_out(header: Header, is_own: Callable[[str], bool] = lambda _: False) -> list[str]:
    above = [row for row in header.grid.rows if row.number < header.row.number]
    unknown = [f"“{cell[:30]}”" for cell in header.row.cells if cell and not meaning(cell) and not is_own(cell)]
    repairs = [f"The header is in row {header.row.number}; the rows above it were left out."] if above else []
    return repairs + ([f"Columns that were left out: {', '.join(unknown)}."] if unknown else [])


class RowReader:
    """Reads the rows below one header."""

    def __init__(self, header: Header, repairs: list[str]) -> None:
        self.header, self.columns, self.repairs = header, dict(header.columns), repairs
        for member in {column.member for column in self.columns}:
            name, first, last = (Column(part, member) for part in ("name", "first", "last"))
            if name in self.columns and first in self.columns and last not in self.columns:
                self.columns[last] = self.columns.pop(name)  # "Name" beside "First name" is the family name
            elif name in self.columns and last in self.columns and first not in self.columns:
                self.columns[first] = self.columns.pop(name)
        self.numbered = sorted({column.member for column in self.columns} - {0})
        self.paired = Column("partner") in self.columns
        self.row_a_member = Column("team") in self.columns and not self.paired and self._has_a_row_a_member()
        self.last_team = ""
        self.total = next(filter(self._is_total, header.below[-1:]), None)
        """A closing row of counts and sums. Its cells are no ratings or dates, and say nothing about the others."""
        rows = [row for row in header.below if row is not self.total]
        self.date_orders = {_is_day_first(self.text(row, "born")) for row in rows}
        rated = [column for column in self.columns if column.meaning.endswith("rating")]
        self.rating_sizes = {_size(self.text(row, *column)) for row in rows for column in rated} - {None}

    def _is_total(self, row: Row) -> bool:
        name = self.text(row, "team") if self.row_a_member else self.names(row)[0]
        return plain(name) in TOTALS and not self.text(row, "id")

    def _has_a_row_a_member(self) -> bool:
        """Whether each row is one player of a team. If the rows give personal details, the team is only a club."""
        if self.numbered or Column("members") in self.columns:
            return not self.numbered and self._teams_repeat()
        if not any(Column(part) in self.columns for part in ("name", "last")):
            return False
        if self._teams_repeat() and not any(Column(part) in self.columns for part in PERSONAL):
            self.repairs.append("Each team was entered with its players. To enter the players, call its column Club.")
            return True
        team = self.columns.pop(Column("team"))
        if any(letter.isalpha() for row in self.header.below for letter in "".join(row.cells[team : team + 1])):
            self.columns.setdefault(Column("club"), team)
            self.repairs.append("The players were entered singly. To enter their teams, call the names' column Member.")
        return False

    def _teams_repeat(self) -> bool:
        """Whether some team has several rows: named in each, or in the first only, as merged cells leave it."""
        teams = [self.text(row, "team") for row in self.header.below]
        return bool(teams and teams[0]) and len(set(teams) - {""}) < len(teams)

    def finish(self, listing: Listing) -> None:
        """Whatever needs all the rows."""

    def member(self, row: Row, name: str, nth: int = 0) -> Member:
        return Member(name, self.member_id(row, nth))

    def text(self, row: Row, part: str, member: int = 0) -> str:
        at = self.columns.get(Column(part, member))
        return unicodedata.normalize("NFC", row.cells[at]) if at is not None and at < len(row.cells) else ""

    def given(self, row: Row, part: str, member: int = 0) -> str | None:
        text = self.text(row, part, member)
        return None if plain(text) in NOTHING else text

    def fault(self, row: Row, column: Column, detail: str) -> Malformed:
        sheet = f" of “{self.header.grid.sheet}”" if self.header.grid.sheet else ""
        return Malformed("bad_file", f"Cell {cell_name(row.number, self.columns[column])}{sheet}: {detail}")

    def entrant(self, row: Row) -> Listed | None:
        if row.cells == self.header.row.cells:
            return None
        if self.header.grid.separator and any(row.cells[len(self.header.row.cells) :]):
            raise Malformed(
                "ambiguous_file",
                f"Row {row.number} has more cells than the header. If a name or a number holds a "
                f"“{self.header.grid.separator}”, put it in quotation marks.",
            )
        name, members = self.names(row)
        if not name:
            return None
        if row is self.total:
            return Listed(row.number, name)
        if self.row_a_member:
            return Listed(row.number, name, club=self.given(row, "club"), members=members)
        return Listed(
            row=row.number,
            name=name,
            id=self.text(row, "id") or None,
            rating=self.rating(row),
            club=self.given(row, "club"),
            federation=self.given(row, "federation"),
            title=self.given(row, "title"),
            sex=self.sex(row),
            born=self.born(row),
            member_id=self.member_id(row) or None,
            contact=", ".join(filter(None, [self.given(row, "contact"), self.given(row, "phone")])) or None,
            table=self.table(row),
            categories=tuple(a or b.strip() for a, b in CATEGORY.findall(self.given(row, "categories") or "")),
            members=members,
            k=self.k(row),
            paid=tuple(range(1, max(len(members), 1) + 1)) if self.has_paid(row) else (),
        )

    def k(self, row: Row, member: int = 0) -> int | None:
        text = self.given(row, "k", member)
        if text and not re.fullmatch(r"[0-9]{1,2}(?:[.,]0+)?", text):
            raise self.fault(row, Column("k", member), f"“{text[:30]}” is no K factor. Write 40, 20, 10 or nothing.")
        return int(re.split("[.,]", text or "0")[0]) or None

    def has_paid(self, row: Row) -> bool:
        """A tick, a sum, a date or a way to pay says so."""
        text = unicodedata.normalize("NFKC", self.text(row, "paid"))
        if plain(text) in YES or plain(text) in WAYS_TO_PAY or text[:1] in tuple("✓✔☑✅"):
            return True
        if SUM_OR_DATE.fullmatch(text) or SCIENTIFIC.fullmatch(text):
            return bool(re.search("[1-9]", text))
        if plain(text) not in (*NO, "unpaid", "notpaid"):
            self.repairs.append(f"Row {row.number}: “{text[:30]}” was read as not paid.")
        return False

    def table(self, row: Row) -> int | None:
        text = self.given(row, "table")
        if text and not re.fullmatch(r"[1-9][0-9]{0,4}", text):
            raise self.fault(row, Column("table"), f"“{text[:30]}” is no table. Write its number, or nothing.")
        return int(text) if text else None

    def person(self, row: Row, member: int = 0) -> str:
        parts = (self.text(row, "first", member), self.text(row, "last", member))
        return self.text(row, "name", member) or " ".join(filter(None, parts))

    def member_id(self, row: Row, member: int = 0) -> str:
        column = Column("member_id" if self.given(row, "member_id", member) else "national_id", member)
        text = re.sub(r"[.,]0+$", "", self.given(row, *column) or "")
        if re.fullmatch(r"[0-9][.,]?[0-9]*E\+[0-9]+", text):
            raise self.fault(row, column, f"“{text}” has lost digits. Format the column as text.")
        return text if text.strip("0") else ""

    def names(self, row: Row) -> tuple[str, tuple[Member, ...]]:
        """The entrant's name, and the players of a pair or team."""
        person, team, together = self.person(row), self.text(row, "team"), self.text(row, "members")
        if self.row_a_member:
            self.last_team = team or self.last_team
            return self.last_team, (self.member(row, person or together),) if person or together else ()
        listed = re.split(" *[;/&] *" if re.search("[;/&]", together) else " *, *", together)
        numbered = [self.member(row, name, n) for n in self.numbered if (name := self.person(row, n))]
        leading = [person, self.text(row, "partner")] if self.paired else [self.text(row, "captain")]
        first_of = {each.name: each for each in reversed(numbered)}
        front = [first_of.get(name) or Member(name) for name in dict.fromkeys(leading) if name]
        rest = [Member(name) for name in dict.fromkeys(listed) if name and name not in (*leading, *first_of)]
        members = (*front, *(each for each in numbered if each not in front), *rest)
        named = team if any(map(str.isalpha, team)) or not members else ""  # a "Pair" column may only number them
        return named or (person if not self.paired else "") or " & ".join(each.name for each in members), members

    def rating(self, row: Row) -> int | float | None:
        """The entrant's own rating, or the mean of its players'."""
        own = self.number(row, Column("rating")) or self.number(row, Column("national_rating"))
        parts = [part for member in self.numbered if (part := self.number(row, Column("rating", member)))]
        value = own or (sum(parts, Decimal()) / len(parts) if parts else None)
        if value is None:
            return None
        return int(value) if value == int(value) else float(value) if own else round(float(value), 4)

    def number(self, row: Row, column: Column) -> Decimal | None:
        text = self.given(row, *column)
        if text is None:
            return None
        text = unicodedata.normalize("NFKC", text)
        if provisional := PROVISIONAL.fullmatch(text):
            self.repairs.append("Ratings marked as provisional were read without the mark.")
            text = provisional[1]
        if GROUPED.fullmatch(text) and not self.marks_decimals(row, column, text):
            text = text[0] + text[2:]
        if not DECIMAL.fullmatch(text.removeprefix("-")) and not SCIENTIFIC.fullmatch(text):
            raise self.fault(row, column, f"“{text[:30]}” is no rating. Write a number such as 1850, or nothing.")
        return Decimal(text.replace(",", "."))

    def marks_decimals(self, row: Row, column: Column, text: str) -> bool:
        """Whether the mark is a decimal one, as in pickleball's `3.125` but not chess's `1.850`. Other rows tell."""
        if len(text) > 5 or text[1] not in ".,":
            return False
        if len(self.rating_sizes) != 1:
            mend = "Write it without a thousands mark, or with two or four decimals."
            raise self.fault(row, column, f"“{text}” could be {text[0] + text[2:]} or about {text[0]}. {mend}")
        if self.rating_sizes != {"small"}:
            self.repairs.append(f"“{text[1]}” in the ratings was read as marking thousands.")
        return self.rating_sizes == {"small"}

    def sex(self, row: Row, member: int = 0) -> Sex | None:
        text = self.given(row, "sex", member)
        if text and plain(text) not in SEXES:
            self.repairs.append(f"Row {row.number}: the sex “{text[:30]}” was left out.")
        return SEXES.get(plain(text or ""))

    def born(self, row: Row, member: int = 0) -> str | None:
        """An ISO date or a year. Other rows may show whether day or month comes first; if none does, the year."""
        text = self.given(row, "born", member)
        if text is None or not text.strip("0"):
            return None
        if re.fullmatch(r"[1-5][0-9]{4}", text):
            self.repairs.append("Birth dates such as 33010 were read as Excel counts days.")
            return (EXCEL_EPOCH + timedelta(int(text))).isoformat()
        year, days = dates.year_in(text), dates.readings(text)
        if year is None:
            raise self.fault(row, Column("born", member), f"“{text[:30]}” is no birth date. Write 1987-04-23 or 1987.")
        orders = self.date_orders - {None}
        if len(days) > 1 and len(orders) == 1:
            days = [days[0] if True in orders else days[1]]
        if len(days) > 1:
            self.repairs.append(f"Row {row.number}: “{text}” is {days[0]} or {days[1]}, so only the year was kept.")
        return days[0].isoformat() if len(days) == 1 else str(year)


def _is_day_first(text: str) -> bool | None:
    """True if a date such as 23/04/1987 proves that its list puts the day first, and None if it proves nothing."""
    found = re.match(r"([0-9]{1,2})[/-]([0-9]{1,2})[/-]", text)
    if not found or (int(found[1]) > 12) == (int(found[2]) > 12):
        return None
    return int(found[1]) > 12


def _size(rating: str) -> str | None:
    """Whether a rating shows its list's ratings to be large or small. No scale with three decimals goes below 2."""
    if not DECIMAL.fullmatch(rating) or not rating.strip("0.,"):
        return None
    if GROUPED.fullmatch(rating):
        return "large" if rating[0] == "1" else "small" if rating[0] > "2" else None
    return "large" if float(rating.replace(",", ".")) >= 100 else "small"
