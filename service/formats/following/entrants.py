"""Who in the file is who here. Pairing programs renumber their players, so a number is the last thing to go by."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from roundbook.domain.commands.attendance import Reinstate, Withdraw
from roundbook.domain.commands.entries import EditEntrant, Enter, RemoveEntrant, SeedField
from roundbook.domain.commands.standing import SetStanding
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.section import Section
from roundbook.service.formats.following.plan import CHANGED, GONE, Plan

DETAILS = ("name", "title", "federation", "sex", "born", "member_id", "members")

Key = Callable[[Entrant], Hashable]


def recognise(plan: Plan, known: dict[str, int]) -> None:
    """`known` has our start numbers by the ids that the file had when it was last read."""

    def by_name(each: Entrant) -> Hashable:
        return not is_unnamed(each) and each.person.name.casefold()

    def by_players(each: Entrant) -> Hashable:
        return frozenset(member.name.casefold() for member in each.person.members)

    def by_id(each: Entrant) -> Hashable:
        return str(each.number) if is_erased(each) else each.person.id

    for key in (lambda each: each.person.member_id, by_name, by_players):
        _pair_off(plan, key, key)
    theirs, ours = (
        _first_seats(plan.wanted, plan.numbers),
        _first_seats(plan.state, {n: n for n in plan.numbers.values()}),
    )
    _pair_off(plan, lambda each: theirs.get(each.number), lambda each: is_erased(each) and ours.get(each.number))
    _pair_off(plan, lambda each: known.get(each.person.id), lambda each: each.number)
    _pair_off(plan, lambda each: each.person.id, by_id)
    _pair_off(plan, lambda each: theirs.get(each.number), lambda each: ours.get(each.number))


def _pair_off(plan: Plan, their_key: Key, our_key: Key) -> None:
    """Join those who are still unrecognised, where exactly one on each side has the same key."""
    taken = set(plan.numbers.values())
    theirs = _unique((each for each in plan.wanted.roster() if each.number not in plan.numbers), their_key)
    ours = _unique((each for each in plan.state.roster() if each.number not in taken), our_key)
    plan.numbers.update((number, ours[key]) for key, number in theirs.items() if key in ours)


def _unique(entrants: Iterable[Entrant], key: Key) -> dict[Hashable, int]:
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for each in entrants:
        groups[key(each)].append(each.number)
    return {key: numbers[0] for key, numbers in groups.items() if key and len(numbers) == 1}


def _first_seats(state: Section, recognised: dict[int, int]) -> dict[int, Hashable]:
    """Where each entrant first played: against someone who is recognised, or else at which bridge table."""
    seats: dict[int, Hashable] = {}
    for played in state.rounds:
        for match in state.matches_of(played):
            for side, (own, other) in enumerate((match.sides, match.sides[::-1]) if len(match.sides) == 2 else ()):
                if match.sittings:
                    seats.setdefault(own, (played.number, side, match.table, match.sittings[0].boards[0]))
                elif other in recognised:
                    seats.setdefault(own, (played.number, side, recognised[other]))
    return seats


def is_erased(entrant: Entrant) -> bool:
    return entrant.person.id.startswith("erased-") or any(each.erased for each in entrant.squad.players)


def is_unnamed(entrant: Entrant) -> bool:
    return entrant.person.name in (f"{kind} {entrant.person.id}" for kind in ("Pair", "Team", "Player"))


def enter(plan: Plan) -> None:
    """Enter those who are new, and bring the details of the others up to date. What the file leaves blank stays."""
    for theirs in plan.wanted.roster():
        details: dict[str, Any] = {key: value for key in DETAILS if (value := getattr(theirs.person, key))}
        details |= {"rating": theirs.rating} if theirs.rating else {}
        if theirs.number not in plan.numbers:
            free = theirs.person.id not in plan.state.ids
            plan.do(Enter(entrant=theirs.person.id if free else None, **details))
            plan.numbers[theirs.number] = plan.state.last_number
            continue
        ours = plan.state.entrants[plan.numbers[theirs.number]]
        if is_unnamed(theirs):
            del details["name"]
        changes = {
            key: new for key, new in details.items() if new != getattr(ours if key == "rating" else ours.person, key)
        }
        if changes and not is_erased(ours):
            plan.lost["entrant"] += "name" in changes and not is_unnamed(ours) and not _grew(ours, theirs)
            plan.do(EditEntrant(ours.person.id, correction=True, **changes))
    order = [each.number for each in sorted(plan.wanted.roster(), key=lambda each: each.seed)]
    seeds = [plan.state.entrants[number].seed for number in plan.ours(tuple(order))]
    if seeds != sorted(seeds) and (not plan.state.rounds or plan.state.rules.pairing.reseeds):
        plan.do(SeedField(order=tuple(map(plan.id_of, order))))


def _grew(ours: Entrant, theirs: Entrant) -> bool:
    """Whether the new name only adds to the old, as when the second player of a pair has keyed in their number."""
    return ours.person.name in theirs.person.name


def make_available(plan: Plan, numbers: Iterable[int]) -> None:
    """Nobody can be paired while withdrawn. `withdraw` sends them away again if they have left since."""
    plan.do(*(Reinstate(plan.state.id_of(each)) for each in numbers if plan.state.entrants[each].withdrawn))


def withdraw(plan: Plan) -> None:
    """Withdraw those who, by the file, had left after the rounds that are published so far."""
    for theirs in plan.wanted.roster():
        gone = theirs.withdrawn_after is not None and theirs.withdrawn_after <= len(plan.state.rounds)
        ours = plan.state.entrants[plan.numbers[theirs.number]]
        if gone != ours.withdrawn and (gone or ours.number not in plan.ruled_on):
            plan.do(Withdraw(plan.id_of(theirs.number)) if gone else Reinstate(plan.id_of(theirs.number)))


def settle(plan: Plan) -> None:
    """Take back the entries that the file no longer has, and follow it on who has a place unless a director ruled."""
    for theirs in plan.wanted.roster():
        ours = plan.state.entrants[plan.numbers[theirs.number]]
        if ours.standing != theirs.standing and ours.number not in plan.ruled_on:
            plan.attempt(SetStanding(ours.person.id, theirs.standing, CHANGED), "A place was not changed.")
    listed = set(plan.numbers.values())
    paired = {side for played in plan.state.rounds for match in plan.state.matches_of(played) for side in match.sides}
    for ours in plan.state.roster():
        if ours.number not in listed and not (ours.number in paired and ours.withdrawn):
            plan.lost["entrant"] += 1
            plan.do(Withdraw(ours.person.id, GONE) if ours.number in paired else RemoveEntrant(ours.person.id))
