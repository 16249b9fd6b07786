"""Drafting the next round, by the rules or by hand. Only officials see a draft."""

import itertools
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.attendance import excuse, expected
from roundbook.domain.commands.knockout import check_decided, check_no_bracket, decisive, level_matches
from roundbook.domain.commands.tables import tables_kept, with_tables
from roundbook.domain.model.cards import Card
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.groups import Groups
from roundbook.domain.model.matches import Match, Status
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.phrases import Phrase, Words, all_of, names, phrase, sentences
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Draft, Section
from roundbook.domain.model.values import EntrantId, EntrantIds
from roundbook.domain.model.words import listed
from roundbook.domain.ranking.ranker import Ranking

_DRAFTED = phrase(
    "event.drafted",
    "Round {1} was drafted, with {0} match.",
    "Round {1} was drafted, with {0} matches.",
    note="It was paired, but not yet published.",
)
_DRAFTED_BY_HAND = phrase(
    "event.drafted_by_hand",
    "Round {1} was drafted by hand, with {0} match.",
    "Round {1} was drafted by hand, with {0} matches.",
)
_ASSUMED = phrase("event.assumed", "Without a result, and taken as postponed for this pairing: {0}.")
_SWAPPED = phrase("event.swapped", "{0} changed places in the draft.")

_AT_RISK = phrase("draw.at_risk", "{0:name} is out if they lose match {1}, which has no result yet.")
_LEVEL = phrase("draw.level", "Both sides go on from match {0}, which ended level.")
_OUT = phrase("draw.out", "{0:name} is out.")
_SAT_OUT = phrase("draw.sat_out", "{0:name} has sat out before.")
_AGAIN = phrase("draw.again", "{0:name} and {1:name} meet again.")
_APART = phrase("draw.apart", "{0:name} and {1:name} were to be kept apart.")
_CHANGED = phrase("hand.changed", "Changed by hand.")


Sides = Annotated[tuple[EntrantId, ...], Meta(min_length=1, max_length=3)]
BY_HAND = phrase("hand.paired", "Paired by hand.")


def awaited(state: Section) -> list[Match]:
    """The matches whose results the next pairing waits for. A postponed one counts only if it can put someone out."""
    if not state.rules.pairing.needs_results:
        return []
    unfinished = state.open_matches()
    needed = {match.id for match in decisive(state, unfinished)}
    return [match for match in unfinished if match.status == "pending" or match.id in needed]


def to_be_paired(state: Section, ranking: Ranking) -> tuple[int, ...]:
    """Who is in the next round, in the order of the standings."""
    number, losses = len(state.rounds) + 1, state.rules.general.losses
    entrants = (state.entrants[place.entrant] for place in ranking.places)
    return tuple(
        each.number
        for each in entrants
        if expected(state, each) and not excuse(each, number) and not ranking.field.cards[each.number].out_in(losses)
    )


def check_available(state: Section, numbers: tuple[int, ...] | set[int], round_number: int, mend: str) -> None:
    for number in numbers:
        if why := excuse(state.entrants[number], round_number):
            raise Conflict("not_available", f"{state.name_of(number)} {why}. {mend}")


def _without_part_scores(state: Section) -> Section:
    """A published pairing would give away an unfinished match's score, or any score of an unfinished triple."""
    unfinished = state.open_matches()
    groups = {(match.round, match.group) for match in unfinished if match.group is not None}
    in_groups = [m for played in state.rounds for m in state.matches_of(played) if (m.round, m.group) in groups]
    for match in unfinished + in_groups:
        status: Status = "adjourned" if match.status == "adjourned" else "postponed"
        state = state.with_match(replace(match, status=status, result=None, play=None))
    return state


def _at_risk(state: Section, draw: Draw) -> list[Phrase]:
    """In an elimination, an unfinished match may yet put out someone who is in the draw."""
    losses, unfinished = state.rules.general.losses, state.open_matches()
    if losses is None or not unfinished:
        return []
    cards, drawn = state.rules.sport.score(state, len(state.rounds)).cards, draw.entrants()
    return [
        _AT_RISK(side, match.id)
        for match in unfinished
        for side in match.sides
        if side in drawn and len(cards[side].losses()) + 1 >= losses
    ]


def job_for(state: Section, seed: int, allow_rematch: bool = False) -> Job:
    """What the pairing of the next round is given. A result that it would wait for is taken as postponed."""
    by_score = state.rules.pairing.needs_results
    ranking = Ranking(_without_part_scores(state) if by_score else state, everyone=by_score)
    job = Job(
        rules=state.rules,
        round=len(state.rounds) + 1,
        players=to_be_paired(state, ranking),
        cards=ranking.field.cards,
        entrants={each.number: each for each in state.roster()},
        apart=state.apart,
        seed=seed,
        allow_rematch=allow_rematch,
        last_round=state.chosen_last_round(),
    )
    return state.rules.pairing.briefed(job, state)


