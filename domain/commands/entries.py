"""Entering, editing, removing and seeding entrants."""

import random
import re
from collections.abc import Container
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from roundbook.domain.commands.drafting import DraftDiscarded
from roundbook.domain.commands.guards import Replaces, check_unchanged
from roundbook.domain.commands.substitution import implied_substitution
from roundbook.domain.commands.tables import check_table
from roundbook.domain.model.changes import Change
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.people import Details, Entrant, Member, Sex
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Conflict, Malformed, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Squad, respelled
from roundbook.domain.model.values import (
    FIRST_SECTION,
    EntrantId,
    EntrantIds,
    KFactor,
    Label,
    Name,
    PlayerId,
    Rating,
    TableNumber,
    birth_date,
    one_line,
    required,
)

_ENTERED = phrase("event.entered", "{0:name} entered, with start number {1}.")
_ENTERED_LATE = phrase("event.entered_late", "{0:name} entered late, after round {1}, with start number {2}.")

Members = Annotated[tuple[Member, ...], Meta(max_length=64, description="The players of a pair or a team.")]
Categories = Annotated[tuple[Name, ...], Meta(max_length=20)]


def free_id(state: Section, number: int, taken: Container[str]) -> str:
    """An id for a start number. It differs from section to section, so that an entrant can be moved and keep it."""
    chosen = str(number) if state.id == FIRST_SECTION else f"{state.id}-{number}"
    while chosen in taken:
        chosen += "b"
    return chosen


class Enter(Command, frozen=True, tag="enter", kw_only=True):
    """Enter a player, pair or team with the next start number. After round 1 is published, this is a late entry.

    Give a `name`, or a `player` from the register. Each of the `members` may be a `player` too.
    """

    entrant: EntrantId | None = None
    name: Name = ""
    player: PlayerId = ""
    rating: Rating | None = None
    title: Label = ""
    club: Label = ""
    federation: Label = ""
    sex: Sex = ""
    born: Label = ""
    member_id: Label = ""
    contact: Label = ""
    members: Members = ()
    categories: Categories = ()
    table: TableNumber | None = None
    k: KFactor | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        if not self.name:
            raise Malformed("missing_field", "`name` is missing. Give it, or a `player` from the register.", "name")
        number = state.last_number + 1
        if len(state.ids) >= context.limits.entrants:
            raise Refused("too_many_entrants", f"A tournament takes at most {context.limits.entrants} entrants.")
        if state.rounds:
            state.rules.pairing.admit(state)
        check_table(state, self.table)
        given = asdict(self) | {"id": self._id(state, number)}
        kind = EnteredLate if state.rounds else Entered
        return [kind(**_profile(state, number, given))]

    def _id(self, state: Section, number: int) -> str:
        if self.entrant is None:
            return free_id(state, number, state.ids)
        if not re.fullmatch(r"(?!erased-)\w[\w.-]*", self.entrant):
            detail = f'"{self.entrant}" cannot be an id. Use letters, digits, dots and dashes, or leave the id out.'
            raise Refused("bad_id", detail, "entrant")
        if self.entrant in state.ids:
            holder = state.entrant(self.entrant).person.name
            detail = f'{holder} is already entered as "{self.entrant}". Choose another id, or edit that entrant.'
            raise Conflict("already_entered", detail, "entrant")
        return self.entrant


