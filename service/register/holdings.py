"""All that the service holds on one player, in the register and in every tournament: to export it, or to erase it."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from roundbook.domain.commands.erasure import Erase
from roundbook.domain.commands.traces import Search, noted_in
from roundbook.domain.history import History
from roundbook.domain.model.persons import Part
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.squad import Player, name_words, particulars
from roundbook.service.register.book import Book
from roundbook.service.register.records import Record
from roundbook.service.register.register import Register
from roundbook.service.runtime.listing import listing_of
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.submission import Author
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.store.base import Head, Whole
from roundbook.service.store.chain import Broken
from roundbook.service.store.ledger import from_records, load


class Said(Struct, frozen=True):
    position: int
    time: Annotated[int, Meta(description="Milliseconds since 1970.")]
    text: str


class Held(Struct, frozen=True):
    """What one tournament holds on a player."""

    tournament: str
    name: str
    entries: Annotated[
        list[dict[str, Any]], Meta(description="Their details in each entry, also if it was taken back.")
    ]
    log: Annotated[list[Said], Meta(description="Every event about those entries, or that names them.")]
    in_bin: Annotated[str | None, Meta(description="Its entry in the bin, if it has been deleted.")] = None


class Namesake(Struct, frozen=True):
    """A tournament in which someone has this name, with nothing to say whether it is the same person."""

    tournament: str
    name: str


class Holdings(Struct, frozen=True):
    records: Annotated[list[Record], Meta(description="Their own, and those merged into it.")]
    tournaments: list[Held]
    maybe: list[Namesake]
    unreadable: Annotated[list[str], Meta(description="Tournaments whose log is damaged, and was not searched.")]


class Erased(Struct, frozen=True):
    tournaments: Annotated[list[str], Meta(description="Those in which the player was erased.")]
    left: Annotated[list[str], Meta(description="Where something of theirs may remain, and what to do about it.")]


class _Binned(Struct):
    tournament: Whole


class _Subject:
    """Recognises a player in a log: by their id, or else by a number and a name that fits it."""

    def __init__(self, book: Book, player: str) -> None:
        self.records = book.family(book.require(player).player)
        self._book, self._names = book, {name_words(each.name) for each in self.records}
        self._numbers = {number for each in self.records for number in each.numbers}

    def is_them(self, player: Player) -> bool | None:
        """None if only the name says so."""
        if not player.name or player.erased:
            return False
        if found := self._book.resolve(player.player_id, player.member_id, player.name):
            return found == self.records[0].player
        return None if name_words(player.name) in self._names else False

    def parts(self, history: History) -> tuple[list[Part], list[Part]]:
        """Their parts in entries, and those of namesakes, each as it last stood. Undone entries are among them."""
        whole = history.tournament
        noted = noted_in(history.recorded, whole.first.rules.book)
        versions = [(each.recorded.section, entrant) for each in noted for entrant in each.entrants]
        latest = {
            (entrant.entered_at, index): Part(section, entrant, index)
            for section, entrant in versions
            for index, player in enumerate(entrant.squad.players)
            if player.name
        }
        verdicts = {key: self.is_them(part.player) for key, part in latest.items()}
        for person in whole.people.values():
            keys = [(part.entrant.entered_at, part.index) for part in person.parts if not part.player.erased]
            if any(verdicts.get(key) for key in keys):
                verdicts |= {key: True for key in keys if key in latest}
        theirs = [latest[key] for key, verdict in verdicts.items() if verdict]
        return theirs, [latest[key] for key, verdict in verdicts.items() if verdict is None]


async def _histories(register: Register) -> AsyncIterator[tuple[Head, History | None, str | None]]:
    """Each tournament, its history unless that is damaged, and any entry in the bin. None is kept in memory."""
    store = register.store
    for head in await store.heads():
        try:
            yield head, (await load(store, head)).history, None
        except Broken:
            yield head, None, None
    for entry in await store.bin_entries():
        if content := await store.bin_content(entry.entry):
            whole = msgspec.json.decode(content, type=_Binned).tournament
            try:
                yield whole.head, (await from_records(whole.head.uuid, whole.records)).history, entry.entry
            except Broken:
                yield whole.head, None, entry.entry


async def holdings(register: Register, player: str, also: Collection[str] = ()) -> Holdings:
    """In the tournaments `also`, a namesake counts as this player."""
    subject = _Subject(await register.knowing(player), player)
    found = Holdings(subject.records, [], [], [])
    async for head, history, in_bin in _histories(register):
        if history is None:
            found.unreadable.append(head.id)
            continue
        theirs, namesakes = await asyncio.to_thread(subject.parts, history)
        if head.id in also:
            theirs += namesakes
        elif namesakes:
            found.maybe.append(Namesake(head.id, listing_of(head).name))
        if theirs:
            log = await asyncio.to_thread(_log, history, theirs)
            found.tournaments.append(Held(head.id, listing_of(head).name, list(map(_entry, theirs)), log, in_bin))
    return found


def _entry(part: Part) -> dict[str, Any]:
    """Of a pair or a team, the details that are not this player's own are left out."""
    entrant, player = part.entrant, part.player
    own = {"name": player.name, "member_id": player.member_id, **particulars(player)}
    if len(entrant.squad.players) == 1:
        own = msgspec.to_builtins(entrant.person) | {"rating": entrant.rating, "categories": entrant.shown_categories()}
    return {"section": part.section, "entrant": entrant.person.id, "entered_as": entrant.person.name, **own}


