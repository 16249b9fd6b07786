"""The one filter between a tournament and its readers. Every view is computed from what `visible` returns.

`public.py` lists what may pass.
"""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

from roundbook.domain.commands.entries import Profile
from roundbook.domain.commands.setup import RulesChanged
from roundbook.domain.model.general import EVERY_CATEGORY, General, PublicField
from roundbook.domain.model.language import Language
from roundbook.domain.model.matches import SentLineUp
from roundbook.domain.model.memory import Memory
from roundbook.domain.model.messages import Event, Recorded, Retraction, SharedEvent
from roundbook.domain.model.people import NAMELESS_ENTRANT, NAMELESS_PLAYER, Entrant, Member
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.projections.public import has_public_body, kept_fields

S = TypeVar("S", bound=Struct)


class Audience(Struct, frozen=True):
    """By default, the public."""

    official: bool = False
    """A director or the organiser, who sees everything."""
    scorer: bool = False
    """Also sees that results have been reported and wait to be confirmed."""
    broadcast: bool = False
    """Also sees results that are kept from the players for now."""
    team: int | None = None
    """Also sees this entrant's line-ups before they are published."""
    delay: int = 0
    """Seconds. The service applies it, by choosing an earlier state."""
    language: Language | None = None
    """What phrases are worded in, if not the state's own language."""
    section: str | None = None
    """The one section in which all this holds. In the others the service treats the reader as the public."""


PUBLIC, OFFICIALS = Audience(), Audience(official=True)


class Disclosure(IntEnum):
    """How much of an event a reader gets. An envelope alone still verifies."""

    ENVELOPE = 0
    BODY = 1
    DETAILS = 2


def visible(
    state: Section, audience: Audience, present: Section | None = None, memory: Memory | None = None
) -> Section:
    """A state without what the audience may not know.

    For a state from the past, give the `present` one too: a field that is private now was never public. With a
    `memory`, the filter and every projection of its result use again what they worked out from earlier states.
    """
    if memory:
        state = replace(state, memory=memory if audience.official else memory.unfiltered)
    if audience.language:
        entrants = _erased_in(_Same(state.entrants), audience.language) or state.entrants
        state = replace(state, language=audience.language, entrants=entrants)
    if audience.official:
        return state
    then, now = state.rules.general, (present or state).rules.general
    fields = frozenset(then.public_fields).intersection(now.public_fields)
    entrants, unlisted = _public_entrants(_Same(state.entrants), fields, then, now)
    if not audience.broadcast:
        state = state.rules.sport.secrecy.conceal(state)
    matches = state.matches
    if not audience.scorer and state.reported:
        matches = matches.update([replace(matches[each], reports=()) for each in state.reported])
    return _allowed(
        state,
        about={key: text for key, text in state.about.items() if key in then.public_about and key in now.public_about},
        earlier=state.earlier and visible(state.earlier, audience, present and present.earlier, memory),
        memory=memory or state.memory,
        unlisted_categories=unlisted,
        entrants=entrants,
        matches=matches,
        line_ups=_sealed(state.line_ups, audience.team),
        adjustments=tuple(map(_allowed, state.adjustments)),
        disputes=tuple(map(_allowed, state.disputes)),
    )


def _sealed(
    sent: HashTrieMap[str, tuple[SentLineUp, ...]], own: int | None
) -> HashTrieMap[str, tuple[SentLineUp, ...]]:
    """Anyone may know that a line-up is in, but not who is in it."""
    if not sent:
        return sent
    return HashTrieMap(
        {key: tuple(each if each.team == own else SentLineUp(each.team) for each in both) for key, both in sent.items()}
    )


def _allowed(record: S, **filtered: Any) -> S:
    """A record built again from the fields on the allow-list. The others get their defaults."""
    kind = type(record)
    return kind(**{name: getattr(record, name) for name in kept_fields(kind)} | filtered)


def disclosure(recorded: Recorded, present: Tournament, audience: Audience) -> Disclosure:
    """How much of an event a reader may see. `present` is the tournament at the reader's latest position."""
    event = recorded.event
    if audience.section not in (None, recorded.section) and not isinstance(event, SharedEvent):
        return Disclosure.ENVELOPE
    if audience.official:
        # An undo's details quote the whole request, which may have reached into other sections.
        return Disclosure.BODY if audience.section and isinstance(event, Retraction) else Disclosure.DETAILS
    state = present.sections.get(recorded.section)
    if state is None or recorded.stamp.position in present.undone:
        return Disclosure.ENVELOPE  # what was taken back may be a slip, or a result that is still hidden
    return Disclosure.BODY if _open_to_all(recorded.event, state, audience) else Disclosure.ENVELOPE


