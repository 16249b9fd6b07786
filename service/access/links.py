"""Links: named tokens that can be revoked, so that the log says who did what. Only a token's hash is stored."""

import hashlib
import hmac
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from roundbook.domain.commands.tables import check_table
from roundbook.domain.model.courts import courts_of
from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused, Unknown
from roundbook.domain.model.values import EntrantId, Name, SectionId, TableNumber, required
from roundbook.service.access import programmes
from roundbook.service.access.caller import Caller
from roundbook.service.access.organiser import new_token
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.wall_clock import server_time

LONGEST_DELAY = 86_400
Delay = Annotated[int, Meta(ge=0, le=LONGEST_DELAY, description="Seconds behind the play.")]


class Terms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Whose a link is, and what it allows."""

    name: Annotated[Name, Meta(description="Who holds it, as the log will say.", examples=["Eva Berg"])]
    role: Role
    table: Annotated[
        TableNumber | None, Meta(description="The one table that a scorer may score. With no section, a shared court.")
    ] = None
    section: Annotated[SectionId | None, Meta(description="The one section in which the link is good.")] = None
    broadcast: Annotated[bool, Meta(description="Sees results that are still hidden from the players.")] = False
    producer: Annotated[bool, Meta(description="May choose what the overlays show.")] = False
    audit: Annotated[
        bool, Meta(description="For an appeals committee: reads what a director reads, and decides disputes.")
    ] = False
    team: Annotated[
        EntrantId | None, Meta(description="For a captain, as a viewer: sends and sees this team's line-ups.")
    ] = None
    delay: Delay = 0
    screen: Annotated[
        Name | None, Meta(description="For a viewer: reads only what the screen of this name is set to show.")
    ] = None


class OverlayTerms(Struct, frozen=True, forbid_unknown_fields=True):
    """What the read-only link in an overlay's address sees. By default, no more than the public."""

    live: Annotated[bool, Meta(description="Is not held back by the public delay.")] = False
    broadcast: Annotated[bool, Meta(description="Sees results that are still hidden from the players.")] = False


class Link(Terms, frozen=True, kw_only=True, forbid_unknown_fields=False):
    """A link as it is stored. Its `id` is the log's actor."""

    id: str
    digest: str
    tournament: str | None
    """The id of the one tournament that it is for; none if it is for all."""
    tournament_uuid: str | None
    """The UUID ties the link to its tournament, since an id may be used again after a deletion."""
    made_by: str
    made_at: int
    revoked_at: int | None = None
    overlay: bool = False
    """Whether it was made for overlay addresses, so that a producer may change it."""
    behind_public: bool = False
    """Whether it is held at least as far behind as the public."""
    for_court: bool = False
    """Whether it was made for a shared court. It never becomes a link for a section's own table."""
    team_entry: tuple[int, int] | None = None
    """The team's start number and the position of its entry, since an id or a number may be used again."""
    parent: str | None = None
    """The producer's link or the weekly cards that made it. It is never ahead of such a link, and ends with it."""
    mirror: bool = False
    """Whether it was made for mirroring. It then reads no more than the public, whatever its role."""

    def caller(self) -> Caller:
        if self.mirror:
            return Caller(actor=self.id, name=self.name, mirror=True)
        return Caller(
            actor=self.id,
            name=self.name,
            role=self.role,
            table=self.table,
            section=self.section,
            broadcast=self.broadcast,
            producer=self.producer,
            audit=self.audit,
            delay=self.delay,
        )


