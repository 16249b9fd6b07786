"""A team gives up a knockout match. The IMPs stand as they are, and the other team goes through."""

from msgspec.structs import replace

from roundbook.domain.commands.results import check_open, guarded_match
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, with_reason
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, MatchId, Text
from roundbook.domain.sports.bridge.commands.lines import with_play
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.sport import bridge_of

_CONCEDED = phrase("event.conceded", "{0:name} conceded {1}.")
_TAKEN_BACK = phrase("event.not_conceded", "The concession was taken back in {0}.")


class Concede(Command, frozen=True, tag="concede"):
    """Record that a team gives up a knockout match after a segment. `void_result` takes that back."""

    match: MatchId
    entrant: EntrantId
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match, entrant = guarded_match(state, context, self.match), state.entrant(self.entrant)
        check_open(state, match, context.role)
        if (plan := bridge_of(state, match).parts) is None:
            raise Refused("no_parts", "Only a knockout match in segments can be conceded. Record a forfeit.", "match")
        if entrant.number not in match.sides:
            raise Refused("not_in_match", f"{entrant.person.name} does not play in {state.title_of(match)}.", "entrant")
        if plan.parts_of(match)[0].result is None:
            detail = f"The first segment of match {match.id} is not in yet. Enter it first, or record a forfeit."
            raise Conflict("no_result", detail, "match")
        return [Conceded(match.id, entrant.number, Note.of(self.reason))]


class Conceded(Event, frozen=True, tag="conceded"):
    match: str
    by: int | None
    """`None` takes a concession back."""
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        return with_play(state, match, replace(play_of(match), conceded=self.by), stamp)

    def sentence(self, state: Section) -> Words:
        title = state.match_words(state.matches[self.match])
        return with_reason(_CONCEDED(self.by, title) if self.by else _TAKEN_BACK(title), self.details)
