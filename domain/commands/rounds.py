"""Publishing a round, changing it afterwards, and cancelling it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.drafting import BY_HAND, awaited, check_available, present_draft
from roundbook.domain.commands.knockout import check_decided, check_no_bracket
from roundbook.domain.commands.tables import with_tables
from roundbook.domain.model.bracket import Drawn
from roundbook.domain.model.changes import Change
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.in_play import current_number, current_round, left_behind, would_be_ahead
from roundbook.domain.model.matches import Match, Round
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, because, with_reason
from roundbook.domain.model.phrases import Words, names, phrase, sentences
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, MatchId, Position, RoundNumber, Text
from roundbook.domain.pairing.bracket.progress import with_stage_format

_DRAW_PUBLISHED = phrase(
    "event.draw_published", "The draw was published, for {0} entrant.", "The draw was published, for {0} entrants."
)
_PUBLISHED = phrase(
    "event.round_published", "Round {1} was published, with {0} match.", "Round {1} was published, with {0} matches."
)
_SITTING_OUT = phrase("event.sitting_out", "Sitting out: {0}.")
_ADDED = phrase("event.match_added", "Round {0} gained {1}.")
_CANCELLED = phrase("event.match_cancelled", "The director cancelled {0}.")


def round_in_play(state: Section) -> Round:
    """The current round, for a command that needs one."""
    if (played := current_round(state)) is None:
        raise Conflict("no_round", "No round has been published yet. Pair and publish round 1 first.")
    return played


def latest_round(state: Section) -> Round:
    """The round that was published last, which may be ahead of the one in play."""
    return state.rounds[-1] if state.rounds else round_in_play(state)


class PublishRound(Command, frozen=True, tag="publish_round"):
    """Publish the draft. `draft`, if given, is the position of the draft that the sender has looked at.

    With `force`, it is published even though the round before has a half to come.
    """

    draft: Position | None = None
    force: bool = False

    def decide(self, state: Section, context: Context) -> list[Event]:
        draft = present_draft(state)
        if self.draft not in (None, draft.position):
            raise Conflict("draft_changed", "Someone has paired the round again. Look at the new draft.", "draft")
        if draft.round > (state.rules.general.rounds or draft.round):
            detail = f"Round {state.rules.general.rounds} is now the last. Discard the draft, or allow more rounds."
            raise Conflict("no_more_rounds", detail)
        check_available(state, draft.draw.expected(), draft.round, "Pair the round again, or swap them out.")
        state.rules.pairing.check_draft(state, draft.draw)
        for match in awaited(state):
            if match.id not in draft.assumed and (match.status == "pending" or not draft.by_hand):
                detail = f"Since the draft was made, {state.title_of(match)} has lost its result. Pair again."
                raise Conflict("results_missing", detail)
        for played in state.rounds[-1:]:
            playing = [m for m in state.matches_of(played) if m.status == "pending" and m.id not in draft.assumed]
            if played.segment < played.segments and playing and not self.force:
                detail = f"A half still follows {played.label}. Continue the round, or settle or postpone its matches."
                raise Conflict("half_to_come", detail)
        if (losses := state.rules.general.losses) and not draft.by_hand:
            check_decided(state)
            cards = state.rules.sport.score(state, len(state.rounds)).cards
            if out := [number for number in sorted(draft.draw.entrants()) if cards[number].out_in(losses)]:
                raise Conflict(
                    "not_available", f"The draft holds someone who is out: {state.names_of(out)}. Pair again."
                )
        return [RoundPublished(draft.round, draft.draw, draft.position, draft.by_hand)]


class RoundPublished(Event, frozen=True, tag="round_published"):
    round: int
    draw: Draw
    paired_at: int
    by_hand: bool = False

    def apply(self, state: Section, stamp: Stamp) -> Section:
        ahead = self.round - current_number(state) if would_be_ahead(state, stamp.time) else 0
        published = Round(
            number=self.round,
            matches=(),
            position=stamp.position,
            paired_at=self.paired_at,
            by_hand=self.by_hand,
            notes=self.draw.notes,
            away=frozenset(each.number for each in state.entrants.values() if each.withdrawn),
            segments=self.draw.segments,
            numbers=self.draw.numbers,
            last_round=self.draw.last_round,
        )
        clock = state.clock if ahead else state.clock.for_new_round(stamp.time, self.round)
        state = replace(state, draft=None, clock=clock, ahead=ahead, groups=self.draw.groups or state.groups)
        if state.rules.pairing.graph(2):
            state = replace(state, bracket=_drawn(state, self.draw))
        return _with_fixtures(state, published, self.draw.fixtures, stamp)

    def sentence(self, state: Section) -> Words:
        if state.bracket:
            return _DRAW_PUBLISHED(len(self.draw.entrants()))
        games = sum(len(each.sides) > 1 for each in self.draw.fixtures)
        free = [each.sides[0] for each in self.draw.fixtures if len(each.sides) == 1]
        return sentences(_PUBLISHED(games, self.round), _SITTING_OUT(names(free)) if free else "")

    def about_entrants(self, state: Section) -> tuple[int, ...]:
        return tuple(self.draw.entrants())


def _drawn(state: Section, draw: Draw) -> Drawn:
    drawn = Drawn(draw.lines(), dict(state.issued.items()), draw.seeds)
    for number, fixture in enumerate(draw.fixtures, state.issued.get(1, 0) + 1):
        drawn = drawn.seating(fixture.table, f"1.{number}")
    return drawn


def _with_fixtures(state: Section, played: Round, fixtures: tuple[Fixture, ...], stamp: Stamp) -> Section:
    used = state.issued.get(played.number, 0)
    new = [Match.of(fixture, played.number, n, stamp.position) for n, fixture in enumerate(fixtures, used + 1)]
    state = replace(
        state,
        matches=state.matches.update([with_stage_format(state, match) for match in new] if state.bracket else new),
        issued=state.issued.insert(played.number, used + len(new)),
    )
    return state.with_round(replace(played, matches=(*played.matches, *(match.id for match in new))))


class CancelRound(Command, frozen=True, tag="cancel_round"):
    """Take back the latest round with all its results. `round`, if given, must be that round."""

    round: RoundNumber | None = None
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        latest = latest_round(state).number
        if state.bracket:
            if self.round != 1 and any(m.result for played in state.rounds[1:] for m in state.matches_of(played)):
                detail = (
                    "A knockout's draw can only be cancelled whole, with all its results. To do that, name round 1."
                )
                raise Conflict("not_latest_round", detail, "round")
            return [RoundCancelled(number, Note.of(self.reason)) for number in range(latest, 0, -1)]
        if self.round not in (None, latest):
            raise Conflict("not_latest_round", f"Only the latest round, {latest}, can be cancelled.", "round")
        return [RoundCancelled(latest, Note.of(self.reason))]


class RoundCancelled(Event, frozen=True, tag="round_cancelled"):
    round: int
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        ahead = current_number(state) < self.round
        for match in state.matches_of(state.rounds[-1]):
            state = state.with_match(replace(match, status="cancelled", position=stamp.position))
        left = self.round - 1
        for entrant in [each for each in state.entrants.values() if each.opening_seed and not left]:
            state = state.with_entrant(replace(entrant, opening_seed=None))
        for entrant in state.entrants.values():
            if entrant.first_round > self.round or (entrant.withdrawn_after or 0) > left:
                after = None if entrant.withdrawn_after is None else min(entrant.withdrawn_after, left)
                first = min(entrant.first_round, self.round)
                state = state.with_entrant(replace(entrant, first_round=first, withdrawn_after=after))
        return replace(
            state,
            rounds=state.rounds[:-1],
            bracket=state.bracket if left else None,
            groups=state.groups if left else (),
            ahead=max(0, state.ahead - 1),
            draft=None,
            clock=state.clock if ahead else state.clock.for_new_round(stamp.time, left),
            adjustments=tuple(replace(each, round=min(each.round, left)) for each in state.adjustments),
            orders=tuple(
                replace(each, round=min(each.round, left))
                for each in state.orders
                if each.kind == "lots" or each.round <= left
            ),
        )

    def sentence(self, state: Section) -> str:
        return f"Round {self.round} was cancelled, with its results.{because(self.details)}"


class AddMatch(Command, frozen=True, tag="add_match"):
    """Add a match to a published round (by default the latest). It replaces a free round that either side had."""

    sides: Annotated[tuple[EntrantId, ...], Meta(min_length=1, max_length=2)]
    round: RoundNumber | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        check_no_bracket(state, "Let an alternate take a line instead.")
        played = state.round(self.round) if self.round else latest_round(state)
        sides = state.numbers(self.sides, "sides")
        if groups := state.rules.pairing.groups_in(state):
            state.rules.pairing.check_draft(state, Draw((Fixture(sides),), groups=groups))
        check_available(state, sides, played.number, "Undo that first.")
        matches = state.matches_of(played)
        theirs = [match for match in matches if not set(sides).isdisjoint(match.sides)]
        for match in theirs:
            if match.status != "bye" or len(sides) == 1:
                raise Conflict("already_paired", f"First cancel {state.title_of(match)}.", "sides")
        rest = len(sides) == 1 and not state.rules.pairing.needs_results
        fixture = state.sport_in(played.number).seating.arrange_late(
            state, played, Fixture(sides, rest=rest, reason=BY_HAND)
        )
        beside = [*matches, *left_behind(state)] if played.number == current_number(state) else matches
        taken = frozenset(table for match in beside for table in match.tables())
        (fixture,) = with_tables(state, Draw((fixture,)), taken).fixtures
        added = MatchAdded(f"{played.number}.{state.issued[played.number] + 1}", played.number, fixture)
        return [*(MatchCancelled(match.id) for match in theirs), added]


class MatchAdded(Event, frozen=True, tag="match_added"):
    match: str
    round: int
    fixture: Fixture

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return _with_fixtures(state, state.rounds[self.round - 1], (self.fixture,), stamp)

    def sentence(self, state: Section) -> Words:
        return _ADDED(self.round, state.match_words(state.matches[self.match]))

    def depends_on(self, change: Change) -> bool:
        return change.play


class CancelMatch(Command, frozen=True, tag="cancel_match"):
    """Unpair a match that has no result, or a free round. Its sides are absent unless they are paired again."""

    match: MatchId
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        check_no_bracket(state, "Record a walkover, or let an alternate take a line.")
        match = state.match(self.match)
        if match.status == "finished":
            raise Conflict("result_exists", f"Match {match.id} has the result {match.result}. Void it first.", "match")
        return [MatchCancelled(match.id, Note.of(self.reason))]


class MatchCancelled(Event, frozen=True, tag="match_cancelled"):
    match: str
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        played = state.rounds[match.round - 1]
        state = state.with_round(replace(played, matches=tuple(each for each in played.matches if each != match.id)))
        return state.with_match(replace(match, status="cancelled", position=stamp.position))

    def sentence(self, state: Section) -> Words:
        return with_reason(_CANCELLED(state.match_words(state.matches[self.match])), self.details)
