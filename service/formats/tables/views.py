"""The projections as plain tables. Nothing is sorted or scored here."""

from collections.abc import Sequence

from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.projections import figures
from roundbook.projections.cards import CardView, Crosstable, card_view
from roundbook.projections.rounds import round_view
from roundbook.projections.standings import Column, Row, Standings, ranking_of
from roundbook.service.formats.tables.sheets import Table, Value

PARTICULARS = {
    **{key: key.capitalize() for key in ("title", "rating", "club", "federation", "division")},
    "no_place_label": "No place",
}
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
    names = [_heading(column) for column in table.tiebreaks]
    then = f", then {listed(names, 20)}" if names else ""
    edition = f" (FIDE's rules of {table.edition})" if any(column.key.isupper() for column in table.tiebreaks) else ""
    provisional = " Postponed or adjourned games make it provisional." if table.provisional else ""
    when = f"after round {table.after_round}" if table.after_round else "before the first round"
    return f"{state.rules.pairing.title}, {when}. Ranked by {table.score_title}{then}{edition}.{provisional}"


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
    at = table.headings.index(sport.score_title)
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


def pairings_table(state: Section, number: int | None = None) -> Table:
    """One round, or all of them."""
    first, second = state.rules.sport.side_titles or ("First", "Second")
    rows: list[list[Value]] = []
    for played in [state.round(number)] if number is not None else state.rounds:
        for match in round_view(state, played.number).matches:
            tables = ", ".join(dict.fromkeys(str(sitting.table) for sitting in match.sittings))
            names, points = [*map(Named.of, match.sides, match.names), None], [*(match.points or ()), None, None]
            result = match.result or ("" if match.status in ("pending", "finished") else match.status)
            result += f" ({match.rulings})" if match.rulings else ""
            place = match.court or (tables if "," in tables else match.table)
            rows.append([match.round, match.match, place, names[0], names[1], result, points[0], points[1]])
    where = state.rules.sport.table_title
    headings = ["Round", "Match", where, first, second, "Result", f"{first} scores", f"{second} scores"]
    return Table("Pairings", headings, rows)


def card_table(state: Section, card: CardView) -> Table:
    titles, who = state.rules.sport.side_titles, [card.entrant.entrant, card.entrant.name]
    rows: list[list[Value]] = []
    for line in card.lines:
        side = titles[line.side] if titles and line.side is not None else None
        opponent = Named.of(line.opponent, line.opponent_name or "") if line.opponent else None
        what = line.outcome if line.kind == "played" and line.outcome else line.kind.replace("_", " ")
        rows.append([*who, line.round, opponent, side, what, line.result, line.points, line.total])
    for each in card.adjustments:
        rows.append([*who, each.round, None, None, "bonus" if each.points > 0 else "penalty", None, each.points, None])
    return Table("Cards", CARD_HEADINGS, rows)


def cards_table(state: Section, after_round: int | None = None) -> Table:
    """Every line of every card, in the order of the standings."""
    ranking = ranking_of(state, after_round)
    cards = (card_view(state, state.id_of(place.entrant), ranking) for place in ranking.places)
    return Table("Cards", CARD_HEADINGS, [row for card in cards for row in card_table(state, card).rows])


def as_text(column: Sequence[Value], decimals: int = 0) -> list[str]:
    """A column's values for reading, with its numbers lined up."""
    numbers = figures.column([None if isinstance(each, str) else each for each in column], decimals)
    return [each if isinstance(each, str) else number for each, number in zip(column, numbers, strict=True)]


def holds_words(column: Sequence[Value]) -> bool:
    return any(isinstance(each, str) and not isinstance(each, Figure) for each in column)
