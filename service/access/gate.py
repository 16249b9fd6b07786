"""The access check, shared by HTTP and the feed."""

import hmac
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Forbidden, Malformed
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.service.access.caller import ANONYMOUS, ORGANISER, PUBLIC, Caller
from roundbook.service.access.links import Links, digest_of
from roundbook.service.access.rate_limit import RateLimit
from roundbook.service.access.sites import Sites
from roundbook.service.refusals import TooMany, Unauthorised
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.settings import Settings
from roundbook.service.store.errors import Unavailable

_NOT_KNOWN = phrase("refusal.bad_token", "This token is not known. Copy the whole link, or ask for a new one.")
_REVOKED = phrase("refusal.revoked", "This link has been revoked. Ask the director for a new one.")
_PRIVATE = phrase("refusal.private", "This tournament is private. Ask its organiser for a link.")

ACCESS_TABLE = "access"
STRONG_TOKEN = 24
"""An organiser's token shorter than this might be guessed."""


def token_in(headers: Mapping[str, str], query_token: str | None) -> str | None:
    """The token of a request: the header's, or else the address's."""
    if (header := headers.get("authorization")) is None:
        return query_token or None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise Unauthorised("bad_token", "Write the header as `Authorization: Bearer TOKEN`.")
    return token.strip()


def lowered(caller: Caller, seen_as: str | None) -> Caller:
    """The caller that a read's `as=` asks for. A misspelt value is refused, since ignoring it would show too much."""
    if seen_as and seen_as != "hall":
        raise Malformed("bad_parameter", "`as` can only be `hall`.", "as")
    return caller.as_hall() if seen_as else caller


def confined(caller: Caller, tournament: LoadedTournament, section: str | None, needs_link: bool = False) -> Caller:
    """The caller in one section, by default the first. A link for another is as good as none there."""
    if caller.section in (None, section or FIRST_SECTION):
        return caller
    if needs_link or tournament.state.private:
        detail = f'This link is for the section "{caller.section}" only. Name it with `section=`, or ask the organiser.'
        raise Forbidden("other_section", detail, "section")
    return Caller(actor=caller.actor, delay=public_delay(tournament))


