"""What commands would do, with nothing written."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.drafting import awaited, job_for
from roundbook.domain.commands.penalties import AdjustmentRevoked, ScoreAdjusted
from roundbook.domain.commands.rounds import RoundPublished
from roundbook.domain.engine import execute
from roundbook.domain.model.messages import Command, Context, Recorded
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.qualifying import changes_in_qualifying
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.audit.moves import Move, moves, standing_of
from roundbook.projections.audit.past import Past
from roundbook.projections.standings import Standings, categories, in_category, table_of


class CategoryMoves(Struct):
    category: str
    moves: list[Move]


class Repairing(Struct):
    """How the rules would have paired a round with the change known. A published round stands all the same."""

    round: int
    published: bool
    instead_of: list[list[str]]
    would_be: Annotated[list[list[str]], Meta(description="The matches that differ, each as its sides' names.")]
    automatic: Annotated[bool, Meta(description="In a knockout these matches open with the change itself.")] = False


class Preview(Struct, kw_only=True):
    position: int
    said: tuple[str, ...]
    moves: list[Move]
    categories: list[CategoryMoves]
    pairings: list[Repairing]
    standings: Standings
    qualification: Annotated[list[str], Meta(description="How it would change who goes on to another section.")]


def preview(past: Past, commands: Sequence[Command], context: Context, pairings: bool = True) -> Preview:
    """For officials only. Raises whatever the commands would raise."""
    assert past.audience.official
    state = past.state()
    outcome = execute(
        past.history.tournament.with_section(state), commands, replace(context, log=past.history.recorded)
    )
    changed = outcome.tournament.sections.get(state.id, state)
    before, after = Ranking(state), Ranking(changed)
    return Preview(
        position=state.position,
        said=outcome.said,
        moves=moves(state, changed, standing_of(before), standing_of(after)),
        categories=list(_category_moves(before, after)),
        pairings=list(_repairings(past, changed, outcome.recorded, context)) if pairings else [],
        standings=table_of(after),
        qualification=list(changes_in_qualifying(before, after)),
    )


def _category_moves(before: Ranking, after: Ranking) -> Iterator[CategoryMoves]:
    earlier = categories(before.field.state)
    for name in categories(after.field.state):
        was = standing_of(before, in_category(before, name)) if name in earlier else {}
        if found := moves(before.field.state, after.field.state, was, standing_of(after, in_category(after, name))):
            yield CategoryMoves(name, found)


def _repairings(past: Past, after: Section, recorded: Sequence[Recorded], context: Context) -> Iterator[Repairing]:
    """Each later round is taken alone: the rounds before it as they were played, with only the change added."""
    now = past.state()
    if now.bracket:
        yield from _reopenings(now, after)
    if not now.rules.pairing.needs_results:
        return
    for played in after.rounds:
        if played.by_hand or played.position > now.position:
            continue
        published = past.history.recorded[played.position - 1].event
        assert isinstance(published, RoundPublished)
        then = changed = past.state(played.paired_at)
        for each in recorded:
            if each.section == now.id and _reaches_back(each, then, now):
                changed = each.event.apply(changed, each.stamp)
        if changed is not then:
            yield from _compared(then, changed, published.draw.seed or 0, context, published=True)
    total = now.rules.pairing.total_rounds(now)
    to_come = len(after.rounds) == len(now.rounds) < (total or context.limits.rounds)
    if to_come and not now.finished and not awaited(now) and not awaited(after):
        seed = now.draft.draw.seed if now.draft else None
        yield from _compared(now, after, seed or context.seed, context, published=False)


def _reopenings(now: Section, after: Section) -> Iterator[Repairing]:
    """In a knockout, the matches that would close and those that would open."""

    def games(state: Section, number: int) -> list[tuple[int, ...]]:
        matches = state.matches_of(state.rounds[number - 1]) if number <= len(state.rounds) else []
        return [tuple(sorted(match.sides)) for match in matches]

    for number in range(1, max(len(now.rounds), len(after.rounds)) + 1):
        old, new = games(now, number), games(after, number)
        if set(old) != set(new):
            yield Repairing(number, False, _only(now, old, new), _only(after, new, old), automatic=True)


def _reaches_back(recorded: Recorded, then: Section, now: Section) -> bool:
    """Whether an event mends what a past pairing was told. Settling a game that was open then is news, not a mend."""
    event = recorded.event
    if isinstance(event, ScoreAdjusted):
        return event.round <= len(then.rounds) < len(now.rounds) and event.entrant in then.entrants
    if isinstance(event, AdjustmentRevoked):
        return event.given_at <= then.position
    match = then.matches.get(event.about_match() or "")
    return match is not None and match.status == "finished"


def _compared(was: Section, changed: Section, seed: int, context: Context, published: bool) -> Iterator[Repairing]:
    jobs = [job_for(state, seed, allow_rematch=True) for state in (was, changed)]
    if jobs[0] == jobs[1]:
        return
    old, new = (_sides(job, context) for job in jobs)
    if set(old) != set(new):
        yield Repairing(jobs[0].round, published, _only(was, old, new), _only(changed, new, old))


def _sides(job: Job, context: Context) -> list[tuple[int, ...]]:
    if len(job.players) < 2:
        return []
    try:
        fixtures = context.draw(job).fixtures
    except Refused as refusal:
        if refusal.code != "no_legal_pairing":
            raise
        return []
    return [each.sides if job.rules.sport.side_titles else tuple(sorted(each.sides)) for each in fixtures]


def _only(state: Section, these: list[tuple[int, ...]], others: list[tuple[int, ...]]) -> list[list[str]]:
    shared = set(others)
    return [[state.name_of(side) for side in sides] for sides in these if sides not in shared]
