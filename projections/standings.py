"""The table."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import astuple, replace

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.commands.closing import posted_rows
from roundbook.domain.model.cards import UNSETTLED, Card, Kind, NoPlace
from roundbook.domain.model.criterion import Criterion
from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.memory import NO_MEMORY
from roundbook.domain.model.numbers import Exact, shown
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.stages import Link
from roundbook.domain.model.titles import score_title
from roundbook.domain.model.words import nearest
from roundbook.domain.pairing.bracket.places import Progress, progress_of
from roundbook.domain.ranking.qualifying import destinations
from roundbook.domain.ranking.ranker import Place, Ranking
from roundbook.domain.sports.chess.edition import edition_of
from roundbook.projections.bridge.beside import NO_TIEBREAK, PLACES, figures_beside

Number = int | float
Status = Literal["provisional", "published", "final"]

_entrant_of, _is_provisional = attrgetter("entrant"), attrgetter("provisional")


class Column(Struct, omit_defaults=True):
    key: str
    title: str
    description: str
    beside: Annotated[bool, Meta(description="It is only shown beside the score, and breaks no tie.")] = False
    decimals: Annotated[int, Meta(description="How many to write. With 0, as many as the figure has.")] = 0


class Row(Struct, frozen=True, omit_defaults=True, gc=False):
    """Fields from `title` on are left out when empty or false."""

    rank: int | None
    entrant: str
    name: str
    score: Number
    tiebreaks: dict[str, Number | None]
    played: Annotated[int, Meta(description="Finished games, forfeits and byes aside.")]
    provisional: Annotated[bool, Meta(description="The score counts a postponed or adjourned game.")]
    title: str = ""
    rating: Number | None = None
    club: str = ""
    federation: str = ""
    division: str = ""
    withdrawn: bool = False
    out: bool = False
    disputed: bool = False
    no_place: Annotated[NoPlace | None, Meta(description="Why `rank` is null.")] = None
    no_place_label: Annotated[str, Meta(description="The same in a few words, to show beside the name.")] = ""
    overall_rank: Annotated[int | None, Meta(description="In a category's table, the place in the whole field.")] = None
    reached: Annotated[str, Meta(description="In a knockout, how far they have come: `Semi-final`, `Winner`.")] = ""
    qualifies_for: Annotated[str, Meta(description="The name of the section that this place leads to.")] = ""
    qualified: Annotated[
        bool, Meta(description="They have been entered there, so it no longer hangs on the table.")
    ] = False


class Standings(Struct, kw_only=True):
    position: int
    after_round: int
    status: Annotated[
        Status,
        Meta(description="`published` while the rows are those of the latest publication, and `final` once finished."),
    ]
    publication: Annotated[int | None, Meta(description="That publication's position.")]
    provisional: Annotated[bool, Meta(description="Some score counts a postponed or adjourned game.")]
    score_title: str
    score_decimals: int
    tiebreaks: list[Column]
    edition: int
    category: str | None
    rows: list[Row]
    in_play: Annotated[
        int | UnsetType,
        Meta(description="The round in play, if `after_round` counts later ones that are published ahead."),
    ] = UNSET


def rounds_asked(state: Section, after_round: int | None) -> int:
    """How many rounds a view counts. Round 0 is the starting order."""
    return len(state.rounds) if after_round is None else after_round and state.round(after_round).number


def ranking_of(state: Section, after_round: int | None = None, tiebreaks: Sequence[str] | None = None) -> Ranking:
    """The ranking, under the tournament's own tie-breaks or under others that a reader wants to try."""
    criteria = None if tiebreaks is None else RULEBOOK.revise(state.rules.document, {"tiebreaks": tiebreaks}).criteria
    if after_round is not None or criteria is not None:
        state = replace(state, memory=NO_MEMORY)  # Only the present table is worth keeping.
    return Ranking(state, rounds_asked(state, after_round), criteria)


