"""Run commands against a state, and rebuild a state from its events."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

from roundbook.domain.clock.steps import Step
from roundbook.domain.messages import Command, Context, Event, Recorded, Stamp
from roundbook.domain.refusal import Conflict, Forbidden, Malformed, Refused
from roundbook.domain.state import State
from roundbook.domain.tournament.segments import break_if_done
from roundbook.domain.tournament.setup import NewTournament, TournamentCreated
from roundbook.domain.tournament.warnings import warnings_about

MOST_SAID = 20


class Outcome(Struct, frozen=True):
    state: State
    recorded: tuple[Recorded, ...]
    said: tuple[str, ...]
    """The first few events in plain words, so that the sender sees what they did and to whom."""
    warnings: tuple[str, ...] = ()


def found(new: NewTournament, context: Context) -> Outcome:
    """Create a tournament."""
    first = Recorded(Stamp(1, context.now, context.actor, context.by), new.decide())
    state = replay([first])
    return Outcome(state, (first,), (first.event.sentence(state),))


def execute(state: State, commands: Sequence[Command], context: Context) -> Outcome:
    """Decide commands in turn. If one is refused, none has happened."""
    recorded: list[Recorded] = []
    said: list[str] = []
    if context.now < state.time:  # delay and time travel search by time, so only a `Step` takes it back
        context = replace(context, now=state.time)

    def record(state: State, events: list[Event]) -> State:
        for event in events:
            recorded.append(Recorded(Stamp(state.position + 1, context.now, context.actor, context.by), event))
            state = evolve(state, recorded[-1])
            if len(said) < MOST_SAID:
                said.append(event.sentence(state))
        return state

    for index, command in enumerate(commands):
        try:
            events = decide(state, command, context if index == 0 else _for_later(context, index, recorded))
        except Refused as refusal:
            refusal.command = index
            raise
        after = record(state, events)
        state = record(after, break_if_done(state, after))
    return Outcome(state, tuple(recorded), tuple(said), warnings_about(state, [each.event for each in recorded]))


def _for_later(context: Context, index: int, recorded: list[Recorded]) -> Context:
    """Each command of a batch has chance of its own, and sees the events of those before it."""
    return replace(context, seed=context.seed + index, batch=recorded)


def decide(state: State, command: Command, context: Context) -> list[Event]:
    if not context.role.covers(command.role):
        name = command.__struct_config__.tag
        raise Forbidden("forbidden", f"A {context.role} cannot {name}. Ask the {command.role} to do it.")
    if state.finished and not command.after_finish:
        raise Conflict("finished", "The tournament has finished. Reopen it first.")
    return command.decide(state, context)


def after_step(state: State, step: Step) -> State:
    """The state once the machine's clock has been corrected."""
    return replace(state, time=step.latest(state.time), clock=state.clock.after_step(step))


def evolve(state: State, recorded: Recorded) -> State:
    stamp = recorded.stamp
    if stamp.step:
        state = after_step(state, stamp.step)
    return replace(recorded.event.apply(state, stamp), position=stamp.position, time=stamp.time)


def replay(recorded: Iterable[Recorded], state: State | None = None) -> State:
    """The state after these events, from `state` or else from the log's start. Nothing is decided again."""
    if state is not None:
        return _applied(recorded, state)
    rest = iter(recorded)
    first = next(rest, None)
    if first is None or not isinstance(first.event, TournamentCreated):
        raise Malformed("no_beginning", "A log must begin with the creation of its tournament.")
    start = replace(first.event.start(), entrants=_InPlace(), matches=_InPlace(), position=1, time=first.stamp.time)
    state = _applied(rest, start)
    return replace(state, entrants=HashTrieMap(state.entrants), matches=HashTrieMap(state.matches))


class _InPlace(dict[Any, Any]):
    """Stands in for a persistent map during a replay from the start, which keeps no earlier state.

    It is four times as fast. The price: an event's `apply` must not read the old map after inserting into it.
    """

    def insert(self, key: object, value: object) -> "_InPlace":
        self[key] = value
        return self

    def update(self, other: dict[Any, Any]) -> "_InPlace":  # type: ignore[override]
        super().update(other)
        return self


def _applied(recorded: Iterable[Recorded], state: State) -> State:
    stamp = None
    for each in recorded:
        stamp = each.stamp
        state = each.event.apply(after_step(state, stamp.step) if stamp.step else state, stamp)
    return state if stamp is None else replace(state, position=stamp.position, time=stamp.time)
