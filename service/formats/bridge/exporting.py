"""What the writers share: the date, a line's source, and what no bridge file can carry."""

from collections.abc import Iterator
from datetime import date

from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.absences.decisions import decisions_of
from roundbook.domain.sports.bridge.play import Line, by_totals, matches_by_session, missing, play_of
from roundbook.domain.sports.bridge.scoring.outcomes import Artificial, Assigned
from roundbook.service.formats import dates
from roundbook.service.formats.bridge.importing.playing import AS_IMPORTED
from roundbook.service.formats.bridge.places import cancelled, counting
from roundbook.service.formats.bridge.values import plain

_OF_THE_RESULT = ("RBDATA",)
_OF_THE_CONTRACT = ("Auction", "AuctionNotes", "Play", "PlayNotes", "LIN_DATA")


def event_day(state: Section) -> date | None:
    """The stated start date, or else the day of the latest entry in the log."""
    if stated := dates.readings(state.about.get("start_date", "")):
        return stated[0]
    return state.local(state.time).date() if state.time else None


def source_of(line: Line) -> dict[str, str]:
    """The extra tags that were imported with a line, without those that a later correction has made untrue."""
    source = line.source or {}
    now = notation.write(line.outcome)
    then = source.get(AS_IMPORTED, now)
    if then == now:
        return source
    stale = _OF_THE_RESULT if then.split()[:2] == now.split()[:2] else _OF_THE_RESULT + _OF_THE_CONTRACT
    return {name: text for name, text in source.items() if name not in stale}


def warnings(state: Section) -> Iterator[str]:
    if len(days := dates.readings(state.about.get("start_date", ""))) > 1:
        yield f"The first day can be read in two ways, and was written as {days[0]}. Give start_date as YYYY-MM-DD."
    if state.bracket:
        yield "The file has a knockout's boards, but not its draw, typed segments or carry-overs. The archive has all."
    games = [match for _, match in matches_by_session(state)]
    lines = counting(state)
    rough = [line for place, line in lines if plain(line.outcome, place.board) != line.outcome]
    for number, noun, what in (
        (sum(len(missing(match, at)) for match in games for at in match.sittings), "result", "still to come"),
        (
            sum(len(play.sealed) + len(play.withheld) for play in map(play_of, games)),
            "result",
            "left out, since players may not see them yet",
        ),
        (len(cancelled(state)), "result", "cancelled because one side left early, and not on the travellers"),
        (
            sum(grant.award is not None for grant in decisions_of(state).grants),
            "award",
            "given for an absence, and in the totals but on no traveller",
        ),
        (
            sum(isinstance(line.outcome, Assigned) for line in rough),
            "weighted or split score",
            "written as North-South's weightiest outcome, with the true points. Only roundbook reads the ruling",
        ),
        (
            sum(isinstance(line.outcome, Artificial) for line in rough),
            "average",
            "written as fixed and under 100%, with the true points. Only roundbook reads the ruling",
        ),
        (
            len({(match.round, board) for match in games for _, board in play_of(match).fouls}),
            "fouled board",
            "written with the true points. Only roundbook reads the groups",
        ),
        (
            sum(bool(play_of(match).lines) and by_totals(match) for match in games),
            "match",
            "settled as a whole, and written without the boards",
        ),
        (
            sum(source_of(line) != (line.source or {}) for _, line in lines),
            "corrected result",
            "written without the imported auction, play or RBDATA that no longer fits",
        ),
    ):
        if number:
            plural = {"match": "matches"}.get(noun, "")
            yield f"{counted(number, noun, plural)}: {what}."