def columns(ranking: Ranking) -> list[Criterion]:
    return [criterion for criterion in ranking.criteria if criterion.column]


def standings(
    state: Section,
    after_round: int | None = None,
    *,
    top: int | None = None,
    category: str | None = None,
    tiebreaks: Sequence[str] | None = None,
) -> Standings:
    """The table now, or after a round as we know it now. A category is a filter on the one ranking."""
    return table_of(ranking_of(state, after_round, tiebreaks), top, category)


def table_of(ranking: Ranking, top: int | None = None, category: str | None = None) -> Standings:
    state = ranking.field.state
    if other := other_table(state, category):
        table = table_of(Ranking(other, ranking.field.rounds, ranking.criteria), top)
        table.category, (table.status, table.publication) = category, _status(ranking)
        table.rows = [replace(row, qualifies_for="", qualified=False) for row in table.rows]
        return table
    places = ranking.places if category is None else in_category(ranking, category)
    places = places if top is None else _leaders(ranking, places, top)
    rows = rows_of(ranking, places)
    if category is not None:
        overall = {place.entrant: place.rank for place in ranking.places}
        rows = [replace(row, overall_rank=overall[place.entrant]) for row, place in zip(rows, places, strict=True)]
    beside = []
    for key, title, values in figures_beside(ranking):
        decimals = 0 if key in PLACES else 2
        beside.append(Column(key, state.worded(title), state.worded(NO_TIEBREAK), beside=True, decimals=decimals))
        figures = (shown(values[place.entrant], decimals=2) if place.entrant in values else None for place in places)
        rows = [replace(row, tiebreaks=row.tiebreaks | {key: own}) for row, own in zip(rows, figures, strict=True)]
    status, publication = _status(ranking)
    return Standings(
        position=state.position,
        after_round=ranking.field.rounds,
        status=status,
        publication=publication,
        provisional=any(map(_is_provisional, rows_by_entrant(ranking).values())),
        score_title=score_title(state),
        score_decimals=state.rules.sport.score_decimals,
        tiebreaks=beside
        + [Column(each.key, state.worded(each.title), state.worded(each.description)) for each in columns(ranking)],
        edition=edition_of(state.rules),
        category=category,
        rows=rows,
        in_play=current if (current := current_number(state)) < ranking.field.rounds else UNSET,
    )


def other_table(state: Section, name: str | None) -> Section | None:
    """What to rank for a further table, such as `Handicap`. It is asked for as a category, unless one has its name."""
    other = state.rules.sport.other_tables(state).get(name) if name else None
    return other if other and name not in categories(state) else None


def table_names(state: Section) -> list[str]:
    """All that `category` can ask the standings for."""
    return list(dict.fromkeys([*state.rules.sport.other_tables(state), *categories(state)]))


def _leaders(ranking: Ranking, places: list[Place], top: int) -> list[Place]:
    """The first `top`, shared evenly among the divisions, so that a short table has each one's winner."""
    depth: defaultdict[str, Iterator[int]] = defaultdict(itertools.count)
    turns = [(next(depth[ranking.field.cards[place.entrant].division]), at) for at, place in enumerate(places)]
    return [places[at] for at in sorted(at for _, at in heapq.nsmallest(top, turns))]


def categories(state: Section) -> list[str]:
    """Those that the rules define, then those given by hand, less those that the reader may not see."""
    by_hand = sorted({name for each in state.roster() for name in each.categories})
    names = dict.fromkeys([*(each.name for each in state.rules.general.categories), *by_hand])
    return [name for name in names if name not in state.unlisted_categories]


