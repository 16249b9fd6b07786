"""Filling in commands that name a `player`, so that the domain never reads the register and a log stands alone."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from roundbook.domain.commands.entries import EditEntrant, Enter
from roundbook.domain.model.messages import Command
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.squad import PARTICULARS, Member, mean_rating
from roundbook.domain.model.tournament import Tournament
from roundbook.service.register.book import Book
from roundbook.service.register.fide_list import PREFIX, FideList
from roundbook.service.register.records import Record, new_record
from roundbook.service.register.register import Changes, Register
from roundbook.service.store.errors import Unavailable

_WITH_MEMBERS = ("members", "by", "players")


def _members_in(command: Command) -> Iterator[Member]:
    for field in _WITH_MEMBERS:
        value = getattr(command, field, None)
        yield from (each for each in (value if isinstance(value, tuple) else (value,)) if isinstance(each, Member))


def players_in(commands: Sequence[Command]) -> set[str]:
    """The ids that these commands give."""
    own = [each.player for each in commands if isinstance(each, Enter | EditEntrant)]
    members = [member.player for each in commands for member in _members_in(each)]
    return {player for player in (*own, *members) if isinstance(player, str) and player}


async def filled_in(
    commands: list[Command], tournament: Tournament, register: Register, fide: FideList, *, keep: bool
) -> list[Command]:
    """The commands with what the register knows. With `keep`, someone from FIDE's list gets a record."""
    if not (wanted := players_in(commands)):
        return commands
    book = await register.knowing(*(each for each in wanted if not each.startswith(PREFIX)))
    records = {player: record for player in wanted if (record := book.get(player))}
    listed = await fide.look_up([each.removeprefix(PREFIX) for each in wanted if each.startswith(PREFIX)])

    def take_in(book: Book) -> Changes:
        new = {}
        for fide_id, particulars in listed.items():
            record = book.get(book.resolve("", fide_id, particulars.name) or "")
            if record is None:
                record = replace(new_record(particulars), follows_fide=True)
                new[record.player] = record
            records[PREFIX + fide_id] = record
        return new if keep else {}

    if listed:
        await register.change(take_in)
    filler, done = _Filler(register.book, records, tournament), []
    for index, command in enumerate(commands):
        try:
            done.append(filler.filled(command))
        except Refused as refusal:
            refusal.command = index
            raise
    return done


class _Filler:
    def __init__(self, book: Book, records: dict[str, Record], tournament: Tournament) -> None:
        self._book, self._records, self._tournament = book, records, tournament

    def filled(self, command: Command) -> Command:
        if not players_in([command]):
            return command
        # The section may be one that the same request adds.
        state = self._tournament.sections.get(command.section or "", self._tournament.first)
        by_fide = state.rules.sport.family == "chess"
        changes: dict[str, Any] = {}
        for field in _WITH_MEMBERS:
            value = getattr(command, field, None)
            if isinstance(value, Member):
                changes[field] = self._member(value, by_fide)
            elif isinstance(value, tuple):
                # An edit sends back the members who stay, and what it empties must stay empty.
                edit = isinstance(command, EditEntrant)
                changes[field] = tuple(
                    each if edit and each.name and not each.player.startswith(PREFIX) else self._member(each, by_fide)
                    for each in value
                )
        if isinstance(command, Enter):
            return self._entry(replace(command, **changes), by_fide)
        if isinstance(command, EditEntrant) and command.player:
            changes["player"] = self._record(command.player).player
        return replace(command, **changes)

    def _record(self, player: str) -> Record:
        return self._records.get(player) or self._book.require(player)

    def _member(self, member: Member, by_fide: bool) -> Member:
        """Someone who is named in full may point to a record that has gone, as the members of an old entry do."""
        if not member.player or (member.name and member.player not in self._records):
            return member
        record = self._record(member.player)
        kept = member.player if member.name and member.player in self._book.records else record.player
        return replace(member, **_blanks_filled(member, record, ("name", *PARTICULARS), by_fide), player=kept)

    def _entry(self, command: Enter, by_fide: bool) -> Enter:
        if command.player and command.members:
            raise Refused("player_and_members", "Give either a `player`, or `members` who each have one.", "player")
        if command.player:
            record = self._record(command.player)
            return replace(
                command,
                **_blanks_filled(command, record, ("name", "club", *PARTICULARS), by_fide),
                player=record.player,
            )
        records = [self._records.get(each.player) or self._book.get(each.player) for each in command.members]
        rated = [each.rating for each in records if each and each.rating is not None]
        mean = mean_rating(rated) if len(rated) == len(records) <= 2 else None
        clubs = {each.club if each else "" for each in records}
        return replace(
            command,
            name=command.name or " & ".join(each.name for each in command.members)[:200],
            rating=mean if command.rating is None else command.rating,
            club=command.club or (clubs.pop() if len(clubs) == 1 else ""),
        )


def _blanks_filled(given: Enter | Member, record: Record, fields: Sequence[str], by_fide: bool) -> dict[str, Any]:
    """A contact is never among them: it stays in the register, where a director of one tournament cannot read it."""
    number = (by_fide and record.fide_id) or record.member_id or record.fide_id  # It goes into FIDE's report.
    known = {field: getattr(record, field) for field in fields} | {"member_id": number}
    return {field: value for field, value in known.items() if getattr(given, field) in ("", None)}


async def note_appearances(commands: Sequence[Command], uuid: str, register: Register) -> None:
    """Remember who was entered with whom. The entries are committed already, so this gives way to any trouble."""
    pairs: list[tuple[str, str]] = []
    for command in commands:
        if isinstance(command, Enter):
            ids = [each.player for each in command.members] or [command.player]
            pairs += zip(ids, ids[::-1] if len(ids) == 2 else [""] * len(ids), strict=True)

    def noted(book: Book) -> Changes:
        return {one: book.records[one].appearing(uuid, other) for one, other in pairs if one in book.records}

    if any(player for player, _ in pairs) and not register.importing:
        with suppress(Unavailable):
            await register.change(noted)
