"""A tournament as a static website: plain pages in one folder, with no script and nothing from elsewhere."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from roundbook.domain.model.language import Language
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import score_title, titled
from roundbook.domain.pairing.bracket.titles import short_round
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.pairs.overall import TABLE_TITLES
from roundbook.projections.cards import card_viewer, crosstable
from roundbook.projections.draw.boxes import filled
from roundbook.projections.draw.grids import grids
from roundbook.projections.draw.panels import panels
from roundbook.projections.figures import plain
from roundbook.projections.standings import table_names, table_of
from roundbook.projections.visibility import PUBLIC, visible
from roundbook.service.formats.base import Page, Wanted, Written
from roundbook.service.formats.registry import writers
from roundbook.service.formats.tables import views
from roundbook.service.formats.tables.sheets import Table, csv_file

_ROUND = phrase("site.round", "Round {0}")
_FINAL = phrase("site.final", "Final standings")
_LEGEND = phrase(
    "site.legend", "Each round gives the opponent's line, the side and the points scored. An f marks a forfeit."
)
_CARD = phrase("site.card", "{0}. {1}: {2:figure}. {3}")
_PLACE = phrase("site.place", "Place {0}")
_NO_PLACE = phrase("site.no_place", "No place: {0}")
_DRAW = phrase("site.draw", "Draw")

HERE = Path(__file__).parent
DRAW_STYLE = HERE.parents[1] / "pages" / "static" / "draw" / "draw.css"
_HEADINGS = {
    "Standings": phrase("heading.standings", "Standings"),
    "Crosstable": phrase("heading.crosstable", "Crosstable"),
    "Rank": phrase("heading.rank", "Rank"),
    "Name": phrase("heading.name", "Name"),
    "Title": phrase("heading.title", "Title"),
    "Rating": phrase("heading.rating", "Rating"),
    "Club": phrase("heading.club", "Club"),
    "Federation": phrase("heading.federation", "Federation"),
    "Division": phrase("heading.division", "Division"),
    "No place": phrase("heading.no_place", "No place"),
    "Qualifies for": phrase("heading.qualifies_for", "Qualifies for"),
    "Line": phrase("heading.line", "Line"),
    "Round": phrase("heading.round", "Round"),
    "Opponent": phrase("heading.opponent", "Opponent"),
    "Side": phrase("heading.side", "Side"),
    "Outcome": phrase("heading.outcome", "Outcome"),
    "Result": phrase("heading.result", "Result"),
    "Total": phrase("heading.total", "Total"),
    "Reached": phrase("heading.reached", "Reached", note="How far someone came in a knockout."),
    "Board": phrase("heading.team_board", "Board", note="A board of a chess team."),
    "Team": phrase("heading.team", "Team"),
    "Games": phrase("heading.games", "Games", note="Games of chess played."),
    "Performance": phrase("heading.performance", "Performance"),
    "Prize": phrase("heading.prize", "Prize"),
    "Board prizes": phrase("heading.board_prizes", "Board prizes"),
    "Lead": phrase("heading.lead", "Lead", note="The opening lead in bridge."),
    "Score": phrase("heading.score", "Score", note="North-South's score on a board, such as 620."),
    "NS points": phrase("heading.ns_points", "NS points"),
    "EW points": phrase("heading.ew_points", "EW points"),
}
"""Files for programs keep these in English, and a site words them."""
_FRAME = {
    "sections": phrase("site.sections", "Sections"),
    "pages": phrase("site.pages", "Pages"),
    "csv": phrase("site.csv", "Standings as CSV"),
    "made": phrase("site.made", "Made with roundbook"),
}
SHOWN_ABOUT = ("place", "start_date", "end_date", "arbiter", "time_control")


class Cell(NamedTuple):
    text: str
    number: bool
    link: str | None


class SectionLink(NamedTuple):
    title: str
    address: str
    current: bool


class Part(NamedTuple):
    title: str
    note: str
    headings: list[Cell]
    rows: list[list[Cell]]


def frame(language: Language) -> dict[str, str]:
    """The template's own words."""
    return {name: language.word(said) for name, said in _FRAME.items()}


def write(state: Section, wanted: Wanted) -> Written:
    return write_all([state])


def folders_of(states: Sequence[Section]) -> list[str]:
    return ["", *(f"{number}-{each.id}/" for number, each in enumerate(states[1:], 2))]


def write_all(states: Sequence[Section], home: str = "") -> Written:
    """A site is for everyone, so it holds what the public may see, whoever asks for it.

    The first section is at the top, and each of the others has a folder. `home` words a link to the folder above.
    """
    folders = folders_of(states)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        for state, folder in zip(states, folders, strict=True):
            links = [
                SectionLink(each.title, f"{'../' if folder else ''}{other}index.html", each is state)
                for each, other in zip(states, folders, strict=True)
            ]
            above = SectionLink(home, f"{'../' if folder else ''}../index.html", False) if home else None
            for name, content in _Site(visible(state, PUBLIC), links, above).files():
                entry = zipfile.ZipInfo(folder + name)
                entry.external_attr = 0o644 << 16
                packed.writestr(entry, content, zipfile.ZIP_DEFLATED)
    unfinished = "The tournament has not finished. The site shows it as it stands now, and will not follow it."
    return Written(out.getvalue(), [] if all(each.finished for each in states) else [unfinished])


