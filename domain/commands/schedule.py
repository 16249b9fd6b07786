"""Publishing all the rounds of a round robin at once, so that its matches can be played in any order."""

from msgspec.structs import replace

from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import Position
from roundbook.domain.pairing.round_robin import RoundRobin

MOST_WORK = 50_000
"""Pairing a round reads every card so far, so the work grows with the entrants times the square of the rounds."""


class PublishSchedule(Command, frozen=True, tag="publish_schedule"):
    """Publish the draft, if there is one, and all the remaining rounds of a round robin."""

    draft: Position | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        if not isinstance(state.rules.pairing, RoundRobin):
            raise Conflict("no_schedule", "Only a round robin can be published whole. Pair the next round instead.")
        total = state.rules.pairing.total_rounds(state) or 1
        if len(state.ids) * total * (total - len(state.rounds)) > MOST_WORK:
            raise Refused("too_many_rounds", f"{total} rounds are too many to publish at once. Pair them one by one.")
        events: list[Event] = []
        context = replace(context, draw=Job.run)
        while not events or len(state.rounds) < (state.rules.pairing.total_rounds(state) or 0):
            publish = PublishRound(draft=None if events else self.draft)
            for command in (publish,) if state.draft else (PairRound(), publish):
                for event in command.decide(state, context):
                    stamp = Stamp(state.position + 1, context.now, context.actor)
                    state = replace(event.apply(state, stamp), position=stamp.position)
                    events.append(event)
        return events
