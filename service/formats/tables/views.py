"""The projections as plain tables. Nothing is sorted or scored here."""

from collections.abc import Sequence

from roundbook.domain.model.phrases import Words, all_of, phrase, sentences
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import score_title, side_titles, titled
from roundbook.domain.pairing.bracket.places import PLACE
from roundbook.projections import figures
from roundbook.projections.cards import CardView, Crosstable, card_viewer
from roundbook.projections.fixtures import fixtures
from roundbook.projections.parts import from_side, part_title, parts_line
from roundbook.projections.rounds import MatchView, round_view
from roundbook.projections.standings import Column, Row, Standings, ranking_of
from roundbook.service.formats.tables.sheets import Table, Value

_THEN = phrase("basis.then", "{0}, then {1}")
_EDITION = phrase("basis.edition", "{0} (FIDE's rules of {1})")
_RANKED = phrase("basis.ranked", "{0}, after round {1}. Ranked by {2}.")
_PROVISIONAL = phrase("basis.provisional", "Postponed or adjourned games make it provisional.")
_FIXTURES = phrase("table.fixtures", "Fixtures")
_DATE = phrase("table.date", "Date")
_HOME = phrase("table.home", "At home")
_FIRST = phrase("table.first", "First")
_SECOND = phrase("table.second", "Second")
_SCORES = phrase("table.scores", "{0} scores")


PARTICULARS = {
    **{key: key.capitalize() for key in ("title", "rating", "club", "federation", "division", "reached")},
    "no_place_label": "No place",
    "qualifies_for": "Qualifies for",
}
_STATES = {
    "win": phrase("state.win", "win"),
    "draw": phrase("state.draw", "draw"),
    "loss": phrase("state.loss", "loss"),
    "played": phrase("state.played", "played"),
    "open": phrase("state.open", "open"),
    "postponed": phrase("state.postponed", "postponed"),
    "adjourned": phrase("state.adjourned", "adjourned"),
    "cancelled": phrase("state.cancelled", "cancelled"),
    "forfeit_win": phrase("state.forfeit_win", "forfeit win"),
    "forfeit_loss": phrase("state.forfeit_loss", "forfeit loss"),
    "bye": phrase("state.bye", "bye"),
    "rest": phrase("state.rest", "rest"),
    "full_bye": phrase("state.full_bye", "full bye"),
    "half_bye": phrase("state.half_bye", "half bye"),
    "zero_bye": phrase("state.zero_bye", "zero bye"),
    "absent": phrase("state.absent", "absent"),
    "bonus": phrase("state.bonus", "bonus"),
    "penalty": phrase("state.penalty", "penalty"),
}
"""How a match or a round of a card stands, in a word or two."""
CARD_HEADINGS = ["Entrant", "Name", "Round", "Opponent", "Side", "Outcome", "Result", "Points", "Total"]


class Named(str):
    """A name that knows whose it is, so that a page can link it to the right one of two namesakes."""

    entrant: str

    @staticmethod
    def of(entrant: str, name: str) -> "Named":
        named = Named(name)
        named.entrant = entrant
        return named


def basis(state: Section, table: Standings) -> str:
    """What a table was ranked by, in a line."""
    order: Words = PLACE.title if state.bracket else table.score_title
    if tiebreaks := [column for column in table.tiebreaks if not column.beside]:
        order = _THEN(order, all_of(map(_heading, tiebreaks), 20))
    if any(column.key.isupper() for column in table.tiebreaks):
        order = _EDITION(order, table.edition)
    ranked = _RANKED(titled(state.rules.pairing.title), table.after_round, order)
    return state.worded(sentences(ranked, _PROVISIONAL if table.provisional else ""))


def _heading(column: Column) -> str:
    """FIDE's codes are better known than their titles."""
    return column.key if column.key.isupper() else column.title


def _ranked(title: str, rows: Sequence[Row], view: Standings | Crosstable) -> Table:
    """Of the particulars, only those that someone has get a column."""
    used = [key for key in PARTICULARS if any(getattr(row, key) for row in rows)]
    return Table(
        title,
        [
            "Rank",
            "Entrant",
            "Name",
            *(PARTICULARS[key] for key in used),
            view.score_title,
            *map(_heading, view.tiebreaks),
        ],
        [
            [
                row.rank,
                row.entrant,
                Named.of(row.entrant, row.name),
                *(getattr(row, key) for key in used),
                row.score,
                *row.tiebreaks.values(),
            ]
            for row in rows
        ],
    )


class Figure(str):
    """A number that is already written for reading. It is still laid out as a number."""


def for_reading(table: Table, state: Section) -> Table:
    """The score as its sport posts it. Files for other programs keep every decimal."""
    sport = state.rules.sport
    at = table.headings.index(score_title(state))
    scores = as_text([row[at] for row in table.rows], sport.score_decimals)
    rows = [[*row[:at], Figure(score), *row[at + 1 :]] for row, score in zip(table.rows, scores, strict=True)]
    return table._replace(rows=rows)


