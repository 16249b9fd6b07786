"""A change of players that holds from a given round, and leaves earlier rounds to those who played them."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.messages import Event, Stamp
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Member, Spell, Squad, person_number
from roundbook.domain.model.words import listed

_FOR_GOOD = 10**9
"""The last round of the spell that has no end."""


def next_to_play(state: Section, entrant: int) -> int:
    """The round after the last one in which an entrant has begun a match.

    A team's line-ups record who played, and a league is played in any order, so for a team it is its first open round.
    """
    waiting = (match.round for match in state.open_matches() if entrant in match.sides and not match.begun)
    if state.rules.sport.has_line_ups and (first := next(waiting, None)):
        return first
    for played in reversed(state.rounds):
        for match in state.matches_of(played):
            if entrant in match.sides and (match.begun or match.status in ("finished", "adjourned")):
                return played.number + 1
    return 1


def implied_substitution(state: Section, entrant: Entrant, members: Sequence[Member], name: str) -> list[Event]:
    """The event for an edit that changes who plays after play has begun. None if it only mends or completes names."""
    squad = entrant.squad
    if not entrant.person.members or not members or tuple(members) == entrant.person.members:
        return []
    found = squad.recognise(members)
    completes = len(squad.playing) == 1 and squad.playing[0] in found
    if completes or tuple(found) == squad.playing or (first := next_to_play(state, entrant.number)) == 1:
        return []
    playing: list[int] = []
    for nth, (member, index) in enumerate(zip(members, found, strict=True)):
        if index is None:
            squad, index = squad.taking_in(member, person_number(state.position + 1, nth))
        playing.append(index)
    first = max(first, squad.former[-1].until + 1) if squad.former else first
    return [substituted(entrant, squad, first, None, lambda spell: Spell(spell.until, name, tuple(playing)))]


def substituted(
    entrant: Entrant, squad: Squad, first: int, last: int | None, change: Callable[[Spell], Spell]
) -> "Substituted":
    """Change the spells from round `first` to `last`, cutting those that reach beyond, and join those left alike."""
    known = [*squad.former, Spell(_FOR_GOOD, entrant.person.name, squad.playing)]
    spells: list[Spell] = []
    for until in sorted({first - 1, last or _FOR_GOOD, *(spell.until for spell in known)} - {0}):
        spell = replace(next(each for each in known if until <= each.until), until=until)
        spell = change(spell) if first <= until <= (last or _FOR_GOOD) else spell
        if spells and replace(spells[-1], until=until) == spell:
            spells.pop()
        spells.append(spell)
    after = replace(squad, playing=spells[-1].playing, former=tuple(spells[:-1]))
    return Substituted(entrant.number, first, last, NewSquad(spells[-1].name, after))


class NewSquad(Struct, frozen=True):
    name: str
    squad: Squad


class Substituted(Event, frozen=True, tag="substituted"):
    entrant: int
    round: int
    until: int | None = None
    details: NewSquad | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        if self.details is None:
            return state
        entrant, squad = state.entrants[self.entrant], self.details.squad
        own = replace(entrant.person, name=self.details.name, members=squad.members(squad.playing))
        return state.with_entrant(replace(entrant, person=own, squad=squad))

    def sentence(self, state: Section) -> str:
        entrant = state.entrants[self.entrant]
        span = f"in rounds {self.round} to {self.until}" if self.until else f"from round {self.round}"
        when = f"in round {self.round}" if self.until == self.round else span
        if self.details is None:
            return f"{entrant.person.name} changed its players {when}."
        names = listed((each.name for each in entrant.members_in(self.round)), 64)
        return f"{names} play as {entrant.name_in(self.round)} {when}. Other rounds stay with those who played them."