class PairRound(Command, frozen=True, tag="pair_round"):
    """Draft the next round by the rules, or as given in `matches`. It replaces any earlier draft.

    With `force`, matches that still have no result are taken as postponed, for this pairing only. In a knockout,
    only a pairing by hand can be forced. `groups` sets the groups of a round robin by hand, for round 1.
    """

    matches: Annotated[tuple[Sides, ...], Meta(min_length=1, max_length=100_000)] | None = None
    groups: Annotated[tuple[EntrantIds, ...], Meta(min_length=2, max_length=256)] | None = None
    allow_rematch: bool = False
    force: bool = False

    def decide(self, state: Section, context: Context) -> list[Event]:
        check_no_bracket(state, "Record the results that are missing.")
        number = len(state.rounds) + 1
        last = min(state.rules.pairing.total_rounds(state) or context.limits.rounds, context.limits.rounds)
        if number > last:
            more = (
                ", or change the number of rounds"
                if last in (state.rules.general.rounds, state.chosen_last_round())
                else ""
            )
            raise Refused("no_more_rounds", f"Round {last} was the last. Finish the tournament{more}.")
        waiting = self._waiting(state)
        groups = _given_groups(state, self.groups) if self.groups else ()
        if self.matches:
            draw = _as_given(state, self.matches, number)
            draw = replace(draw, groups=groups or state.rules.pairing.groups_in(state))
        else:
            draw = self._by_the_rules(state, context, groups)
        draw = replace(draw, notes=(*draw.notes, *_at_risk(state, draw)))
        draw = with_tables(state, state.rules.sport.seating.arrange(state, number, draw), tables_kept(state))
        return [RoundPaired(number, draw, self.matches is not None, tuple(match.id for match in waiting))]

    def _waiting(self, state: Section) -> list[Match]:
        waiting = awaited(state)
        knockout = state.rules.general.losses == 1 and self.matches is None
        deciding = [each for each in decisive(state, waiting) if knockout or each.status != "pending"]
        if deciding and (knockout or not self.force):
            detail = f"Who is in round {len(state.rounds) + 1} depends on {listed(map(state.title_of, deciding))}."
            raise Conflict("results_missing", f"{detail} Record a result or a forfeit, or pair by hand with `force`.")
        if waiting and not self.force:
            raise Conflict(
                "results_missing",
                f"Round {len(state.rounds) + 1} cannot be paired without the result of "
                f"{listed(map(state.title_of, waiting))}. Record, postpone or adjourn "
                f"{'it' if len(waiting) == 1 else 'them'}, or pair with `force`.",
            )
        return waiting

    def _by_the_rules(self, state: Section, context: Context, groups: Groups) -> Draw:
        check_decided(state)
        if not state.rounds:
            state.rules.pairing.check_length(state)
        job = job_for(state, context.seed, self.allow_rematch)
        if len(job.players) < 2:
            detail = f"Too few players are left to pair round {job.round}: {len(job.players)}, and it takes 2."
            mend = "Enter, check in or reinstate someone, or finish the tournament."
            raise Refused("too_few_players", f"{detail} {mend}")
        try:
            draw = context.draw(replace(job, groups=groups) if groups else job)
        except Refused as refusal:
            refusal.detail = state.worded(refusal.detail)
            raise
        return replace(draw, groups=draw.groups or groups) if groups else draw


def _given_groups(state: Section, groups: tuple[tuple[str, ...], ...]) -> Groups:
    if state.rounds:
        raise Conflict("play_has_begun", "The groups are fixed once round 1 is published. Cancel it first.", "groups")
    if len(groups) != len(state.rules.pairing.divisions) or "groups" not in state.rules.document:
        detail = f"The rules do not have {len(groups)} groups. Set `groups` in the rules of a round robin first."
        raise Refused("bad_pairing", detail, "groups")
    named = state.numbers(itertools.chain(*groups), "groups")
    check_available(state, named, 1, "Leave them out of the groups, or undo that first.")
    take = iter(named)
    return tuple(tuple(itertools.islice(take, len(group))) for group in groups)


def _as_given(state: Section, matches: tuple[Sides, ...], number: int) -> Draw:
    named = state.numbers(itertools.chain(*matches), "matches")
    check_available(state, named, number, "Leave them out of the pairing, or undo that first.")
    rest, take = not state.rules.pairing.needs_results, iter(named)
    fixtures = tuple(
        Fixture(tuple(itertools.islice(take, len(sides))), rest=rest and len(sides) == 1, reason=BY_HAND)
        for sides in matches
    )
    return Draw(fixtures, _warnings(state, fixtures))


