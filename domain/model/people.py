"""Entrants, and the personal details that can be erased from them."""

from typing import Literal

from msgspec import Struct

from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.squad import Member as Member
from roundbook.domain.model.squad import Squad
from roundbook.domain.model.values import Sex as Sex

ByeWorth = Literal["full", "half", "zero", "free"]
"""`free` is the pairing's own bye, given in advance. It counts as the entrant's free round."""
Standing = Literal["by_rules", "stand_by", "kept_in"]

NAMELESS_ENTRANT = phrase("erased.entrant", "Entrant {0}", note="In place of a name that has been erased.")
NAMELESS_PLAYER = phrase("erased.player", "Erased", note="In place of the erased name of one player in a team.")
"""Logs hold these two in English, and are translated by that English, so it must not change."""


class Details(Struct, frozen=True, omit_defaults=True):
    """Everything that says who an entrant is. Ranking reads none of it."""

    id: str
    name: str
    title: str = ""
    club: str = ""
    federation: str = ""
    sex: Sex = ""
    born: str = ""
    """`YYYY` or `YYYY-MM-DD`."""
    member_id: str = ""
    contact: str = ""
    members: tuple[Member, ...] = ()
    """Those who play since the last substitution."""
    k: int | None = None
    """The K factor, from the rating list."""
    player: str = ""
    """A single player's id in the register. In a pair or team, each member has their own."""

    def players(self) -> tuple[Member, ...]:
        """Its members, or else the one player whom it names."""
        return self.members or (Member(self.name, self.member_id, self.player),)

    @staticmethod
    def erased(number: int) -> "Details":
        return Details(f"erased-{number}", str(NAMELESS_ENTRANT(number)))


class RequestedBye(Struct, frozen=True):
    round: int
    worth: ByeWorth
    position: int


class Entrant(Struct, frozen=True, kw_only=True):
    """A player, a pair or a team."""

    number: int
    """The start number, by which events name the entrant. It never changes."""
    seed: int
    person: Details
    squad: Squad = Squad()
    entered_at: int = 0
    """The event that entered them. Unlike a start number, it is never used again after an undo."""
    seeded_at: int
    """The event that gave them their seed."""
    opening_seed: int | None = None
    """Their seed in round 1, if the field has been seeded again since."""
    first_round: int = 1
    rating: int | float | None = None
    rating_shown: bool = True
    """False for a reader who may not see the rating. Tie-breaks still need it."""
    club: int | None = None
    """The same number for all of one club."""
    categories: tuple[str, ...] = ()
    """Given by hand."""
    qualifies: tuple[str, ...] = ()
    """Categories met by age, sex or rating."""
    unlisted_categories: tuple[str, ...] = ()
    """Those of either kind that this reader may not see, but that a prize needs. Only the visibility filter sets it."""
    table: int | None = None
    """A fixed table, for someone who needs one."""
    present: bool | None = None
    """`None` until checked in or marked absent."""
    arrived: frozenset[int] = frozenset()
    """Those of its squad who have checked in as people, by index. They may still wait for a partner."""
    paid: frozenset[int] = frozenset()
    """Those of its squad who have paid, by index."""
    withdrawn_after: int | None = None
    """How many rounds had been published when they withdrew."""
    standing: Standing = "by_rules"
    """The director's ruling on whether they have a place."""
    moved_to: str | None = None
    """The section that they left this one for. They count as withdrawn here."""
    removed: bool = False
    byes: tuple[RequestedBye, ...] = ()

    @property
    def withdrawn(self) -> bool:
        return self.withdrawn_after is not None

    @property
    def dropped_out(self) -> bool:
        """Whether they have withdrawn, and the director has not kept them in."""
        return self.withdrawn and self.standing != "kept_in"

    @property
    def shown_rating(self) -> int | float | None:
        return self.rating if self.rating_shown else None

    def is_here(self, index: int) -> bool:
        """Whether one of its squad has checked in, alone or with the whole entry."""
        return bool(self.present) or index in self.arrived

    def shown_categories(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.categories + self.qualifies))

    def all_categories(self) -> tuple[str, ...]:
        """For working out who wins what. Write only `shown_categories` beside a name."""
        return self.shown_categories() + self.unlisted_categories

    def name_in(self, round_number: int) -> str:
        """What they were called in a round. A pair's name changes with its players."""
        spell = self.squad.spell_in(round_number) if self.squad.former else None
        return spell.name if spell else self.person.name

    def members_in(self, round_number: int) -> tuple[Member, ...]:
        """Who played a round for this pair or team."""
        spell = self.squad.spell_in(round_number) if self.squad.former else None
        return self.squad.members(spell.playing) if spell else self.person.members

    def bye_in(self, round_number: int) -> RequestedBye | None:
        return next((bye for bye in self.byes if bye.round == round_number), None)
