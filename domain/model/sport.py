"""What a sport must say: how its results are written, and what they are worth."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import chain, compress, count, repeat
from operator import attrgetter, is_
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct, convert
from msgspec.structs import asdict

from roundbook.domain.model.cards import Card, Entry, Field, Kind, Share
from roundbook.domain.model.courts import CourtUse
from roundbook.domain.model.matches import FORFEITS, Match, Round
from roundbook.domain.model.parts import PartsPlan, part_terms
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.seating import SeatingPlan
from roundbook.domain.model.secrecy import Secrecy
from roundbook.domain.model.working import Term, Working, entry_term

if TYPE_CHECKING:
    from roundbook.domain.model.messages import Event
    from roundbook.domain.model.people import Entrant
    from roundbook.domain.model.rules import Rules
    from roundbook.domain.model.section import Section

_RULE = phrase("score.rule", "The points of every round, added up.")
_CARRY_OVER = phrase("score.carry_over", "carry-over")
_BONUS = phrase("score.bonus", "bonus")
_PENALTY = phrase("score.penalty", "penalty")


class Progress(Struct, frozen=True):
    """How a match in play stands. It is shown live and never ranked."""

    games: tuple[tuple[int, int], ...]
    """Each game so far, the one in play last. In tennis these are sets."""
    won: tuple[int, int] | None = None
    """Finished games won, in a sport that has games."""
    points: tuple[str, str] | None = None
    """Within a game that has its own count: `40`, `AD`."""
    result: str | None = None
    """The result to record, once the match is decided."""


class Sport(Struct, frozen=True):
    """A sport's fields are its settings. A simple one needs only `read`, `shares` and `unplayed`."""

    name: ClassVar[str]
    title: ClassVar[str]
    family: ClassVar[str]
    """Sports of one family share their forms and score bugs."""
    score_decimals: ClassVar[int] = 0
    """How many a table always shows. With none, a score is written as short as it can be: 3 or 2½."""
    side_titles: ClassVar[tuple[str, str] | None] = None
    """Such as White and Black, where it matters who is named first."""
    table_title: ClassVar[str] = "Table"
    """What a match is played on."""
    court_use: ClassVar[CourtUse] = CourtUse()
    figures: ClassVar[tuple[str, ...]] = ()
    """The names of the figures that each entry carries beside its points."""
    organiser_settings: ClassVar[tuple[str, ...]] = ()
    """Those that decide what the public sees, which a director may not change."""
    format_settings: ClassVar[tuple[str, ...]] = ()
    """Those that say how a match is played. A round keeps the values that it was published under."""
    usual_rules: ClassVar[dict[str, dict[str, Any]]] = {}
    """By pairing: the settings that come with choosing it in this sport."""
    example: ClassVar[str]
    """A result as the sport writes it."""

    @property
    def score_title(self) -> str:
        return "Points"

    @property
    def scores_leavers(self) -> bool:
        """Whether `score` settles what becomes of a leaver's results, so that the pairing must leave them alone."""
        return False

    @property
    def seating(self) -> SeatingPlan:
        return _ONE_TABLE_EACH

    @property
    def secrecy(self) -> Secrecy:
        return _NO_SECRETS

    @property
    def parts(self) -> PartsPlan | None:
        """How a match is divided, if it is played in parts."""
        return None

    @property
    def prize_tables(self) -> tuple[str, ...]:
        """The tables that a prize may name as its category. Each is among `other_tables`, or is the official one."""
        return ()

    def other_tables(self, state: Section) -> dict[str, Section]:
        """By name, further rankings of the same play, such as one with handicaps. Each is a state to rank as usual."""
        return {}

    def continues(self, earlier: Sport) -> bool:
        """Whether a section can be the next session of one in that sport, with an overall score for both."""
        return False

    def strength(self, entrant: Entrant) -> float | None:
        """The rating that an entrant is seeded by."""
        return entrant.rating

    @property
    def has_line_ups(self) -> bool:
        """Whether its entrants are teams that name players for boards or rubbers."""
        return bool(self.parts and self.parts.places(0))

    def format(self) -> dict[str, Any]:
        """What a round keeps when the format changes. A sport adds any setting that suits one length of match only."""
        return {setting: getattr(self, setting) for setting in self.format_settings}

    def with_format(self, settings: dict[str, Any]) -> Sport:
        """The sport with some settings changed. They are given as the rules' document has them."""
        return convert(asdict(self) | settings, type(self))

    def check(self, rules: Rules) -> None:
        """Refuse settings, or a pairing, that make no sense in this sport."""

    def check_change(self, state: Section, rules: Rules) -> None:
        """Refuse new rules under which what has been played could not be scored."""

    def under_new_rules(self, state: Section) -> Section:
        """Bring up to date whatever the state holds that was worked out under the old rules."""
        return state

    def read(self, text: str, match: Match) -> str:
        """A typed result in its standard form, or `Refused` with the rule that it breaks. Forfeits never come here."""
        raise NotImplementedError

    def shares(self, result: str) -> tuple[Share, Share]:
        """What a recorded result is worth to each side. Never refuses, even if the rules have changed since."""
        raise NotImplementedError

    def unplayed(self, kind: Kind) -> Share:
        """What a bye, a forfeit, an absence or a game without a result is worth."""
        raise NotImplementedError

    def is_retirement(self, result: str) -> bool:
        """Whether the loser gave up before the end. Forfeits never come here."""
        return False

    def mirror(self, result: str) -> str:
        """The same result with the sides named the other way round."""
        return re.sub(r"([\d/]+)-([\d/]+)", r"\2-\1", result)

    def progress(self, gains: Sequence[tuple[int, int]], match: Match | None = None) -> Progress:
        """The live score after these gains, each a side (0 or 1) and its points. Refuses one that cannot follow."""
        first, second = (sum(points for side, points in gains if side == scorer) for scorer in (0, 1))
        return Progress(games=((first, second),))

    def facts(self, match: Match) -> dict[str, Any]:
        """What a form or a screen needs to know of a match beyond its sides and result, as JSON."""
        return {}

    def rulings(self, match: Match) -> list[Words]:
        """Whatever counts in a match beside its result, such as a penalty."""
        return []

    def reopened(self, match: Match) -> Match:
        """A match that is pending again. If it was entered piece by piece, the pieces may settle it."""
        return match

    def half_time_events(self, state: Section, match: Match, result: str, asked: bool | None) -> list[Event] | None:
        """The events for a half-time score, or `None` if the result is the whole match's. The sender may say which."""
        if asked:
            raise Refused("no_halves", f"Match {match.id} is not played in halves.", "half_time")
        return None

    def taking_back(self, match: Match, reason: str) -> list[Event]:
        """The events that remove the pieces which settled a match, if it was entered piece by piece."""
        return []

    def score(self, state: Section, rounds: int) -> Field:
        """Score the whole field over the first `rounds` rounds."""
        marks, in_round = self.marks(state), state.keeping(_columns)
        columns = [
            column
            for played in state.rounds[:rounds]
            for column in in_round(played.number, played, state.matches_of(played), marks)
        ]
        numbers, roster = state.keeping(_starters)(None)
        field = Field(state, rounds, dict(zip(numbers, state.for_each(_card, [roster, *columns]), strict=True)))
        for each in state.adjustments:
            if each.round <= rounds and (card := field.cards.get(each.entrant)):
                field.amend(each.entrant, adjustments=(*card.adjustments, each), score=card.score + each.points)
        return field

    def marks(self, state: Section) -> Mapping[str, object]:
        """By match, whatever its `entries` depend on in other matches. In most sports that is nothing."""
        return {}

    def entries(self, state: Section, match: Match, known: dict[str, tuple[Share, Share]]) -> tuple[Entry, ...]:
        """A match as a line on each side's card. `known` remembers results already worked out."""
        result = match.result
        if result is not None and result not in FORFEITS:
            return entries_of(match, _PLAYED, known.get(result) or known.setdefault(result, self.shares(result)))
        if result is not None:
            kinds = tuple(Kind.FORFEIT_WIN if came else Kind.FORFEIT_LOSS for came in FORFEITS[result])
        elif match.status == "bye":
            kinds = (Kind.REST if match.rest else Kind.BYE,)
        else:
            kinds = (_WITHOUT_RESULT[match.status],) * 2
        return entries_of(match, kinds, [self.unplayed(kind) for kind in kinds])

    def working(self, field: Field, entrant: int) -> Working:
        """How an entrant's score is made up."""
        card = field.cards[entrant]
        terms = [entry_term(each, each.points, parts=part_terms(field.state, each)) for each in card.entries]
        return Working(card.score, (*terms, *adjustment_terms(card)), _RULE)

    def absence(self, entrant: Entrant, played: Round) -> Entry:
        """The line for a round in which an entrant had no match."""
        bye = entrant.bye_in(played.number) if entrant.byes else None
        if bye and bye.position < played.position and entrant.number in played.away:
            bye = None
        kind = _REQUESTED[bye.worth] if bye else Kind.ABSENT
        share = self.unplayed(kind)
        return Entry(played.number, kind, share.points, None, share.figures, position=bye.position if bye else None)