def _open_to_all(event: Event, present: Section, audience: Audience) -> bool:
    if not has_public_body(type(event)) or not event.reveals().issubset(present.rules.general.public_fields):
        return False
    if _tells_of_private_category(event, present):
        return False
    return audience.broadcast or not present.rules.sport.secrecy.hides(present, event)


def _tells_of_private_category(event: Event, present: Section) -> bool:
    general = present.rules.general
    if EVERY_CATEGORY in general.public_categories:
        return False
    if isinstance(event, Profile):
        # While any category is private every entry is withheld, or else the withheld ones would be its members.
        own = (*event.categories, *event.qualifies)
        return bool(_unlisted(_Same(present.entrants), general)) or not all(map(general.shows_category, own))
    # A change of rules also lists who has left a category, without saying which.
    return isinstance(event, RulesChanged) and bool(event.qualifies)


def without_details(event: Event) -> Event:
    """An event as a reader with `Disclosure.BODY` knows it."""
    changes: dict[str, Any] = {"details": None} if getattr(event, "details", None) is not None else {}
    return replace(event, **changes)


class _Same:
    """A cache key that compares by identity. The entrants rarely change between two results."""

    def __init__(self, entrants: HashTrieMap[int, Entrant]) -> None:
        self.entrants = entrants

    def __hash__(self) -> int:
        return id(self.entrants)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.entrants is self.entrants


@lru_cache(maxsize=32)
def _erased_in(key: _Same, language: Language) -> HashTrieMap[int, Entrant] | None:
    """The entrants, with what stands for an erased name in the reader's language. `None` if nobody is erased."""
    worded = {number: _erased_name_in(each, language) for number, each in key.entrants.items() if _has_erased(each)}
    return key.entrants.update(worded) if worded else None


def _has_erased(entrant: Entrant) -> bool:
    return any(each.erased for each in entrant.squad.players)


def _erased_name_in(entrant: Entrant, language: Language) -> Entrant:
    words = {str(each): language.word(each) for each in (NAMELESS_ENTRANT(entrant.number), NAMELESS_PLAYER)}

    def worded(named: S) -> S:
        name = getattr(named, "name", "")
        return replace(named, name=words.get(name, name))

    own, squad = entrant.person, entrant.squad
    return replace(
        entrant,
        person=replace(worded(own), members=tuple(map(worded, own.members))),
        squad=replace(squad, players=tuple(map(worded, squad.players)), former=tuple(map(worded, squad.former))),
    )


@lru_cache(maxsize=32)
def _unlisted(key: _Same, *settings: General) -> frozenset[str]:
    """The categories that are private under any of these settings."""
    names = {name for each in key.entrants.values() for name in each.all_categories()}
    names.update(category.name for category in settings[0].categories)
    return frozenset(name for name in names if not all(general.shows_category(name) for general in settings))


@lru_cache(maxsize=32)
def _public_entrants(
    key: _Same, fields: frozenset[str], then: General, now: General
) -> tuple[HashTrieMap[int, Entrant], frozenset[str]]:
    unlisted = _unlisted(key, then, now)
    prized = unlisted.intersection(prize.category for prize in then.prizes)
    entrants = {number: _public_entrant(each, fields, unlisted, prized) for number, each in key.entrants.items()}
    return HashTrieMap(entrants), unlisted


def _public_entrant(
    entrant: Entrant, fields: frozenset[str], unlisted: frozenset[str], prized: frozenset[str]
) -> Entrant:
    own = entrant.person
    blank = {"member_id": "", "title": "", "federation": "", "sex": "", "rating": None}
    hidden = {field: value for field, value in blank.items() if field not in fields}
    members = tuple(_allowed(each, **hidden) for each in own.members)
    withheld = {field: "" for field in get_args(PublicField) if field not in fields and field != "rating"}
    squad = entrant.squad
    if any(each.member != Member(each.name) for each in squad.players):
        squad = replace(squad, players=tuple(_allowed(each, **hidden) for each in squad.players))
    return _allowed(
        entrant,
        squad=squad,
        person=_allowed(own, members=members, **withheld),
        rating_shown="rating" in fields,
        categories=tuple(name for name in entrant.categories if name not in unlisted),
        qualifies=tuple(name for name in entrant.qualifies if name not in unlisted),
        unlisted_categories=tuple(name for name in entrant.all_categories() if name in prized),
    )