def _log(history: History, parts: Sequence[Part]) -> list[Said]:
    whole, log = history.tournament, history.recorded
    naming = Search(whole, noted_in(log, whole.first.rules.book), parts).positions(log, ())
    entries, said = {part.entrant.entered_at for part in parts}, []
    for each in log:
        position = each.stamp.position
        then = history.tournament_at(position) if position in whole.undone else whole
        state = then.sections.get(each.section)
        about = [state.entrants.get(number) for number in each.event.about_entrants(state)] if state else []
        if position in naming or any(entrant and entrant.entered_at in entries for entrant in about):
            said.append(Said(position, each.stamp.time, " ".join(history.sentences(position, position))))
    return said


async def erase_everywhere(
    register: Register, tournaments: Tournaments, player: str, author: Author, also: Collection[str] = ()
) -> Erased:
    """Erase a player from every tournament. The register comes last, so that an interrupted erasure can go on."""
    held = await holdings(register, player, also)
    subject, done = _Subject(register.book, player), Erased([], [])
    for each in held.tournaments:
        try:
            if not each.in_bin:
                await _erase_in(await tournaments.get(each.tournament), subject, author, each.tournament in also)
            # An erasure in a tournament also deletes its earlier copies from the bin.
            elif await register.store.bin_content(each.in_bin):
                async with tournaments.in_bin(each.in_bin) as deleted:
                    await _erase_in(deleted, subject, author, each.tournament in also)
            done.tournaments.append(each.tournament)
        except Conflict as conflict:  # A mirror's copy, for one, can only be changed in its hall.
            done.left.append(f"They stay in {each.name}. {conflict.detail}")
    done.left.extend(
        f"Someone of the same name stays in {each.name}. Erase them there if need be." for each in held.maybe
    )
    done.left.extend(
        f'"{each}" is damaged and could not be searched. Restore it, or purge it.' for each in held.unreadable
    )
    await register.remove([player])
    return done


async def _erase_in(tournament: LoadedTournament, subject: _Subject, author: Author, with_namesakes: bool) -> None:
    """One erasure reaches all of a person's entries, but the tournament may know this player as several people."""
    tried = set()
    while True:
        theirs, namesakes = subject.parts(tournament.history)
        if not (parts := theirs + (namesakes if with_namesakes else [])):
            return
        entrant, name = parts[0].entrant, parts[0].player.name
        command = Erase(entry=entrant.entered_at, member=name if len(entrant.squad.players) > 1 else None)
        if command in tried:
            raise Conflict("not_erased", "Erase them in its console.")
        tried.add(command)
        await tournament.submit([command], author)
