"""The IMPs with which a team starts a knockout match."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.results import guarded_match
from roundbook.domain.model.changes import Change
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Command, Context, Event, Placed, Stamp
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Conflict, Malformed, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import EntrantId, MatchId, SectionId
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.commands.lines import with_play
from roundbook.domain.sports.bridge.play import CarryOver, play_of
from roundbook.domain.sports.bridge.scoring.exact import ratio, written
from roundbook.domain.sports.bridge.teams.base import TeamsBase
from roundbook.domain.sports.bridge.teams.knockout import KnockoutTeams

_CARRIES = phrase("event.carry_over", "{0:name} carries {1:figure} IMPs over into {2}.")
_NONE = phrase("event.no_carry_over", "There is no carry-over in {0}.")

Imps = Annotated[
    str,
    Meta(pattern=r"^(\d{1,3}(\.\d{1,2})?|(\d{1,3} )?\d{1,4}/[1-9]\d?)$", examples=["6.5", "4 1/3"]),
]


class SetCarryOver(Command, frozen=True, tag="carry_over"):
    """Give a team IMPs to start a knockout match with: `entrant` and `imps`, where 0 takes them away.

    With `from_section` instead, they are worked out from the two teams' meeting and places in that section.
    """

    match: MatchId
    entrant: EntrantId | None = None
    imps: Imps | None = None
    from_section: SectionId | None = None

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        state = tournament.section(self.section)
        match = guarded_match(state, context, self.match)
        if not isinstance(sport := state.sport_of(match), KnockoutTeams):
            raise Refused("no_parts", "This is for a bridge knockout. Elsewhere, use `adjust_score`.", "match")
        if self.from_section and self.entrant is None and self.imps is None:
            team, imps = _earned(sport, state, match, tournament.section(self.from_section))
        elif self.entrant and self.imps and not self.from_section:
            team, imps = state.entrant(self.entrant).number, sum(map(Fraction, self.imps.split()))
        else:
            raise Malformed("one_carry_over", "Give either `from_section`, or `entrant` and `imps`.", "imps")
        if team not in match.sides:
            raise Refused("not_in_match", f"{state.name_of(team)} does not play in {state.title_of(match)}.", "entrant")
        old = play_of(match).carry_over
        same = (old.entrant, old.imps) == (team, imps) if old else not imps
        return [] if same else [(state.id, CarriedOver(match.id, team, str(imps), self.from_section))]


def _earned(sport: KnockoutTeams, state: Section, match: Match, source: Section) -> tuple[int, Exact]:
    """The winner of the qualifying meeting keeps part of its margin, and more if it also ranked higher."""
    teams = [source.entrant(state.id_of(side), "from_section").number for side in match.sides]
    met = [each for played in source.rounds for each in source.matches_of(played) if set(each.sides) == set(teams)]
    if source is state or not met or any(each.open for each in met):
        detail = f"{state.names_of(match.sides)} have not finished a match there. Give `entrant` and `imps`."
        raise Conflict("no_result", detail, "from_section")
    margin: Exact = 0
    for each in met:
        own = source.sport_of(each)
        if not isinstance(own, TeamsBase) or own.unit != "IMPs":
            raise Refused("not_imps", "That section is not teams at IMPs. Give `entrant` and `imps`.", "from_section")
        if verdicts := own.verdicts(each):
            margin += verdicts[each.sides.index(teams[0])].total
    winner = int(margin < 0)
    order = [place.entrant for place in Ranking(source).places]
    higher = order.index(teams[winner]) < order.index(teams[1 - winner])
    portion = Fraction(sport.carry_over_higher if higher else sport.carry_over_lower)
    return match.sides[winner], min(abs(margin * portion), Fraction(sport.carry_over_most))


class CarriedOver(Event, frozen=True, tag="carried_over"):
    match: str
    team: int
    imps: str
    """An exact fraction, such as `13/3`."""
    source: str | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match, imps = state.matches[self.match], ratio(Fraction(self.imps), 1)
        carry_over = CarryOver(self.team, imps, stamp.position) if imps else None
        return with_play(state, match, replace(play_of(match), carry_over=carry_over), stamp)

    def sentence(self, state: Section) -> Words:
        title, imps = state.match_words(state.matches[self.match]), Fraction(self.imps)
        return _CARRIES(self.team, written(imps), title) if imps else _NONE(title)

    def depends_on_any(self, changes: Mapping[str, Change], section: str) -> bool:
        read = changes.get(self.source or "")
        return bool(read and read.play) or super().depends_on_any(changes, section)
