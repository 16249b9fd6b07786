"""Which prizes a group of level entrants takes, and who shares with whom.

The group takes the most valuable prizes that it can, one for each member at most. They are shared equally, except that
members who do better with their own category's prizes keep those to themselves. So nobody gets less than a prize that
they could have won and that goes to someone below them.
"""

import math
from collections import ChainMap, Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

Eligible = Mapping[int, Collection[str | None]]
"""The categories that each entrant may win a prize in, `None` being the whole field. The best placed comes first."""


class Offer(NamedTuple):
    """A prize that is still to be won. `line` is its place in the list, and `worth` orders it among the others."""

    line: int
    category: str | None
    cents: int
    worth: Fraction


class Pool(NamedTuple):
    """Prizes that these entrants share equally."""

    offers: list[Offer]
    entrants: list[int]

    @property
    def share(self) -> int:
        """In whole cents."""
        return sum(each.cents for each in self.offers) // len(self.entrants)


def pools(group: Eligible, offers: Sequence[Offer]) -> list[Pool]:
    """What a group wins of `offers`, which come with the most valuable first.

    A category's prize is left for someone below if its members here get at least as much without it.
    """
    best, kept = _shared(group, offers), offers
    first_choices = {next((each.category for each in offers if each.category in own), None) for own in group.values()}
    for category in dict.fromkeys(each.category for pool in best if len(pool.offers) > 1 for each in pool.offers):
        if category is None or category in first_choices:
            continue
        others = [each for each in kept if each.category != category]
        without = _shared(group, others)
        taken = {each for pool in without for each in pool.offers}
        passed_on = [each for each in offers if each not in taken]
        shares = dict(ChainMap(*(dict.fromkeys(pool.entrants, pool.share) for pool in without)))
        # Winning nothing is less than a prize with no amount.
        if all(
            shares.get(n, -1) >= each.cents for n, own in group.items() for each in passed_on if each.category in own
        ):
            best, kept = without, others
    return best


def _shared(group: Eligible, offers: Sequence[Offer]) -> list[Pool]:
    """Those who can get the largest equal share leave with it, and the rest divide what remains in the same way."""
    found = []
    while taken := _one_each(group, offers):
        categories = _connected(group, _richest(group, taken))
        entrants = [entrant for entrant, own in group.items() if not categories.isdisjoint(own)]
        pool = Pool([each for each in taken if each.category in categories], entrants)
        found.append(pool)
        group = {entrant: own for entrant, own in group.items() if entrant not in entrants}
        offers = [each for each in offers if each not in pool.offers]
    return found


def _one_each(group: Eligible, offers: Sequence[Offer]) -> list[Offer]:
    """The most valuable prizes that can each be given to a different member."""
    holding: dict[int, Offer] = {}

    def give(offer: Offer, tried: set[str | None]) -> bool:
        if offer.category in tried:
            return False
        tried.add(offer.category)
        members = sorted((each for each, own in group.items() if offer.category in own), key=holding.__contains__)
        for entrant in members:
            if entrant not in holding or give(holding[entrant], tried):
                holding[entrant] = offer
                return True
        return False

    return [offer for offer in offers if len(holding) < len(group) and give(offer, set())]


def _richest(group: Eligible, taken: list[Offer]) -> list[str | None]:
    """The categories whose prizes give the most to each of their members.

    Money flows from the categories to their members, up to an equal share each. The categories that are then left with
    money can pay their own members more, so the search goes on among those.
    """
    categories = list(dict.fromkeys(each.category for each in taken))
    while len(categories) > 1:
        import networkx  # It is slow to load, and only a tie across categories needs it.

        worths = [sum(each.worth for each in taken if each.category == name) for name in categories]
        unit = math.lcm(*(each.denominator for each in worths))
        money = [int(each * unit) for each in worths]
        alike = Counter(filter(None, map(frozenset(categories).intersection, group.values())))
        # Those who are in the same categories are one node. All sums are times the number of members, to stay whole.
        flow = networkx.DiGraph()
        for at, name in enumerate(categories):
            flow.add_edge("fund", at, capacity=money[at] * alike.total())
            flow.add_edges_from((at, own) for own in alike if name in own)
        flow.add_weighted_edges_from(((own, "paid", count * sum(money)) for own, count in alike.items()), "capacity")
        paid, (unspent, _) = networkx.minimum_cut(flow, "fund", "paid")
        if paid == sum(money) * alike.total():
            break
        categories = [name for at, name in enumerate(categories) if at in unspent]
    return categories


def _connected(group: Eligible, categories: list[str | None]) -> set[str | None]:
    """The first category, and those that have a member in common with it, directly or through others."""
    joined, size = {categories[0]}, 0
    while size < len(joined):
        size = len(joined)
        joined |= {name for own in group.values() if not joined.isdisjoint(own) for name in own if name in categories}
    return joined