def in_category(ranking: Ranking, category: str) -> list[Place]:
    """The members of a category in the order of the table, with places counted among themselves."""
    state, cards = ranking.field.state, ranking.field.cards
    if category in state.unlisted_categories & {each.name for each in state.rules.general.categories}:
        detail = f'The category "{category}" is not public. The organiser can add it to the rule `public_categories`.'
        raise Unknown("unknown_category", detail, "category")
    if category not in (known := categories(state)):
        hint = nearest(category, known) or (f" Choose from {', '.join(known)}." if known else " This event has none.")
        raise Unknown("unknown_category", f'There is no category "{category}".{hint}', "category")
    places, ahead = [], dict[str, int]()
    ranks: dict[tuple[str, int], int] = {}
    for place in ranking.places:
        if category in state.entrants[place.entrant].all_categories():
            division = cards[place.entrant].division
            ahead[division] = ahead.get(division, 0) + 1
            places.append(
                Place(place.entrant, place.rank and ranks.setdefault((division, place.rank), ahead[division]))
            )
    return places


def rows_of(ranking: Ranking, places: Sequence[Place]) -> list[Row]:
    """The rows for some places, which may be those within a category."""
    rows = rows_by_entrant(ranking)
    if places is ranking.places:
        return list(map(rows.__getitem__, map(_entrant_of, places)))
    return [replace(rows[place.entrant], rank=place.rank) for place in places]


def rows_by_entrant(ranking: Ranking) -> dict[int, Row]:
    return ranking.shared(_rows)


def _rows(ranking: Ranking) -> dict[int, Row]:
    """Most results change only a row's rank, so the rest is kept apart from that."""
    state, cards = ranking.field.state, ranking.field.cards
    shown_columns = tuple((each.key, each.scale) for each in columns(ranking))
    progress, going_on = ranking.field.shared(progress_of), destinations(ranking) if state.leads_to else {}
    by_entrant: list[Mapping[int, object]] = [progress, going_on, *(ranking.values[key] for key, _ in shown_columns)]
    unranked = state.for_each(
        _row, [list(cards.values()), *(list(map(each.get, cards)) for each in by_entrant)], shown_columns
    )
    ranks = dict(map(astuple, ranking.places))
    return dict(zip(cards, state.for_each(_with_rank, [unranked, list(map(ranks.get, cards))]), strict=True))


def _with_rank(_state: Section, row: Row, rank: int | None) -> Row:
    return replace(row, rank=rank)


def _row(
    state: Section,
    shown_columns: tuple[tuple[str, int], ...],
    card: Card,
    progress: Progress | None,
    link: Link | None,
    *values: Exact | None,
) -> Row:
    entrant, losses = state.entrants[card.entrant], state.rules.general.losses
    person, kinds = entrant.person, [entry.kind for entry in card.entries]
    return Row(
        rank=None,
        entrant=person.id,
        name=person.name,
        score=shown(card.score),
        tiebreaks={
            key: None if value is None else shown(value, scale)
            for (key, scale), value in zip(shown_columns, values, strict=True)
        },
        played=kinds.count(Kind.PLAYED),
        provisional=not UNSETTLED.isdisjoint(kinds),
        title=person.title,
        rating=entrant.shown_rating,
        club=person.club,
        federation=person.federation,
        division=card.division,
        withdrawn=entrant.withdrawn_after is not None,
        out=progress.fate == "out" if progress else losses is not None and card.out_in(losses) is not None,
        disputed=any(each.status == "open" and card.entrant in each.entrants for each in state.disputes),
        no_place=card.no_place,
        no_place_label=state.worded(card.no_place.label) if card.no_place else "",
        reached=state.worded(progress.label) if progress else "",
        qualifies_for=link.title if link else "",
        qualified=link is not None and link.position is not None,
    )


def _status(ranking: Ranking) -> tuple[Status, int | None]:
    state, rounds = ranking.field.state, ranking.field.rounds
    latest = next((each for each in reversed(state.publications) if each.after_round == rounds), None)
    if latest is None or len(latest.rows) != len(ranking.places):
        return "provisional", None
    if any(posted != now for posted, now in zip(latest.rows, posted_rows(ranking), strict=True)):
        return "provisional", None
    return "final" if latest.final and state.finished else "published", latest.position
