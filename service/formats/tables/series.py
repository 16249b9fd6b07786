"""Series as plain tables, and as a club's whole results site."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import jinja2

from roundbook.domain.model.language import Language
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.projections import figures
from roundbook.projections.series.member_page import MemberPage
from roundbook.projections.series.table import SeriesEvent, SeriesTable, SeriesWhy
from roundbook.service.formats.tables.sheets import Table, Value, csv_file
from roundbook.service.formats.tables.site import HERE, Cell, Part, SectionLink, frame

RESULTS = phrase("club.results", "Results")
_EVENTS = phrase("club.events", "Events")
_OPPONENTS = phrase("club.opponents", "Against each opponent")
_LEGEND = phrase("club.legend", "A result in brackets does not count.")
_PROVISIONAL = phrase("club.provisional", "Provisional")
_UNFINISHED = phrase("club.unfinished", "Not counted yet")
_PLACE_OF = phrase("club.place_of", "{0} of {1}")
_RANK = phrase("heading.rank", "Rank")
_NAME = phrase("heading.name", "Name")
_OPPONENT = phrase("heading.opponent", "Opponent")
_DAY = phrase("club.day", "Day")
_EVENT = phrase("club.event", "Event")
_WITH = phrase("club.with", "With")
_PLACE = phrase("club.place", "Place")
_SCORE = phrase("club.score", "Score")
_GIVES = phrase("club.gives", "Gives")
_WEIGHT = phrase("club.weight", "Weight")
_RECEIPT = phrase("club.receipt", "Receipt")
_PLAYED = phrase("club.played", "Played")
_WON = phrase("club.won", "Won")
_DRAWN = phrase("club.drawn", "Drawn")
_LOST = phrase("club.lost", "Lost")


def series_table(view: SeriesTable) -> Table:
    """Every result is a number in its event's column. The last column says which of them do not count."""
    names = [f"{at}. {each.name} {each.day}" for at, each in enumerate(view.events, 1)]
    rows: list[list[Value]] = []
    for row in view.rows:
        values = {cell.event: cell.value for cell in row.results}
        dropped = ", ".join(f"#{cell.event + 1}" for cell in row.results if not cell.counted)
        rows.append([row.rank, row.name, row.score, row.played, *map(values.get, range(len(names))), dropped])
    return Table(view.name, ["Rank", "Name", view.score_title, "Played", *names, "Not counted"], rows)


class Profile(NamedTuple):
    page: MemberPage
    keys: list[str]
    """Every key by which a table may name them."""
    series: list[tuple[str, SeriesWhy]]
    """Each series' name, and their working in it."""


