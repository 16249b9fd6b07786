"""Who plays as one entrant, round by round. A single player is a squad of one."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.values import KFactor, Label, Name, PlayerId, Rating, Sex, birth_date, one_line, required

PARTICULARS = ("rating", "title", "federation", "sex", "born", "k")
"""What a rated event needs to know of a team's player."""


class Member(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One player of a pair or a team."""

    name: Name = ""
    member_id: Label = ""
    player: PlayerId = ""
    rating: Rating | None = None
    title: Label = ""
    federation: Label = ""
    sex: Sex = ""
    born: Label = ""
    k: KFactor | None = None

    def tidied(self, field: str = "name") -> "Member":
        """The member as a log may hold them. A blank name is refused."""
        texts = {key: one_line(getattr(self, key)) for key in ("member_id", "player", "title", "federation")}
        return replace(self, name=required(self.name, field), born=birth_date(self.born), **texts)


def particulars(known: "Member | Player") -> dict[str, Any]:
    return {key: getattr(known, key) for key in PARTICULARS}


def person_number(position: int, nth: int = 0) -> int:
    """The number of the nth person whom an event brings in. Neither an undo nor an erasure of others can shift it."""
    return position * 100 + nth


def name_words(name: str) -> tuple[str, ...]:
    """A name whatever its case, accents or order of words."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return tuple(sorted(re.findall(r"\w+", plain))) or (plain,)


def significant(member_id: str) -> str:
    """A member id without the spaces and leading zeros that lists add and drop."""
    return member_id.casefold().replace(" ", "").lstrip("0")


def respelled(old: Member, new: Member) -> bool:
    """Whether two members look like one person: by number, or by a name that is mended, shortened or filled out."""
    before, after = name_words(old.name), name_words(new.name)
    ids = significant(old.member_id), significant(new.member_id)
    if before == after or all(ids):
        return before == after or ids[0] == ids[1]
    fewer, more = sorted((before, after), key=len)
    left = list(more)
    for word in sorted(fewer, key=len, reverse=True):
        if (like := next((each for each in left if _like(word, each)), None)) is None:
            return False
        left.remove(like)
    return True


def _like(one: str, other: str) -> bool:
    if one.isdigit() or other.isdigit():
        return one == other
    return one.startswith(other) or other.startswith(one) or SequenceMatcher(None, one, other).ratio() >= 0.66


class Player(Struct, frozen=True, omit_defaults=True, gc=False):
    """One person's part in one entry."""

    name: str
    """Empty once they have been struck from the list without having played."""
    member_id: str
    person: int
    """Their number, unless a member id makes them someone who was entered before. `Tournament.people` settles that."""
    pinned: bool = False
    """Whether `person` holds whatever their member id is: after a move, a ruling or an erasure."""
    seated: bool = False
    """Whether the sport's own records name them, as a line-up in bridge does."""
    erased: bool = False
    player_id: str = ""
    """Their id in the register, if they came from it."""
    rating: int | float | None = None
    title: str = ""
    federation: str = ""
    sex: Sex = ""
    born: str = ""
    k: int | None = None

    @staticmethod
    def of(member: Member, person: int, pinned: bool = False) -> "Player":
        return Player("", "", person, pinned).known_as(member)

    def known_as(self, member: Member) -> "Player":
        ids = {"member_id": member.member_id, "player_id": member.player}
        return replace(self, name=member.name, **ids, **particulars(member))

    @property
    def member(self) -> Member:
        return Member(self.name, self.member_id, self.player_id, **particulars(self))


class Spell(Struct, frozen=True):
    """The rounds after the spell before and up to `until`, with the entrant's name and its players in them."""

    until: int
    name: str
    playing: tuple[int, ...]


class Squad(Struct, frozen=True, omit_defaults=True):
    """Players are referred to by their index in `players`, which only grows."""

    players: tuple[Player, ...] = ()
    playing: tuple[int, ...] = ()
    """Who plays after the last of the `former` spells, in the order of the entrant's members."""
    former: tuple[Spell, ...] = ()

    @staticmethod
    def of(members: Sequence[Member], position: int, people: Sequence[int] = ()) -> "Squad":
        """A new entry. `people` gives their numbers, if they are in the tournament already."""
        players = tuple(
            Player.of(each, people[nth], True) if nth < len(people) else Player.of(each, person_number(position, nth))
            for nth, each in enumerate(members)
        )
        return Squad(players, tuple(range(len(players))))

    def spell_in(self, round_number: int) -> Spell | None:
        """The former spell that a round lies in, if any."""
        return next((spell for spell in self.former if round_number <= spell.until), None)

    def playing_in(self, round_number: int) -> tuple[int, ...]:
        spell = self.spell_in(round_number)
        return spell.playing if spell else self.playing

    def members(self, indexes: Sequence[int]) -> tuple[Member, ...]:
        return tuple(self.players[index].member for index in indexes)

    def with_player(self, index: int, player: Player) -> "Squad":
        return replace(self, players=(*self.players[:index], player, *self.players[index + 1 :]))

    def taking_in(self, member: Member, person: int) -> tuple["Squad", int]:
        """The squad with this member in it, and their index. `person` is their number if they are new to it."""
        own_id, words = significant(member.member_id), name_words(member.name)
        for index, player in enumerate(self.players):
            known_id = significant(player.member_id)
            same = respelled(player.member, Member(member.name)) and own_id == known_id if own_id and known_id else None
            if player.player_id and member.player:
                same = player.player_id == member.player
            if player.name and (name_words(player.name) == words if same is None else same):
                given = {key: value for key, value in particulars(member).items() if value}
                ids = player.member_id or member.member_id, player.player_id or member.player
                return self.with_player(index, replace(player, member_id=ids[0], player_id=ids[1], **given)), index
        return self.with_player(len(self.players), Player.of(member, person)), len(self.players)

    def recognise(self, members: Sequence[Member]) -> list[int | None]:
        """For each of a new list of members, which of those now playing they are."""
        found: list[int | None] = [None] * len(members)
        tests: tuple[Callable[[Member, Member], bool], ...] = (Member.__eq__, lambda a, b: a.name == b.name, respelled)
        for same in tests:
            for at, member in enumerate(members):
                if found[at] is None:
                    free = (index for index in self.playing if index not in found)
                    found[at] = next((index for index in free if same(self.players[index].member, member)), None)
        return found

    def with_known_ids(self, members: Sequence[Member]) -> tuple[Member, ...]:
        """Someone whose name is respelt keeps their member id and their id in the register, unless another is given.

        Someone who is given without any particulars keeps those too.
        """

        def known(member: Member, old: Player) -> Member:
            member_id = member.member_id or (old.member_id if old.name != member.name else "")
            kept = particulars(member if any(particulars(member).values()) else old)
            return Member(member.name, member_id, member.player or old.player_id, **kept)

        return tuple(
            member if index is None else known(member, self.players[index])
            for member, index in zip(members, self.recognise(members), strict=True)
        )

    def corrected(self, members: Sequence[Member], position: int) -> "Squad":
        """The squad as if these had been its members all along. Someone new takes over the rounds of one who goes."""
        found, squad, playing = self.recognise(members), self, []
        spare = [index for index in self.playing if index not in found]
        for nth, (member, index) in enumerate(zip(members, found, strict=True)):
            if index is None and len(members) == len(self.playing) == 1:
                index = spare.pop()  # a single player under another name is still that player
            if index is None:
                index = len(squad.players)
                player = Player.of(member, person_number(position, nth))
            else:
                old = self.players[index]
                erased = old.erased and old.name == member.name
                player = replace(old.known_as(member), erased=erased)
            squad = squad.with_player(index, player)
            playing.append(index)
        taken = dict(zip(spare, (index for index in playing if index not in self.playing), strict=False))
        former = tuple(
            replace(spell, playing=tuple(taken.get(at, at) for at in spell.playing)) for spell in self.former
        )
        for index in spare:
            if not self.players[index].seated and all(index not in spell.playing for spell in former):
                squad = squad.with_player(index, self.players[index].known_as(Member()))
        return replace(squad, playing=tuple(playing), former=former)


def mean_rating(ratings: Sequence[float]) -> int | float:
    """A pair's rating, from its players'."""
    mean = round(sum(ratings) / len(ratings), 4)
    return int(mean) if mean % 1 == 0 else mean