class EditEntrant(Command, frozen=True, tag="edit_entrant"):
    """Change the given fields of an entrant.

    Once a pair or team has played, other `members` are a substitution from its next round, unless only the spelling
    differs. With `correction`, they are those who played all along.
    """

    entrant: EntrantId
    name: Name | UnsetType = UNSET
    player: Annotated[str, Meta(max_length=64, description="Their id in the register.")] | UnsetType = UNSET
    rating: Rating | UnsetType | None = UNSET
    title: Label | UnsetType = UNSET
    club: Label | UnsetType = UNSET
    federation: Label | UnsetType = UNSET
    sex: Sex | UnsetType = UNSET
    born: Label | UnsetType = UNSET
    member_id: Label | UnsetType = UNSET
    contact: Label | UnsetType = UNSET
    members: Members | UnsetType = UNSET
    categories: Categories | UnsetType = UNSET
    table: TableNumber | UnsetType | None = UNSET
    k: KFactor | UnsetType | None = UNSET
    correction: bool = False
    replaces: Replaces | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        old = state.entrant(self.entrant)
        before = asdict(old.person) | {"rating": old.rating, "categories": old.categories, "table": old.table}
        changes = {key: value for key, value in asdict(self).items() if value is not UNSET}
        check_unchanged(self.replaces, before, changes)
        if changes.get("table") != old.table:
            check_table(state, changes.get("table"))
        if "members" in changes:
            changes["members"] = old.squad.with_known_ids(changes["members"])
        if "player" not in changes and not _still_them(old.person, changes):
            changes["player"] = ""
        edited = EntrantEdited(**_profile(state, old.number, before | changes))
        own, events = edited.details or old.person, []
        if not self.correction and (events := implied_substitution(state, old, own.members, own.name)):
            old = events[0].apply(state, Stamp(state.position + 1, context.now, context.actor)).entrants[old.number]
        return events if edited.onto(old) == old else [*events, edited]


def _still_them(old: Details, changes: dict[str, Any]) -> bool:
    """Whether an edit leaves the same person, so that results under another's name are not credited to them."""
    return respelled(Member(old.name), Member(changes.get("name", old.name)))


def _profile(state: Section, number: int, given: dict[str, Any]) -> dict[str, Any]:
    """The fields of a `Profile` event, from what a user gave."""
    texts = {key: one_line(given[key]) for key in ("title", "club", "federation", "member_id", "contact")}
    members = tuple(each.tidied() for each in given["members"])
    texts["player"] = "" if members else one_line(given["player"])
    name, born = required(given["name"], "name"), birth_date(given["born"])
    person = Details(given["id"], name, sex=given["sex"], born=born, members=members, k=given["k"], **texts)
    return {
        "entrant": number,
        "rating": given["rating"],
        "club": state.clubs.get(person.club.casefold(), state.last_club + 1) if person.club else None,
        "categories": tuple(dict.fromkeys(required(each, "category") for each in given["categories"])),
        "qualifies": state.rules.general.categories_of(person, given["rating"]),
        "table": given["table"],
        "details": person,
    }


class Profile(Event, frozen=True):
    """All about an entrant: what pairing and ranking need, and apart from it, who they are."""

    entrant: int
    rating: int | float | None = None
    club: int | None = None
    categories: tuple[str, ...] = ()
    qualifies: tuple[str, ...] = ()
    table: int | None = None
    details: Details | None = None

    def reveals(self) -> frozenset[str]:
        return frozenset(field for field in ("rating", "club", "table") if getattr(self, field) is not None)

    def onto(self, entrant: Entrant) -> Entrant:
        return replace(
            entrant,
            person=self.details or Details.erased(self.entrant),
            rating=self.rating,
            club=self.club,
            categories=self.categories,
            qualifies=self.qualifies,
            table=self.table,
        )

    def _keep(self, state: Section, entrant: Entrant) -> Section:
        club = entrant.person.club.casefold()
        return replace(
            state,
            entrants=state.entrants.insert(entrant.number, entrant),
            ids=state.ids.insert(entrant.person.id, entrant.number),
            clubs=state.clubs.insert(club, self.club) if club and self.club else state.clubs,
            last_club=max(state.last_club, self.club or 0),
        )


