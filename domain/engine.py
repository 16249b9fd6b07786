"""Run commands against a tournament."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.commands.calling import courts_cleared, matches_ended
from roundbook.domain.commands.entries import Entered
from roundbook.domain.commands.opening import bracket_moves
from roundbook.domain.commands.segments import break_if_done
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.commands.warnings import warnings_after
from roundbook.domain.model import replay as replaying
from roundbook.domain.model.courts import courts_of
from roundbook.domain.model.messages import Command, Context, Placed, Recorded, Retraction, Stamp
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament

MOST_SAID = 20


class Outcome(Struct, frozen=True):
    tournament: Tournament
    recorded: tuple[Recorded, ...]
    said: tuple[str, ...]
    """The first few events in plain words, so that the sender sees what they did and to whom."""
    warnings: tuple[str, ...] = ()

    @property
    def state(self) -> Section:
        """The first section."""
        return self.tournament.first


def found(new: NewTournament, context: Context) -> Outcome:
    """Create a tournament."""
    first = Recorded(Stamp(1, context.now, context.actor, context.by), new.decide(RULEBOOK))
    tournament = replay([first])
    return Outcome(tournament, (first,), (first.sentence(tournament),))


def replay(log: Iterable[Recorded]) -> Tournament:
    """The tournament after these events, which must be a log from its start. Nothing is decided again."""
    return replaying.replay(log, RULEBOOK)


def execute(tournament: Tournament, commands: Sequence[Command], context: Context, separately: bool = False) -> Outcome:
    """Decide commands in turn. If one is refused, none has happened.

    They are one request, which an undo takes back whole. With `separately`, each is a request of its own.
    """
    if context.now < tournament.time:  # delay and time travel search by time, so only a `Step` takes it back
        context = replace(context, now=tournament.time)
    batch = _Batch(tournament, context)
    for index, command in enumerate(commands):
        batch.begins = batch.begins or separately
        own = replace(context, seed=context.seed + index, batch=batch.recorded) if index else context
        try:
            batch.run(command, own)
        except Refused as refusal:
            refusal.command = index
            raise
    return Outcome(
        batch.tournament, tuple(batch.recorded), tuple(batch.said), warnings_after(batch.tournament, batch.recorded)
    )


def execute_in(section: Section, commands: Sequence[Command], context: Context) -> Outcome:
    """Try commands on one section alone. The outcome's `state` is that section afterwards."""
    return execute(Tournament.of(section), commands, context)


class _Batch:
    """The events decided so far, and the tournament after them."""

    def __init__(self, tournament: Tournament, context: Context) -> None:
        self.tournament, self._context = tournament, context
        self.recorded: list[Recorded] = []
        self.said: list[str] = []
        self.begins = True
        """Whether the next event is the first of a request."""

    def run(self, command: Command, context: Context) -> None:
        before = self.tournament
        command.check(before, context)
        planned = command.plan(before, context)
        for section, event in planned:
            context.check_section(None if event.wide else section)
        self._record(planned)
        for key in dict.fromkeys(section for section, event in planned if not isinstance(event, Retraction)):
            if key in before.sections and key in self.tournament.sections:
                old, new = before.sections[key], self.tournament.sections[key]
                own = [event for section, event in planned if section == key and not event.wide]
                self._record([(key, each) for each in (*break_if_done(old, new), *bracket_moves(old, new, own))])
        # A newcomer is on no court, and a long entry list must not build the order of play again for each name.
        if not all(isinstance(event, Entered) for _, event in planned) and courts_of(self.tournament):
            self._record(matches_ended(before, self.tournament, planned))
            self._record(courts_cleared(before, self.tournament, planned, context.now))

    def _record(self, planned: list[Placed]) -> None:
        context = self._context
        for section, event in planned:
            before = self.tournament
            stamp = Stamp(before.position + 1, context.now, context.actor, context.by)
            recorded = Recorded(stamp, event, section, self.begins and before.time == context.now)
            self.begins = False
            self.recorded.append(recorded)
            if isinstance(event, Retraction):
                self.tournament = replay([*context.log, *self.recorded])
            else:
                self.tournament = replaying.evolve(before, recorded)
            if len(self.said) < MOST_SAID:
                self.said.append(recorded.sentence(self.tournament))
