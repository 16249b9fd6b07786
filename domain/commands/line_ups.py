"""Who plays a team's boards or rubbers.

A line-up that is sent is kept apart from its match, where no view or file reads it. Publishing puts it in the parts.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.results import guarded_match
from roundbook.domain.model.changes import Change
from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.matches import LineUp, Match, SentLineUp
from roundbook.domain.model.messages import Command, Context, Event, Role, Stamp
from roundbook.domain.model.parts import PartsPlan
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import name_words
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import EntrantId, MatchId, Name, RoundNumber
from roundbook.domain.model.words import counted, listed

_OTHER_TEAM = phrase("refusal.other_team", "This link is not for {0}. Ask the director.")
_FINAL = phrase("refusal.line_ups_final", "The line-ups of {0} are final. Only the director can change them now.")
_NOT_A_MEMBER = phrase(
    "refusal.not_a_member",
    "{0} is named twice, or is not a member of {1} ({2}). Check the name, or add them to the team.",
)

Players = Annotated[tuple[Name, ...], Meta(max_length=2)]


def line_up_plan(state: Section, match: Match) -> PartsPlan | None:
    """The plan of a match, if its teams name players for its parts."""
    plan = state.sport_of(match).parts
    return plan if plan and plan.places(0) and len(match.sides) == 2 else None


def _plan_for(state: Section, match: Match) -> PartsPlan:
    if (plan := line_up_plan(state, match)) is None:
        detail = f"Match {match.id} has no boards or rubbers. Use a preset for teams, or set the rule `tie`."
        raise Refused("no_parts", detail, "match")
    return plan


def sent_by(state: Section, match: Match, team: int) -> SentLineUp | None:
    """A team's line-up that waits to be published."""
    return next((each for each in state.line_ups.get(match.id, ()) if each.team == team), None)


def line_up_of(state: Section, match: Match, plan: PartsPlan, side: int) -> LineUp:
    """A side's players for each part: as sent or published, or else the usual ones."""
    team, count = state.entrants[match.sides[side]], len(plan.places(side))
    if match.line_ups_out:
        known = tuple((match.part(n).players or ((), ()))[side] for n in range(1, count + 1))
    elif sent := sent_by(state, match, team.number):
        known = sent.players
    else:
        known = plan.usual_line_up(team, match)
    return (*known, *[()] * count)[:count]


class NamePlayers(Command, frozen=True, tag="name_players"):
    """Send a team's line-up, by board, letter or rubber: `{"1": ["Ana"]}`, `{"A": ["Ana"], "Doubles": ["Ana", "Bo"]}`.

    A place that is left out keeps its players, and an empty list clears it. The team's captain may send it too, until
    it is published.
    """

    match: MatchId
    entrant: EntrantId
    players: Annotated[dict[Name, Players], Meta(min_length=1, max_length=100, examples=[{"A": ["Ana Lind"]}])]

    def check(self, tournament: Tournament, context: Context) -> None:
        super().check(tournament, context if context.team is None else replace(context, role=Role.DIRECTOR))

    def decide(self, state: Section, context: Context) -> list[Event]:
        match, team = guarded_match(state, context, self.match), state.entrant(self.entrant)
        if context.team not in (None, team.number):
            raise Forbidden("other_team", _OTHER_TEAM(team.person.name), "entrant")
        plan = _plan_for(state, match)
        if team.number not in match.sides:
            raise Refused("not_in_match", f"{team.person.name} does not play in {state.title_of(match)}.", "entrant")
        if context.team is not None and (match.line_ups_out or not match.open):
            raise Conflict("line_ups_published", _FINAL(state.match_words(match)), "match")
        side = match.sides.index(team.number)
        old = line_up_of(state, match, plan, side)
        new = self._changed(team, match, plan, side, old)
        if match.line_ups_out:
            return [] if new == old else [PlayersNamed(match.id, team.number, new)]
        if new == old and sent_by(state, match, team.number):
            return []
        sent = LineUpSent(match.id, team.number, new)
        both = sent_by(state, match, match.sides[1 - side]) and state.rules.general.line_ups == "when_both_are_in"
        return [sent, *(publication(after(state, [sent]), match) if both else ())]

    def _changed(self, team: Entrant, match: Match, plan: PartsPlan, side: int, old: LineUp) -> LineUp:
        places = plan.places(side)
        for place, names in self.players.items():
            if place not in places:
                detail = f'{team.person.name} has no "{place}" here. It has {", ".join(dict.fromkeys(places))}.'
                raise Refused("unknown_place", detail, "players")
            if names and len(names) not in (sizes := plan.players_for(place)):
                detail = f'"{place}" takes {counted(sizes[0], "player")}, not {len(names)}. Change it, or clear it.'
                raise Refused("wrong_number_of_players", detail, "players")
        named = {place: _indexes(team, match.round, names) for place, names in self.players.items()}
        new = tuple(named.get(place, before) for place, before in zip(places, old, strict=True))
        plan.check_line_up(team, match, new)
        return new


