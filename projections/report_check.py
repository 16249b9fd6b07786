"""What a rating officer would send a chess report back for."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.commands.fixtures import day_of_round
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.people import Details, Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import significant
from roundbook.domain.model.words import listed
from roundbook.domain.sports.chess.rated.time_control import coded
from roundbook.domain.sports.chess.teams.players import by_player, is_for_teams
from roundbook.projections.ratings import check_is_chess

ABOUT = {
    "place": "place",
    "federation": "federation",
    "start_date": "first day",
    "end_date": "last day",
    "arbiter": "chief arbiter",
    "time_control": "time control",
}
TITLES = ("", "GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
PLAYERS: dict[str, tuple[str, Callable[[Details], object]]] = {
    "fide_id": ("No FIDE id", lambda each: re.fullmatch(r"[0-9]{1,11}", each.member_id) and each.member_id.strip("0")),
    "born": ("No year of birth", lambda each: each.born),
    "federation": ("No federation of three letters", lambda each: re.fullmatch("[A-Za-z]{3}", each.federation)),
    "sex": ("No sex", lambda each: each.sex),
    "name": ("The name is not “Last, First”", lambda each: "," in each.name or " " not in each.name),
    "title": ("The title is none of FIDE's", lambda each: each.title.upper() in TITLES),
}


class Fault(Struct, omit_defaults=True):
    fault: str
    text: str
    entrants: Annotated[list[str], Meta(description="All whom it concerns. The text names only the first.")] = []
    matches: list[str] = []


class ReportCheck(Struct):
    position: int
    faults: list[Fault]


def report_check(state: Section) -> ReportCheck:
    check_is_chess(state)
    return ReportCheck(state.position, [*_in_games(state), *_in_heading(state), *_in_players(by_player(state))])


def _in_games(state: Section) -> Iterator[Fault]:
    if unfinished := [match.id for match in state.open_matches()]:
        yield Fault("unfinished", f"Games without a result: {listed(unfinished)}.", matches=unfinished)
    if is_for_teams(state):
        with_games = {game.rpartition(".")[0] for played in by_player(state).rounds for game in played.matches}
        finished = (match for played in state.rounds for match in state.matches_of(played) if match.result)
        if bare := [match.id for match in finished if match.id not in with_games and match.result not in FORFEITS]:
            yield Fault("boards", f"Matches without their players or boards: {listed(bare)}.", matches=bare)
    total = state.rules.pairing.total_rounds(state) or 0
    if not state.finished and len(state.rounds) < max(total, 1):
        yield Fault("rounds", f"Round {len(state.rounds) + 1} has not been played.")


def _in_heading(state: Section) -> Iterator[Fault]:
    about = state.about
    if missing := [title for key, title in ABOUT.items() if not about.get(key)]:
        yield Fault("about", f"The tournament's details lack: {listed(missing, 10)}.")
    if about.get("federation") and not re.fullmatch("[A-Za-z]{3}", about["federation"]):
        yield Fault("about", "The tournament's federation is not FIDE's three letters, such as NOR.")
    if (about.get("time_control") or about.get("time_control_code")) and not coded(about):
        mend = "Write it as 90 min + 30 sec, or give its code in seconds, such as 40/5400+30:1800+30."
        yield Fault("time_control", f"The time control cannot be coded. {mend}")
    days = {played.number: day_of_round(state, played.number) for played in state.rounds}
    if undated := [str(number) for number, day in days.items() if not day]:
        yield Fault("round_dates", f"Rounds without a date: {listed(undated, 20)}. Set them in the rules.")
    first, last = about.get("start_date", "0000"), about.get("end_date", "9999")
    astray, latest = [], ""
    for number, day in ((number, day.isoformat()) for number, day in days.items() if day):
        astray += [] if max(first, latest) <= day <= last else [str(number)]
        latest = day
    if astray:
        yield Fault("round_dates", f"Rounds dated outside the event's days, or out of order: {listed(astray, 20)}.")


def _in_players(state: Section) -> Iterator[Fault]:
    """Someone who was never paired is not rated, so their details do not matter."""
    paired = {side for played in state.rounds for match in state.matches_of(played) for side in match.sides}
    field = [each for each in state.roster() if each.number in paired or not state.rounds]

    def fault(key: str, what: str, wrong: list[Entrant]) -> Iterator[Fault]:
        if wrong:
            names = listed((each.person.name for each in wrong), 10)
            yield Fault(key, f"{what}: {names}.", [each.person.id for each in wrong])

    for key, (what, is_right) in PLAYERS.items():
        yield from fault(key, what, [each for each in field if not is_right(each.person)])
    ids = Counter(significant(each.person.member_id) for each in field)
    twice = [each for each in field if (own := significant(each.person.member_id)) and ids[own] > 1]
    yield from fault("same_id", "One FIDE id for several players", twice)