def _starters(state: Section) -> tuple[list[int], list[Entrant]]:
    roster = state.roster()
    return [each.number for each in roster], roster


def _columns(
    state: Section, played: Round, matches: Sequence[Match], marks: Mapping[str, object]
) -> list[list[Entry | None]]:
    """A round's line for each entrant, in order of start number. Whoever has more, as in a triple, adds a column."""
    sport, known = state.sport_in(played.number), dict[str, tuple[Share, Share]]()

    def entries_in(_state: Section, _format: object, match: Match, _marks: object = None) -> tuple[Entry, ...]:
        return (state.sport_of(match) if match.format else sport).entries(state, match, known)

    read = [matches, list(map(marks.get, played.matches))] if marks else [matches]
    entries = list(chain.from_iterable(state.for_each(entries_in, read, played.format, key=played.number)))
    numbers = list(chain.from_iterable(map(_sides_of, matches)))
    everyone, _ = state.keeping(_starters)(None)
    lines = dict(zip(reversed(numbers), reversed(entries), strict=True))
    columns = [list(map(lines.get, everyone))]
    for at in compress(count(), map(is_, columns[0], repeat(None))):
        columns[0][at] = sport.absence(state.entrants[everyone[at]], played)
    while len(lines) < len(numbers):
        further = [each for each in zip(numbers, entries, strict=True) if each[1] is not lines[each[0]]]
        numbers, entries = map(list, zip(*further, strict=True))
        lines = dict(reversed(further))
        columns.append(list(map(lines.get, everyone)))
    return columns


