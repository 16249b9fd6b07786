"""Publications as they were posted, and disputes."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from roundbook.domain.commands.closing import posted_rows
from roundbook.domain.history import History
from roundbook.domain.model.cards import NoPlace
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.rulings import PostedRow, Publication
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import score_title
from roundbook.domain.ranking.common import SCORE
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.audit.past import Past, Source
from roundbook.projections.audit.remedy import remedy
from roundbook.projections.standings import Column, Number
from roundbook.projections.times import iso

Receipts = Callable[[int], str]


class PublicationView(Struct, kw_only=True):
    position: int
    time: str
    by: str
    after_round: int
    final: bool
    release: str
    receipt: str


class Publications(Struct):
    position: int
    publications: list[PublicationView]


class PostedRowView(Struct):
    rank: int | None
    entrant: str
    name: str
    score: Number | None
    tiebreaks: dict[str, Number | None]
    division: Annotated[str, Meta(description="The field in which `rank` counts, where fields are ranked apart.")]
    no_place: NoPlace | None
    no_place_label: str


class PostedTable(PublicationView, kw_only=True):
    score_title: str
    score_decimals: int
    tiebreaks: list[Column]
    rows: list[PostedRowView]
    recomputed_alike: Annotated[
        bool, Meta(description="Whether this release, given the same events, arrives at the same table.")
    ]


def publications(past: Past, receipt: Receipts) -> Publications:
    state = past.state()
    return Publications(state.position, [_heading(past, each, receipt) for each in state.publications])


def _heading(past: Past, publication: Publication, receipt: Receipts) -> PublicationView:
    return PublicationView(
        position=publication.position,
        time=iso(publication.time),
        by=past.source(publication.position).by,
        after_round=publication.after_round,
        final=publication.final,
        release=publication.release,
        receipt=receipt(publication.position),
    )


def posted_table(past: Past, position: int, receipt: Receipts) -> PostedTable:
    """The rows that were recorded, not computed again."""
    publication = next((each for each in past.state().publications if each.position == position), None)
    if publication is None:
        raise Unknown("unknown_publication", f"Nothing was published at position {position}. See the list of them.")
    state = past.state(position)
    columns = [
        Column(each.key, state.worded(each.title), state.worded(each.description))
        for each in state.rules.criteria
        if each.column
    ]
    cards = Ranking(state, publication.after_round).field.cards

    def row(posted: PostedRow) -> PostedRowView:
        exact = zip(publication.criteria, posted.values, strict=True)
        values = {key: None if value is None else shown(Fraction(value), 1) for key, value in exact}
        tiebreaks = {column.key: values.get(column.key) for column in columns}
        person = state.entrants[posted.entrant].person
        card = cards[posted.entrant]
        why = None if posted.rank else card.no_place
        score, label = values[SCORE.key], state.worded(why.label) if why else ""
        return PostedRowView(posted.rank, person.id, person.name, score, tiebreaks, card.division, why, label)

    return PostedTable(
        **asdict(_heading(past, publication, receipt)),
        score_title=score_title(state),
        score_decimals=state.rules.sport.score_decimals,
        tiebreaks=columns,
        rows=[row(each) for each in publication.rows],
        recomputed_alike=discrepancy(past.history, publication) is None,
    )


def discrepancy(history: History, publication: Publication) -> str | None:
    """The first way in which a publication differs from what this release computes from the same events."""
    state = history.state_at(publication.position)
    ranking = Ranking(state, publication.after_round)
    keys, rows = tuple(each.key for each in ranking.criteria), tuple(posted_rows(ranking))
    if keys != publication.criteria or {row.entrant for row in rows} != {row.entrant for row in publication.rows}:
        return "the entrants or the criteria are not the same"
    for posted, computed in zip(publication.rows, rows, strict=False):
        if posted != computed:
            return f"it has {_told(state, keys, posted)}, where this release has {_told(state, keys, computed)}"
    return None


def _told(state: Section, keys: tuple[str, ...], row: PostedRow) -> str:
    values = ", ".join(f"{key} {value}" for key, value in zip(keys, row.values, strict=False) if value is not None)
    return f"{state.name_of(row.entrant)} in place {row.rank} ({values})"


class DisputeView(Struct, kw_only=True):
    id: int
    status: str
    match: str | None
    entrants: list[str]
    names: list[str]
    grounds: str
    reasons: str
    lodged: Source
    decided: Source | None
    remedy: Annotated[
        list[Source], Meta(description="The events that carried out the decision. Other results may lie between them.")
    ]


class Disputes(Struct):
    position: int
    disputes: list[DisputeView]


def disputes(past: Past) -> Disputes:
    state = past.state()
    views = [
        DisputeView(
            id=each.number,
            status=each.status,
            match=each.match,
            entrants=[state.id_of(number) for number in each.entrants],
            names=[state.name_of(number) for number in each.entrants],
            grounds=each.grounds,
            reasons=each.reasons,
            lodged=past.source(each.position),
            decided=past.source(each.decided_at) if each.decided_at else None,
            remedy=past.sources(done.stamp.position for done in remedy(past.history, each) if past.disclosure(done)),
        )
        for each in state.disputes
    ]
    return Disputes(state.position, views)
