"""The prize list. Nobody wins two prizes, and the shares of a prize add up to it exactly."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.cards import Kind
from roundbook.domain.model.general import Prize
from roundbook.domain.model.numbers import POINT, rounded, shown
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.places import progress_of
from roundbook.domain.pairing.bracket.titles import FLIGHTS
from roundbook.domain.ranking.common import SCORE
from roundbook.domain.ranking.ranker import Place, Ranking
from roundbook.domain.sports.chess.teams.players import is_for_teams
from roundbook.domain.sports.chess.teams.scores import teams_in
from roundbook.projections.board_prizes import board_prizes
from roundbook.projections.sharing import Offer, Pool, pools
from roundbook.projections.standings import Number

_BOARD_PRIZE = phrase("boards.prize", "{0}, {1:ordinal}")


class Winner(Struct):
    entrant: str
    name: str
    rank: int | None
    score: Number
    amount: Number


class Award(Struct):
    """One prize, or several that are pooled because their winners are level. It may have no winner."""

    titles: list[str]
    category: str | None
    winners: list[Winner]


class Prizes(Struct):
    position: int
    currency: str
    awards: list[Award]
    begun: Annotated[bool, Meta(description="Whether anything has been scored. Until then no prize has a winner.")]


class _Contest:
    """The prizes that go by one ranking, and who wins them as things stand."""

    def __init__(self, state: Section, offers: list[Offer]) -> None:
        self.ranking, self.offers = Ranking(state), offers
        self._contenders = [
            place
            for place in (self.ranking.places if _has_begun(state) else ())
            if place.rank
            and (state.rules.general.prizes_for_withdrawn or not _dropped_out(self.ranking, place.entrant))
        ]
        self.won = self._handed_out()

    def leave_out(self, entrant: int) -> None:
        self._contenders = [place for place in self._contenders if place.entrant != entrant]
        self.won = self._handed_out()

    def _handed_out(self) -> list[Pool]:
        hand_out = _by_value if self.ranking.field.rules.general.prize_order == "value" else _as_listed
        return list(hand_out(self.ranking, self._contenders, self.offers))


def prizes(state: Section) -> Prizes:
    contests, awards = _contests(state), {}
    _keep_one_each(contests, by_value=state.rules.general.prize_order == "value")
    for contest in contests:
        taken = {each for pool in contest.won for each in pool.offers}
        for pool in [*contest.won, *(Pool([each], []) for each in contest.offers if each not in taken)]:
            awards[min(pool.offers).line] = _award(contest.ranking, pool)
    in_order = [awards[line] for line in sorted(awards)]
    return Prizes(state.position, state.rules.general.currency, [*in_order, *_on_boards(state)], _has_begun(state))


def _has_begun(state: Section) -> bool:
    """A bye is not play. Points that were given or carried over, and an earlier session, do count."""
    played = (match.status == "finished" or match.begun for match in state.matches.values())
    return bool(state.adjustments or state.earlier) or any(played)


def _contests(state: Section) -> list[_Contest]:
    """A prize whose category names a table, such as `Handicap`, goes by that table and is open to everyone."""
    sport = state.rules.sport
    tables = set(sport.prize_tables).difference(each.name for each in state.rules.general.categories)
    if tables:
        tables.difference_update(*(each.all_categories() for each in state.roster()))
    others = sport.other_tables(state) if tables else {}
    offers: defaultdict[str, list[Offer]] = defaultdict(list)
    for offer in _offers(state.rules.general.prizes):
        if offer.category in tables:
            offers[offer.category if offer.category in others else ""].append(offer._replace(category=None))
        else:
            offers[""].append(offer)
    return [_Contest(others.get(name, state), own) for name, own in offers.items()]


def _keep_one_each(contests: list[_Contest], *, by_value: bool) -> None:
    """Whoever wins in two tables keeps the better prize, and the other passes down its own table.

    The best prize is settled first, since what it passes down may improve someone else's choice.
    """

    def merit(pool: Pool) -> tuple[Fraction, int]:
        worth = sum((each.worth for each in pool.offers), Fraction()) / len(pool.entrants)
        return worth if by_value else Fraction(), -min(pool.offers).line

    while True:
        wins = [(contest, pool, each) for contest in contests for pool in contest.won for each in pool.entrants]
        count = Counter(entrant for _, _, entrant in wins)
        if not (twice := [win for win in wins if count[win[2]] > 1]):
            return
        kept, _, entrant = max(twice, key=lambda win: merit(win[1]))
        for contest in contests:
            if contest is not kept:
                contest.leave_out(entrant)


def _on_boards(state: Section) -> Iterator[Award]:
    """Board prizes go to players, so a team may win one beside its own. `entrant` is the winner's team."""
    if not is_for_teams(state) or not (places := len(teams_in(state.rules).board_prizes)):
        return
    for table in board_prizes(state).boards:
        for rank, level in groupby((row for row in table.rows if row.wins_prize), lambda row: row.rank or 0):
            winners = [Winner(row.entrant, f"{row.name} ({row.team})", rank, row.points, row.amount) for row in level]
            shared = range(rank, min(rank + len(winners), places + 1))
            yield Award([state.worded(_BOARD_PRIZE(table.title, place)) for place in shared], None, winners)