def digest_of(token: str) -> str:
    """Hash a token. It is long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _id_for(digest: str) -> str:
    return f"link-{digest[:16]}"


def _uuid_of(tournament: LoadedTournament | None) -> str | None:
    return tournament.uuid if tournament else None


class Links:
    """All links.

    They are in one side table of the service, so that a token is recognised without naming its tournament.
    """

    def __init__(self, tournaments: Tournaments, most: int) -> None:
        self._side_table = tournaments.side_table("links", Link)
        self._screens = tournaments.side_table(programmes.SIDE_TABLE, programmes.Programme)
        self._most = most

    def get(self, link_id: str) -> Link | None:
        return self._side_table.get(link_id)

    def find(self, digest: str) -> Link | None:
        """The link whose token has this hash, revoked or not."""
        link = self._side_table.get(_id_for(digest))
        return link if link and hmac.compare_digest(link.digest, digest) else None

    def of(self, tournament: LoadedTournament | None) -> list[Link]:
        """The links of one tournament, or those that are for all, oldest first."""
        uuid = _uuid_of(tournament)
        links = (link for _, link in self._side_table.items() if link.tournament_uuid == uuid)
        return sorted(links, key=lambda link: link.made_at)

    def topics_on_screen(self, name: str, tournament: LoadedTournament | None) -> frozenset[str]:
        """What a screen shows of a tournament now."""
        programme = self._screens.get(name)
        return programme.topics(tournament.id) if programme and tournament else frozenset()

    def listen_to_screens(self, callback: Callable[[str], None]) -> Callable[[], None]:
        return self._screens.listen(callback)

    def listen(self, callback: Callable[[str], None]) -> Callable[[], None]:
        """Call back with the id of each link that changes on any replica, and return the function that stops it."""
        return self._side_table.listen(callback)

    async def make(
        self,
        terms: Terms,
        tournament: LoadedTournament | None,
        maker: Caller,
        token: str | None = None,
        parent: str | None = None,
    ) -> tuple[Link, str]:
        """Make a link, and return it with its token. The token is not stored, and cannot be read again."""
        terms = replace(terms, section=terms.section or maker.section)
        if maker.section not in (None, terms.section):
            detail = f'Your link is for the section "{maker.section}" only, and so are those that it makes.'
            raise Forbidden("other_section", f"{detail} Ask the organiser.", "section")
        _check_terms(terms, tournament)
        courts = courts_of(tournament.history.tournament) if tournament and not terms.section else None
        if courts and terms.table:
            courts.number_of(terms.table, "table")
        elif tournament:
            state = tournament.history.tournament.section(terms.section)
            if terms.table:
                check_table(state, terms.table)
        entry = None
        if tournament and terms.team:
            state = tournament.history.tournament.section(terms.section)
            team = state.entrant(terms.team, "team")
            terms, entry = replace(terms, section=state.id), (team.number, team.entered_at)
        if terms.screen is not None:
            maker.require_whole()
        _check_seniority(maker, terms.role)
        if terms.screen is not None and self._screens.get(terms.screen) is None:
            raise Unknown("unknown_screen", f'There is no screen called "{terms.screen}". Add it first.', "screen")
        for_court = bool(courts and terms.table)
        return await self._add(terms, tournament, maker, token, for_court=for_court, team_entry=entry, parent=parent)

    async def make_for_overlays(
        self, terms: OverlayTerms, tournament: LoadedTournament, maker: Caller
    ) -> tuple[Link, str]:
        """A link that can only read. A producer may make one, since it sees no more than they do."""
        _check_overlay(terms, maker)
        viewer = Terms(name="Overlays", role=Role.VIEWER, section=maker.section, broadcast=terms.broadcast)
        parent = None if maker.may_act_as(Role.DIRECTOR) else maker.actor
        return await self._add(viewer, tournament, maker, overlay=True, behind_public=not terms.live, parent=parent)

    async def make_for_mirroring(
        self, name: str, maker: Caller, tournament_id: str | None = None, uuid: str | None = None
    ) -> tuple[Link, str]:
        """A link that can only push one tournament, which need not be here yet."""
        terms = Terms(name=name, role=Role.VIEWER)
        return await self._add(terms, None, maker, mirror=True, tournament=tournament_id, tournament_uuid=uuid)

    async def tie(self, link: Link, tournament_id: str, uuid: str) -> bool:
        """Make a link for mirroring one tournament's for good. Returns false if it is already another's."""

        def tied(stored: Link | None) -> Link:
            now = stored or link
            return now if now.tournament_uuid else replace(now, tournament=tournament_id, tournament_uuid=uuid)

        now = await self._side_table.update(link.id, tied)
        return (now.tournament, now.tournament_uuid) == (tournament_id, uuid)

    async def set_overlay_terms(
        self, link_id: str, terms: OverlayTerms, tournament: LoadedTournament, caller: Caller
    ) -> Link:
        """Change what an overlay's link sees, while its address stays the same."""
        _check_overlay(terms, caller)

        def changed(stored: Link | None) -> Link:
            link = _managed(stored, tournament, caller)
            if not link.overlay or not (caller.may_act_as(Role.DIRECTOR) or link.parent == caller.actor):
                raise Forbidden("not_your_link", "Only an overlay link of your own can be changed here. Make one.")
            _check_in_force(link)
            return replace(link, behind_public=not terms.live, broadcast=terms.broadcast)

        return await self._side_table.update(link_id, changed)

    async def _add(
        self, terms: Terms, tournament: LoadedTournament | None, maker: Caller, token: str | None = None, /, **more: Any
    ) -> tuple[Link, str]:
        if sum(link.revoked_at is None for link in self.of(tournament)) >= self._most:
            detail = f"There are already {self._most:,} links. Revoke some, or raise --max-links."
            raise Refused("too_many_links", detail)
        token = token or new_token()
        more = {"tournament": tournament.id if tournament else None, "tournament_uuid": _uuid_of(tournament), **more}
        link = Link(
            **asdict(replace(terms, name=required(terms.name, "name"))),
            id=_id_for(digest_of(token)),
            digest=digest_of(token),
            made_by=maker.name,
            made_at=server_time(),
            **more,
        )
        await self._side_table.put(link.id, link)
        return link, token

    async def revoke(self, link_id: str, tournament: LoadedTournament | None, caller: Caller) -> Link:
        """End a link for good. It stays listed, since the log names it."""
        now = server_time()

        def revoked(stored: Link | None) -> Link:
            link = _managed(stored, tournament, caller)
            return replace(link, revoked_at=link.revoked_at or now)

        link = await self._side_table.update(link_id, revoked)
        await self.revoke_where(lambda each: each.parent == link_id)
        return link

    async def revoke_where(self, ends: Callable[[Link], bool]) -> None:
        """End the links that depend on something that has gone."""
        now = server_time()
        for link in [link for _, link in self._side_table.items() if ends(link) and not link.revoked_at]:
            await self._side_table.put(link.id, replace(link, revoked_at=now))

    async def set_delay(self, link_id: str, delay: int, tournament: LoadedTournament | None, caller: Caller) -> Link:
        """Change a delay while the link's address, already pasted into a video mixer, stays the same."""

        def delayed(stored: Link | None) -> Link:
            link = replace(_managed(stored, tournament, caller), delay=delay)
            _check_in_force(link)
            _check_terms(link, tournament)
            return link

        return await self._side_table.update(link_id, delayed)

    async def rename_screens(self, matches: Callable[[str], bool], name: str) -> None:
        """Give the links of the screens that match to a screen of another name."""
        for link in [link for _, link in self._side_table.items() if link.screen and matches(link.screen)]:
            await self._side_table.update(link.id, lambda stored: replace(stored or link, screen=name))  # noqa: B023

    async def erase_names(self, tournament: LoadedTournament, is_erased: Callable[[str], bool]) -> None:
        """Take an erased person's name off the links that are good for a tournament. They keep working."""

        def nameless(link: Link) -> Link:
            names = {"name": link.name, "made_by": link.made_by}
            return replace(link, **{field: "Erased" for field, name in names.items() if is_erased(name)})

        for link in (*self.of(tournament), *self.of(None)):
            if nameless(link) != link:
                await self._side_table.update(link.id, lambda stored: nameless(stored or link))  # noqa: B023


