"""One match between chess teams, brought into step with a file board by board."""

from msgspec.structs import replace

from roundbook.domain.commands.line_ups import NamePlayers, PublishLineUps, line_up_of
from roundbook.domain.commands.parts import CorrectPart, RecordPart, SetFirstSide, VoidPart, part_in, plan_of
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.results import CorrectResult, VoidResult
from roundbook.domain.model.matches import Match
from roundbook.domain.model.parts import Part
from roundbook.domain.model.section import Section
from roundbook.service.formats.following.entrants import is_erased
from roundbook.service.formats.following.plan import CHANGED, GONE, Plan


def follow_match(plan: Plan, ours: Match, theirs: Match) -> None:
    old, new = _as_a_whole(plan.state, ours), _as_a_whole(plan.wanted, theirs)
    if old and old != new:
        if ours.position in plan.by_hand:
            return
        plan.lost["result"] += 1
        plan.do(VoidResult(ours.id, CHANGED))
    if theirs.line_ups_out:
        _line_ups(plan, ours.id, theirs)
    for part in plan_of(plan.wanted, theirs).parts_of(theirs):
        _follow_board(plan, ours.id, part, theirs.part(part.number).result)
    if new and (now := plan.state.matches[ours.id].result) != new:
        plan.do(CorrectResult(ours.id, CHANGED, new) if now else RecordResult(ours.id, new))


def _as_a_whole(state: Section, match: Match) -> str | None:
    """A forfeit or a total that its boards do not give."""
    by_boards = plan_of(state, match).settled(replace(match, result=None, status="pending"), 0).result
    return None if match.result == by_boards else match.result


def _names(state: Section, match: Match, side: int) -> dict[str, tuple[str, ...]]:
    parts, squad = plan_of(state, match), state.entrants[match.sides[side]].squad.players
    seats = zip(parts.places(side), line_up_of(state, match, parts, side), strict=True)
    return {place: tuple(squad[at].name for at in own) for place, own in seats}


def _line_ups(plan: Plan, match_id: str, theirs: Match) -> None:
    for side in (0, 1):
        ours, names = plan.state.matches[match_id], _names(plan.wanted, theirs, side)
        team = plan.state.entrants[ours.sides[side]]
        if names != _names(plan.state, ours, side) and not is_erased(team):
            plan.do(NamePlayers(match_id, team.person.id, names))
    if not plan.state.matches[match_id].line_ups_out:
        plan.do(PublishLineUps(match_id))


def _follow_board(plan: Plan, match_id: str, theirs: Part, new: str | None) -> None:
    match, number = plan.state.matches[match_id], theirs.number
    old, turned = match.part(number).result, part_in(plan.state, match, number).first != theirs.first
    if old and match.part(number).position in plan.by_hand:
        if new and (turned or new != old):
            said = f"The file has {new} on board {number} of match {match_id}, and {old} was entered here."
            plan.refer(f"{said} That stands until it is corrected.", match_id)
        return
    plan.lost["result"] += bool(old) and (turned or old != new)
    if old and (turned or not new):
        plan.do(VoidPart(match=match_id, part=number, reason=CHANGED if new else GONE))
        old = None
    if turned and theirs.first is not None:
        plan.do(SetFirstSide(match_id, number, plan.state.id_of(match.sides[theirs.first])))
    if new and not old:
        plan.do(RecordPart(match=match_id, part=number, result=new))
    elif new and new != old:
        plan.do(CorrectPart(match=match_id, part=number, result=new, reason=CHANGED))
