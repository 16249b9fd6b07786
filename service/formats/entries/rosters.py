"""Reads an entry list for an event of teams, in which each player has a rating and other particulars of their own."""

import re
import unicodedata

from msgspec.structs import replace

from roundbook.domain.model.people import Member
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.squad import significant
from roundbook.domain.model.words import listed
from roundbook.service.formats.entries.columns import Column, Header, plain
from roundbook.service.formats.entries.grid import Row
from roundbook.service.formats.entries.listing import Listing, RowReader

_BOARD = re.compile(r"(r|res|reserve|sub)?\.? ?([0-9]{0,3})(?:[.,]0*)?", re.IGNORECASE)
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+0?[01]")
_RESERVES = 1000
"""Reserves follow the numbered boards, and those without a number come last."""


class RosterReader(RowReader):
    """With a column of teams and one of names, each row is a player."""

    def __init__(self, header: Header, repairs: list[str]) -> None:
        super().__init__(header, repairs)
        self._spellings: dict[str, str] = {}
        self._places: dict[tuple[str, Member], tuple[int, int]] = {}
        """Each player's place in the order of their team, and their row."""

    def _has_a_row_a_member(self) -> bool:
        if any(Column(part) in self.columns for part in ("name", "last")) and not self.numbered:
            return True
        return super()._has_a_row_a_member()

    def member(self, row: Row, name: str, nth: int = 0) -> Member:
        rating = self.number(row, Column("rating", nth)) or self.number(row, Column("national_rating", nth))
        return replace(
            super().member(row, name, nth),
            rating=None if not rating else int(rating) if rating == int(rating) else float(rating),
            title=self.given(row, "title", nth) or "",
            federation=self.given(row, "federation", nth) or "",
            sex=self.sex(row, nth) or "",
            born=self.born(row, nth) or "",
            k=self.k(row, nth),
        )

    def rating(self, row: Row) -> int | float | None:
        """A team's strength follows from its players' ratings, so only a rating of its own is kept."""
        return super().rating(row) if self.number(row, Column("rating")) else None

    def names(self, row: Row) -> tuple[str, tuple[Member, ...]]:
        team, members = super().names(row)
        if not self.row_a_member:
            return team, members
        if members and not team:
            raise self.fault(row, Column("team"), f"{members[0].name} has no team. Name it.")
        team = self._spellings.setdefault(plain(team) or team, team)
        for member in members:
            self._places.setdefault((team, member), (self._board(row), row.number))
        return team, members

    def _board(self, row: Row) -> int:
        text = unicodedata.normalize("NFKC", self.given(row, "board") or "")
        text = f"{float(text.replace(',', '.')):g}" if _EXPONENT.fullmatch(text) else text
        if not (found := _BOARD.fullmatch(text)):
            raise self.fault(row, Column("board"), f"“{text[:30]}” is no board. Write its number, or R for a reserve.")
        return _RESERVES * (bool(found[1]) + (not found[2]) + (not text)) + int(found[2] or 0)

    def finish(self, listing: Listing) -> None:
        """Put each roster in board order, and refuse a player who is listed twice with different details."""
        if bare := [team.name for team in listing.entrants if not team.members]:
            listing.repairs.append(f"The list names no players for {listed(bare)}.")
        rows: dict[object, int] = {}
        for team in listing.entrants if self.row_a_member else ():
            ordered = sorted((self._places[team.name, member], member) for member in set(team.members))
            if len(ordered) < len(team.members):
                listing.repairs.append(f"A row of {team.name} that repeats another was left out.")
            team.members = tuple(member for _, member in ordered)
            for (_, number), member in ordered:
                for key in filter(
                    None, (significant(member.member_id), (team.name, plain(member.name) or member.name))
                ):
                    if (first := rows.setdefault(key, number)) != number:
                        detail = (
                            f"Rows {min(first, number)} and {max(first, number)} look like one player, {member.name}."
                        )
                        raise Malformed("ambiguous_file", f"{detail} Remove one, or correct its name or number.")
