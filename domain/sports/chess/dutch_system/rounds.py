"""A whole round, bracket by bracket from the top.

A bracket's pairing must let the round be completed (C4) and the next bracket be paired as well as can be (C8). Both
usually hold whoever floats. So a bracket is first paired as if they held, and the players below it are brought into the
matching only when they turn out not to.
"""

from collections.abc import Sequence
from itertools import groupby

from roundbook.domain.model.numbers import Exact
from roundbook.domain.pairing.graphs import all_can_be_paired
from roundbook.domain.sports.chess.dutch_system.bracket import Candidate, Pair, best_candidate
from roundbook.domain.sports.chess.dutch_system.colours import higher_has_white
from roundbook.domain.sports.chess.dutch_system.large_bracket import ideal_candidate
from roundbook.domain.sports.chess.dutch_system.players import BYE, Player, may_meet
from roundbook.domain.sports.chess.dutch_system.quality import Judge


def pair_round(everyone: Sequence[Player], first_colour: str) -> list[tuple[int, int]] | None:
    """White and Black by board, with 0 opposite the bye; None if the rules allow no pairing."""
    players = sorted((each for each in everyone if each.takes_part), key=lambda each: (-each.score, each.number))
    if len(players) % 2:
        players.append(Player(BYE))
    if not players or not (_place_the_bye(players) if players[-1].number == BYE else _complete(players)):
        return None
    pairs, floating, above = list[Pair](), list[Player](), 0
    for score, group in groupby(players, key=lambda each: each.score):
        residents = list(group)
        above += len(residents)
        if residents[0].number == BYE:
            pairs.append((floating[0], residents[0]))
            break
        found = _pair_bracket(floating + residents, players[above:], score)
        pairs, floating = pairs + found.pairs, found.downfloaters
    # A player who has never been paired, and is not paired now, does not count towards who is odd and who is even.
    counted = [each for each in everyone if each.takes_part or each.has_been_paired]
    by_number = {each: "WB"[(place + (first_colour == "B")) % 2] for place, each in enumerate(counted)}
    return [
        (higher.number, lower.number)
        if lower.number == BYE or higher_has_white(higher, lower, by_number[higher])
        else (lower.number, higher.number)
        for higher, lower in sorted(pairs, key=_board_order)
    ]


def _board_order(pair: Pair) -> tuple[object, ...]:
    higher, lower = pair
    return lower.number == BYE, -higher.score, -lower.score, min(higher.number, lower.number)


def _complete(players: Sequence[Player]) -> bool:
    return all_can_be_paired(players, may_meet)


def _place_the_bye(players: Sequence[Player]) -> bool:
    """Keep the bye for the lowest score that lets the rest be paired (C5). Returns whether there is such a score."""
    *field, dummy = players
    entitled = [each for each in field if BYE not in each.barred]
    for score in sorted({each.score for each in entitled}):
        for each in entitled:
            each.barred = each.barred - {BYE} if each.score == score else each.barred | {BYE}
        dummy.barred = {each.number for each in field if BYE in each.barred}
        if _complete(players):
            return True
    return False


def _pair_bracket(bracket: list[Player], below: Sequence[Player], score: Exact) -> Candidate:
    entitled = bool(below) and below[-1].number == BYE and any(BYE not in each.barred for each in bracket)
    gives_the_bye = entitled and _complete([*bracket, below[-1]]) and _complete(below[:-1])
    judge = Judge(score, gives_the_bye=gives_the_bye)

    def may_leave(player: Player) -> bool:
        return BYE not in player.barred if gives_the_bye else bool(below)

    found = ideal_candidate(bracket, judge, may_leave) or best_candidate(bracket, judge, may_leave)
    assert found, "the bracket above left a round that can be completed"
    if gives_the_bye or not below:
        return found
    following = [each for each in below if each.score == below[0].score]
    rest = below[len(following) :]
    if _all_goes_well(found.downfloaters, following, rest):
        return found
    judge = Judge(score, next_score=below[0].score)
    found = best_candidate([*bracket, *following], judge, lambda _: bool(rest))
    if not found or not _complete([*found.left_out, *rest]):
        found = best_candidate([*bracket, *below], judge, lambda _: False)
    assert found, "the bracket above left a round that can be completed"
    return found


def _all_goes_well(downfloaters: list[Player], following: list[Player], rest: Sequence[Player]) -> bool:
    """Whether the next bracket can surely pair these, pass on no more than its odd one, and leave a whole round."""
    if not downfloaters:
        return _complete([*following, *rest])
    residents = set(following)

    def in_next_bracket(one: Player, other: Player) -> bool:
        return (one in residents or other in residents) and may_meet(one, other)

    if len(rest) % 2 == 0:
        return all_can_be_paired([*following, *downfloaters], in_next_bracket) and _complete(rest)
    return any(
        all_can_be_paired([*following, *downfloaters, opponent], in_next_bracket)
        and _complete([each for each in rest if each is not opponent])
        for opponent in [*rest[:3], rest[-1]]
    )
