"""A team event's report with the teams in the players' places, so that it is mended and played as any other is."""

import dataclasses
import re
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from roundbook.domain.model.numbers import shown
from roundbook.domain.model.refusal import Malformed
from roundbook.service.formats.repairs import fault
from roundbook.service.formats.trf import settings, system
from roundbook.service.formats.trf.mending import check_counts, mend, mend_games
from roundbook.service.formats.trf.report import Cell, Player, Report, Scheme, Span, Team
from roundbook.service.formats.trf.team_matches import WON_ALONE, Matches

MATCH_POINTS = Scheme(200, 100, 0, 100)
OWN_CODES = {"MPTS": "MP", "GPTS": "GP"}
FIDE_TEAM = re.compile(r"FIDE_TEAM(?:_TYPE([AB]))?(?:_([MG])P(_[MG]P)?)?(?:_BAKU)?")


class TeamEvent(NamedTuple):
    report: Report
    """Its players are the teams. A cell has an opponent and a colour, and `matches` has the result."""
    matches: Matches
    preset: str


def team_event(report: Report) -> TeamEvent:
    """Mend the report, noting each repair, or refuse it."""
    teams = _teams(report)
    mend_games(report)
    check_counts(report, len(teams))
    _mend_double_forfeits(report)
    if (report.scheme or Scheme())[:3] != Scheme()[:3]:
        report.repairs.add(None, "Boards were scored 1-½-0, and not as the file has it.")
    matches = Matches(report, teams)
    paired = max((number for number, _ in matches.all()), default=0)
    code = report.texts.get("192", "").upper()
    is_swiss = not (system.ROUND_ROBIN.search(code or report.texts.get("092", "")) or "SCHEVENINGEN" in code)
    for number in range(1, paired + 1):
        _find_forfeit(report, matches, number)
    own = dataclasses.replace(
        report,
        players={number: _as_player(report, matches, team) for number, team in teams.items()},
        texts={kind: text for kind, text in report.texts.items() if kind not in ("062", "072", "082")},
        scheme=report.match_scheme or MATCH_POINTS,
        accelerations=[each._replace(points=each.match_points) for each in report.accelerations if each.match_points],
    )
    preset = "chess-team-swiss"
    if "SCHEVENINGEN" in code:
        preset = "chess-scheveningen"
    elif not is_swiss or (not FIDE_TEAM.fullmatch(code) and system.preset_for(own) == "chess-round-robin"):
        preset = "chess-team-round-robin"
    elif not report.team_bye:
        _find_byes(own, paired)
    if _ranked_by(own) == "match_points":
        if any(each.points and not each.match_points for each in own.adjustments):
            report.repairs.add(None, "Penalties and bonuses in game points alone were left out.")
        own.adjustments = [each._replace(points=each.match_points) for each in own.adjustments]
    own.notes.rounds = max(own.notes.rounds, paired)
    mend(own)
    return TeamEvent(own, matches, preset)


def _teams(report: Report) -> dict[int, Team]:
    """Record 310 outranks 013, which a file may carry as well for older programs."""
    teams: dict[int, Team] = {}
    owners: dict[int, Team] = {}
    for team in report.teams or report.old_teams:
        if teams.setdefault(team.number, team) is not team:
            raise fault(team.line, f"team {team.number} is also on line {teams[team.number].line}. Renumber one.")
        for player in team.members:
            if player not in report.players:
                raise fault(team.line, f"no player has start number {player}. Correct it, or add their 001 line.")
            if player in owners:
                raise fault(team.line, f"player {player} is also listed on line {owners[player].line}. Keep one.")
            owners[player] = team
    if not teams:
        raise Malformed("bad_file", "The file has records of a team event, but no teams. Add its 310 or 013 lines.")
    report.byes += [Span(0, at, at, (team,), kind=kind) for at, team, kind in report.notes.byes if team in teams]
    named = [(each, each.players[:2]) for each in (*report.forfeits, *report.line_ups)]
    spans = (*report.byes, *report.absent_next, *report.forbidden, *report.accelerations, *report.adjustments)
    for span, numbers in (*named, *((each, each.players) for each in spans)):
        for number in numbers:
            if number not in teams:
                raise fault(span.line, f"no team has the number {number}. Correct it, or add the team's line.")
    if not {team for _, *both, _ in report.notes.matches for team in both} <= teams.keys():
        report.notes.matches = []
        report.repairs.add(None, "roundbook's comment names teams that are not in the file, and was left out.")
    for each in report.players.values():
        if each.number not in owners:
            report.repairs.add(each.line, "a player who is in no team was left out.")
    return teams


def _mend_double_forfeits(report: Report) -> None:
    """Swiss-Manager can write a forfeit as lost by both. The points column then tells who won it."""
    scheme = Scheme()
    for player in report.players.values():
        both = [
            number
            for number, cell in enumerate(player.cells, 1)
            if cell.opponent and cell.result == report.players[cell.opponent].cell(number).result == "-"
        ]
        if len(both) == 1 and player.points == sum(scheme.worth(cell.result) for cell in player.cells) + scheme.win:
            player.put(both[0], player.cell(both[0])._replace(result="+"))
            report.repairs.add(player.line, "a forfeit that the points column counts as won was read as won.")


def _marks(report: Report, team: Team, number: int) -> set[str]:
    return {report.players[player].cell(number).result for player in team.members}


