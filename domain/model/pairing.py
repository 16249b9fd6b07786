"""What a pairing system must say."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from roundbook.domain.model.early_byes import draw_round

if TYPE_CHECKING:
    from roundbook.domain.model.bracket import Graph, Node
    from roundbook.domain.model.cards import Card, Field
    from roundbook.domain.model.criterion import Criterion
    from roundbook.domain.model.draw import Draw
    from roundbook.domain.model.groups import Groups
    from roundbook.domain.model.people import Entrant
    from roundbook.domain.model.rules import Rules
    from roundbook.domain.model.section import Section


class Job(Struct, frozen=True, kw_only=True):
    """All that a pairing may look at. It can be sent to another process, and equal jobs give equal draws."""

    rules: Rules
    round: int
    players: tuple[int, ...]
    """Those to be paired, in the order of the standings."""
    cards: dict[int, Card]
    """Everyone's, with those of the withdrawn and the absent."""
    entrants: dict[int, Entrant]
    apart: frozenset[tuple[int, int]] = frozenset()
    seed: int = 0
    allow_rematch: bool = False
    numbers: tuple[int, ...] = ()
    """In a movement, the entrants that it calls 1, 2 and so on. An empty seat is 0."""
    boards_had: dict[int, frozenset[int]] = {}
    """In a movement, the boards that each entrant has been given so far."""
    last_round: int | None = None
    """The length of the tournament, if an earlier draw chose one."""
    groups: Groups = ()
    """The groups of a round robin so far, or those that a knockout's qualifiers come from, each winner first."""

    @property
    def slow(self) -> bool:
        return self.rules.pairing.slow(self)

    def run(self) -> Draw:
        return draw_round(self)


class Pairing(Struct, frozen=True):
    """A pairing's fields are its settings."""

    name: ClassVar[str]
    title: ClassVar[str]
    needs_results: ClassVar[bool] = True
    """False for a fixed schedule, which can be paired ahead of the results and in which a bye is a rest."""
    reseeds: ClassVar[bool] = False
    """Whether the field may be seeded again during play, so that a late entry takes its place by rating."""

    @property
    def by_lot(self) -> bool:
        """Whether chance decides among equals, and not the seeds."""
        return False

    @property
    def divisions(self) -> tuple[str, ...]:
        """The parts of the field that `amend` ranks apart, if it does."""
        return ()

    @property
    def prize_groups(self) -> tuple[str, ...]:
        """The parts of the field that a prize may name as its category."""
        return self.divisions

    def check(self, rules: Rules) -> None:
        """Refuse settings, or a sport, that this pairing cannot serve."""

    def check_change(self, state: Section) -> None:
        """Refuse to take over, with these settings, the rounds that have been published."""

    def groups_in(self, state: Section) -> Groups:
        """The groups that the field plays in, if there are several."""
        return ()

    def briefed(self, job: Job, state: Section) -> Job:
        """The job with whatever else this pairing must know of the rounds so far."""
        return job

    def check_draft(self, state: Section, draw: Draw) -> None:
        """Refuse to publish a draft that no longer fits the rounds before it."""

    def pair(self, job: Job) -> Draw:
        """The round, best match first. If there is none, raise `Refused`, naming an entrant as `{7}`."""
        raise NotImplementedError

    def slow(self, job: Job) -> bool:
        """Whether the job could hold up a service, and so belongs in a worker process."""
        return len(job.players) > 100

    def total_rounds(self, state: Section) -> int | None:
        """How many rounds the tournament has, if that is known."""
        return state.rules.general.rounds

    def surely_has_round(self, state: Section, number: int) -> bool:
        """A quick yes, for a pairing whose `total_rounds` has to go through the whole field. No means "ask that"."""
        return False

    def check_length(self, state: Section) -> None:
        """Refuse a number of `rounds` that this field cannot fill."""

    def admit(self, state: Section) -> None:
        """Refuse a late entry that the schedule has no room for."""

    def amend(self, field: Field) -> None:
        """Apply the format's own rules to freshly scored cards, such as leaving out one who left early."""

    def graph(self, lines: int) -> Graph | None:
        """The bracket that a draw of so many lines leads to. With one, round 1 is the only round that is paired."""
        return None

    def check_lines(self, draw: Draw) -> None:
        """Refuse a draft that cannot be read as the lines of a bracket."""

    def format_at(self, graph: Graph, node: Node) -> dict[str, Any]:
        """The settings of the sport that differ for one match of the bracket."""
        return {}

    def ranks_by(self) -> Criterion | None:
        """What places the entrants, if it is not the score."""
        return None