def _dropped_out(ranking: Ranking, entrant: int) -> bool:
    """Someone who goes home after losing in a knockout has played it out, unless that took a walkover."""
    state, card = ranking.field.state, ranking.field.cards[entrant]
    played_out = state.bracket is not None and all(each.kind is not Kind.FORFEIT_LOSS for each in card.entries)
    return state.entrants[entrant].dropped_out and not played_out


def _offers(listed: Sequence[Prize]) -> list[Offer]:
    """A prize with no amount, such as a cup, is worth less than any sum of money, unless it heads the list."""
    cents = [rounded(Fraction(str(prize.amount)) * POINT) for prize in listed]
    first_priced = next((line for line, amount in enumerate(cents) if amount), 0)
    cup = Fraction(1, 10**9)
    return [
        Offer(line, prize.category, amount, Fraction(amount or cup + max(cents) * (line < first_priced)))
        for line, (prize, amount) in enumerate(zip(listed, cents, strict=True))
    ]


def _by_value(ranking: Ranking, contenders: list[Place], offers: list[Offer]) -> Iterator[Pool]:
    """From the top of the table down, each takes the most valuable prize that is left for them.

    Divisions are not compared, so those in the same place of different divisions are level.
    """
    left = sorted(offers, key=lambda each: -each.worth)
    first_place: dict[object, int] = {}
    groups: defaultdict[int, dict[int, set[str | None]]] = defaultdict(dict)
    for place in contenders:
        level = first_place.setdefault(_standing(ranking, place), place.rank or 0)
        groups[level][place.entrant] = _categories(ranking, place)
    for _, group in sorted(groups.items()):
        for pool in pools(group, left):
            left = [each for each in left if each not in pool.offers]
            yield pool


def _as_listed(ranking: Ranking, contenders: list[Place], left: list[Offer]) -> Iterator[Pool]:
    """From the top of the list down, each prize goes to the best who have none yet."""
    while left:
        category = left[0].category
        eligible = [each for each in contenders if category in _categories(ranking, each)]
        level = [each for each in eligible if _standing(ranking, each) == _standing(ranking, eligible[0])]
        pooled = [each for each in left if each.category == category][: max(len(level), 1)]
        left = [each for each in left if each not in pooled]
        contenders = [each for each in contenders if each not in level]
        yield Pool(pooled, [each.entrant for each in level])


def _categories(ranking: Ranking, place: Place) -> set[str | None]:
    """A division such as North-South, or the flight of a knockout that they have come to, can stand as a category."""
    field = ranking.field
    progress = field.shared(progress_of).get(place.entrant)
    group = str(FLIGHTS[progress.node.flight]) if progress else field.cards[place.entrant].division
    return {None, group, *field.state.entrants[place.entrant].all_categories()}


def _standing(ranking: Ranking, place: Place) -> object:
    """Equal for those who share."""
    division = ranking.field.cards[place.entrant].division
    if ranking.field.rules.general.prize_ties == "split":
        return division, place.rank
    at = next(at for at, criterion in enumerate(ranking.criteria) if criterion.key == SCORE.key)
    up_to_score = [criterion for criterion in ranking.criteria[: at + 1] if criterion.separates]
    return division, *(ranking.value(criterion, place.entrant) for criterion in up_to_score)


def _by_hort(ranking: Ranking, pool: Pool) -> list[int]:
    """Each gets half of their own place's prize, and an equal share of the other halves. Odd cents go to the first.

    Those whom no tie-break parts share their places, and are dropped for the minimum together or not at all.
    """
    cents = sorted((each.cents for each in pool.offers), reverse=True)
    ranks = [ranking.place_of(entrant).rank for entrant in pool.entrants]
    least = rounded(Fraction(str(ranking.field.rules.general.hort_minimum)) * POINT)
    while True:
        own = [Fraction(sum(cents[ranks.index(rank) :][: ranks.count(rank)]), ranks.count(rank)) for rank in ranks]
        amounts = [(each + Fraction(sum(cents), len(ranks))) // 2 for each in own]
        if amounts[-1] >= least or ranks.index(ranks[-1]) < len(cents):
            return [sum(cents) - sum(amounts[1:]), *amounts[1:]]
        ranks = ranks[: ranks.index(ranks[-1])]


def _award(ranking: Ranking, pool: Pool) -> Award:
    """The cents that do not divide go one each to the best placed."""
    state = ranking.field.state
    if state.rules.general.prize_ties == "hort" and pool.entrants:
        amounts = _by_hort(ranking, pool)
    else:
        share, odd_cents = divmod(sum(each.cents for each in pool.offers), len(pool.entrants) or 1)
        amounts = [share + (at < odd_cents) for at in range(len(pool.entrants))]
    winners = [
        Winner(
            state.id_of(entrant),
            state.name_of(entrant),
            ranking.place_of(entrant).rank,
            shown(ranking.field.cards[entrant].score),
            shown(amount),
        )
        for entrant, amount in zip(pool.entrants, amounts, strict=False)
    ]
    categories = {state.rules.general.prizes[each.line].category for each in pool.offers}
    titles = [state.rules.general.prizes[each.line].title for each in sorted(pool.offers)]
    return Award(titles, categories.pop() if len(categories) == 1 else None, winners)
