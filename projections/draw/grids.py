"""Each group of a round robin as a grid of who beat whom."""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.cards import CANCELLED, Entry, Outcome
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections import figures
from roundbook.projections.graphics.matches import MOST_GAMES, match_row
from roundbook.projections.rounds import match_view
from roundbook.projections.standings import table_of

_GROUP = phrase("drawn.group", "Group {0}")
_ALL = phrase("drawn.all_play_all", "All play all")

LARGEST_GRID = 32
"""A larger group has no grid, since none could be read. The crosstable serves it."""


class Meeting(Struct, kw_only=True):
    match: str
    score: Annotated[str, Meta(description="From the row's side, and empty until there is one.")]
    detail: Annotated[str, Meta(description="The games from the row's side, or the table while it is to be played.")]
    outcome: Outcome | None
    cancelled: Annotated[bool, Meta(description="The result does not count, because the opponent left early.")]


class GridRow(Struct, kw_only=True):
    entrant: str
    name: str
    rank: int | None
    no_place_label: Annotated[str, Meta(description="Why `rank` is null, in a few words.")]
    score: str
    qualifies_for: Annotated[str, Meta(description="The name of the section that this place leads to, if any.")]
    cells: Annotated[list[list[Meeting]], Meta(description="Their published matches against each row in turn.")]


class Grid(Struct):
    id: str
    title: str
    score_title: str
    rows: Annotated[list[GridRow], Meta(description="In the order of the standings.")]


def grids(state: Section) -> list[Grid]:
    if state.rules.pairing.name != "round_robin" or not state.rounds:
        return []
    ranking = Ranking(state)
    table, groups = table_of(ranking), defaultdict(list)
    for row in table.rows:
        groups[row.division].append(row)
    found = []
    for group, members in sorted(groups.items(), key=lambda each: (len(each[0]), each[0])):
        if len(members) > LARGEST_GRID:
            continue
        numbers, rows = [state.ids[row.entrant] for row in members], []
        for row, number in zip(members, numbers, strict=True):
            entries = [entry for entry in ranking.field.cards[number].entries if entry.match]
            cells = [[_meeting(state, number, e) for e in entries if e.opponent == other] for other in numbers]
            score = figures.score(row.score, table.score_decimals)
            rows.append(
                GridRow(
                    entrant=row.entrant,
                    name=row.name,
                    rank=row.rank,
                    no_place_label=row.no_place_label,
                    score=score,
                    qualifies_for=row.qualifies_for,
                    cells=cells,
                )
            )
        found.append(Grid(group, state.worded(_GROUP(group) if group else _ALL), table.score_title, rows))
    return found


def _meeting(state: Section, entrant: int, entry: Entry) -> Meeting:
    match = state.matches[entry.match or ""]
    view = match_view(state, match)
    row = match_row(state, view, swapped=match.sides[0] != entrant)
    games = (f"{row[f'left_game_{n}']}–{row[f'right_game_{n}']}" for n in range(1, MOST_GAMES + 1))
    scores = row["left_score"], row["right_score"]
    over = match.status == "finished"
    played = [game for game in games if game != "–"]
    if view.facts.get("retired") is not None:
        played.append(row["note"])
    return Meeting(
        match=match.id,
        score=(" " if "−" in scores else "–").join(scores) if all(scores) else "",
        detail=" ".join(played) if over else row["place"],
        outcome=entry.outcome if over else None,
        cancelled=over and entry.note == CANCELLED,
    )