class ClubSite:
    """`tables` has each series' overall table, then those of its categories. `events` has tournaments' sites."""

    def __init__(
        self,
        tables: Sequence[Sequence[SeriesTable]],
        profiles: Sequence[Profile],
        events: Mapping[str, bytes],
        folders: Mapping[tuple[str, str], str],
        language: Language,
    ) -> None:
        self.tables, self.profiles, self.events, self.language = tables, profiles, events, language
        # Files are numbered, since ids that differ only in case would be one file on Windows and macOS.
        self.homes = {tournament: f"{at}-{tournament}/" for at, tournament in enumerate(events, 1)}
        self.sections = {key: f"{self.homes[key[0]]}{folder}index.html" for key, folder in folders.items()}
        self.people = {key: f"member-{at}.html" for at, each in enumerate(profiles, 1) for key in each.keys}
        self.menu = {f"series-{own[0].id}.html" if at else "index.html": own[0].name for at, own in enumerate(tables)}

    def write(self) -> bytes:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as packed:
            for name, content in self._files():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o644 << 16
                packed.writestr(entry, content, zipfile.ZIP_DEFLATED)
        return out.getvalue()

    def _files(self) -> Iterator[tuple[str, bytes]]:
        loader = jinja2.FileSystemLoader(HERE)
        environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        template = environment.get_template("site.html")

        def page(name: str, title: str, parts: list[Part], csv: str | None = None) -> tuple[str, bytes]:
            shared = {"language": self.language.code, "about": [], "sections": list[SectionLink](), "menu": self.menu}
            return name, template.render(
                name=title, here=name, parts=parts, csv=csv, words=frame(self.language), **shared
            ).encode()

        for name, own in zip(self.menu, self.tables, strict=True):
            csv = f"series-{own[0].id}.csv"
            yield page(name, own[0].name, [*map(self._standings, own), self._events(own[0].events)], csv)
            yield csv, csv_file(series_table(own[0]))
        for each in self.profiles:
            parts = [*(self._working(*pair) for pair in each.series), *self._record(each.page)]
            yield page(self.people[each.page.member], each.page.name, parts)
        for tournament, content in self.events.items():
            with zipfile.ZipFile(io.BytesIO(content)) as own_site:
                yield from ((self.homes[tournament] + name, own_site.read(name)) for name in own_site.namelist())
        yield "site.css", (HERE / "site.css").read_bytes()

    def _part(self, title: str, note: str, headings: Sequence[Words | Cell], rows: list[list[Cell]]) -> Part:
        """A heading is aligned as its column is."""
        numbers = [cell.number for cell in rows[0]] if rows else [False] * len(headings)
        cells = [
            each if isinstance(each, Cell) else Cell(self.language.word(each), number, None)
            for each, number in zip(headings, numbers, strict=True)
        ]
        figure = self.language.figure
        marked = [[each._replace(text=figure(each.text)) if each.number else each for each in row] for row in rows]
        return Part(title, note, cells, marked)

    def _standings(self, view: SeriesTable) -> Part:
        shown = [at for at, each in enumerate(view.events) if each.status != "unfinished"]
        links = [_number(at + 1, self.sections[view.events[at].tournament, view.events[at].section]) for at in shown]
        rows = []
        for row in view.rows:
            own = {cell.event: _result(cell.value, cell.counted, view.score_decimals) for cell in row.results}
            total = _number(figures.score(row.score, view.score_decimals))
            name = _text(row.name, self.people[row.member])
            rows.append(
                [_number(row.rank or ""), name, total, _number(row.played), *(own.get(at, _number("")) for at in shown)]
            )
        note = "" if view.category else self.language.word(sentences(view.basis, _LEGEND))
        headings: list[Words | Cell] = [_RANK, _NAME, _number(view.score_title), _PLAYED, *links]
        return self._part(view.category or self.language.word(RESULTS), note, headings, rows)

    def _events(self, events: list[SeriesEvent]) -> Part:
        rows = [
            [_number(at), _text(each.day), self._event(each), _number(figures.number(each.weight)), self._receipt(each)]
            for at, each in enumerate(events, 1)
        ]
        return self._part(self.language.word(_EVENTS), "", ["#", _DAY, _EVENT, _WEIGHT, _RECEIPT], rows)

    def _working(self, name: str, why: SeriesWhy) -> Part:
        rows = [
            [
                _text(line.event.day),
                self._event(line.event),
                self._place(line.place, line.shared, line.field),
                _number(figures.number(line.event.weight)),
                _result(line.value, line.counted, why.score_decimals),
                self._receipt(line.event),
            ]
            for line in why.results
        ]
        note = f"{why.summary} {self.language.word(_LEGEND)}"
        return self._part(name, note, [_DAY, _EVENT, _PLACE, _WEIGHT, _GIVES, _RECEIPT], rows)

    def _record(self, page: MemberPage) -> Iterator[Part]:
        events = [
            [
                _text(each.day),
                _text(each.name, self.sections[each.tournament, each.section]),
                _text(", ".join(each.partners)),
                self._place(each.place, each.shared, each.field),
                _number(f"{figures.score(each.score, each.score_decimals)} {each.score_title}"),
            ]
            for each in page.events
        ]
        yield self._part(self.language.word(_EVENTS), "", [_DAY, _EVENT, _WITH, _PLACE, _SCORE], events)
        rivals = [
            [_text(each.name, self.people[each.member]), *map(_number, (each.met, each.won, each.drawn, each.lost))]
            for each in page.opponents
        ]
        yield self._part(self.language.word(_OPPONENTS), "", [_OPPONENT, _PLAYED, _WON, _DRAWN, _LOST], rivals)

    def _event(self, event: SeriesEvent) -> Cell:
        return _text(event.name, self.sections[event.tournament, event.section])

    def _receipt(self, event: SeriesEvent) -> Cell:
        if event.status == "unfinished":
            return _text(self.language.word(_UNFINISHED))
        return _text(event.receipt + ("" if event.status == "final" else f" ({self.language.word(_PROVISIONAL)})"))

    def _place(self, place: int, shared: bool, field: int) -> Cell:
        return _number(self.language.word(_PLACE_OF(f"{place}{'=' * shared}", field)))


def _text(text: str, link: str | None = None) -> Cell:
    return Cell(text, False, link)


def _number(figure: str | int, link: str | None = None) -> Cell:
    return Cell(str(figure), True, link)


def _result(value: float, counted: bool, decimals: int) -> Cell:
    text = figures.score(value, decimals)
    return _number(text if counted else f"({text})")
