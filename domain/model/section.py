"""One field playing one format, at one position of the log. Immutable, so a what-if is just a discarded value."""

from __future__ import annotations

from datetime import datetime
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

from roundbook.domain.model.bracket import Drawn
from roundbook.domain.model.clock import Clock
from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.courts import Booking, Courts
from roundbook.domain.model.draw import Draw
from roundbook.domain.model.groups import Groups
from roundbook.domain.model.language import ENGLISH, Language
from roundbook.domain.model.match_map import MatchMap
from roundbook.domain.model.matches import FORFEITS, OPEN, Match, Round, SentLineUp
from roundbook.domain.model.memory import NO_MEMORY, Columns, Memory, remembered
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.phrases import LIST_NEXT, Phrase, Words, phrase, versus
from roundbook.domain.model.records import SectionRecords
from roundbook.domain.model.refusal import Conflict, Refused, Unknown
from roundbook.domain.model.rulings import Adjustment, Announcement, Dispute, Order, Publication
from roundbook.domain.model.stages import Link
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.domain.model.words import counted, listed, nearest

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Sequence

    from roundbook.domain.model.rules import Rules
    from roundbook.domain.model.sport import Sport

WORTH_REMEMBERING = 32
"""Sorting this many entrants costs more than finding the list that was made of them last."""

P = ParamSpec("P")
T = TypeVar("T")

_MATCH = phrase("match.titled", "match {0} ({1})", note="Inside a sentence: match 2.3 (table 3, Ana v Bo).")
_TABLE = phrase("match.table", "table {0}", note="Inside a sentence.")
_COURT = phrase("match.court", "court {0}", note="Inside a sentence.")


class Draft(Struct, frozen=True, kw_only=True):
    """The next round, seen by officials only."""

    round: int
    draw: Draw
    position: int
    by_hand: bool = False
    assumed: tuple[str, ...] = ()
    """Matches without a result that the pairing took as postponed."""


