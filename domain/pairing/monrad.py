"""Monrad: the top unpaired player takes the next one down whom they have not met.

By hand, a dead end is mended by undoing pairs, which can take exponential time. Here a candidate is accepted only if
the rest can still be paired. That gives the same round in polynomial time.
"""

from collections.abc import Iterator
from typing import ClassVar

from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.phrases import Words, joined, names, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.titles import titled
from roundbook.domain.model.words import listed
from roundbook.domain.pairing.graphs import all_can_be_paired, heaviest_matching

_MET = phrase("m.met", ", had already met {0}")
_BLOCKED = phrase("m.blocked", ", could not take {0} and leave a legal round")
_FREE = phrase(
    "m.free",
    "{0:name} ({1}) stood highest of those not yet paired{2}, and with nobody left in an odd field has the free round.",
)
_AS_OFTEN = phrase("m.as_often", " {0:name} has {1}: both have had it as often ({2}), so it goes to the lower-placed.")
_LESS = phrase("m.less", " {0:name} has {1}: they have had it less often ({2} against {3}).")
_TAKES = phrase(
    "m.takes",
    "{0:name} ({1}) stood highest of those not yet paired{2}, and takes the next one down, {3:name} ({4}).{5}",
)
_FREE_AGAIN = phrase("m.free_again", "{0:name} has a second free round.")
_AGAIN = phrase("m.again", "{0:name} and {1:name} meet again.")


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
            _FREE_AGAIN(top) if other == FREE else _AGAIN(top, other) for top, other, _ in pairs if other in met[top]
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
    return all_can_be_paired(players, lambda first, second: second not in barred[first])


def _best_matching(players: list[int], unwanted: Barred, impossible: Barred) -> list[tuple[int, int]]:
    """As many pairs as can be made, with the fewest unwanted ones."""
    edges = [
        (i, j, 1 if second in unwanted[first] else 2)
        for i, first in enumerate(players)
        for j, second in enumerate(players[:i])
        if second not in impossible[first]
    ]
    return [(players[i], players[j]) for i, j in heaviest_matching(len(players), edges, most_pairs=True)]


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
    again, blocked = [each for each in passed if each in met], [each for each in passed if each not in met]
    passing = joined("", ([_MET(names(again))] if again else []) + ([_BLOCKED(names(blocked))] if blocked else []))
    score = shown(job.cards[top].score)
    if other == FREE:
        return Fixture((top,), reason=_FREE(top, score, passing))
    top_had, other_had = job.cards[top].firsts(), job.cards[other].firsts()
    sides = (top, other) if top_had < other_had else (other, top)
    colour: Words = ""
    if titles := job.rules.sport.side_titles:
        if top_had == other_had:
            colour = _AS_OFTEN(sides[0], titled(titles[0]), top_had)
        else:
            colour = _LESS(sides[0], titled(titles[0]), *sorted((top_had, other_had)))
    return Fixture(sides, reason=_TAKES(top, score, passing, other, shown(job.cards[other].score), colour))