def _find_forfeit(report: Report, matches: Matches, number: int) -> None:
    """TRF16 cannot name the opponent of a team that won every board unplayed. It is known if only one is idle."""
    told = {team for each in report.byes if each.first_round == number for team in each.players}
    idle = [team for team in matches.teams.values() if (number, team.number) not in matches.of]
    marks = {team.number: _marks(report, team, number) for team in idle if team.number not in told}
    winners = [team for team, own in marks.items() if "+" in own]
    losers = [team for team, own in marks.items() if own <= {"-", "Z", "0", ""}]
    if len(winners) == len(losers) == 1:
        matches.add_forfeit(number, winners[0], losers[0])
        report.repairs.add(None, f"In round {number}, team {winners[0]} was taken to beat {losers[0]} by forfeit.")


def _as_player(report: Report, matches: Matches, team: Team) -> Player:
    player = Player(team.line, team.number, team.name or f"Team {team.number}", rating=team.rating, rank=team.rank)
    longest = max((len(report.players[each].cells) for each in team.members), default=0)
    told = {each.first_round for each in report.byes if team.number in each.players}
    for number in range(1, max(longest, *(number for number, _ in matches.of), 0) + 1):
        if match := matches.of.get((number, team.number)):
            colour = "w" if match.teams[0] == team.number else "b"
            player.put(number, Cell(sum(match.teams) - team.number, colour, written=True))
        elif number not in told:
            marks = _marks(report, team, number)
            bye = next((each for each in "UFH" if each in marks), "U" if marks & {*WON_ALONE, "="} else "")
            player.put(number, Cell(result=bye or "Z" * ("Z" in marks), written=bool(bye)))
    return player


def _find_byes(own: Report, paired: int) -> None:
    """Without record 320, the one team that is left over in a round has had the bye."""
    if own.texts.get("182", "").startswith("roundbook") or own.notes.rules:
        return
    for number in range(1, paired + 1):
        told = {team for each in own.byes if each.first_round == number for team in each.players}
        idle = [each for each in own.players.values() if not each.cell(number).opponent and each.number not in told]
        if len(idle) == 1 and idle[0].cell(number).result in ("", "Z"):
            idle[0].put(number, Cell(result="U", written=True))
    if any(cell.result == "U" for each in own.players.values() for cell in each.cells):
        worth = "The file does not say what a team's bye is worth, so it counts as a drawn match."
        own.repairs.add(None, f"{worth} If it was worth more, set `bye_points` and `bye_game_points`.")


def _ranked_by(report: Report) -> str:
    code = report.texts.get("192", "").upper()
    first = re.search("_([MG])P", code)
    by_games = report.first_score == "GPTS" or (first[1] == "G" if first else "SCHEVENINGEN" in code)
    noted = report.notes.rules.get("ranked_by")
    return str(noted) if noted else "game_points" if by_games and report.first_score != "MPTS" else "match_points"


def team_rules(event: TeamEvent, edition: int | None = None) -> dict[str, Any]:
    """The settings that the records give."""
    report, matches, preset = event
    alike = "chess-dutch" if preset == "chess-team-swiss" else "chess-round-robin"
    rules = settings.rules_for(dataclasses.replace(report, tiebreaks=None), alike, edition)
    scheme, boards, ranked_by = report.scheme or MATCH_POINTS, matches.boards, _ranked_by(report)
    bye = report.team_bye or (scheme.draw, boards * 50)
    period = next(n for n in range(1, len(matches.colours) + 1) if _repeats(matches.colours, n))
    rules |= {
        "boards": boards,
        "board_colours": matches.colours[:period],
        "ranked_by": ranked_by,
        "bye_points": None if bye[0] == scheme.draw else shown(bye[0]),
        "bye_game_points": None if bye[1] == boards * 50 else shown(bye[1]),
    }
    code = report.texts.get("192", "").upper()
    if preset == "chess-scheveningen":
        rules |= {"cycles": 2 if "DOUBLE" in code else 1, "rounds": report.rounds}
    elif not _keeps_order(matches):
        rules["board_order"] = "free"
    if preset == "chess-team-swiss" and (found := FIDE_TEAM.fullmatch(code)) and found[2]:
        model = f"type_{found[1].lower()}" if found[1] else "none"
        rules |= {"colour_preferences": model, "colours_by_other_score": bool(found[3])}
    elif code and not (FIDE_TEAM.fullmatch(code) or preset != "chess-team-swiss" or report.notes.rules):
        later = "Its matches stand, and later rounds are paired by FIDE's team Swiss."
        report.repairs.add(None, f"The file's system is “{code}”. {later}")
    if report.tiebreaks is not None:
        report.tiebreaks = [OWN_CODES.get(each, each) for each in report.tiebreaks]
        rules["tiebreaks"] = settings.usable_tiebreaks(report, preset, rules)
    return rules


def _repeats(colours: str, period: int) -> bool:
    return (colours[:period] * len(colours)).startswith(colours)


def _keeps_order(matches: Matches) -> bool:
    for _, match in matches.all():
        for side, team in enumerate(match.teams):
            places = [matches.teams[team].members.index(each[side]) for each in match.boards if each[side]]
            if any(above > below for above, below in pairwise(places)):
                return False
    return True


def distinct_names(report: Report, team: Team) -> dict[int, str]:
    """A line-up names its players, so the second of two namesakes in a team gets their start number."""
    seen, names = Counter[str](), {}
    for player in (report.players[each] for each in team.members):
        seen[player.name] += 1
        names[player.number] = player.name if seen[player.name] == 1 else f"{player.name} ({player.number})"
        if seen[player.name] > 1:
            report.repairs.add(player.line, "a player with a team-mate's name had their start number added to it.")
    return names
