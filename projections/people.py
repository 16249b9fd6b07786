"""Entrants, as lists and tables name them."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from roundbook.domain.model.people import ByeWorth, Entrant, Member, Standing
from roundbook.domain.model.section import Section


class Who(Struct, omit_defaults=True, kw_only=True):
    """An entrant beside their name. Empty fields, and those that the reader may not see, are left out."""

    entrant: str
    name: str
    title: str = ""
    rating: int | float | None = None
    club: str = ""
    federation: str = ""


def who_fields(entrant: Entrant) -> dict[str, Any]:
    person = entrant.person
    return {
        "entrant": person.id,
        "name": person.name,
        "title": person.title,
        "rating": entrant.shown_rating,
        "club": person.club,
        "federation": person.federation,
    }


def who(state: Section, number: int) -> Who:
    return Who(**who_fields(state.entrants[number]))


class ByeAsked(Struct):
    round: int
    worth: ByeWorth


class EntrantView(Who, omit_defaults=True, kw_only=True):
    number: int
    seed: int
    present: bool | None
    withdrawn: bool
    first_round: int
    categories: tuple[str, ...]
    byes: list[ByeAsked]
    sex: str = ""
    born: str = ""
    member_id: str = ""
    contact: str = ""
    members: tuple[Member, ...] = ()
    table: int | None = None
    k: int | None = None
    standing: Standing = "by_rules"
    moved_to: Annotated[
        str | None, Meta(description="The section that they have left for, after playing in this one.")
    ] = None
    strength: Annotated[
        int | None, Meta(description="In the list of entrants, what seeds a pair or team without a rating of its own.")
    ] = None


class Entrants(Struct):
    position: int
    entrants: list[EntrantView]
    apart: list[tuple[str, str]]


def entrant_view(entrant: Entrant) -> EntrantView:
    person = entrant.person
    return EntrantView(
        **who_fields(entrant),
        number=entrant.number,
        seed=entrant.seed,
        present=entrant.present,
        withdrawn=entrant.withdrawn,
        first_round=entrant.first_round,
        categories=entrant.shown_categories(),
        byes=[ByeAsked(bye.round, bye.worth) for bye in sorted(entrant.byes, key=lambda bye: bye.round)],
        sex=person.sex,
        born=person.born,
        member_id=person.member_id,
        contact=person.contact,
        members=person.members,
        standing=entrant.standing,
        table=entrant.table,
        k=person.k,
        moved_to=entrant.moved_to or None,
    )


def entrants(state: Section) -> Entrants:
    """The field, in order of seed."""
    field = sorted(state.roster(), key=lambda each: each.seed)
    apart = [(state.id_of(first), state.id_of(second)) for first, second in sorted(state.apart)]
    views = [entrant_view(each) for each in field]
    for each, view in zip(field, views, strict=True):
        if each.rating is None and each.person.members and (strength := state.rules.sport.strength(each)):
            view.strength = round(strength)
    return Entrants(state.position, views, apart)
