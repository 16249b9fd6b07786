"""Who plays the rubbers of a tie."""

from collections import Counter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.results import guarded_match
from roundbook.domain.model.changes import Change
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import name_words
from roundbook.domain.model.values import EntrantId, MatchId, Name
from roundbook.domain.model.words import listed
from roundbook.domain.sports.racket.sport import RacketSport
from roundbook.domain.sports.racket.ties import place_in

Players = Annotated[tuple[Name, ...], Meta(max_length=2)]


class NamePlayers(Command, frozen=True, tag="name_players"):
    """Say which of a team's members play in a tie, by letter or rubber: `{"A": ["Ana"], "Doubles": ["Ana", "Bo"]}`.

    A letter or rubber that is left out keeps its players, and an empty list clears them.
    """

    match: MatchId
    entrant: EntrantId
    players: Annotated[dict[Name, Players], Meta(min_length=1, max_length=50)]

    def decide(self, state: Section, context: Context) -> list[Event]:
        match, team = guarded_match(state, context, self.match), state.entrant(self.entrant)
        sport = state.sport_of(match)
        if not isinstance(sport, RacketSport) or (tie := sport.parts) is None:
            raise Refused("no_parts", f"Match {match.id} is not a tie of several rubbers. Set the rule `tie`.", "match")
        if team.number not in match.sides:
            raise Refused("not_in_match", f"{team.person.name} does not play in {state.title_of(match)}.", "entrant")
        side = match.sides.index(team.number)
        places = [place_in(rubber, side) for rubber in tie.rubbers]
        if unknown := next((place for place in self.players if place not in places), None):
            detail = f'{team.person.name} has no "{unknown}" in this tie. It has {", ".join(dict.fromkeys(places))}.'
            raise Refused("unknown_place", detail, "players")
        named = {place: _indexes(team, match.round, names) for place, names in self.players.items()}
        old = tuple(part.players[side] if part.players else () for part in tie.parts_of(match))
        new = tuple(named.get(place, before) for place, before in zip(places, old, strict=True))
        letters = {place: own for place, own, rubber in zip(places, new, tie.rubbers, strict=True) if "-" in rubber}
        _check_at_most(team, list(letters.values()), 1, "can have only one letter")
        if sport.tie == "sudirman":
            _check_at_most(team, list(new), 2, "can play at most two rubbers")
        return [] if new == old else [PlayersNamed(match.id, team.number, new)]


def _indexes(team: Entrant, round_number: int, names: tuple[str, ...]) -> tuple[int, ...]:
    squad, found = team.squad, list[int]()
    playing = squad.playing_in(round_number)
    for name in names:
        same = (at for at in playing if at not in found and name_words(squad.players[at].name) == name_words(name))
        if (index := next(same, None)) is None:
            members = listed(each.name for each in squad.members(playing))
            detail = f"{name} is named twice, or is not a member of {team.person.name} ({members})."
            raise Refused("not_a_member", f"{detail} Check the name, or add them to the team.", "players")
        found.append(index)
    return tuple(found)


def _check_at_most(team: Entrant, places: list[tuple[int, ...]], most: int, rule: str) -> None:
    for index, count in Counter(index for own in places for index in own).items():
        if count > most:
            raise Refused("plays_too_often", f"{team.squad.players[index].name} {rule}. Name another.", "players")


class PlayersNamed(Event, frozen=True, tag="players_named"):
    match: str
    team: int
    players: tuple[tuple[int, ...], ...]
    """For each rubber, indexes in the team's squad."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match, team = state.matches[self.match], state.entrants[self.team]
        for number, own in enumerate(self.players, 1):
            record = match.part(number)
            both = list(record.players or ((), ()))
            both[match.sides.index(self.team)] = own
            match = match.with_part(replace(record, players=tuple(both)))
        named = {index for own in self.players for index in own}
        seated = (replace(each, seated=True) if at in named else each for at, each in enumerate(team.squad.players))
        return state.with_entrant(replace(team, squad=replace(team.squad, players=tuple(seated)))).with_match(match)

    def sentence(self, state: Section) -> str:
        return f"{state.name_of(self.team)} named its players for {state.title_of(state.matches[self.match])}."

    def depends_on(self, change: Change) -> bool:
        return self.team in change.entrants or super().depends_on(change)