def _warnings(state: Section, fixtures: tuple[Fixture, ...]) -> tuple[Phrase, ...]:
    """What a director who pairs by hand may have overlooked. None of it is refused."""
    if not state.rules.pairing.needs_results:
        return ()
    cards: dict[int, Card] = state.rules.sport.score(state, len(state.rounds)).cards
    drawn = {side for fixture in fixtures for side in fixture.sides}
    notes = [_LEVEL(m.id) for m in level_matches(state) if drawn.issuperset(m.sides)]
    for fixture in fixtures:
        notes += [_OUT(side) for side in fixture.sides if cards[side].out_in(state.rules.general.losses)]
        if len(fixture.sides) == 1 and cards[fixture.sides[0]].free_rounds():
            notes.append(_SAT_OUT(fixture.sides[0]))
        for first, second in itertools.combinations(sorted(fixture.sides), 2):
            if second in cards[first].opponents():
                notes.append(_AGAIN(first, second))
            if (first, second) in state.apart:
                notes.append(_APART(first, second))
    return tuple(notes)


class RoundPaired(Event, frozen=True, tag="round_paired"):
    round: int
    draw: Draw
    by_hand: bool = False
    assumed: tuple[str, ...] = ()

    def apply(self, state: Section, stamp: Stamp) -> Section:
        draft = Draft(
            round=self.round, draw=self.draw, position=stamp.position, by_hand=self.by_hand, assumed=self.assumed
        )
        return replace(state, draft=draft)

    def sentence(self, state: Section) -> Words:
        games = sum(len(each.sides) > 1 for each in self.draw.fixtures)
        said = (_DRAFTED_BY_HAND if self.by_hand else _DRAFTED)(games, self.round)
        return sentences(said, _ASSUMED(all_of(self.assumed, 100)) if self.assumed else "", *self.draw.notes[:10])


def present_draft(state: Section) -> Draft:
    if state.draft is None:
        raise Conflict("no_draft", f"There is no draft. Pair round {len(state.rounds) + 1} first.")
    return state.draft


class Swap(Command, frozen=True, tag="swap"):
    """Exchange two entrants' places in the draft. Swapping opponents reverses their colours or seats.

    In round 1, two of different groups exchange groups too.
    """

    entrants: tuple[EntrantId, EntrantId]

    def decide(self, state: Section, context: Context) -> list[Event]:
        draft = present_draft(state)
        first, second = state.numbers(self.entrants, "entrants")
        joining = {first, second} - draft.draw.entrants()
        if len(joining) == 2:
            raise Refused("not_in_draft", f"Neither is in the draft of round {draft.round}.", "entrants")
        check_available(state, joining, draft.round, "Undo that before putting them in the draft.")
        swap, groups = {first: second, second: first}, draft.draw.groups
        fixtures = tuple(_swapped(each, swap) for each in draft.draw.fixtures)
        if not state.rounds:
            groups = tuple(tuple(swap.get(number, number) for number in group) for group in groups)
        draw = replace(draft.draw, fixtures=fixtures, notes=_warnings(state, fixtures), groups=groups)
        draw = with_tables(state, state.rules.sport.seating.arrange(state, draft.round, draw), tables_kept(state))
        return [DraftChanged((first, second), draw)]


def _swapped(fixture: Fixture, swap: dict[int, int]) -> Fixture:
    if swap.keys().isdisjoint(fixture.sides):
        return fixture
    sittings = tuple(
        replace(each, seats=tuple(replace(seat, entrant=swap.get(seat.entrant, seat.entrant)) for seat in each.seats))
        for each in fixture.sittings
    )
    sides = tuple(swap.get(side, side) for side in fixture.sides)
    return replace(fixture, sides=sides, sittings=sittings, result=None, reason=_CHANGED)


class DraftChanged(Event, frozen=True, tag="draft_changed"):
    entrants: tuple[int, int]
    draw: Draw

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, draft=state.draft and replace(state.draft, draw=self.draw))

    def sentence(self, state: Section) -> Words:
        return sentences(_SWAPPED(names(self.entrants)), *self.draw.notes[:10])


class DiscardDraft(Command, frozen=True, tag="discard_draft"):
    """Throw the draft away."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        return [DraftDiscarded(state.draft.round)] if state.draft else []


class DraftDiscarded(Event, frozen=True, tag="draft_discarded"):
    round: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, draft=None)

    def sentence(self, state: Section) -> str:
        return f"The draft of round {self.round} was thrown away."