def standings_table(view: Standings) -> Table:
    return _ranked("Standings", view.rows, view)


def crosstable_table(view: Crosstable) -> Table:
    """The standings with a numbered line for each entrant and a column for each round."""
    table, numbers = _ranked("Crosstable", view.rows, view), range(1, view.rounds + 1)
    at = len(table.headings) - len(view.tiebreaks) - 1
    rows: list[list[Value]] = []
    for line, (values, row) in enumerate(zip(table.rows, view.rows, strict=True), 1):
        cells = [" ".join(cell.text for cell in row.cells if cell.round == number) for number in numbers]
        rows.append([line, *values[:at], *cells, *values[at:]])
    return Table(table.title, ["Line", *table.headings[:at], *(f"R{n}" for n in numbers), *table.headings[at:]], rows)


def _board_rows(match: MatchView) -> list[list[Value]]:
    """The boards or rubbers under a team match, with each team's players in its column."""
    rows: list[list[Value]] = []
    for part in match.parts if match.line_ups and match.line_ups.published else ():
        names, result = from_side(part, match.sides[0])
        rows.append([match.round, f"{match.match}/{part.part}", part_title(part), *names, result, None, None])
    return rows


def fixtures_table(state: Section) -> Table:
    """Every match by date."""
    rows: list[list[Value]] = []
    for match in fixtures(state).matches:
        sides = [*map(Named.of, match.sides, match.names)]
        home = sides[match.sides.index(match.home)] if match.home else None
        rows.append([match.starts, match.round, *sides, home, match.result])
    date, first, second, home_side = map(state.worded, (_DATE, _FIRST, _SECOND, _HOME))
    return Table(state.worded(_FIXTURES), [date, "Round", first, second, home_side, "Result"], rows)


def pairings_table(state: Section, number: int | None = None) -> Table:
    """One round, or all of them."""
    titles = None if state.rules.sport.has_line_ups else side_titles(state)
    first, second = titles or (state.worded(_FIRST), state.worded(_SECOND))
    rows: list[list[Value]] = []
    for played in [state.round(number)] if number is not None else state.rounds:
        for match in round_view(state, played.number).matches:
            tables = ", ".join(dict.fromkeys(str(sitting.table) for sitting in match.sittings))
            names, points = [*map(Named.of, match.sides, match.names), None], [*(match.points or ()), None, None]
            result = match.result or (
                "" if match.status in ("pending", "finished") else state.worded(_STATES[match.status])
            )
            result += f" ({played_parts})" if (played_parts := parts_line(match.parts)) and not match.line_ups else ""
            result = result.strip()
            result += f" ({match.rulings})" if match.rulings else ""
            place = match.court or (tables if "," in tables else match.table)
            rows.append([match.round, match.match, place, names[0], names[1], result, points[0], points[1]])
            rows += _board_rows(match)
    where = state.rules.sport.table_title
    headings = [
        "Round",
        "Match",
        where,
        first,
        second,
        "Result",
        *(state.worded(_SCORES(side)) for side in (first, second)),
    ]
    return Table("Pairings", headings, rows)


def card_table(state: Section, card: CardView) -> Table:
    titles, who = side_titles(state), [card.entrant.entrant, card.entrant.name]
    rows: list[list[Value]] = []
    for line in card.lines:
        side = titles[line.side] if titles and line.side is not None else None
        opponent = Named.of(line.opponent, line.opponent_name or "") if line.opponent else None
        what = line.outcome if line.kind == "played" and line.outcome else line.kind
        then = [card.entrant.entrant, state.entrant(card.entrant.entrant).name_in(line.round)]
        rows.append(
            [*then, line.round, opponent, side, state.worded(_STATES[what]), line.result, line.points, line.total]
        )
    for each in card.adjustments:
        rows.append(
            [
                *who,
                each.round,
                None,
                None,
                state.worded(_STATES["bonus" if each.points > 0 else "penalty"]),
                None,
                each.points,
                None,
            ]
        )
    return Table("Cards", CARD_HEADINGS, rows)


def cards_table(state: Section, after_round: int | None = None) -> Table:
    """Every line of every card, in the order of the standings."""
    ranking = ranking_of(state, after_round)
    cards = map(card_viewer(ranking), (state.id_of(place.entrant) for place in ranking.places))
    return Table("Cards", CARD_HEADINGS, [row for card in cards for row in card_table(state, card).rows])


def as_text(column: Sequence[Value], decimals: int = 0) -> list[str]:
    """A column's values for reading, with its numbers lined up."""
    numbers = figures.column([None if isinstance(each, str) else each for each in column], decimals)
    return [each if isinstance(each, str) else number for each, number in zip(column, numbers, strict=True)]


def holds_words(column: Sequence[Value]) -> bool:
    return any(isinstance(each, str) and not isinstance(each, Figure) for each in column)
