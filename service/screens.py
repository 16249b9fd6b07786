"""Named screens: each has a fixed address, and plays whatever the console has set for it."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Forbidden, Refused, Unknown
from roundbook.projections.times import iso
from roundbook.service.access.caller import Caller
from roundbook.service.access.programmes import SEEN_TABLE, SIDE_TABLE, Programme, Slot
from roundbook.service.parts import Service
from roundbook.service.store.errors import Damaged, Unavailable
from roundbook.service.wall_clock import server_time

MOST_SCREENS = 200
NOTED_EVERY_MS = 10_000
"""A screen asks far more often. Writing each time down would keep the database busy for nothing."""
ALIVE_FOR_MS = 20_000


class Screen(Struct):
    name: str
    programme: Programme
    alive: bool
    last_seen: str | None


class Screens:
    """All screens, as one caller may see and change them."""

    def __init__(self, service: Service, caller: Caller) -> None:
        self._service, self._actor = service, caller.actor
        self._programmes = service.tournaments.side_table(SIDE_TABLE, Programme)
        self._seen = service.tournaments.side_table(SEEN_TABLE, int)

    async def listed(self) -> list[Screen]:
        """Those that the caller may change."""
        return [self._screen(name, each) for name, each in self._programmes.items() if await self._directs(each)]

    async def set(self, name: str, programme: Programme) -> Screen:
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", name):
            detail = "A screen's name is typed on a television, so it is up to 40 small letters, digits and dashes."
            raise Refused("bad_screen_name", detail, "name")
        for slot in programme.slots:
            await self._service.tournaments.get(slot.tournament)
        if not await self._directs(programme):
            raise Forbidden("other_tournament", "You can put only your own tournament on a screen. Ask the organiser.")
        if self._programmes.get(name):
            await self._claim(name)
        elif len(self._programmes.items()) >= MOST_SCREENS:
            raise Refused("too_many_screens", f"There are already {MOST_SCREENS} screens. Remove one.")
        await self._programmes.put(name, programme)
        return self._screen(name, programme)

    async def remove(self, name: str) -> None:
        """Its links end with it, so that they do not pass to a later screen of the same name."""
        await self._claim(name)
        await self._service.access.links.revoke_where(lambda link: link.screen == name)
        await self._programmes.remove(name)
        await self._seen.remove(name)

    async def pulse(self, name: str) -> Programme:
        """Note that a screen is alive, and give it the part of its programme that it may read."""
        with suppress(Unavailable, Unknown, Damaged):
            await self._service.weeklies.move_screens([slot.tournament for slot in self._programme(name).slots])
        programme, now = self._programme(name), server_time()
        if now - (self._seen.get(name) or 0) >= NOTED_EVERY_MS and self._service.tournaments.ready:
            with suppress(Unavailable):
                await self._seen.put(name, now)
        return replace(programme, slots=tuple([slot for slot in programme.slots if await self._reads(slot)]))

    def _programme(self, name: str) -> Programme:
        if (programme := self._programmes.get(name)) is None:
            detail = f'There is no screen called "{name[:40]}" yet. Add it in the console, under Screens.'
            raise Unknown("unknown_screen", detail, "name")
        return programme

    def _screen(self, name: str, programme: Programme) -> Screen:
        seen = self._seen.get(name)
        alive = seen is not None and server_time() - seen < ALIVE_FOR_MS
        return Screen(name, programme, alive, iso(seen) if seen else None)

    async def _claim(self, name: str) -> None:
        if not await self._directs(self._programme(name)):
            detail = f"The screen {name} shows another tournament. Choose another name, or ask the organiser."
            raise Forbidden("other_tournament", detail, "name")

    async def _directs(self, programme: Programme) -> bool:
        """Whether the caller directs every tournament in it that still exists."""
        for slot in programme.slots:
            with suppress(Unknown, Damaged):
                tournament = await self._service.tournaments.get(slot.tournament)
                caller = self._service.access.caller(self._actor, tournament)
                if caller.section or not caller.may_act_as(Role.DIRECTOR):
                    return False
        return True

    async def _reads(self, slot: Slot) -> bool:
        try:
            tournament = await self._service.tournaments.get(slot.tournament)
        except (Unknown, Damaged):
            return False
        return not tournament.state.private or self._service.access.caller(self._actor, tournament).role is not None
