"""Refreshing a tournament's ratings from FIDE's list or from the register."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from roundbook.domain.commands.entries import EditEntrant
from roundbook.domain.model.messages import Command
from roundbook.domain.model.people import Details, Entrant
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Member, mean_rating
from roundbook.service.register.book import Book
from roundbook.service.register.fide_list import FideList
from roundbook.service.register.records import Particulars
from roundbook.service.register.spelling import share_a_word

Source = Literal["standard", "rapid", "blitz", "register"]


class RatingChange(Struct, frozen=True):
    entrant: str
    name: str
    before: Annotated[dict[str, Any], Meta(description="Those of `rating`, `k`, `title` and `members` that change.")]
    after: dict[str, Any]


class LeftAlone(Struct, frozen=True):
    entrant: str
    name: str
    why: str


class RatingRefresh(Struct, frozen=True):
    position: int
    changes: list[RatingChange]
    unchanged: int
    left_alone: list[LeftAlone]

    def commands(self, section: str) -> list[Command]:
        return [
            EditEntrant(each.entrant, section=section, replaces=json.decode(json.encode(each.before)), **each.after)
            for each in self.changes
        ]


async def refreshed(state: Section, source: Source, book: Book, fide: FideList) -> RatingRefresh:
    """What would change. A pair, or a team that has a rating, gets its players' mean. No rating is ever taken away."""
    field = sorted(state.roster(), key=lambda each: each.seed)

    def record_of(member: Member) -> Particulars | None:
        return book.get(book.resolve(member.player, member.member_id, member.name) or "")

    def fide_id(member: Member) -> str:
        return getattr(record_of(member), "fide_id", "") or member.member_id

    listed: dict[str, Particulars] = {}
    if source != "register":
        edition = (await fide.status()).edition
        if edition is None or source not in edition.kinds:
            raise Conflict(
                "no_list", f"No list with {source} ratings is loaded. Load FIDE's in the register.", "source"
            )
        listed = await fide.look_up([fide_id(member) for each in field for member in each.person.players()], source)

    def found(member: Member) -> Particulars | str:
        known = record_of(member) if source == "register" else listed.get(fide_id(member))
        if known is None:
            return (
                f"{member.name} is not in the register."
                if source == "register"
                else _not_listed(member, fide_id(member))
            )
        if source != "register" and not share_a_word(member.name, known.name):
            return f"On the list, {known.fide_id} is {known.name}. Check the id."
        return f"{member.name} has no rating there." if known.rating is None else known

    changes, left_alone = [], []
    for entrant in field:
        own, players = entrant.person, [found(member) for member in entrant.person.players()]
        left_alone += [LeftAlone(own.id, own.name, each) for each in players if isinstance(each, str)]
        if change := _change(entrant, [None if isinstance(each, str) else each for each in players]):
            changes.append(change)
    others = {each.entrant for each in changes} | {each.entrant for each in left_alone}
    return RatingRefresh(state.position, changes, len(field) - len(others), left_alone)


def _not_listed(member: Member, fide_id: str) -> str:
    return f"{fide_id} is not on the list." if fide_id else f"{member.name} has no FIDE id."


def _rated(old: Details | Member, new: Particulars) -> dict[str, Any]:
    return {"rating": new.rating, "k": new.k or old.k, "title": new.title or old.title}


def _change(entrant: Entrant, players: list[Particulars | None]) -> RatingChange | None:
    own = entrant.person
    before = {"rating": entrant.rating, "k": own.k, "title": own.title, "members": own.members}
    known, given = list(filter(None, players)), dict[str, Any]()
    if own.members:
        given["members"] = tuple(
            replace(old, **_rated(old, new)) if new else old for old, new in zip(own.members, players, strict=True)
        )
        if len(known) == len(players) and (len(known) <= 2 or entrant.rating is not None):
            given["rating"] = mean_rating([each.rating or 0 for each in known])
    elif known:
        given = _rated(own, known[0])
    after = {key: value for key, value in given.items() if value != before[key]}
    return RatingChange(own.id, own.name, {key: before[key] for key in after}, after) if after else None