def _indexes(team: Entrant, round_number: int, names: tuple[str, ...]) -> tuple[int, ...]:
    squad, found = team.squad, list[int]()
    playing = squad.playing_in(round_number)
    for name in names:
        same = [at for at in playing if at not in found and name_words(squad.players[at].name) == name_words(name)]
        if not same:
            members = listed(each.name for each in squad.members(playing))
            raise Refused("not_a_member", _NOT_A_MEMBER(name, team.person.name, members), "players")
        found.append(next((at for at in same if squad.players[at].name == name), same[0]))
    return tuple(found)


class PublishLineUps(Command, frozen=True, tag="publish_line_ups"):
    """Show everyone the line-ups of one `match`, or of a `round`: by default the current one.

    A match's first result does this too. A chess team that has sent none plays the top of its roster.
    """

    match: MatchId | None = None
    round: RoundNumber | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        if self.match and self.round:
            raise Refused("bad_choice", "Give either `match` or `round`.", "round")
        if self.match:
            _plan_for(state, match := guarded_match(state, context, self.match))
            return publication(state, match)
        matches = state.matches_of(state.round(self.round or current_number(state) or 1))
        return [event for match in matches if match.open for event in publication(state, match)]


def publication(state: Section, match: Match) -> list[Event]:
    """The events that publish a match's line-ups, if it has any that are still hidden."""
    if match.line_ups_out or (plan := line_up_plan(state, match)) is None:
        return []
    first, second = (line_up_of(state, match, plan, side) for side in (0, 1))
    for number, players in zip(match.sides, (first, second), strict=True):
        team = state.entrants[number]
        if not {index for own in players for index in own} <= set(team.squad.playing_in(match.round)):
            detail = f"The line-up of {team.person.name} names someone who has left the team. Have it sent again."
            raise Conflict("not_a_member", detail, "match")
    return [LineUpsPublished(match.id, match.sides, (first, second))]


def after(state: Section, events: Sequence[Event]) -> Section:
    """The section as it will be once these events are recorded."""
    for event in events:
        state = event.apply(state, Stamp(state.position + 1, state.time, ""))
    return state


class LineUpSent(Event, frozen=True, tag="line_up_sent"):
    match: str
    team: int
    players: LineUp

    def apply(self, state: Section, stamp: Stamp) -> Section:
        others = (each for each in state.line_ups.get(self.match, ()) if each.team != self.team)
        sent = (*others, SentLineUp(self.team, self.players))
        return replace(state, line_ups=state.line_ups.insert(self.match, sent))

    def sentence(self, state: Section) -> str:
        return f"{state.name_of(self.team)} sent its line-up for {state.title_of(state.matches[self.match])}."

    def depends_on(self, change: Change) -> bool:
        return self.team in change.entrants or super().depends_on(change)


class PlayersNamed(Event, frozen=True, tag="players_named"):
    """A change to a line-up that is public."""

    match: str
    team: int
    players: LineUp

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return _seated(state, self.match, {self.team: self.players}, stamp)

    def sentence(self, state: Section) -> str:
        match = state.matches[self.match]
        return f"A line-up of {state.title_of(match)} was changed. {_told(state, self.team, self.players)}"

    def depends_on(self, change: Change) -> bool:
        return self.team in change.entrants or super().depends_on(change)


class LineUpsPublished(Event, frozen=True, tag="line_ups_published"):
    match: str
    sides: tuple[int, ...]
    players: tuple[LineUp, LineUp]

    def apply(self, state: Section, stamp: Stamp) -> Section:
        by_team = dict(zip(self.sides, self.players, strict=True))
        return _seated(replace(state, line_ups=state.line_ups.discard(self.match)), self.match, by_team, stamp)

    def sentence(self, state: Section) -> str:
        return f"The line-ups of {state.title_of(state.matches[self.match])} were published."

    def depends_on(self, change: Change) -> bool:
        return not change.entrants.isdisjoint(self.sides) or super().depends_on(change)


def _told(state: Section, team: int, players: LineUp) -> str:
    squad = state.entrants[team].squad.players
    names = (" & ".join(squad[at].name for at in own if at < len(squad)) or "nobody" for own in players)
    return f"{state.name_of(team)}: {', '.join(names)}."


def _seated(state: Section, match_id: str, by_team: dict[int, LineUp], stamp: Stamp) -> Section:
    """Put players in the parts. An empty board is a forfeit, so this can change the result."""
    match = replace(state.matches[match_id], line_ups_out=True)
    for number, players in by_team.items():
        for part, own in enumerate(players, 1):
            both = list(match.part(part).players or ((), ()))
            both[match.sides.index(number)] = own
            match = match.with_part(replace(match.part(part), players=tuple(both)))
        team, named = state.entrants[number], {index for own in players for index in own}
        seated = (replace(each, seated=True) if at in named else each for at, each in enumerate(team.squad.players))
        state = state.with_entrant(replace(team, squad=replace(team.squad, players=tuple(seated))))
    plan = state.sport_of(match).parts
    assert plan
    settled = plan.settled(match, stamp.position)
    return state.with_match(match if settled.result == match.result else settled)
