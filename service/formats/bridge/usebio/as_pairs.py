"""A board-a-match event rescored as matchpoint pairs, which is how federations rate it."""

from msgspec.structs import replace

from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.play import play_of, records_of
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed
from roundbook.service.formats.base import Hints, Wanted, Written
from roundbook.service.formats.bridge import exporting
from roundbook.service.formats.bridge.importing.as_new import build
from roundbook.service.formats.bridge.places import counting
from roundbook.service.formats.bridge.players import with_players
from roundbook.service.formats.bridge.report import Contestant, Report, Result, Side
from roundbook.service.formats.bridge.usebio import writer
from roundbook.service.formats.bridge.usebio.partnerships import Partnerships


def fits(state: Section) -> bool:
    return state.rules.sport.family == "bridge" and state.rules.document.get("scoring") == "board_a_match"


def write(state: Section, wanted: Wanted) -> Written:
    """Pairs are numbered straight through, team by team. Penalties against a team stay with the teams event."""
    report = _report(with_players(state))
    if not report.results:
        raise Conflict("no_results", "There are no boards to rescore as pairs yet. Export this once some are played.")
    pairs = replace(build(report, Hints()).state, time=state.time, time_zone=state.time_zone, about=state.about)
    return Written(writer.write(pairs, wanted).content, list(exporting.warnings(state)))


def _report(state: Section) -> Report:
    lines = [(place, line) for place, line in counting(state) if line.outcome != NotPlayed()]
    partnerships = Partnerships(state, [place for place, _ in lines])
    report = Report(name=state.full_name, rules={"scoring": "matchpoints"})
    report.deals = dict(records_of(state).deals.items())
    ids: dict[str, str] = {}
    by_players: dict[object, str] = {}
    for team in state.roster():
        for pair in partnerships.of_team[team.number]:
            if pair.lines:
                # The same two players are one pair, in whichever of their team's seats they sat.
                who = (team.number, frozenset(pair.players)) if len(set(pair.players)) == 2 else pair.number
                name = ids[pair.number] = by_players.setdefault(who, str(len(by_players) + 1))
                title = "" if pair.players else f"{team.person.name[:180]}, pair {pair.number.partition('-')[2]}"
                report.contestants.setdefault(name, Contestant(name, 0, title, pair.players))
    for place, line in lines:
        ns, ew = (Side(ids[partnerships.number(place, side)]) for side in (0, 1))
        result = Result(0, place.board, ns, ew, line.outcome, place.session)
        result.round, result.table = place.match.round, place.sitting.table
        result.group = play_of(place.match).group(place.slot)
        report.add(result)
    return report