class _Site:
    def __init__(self, state: Section, sections: list[SectionLink], home: SectionLink | None) -> None:
        self.home = home
        self.state, self.ranking, self.sections = state, Ranking(state), sections
        loader = jinja2.FileSystemLoader(HERE)
        environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        self.template = environment.get_template("site.html")
        self.panels = panels(state, bracket, rows=16, columns=5) if (bracket := filled(state)) else []
        self.grids = grids(state)
        draw = {"draw.html": state.worded(_DRAW)} if self.panels or self.grids else {}
        rounds = {f"round-{played.number}.html": state.worded(_ROUND(played.number)) for played in state.rounds}
        self.menu = {
            "index.html": self._heading("Standings"),
            **draw,
            "crosstable.html": self._heading("Crosstable"),
            **rounds,
        }
        offered = (writer.page(state) for writer in writers().values() if writer.page and writer.fits(state))
        self.extras = [page for page in offered if page.tables]
        if state.dated:
            table = views.fixtures_table(state)
            self.extras.append(Page("fixtures.html", table.title, [(table, "")]))
        self.menu |= {page.file: self._heading(page.title) for page in self.extras}
        # Named by start number, since ids that differ only in case would be one file on Windows and macOS.
        self.pages = {each.person.id: f"entrant-{each.number}.html" for each in state.roster()}

    def files(self) -> Iterator[tuple[str, bytes]]:
        state, view = self.state, table_of(self.ranking)
        overall = views.standings_table(view)
        status = state.worded(_FINAL) if view.status == "final" else self._heading("Standings")
        parts = [self._part(overall, status, views.basis(state, view))]
        parts += [
            self._part(
                views.standings_table(table_of(self.ranking, category=name)), state.worded(TABLE_TITLES.get(name, name))
            )
            for name in table_names(state)
        ]
        yield self._page("index.html", parts)
        if "draw.html" in self.menu:
            yield self._page("draw.html", [])
            yield "draw.css", DRAW_STYLE.read_bytes()
        legend = state.worded(_LEGEND)
        yield self._page(
            "crosstable.html",
            [self._part(views.crosstable_table(crosstable(state)), self._heading("Crosstable"), legend)],
        )
        for played in state.rounds:
            table = views.pairings_table(state, played.number)
            yield self._page(
                f"round-{played.number}.html",
                [self._part(table, state.worded(_ROUND(played.number)), hidden=("Round", "Match"))],
            )
        card_of = card_viewer(self.ranking)
        for entrant, page in self.pages.items():
            card = card_of(entrant)
            place = _PLACE(card.row.rank) if card.row.rank else _NO_PLACE(card.row.no_place_label)
            members = ", ".join(member.name for member in card.entrant.members)
            score = plain(card.row.score, state.rules.sport.score_decimals)
            note = state.worded(_CARD(place, card.score_title, score, members))
            table = views.card_table(state, card)
            yield self._page(page, [self._part(table, card.entrant.name, note, hidden=("Name",))])
        for extra in self.extras:
            yield self._page(
                extra.file, [self._part(table, self._heading(table.title), note) for table, note in extra.tables]
            )
        yield "standings.csv", csv_file(overall)
        yield "site.css", (HERE / "site.css").read_bytes()

    def _heading(self, english: str) -> str:
        said = _HEADINGS.get(english) or titled(english)
        return short_round(self.state, said) if isinstance(said, str) else self.state.worded(said)

    def _page(self, name: str, parts: list[Part]) -> tuple[str, bytes]:
        about = [self.state.about[key] for key in SHOWN_ABOUT if key in self.state.about]
        page = self.template.render(
            language=self.state.language.code,
            words=frame(self.state.language),
            name=self.state.full_name,
            about=about,
            sections=self.sections,
            home=self.home,
            csv="standings.csv",
            menu=self.menu,
            here=name,
            parts=parts,
            panels=self.panels,
            grids=self.grids,
            pages=self.pages,
            heading=self._heading,
        )
        return name, page.encode()

    def _part(self, table: Table, title: str, note: str = "", hidden: tuple[str, ...] = ()) -> Part:
        headings, columns = [], []
        standings = {"Rank", score_title(self.state)} <= set(table.headings)
        table = views.for_reading(table, self.state) if standings else table
        for at, heading in enumerate(table.headings):
            if heading not in (*hidden, "Entrant"):
                values = [row[at] for row in table.rows]
                number = not views.holds_words(values)
                links = [self.pages[value.entrant] if isinstance(value, views.Named) else None for value in values]
                headings.append(Cell(self._heading(heading), number, None))
                texts = map(self.state.language.figure, views.as_text(values)) if number else views.as_text(values)
                columns.append([Cell(text, number, link) for text, link in zip(texts, links, strict=True)])
        return Part(title, note, headings, [list(row) for row in zip(*columns, strict=True)])
