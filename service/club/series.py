"""The stored series. Only their terms are kept, in a side table; every figure comes from the tournaments' logs."""

from collections.abc import Hashable, Sequence
from typing import Annotated, Any

from cachetools import LRUCache
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from roundbook.domain.commands.setup import TournamentId
from roundbook.domain.model.refusal import Conflict, Refused, Unknown
from roundbook.domain.model.values import Name, required
from roundbook.domain.model.words import nearest
from roundbook.projections.series.evenings import Evening
from roundbook.projections.series.members import InRegister, Members
from roundbook.projections.series.table import Season
from roundbook.projections.series.terms import MOST_EVENTS, Count, Counted, Measure, Points, Scoring, Table, Total
from roundbook.projections.visibility import Audience
from roundbook.service.club.evenings import Evenings, Reference
from roundbook.service.register.register import Register
from roundbook.service.runtime.listing import Listing, listing_of
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.queues import aside
from roundbook.service.runtime.tournaments import Tournaments

MOST_SERIES = 500
MOST_RECENT = 300
"""How many of the latest public tournaments a member's page looks through."""
KEPT_SEASONS = 32

Events = Annotated[tuple[TournamentId | Counted, ...], Meta(max_length=MOST_EVENTS)]


class NewSeries(Scoring, frozen=True, kw_only=True):
    id: TournamentId | None = None
    name: Name
    tournaments: Events = ()


