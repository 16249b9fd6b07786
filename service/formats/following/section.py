"""A whole section, brought into step with the section that a file imports as."""

from collections import Counter
from typing import Any

from roundbook.domain.commands.attendance import KeepApart
from roundbook.domain.commands.deciders import DrawLots, RecordPlayoff
from roundbook.domain.commands.penalties import AdjustScore, RevokeAdjustment
from roundbook.domain.commands.rounds import CancelRound
from roundbook.domain.commands.setup import ChangeRules
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.play import play_of
from roundbook.service.formats.following import bridge, chess, entrants
from roundbook.service.formats.following.plan import CHANGED, GONE, Plan


def follow(plan: Plan, known: dict[str, int], rules: dict[str, Any], referred: bridge.Referred) -> None:
    """`rules` are the settings that the file has changed since it was last read. Any others are the director's."""
    state, wanted = plan.state, plan.wanted
    if state.rules.sport.name != wanted.rules.sport.name:
        detail = f"The file is of {wanted.rules.sport.title}, and {state.full_name} is {state.rules.sport.title}."
        raise Refused("wrong_event", f"{detail} Check the file, or follow it as a new tournament.")
    is_bridge = state.rules.sport.family == "bridge"
    entrants.recognise(plan, known)
    for played in reversed(state.rounds[len(wanted.rounds) :]):
        for match in state.matches_of(played):
            results = results_in(state, match.id)
            plan.lost["result" if results else "pairing"] += results or 1
        plan.do(CancelRound(played.number, GONE))
    if rules:
        plan.attempt(ChangeRules(rules, CHANGED), "The file's settings changed, and were not followed.")
    entrants.enter(plan)
    if is_bridge and not plan.state.rules.pairing.needs_results:
        # A movement is published whole before its results, or a round that has begun would count as left behind.
        for played in wanted.rounds[len(plan.state.rounds) :]:
            entrants.withdraw(plan)
            bridge.publish(plan, wanted.matches_of(played))
    for number in range(1, len(wanted.rounds) + 1):
        if number > len(plan.state.rounds):
            entrants.withdraw(plan)
        if is_bridge:
            bridge.follow_round(plan, number, referred)
        else:
            chess.follow_round(plan, number)
    entrants.withdraw(plan)
    if is_bridge:
        bridge.follow_deals(plan)
    else:
        byes = {bye.round for each in (*wanted.roster(), *plan.state.roster()) for bye in each.byes}
        for number in sorted(each for each in byes if each > len(wanted.rounds)):
            chess.follow_byes(plan, number)
    _adjustments(plan)
    _orders(plan)
    entrants.settle(plan)


def results_in(state: Section, match_id: str) -> int:
    match = state.matches[match_id]
    return len(play_of(match).lines) or sum(bool(each.result) for each in match.parts) or bool(match.result)


def size_of(state: Section) -> int:
    """How much there is to lose: the entrants, and each match's results or else its pairing."""
    return len(state.roster()) + sum(results_in(state, each) or 1 for played in state.rounds for each in played.matches)


def _adjustments(plan: Plan) -> None:
    owed = Counter((plan.numbers[each.entrant], each.points) for each in plan.wanted.adjustments)
    for each in plan.state.adjustments:
        if owed[each.entrant, each.points]:
            owed[each.entrant, each.points] -= 1
        elif each.position not in plan.by_hand:
            plan.lost["result"] += 1
            plan.do(RevokeAdjustment(each.position, GONE))
    for each in plan.wanted.adjustments:
        if owed[key := (plan.numbers[each.entrant], each.points)]:
            owed[key] -= 1
            plan.do(AdjustScore(plan.id_of(each.entrant), shown(each.points), each.reason or CHANGED, each.round))


def _orders(plan: Plan) -> None:
    for pair in sorted(plan.wanted.apart):
        plan.do(KeepApart((plan.id_of(pair[0]), plan.id_of(pair[1]))))
    for order in plan.wanted.orders:
        if (order.kind, plan.ours(order.entrants)) not in ((each.kind, each.entrants) for each in plan.state.orders):
            command = (DrawLots if order.kind == "lots" else RecordPlayoff)(tuple(map(plan.id_of, order.entrants)))
            plan.attempt(command, "The file's lots or play-off were left out.")
