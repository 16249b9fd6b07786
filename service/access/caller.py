"""Who is asking."""

from msgspec import Struct

from roundbook.domain.model.language import Language
from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Forbidden
from roundbook.projections.visibility import Audience
from roundbook.service.refusals import Unauthorised

ANONYMOUS = "public"


class Caller(Struct, frozen=True, kw_only=True):
    """What a token allows in one tournament, or in the service as a whole. With no role, it is what anyone may do."""

    actor: str = ANONYMOUS
    """The id that the log records."""
    name: str = ""
    role: Role | None = None
    table: int | None = None
    section: str | None = None
    """The one section in which all this holds."""
    follows_court: bool = False
    """Whether `table` is a shared court, and so is good in every section that shares it."""
    team: int | None = None
    """The start number of the team whose captain this is."""
    broadcast: bool = False
    producer: bool = False
    """May choose what the overlays show."""
    audit: bool = False
    """Reads all that a director reads, as an appeals committee must."""
    mirror: bool = False
    """May push a tournament to this service. It has no role, so it may do nothing else."""
    delay: int = 0
    """How many seconds behind this reader is held."""
    topics: frozenset[str] | None = None
    """For a screen's link, the names of the only topics that it may read."""
    for_hall: bool = False
    """Whether the caller has asked, with `as=hall`, to see only what the players may see."""
    language: Language | None = None
    """The language that was asked for with `lang=`."""

    def as_hall(self) -> "Caller":
        """Lower this caller to a viewer, for a screen that is driven from an official's own browser."""
        role = self.role and Role.VIEWER
        return Caller(
            actor=self.actor,
            name=self.name,
            role=role,
            section=self.section,
            delay=self.delay,
            topics=self.topics,
            for_hall=True,
        )

    @property
    def audience(self) -> Audience:
        """What this caller may see."""
        if self.audit or self.may_act_as(Role.DIRECTOR):
            return Audience(official=True, section=self.section, language=self.language)
        return Audience(
            scorer=self.role is Role.SCORER,
            broadcast=self.broadcast,
            team=self.team,
            delay=self.delay,
            section=self.section,
            language=self.language,
        )

    def may_act_as(self, role: Role) -> bool:
        return self.role is not None and self.role.covers(role)

    def require_topic(self, topic: str) -> None:
        """Refuse a topic if this is a screen's link and the screen does not show it. The topic may have options."""
        if self.topics is not None and topic.partition(":")[0] not in self.topics:
            detail = "This link reads only what its screen is set to show. For more, ask for a viewer's link."
            raise Forbidden("not_on_screen", detail)

    def require_whole(self) -> None:
        """Refuse a link for one section something that concerns them all."""
        if self.section is not None:
            detail = f'This link is for the section "{self.section}" only, and this concerns the whole tournament.'
            raise Forbidden("other_section", f"{detail} Ask the organiser.")

    def require(self, role: Role) -> None:
        """Refuse a caller who has not at least this role."""
        if self.may_act_as(role):
            return
        needed = f"This needs {with_article(role)}'s link"
        if self.actor == ANONYMOUS:
            raise Unauthorised("token_needed", f"{needed}. Open one, or send `Authorization: Bearer TOKEN`.")
        if self.mirror:
            raise Forbidden("role_too_low", f"{needed}, and yours is only for mirroring.")
        if self.role is None:
            raise Forbidden("other_tournament", f"{needed} that is valid here; yours is for one other tournament.")
        raise Forbidden("role_too_low", f"{needed}, and yours is {with_article(self.role)}'s. Ask the organiser.")


def with_article(role: Role) -> str:
    return f"an {role}" if role is Role.ORGANISER else f"a {role}"


PUBLIC = Caller()
ORGANISER = Caller(actor="organiser", name="Organiser", role=Role.ORGANISER)
"""The holder of the service's own token."""
