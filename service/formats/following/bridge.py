"""One round of bridge, brought into step with a file.

Many files name no tables, and those that the import makes up move as the file grows. So a place is known by who sits
there, and a table keeps the number that it was first given here.
"""

from collections.abc import Iterator
from itertools import count

from roundbook.domain.commands.deferrals import Postpone, ResumeMatch
from roundbook.domain.commands.drafting import awaited
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.results import VoidResult
from roundbook.domain.commands.rounds import CancelMatch, PublishRound
from roundbook.domain.model.draw import Sitting
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import shown
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.as_it_goes import SeatMatch
from roundbook.domain.sports.bridge.commands.finding import place_words
from roundbook.domain.sports.bridge.commands.given import GivenMatch, GivenTable, SeatRound
from roundbook.domain.sports.bridge.commands.lines import ClearBoard, CorrectBoard, RecordBoard
from roundbook.domain.sports.bridge.commands.records import RecordDeal, SetLineUp
from roundbook.domain.sports.bridge.commands.rulings import FoulBoard, StateVictoryPoints
from roundbook.domain.sports.bridge.commands.slips import TurnTable
from roundbook.domain.sports.bridge.play import Line, Slot, by_totals, play_of, players_of, records_of, slots
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.service.formats.following.entrants import is_erased, make_available
from roundbook.service.formats.following.plan import CHANGED, GONE, Plan

Seats = tuple[int, ...]
"""The half, and then the entrant and its pair for each direction."""
Referred = dict[tuple[str, int, int], str]


def follow_round(plan: Plan, number: int, referred: Referred) -> None:
    wanted = plan.wanted.matches_of(plan.wanted.round(number))
    if number > len(plan.state.rounds):
        publish(plan, wanted)
    have: dict[Seats, list[Match]] = {}
    for match in plan.state.matches_of(plan.state.round(number)):
        have.setdefault(_key(plan, match.sides), []).append(match)
    joined = [(theirs, _take(have.get(_key(plan, plan.ours(theirs.sides))))) for theirs in wanted]
    for left_over in have.values():
        for match in left_over:
            _cancel(plan, match)
    for theirs, ours in joined:
        match = _seated(plan, theirs, ours)
        _line_ups(plan, theirs)
        _follow_match(plan, match, theirs, referred)


def _take(matches: list[Match] | None) -> Match | None:
    return matches.pop(0) if matches else None


def _key(plan: Plan, sides: tuple[int, ...]) -> Seats:
    """Two teams are named in the order of whichever table's result came first. Pairs are named North-South first."""
    return tuple(sorted(sides)) if bridge_of(plan.state).pairs_each > 1 else sides


def _seats(sitting: Sitting, numbers: dict[int, int] | None = None) -> Seats:
    (ns, ew), own = sitting.seats, numbers or {}
    return (
        sitting.segment,
        own.get(ns.entrant, ns.entrant),
        ew.unit and min(ns.unit, ew.unit),
        own.get(ew.entrant, ew.entrant),
    )


def _given(plan: Plan, theirs: Match, tables: list[int], sides: tuple[int, ...]) -> GivenMatch:
    seated = []
    for at, table in zip(theirs.sittings, tables, strict=True):
        ns, ew = at.seats
        who = plan.id_of(ns.entrant), plan.id_of(ew.entrant)
        seated.append(GivenTable(table, *who, at.boards, ns.unit or 1, ew.unit or 2, at.segment))
    return GivenMatch(tuple(map(plan.state.id_of, sides)), tuple(seated), theirs.group)


def publish(plan: Plan, wanted: tuple[Match, ...]) -> None:
    """A Swiss seats no round while an earlier one lacks a result, so such a match is put off for that moment."""
    make_available(plan, {side for each in wanted for side in plan.ours(each.sides)})
    waiting = [match.id for match in awaited(plan.state)]
    given = (_given(plan, each, [at.table for at in each.sittings], plan.ours(each.sides)) for each in wanted)
    plan.do(*map(Postpone, waiting), SeatRound(tuple(given)), PublishRound(force=True), *map(ResumeMatch, waiting))


def _cancel(plan: Plan, match: Match) -> None:
    plan.lost["pairing"] += 1
    if by_totals(match):
        plan.lost["result"] += 1
        plan.do(VoidResult(match.id, GONE))
    for slot, line in play_of(match).lines.items():
        _clear(plan, match, slot, line)
    plan.do(CancelMatch(match.id, GONE))


def _clear(plan: Plan, match: Match, slot: Slot, line: Line) -> None:
    plan.lost["result"] += not _is_gap(line)
    plan.do(ClearBoard(match=match.id, table=slot[0], board=slot[1], reason=GONE))


def _is_gap(line: Line) -> bool:
    """An import marks as not played what the file lacks, though it may be just about to arrive."""
    return line.imported and isinstance(line.outcome, NotPlayed)


def _seated(plan: Plan, theirs: Match, ours: Match | None) -> Match:
    """Our match, added or given other boards if it needs that."""
    wanted = {(_seats(at, plan.numbers), board) for at in theirs.sittings for board in at.boards}
    if ours:
        if {(_seats(at), slot[1]) for at, slot in slots(ours)} == wanted and (ours.group is None) == (
            theirs.group is None
        ):
            return ours
        for at, slot in slots(ours):
            if (_seats(at), slot[1]) not in wanted and (line := play_of(ours).lines.get(slot)):
                _clear(plan, ours, slot, line)
    tables = list(_tables(plan, theirs, ours))
    seating = _given(plan, theirs, tables, ours.sides if ours else plan.ours(theirs.sides))
    plan.do(SeatMatch(theirs.round, seating, ours.id if ours else None))
    return plan.state.matches[ours.id if ours else plan.state.round(theirs.round).matches[-1]]


