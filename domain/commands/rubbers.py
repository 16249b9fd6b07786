"""The order of play within one tie."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.line_ups import LineUpsPublished, PlayersNamed
from roundbook.domain.commands.parts import PartNumber, plan_of
from roundbook.domain.commands.results import guarded_match
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.parts import in_order_of_play, players_running
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import MatchId
from roundbook.domain.model.words import listed


class OrderRubbers(Command, frozen=True, tag="order_rubbers"):
    """Give one tie its own order of play, such as `[1, 2, 4, 3, 5]`. Each rubber keeps its number and its players."""

    match: MatchId
    parts: Annotated[tuple[PartNumber, ...], Meta(min_length=1, max_length=100, examples=[[1, 2, 4, 3, 5]])]

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match)
        if not (plan := plan_of(state, match)).own_courts:
            raise Refused("no_parts", f"Match {match.id} has no rubbers. Only a tie's can be reordered.", "match")
        if not match.open:
            raise Conflict("result_exists", f"Match {match.id} is over, so it has no order of play.", "match")
        now = tuple(part.number for part in in_order_of_play(match, plan.parts_of(match)))
        if sorted(self.parts) != sorted(now):
            raise Refused("bad_order", f"List each of the rubbers 1 to {len(now)} once.", "parts")
        return [] if self.parts == now else [RubbersOrdered(match.id, self.parts)]


class RubbersOrdered(Event, frozen=True, tag="rubbers_ordered"):
    match: str
    parts: tuple[int, ...]

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state.with_match(replace(state.matches[self.match], order_of_play=self.parts))

    def sentence(self, state: Section) -> str:
        order = ", ".join(map(str, self.parts))
        return f"The rubbers of {state.title_of(state.matches[self.match])} were put in the order {order}."


def two_running(state: Section, events: list[LineUpsPublished | PlayersNamed | RubbersOrdered]) -> Iterator[str]:
    """Warns of anyone who has no rubber to rest in. Shared courts see to that by themselves.

    An order by letters, such as Corbillon's, has it built in, so there the rubber's own note is enough.
    """
    for match_id in () if state.courts else dict.fromkeys(event.match for event in events):
        if (match := state.matches.get(match_id)) is None or not (plan := state.sport_of(match).parts):
            continue
        by_letters = plan.places(0) != plan.places(1) and not match.order_of_play
        parts = plan.parts_of(match) if plan.own_courts and not by_letters else []
        names = dict.fromkeys(name for part in parts for name in players_running(state, match, parts, part))
        if names:
            yield (
                f"{listed(names)} would play two rubbers running in {state.title_of(match)}. "
                "Allow a rest, or change the order of play."
            )