class Section(Struct, frozen=True, kw_only=True, weakref=True):
    """The large collections are persistent maps, so that an event costs the same however long the log is."""

    id: str = FIRST_SECTION
    title: str = ""
    """The section's own name. It is empty in a tournament that has never had another section."""
    name: str
    """The tournament's name."""
    preset: str
    rules: Rules
    time_zone: str
    private: bool
    hall_language: str = "en"
    """The code of the language of walls, overlays and paper."""
    about: dict[str, str]
    """Venue, dates, arbiter and the like, for reports."""
    unlisted_categories: frozenset[str] = frozenset()
    """The categories whose members this reader may not know. It is filled only by the visibility filter."""
    language: Language = ENGLISH
    """The reader's language, which is likewise set only by the visibility filter."""
    memory: Memory = NO_MEMORY
    """What was worked out for this reader from earlier states. It too is set only by the visibility filter."""
    position: int = 0
    time: int = 0
    finished: bool = False

    entrants: HashTrieMap[int, Entrant] = HashTrieMap()
    ids: HashTrieMap[str, int] = HashTrieMap()
    clubs: HashTrieMap[str, int] = HashTrieMap()
    last_number: int = 0
    last_club: int = 0
    last_seed: int = 0
    apart: frozenset[tuple[int, int]] = frozenset()
    """Pairs who may not meet, the lower number first."""

    draft: Draft | None = None
    rounds: tuple[Round, ...] = ()
    ahead: int = 0
    """How many of the last rounds were published before their time. `in_play.py` says which is being played."""
    matches: MatchMap = MatchMap()
    """Every match ever published, cancelled ones too."""
    line_ups: HashTrieMap[str, tuple[SentLineUp, ...]] = HashTrieMap()
    """By match, the teams' line-ups that wait to be published."""
    dated: bool = False
    """Whether a match has been given a date of its own, as in a league."""
    bracket: Drawn | None = None
    """The draw of a knockout, once it is published."""
    groups: Groups = ()
    """The groups of a round robin that has several, once round 1 is published."""
    led_from: Link | None = None
    leads_to: tuple[Link, ...] = ()
    """How entrants qualify for this section, and from it for others."""
    earlier: Section | None = None
    """The session before, if this section is ranked on its boards too. `Tournament` keeps it current."""
    alongside: tuple[Section, ...] = ()
    """The other sections that hold some of its secrets, as bridge fields that play the same hands do."""
    issued: HashTrieMap[int, int] = HashTrieMap()
    """How many match ids each round has used up."""
    reported: frozenset[str] = frozenset()
    """The matches that may hold unconfirmed reports, so that finding them needs no search."""
    courts: Courts | None = None
    """The courts that it shares with other sections, if it does. Its matches then have no table until called."""
    bookings: HashTrieMap[str, Booking] = HashTrieMap()
    clock: Clock = Clock()
    records: SectionRecords | None = None

    adjustments: tuple[Adjustment, ...] = ()
    orders: tuple[Order, ...] = ()
    announcements: tuple[Announcement, ...] = ()
    disputes: tuple[Dispute, ...] = ()
    publications: tuple[Publication, ...] = ()

    @property
    def full_name(self) -> str:
        """The tournament's name, followed by the section's if it has one."""
        return f"{self.name}: {self.title}" if self.title else self.name

    def keeping(self, work: Callable[Concatenate[Section, P], T]) -> Callable[Concatenate[Any, P], T]:
        """`work`, taking a key in place of the state and keeping its last answer for each key. See `memory.py`.

        Change neither the arguments nor the answer afterwards.
        """
        return self.memory.keeping(self, work)

    def for_each(self, work: Callable[..., T], columns: Columns, *common: object, key: Hashable = None) -> list[T]:
        """`work(state, *common, *row)` for each row of some columns. It is `keeping` for a whole field at once."""
        return self.memory.for_each(self, key, work, columns, common)

    def by_round(
        self, work: Callable[Concatenate[Section, Round, Sequence[Match], P], T], *more: P.args, **named: P.kwargs
    ) -> list[T]:
        """`work` for each round with its matches. It is kept, so a result costs the work of one round."""
        kept = self.keeping(work)
        return [kept(played.number, played, self.matches_of(played), *more, **named) for played in self.rounds]

    def roster(self) -> list[Entrant]:
        """The entrants in order of start number."""
        entrants = self.entrants
        # During a replay from the start the map is changed in place, so its identity then says nothing.
        if len(entrants) < WORTH_REMEMBERING or type(entrants) is not HashTrieMap:
            return _roster(entrants)
        return remembered("roster", (entrants,), lambda: _roster(entrants)).copy()

    def entrant(self, entrant_id: str, field: str = "entrant") -> Entrant:
        """Look up an id that a user gave."""
        number = self.ids.get(entrant_id)
        if number is None:
            hint = nearest(entrant_id, self.ids.keys()) or " Use an id from the list of entrants."
            raise Unknown("unknown_entrant", f'No entrant has the id "{entrant_id}".{hint}', field)
        return self.entrants[number]

    def numbers(self, entrant_ids: Iterable[str], field: str) -> tuple[int, ...]:
        """Look up a list of ids that a user gave, in which nobody may be named twice."""
        found: dict[int, None] = {}
        for entrant_id in entrant_ids:
            entrant = self.entrant(entrant_id, field)
            if entrant.number in found:
                raise Refused("named_twice", f"{entrant.person.name} is named twice. Name each entrant once.", field)
            found[entrant.number] = None
        return tuple(found)

    def match(self, match_id: str) -> Match:
        """Look up an id that a user gave."""
        match = self.matches.get(match_id)
        if match is None:
            ids = self.rounds[-1].matches if self.rounds else ()
            hint = f"The latest round has {ids[0]} to {ids[-1]}." if ids else "Publish a round first."
            raise Unknown("unknown_match", f'There is no match "{match_id}". {hint}', "match")
        if match.status == "cancelled":
            detail = f"Match {match_id} was cancelled. Look up the present pairings of round {match.round}."
            raise Conflict("match_cancelled", detail, "match")
        return match

    def round(self, number: int) -> Round:
        """Look up a round that a user named."""
        if not 1 <= number <= len(self.rounds):
            detail = f"Round {number} is not published; the tournament has {counted(len(self.rounds), 'round')} so far."
            raise Unknown("unknown_round", detail, "round")
        return self.rounds[number - 1]

    def sport_in(self, number: int, own: dict[str, Any] | None = None) -> Sport:
        """The sport as a round is played: in that round's own format, and under today's rules for ranking."""
        kept = self.rounds[number - 1].format if 0 < number <= len(self.rounds) else None
        sport = replace(self.rules.sport, **kept) if kept else self.rules.sport
        return sport.with_format(own) if own else sport

    def sport_of(self, match: Match) -> Sport:
        """The sport as one match is played, which in a knockout may differ from the rest of its round."""
        return self.sport_in(match.round, match.format)

    def turned(self, match: Match) -> Match:
        """The same match with its sides named the other way round, for showing."""
        result = match.result
        if plan := self.sport_of(match).parts:
            match = replace(match, parts=plan.turned(match))
        if result is not None:
            result = result[::-1] if result in FORFEITS else self.sport_of(match).mirror(result)
        return replace(match, sides=match.sides[::-1], result=result)

    def chosen_last_round(self) -> int | None:
        """The length of the tournament, if a published draw has chosen one."""
        return next((played.last_round for played in self.rounds if played.last_round), None)

    def matches_of(self, played: Round) -> tuple[Match, ...]:
        return self.matches.listed(played)

    def open_matches(self) -> list[Match]:
        return [match for of_round in self.by_round(_open_in) for match in of_round]

    def local(self, time: int) -> datetime:
        """A time as the hall's clock and calendar show it."""
        return datetime.fromtimestamp(time / 1000, ZoneInfo(self.time_zone))

    def id_of(self, number: int) -> str:
        return self.entrants[number].person.id

    def name_of(self, number: int, in_round: int | None = None) -> str:
        """An entrant's name now, or in a round: a pair's changes with a substitution."""
        entrant = self.entrants[number]
        return entrant.name_in(in_round) if in_round else entrant.person.name

    def names_of(self, numbers: Iterable[int]) -> str:
        return listed(map(self.name_of, numbers))

    def worded(self, said: Words, in_round: int | None = None) -> str:
        """A phrase as text, in the reader's language and with the entrants' names."""
        return self.language.word(said, lambda number: self.name_of(number, in_round))

    def court(self, table: int | None) -> str | None:
        """The name that a table has been given, if any."""
        if self.courts is None:
            return self.rules.general.court(table)
        return self.courts.courts[table - 1].name if table and table <= len(self.courts.courts) else None

    def table_name(self, table: int) -> str:
        """Its own name, or else its number with the sport's word: `table 3`, `court 3`."""
        if self.courts:
            return self.courts.called(table)
        return self.court(table) or f"{self.rules.sport.table_title.lower()} {table}"

    def title_of(self, match: Match) -> str:
        """A match as a director would name it: `match 2.3 (table 3, Ana v Bo)`."""
        return str(self.match_words(match))

    def match_words(self, match: Match) -> Phrase:
        """The same as a phrase."""
        return _MATCH(match.id, self.particulars(match))

    def particulars(self, match: Match) -> Phrase:
        """`table 3, Ana v Bo`."""
        sides = versus(self.name_of(side, match.round) for side in match.sides)
        return sides if match.table is None else LIST_NEXT(self.table_words(match.table), sides)

    def table_words(self, table: int) -> Words:
        """`table_name` as a phrase, unless the table has a name of its own."""
        name, court = self.table_name(table), self.court(table)
        return next((each for each in (_TABLE(table), _COURT(court or table)) if str(each) == name), name)

    def with_entrant(self, entrant: Entrant) -> Section:
        return replace(self, entrants=self.entrants.insert(entrant.number, entrant))

    def with_match(self, match: Match) -> Section:
        bracket = self.bracket
        if bracket and match.table is not None and match.status == "pending":
            playing = {match.id, *(each.id for each in self.bracket_matches_at(match.table))}
            bracket = bracket.seating(match.table, *sorted(playing))
        return replace(self, matches=self.matches.insert(match), bracket=bracket)

    def bracket_matches_at(self, table: int) -> list[Match]:
        """The matches of a knockout that are to be played at a table."""
        seated = map(self.matches.get, self.bracket.at_table.get(table, ()) if self.bracket else ())
        return [match for match in seated if match and match.status == "pending" and match.table == table]

    def with_round(self, changed: Round) -> Section:
        return replace(self, rounds=(*self.rounds[: changed.number - 1], changed, *self.rounds[changed.number :]))

    def after_step(self, step: Step) -> Section:
        """The section once the machine's clock has been corrected."""
        matches = self.matches.update(
            [each.after_step(step) for each in self.matches.values() if each.times or each.parts]
        )
        return replace(self, time=step.latest(self.time), clock=self.clock.after_step(step), matches=matches)


def _open_in(_state: Section, _played: Round, matches: Sequence[Match]) -> list[Match]:
    return [match for match in matches if match.status in OPEN]


def _roster(entrants: HashTrieMap[int, Entrant]) -> list[Entrant]:
    return sorted([each for each in entrants.values() if not each.removed], key=attrgetter("number"))
