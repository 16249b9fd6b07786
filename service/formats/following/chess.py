"""One round of chess, brought into step with a file."""

from roundbook.domain.commands.attendance import CancelBye, RequestBye
from roundbook.domain.commands.deferrals import Adjourn, Postpone, ResumeMatch
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.knockout import DeclareWinner
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.results import CorrectResult, VoidResult
from roundbook.domain.commands.rounds import AddMatch, CancelMatch, PublishRound
from roundbook.domain.model.matches import Match
from roundbook.service.formats.following import teams
from roundbook.service.formats.following.entrants import make_available
from roundbook.service.formats.following.plan import CHANGED, GONE, Plan

DEFERRALS = {"pending": ResumeMatch, "postponed": Postpone, "adjourned": Adjourn}


def follow_round(plan: Plan, number: int) -> None:
    wanted = {frozenset(plan.ours(each.sides)): each for each in plan.wanted.matches_of(plan.wanted.round(number))}
    if is_published := number <= len(plan.state.rounds):
        for key, ours in _matches(plan, number).items():
            in_boards = plan.state.sport_of(ours).parts  # Such a match cannot be turned round.
            is_gone = key not in wanted or (in_boards and ours.sides != plan.ours(wanted[key].sides))
            if is_gone or ours.rest != (len(key) == 1 and not plan.state.rules.pairing.needs_results):
                _cancel(plan, ours)
    follow_byes(plan, number)
    have = _matches(plan, number) if is_published else {}
    new = [each for key, each in wanted.items() if key not in have]
    make_available(plan, (side for each in new for side in plan.ours(each.sides)))
    pairs = tuple(tuple(map(plan.id_of, each.sides)) for each in new)
    if is_published:
        plan.do(*(AddMatch(sides, number) for sides in pairs))
    elif pairs:
        plan.do(PairRound(matches=pairs, force=True), PublishRound())
    else:  # A round cannot be published empty, so one that was called off gets a bye that is then cancelled.
        anyone = next(each for each in plan.state.roster() if not each.withdrawn and not each.bye_in(number))
        plan.do(PairRound(matches=((anyone.person.id,),), force=True), PublishRound())
        plan.do(CancelMatch(plan.state.round(number).matches[0]))
    for key, ours in _matches(plan, number).items():
        if len(key) == 2:
            (teams.follow_match if plan.state.sport_of(ours).parts else _follow_game)(plan, ours, wanted[key])
            _follow_standing(plan, plan.state.matches[ours.id], wanted[key])


def _matches(plan: Plan, number: int) -> dict[frozenset[int], Match]:
    return {frozenset(each.sides): each for each in plan.state.matches_of(plan.state.round(number))}


def _cancel(plan: Plan, match: Match) -> None:
    plan.lost["result" if match.result or match.begun else "pairing"] += 1
    plan.do(*([VoidResult(match.id, GONE)] if match.result else []), CancelMatch(match.id, GONE))


def follow_byes(plan: Plan, number: int) -> None:
    for theirs in plan.wanted.roster():
        ours = plan.state.entrants[plan.numbers[theirs.number]]
        old, new = ours.bye_in(number), theirs.bye_in(number)
        if new and not (old and old.worth == new.worth):
            plan.attempt(RequestBye(ours.person.id, number, new.worth), "A bye was left out.")
        elif old and not new:
            plan.do(CancelBye(ours.person.id, number))


def _follow_game(plan: Plan, ours: Match, theirs: Match) -> None:
    turned = ours.sides != plan.ours(theirs.sides)
    if ours.result and ours.position in plan.by_hand:
        if theirs.result and (turned or theirs.result != ours.result):
            said = f"The file has {theirs.result}{' with the colours reversed' * turned} for match {ours.id}"
            plan.refer(f"{said}, and {ours.result} was entered here. That stands until it is corrected.", ours.id)
        return
    if ours.result and not theirs.result:
        plan.lost["result"] += 1
        plan.do(VoidResult(ours.id, GONE))
    if ours.result and theirs.result and (turned or ours.result != theirs.result):
        plan.lost["result"] += 1
        plan.do(CorrectResult(ours.id, CHANGED, theirs.result, turned))
    elif turned:
        plan.do(CorrectResult(ours.id, CHANGED, reverse_sides=True))
    if theirs.result and not ours.result:
        plan.do(RecordResult(ours.id, theirs.result))


def _follow_standing(plan: Plan, ours: Match, theirs: Match) -> None:
    """Whether a match without a result was put off, and who won the play-off of a level one."""
    if ours.open and theirs.open and ours.status != theirs.status and ours.position not in plan.by_hand:
        plan.do(DEFERRALS[theirs.status](ours.id))
    if theirs.named_winner and ours.named_winner != plan.numbers[theirs.named_winner]:
        plan.attempt(DeclareWinner(ours.id, plan.id_of(theirs.named_winner)), "A play-off's winner was left out.")
