"""What "now" means in a section: the current round, the matches under way, and the match at each table.

The latest round is not always the current one. A fixed schedule can be published ahead, and a slow game can be left
behind when the next round starts.
"""

from roundbook.domain.model.clock import Clock
from roundbook.domain.model.matches import FORFEITS, Match, Round
from roundbook.domain.model.section import Section


def current_round(state: Section) -> Round | None:
    """The round that the hall is playing, or has just played.

    A round is current from its publication. One that was published ahead waits until the round before it is over.
    """
    rounds = state.rounds
    if state.bracket:
        return next((played for played in rounds if pending_in(state, played)), rounds[-1])
    number = min(len(rounds), max(len(rounds) - state.ahead, state.clock.round, 1))
    while number < len(rounds) and _is_over(state, rounds[number - 1]):
        number += 1
    return rounds[number - 1] if rounds else None


def current_number(state: Section) -> int:
    """The current round's number, or 0 before there is one."""
    return played.number if (played := current_round(state)) else 0


def _is_over(state: Section, played: Round) -> bool:
    """A match whose players have gone on holds up nothing: its result is only owed, or was voided."""
    waiting = pending_in(state, played)
    gone_on = playing_in(state, state.rounds[played.number]) if waiting else set()
    return all(not gone_on.isdisjoint(match.sides) for match in waiting)


def pending_in(state: Section, played: Round) -> list[Match]:
    return [match for match in state.matches_of(played) if match.status == "pending"]


def playing_in(state: Section, played: Round) -> set[int]:
    """The entrants who are known to have sat down to a round, because it has a score of theirs."""
    return {side for match in state.matches_of(played) if _has_score(match) for side in match.sides}


def _has_score(match: Match) -> bool:
    return match.result not in FORFEITS and (match.status == "finished" or match.begun)


def would_be_ahead(state: Section, now: int) -> bool:
    """Whether a round published now would wait for the current one.

    A round that is paired by results starts at once. So does the next round of a movement, in which the whole hall
    changes seats together, once most tables have finished, or once play has begun and no clock has time left.
    """
    played = current_round(state)
    if played is None or state.rules.pairing.needs_results or not (waiting := pending_in(state, played)):
        return False
    if played.number < len(state.rounds) or not waiting[0].sittings:
        return True
    clock = current_clock(state)
    has_time = clock.starts_at is not None and clock.left(now) > 0
    games = sum(len(match.sides) > 1 for match in state.matches_of(played))
    return 2 * len(waiting) >= games and (has_time or not playing_in(state, played))


def left_behind(state: Section) -> list[Match]:
    """The matches of earlier rounds that still wait for a result, and were not put off."""
    return [
        match for played in state.rounds[: max(0, current_number(state) - 1)] for match in pending_in(state, played)
    ]


def under_way(state: Section) -> list[Match]:
    """The matches that are being played, or wait only for a table."""
    if state.bracket or state.courts:
        return [match for played in state.rounds for match in pending_in(state, played)]
    played = current_round(state)
    return [*left_behind(state), *pending_in(state, played)] if played else []


def matches_by_table(state: Section) -> dict[int, Match]:
    """The match at each table: the one being played there, or else the current round's that ended there last.

    Where tables are given out one match at a time, a later round's match is there as soon as it has been called.
    """
    played = current_round(state)
    if played is None:
        return {}
    at_once = state.rules.general.assign_tables and not state.bracket and not state.courts
    later = () if at_once else state.rounds[played.number :]
    called = [match for each in later for match in pending_in(state, each) if not match.sittings]
    claims: dict[int, tuple[tuple[bool, bool, bool, int], Match]] = {}
    for index, match in enumerate([*state.matches_of(played), *reversed(left_behind(state)), *called]):
        current, playing = match.round == played.number, match.status == "pending"
        in_this_half = {at.table for at in match.sittings if current and at.segment == played.segment}
        for table in match.tables():
            claim = table in in_this_half, playing, current, -index if playing else match.position
            if table not in claims or claim >= claims[table][0]:
                claims[table] = claim, match
    return {table: match for table, (_, match) in claims.items()}


def current_clock(state: Section) -> Clock:
    """The clock of the current round. One that was started for an earlier round has lapsed."""
    clock = state.clock
    return Clock(countdown=clock.countdown) if 0 < clock.round < current_number(state) else clock
