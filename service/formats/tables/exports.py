"""The exports that fit every tournament."""

from collections.abc import Callable
from functools import partial

from roundbook.domain.model.section import Section
from roundbook.domain.sports.chess.teams.players import is_for_teams
from roundbook.projections.cards import crosstable
from roundbook.projections.standings import standings
from roundbook.service.formats.base import Page, Wanted, Writer, Written
from roundbook.service.formats.entries import export as entry_list
from roundbook.service.formats.tables import boards, people, site, times, views
from roundbook.service.formats.tables.sheets import Table, csv_file, workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

TABLES: dict[str, Callable[[Section, Wanted], Table]] = {
    "standings": lambda state, wanted: views.standings_table(standings(state, wanted.round, category=wanted.category)),
    "pairings": lambda state, wanted: views.pairings_table(state, wanted.round),
    "crosstable": lambda state, wanted: views.crosstable_table(crosstable(state, wanted.round)),
    "cards": lambda state, wanted: views.cards_table(state, wanted.round),
    "entrants": lambda state, wanted: entry_list.entrants_table(state),
}
BESIDE_A_NAME = ("title", "rating", "club", "federation")
PERSONAL = {"standings": BESIDE_A_NAME, "crosstable": BESIDE_A_NAME, "entrants": entry_list.PERSONAL}


def _csv(name: str, state: Section, wanted: Wanted) -> Written:
    return Written(csv_file(TABLES[name](state, wanted)), entry_list.left_out(state) if name == "entrants" else [])


def _xlsx(state: Section, wanted: Wanted) -> Written:
    tables = [table(state, wanted) for table in TABLES.values()]
    return Written(workbook([*tables, boards.table(state)] if is_for_teams(state) else tables))


WRITERS = (
    Writer("xlsx", "Every table in one workbook (xlsx)", ".xlsx", XLSX, _xlsx, personal=entry_list.PERSONAL),
    *(
        Writer(
            name,
            f"{name.capitalize()} (CSV)",
            f"-{name}.csv",
            "text/csv",
            partial(_csv, name),
            personal=PERSONAL.get(name, ()),
        )
        for name in TABLES
    ),
    Writer(
        "people",
        "People, with their entries and who has paid (CSV)",
        "-people.csv",
        "text/csv",
        lambda state, wanted: people.write_all([state]),
        write_all=people.write_all,
    ),
    Writer(
        "times",
        "When each match was called, began and ended (CSV)",
        "-times.csv",
        "text/csv",
        lambda state, wanted: times.write_all([state]),
        fits=lambda state: state.courts is not None,
        write_all=times.write_all,
    ),
    Writer(
        "board-prizes",
        "The teams' players, board by board (CSV)",
        "-board-prizes.csv",
        "text/csv",
        lambda state, wanted: Written(csv_file(boards.table(state))),
        fits=is_for_teams,
        page=lambda state: Page("board-prizes.html", "Board prizes", [(boards.table(state), "")]),
    ),
    Writer(
        "site",
        "A website in one folder (zip)",
        "-site.zip",
        "application/zip",
        site.write,
        for_public=True,
        write_all=site.write_all,
    ),
)
