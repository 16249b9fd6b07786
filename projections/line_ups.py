"""The line-ups of team matches, as far as the reader may know them."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.fixtures import starts_of
from roundbook.domain.commands.line_ups import line_up_of, line_up_plan, sent_by
from roundbook.domain.model.matches import Match
from roundbook.domain.model.parts import PartsPlan
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import side_titles


class Place(Struct):
    place: Annotated[str, Meta(description="The key that `name_players` takes.")]
    title: str
    size: Annotated[int, Meta(description="The most players that it takes.")]
    players: list[str]


class TeamLineUp(Struct, kw_only=True):
    entrant: str
    name: str
    sent: bool
    roster: Annotated[list[str], Meta(description="Who may play in this round, in the roster's order.")]
    places: Annotated[list[Place] | None, Meta(description="Null while the line-up is hidden from this reader.")]


class MatchLineUps(Struct, kw_only=True):
    match: str
    round: int
    starts: str | None
    home: str | None
    published: bool
    teams: list[TeamLineUp]


class LineUps(Struct):
    position: int
    matches: list[MatchLineUps]


def line_ups(state: Section, match_id: str | None, entrant: str | None, official: bool, own: int | None) -> LineUps:
    """Of one match, or of the open ones. `own` is the team whose captain reads."""
    matches = [state.match(match_id)] if match_id else state.open_matches()
    team = state.entrant(entrant).number if entrant else None
    rows = [
        MatchLineUps(
            match=match.id,
            round=match.round,
            starts=starts_of(state, match),
            home=state.id_of(match.home) if match.home else None,
            published=match.line_ups_out,
            teams=[
                _team(state, match, plan, side, official or match.line_ups_out or number == own)
                for side, number in enumerate(match.sides)
            ],
        )
        for match in matches
        if team in (None, *match.sides) and (plan := line_up_plan(state, match))
    ]
    return LineUps(state.position, sorted(rows, key=lambda row: (row.starts or "~", row.round)))


def _team(state: Section, match: Match, plan: PartsPlan, side: int, shown: bool) -> TeamLineUp:
    team = state.entrants[match.sides[side]]
    squad = team.squad.players
    colours = side_titles(state)
    parts = (replace(each, stage=colours[each.order.index(side)] if colours else "") for each in plan.parts_of(match))
    titles = (state.worded(part.full_title) for part in parts)
    places = {
        place: Place(
            place,
            title if place.isdigit() else place,
            max(plan.players_for(place)),
            [squad[at].name for at in own if at < len(squad)],
        )
        for place, title, own in zip(plan.places(side), titles, line_up_of(state, match, plan, side), strict=False)
    }
    return TeamLineUp(
        entrant=team.person.id,
        name=team.name_in(match.round),
        sent=match.line_ups_out or sent_by(state, match, team.number) is not None,
        roster=[each.name for each in team.members_in(match.round)],
        places=list(places.values()) if shown else None,
    )
