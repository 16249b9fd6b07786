"""Erasing a person's details, in every section. Bodies name people by number only, so chain and ranking stand."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.entries import EntrantEdited
from roundbook.domain.commands.identity import PersonNumber
from roundbook.domain.commands.traces import Noted, Search, noted_in
from roundbook.domain.model.messages import Command, Context, Event, Placed, Role, Stamp
from roundbook.domain.model.people import NAMELESS_PLAYER, Details, Entrant
from roundbook.domain.model.persons import Part, Person, numbers_in
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Player, Squad
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import EntrantId, Name, Position
from roundbook.domain.model.words import listed


class Erase(Command, frozen=True, tag="erase"):
    """Remove for good a person's details in every section, the notes on their matches, and any text with their name.

    That covers the producer's caption, the names on links, and entries that were removed or undone.

    Name a `person`, or an `entrant` for all its players, or an `entrant` and one `member`.
    In place of `entrant`, `entry` is the position of the event that entered them, even if it was undone.
    A pair or team keeps its other players. `positions` names further events whose text is to go, such as one that
    used a nickname.
    """

    role: ClassVar[Role] = Role.ORGANISER
    after_finish: ClassVar[bool] = True
    entrant: EntrantId | None = None
    member: Name | None = None
    person: PersonNumber | None = None
    entry: Position | None = None
    positions: Annotated[tuple[Position, ...], Meta(max_length=1000)] = ()

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        if [self.entrant, self.person, self.entry].count(None) != 2 or (self.member and self.person):
            raise Refused("whom_to_erase", "Give either a `person`, or an `entrant` and perhaps a `member`.", "entrant")
        if beyond := [position for position in self.positions if position > tournament.position]:
            detail = f"The log ends at {tournament.position}, before {beyond[0]}."
            raise Unknown("unknown_position", detail, "positions")
        log = [*context.log, *context.batch]
        noted, people = noted_in(log, tournament.first.rules.book), tournament.people
        search = Search(tournament, noted, self._parts(tournament, people, noted))
        gone = {position for each in log for position in each.event.erased_positions()}
        if not (erases := tuple(sorted(search.positions(log, self.positions) - gone))):
            return []
        planned: list[Placed] = []
        for section, entrant, indexes in search.standing():
            numbers = numbers_in(people, section, entrant.number)
            planned += [(section, each) for each in _without(entrant, {at: numbers[at] for at in indexes}, erases)]
            erases = ()
        return planned or [(tournament.first.id, DetailsErased(0, erases))]

    def _parts(self, tournament: Tournament, people: dict[int, Person], noted: Sequence[Noted]) -> list[Part]:
        """Every part that those who are named have in any entry."""
        if self.person:
            return list(tournament.persons([self.person], "person")[0].parts)
        section, entrant = self._entry(tournament, self.entrant, noted) if self.entrant else self._entered(noted)
        players = entrant.squad.players
        named = [
            Part(section, entrant, at)
            for at, each in enumerate(players)
            if each.name and self.member in (None, each.name)
        ]
        if self.member and not (named and (entrant.person.members or len(players) > 1)):
            names = listed((each.name for each in entrant.person.members), 64) or "none listed"
            detail = f'"{self.member}" is not a player of {entrant.person.name}. They are: {names}.'
            raise Unknown("unknown_member", detail, "member")
        wanted = {(entrant.entered_at, part.index) for part in named}
        theirs = (
            person for person in people.values() if any((p.entrant.entered_at, p.index) in wanted for p in person.parts)
        )
        return [*named, *(part for person in theirs for part in person.parts)]

    def _entered(self, noted: Sequence[Noted]) -> tuple[str, Entrant]:
        """The entry at the position `entry`, as it last stood with the `member` in it."""
        for each in reversed(noted):
            for entrant in each.entrants:
                names = [player.name for player in entrant.squad.players]
                if entrant.entered_at == self.entry and self.member in (None, *names):
                    return each.recorded.section, entrant
        raise Unknown("unknown_entry", f"The log holds no such entry at position {self.entry}.", "entry")

    def _entry(self, tournament: Tournament, entrant_id: str, noted: Sequence[Noted]) -> tuple[str, Entrant]:
        """An entry that was removed or undone has no id any more, but its details are still in the log."""
        state = tournament.section(self.section)
        if entrant_id not in state.ids:
            for each in reversed(noted):
                section = each.recorded.section
                for entrant in each.entrants if section == state.id or section not in tournament.sections else ():
                    if entrant.person.id == entrant_id:
                        return section, entrant
        return state.id, state.entrant(entrant_id)


def _without(entrant: Entrant, numbers: dict[int, int], erases: tuple[int, ...]) -> list[Event]:
    """An entry loses all its details in the log, and gets back those of the players who stay.

    `numbers` has the person's number for each index in the squad that goes.
    """
    own, squad, nobody = entrant.person, entrant.squad, Details.erased(entrant.number)
    going = _words_of(squad.players[index].name for index in numbers)
    whole = all(index in numbers or each.erased or not each.name for index, each in enumerate(squad.players))
    alone = not own.members and any(index in numbers for index in squad.playing)

    def without(name: str) -> str:
        return nobody.name if whole or alone or going.search(name) else name

    for index in () if own.members else squad.playing:
        # A pair that was entered by its name alone stands as one player, beside those whom its line-ups name.
        if (name := without(own.name)) != own.name:
            squad = squad.with_player(index, replace(squad.players[index], name=name, member_id="", player_id=""))
    for index, number in numbers.items():
        squad = squad.with_player(
            index, Player(str(NAMELESS_PLAYER) if own.members else nobody.name, "", number, True, erased=True)
        )
    squad = replace(squad, former=tuple(replace(spell, name=without(spell.name)) for spell in squad.former))
    erased = DetailsErased(entrant.number, erases, squad)
    if whole or alone or entrant.removed:
        return [erased]
    name = without(own.name)
    if name != own.name and len(own.members) == 2:  # A pair that was named after its players keeps the partner's name.
        name = " & ".join("…" if squad.players[at].erased else squad.players[at].name for at in squad.playing)[:200]
    kept = replace(
        own,
        id=nobody.id if going.search(own.id.replace("_", " ")) else own.id,
        name=name,
        contact="",
        member_id="" if any(_holds_id(own.member_id, entrant.squad.players[at]) for at in numbers) else own.member_id,
        members=squad.members(squad.playing) if own.members else (),
    )
    fields = entrant.rating, entrant.club, entrant.categories, entrant.qualifies, entrant.table
    return [erased, EntrantEdited(entrant.number, *fields, kept)]


def _holds_id(text: str, player: Player) -> bool:
    return bool(player.member_id) and player.member_id in text


def _words_of(names: Iterable[str]) -> re.Pattern[str]:
    words = [word for name in names for word in re.findall(r"\w+", name)]
    return re.compile("|".join(rf"\b{word}\b" for word in words) or "(?!)", re.IGNORECASE)


class DetailsErased(Event, frozen=True, tag="details_erased"):
    """The store deletes the details at `erases` with this event, and the state is then rebuilt from what is left.

    Its own details are the squad without the erased names, so that everyone keeps their number and their rounds.
    """

    entrant: int
    """0 for an entry that is no longer in the tournament."""
    erases: tuple[int, ...]
    details: Squad | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        if not self.entrant:
            return state
        entrant, nobody = state.entrants[self.entrant], Details.erased(self.entrant)
        if not entrant.removed:
            state = replace(state, ids=state.ids.discard(entrant.person.id).insert(nobody.id, self.entrant))
        return state.with_entrant(replace(entrant, person=nobody, squad=self.details or entrant.squad))

    def sentence(self, state: Section) -> str:
        whose = f"entrant {self.entrant}" if self.entrant else "an entry that had been taken back"
        return f"The personal details of {whose} were erased."

    def erased_positions(self) -> tuple[int, ...]:
        return self.erases