def _card(_state: Section, entrant: Entrant, *lines: Entry | None) -> Card:
    entries = list(filter(None, lines))
    return Card(entrant.number, entrant.seed, entries, sum(map(_points_of, entries)), opening_seed=entrant.opening_seed)


def entries_of(match: Match, kinds: Sequence[Kind], shares: Sequence[Share]) -> tuple[Entry, ...]:
    """Each side's line for a match, given what it was and what it was worth to them."""
    number, sides, name, position = match.round, match.sides, match.id, match.position
    first = shares[0]
    if len(sides) == 1:
        return (Entry(number, kinds[0], first.points, None, first.figures, None, None, name, position),)
    second, (home, away) = shares[1], sides
    named = match.named_winner if first.outcome == "draw" else None
    return (
        Entry(number, kinds[0], first.points, first.outcome, first.figures, away, 0, name, position, named == away),
        Entry(number, kinds[1], second.points, second.outcome, second.figures, home, 1, name, position, named == home),
    )


def adjustment_terms(card: Card) -> list[Term]:
    return [
        Term(
            _CARRY_OVER if not each.round else _BONUS if each.points > 0 else _PENALTY,
            each.points,
            round=each.round or None,
            positions=(each.position,),
        )
        for each in card.adjustments
    ]


_ONE_TABLE_EACH, _NO_SECRETS = SeatingPlan(), Secrecy()
_points_of, _sides_of = attrgetter("points"), attrgetter("sides")
_PLAYED = (Kind.PLAYED, Kind.PLAYED)
_WITHOUT_RESULT = {"pending": Kind.OPEN, "postponed": Kind.POSTPONED, "adjourned": Kind.ADJOURNED}
_REQUESTED = {"full": Kind.FULL_BYE, "half": Kind.HALF_BYE, "zero": Kind.ZERO_BYE, "free": Kind.BYE}
