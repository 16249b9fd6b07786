"""Who is there to be paired: check-in, withdrawal and return, requested byes, and who may not meet."""

from msgspec.structs import replace

from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, with_reason
from roundbook.domain.model.people import ByeWorth, Entrant, RequestedBye
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, RoundNumber, Text

_BYES = {
    "free": phrase("event.free_bye", "{0:name} has the pairing's bye in round {1}."),
    "full": phrase("event.full_bye", "{0:name} has a full-point bye in round {1}."),
    "half": phrase("event.half_bye", "{0:name} has a half-point bye in round {1}."),
    "zero": phrase("event.zero_bye", "{0:name} has a zero-point bye in round {1}."),
}
_WITHDREW = phrase("event.withdrew", "{0:name} withdrew.")
_RETURNED = phrase("event.returned", "{0:name} returned to the tournament.")
_CHECKED_IN = phrase("event.checked_in", "{0:name} checked in.")
_ABSENT = phrase("event.absent", "{0:name} was marked absent, and is not paired until checked in.")


def excuse(entrant: Entrant, round_number: int) -> str | None:
    """Why someone cannot be put in a round even by hand."""
    if entrant.removed:
        return "is no longer entered"
    if entrant.withdrawn:
        return "has withdrawn"
    return f"has asked for a bye in round {round_number}" if entrant.bye_in(round_number) else None


def expected(state: Section, entrant: Entrant) -> bool:
    """Whether check-in lets the pairing include them."""
    return not state.rules.general.check_in if entrant.present is None else entrant.present


class CheckIn(Command, frozen=True, tag="check_in"):
    """Mark an entrant as present. With `present` false, undo that and keep them out of the pairing."""

    entrant: EntrantId
    present: bool = True

    def decide(self, state: Section, context: Context) -> list[Event]:
        entrant = state.entrant(self.entrant)
        is_so = entrant.present == self.present and (self.present or not entrant.arrived)
        return [] if is_so else [CheckedIn(entrant.number, self.present)]


class CheckedIn(Event, frozen=True, tag="checked_in"):
    entrant: int
    present: bool

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state.with_entrant(replace(state.entrants[self.entrant], present=self.present, arrived=frozenset()))

    def sentence(self, state: Section) -> Words:
        return (_CHECKED_IN if self.present else _ABSENT)(self.entrant)


class Withdraw(Command, frozen=True, tag="withdraw"):
    """Leave an entrant out of later rounds. Results stand, and a match in play still needs one."""

    entrant: EntrantId
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        entrant = state.entrant(self.entrant)
        return [] if entrant.withdrawn else [Withdrew(entrant.number, Note.of(self.reason))]


class Withdrew(Event, frozen=True, tag="withdrew"):
    entrant: int
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state.with_entrant(replace(state.entrants[self.entrant], withdrawn_after=len(state.rounds)))

    def sentence(self, state: Section) -> Words:
        return with_reason(_WITHDREW(self.entrant), self.details)


class Reinstate(Command, frozen=True, tag="reinstate"):
    """Bring back an entrant who withdrew, with their seed and results."""

    entrant: EntrantId

    def decide(self, state: Section, context: Context) -> list[Event]:
        entrant = state.entrant(self.entrant)
        if entrant.moved_to:
            detail = f'{entrant.person.name} has moved to the section "{entrant.moved_to}". Move them back from there.'
            raise Conflict("already_moved", detail, "entrant")
        return [Reinstated(entrant.number)] if entrant.withdrawn else []


class Reinstated(Event, frozen=True, tag="reinstated"):
    entrant: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state.with_entrant(replace(state.entrants[self.entrant], withdrawn_after=None, moved_to=None))

    def sentence(self, state: Section) -> Words:
        return _RETURNED(self.entrant)


class RequestBye(Command, frozen=True, tag="request_bye"):
    """Excuse an entrant from a round (by default the next), or give points for one that they missed."""

    entrant: EntrantId
    round: RoundNumber | None = None
    worth: ByeWorth = "half"

    def decide(self, state: Section, context: Context) -> list[Event]:
        if state.rules.pairing.graph(2):
            raise Refused("fixed_by_the_draw", "A knockout has no byes on request. Postpone the match, or withdraw.")
        entrant, number = state.entrant(self.entrant), self.round or len(state.rounds) + 1
        pairing = state.rules.pairing
        exists = number <= len(state.rounds) or pairing.surely_has_round(state, number)
        if not exists and number > (last := pairing.total_rounds(state) or context.limits.rounds):
            raise Refused("no_such_round", f"There is no round {number}: the last is round {last}.", "round")
        if entrant.withdrawn and number > len(state.rounds):
            raise Conflict("not_available", f"{entrant.person.name} has withdrawn. Reinstate them first.", "entrant")
        if number <= len(state.rounds):
            for match in state.matches_of(state.round(number)):
                if entrant.number in match.sides:
                    detail = f"{entrant.person.name} is in {state.title_of(match)}. Cancel that match first."
                    raise Conflict("already_paired", detail, "round")
        old = entrant.bye_in(number)
        return [] if old and old.worth == self.worth else [ByeRequested(entrant.number, number, self.worth)]


class ByeRequested(Event, frozen=True, tag="bye_requested"):
    entrant: int
    round: int
    worth: ByeWorth

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return _with_bye(state, self.entrant, self.round, RequestedBye(self.round, self.worth, stamp.position))

    def sentence(self, state: Section) -> Words:
        return _BYES[self.worth](self.entrant, self.round)


class CancelBye(Command, frozen=True, tag="cancel_bye"):
    """Take back a requested bye (by default the next round's)."""

    entrant: EntrantId
    round: RoundNumber | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        entrant, number = state.entrant(self.entrant), self.round or len(state.rounds) + 1
        return [ByeCancelled(entrant.number, number)] if entrant.bye_in(number) else []


class ByeCancelled(Event, frozen=True, tag="bye_cancelled"):
    entrant: int
    round: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return _with_bye(state, self.entrant, self.round)

    def sentence(self, state: Section) -> str:
        return f"The bye of {state.name_of(self.entrant)} in round {self.round} was taken back."


def _with_bye(state: Section, number: int, round_number: int, *new: RequestedBye) -> Section:
    entrant = state.entrants[number]
    others = (bye for bye in entrant.byes if bye.round != round_number)
    return state.with_entrant(replace(entrant, byes=(*others, *new)))


class KeepApart(Command, frozen=True, tag="keep_apart"):
    """Forbid the pairing to match two entrants. With `apart` false, allow it again."""

    entrants: tuple[EntrantId, EntrantId]
    apart: bool = True

    def decide(self, state: Section, context: Context) -> list[Event]:
        low, high = sorted(state.numbers(self.entrants, "entrants"))
        return [] if ((low, high) in state.apart) == self.apart else [KeptApart((low, high), self.apart)]


class KeptApart(Event, frozen=True, tag="kept_apart"):
    entrants: tuple[int, int]
    apart: bool

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, apart=state.apart | {self.entrants} if self.apart else state.apart - {self.entrants})

    def sentence(self, state: Section) -> str:
        return f"{state.names_of(self.entrants)} {'may not meet' if self.apart else 'may meet again'}."
