"""The command that puts one player in the place of another."""

import re
from collections.abc import Sequence

from roundbook.domain.commands.entries import EditEntrant
from roundbook.domain.commands.substitution import next_to_play, substituted
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Member, Spell, Squad, mean_rating, name_words, person_number
from roundbook.domain.model.values import EntrantId, Name, RoundNumber, required
from roundbook.domain.model.words import listed


class Substitute(Command, frozen=True, tag="substitute"):
    """Put `by` in the place of a `member` of a pair or team, from a `round` onwards or `until` a later one.

    The default round is the first that they have not begun. A `name` made of the players' names follows by itself.
    """

    entrant: EntrantId
    member: Name
    by: Member
    round: RoundNumber | None = None
    until: RoundNumber | None = None
    name: Name | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        entrant = state.entrant(self.entrant)
        if not entrant.person.members:
            mend = "For a pair or a team, give its `members` first. For one player, withdraw them and enter the other."
            raise Refused("no_members", f"{entrant.person.name} has no members listed. {mend}", "entrant")
        first = self.round or next_to_play(state, entrant.number)
        if self.until is not None and self.until < first:
            raise Refused("bad_rounds", f"It would end before it begins, in round {first}. Raise `until`.", "until")
        if (last := state.rules.general.rounds) and first > last:
            raise Refused("bad_rounds", f"The last round is {last}. Say from which `round` they played.", "round")
        leaving = self._leaving(entrant, first)
        by = self.by.tidied("by")
        squad, coming = entrant.squad.taking_in(by, person_number(state.position + 1))
        if coming == leaving:
            raise Refused("same_player", f"{by.name} has that place already. To mend a name, edit the entrant.", "by")
        name = None if self.name is None else required(self.name, "name")
        swap = {leaving: coming, coming: leaving}

        def change(spell: Spell) -> Spell:
            if leaving not in spell.playing:
                return spell
            gone = squad.players[leaving].name
            own = spell.name if coming in spell.playing else _renamed(spell.name, gone, by.name, squad, spell.playing)
            return Spell(spell.until, name or own, tuple(swap.get(index, index) for index in spell.playing))

        event = substituted(entrant, squad, first, self.until, change)
        if first > 1 or self.until is not None:
            return [event]
        # Whoever leaves never played, so the entry's rating and categories are those of the new players.
        after = event.apply(state, Stamp(state.position + 1, context.now, context.actor))
        rating = entrant.rating
        if rating == _mean_of_pair(entrant):
            rating = _mean_of_pair(after.entrants[entrant.number])
        return [event, *EditEntrant(entrant=self.entrant, rating=rating).decide(after, context)]

    def _leaving(self, entrant: Entrant, first: int) -> int:
        squad = entrant.squad
        playing = squad.playing_in(first)
        for index in playing:
            if name_words(squad.players[index].name) == name_words(self.member):
                return index
        names = listed((each.name for each in squad.members(playing)), 64)
        detail = f'"{self.member}" does not play for {entrant.person.name} in round {first}. They are: {names}.'
        raise Unknown("unknown_member", detail, "member")


def _mean_of_pair(entrant: Entrant) -> int | float | None:
    """The rating that a pair gets when it is entered from the register. None unless both players have one."""
    ratings = [each.rating for each in entrant.person.members if each.rating is not None]
    return mean_rating(ratings) if len(ratings) == len(entrant.person.members) == 2 else None


def _renamed(name: str, gone: str, coming: str, squad: Squad, playing: Sequence[int]) -> str:
    """An entrant's name with one player's in place of another's, if it is made of all its players' names."""
    words = set(name_words(name))
    if any(words.isdisjoint(name_words(each.name)) for each in squad.members(playing)):
        return name
    for old, new in ((gone, coming), (_surname(gone), _surname(coming))):
        pattern = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
        if len(found := list(pattern.finditer(name))) == 1:
            return f"{name[: found[0].start()]}{new}{name[found[0].end() :]}"
    return name


def _surname(name: str) -> str:
    return name.partition(",")[0] if "," in name[1:] else name.split()[-1]
