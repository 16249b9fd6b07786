"""What the desk does for a person, over all their entries: check-in, withdrawal and payment."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.attendance import Withdrew
from roundbook.domain.commands.identity import PersonNumber, PlayerPlace, player_at
from roundbook.domain.model.messages import Command, Context, Event, Note, Placed, Stamp
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.persons import Part
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import EntrantId, Text


def _entries(tournament: Tournament, person: int, context: Context) -> list[Part]:
    """A link for one section reaches only the entries in that section."""
    (found,) = tournament.persons([person], "person")
    return [part for part in found.entries if context.section in (None, part.section) and not part.entrant.moved_to]


def _still_playing(tournament: Tournament, person: int, context: Context) -> list[Part]:
    parts = _entries(tournament, person, context)
    return [part for part in parts if part.active and not tournament.sections[part.section].finished]


def _player_in(state: Section, number: int, index: int) -> str:
    entrant = state.entrants[number]
    players = entrant.squad.players
    who = f"{players[index].name} of " if 1 < len(players) > index else ""
    return who + entrant.person.name + (f" ({state.title})" if state.title else "")


class CheckInPerson(Command, frozen=True, tag="check_in_person"):
    """Mark a person as present in all their entries. A pair or team is present when all its players are.

    With `present` false, keep all their entries out of the pairing.
    """

    after_finish: ClassVar[bool] = True
    person: PersonNumber
    present: bool = True

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        parts = _still_playing(tournament, self.person, context)
        if not self.present:
            return [
                (part.section, PlayerCheckedIn(part.entrant.number, part.index, False))
                for part in parts
                if part.here or part.entrant.present is None
            ]
        # A partner who has checked in for another draw is in the hall for this one too.
        in_hall = {
            (part.entrant.entered_at, part.index)
            for person in tournament.people.values()
            if person.number == self.person or any(each.active and each.here for each in person.entries)
            for part in person.entries
        }
        return [
            (part.section, PlayerCheckedIn(part.entrant.number, index, True))
            for part in parts
            for index in part.entrant.squad.playing
            if (part.entrant.entered_at, index) in in_hall and not part.entrant.is_here(index)
        ]


class PlayerCheckedIn(Event, frozen=True, tag="player_checked_in"):
    entrant: int
    player: int
    present: bool

    def apply(self, state: Section, stamp: Stamp) -> Section:
        entrant = state.entrants[self.entrant]
        here = frozenset(filter(entrant.is_here, entrant.squad.playing))
        if not self.present:
            return state.with_entrant(replace(entrant, arrived=here - {self.player}, present=False))
        here |= {self.player}
        present = here.issuperset(entrant.squad.playing) or entrant.present
        return state.with_entrant(replace(entrant, arrived=here, present=present))

    def sentence(self, state: Section) -> str:
        what = "checked in" if self.present else "was marked absent"
        return f"{_player_in(state, self.entrant, self.player)} {what}."


class WithdrawPerson(Command, frozen=True, tag="withdraw_person"):
    """Withdraw every entry that a person plays in alone or in a pair. A team of more plays on."""

    after_finish: ClassVar[bool] = True
    person: PersonNumber
    reason: Text | None = None

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        return [
            (part.section, Withdrew(part.entrant.number, Note.of(self.reason)))
            for part in _still_playing(tournament, self.person, context)
            if len(part.entrant.squad.playing) <= 2
        ]


class SetPaid(Command, frozen=True, tag="set_paid"):
    """Note that a `person` has paid for all their entries, or that an `entrant` has. Only officials see it."""

    after_finish: ClassVar[bool] = True
    person: PersonNumber | None = None
    entrant: EntrantId | None = None
    player: Annotated[PlayerPlace | None, Meta(description="With `entrant`: only this one of its members.")] = None
    paid: bool = True

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        if self.person and not self.entrant and not self.player:
            parts = _entries(tournament, self.person, context)
        elif self.entrant and not self.person:
            state = tournament.section(self.section)
            entrant = state.entrant(self.entrant)
            indexes = [player_at(entrant, self.player)] if self.player else entrant.squad.playing
            parts = [Part(state.id, entrant, index) for index in indexes]
        else:
            raise Refused("who_has_paid", "Give either a `person`, or an `entrant` and perhaps a `player`.", "person")
        changed = (part for part in parts if part.paid != self.paid)
        return [(part.section, PaymentNoted(part.entrant.number, part.index, self.paid)) for part in changed]


class PaymentNoted(Event, frozen=True, tag="payment_noted"):
    entrant: int
    player: int
    paid: bool

    def apply(self, state: Section, stamp: Stamp) -> Section:
        entrant = state.entrants[self.entrant]
        paid = entrant.paid | {self.player} if self.paid else entrant.paid - {self.player}
        return state.with_entrant(replace(entrant, paid=paid))

    def sentence(self, state: Section) -> str:
        return f"{_player_in(state, self.entrant, self.player)} has {'paid' if self.paid else 'not paid'}."


def payments_carried(entrant: Entrant, number: int) -> list[Event]:
    """What keeps an entrant's payments when they are entered in another section under `number`."""
    return [PaymentNoted(number, at, True) for at, index in enumerate(entrant.squad.playing) if index in entrant.paid]
