"""Monrad: the top unpaired player takes the next one down whom they have not met.

By hand, a dead end is mended by undoing pairs, which can take exponential time. Here a candidate is accepted only if
the rest can still be paired. That gives the same round in polynomial time.
"""

from collections.abc import Iterator
from typing import ClassVar

import rustworkx

from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.words import listed

FREE = 0
"""The dummy at the foot of an odd list. Meeting it is the free round."""

Barred = dict[int, set[int]]


class Monrad(Pairing, frozen=True):
    name: ClassVar[str] = "monrad"
    title: ClassVar[str] = "Monrad"

    def pair(self, job: Job) -> Draw:
        order = sorted(job.players, key=lambda number: (-job.cards[number].score, job.cards[number].seed))
        if len(order) % 2:
            order.append(FREE)
        met, apart = _met(job, order), _apart(job, order)
        barred = {number: met[number] | apart[number] for number in order}
        if not can_pair(order, barred):
            if not job.allow_rematch or not can_pair(order, apart):
                raise _impossible(job, order, barred)
            barred = _with_fewest_rematches(order, barred, apart)
        pairs = list(_first_pairing(order, barred))
        fixtures = [_fixture(job, top, other, passed, met[top]) for top, other, passed in pairs]
        notes = [
            f"{{{top}}} has a second free round." if other == FREE else f"{{{top}}} and {{{other}}} meet again."
            for top, other, _ in pairs
            if other in met[top]
        ]
        return Draw(tuple(sorted(fixtures, key=lambda fixture: len(fixture.sides) == 1)), tuple(notes))


def _met(job: Job, order: list[int]) -> Barred:
    playing = set(order)
    met = {number: job.cards[number].opponents() & playing for number in job.players}
    if FREE in playing:
        met[FREE] = {number for number in job.players if job.cards[number].free_rounds()}
        for number in met[FREE]:
            met[number].add(FREE)
    return met


def _apart(job: Job, order: list[int]) -> Barred:
    apart: Barred = {number: set() for number in order}
    for first, second in job.apart:
        if first in apart and second in apart:
            apart[first].add(second)
            apart[second].add(first)
    return apart


def _first_pairing(order: list[int], barred: Barred) -> Iterator[tuple[int, int, list[int]]]:
    """Each pair, with those whom its top player passed over. `order` must have a pairing."""
    # By Dirac's theorem, a list in which everyone may meet at least half can always be paired.
    always_enough = 2 * max(map(len, barred.values())) + 2
    left = order[::-1]
    while left:
        top = left.pop()
        passed: list[int] = []
        for i in reversed(range(len(left))):
            if left[i] not in barred[top] and (len(left) > always_enough or can_pair(left[:i] + left[i + 1 :], barred)):
                yield top, left.pop(i), passed
                break
            passed.append(left[i])


def can_pair(players: list[int], barred: Barred) -> bool:
    among = set(players)
    if all(2 * len(barred[number] & among) + 2 <= len(players) for number in players):
        return True
    return 2 * len(_best_matching(players, barred, barred)) == len(players)


def _best_matching(players: list[int], unwanted: Barred, impossible: Barred) -> list[tuple[int, int]]:
    """As many pairs as can be made, with the fewest unwanted ones."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    graph.add_edges_from(
        [
            (i, j, 1 if second in unwanted[first] else 2)
            for i, first in enumerate(players)
            for j, second in enumerate(players[:i])
            if second not in impossible[first]
        ]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(players[i], players[j]) for i, j in matching]


def _with_fewest_rematches(order: list[int], barred: Barred, apart: Barred) -> Barred:
    eased = {number: set(others) for number, others in barred.items()}
    for first, second in _best_matching(order, barred, apart):
        eased[first].discard(second)
        eased[second].discard(first)
    return eased


def _impossible(job: Job, order: list[int], barred: Barred) -> Refused:
    stuck = [f"{{{number}}}" for number in job.players if len(barred[number]) == len(order) - 1]
    if stuck:
        why = f"{listed(stuck)} {'has' if len(stuck) == 1 else 'have'} nobody left to meet"
    elif FREE in barred and len(barred[FREE]) == len(job.players):
        why = "everyone has had a free round"
    else:
        why = "every way of pairing these players repeats a game or a free round, or joins two who are kept apart"
    mend = "Pair it by hand" + (", or lift a ban." if job.allow_rematch else ", or pair again with `allow_rematch`.")
    return Refused("no_legal_pairing", f"Round {job.round} cannot be paired: {why}. {mend}")


def _fixture(job: Job, top: int, other: int, passed: list[int], met: set[int]) -> Fixture:
    reason = f"{{{top}}} ({shown(job.cards[top].score)}) stood highest of those not yet paired"
    if again := [f"{{{number}}}" for number in passed if number in met]:
        reason += f", had already met {listed(again)}"
    if blocked := [f"{{{number}}}" for number in passed if number not in met]:
        reason += f", could not take {listed(blocked)} and leave a legal round"
    if other == FREE:
        return Fixture((top,), reason=f"{reason}, and with nobody left in an odd field has the free round.")
    reason += f", and takes the next one down, {{{other}}} ({shown(job.cards[other].score)})."
    top_had, other_had = job.cards[top].firsts(), job.cards[other].firsts()
    sides = (top, other) if top_had < other_had else (other, top)
    if titles := job.rules.sport.side_titles:
        if top_had == other_had:
            why = f"both have had it as often ({top_had}), so it goes to the lower-placed"
        else:
            why = f"they have had it less often ({min(top_had, other_had)} against {max(top_had, other_had)})"
        reason += f" {{{sides[0]}}} has {titles[0]}: {why}."
    return Fixture(sides, reason=reason)