def _check_terms(terms: Terms, tournament: LoadedTournament | None) -> None:
    if terms.table is not None and (terms.role is not Role.SCORER or tournament is None):
        raise Refused("bad_link", "Only a scorer in one tournament can be given a table. Leave it out.", "table")
    if terms.section is not None and (terms.role is Role.ORGANISER or tournament is None):
        detail = "Only a link in one tournament, and not an organiser's, can be given a section. Leave it out."
        raise Refused("bad_link", detail, "section")
    others = terms.audit or terms.producer or terms.broadcast or terms.delay or terms.screen
    if terms.team is not None and (terms.role is not Role.VIEWER or tournament is None or others):
        raise Refused(
            "bad_link", "A captain's link is a plain viewer's, in one tournament. Leave out the rest.", "team"
        )
    if terms.audit and terms.role is not Role.VIEWER:
        raise Refused("bad_link", "An audit link changes nothing, so its role must be viewer.", "audit")
    if terms.delay and (terms.audit or terms.role is not Role.VIEWER):
        raise Refused("bad_link", "Only a plain viewer's link can be delayed: officials must see the present.", "delay")
    if terms.screen and (terms.role is not Role.VIEWER or terms.audit or terms.producer or terms.broadcast):
        raise Refused("bad_link", "A screen's link is a plain viewer's. Leave out its other rights.", "screen")


def _check_overlay(terms: OverlayTerms, maker: Caller) -> None:
    if terms.broadcast and not (maker.broadcast or maker.audience.official):
        detail = "Your link does not see hidden results, so its overlays cannot. Ask the director for one that does."
        raise Forbidden("role_too_low", detail, "broadcast")


def _check_in_force(link: Link) -> None:
    if link.revoked_at:
        raise Conflict("link_revoked", f"The link of {link.name} has been revoked. Make a new one.")


def _check_seniority(caller: Caller, role: Role) -> None:
    if role.covers(Role.DIRECTOR) and not caller.may_act_as(Role.ORGANISER):
        raise Forbidden("role_too_low", f"Only an organiser can make or change a link for the role {role}.", "role")


def _managed(link: Link | None, tournament: LoadedTournament | None, caller: Caller) -> Link:
    if link is None or link.tournament_uuid != _uuid_of(tournament) or caller.section not in (None, link.section):
        raise Unknown("unknown_link", "There is no link with that id here. Take the id from the list of links.")
    _check_seniority(caller, Role.ORGANISER if link.mirror else link.role)
    return link
