"""Swiss and random pairing for any sport, both by weighted matching."""

import random
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from roundbook.domain.model.cards import FREE, Card, Kind
from roundbook.domain.model.draw import Draw
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.words import listed
from roundbook.domain.pairing.matching import Candidate, Pattern, forbidden, match_up
from roundbook.domain.pairing.swiss_reasons import Explainer

_BYES = FREE | {Kind.FULL_BYE}
_NOBODY: frozenset[int] = frozenset()


class _Matched(Pairing, frozen=True):
    avoid_rematches: Annotated[bool, Meta(title="Avoid rematches while that is possible")] = True
    rotate_byes: Annotated[bool, Meta(title="No second bye before everyone has had one")] = True
    separate_clubs: Annotated[
        bool, Meta(title="Keep clubmates apart", description="Where that costs no rematch and no wider gap in score.")
    ] = False

    def _draw(self, job: Job, scores: dict[int, int] | None, pattern: Pattern | Literal["random"]) -> Draw:
        """Pair by `scores` if there are any, and among equals by the pattern."""
        order = list(job.players)
        if pattern == "random":
            order.sort()  # so that the seed gives the same draw whatever the tie-breaks say
            random.Random(f"{job.seed}/{job.round}").shuffle(order)
        field = self._candidates(job, order, scores or {})
        found = match_up(field, "neighbours" if pattern == "random" else pattern)
        if banned := [f"{{{one.entrant}}} and {{{two.entrant}}}" for one, two in found.pairs if forbidden(one, two)]:
            raise Refused(
                "no_legal_pairing",
                f"Round {job.round} cannot be paired without joining some who are kept apart, such as "
                f"{listed(banned, 3)}. Lift a ban, or pair it by hand.",
            )
        explainer = Explainer(job, field, found, pattern, by_score=scores is not None)
        return Draw(explainer.fixtures(), explainer.compromises(), seed=job.seed if pattern == "random" else None)

    def _candidates(self, job: Job, order: list[int], scores: dict[int, int]) -> list[Candidate]:
        apart: dict[int, set[int]] = {}
        for first, second in job.apart:
            apart.setdefault(first, set()).add(second)
        field = [
            Candidate(
                number,
                scores.get(number, 0),
                _met(job.cards[number]) if self.avoid_rematches else (),
                sum(entry.kind in _BYES for entry in job.cards[number].entries) if self.rotate_byes else 0,
                job.entrants[number].club if self.separate_clubs else None,
                frozenset(apart[number]) if number in apart else _NOBODY,
            )
            for number in order
        ]
        return sorted(field, key=lambda candidate: -candidate.score)


def _met(card: Card) -> tuple[int, ...]:
    return tuple([entry.opponent for entry in card.entries if entry.opponent is not None])


class Swiss(_Matched, frozen=True):
    """Opponents with the closest scores, or in an elimination with the same losses."""

    name: ClassVar[str] = "swiss"
    title: ClassVar[str] = "Swiss"

    within_group: Annotated[
        Literal["halves", "fold", "neighbours", "random"],
        Meta(
            title="Among those on the same score",
            description="Top half against bottom half, first against last, first against second, or by lot.",
        ),
    ] = "halves"

    @property
    def by_lot(self) -> bool:
        return self.within_group == "random"

    def pair(self, job: Job) -> Draw:
        if job.rules.general.losses:
            scores = {number: -len(job.cards[number].losses()) for number in job.players}
        else:
            scores = {number: round(job.cards[number].score) for number in job.players}
        return self._draw(job, scores, self.within_group)


class RandomDraw(_Matched, frozen=True):
    """Any opponent, by lot."""

    name: ClassVar[str] = "random"
    title: ClassVar[str] = "Random draw"

    @property
    def by_lot(self) -> bool:
        return True

    def pair(self, job: Job) -> Draw:
        return self._draw(job, None, "random")
