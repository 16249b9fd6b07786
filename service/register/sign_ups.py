"""Self-registration: what players ask from their phones, until the desk accepts or declines it.

Requests lie in a side table and not in the log, so nothing that a stranger types is sealed or shown in public.
"""

import secrets
from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.attendance import CheckIn
from roundbook.domain.commands.entries import Enter
from roundbook.domain.model.messages import Command
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Member, name_words
from roundbook.domain.model.values import FIRST_SECTION, one_line, required
from roundbook.service.refusals import TooMany
from roundbook.service.register.book import Book
from roundbook.service.register.records import Record
from roundbook.service.runtime.loaded import LoadedTournament

_NO_REQUEST = phrase("refusal.no_request", "There is no such request. Ask at the desk.")
_CLOSED = phrase("refusal.sign_up_closed", "This cannot be asked for by phone now. Please come to the desk.")
_MANY_WAITING = phrase("refusal.many_waiting", "Many are waiting for the desk. Please go there, or try later.")

MOST_WAITING = 200
A_MINUTE = 30
"""How many requests one address may send in a minute. A hall's phones may all share an address."""

Mode = Literal["off", "check_in", "enter"]
Typed = Annotated[str, Meta(max_length=80)]


class SignUp(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """To check in, give an `entrant`. To enter, give a `name`."""

    entrant: Typed = ""
    name: Typed = ""
    partner: Typed = ""
    club: Typed = ""
    member_id: Typed = ""


class Asked(Struct, frozen=True):
    """A request as it is kept. Its text goes once it has been decided."""

    status: Literal["waiting", "accepted", "declined"]
    time: int
    section: str = FIRST_SECTION
    asks: SignUp = SignUp()


class SignUps:
    """One tournament's requests, each under a random id that only its sender and the desk know."""

    def __init__(self, tournament: LoadedTournament) -> None:
        self._settings = tournament.side_table("sign_up", str)
        self._requests = tournament.side_table("sign_ups", Asked)

    @property
    def mode(self) -> str:
        return self._settings.get("mode") or "off"

    async def set_mode(self, mode: Mode) -> None:
        await self._settings.put("mode", mode)

    def waiting(self) -> list[tuple[str, Asked]]:
        return sorted(
            (each for each in self._requests.items() if each[1].status == "waiting"), key=lambda each: each[1].time
        )

    def get(self, request: str) -> Asked:
        if asked := self._requests.get(request):
            return asked
        raise Unknown("unknown_request", _NO_REQUEST)

    async def ask(self, asks: SignUp, seen: Section, now: int) -> str:
        """Keep a request, and return its id. `seen` is the section as the sender may see it."""
        if self.mode == "off" or seen.finished or (self.mode == "check_in" and not asks.entrant):
            raise Forbidden("sign_up_closed", _CLOSED)
        if asks.entrant:
            asks = SignUp(seen.entrant(asks.entrant).person.id)
        else:
            asks = SignUp("", required(asks.name, "name"), *map(one_line, (asks.partner, asks.club, asks.member_id)))
        waiting = self.waiting()
        if same := [key for key, each in waiting if (each.section, each.asks) == (seen.id, asks)]:
            return same[0]
        if len(waiting) >= MOST_WAITING:
            raise TooMany("too_many_requests", _MANY_WAITING, 60)
        await self._requests.put(request := secrets.token_hex(12), Asked("waiting", now, seen.id, asks))
        return request

    async def decide(self, request: str, status: Literal["accepted", "declined"]) -> None:
        await self._requests.put(request, replace(self.get(request), status=status, asks=SignUp()))

    async def forget(self, named_in: Callable[[str], bool], entrants: frozenset[str]) -> None:
        """Decline the requests that name someone who is being erased."""
        for request, asked in self.waiting():
            if asked.asks.entrant in entrants or named_in(asked.asks.name) or named_in(asked.asks.partner):
                await self.decide(request, "declined")


def recognised(book: Book, name: str, member_id: str = "", club: str = "") -> Record | None:
    """The one player whom a typed name can mean. With namesakes it takes a number or a club."""
    if member_id:
        return book.get(book.resolve("", member_id, name) or "")
    named = [each for each in book.search(name, 20)[1] if name_words(each.name) == name_words(name)] if name else []
    if len(named) > 1:
        named = [each for each in named if club and each.club.casefold() == club.casefold()]
    return named[0] if len(named) == 1 else None


def already_entered(state: Section, asks: SignUp) -> str | None:
    """The entrant whom a request is about: the one that it names, or the only one with exactly these players."""
    if asks.entrant:
        return asks.entrant
    typed = sorted(name_words(name) for name in (asks.name, asks.partner) if name)
    same = [
        each.person.id
        for each in state.roster()
        if sorted(name_words(member.name) for member in each.person.players()) == typed
    ]
    return same[0] if len(same) == 1 else None


def granting(request: str, asked: Asked, state: Section, book: Book, as_typed: bool) -> list[Command]:
    """The commands that grant a request. With `as_typed`, it is nobody who is entered or in the register."""
    if asked.status != "waiting":
        raise Conflict("already_decided", f"This request was {asked.status} already.")
    asks = asked.asks
    if as_typed and asks.entrant:
        raise Refused("nothing_typed", "This request is to check in, and holds no name. Accept or decline it.")
    if not as_typed and (entrant := already_entered(state, asks)):
        return [CheckIn(entrant, section=state.id)]

    def member(name: str, member_id: str) -> Member:
        record = None if as_typed else recognised(book, name, member_id, asks.club)
        return Member(player=record.player) if record else Member(name, member_id)

    own, entrant = member(asks.name, asks.member_id), f"p-{request[:6]}"
    if asks.partner:
        members = (own, member(asks.partner, ""))
        name = "" if any(each.player for each in members) else f"{asks.name} & {asks.partner}"
        entry = Enter(entrant=entrant, section=state.id, name=name, members=members, club=asks.club)
    else:
        club = "" if own.player else asks.club
        entry = Enter(
            entrant=entrant, section=state.id, name=own.name, member_id=own.member_id, player=own.player, club=club
        )
    return [entry, CheckIn(entrant, section=state.id)]
