"""Events that come round every week, and the one address, poster and set of table cards that serve them all.

A table card holds a code that is no token: it reads and writes nothing. Scanning it gives a scorer's link for that
table in the evening that is on, so what stays in a phone is of no use next week.
"""

import hashlib
import hmac
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Conflict, Refused, Unknown
from roundbook.service.access import programmes
from roundbook.service.access.caller import Caller
from roundbook.service.access.links import Links, Terms, digest_of
from roundbook.service.access.organiser import new_token
from roundbook.service.club.evenings import Reference
from roundbook.service.runtime.listing import days_of
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.wall_clock import server_time

T = TypeVar("T")

MOST_CARDS = 2000
QUIET_MS = 6 * 3600 * 1000
"""An evening that nobody finished is taken to be over when nothing has happened in it for this long."""


class TableCard(Struct, frozen=True):
    table: int
    section: str | None


class Weekly(Struct, frozen=True):
    evenings: tuple[Reference, ...]
    """In the order in which they were made."""
    on_screens: str
    """The UUID of the evening to which the named screens were last moved."""
    cards: dict[str, TableCard] = {}
    """By the hash of their codes."""


class Weeklies:
    def __init__(self, tournaments: Tournaments, links: Links) -> None:
        self._tournaments, self._links = tournaments, links
        self._table = tournaments.side_table("weekly", Weekly)
        self._screens = tournaments.side_table(programmes.SIDE_TABLE, programmes.Programme)

    def name_of(self, tournament: LoadedTournament) -> str | None:
        own = (name for name, each in self._table.items() if any(e.uuid == tournament.uuid for e in each.evenings))
        return next(own, None)

    async def begin(self, tournament: LoadedTournament) -> str:
        """The name in the weekly address of a tournament. The first evening's id becomes the name."""
        await self._tournaments.refresh()
        if name := self.name_of(tournament):
            return name
        name = tournament.id if self._table.get(tournament.id) is None else f"{tournament.id}-{tournament.uuid[:8]}"
        first = Weekly((Reference(tournament.uuid, tournament.id),), tournament.uuid)
        await self._table.update(name, lambda stored: stored or first)
        return name

    async def follow(self, old: LoadedTournament, new: LoadedTournament) -> str:
        """Make a new tournament the next evening of an old one."""
        name, added = await self.begin(old), Reference(new.uuid, new.id)

        def longer(stored: Weekly | None) -> Weekly:
            weekly = _known(stored)
            return replace(weekly, evenings=tuple(dict.fromkeys((*weekly.evenings, added))))

        await self._table.update(name, longer)
        await self._move_screens(name)
        return name

    async def current(self, name: str) -> LoadedTournament:
        """The evening that is on: the last that has begun, unless it is over and the day of a later one has come."""
        now, chosen = server_time(), None
        for reference in reversed((await self._get(name)).evenings):
            if (tournament := await self._tournaments.find(reference.uuid, reference.id)) is None:
                continue
            whole = tournament.history.tournament
            due = _first_day(tournament) <= whole.first.local(now).date().isoformat()
            if any(each.rounds for each in whole.sections.values()):
                in_play = not whole.finished and now - whole.time < QUIET_MS
                return chosen[1] if chosen and chosen[0] and not in_play else tournament
            if chosen is None or not chosen[0]:
                chosen = due, tournament
        return _known(chosen)[1]

    async def move_screens(self, shown: Sequence[str]) -> None:
        """Move the screens that show one of these tournaments, if a later evening has come on since they last moved."""
        for name, weekly in self._table.items():
            if weekly.on_screens != weekly.evenings[-1].uuid and any(each.id in shown for each in weekly.evenings):
                await self._move_screens(name)

    async def _move_screens(self, name: str) -> None:
        current, weekly = await self.current(name), await self._get(name)
        if current.uuid == weekly.on_screens:
            return
        was = next(each for each in weekly.evenings if each.uuid == weekly.on_screens)
        before = await self._tournaments.find(was.uuid, was.id)
        # The id of a deleted evening may have passed to a tournament that has nothing to do with it.
        if before or was.id not in {each.id for each in await self._tournaments.list()}:
            old = before.id if before else was.id
            for screen, programme in self._screens.items():
                slots = tuple(replace(s, tournament=current.id) if s.tournament == old else s for s in programme.slots)
                if slots != programme.slots:
                    await self._screens.put(screen, replace(programme, slots=slots))
        await self._table.update(name, lambda stored: replace(_known(stored), on_screens=current.uuid))

    async def cards(self, name: str) -> dict[str, TableCard]:
        return (await self._get(name)).cards

    async def add_cards(self, name: str, cards: Sequence[TableCard]) -> list[str]:
        """Returns their codes, which are not stored."""
        codes = [new_token() for _ in cards]

        def with_cards(stored: Weekly | None) -> Weekly:
            weekly = _known(stored)
            if len(weekly.cards) + len(cards) > MOST_CARDS:
                raise Refused("too_many_cards", f"That is more than {MOST_CARDS:,} cards. Withdraw the old ones first.")
            return replace(weekly, cards=weekly.cards | dict(zip(map(digest_of, codes), cards, strict=True)))

        await self._table.update(name, with_cards)
        return codes

    async def withdraw_cards(self, name: str) -> None:
        """End every card, and every link that one has given."""
        await self._table.update(name, lambda stored: replace(_known(stored), cards={}))
        await self._links.revoke_where(lambda link: link.parent == _parent(name))

    async def scan(self, name: str, code: str) -> tuple[LoadedTournament, TableCard, str]:
        """The evening that is on, the card, and its token there. Every scan of a card in one evening gives the same."""
        await self._tournaments.refresh()  # Another replica may have withdrawn the cards a moment ago.
        if (card := (await self.cards(name)).get(digest_of(code))) is None:
            raise Unknown("unknown_card", "This card has been withdrawn, or is not whole. Ask the director.", "code")
        tournament = await self.current(name)
        if tournament.history.tournament.finished:
            raise Conflict("finished", "Nothing is being played now. Scan the card again when the next event is on.")
        token = hmac.new(code.encode(), tournament.uuid.encode(), hashlib.sha256).hexdigest()[:32]
        if self._links.find(digest_of(token)) is None:
            terms = Terms(name=f"Table {card.table}", role=Role.SCORER, table=card.table, section=card.section)
            maker = Caller(name="Weekly table card", role=Role.DIRECTOR)
            await self._links.make(terms, tournament, maker, token=token, parent=_parent(name))
        return tournament, card, token

    async def _get(self, name: str) -> Weekly:
        if self._table.get(name) is None and self._tournaments.reachable:
            await self._tournaments.refresh()
        return _known(self._table.get(name))


def _known(found: T | None) -> T:
    if found is None:
        raise Unknown("unknown_weekly", "No event has this weekly address. Ask the director for today's.")
    return found


def _parent(name: str) -> str:
    return f"weekly-{name}"


def _first_day(tournament: LoadedTournament) -> str:
    state = tournament.state
    return state.about.get("start_date") or days_of(state, tournament.history.recorded[0].stamp.time)[0]
