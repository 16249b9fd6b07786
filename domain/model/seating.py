"""How a sport seats a round."""

from __future__ import annotations

from typing import TYPE_CHECKING

from roundbook.domain.model.refusal import Refused

if TYPE_CHECKING:
    from roundbook.domain.model.draw import Draw, Fixture
    from roundbook.domain.model.matches import Round
    from roundbook.domain.model.pairing import Job
    from roundbook.domain.model.section import Section


class SeatingPlan:
    """As it stands, each match has two sides and one table. Bridge overrides it for its boards, halves and triples."""

    __slots__ = ()

    def draw(self, job: Job) -> Draw:
        """Pair a round. A sport may set some entrants aside first, as bridge does for a triple."""
        return job.rules.pairing.pair(job)

    def arrange(self, state: Section, number: int, draw: Draw) -> Draw:
        """Complete the draw for round `number` with tables, boards, halves or triples, where the sport has them."""
        for fixture in draw.fixtures:
            if len(fixture.sides) > 2:
                raise Refused("bad_pairing", "A match has two sides, and a bye has one.", "matches")
        return draw

    def arrange_late(self, state: Section, played: Round, fixture: Fixture) -> Fixture:
        """Complete, or refuse, a match added to a published round."""
        return fixture

    def segment_done(self, state: Section, played: Round) -> bool:
        """Whether the last result of the present half is in."""
        return False
