"""The director's say in who has a place: a stand-by has none, and a leaver may be kept in."""

from msgspec.structs import replace

from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, because
from roundbook.domain.model.people import Standing
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Text
from roundbook.domain.ranking.ranker import Ranking

_RULINGS = {
    "by_rules": "has a place or none as the rules say",
    "stand_by": "plays as a stand-by, without a place",
    "kept_in": "keeps a place despite leaving",
}


class SetStanding(Command, frozen=True, tag="set_standing"):
    """Make an entrant a stand-by, who plays without a place, or keep in one who left after half for a good reason.

    `by_rules` takes either back.
    """

    entrant: EntrantId
    standing: Standing
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        entrant = state.entrant(self.entrant)
        if entrant.standing == self.standing:
            return []
        if self.standing == "kept_in":
            card = Ranking(state.with_entrant(replace(entrant, standing="kept_in"))).field.cards[entrant.number]
            if card.no_place:
                detail = f"{entrant.person.name} cannot be kept in: only someone who played at least half can be."
                raise Conflict("played_too_little", f"{detail} If they are playing on, reinstate them.", "standing")
        return [StandingSet(entrant.number, self.standing, Note.of(self.reason))]


class StandingSet(Event, frozen=True, tag="standing_set"):
    entrant: int
    standing: Standing
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state.with_entrant(replace(state.entrants[self.entrant], standing=self.standing))

    def sentence(self, state: Section) -> str:
        return f"{state.name_of(self.entrant)} {_RULINGS[self.standing]}.{because(self.details)}"
