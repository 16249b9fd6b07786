"""What the register holds on one person."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from roundbook.domain.model.values import KFactor, Label, Name, Rating, Sex, birth_date, one_line, required
from roundbook.service.register.spelling import number_in

KEPT_APPEARANCES = 12


class Particulars(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an official or a list can say about a player."""

    name: Name
    member_id: Annotated[Label, Meta(description="Their number in the club or the national body.")] = ""
    fide_id: Label = ""
    rating: Rating | None = None
    k: KFactor | None = None
    title: Label = ""
    club: Label = ""
    federation: Label = ""
    sex: Sex = ""
    born: Label = ""
    contact: Label = ""

    @property
    def numbers(self) -> set[str]:
        return {number_in(self.member_id), number_in(self.fide_id)} - {""}

    def given(self) -> dict[str, Any]:
        """The particulars that are not blank."""
        return {field: value for field in FIELDS if (value := getattr(self, field)) not in ("", None)}

    def tidied(self) -> "Particulars":
        """With each text on one line. A blank name or a bad date of birth is refused."""
        texts = {field: one_line(value) for field, value in asdict(self).items() if isinstance(value, str)}
        return replace(self, **texts | {"name": required(self.name, "name"), "born": birth_date(texts["born"])})


FIELDS = Particulars.__struct_fields__


class Record(Particulars, frozen=True, kw_only=True, forbid_unknown_fields=False):
    """It is stored as JSON, so renaming a field needs a migration."""

    player: str
    merged_into: str = ""
    """The record that stands for this one. A merge changes nothing else, so that it can be taken back exactly."""
    follows_fide: bool = False
    """Whether its rating came from FIDE's list, and so changes with that list."""
    appearances: Mapping[str, str] = {}
    """Their partner's id, or nothing, in each of their last few tournaments, by its UUID and oldest first."""

    def changed(self, changes: Mapping[str, Any]) -> "Record":
        own_rating = changes.get("rating", self.rating) != self.rating
        return replace(self, **changes, follows_fide=self.follows_fide and not own_rating)

    def appearing(self, uuid: str, partner: str) -> "Record":
        seen = {**self.appearances, uuid: partner or self.appearances.get(uuid, "")}
        return replace(self, appearances=dict(list(seen.items())[-KEPT_APPEARANCES:]))


def new_record(particulars: Particulars, player: str | None = None) -> Record:
    """Ids are random, so that one which outlives an erasure says nothing of its owner."""
    return Record(player=player or secrets.token_hex(8), **particulars.given())


def combined(records: Sequence[Record]) -> Record:
    """The first record, with what it leaves blank taken from those that were merged into it."""
    whole = records[0]
    for other in records[1:]:
        whole = replace(whole, **other.given() | whole.given(), appearances={**other.appearances, **whole.appearances})
    return whole


def commonest(partners: Sequence[str]) -> str | None:
    """The partner who comes most often, and of several such, the latest."""
    return next((partner for partner, _ in Counter(reversed(partners)).most_common(1)), None)