def _tables(plan: Plan, theirs: Match, ours: Match | None) -> Iterator[int]:
    """A table for each sitting: the one that it has here, or the file's, or else one that is free for its boards."""
    matches = plan.state.matches_of(plan.state.round(theirs.round))
    used = {slot for each in matches if not ours or each.id != ours.id for _, slot in slots(each)}
    own = {_seats(at): at.table for at in ours.sittings} if ours else {}
    for at in theirs.sittings:
        table = own.get(_seats(at, plan.numbers), at.table)
        if not used.isdisjoint((table, board) for board in at.boards):
            table = next(each for each in count(1) if used.isdisjoint((each, board) for board in at.boards))
            for slot in play_of(plan.state.matches[ours.id]).lines if ours else ():
                if ours and slot[0] == own.get(_seats(at, plan.numbers)):  # The line moves with its table.
                    plan.do(ClearBoard(match=ours.id, table=slot[0], board=slot[1], reason=CHANGED))
        used.update((table, board) for board in at.boards)
        yield table


def _line_ups(plan: Plan, theirs: Match) -> None:
    for at in theirs.sittings:
        for seat in at.seats:
            number, when = plan.numbers[seat.entrant], (theirs.round, at.segment)
            players = players_of(plan.wanted, seat.entrant, seat.unit, *when)
            sitting = players_of(plan.state, number, seat.unit, *when)
            differ = {each.name for each in players} != {each.name for each in sitting}
            if players and differ and not is_erased(plan.state.entrants[number]):
                plan.do(SetLineUp(plan.state.id_of(number), players, seat.unit or None, *when))


def _follow_match(plan: Plan, ours: Match, theirs: Match, referred: Referred) -> None:
    is_turned = ours.sides != plan.ours(theirs.sides)
    totals = (plan.wanted.turned(theirs) if is_turned else theirs).result if by_totals(theirs) else None
    if by_totals(ours) and ours.result != totals:
        if ours.position in plan.by_hand:
            return
        plan.lost["result"] += not play_of(theirs).lines
        plan.do(VoidResult(ours.id, CHANGED))
    if not by_totals(plan.state.matches[ours.id]):
        places = {(_seats(at), slot[1]): slot for at, slot in slots(ours)}
        for at, slot in slots(theirs):
            own = places[_seats(at, plan.numbers), slot[1]]
            _follow_line(plan, plan.state.matches[ours.id], own, theirs, slot)
            if (why := referred.get((theirs.id, *slot))) and own not in play_of(plan.state.matches[ours.id]).lines:
                plan.refer(f"{place_words(plan.state, *own)}, round {ours.round}: {why}", ours.id, own)
        if totals:
            plan.do(RecordResult(ours.id, totals, half_time=False))
    old, new = play_of(ours).stated, play_of(theirs).stated
    if (old or new) and not (old and old.position in plan.by_hand):
        vps = tuple(map(shown, new.victory_points[:: -1 if is_turned else 1])) if new else None
        plan.attempt(StateVictoryPoints(ours.id, vps, CHANGED), "A match's VPs were left out.")


def _follow_line(plan: Plan, ours: Match, slot: Slot, theirs: Match, their_slot: Slot) -> None:
    (table, board), here, there = slot, play_of(ours), play_of(theirs)
    old, new = here.lines.get(slot), there.lines.get(their_slot)
    if old and old.position in plan.by_hand:
        if new and not _is_gap(new) and new.outcome != old.outcome:
            said = f"{place_words(plan.state, *slot)}, round {ours.round} is {notation.write(new.outcome)} in the file"
            mine = f"{notation.write(old.outcome)} was entered here. That stands until it is corrected."
            plan.refer(f"{said}, and {mine}", ours.id, slot)
        return
    if their_slot in there.turned and slot not in here.turned:
        plan.do(TurnTable(table, (board,), match=ours.id))
    if old and (not new or (_is_gap(old) and not _is_gap(new))):
        _clear(plan, ours, slot, old)
        old = None
    if new and not old:
        text = notation.write(new.outcome)
        plan.do(RecordBoard(match=ours.id, table=table, board=board, result=text, imported=True, source=new.source))
    elif new and old and new.outcome != old.outcome:
        plan.lost["result"] += 1
        text = notation.write(new.outcome)
        plan.do(CorrectBoard(match=ours.id, table=table, board=board, result=text, reason=CHANGED))
    foul = here.fouls.get(slot)
    if new and here.group(slot) != there.group(their_slot) and not (foul and foul.position in plan.by_hand):
        plan.do(FoulBoard(board, (table,), there.group(their_slot), ours.round, CHANGED))


def follow_deals(plan: Plan) -> None:
    stored = records_of(plan.state).deals
    for (session, board), deal in sorted(records_of(plan.wanted).deals.items()):
        if stored.get((session, board)) != deal:
            plan.do(RecordDeal(board, deal, session))
