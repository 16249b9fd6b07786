"""The planner: when these draws would finish on so many courts. It plays the day out many times."""

from contextlib import suppress
from math import exp
from random import Random
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.courts import SetCourts
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.engine import execute
from roundbook.domain.model.courts import MINUTE, courts_of
from roundbook.domain.model.draw import Draw
from roundbook.domain.model.messages import Context
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.scheduling.ahead import foreseen
from roundbook.domain.scheduling.forecast import MOST_TASKS, Forecast, forecast, usual_lengths
from roundbook.domain.scheduling.queue import Queue, queue_of
from roundbook.projections.schedule import STEP, Time, time_in

RUNS = 21
SPREAD = 0.25
"""The standard deviation of the logarithm of one match's length."""
PACE_SPREAD = 0.06
"""The same for a whole day, since the planned length is itself a guess."""


class Range(Struct):
    early: Annotated[Time, Meta(description="One day in ten ends sooner.")]
    likely: Time
    late: Annotated[Time, Meta(description="One day in ten ends later.")]


class PlannedDraw(Struct):
    section: str
    name: str
    matches: int
    minutes: int
    ends: Range | None


class Plan(Struct, kw_only=True):
    position: int
    courts: Annotated[int, Meta(description="Those that are open.")]
    starts: Time
    matches: Annotated[int, Meta(description="Still to be played, drawn or not.")]
    ends: Range | None
    busy: Annotated[int, Meta(description="The percentage of the courts' time in use. If low, more courts won't help.")]
    sections: list[PlannedDraw]
    notes: Annotated[list[str], Meta(description="What the plan leaves out.")]


def plan(tournament: Tournament, start: int, courts: int | None, minutes: int | None, rest: int | None) -> Plan:
    """What is not given is as `set_courts` has it."""
    queue = queue_of(_as_planned(tournament, courts, minutes, rest))
    assert queue
    tasks = {key: [*w.playing, *w.waiting, *foreseen(w)] for key, w in queue.work.items()}
    counts = {key: sum(bool(task.length and not task.away) for task in own) for key, own in tasks.items()}
    if sum(map(len, tasks.values())) > MOST_TASKS:
        raise Refused("too_large", f"The planner takes at most {MOST_TASKS:,} matches. Plan fewer sections together.")
    lengths, start = usual_lengths(queue, start), queue.hall().days.open_from(start)
    days = [_day(queue, start, lengths, Random(seed)) for seed in range(RUNS)]
    if not all(day.whole for day in days):
        raise Refused("no_courts", "Some matches have no court that they may use. Open one, or free one that is kept.")

    def ending(keys: list[str]) -> Range | None:
        ends = sorted(max(day.starts[f"{key}:end"] for key in keys) for day in days)
        chosen = (ends[RUNS // 10], ends[RUNS // 2], ends[~(RUNS // 10)])
        return Range(*(time_in(queue.time_zone, -(-end // STEP) * STEP) for end in chosen)) if ends[0] > start else None

    open_courts = sum(not court.closed for court in queue.courts.courts)
    span = sorted(max(day.starts[f"{key}:end"] for key in counts) for day in days)[RUNS // 2] - start
    played = sum(counts[key] * lengths[key] for key in counts)
    names = {key: work.state.title or work.state.name for key, work in queue.work.items()}
    return Plan(
        position=tournament.position,
        courts=open_courts,
        starts=time_in(queue.time_zone, start),
        matches=sum(counts.values()),
        ends=ending(list(counts)),
        busy=min(100, round(100 * played / (span * open_courts))) if span * open_courts else 0,
        sections=[PlannedDraw(k, names[k], counts[k], round(lengths[k] / MINUTE), ending([k])) for k in counts],
        notes=[
            f"{names[key]} has no set number of rounds, so only those that are published are counted."
            for key, work in queue.work.items()
            if not work.state.finished and work.chains.open_ended
        ],
    )


def _day(queue: Queue, start: int, lengths: dict[str, int], chance: Random) -> Forecast:
    pace = exp(chance.gauss(-(SPREAD**2) / 2, PACE_SPREAD))
    return forecast(
        queue, start, lambda task: round(lengths[task.section] * pace * exp(chance.gauss(0, SPREAD))), chance
    )


def _quick(job: Job) -> Draw:
    if job.slow:
        raise Refused("too_slow", "This draw is left to the rough count.")
    return job.run()


def _as_planned(whole: Tournament, courts: int | None, minutes: int | None, rest: int | None) -> Tournament:
    """The tournament with the courts that were asked about, and with every fixed schedule drawn to its end."""
    if courts is None and courts_of(whole) is None:
        raise Refused("no_courts", "Say how many `courts` there are, or send `set_courts` first.", "courts")
    context, asked = Context(now=whole.time, draw=_quick), SetCourts()
    if courts:
        known = [court.name for court in shared.courts] if (shared := courts_of(whole)) else []
        added = (name for name in map(str, range(1, 2 * courts + 1)) if name not in known)
        asked = replace(asked, courts=(*known, *added)[:courts])
    if minutes:
        asked = replace(asked, match_minutes=minutes, section_minutes={})
    if rest is not None:
        asked = replace(asked, rest_minutes=rest, doubles_rest_minutes=None)
    whole = execute(whole, [asked], context).tournament
    for key, state in whole.sections.items():
        if state.courts and not state.rules.pairing.needs_results and not state.rules.pairing.graph(2):
            with suppress(Refused):  # The pairing refuses a round beyond its last.
                while len(whole.sections[key].matches) <= MOST_TASKS:
                    whole = execute(whole, [PairRound(section=key), PublishRound(section=key)], context).tournament
    return whole