class Entered(Profile, frozen=True, tag="entered"):
    people: tuple[int, ...] = ()
    """The numbers of its players, if they come from another entry."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        own = self.details or Details.erased(self.entrant)
        squad = Squad.of(own.players(), stamp.position, self.people)
        blank = Entrant(
            number=self.entrant,
            seed=state.last_seed + 1,
            seeded_at=stamp.position,
            person=own,
            squad=squad if self.details else squad.with_player(0, replace(squad.players[0], erased=True)),
            entered_at=stamp.position,
            first_round=len(state.rounds) + 1,
            present=True if state.rounds else None,
        )
        return self._keep(replace(state, last_seed=blank.seed, last_number=self.entrant), self.onto(blank))

    def sentence(self, state: Section) -> Words:
        return _ENTERED(self.entrant, self.entrant)

    def depends_on(self, change: Change) -> bool:
        return super().depends_on(change) or (self.details is not None and self.details.id in change.freed_ids)


class EnteredLate(Entered, frozen=True, tag="entered_late"):
    def sentence(self, state: Section) -> Words:
        return _ENTERED_LATE(self.entrant, len(state.rounds), self.entrant)


class EntrantEdited(Profile, frozen=True, tag="entrant_edited"):
    def apply(self, state: Section, stamp: Stamp) -> Section:
        old = state.entrants[self.entrant]
        new = self.onto(old)
        if self.details and old.person.players() != (players := self.details.players()):
            new = replace(new, squad=old.squad.corrected(players, stamp.position))
        return self._keep(replace(state, ids=state.ids.discard(old.person.id)), new)

    def sentence(self, state: Section) -> str:
        return f"The details of {state.name_of(self.entrant)} were changed."


class RemoveEntrant(Command, frozen=True, tag="remove_entrant"):
    """Take back an entry made by mistake. A draft that holds them goes too. Once paired, they can only withdraw."""

    entrant: EntrantId

    def decide(self, state: Section, context: Context) -> list[Event]:
        entrant = state.entrant(self.entrant)
        if any(entrant.number in match.sides for played in state.rounds for match in state.matches_of(played)):
            detail = f"{entrant.person.name} has been paired, and so stays in the table. Withdraw them instead."
            raise Conflict("already_paired", detail, "entrant")
        return [EntrantRemoved(entrant.number)]


class EntrantRemoved(Event, frozen=True, tag="entrant_removed"):
    entrant: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        entrant = state.entrants[self.entrant]
        drafted = state.draft is not None and self.entrant in state.draft.draw.entrants()
        state = replace(state, ids=state.ids.discard(entrant.person.id), draft=None if drafted else state.draft)
        return state.with_entrant(replace(entrant, removed=True))

    def sentence(self, state: Section) -> str:
        return f"The entry of {state.name_of(self.entrant)} was taken back."


class SeedField(Command, frozen=True, tag="seed"):
    """Seed the field by rating, by lot, or in a given order (those left out follow in their present order).

    A draft that was paired from other seeds is thrown away. Only a Dutch Swiss can be seeded again during play.
    """

    by: Literal["rating", "lot", "order"] | None = None
    order: EntrantIds = ()

    def decide(self, state: Section, context: Context) -> list[Event]:
        if state.rounds and not state.rules.pairing.reseeds:
            raise Conflict("play_has_begun", "Seeds are fixed once round 1 is published. Cancel it to seed again.")
        if state.rounds and self.by == "lot":
            raise Conflict("play_has_begun", "Once round 1 is published, seed by rating or in a given order.", "by")
        method = self.by or "order"
        if (method == "order") != bool(self.order):
            raise Refused("bad_seeding", 'Give either `by` ("rating" or "lot") or an `order`.', "by")
        field = sorted(state.roster(), key=lambda each: each.seed)
        if method == "rating":
            ratings = {each.number: state.rules.sport.strength(each) for each in field}
            field.sort(key=lambda each: (ratings[each.number] is None, -(ratings[each.number] or 0)))
        elif method == "lot":
            random.Random(context.seed).shuffle(field)
        order = dict.fromkeys([*state.numbers(self.order, "order"), *(each.number for each in field)])
        seeded = Seeded(tuple(order), method, context.seed if method == "lot" else None)
        moved = any(state.entrants[number].seed != seed for seed, number in enumerate(order, 1))
        if moved and state.draft and not state.draft.by_hand:
            return [DraftDiscarded(state.draft.round), seeded]
        return [seeded]


class Seeded(Event, frozen=True, tag="seeded"):
    order: tuple[int, ...]
    method: str
    seed: int | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        for seed, number in enumerate(self.order, 1):
            entrant = state.entrants[number]
            opening = (entrant.opening_seed or entrant.seed) if state.rounds else None
            state = state.with_entrant(replace(entrant, seed=seed, seeded_at=stamp.position, opening_seed=opening))
        return replace(state, last_seed=len(self.order))

    def sentence(self, state: Section) -> str:
        how = "in a given order" if self.method == "order" else f"by {self.method}"
        return f"The field was seeded {how}: {state.names_of(self.order)}."