class Access:
    """Turns tokens into callers, and limits what each may do in a minute."""

    def __init__(self, tournaments: Tournaments, settings: Settings, organiser_token: str) -> None:
        self.links = Links(tournaments, settings.max_links)
        self.sites = Sites(settings)
        self._tournaments = tournaments
        self._organiser = digest_of(organiser_token)
        self._guessable = len(organiser_token) < STRONG_TOKEN
        self._organiser_addresses: set[str] = set()
        self._failures = RateLimit(settings.max_failed_sign_ins)
        self._writes = RateLimit(settings.max_writes_per_minute)

    async def sign_in(self, token: str | None, address: str) -> str:
        """Return the actor that a token stands for.

        Everyone at a venue may share one IP address, so one phone's wrong tokens must not shut out the rest: a valid
        link is always accepted. A short organiser's token could be guessed, so it is refused from an address that keeps
        failing and has never signed in with it.
        """
        if token is None:
            return ANONYMOUS
        digest = digest_of(token)
        if hmac.compare_digest(digest, self._organiser) and self._may_be_organiser(address):
            return ORGANISER.actor
        link = self.links.find(digest)
        if link is None and not self._failures.wait(address):
            with suppress(Unavailable):
                await self._tournaments.refresh()  # another replica may have made it a moment ago
            link = self.links.find(digest)
        if link is None:
            if wait := self._failures.spend(address):
                detail = "Too many wrong tokens have come from this address. Check yours, and wait a moment."
                raise TooMany("too_many_sign_ins", detail, wait)
            raise Unauthorised("bad_token", _NOT_KNOWN)
        if link.revoked_at:
            raise Unauthorised("link_revoked", _REVOKED)
        return link.id

    def _may_be_organiser(self, address: str) -> bool:
        if self._guessable and address not in self._organiser_addresses:
            if self._failures.wait(address):
                return False
            self._organiser_addresses.add(address)
        return True

    def caller(self, actor: str, tournament: LoadedTournament | None) -> Caller:
        """Return what an actor may do now in a tournament, or in the whole service.

        A link gives no rights outside its scope.
        """
        if actor == ORGANISER.actor:
            return ORGANISER
        link = self.links.get(actor)
        anyone = Caller(actor=actor, delay=public_delay(tournament) if tournament else 0)
        if link and link.mirror and not link.revoked_at:
            return replace(anyone, name=link.name, mirror=True)
        if not link or link.revoked_at or link.tournament_uuid not in (None, tournament and tournament.uuid):
            return anyone
        caller = link.caller()
        if link.table and not link.section and tournament:
            whole = tournament.history.tournament
            if link.for_court or whole.first.courts:
                caller = replace(caller, follows_court=True)
            elif len(whole.sections) > 1:
                caller = replace(caller, section=FIRST_SECTION)  # it was made when there was no other
        if link.team_entry and tournament:
            (number, entered_at), state = (
                link.team_entry,
                tournament.history.tournament.sections.get(link.section or ""),
            )
            team = state.entrants.get(number) if state else None
            return (
                replace(caller, team=number) if team and team.entered_at == entered_at and not team.removed else anyone
            )
        if link.screen is not None:
            topics = self.links.topics_on_screen(link.screen, tournament)
            return replace(caller, topics=topics) if topics else anyone
        if link.overlay:
            parent = self.links.get(link.parent or "")
            delays = link.delay, anyone.delay if link.behind_public else 0, parent.delay if parent else 0
            return replace(caller, delay=max(delays))
        return caller

    async def admit(self, tournament_id: str, token: str | None, address: str) -> tuple[LoadedTournament, Caller]:
        """Return a tournament and what this token allows in it. Raise `Refused` if it allows nothing."""
        actor = await self.sign_in(token, address)
        tournament = await self._tournaments.get(tournament_id)
        caller = self.caller(actor, tournament)
        if tournament.state.private and caller.actor == PUBLIC.actor:
            raise Unauthorised("private_tournament", _PRIVATE)
        if tournament.state.private:
            caller.require(Role.VIEWER)
        return tournament, caller

    async def admit_socket(
        self,
        tournament_id: str,
        query_token: str | None,
        headers: Mapping[str, str],
        address: str,
        seen_as: str | None = None,
    ) -> tuple[LoadedTournament, Caller]:
        """Admit a socket, which does not pass through the HTTP app.

        No cookie gives access, so any origin may connect.
        """
        self.sites.check_host(headers.get("host"))
        tournament, caller = await self.admit(tournament_id, token_in(headers, query_token), address)
        return tournament, lowered(caller, seen_as)

    def watch(self, tournament: LoadedTournament, caller: Caller, ended: Callable[[], None]) -> Callable[[], None]:
        """Call `ended` once when an admission no longer holds, and return the function that stops watching.

        That happens when any replica revokes the link, changes its delay or its screen, or closes the tournament to the
        public.
        """

        def check(_key: str = "") -> None:
            shut_out = caller.role is None and tournament.state.private
            now = self.caller(caller.actor, tournament)
            if stops and (shut_out or (now.as_hall() if caller.for_hall else now) != caller):
                stop()
                ended()

        def stop() -> None:
            while stops:
                stops.pop()()

        stops = [self.links.listen(check)]
        if caller.role is None or caller.table or caller.team:
            stops.append(tournament.listen(check))
        link = self.links.get(caller.actor)
        if caller.role is None or (link and link.overlay):
            stops.append(tournament.side_table(ACCESS_TABLE, int).listen(check))
        if link and link.screen:
            stops.append(self.links.listen_to_screens(check))
        return stop

    def count_write(self, caller: Caller) -> None:
        """Refuse a link that writes faster than any person can. The organiser's own token has no limit."""
        if caller is not ORGANISER and (wait := self._writes.spend(caller.actor)):
            most = self._writes.per_minute
            detail = f"This link has sent more than {most:,} writes in a minute. Wait, or send commands in batches."
            raise TooMany("too_many_writes", detail, wait)


def public_delay(tournament: LoadedTournament) -> int:
    """How many seconds behind everything that needs no token is held."""
    return tournament.side_table(ACCESS_TABLE, int).get("public_delay") or 0


async def set_public_delay(tournament: LoadedTournament, seconds: int) -> None:
    await tournament.side_table(ACCESS_TABLE, int).put("public_delay", seconds)