class SeriesChange(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    name: Name | UnsetType = UNSET
    tournaments: Events | UnsetType = UNSET
    by: Measure | UnsetType = UNSET
    points: Points | UnsetType = UNSET
    total: Total | UnsetType = UNSET
    table: Table | UnsetType = UNSET
    best: Count | UnsetType | None = UNSET
    least: Count | UnsetType = UNSET
    match_names: bool | UnsetType = UNSET


class Included(Struct, frozen=True):
    tournament: Reference
    section: str | None = None
    weight: float = 1


class Series(Struct, frozen=True):
    """A series as it is stored. A deleted tournament stays in it, so that it counts again if it is restored."""

    name: str
    scoring: Scoring
    included: tuple[Included, ...]

    @property
    def references(self) -> list[Reference]:
        return [each.tournament for each in self.included]


class AllSeries:
    def __init__(self, tournaments: Tournaments, evenings: Evenings, register: Register) -> None:
        self._tournaments, self._evenings, self._register = tournaments, evenings, register
        self._table = tournaments.side_table("series", Series)
        self._seasons: LRUCache[Hashable, tuple[object, Season]] = LRUCache(KEPT_SEASONS)
        self._members: tuple[object, Members] | None = None

    @property
    def in_register(self) -> InRegister:
        return self._register.resolve

    def items(self) -> list[tuple[str, Series]]:
        return self._table.items()

    async def listed(self, official: bool) -> list[tuple[str, Series, list[Listing]]]:
        """Each series with the tournaments that the reader may know of, the one with the latest tournament first."""
        heads = await self._tournaments.heads() if self.items() else []
        seen = {head.uuid: listing for head in heads if not (listing := listing_of(head)).private or official}
        found = []
        for series_id, series in self.items():
            own = [seen[uuid] for uuid in {each.uuid for each in series.references} if uuid in seen]
            if own or official:
                found.append((series_id, series, sorted(own, key=lambda each: each.days)))
        return sorted(found, key=lambda each: each[2][-1].days[0] if each[2] else "", reverse=True)

    async def get(self, series_id: str) -> Series:
        if self._table.get(series_id) is None and self._tournaments.reachable:
            await self._tournaments.refresh()  # Another replica may have made it a moment ago.
        return self._known(series_id, self._table.get(series_id))

    async def add(self, series_id: str, new: NewSeries) -> None:
        scoring = Scoring(**{name: getattr(new, name) for name in Scoring.__struct_fields__})
        scoring.check()
        series = Series(required(new.name, "name"), scoring, await self._included(new.tournaments))

        def added(stored: Series | None) -> Series:
            if stored is not None:
                raise Conflict("series_exists", f'There is already a series "{series_id}". Choose another id.', "id")
            if len(self.items()) >= MOST_SERIES:
                raise Refused("too_many_series", f"There are already {MOST_SERIES} series. Delete one.")
            return series

        await self._table.update(series_id, added)

    async def change(self, series_id: str, change: SeriesChange) -> None:
        given: dict[str, Any] = {name: value for name, value in asdict(change).items() if value is not UNSET}
        before, own = await self.get(series_id), dict[str, Any]()
        if "name" in given:
            own["name"] = required(given.pop("name"), "name")
        if "tournaments" in given:
            present = await self._tournaments.ends([each.uuid for each in before.references])
            deleted = [each for each in before.included if each.tournament.uuid not in present]
            own["included"] = (*await self._included(given.pop("tournaments")), *deleted[-MOST_EVENTS:])

        def changed(stored: Series | None) -> Series:
            series = self._known(series_id, stored)
            scoring = replace(series.scoring, **given)
            scoring.check()
            return replace(series, scoring=scoring, **own)

        await self._table.update(series_id, changed)

    async def remove(self, series_id: str) -> None:
        await self.get(series_id)
        await self._table.remove(series_id)

    async def follow(self, old: LoadedTournament, new: LoadedTournament) -> list[str]:
        """Count a new tournament wherever and however an old one counts. Returns the ids of those series."""

        def joined(stored: Series) -> Series:
            own = [each for each in stored.included if each.tournament.uuid == old.uuid]
            more = [replace(each, tournament=Reference(new.uuid, new.id)) for each in own]
            return replace(stored, included=tuple(dict.fromkeys((*stored.included, *more))))

        await self._tournaments.refresh()
        ids = [
            series_id
            for series_id, series in self.items()
            if any(each.uuid == old.uuid for each in series.references) and len(series.included) < MOST_EVENTS
        ]
        for series_id in ids:
            await self._table.update(series_id, lambda stored: joined(self._known(series_id, stored)))  # noqa: B023
        return ids

    async def season(self, series_id: str, audience: Audience) -> Season:
        """The series as an audience may see it. It is the same object until something in it changes."""
        series = await self.get(series_id)
        digests = await self._evenings.read(series.references, audience)
        key, basis = (series_id, audience.official, audience.delay), (series, digests, await self._revision())
        if (kept := self._seasons.get(key)) is None or kept[0] != basis:
            weighted = [
                (evening, each.weight)
                for each in series.included
                if (digest := digests.get(each.tournament.uuid))
                for evening in digest.evenings
                if each.section in (None, evening.section)
            ]
            season = await aside(lambda: Season(series_id, series.name, series.scoring, weighted, self.in_register))
            kept = self._seasons[key] = basis, season
        return kept[1]

    async def members(self, tournament_id: str, delay: int) -> Members:
        """The people of the latest public tournaments, of this one, and of the series that it is in."""
        listed = {head.uuid: listing_of(head) for head in await self._tournaments.heads()}
        public = sorted((uuid for uuid in listed if not listed[uuid].private), key=lambda uuid: listed[uuid].days)
        own = {uuid for uuid in public if listed[uuid].id == tournament_id}
        beside = [series for _, series in self.items() if any(each.uuid in own for each in series.references)]
        wanted = {*public[-MOST_RECENT:], *own, *(each.uuid for series in beside for each in series.references)}
        references = [Reference(uuid, listed[uuid].id) for uuid in public if uuid in wanted] if own else []
        digests = await self._evenings.read(references, Audience(delay=delay), skip_damaged=True)
        match_names = all(series.scoring.match_names for series in beside)
        basis = digests, match_names, await self._revision()
        if self._members is None or self._members[0] != basis:
            evenings = [evening for digest in digests.values() for evening in digest.evenings]
            self._members = basis, await aside(lambda: Members(evenings, self.in_register, match_names))
        return self._members[1]

    async def evenings_between(self, first: str, last: str, series_id: str | None = None) -> list[Evening]:
        """The sections of the public tournaments that began from one day to another, of all or of one series."""
        included = (await self.get(series_id)).included if series_id else None
        listed = {head.uuid: listing_of(head) for head in await self._tournaments.heads()}
        wanted = listed.keys() if included is None else {each.tournament.uuid for each in included}
        references = [
            Reference(uuid, each.id)
            for uuid, each in listed.items()
            if uuid in wanted and not each.private and first <= each.days[0] <= last
        ]
        digests = await self._evenings.read(references, Audience())
        await self._register.refresh()
        parts = {(each.tournament.uuid, each.section) for each in included or ()}
        return [
            evening
            for uuid, digest in digests.items()
            for evening in digest.evenings
            if included is None or not parts.isdisjoint(((uuid, None), (uuid, evening.section)))
        ]

    async def _revision(self) -> int:
        await self._register.refresh()
        return self._register.revision

    async def _included(self, given: Sequence[str | Counted]) -> tuple[Included, ...]:
        uuids = {head.id: head.uuid for head in await self._tournaments.heads()}
        included: list[Included] = []
        for each in (Counted(each) if isinstance(each, str) else each for each in given):
            if each.tournament not in uuids:
                hint = nearest(each.tournament, uuids) or " Use an id from the list of tournaments."
                raise Unknown("unknown_tournament", f'There is no tournament "{each.tournament}".{hint}', "tournaments")
            reference = Reference(uuids[each.tournament], each.tournament)
            if each.section and (tournament := await self._tournaments.peek(reference.uuid, reference.id)):
                tournament.history.tournament.section(each.section, "tournaments")
            sections = {other.section for other in included if other.tournament == reference}
            if sections and (each.section is None or not sections.isdisjoint((None, each.section))):
                detail = f'"{each.tournament}" would count twice. Name it once, and give it a `weight` instead.'
                raise Refused("named_twice", detail, "tournaments")
            included.append(Included(reference, each.section, each.weight))
        return tuple(included)

    def _known(self, series_id: str, stored: Series | None) -> Series:
        if stored is None:
            raise Unknown("unknown_series", f'There is no series "{series_id[:64]}". Check the list of series.')
        return stored
