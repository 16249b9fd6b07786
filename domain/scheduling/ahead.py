"""The matches that a section will still have, though they are not yet drawn or open. Only forecasts use them."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from roundbook.domain.model.bracket import BYE, Decision, Node, Resolver
from roundbook.domain.model.memory import remembered
from roundbook.domain.pairing.bracket.lines import standard_order
from roundbook.domain.pairing.bracket.progress import decision_of, match_at
from roundbook.domain.scheduling.chains import feeders_of
from roundbook.domain.scheduling.tasks import Task, Work

_STAND_IN = 1_000_000
"""Numbers from this one on stand for entrants who have yet to qualify."""


def foreseen(work: Work, chance: Random | None = None) -> list[Task]:
    """Open matches in a bracket go to the better seed, or with `chance` to either side.

    The last task, `section:end`, takes no time and ends when all the section's matches have.
    """
    if chance:
        return _Ahead(work, chance).tasks()
    return remembered("foreseen", (work,), _Ahead(work, None).tasks)


class _Ahead:
    def __init__(self, work: Work, chance: Random | None) -> None:
        self._work, self._state, self._chance = work, work.state, chance
        self._sources = () if work.state.rounds else tuple(f"{each}:end" for each in feeders_of(work.state))

    def tasks(self) -> list[Task]:
        work, key = self._work, self._state.id
        playable = not self._state.finished and (work.chains.field > 1 or self._state.bracket)
        tasks = list(self._bracket() if work.chains.graph else self._rounds()) if playable else []
        tasks = [turn for task in tasks for turn in self._turns(task)]
        every = tuple(task.id for task in (*work.playing, *work.waiting, *tasks))
        rest = work.courts.rest_after(self._state.rules.sport.court_use, False)
        return [*tasks, Task(id=f"{key}:end", section=key, after=every, rest=rest if every else 0)]

    def _turns(self, task: Task) -> Iterator[Task]:
        """Who will play a tie's rubbers is not known, so they are taken to follow each other."""
        plan = self._state.rules.sport.parts
        after = task.after
        for part in range(1, len(plan.places(0)) if plan and plan.own_courts and task.length else 0):
            yield replace(task, id=f"{task.id}/{part}", after=after, rest=0, limit=None)
            after = (f"{task.id}/{part}",)
        yield task if after is task.after else replace(task, after=after, limit=None)

    def _field(self) -> list[int]:
        entered = sorted((each for each in self._state.roster() if not each.withdrawn), key=lambda each: each.seed)
        coming = range(_STAND_IN, _STAND_IN + self._work.chains.field - len(entered))
        return [*(each.number for each in entered), *coming]

    def _task(self, match_id: str, number: int, sides: tuple[int, ...], chain: int, after: tuple[str, ...]) -> Task:
        work = self._work
        known = work.cast.of(self._state, (side for side in sides if side < _STAND_IN), number)
        others = (-(work.chains.index * 2 * _STAND_IN + side) for side in sides if side >= _STAND_IN)
        task = work.task(match_id, number, (*known, *others), chain)
        task.after = after
        return task

    def _winner(self) -> Callable[[int, int], int]:
        if chance := self._chance:
            return lambda first, second: chance.choice((first, second))
        seeds = {number: entrant.seed for number, entrant in self._state.entrants.items()}
        return lambda first, second: first if seeds.get(first, first) <= seeds.get(second, second) else second

    def _bracket(self) -> Iterator[Task]:
        state, chains, drawn, winner = self._state, self._work.chains, self._state.bracket, self._winner()
        graph = chains.graph
        assert graph
        if drawn:
            lines = list(drawn.lines)
        else:
            field = self._field()
            lines = [field[seed - 1] if seed <= len(field) else BYE for seed in standard_order(graph.lines)]
        decisions: dict[int, Decision] = {}

        def decided(node: Node, first: int, second: int) -> Decision:
            if node.index not in decisions:
                match = match_at(state, node)
                real = decision_of(state, match) if match and match.status == "finished" else None
                won = winner(first, second)
                decisions[node.index] = (
                    real if real and real.winner is not None else Decision(won, first + second - won)
                )
            return decisions[node.index]

        declined = drawn.declined if drawn else frozenset()
        known = Resolver(graph, lines, decided, lambda entrant, flight: (entrant, flight) not in declined)
        last: dict[int, str] = {}
        for node in graph.nodes:
            first, second = known.sides(node)
            if first and second:
                match_id = drawn.match_id(node) if drawn else f"{node.round}.{node.number}"
                if match_at(state, node) is None:
                    after = tuple(last[side] for side in (first, second) if side in last) or self._sources
                    yield self._task(match_id, node.round, (first, second), chains.of_node(node.index), after)
                last[first] = last[second] = f"{state.id}:{match_id}"

    def _rounds(self) -> Iterator[Task]:
        """Who will meet is not known, so the field is paired by rotation. Only the load matters."""
        state, work = self._state, self._work
        if len(state.rounds) >= work.chains.rounds:
            return
        field = self._field()
        latest = state.matches_of(state.rounds[-1]) if state.rounds else []
        games = min(sum(len(match.sides) > 1 for match in latest) or len(field), len(field) // 2)
        before = (*self._sources, *(task.id for task in (*work.playing, *work.waiting)))
        for number in range(len(state.rounds) + 1, work.chains.rounds + 1):
            after, chain = self._sources, work.chains.of_round(number)
            if state.rules.pairing.needs_results:
                after = (f"{state.id}:{number}",)
                yield Task(id=after[0], section=state.id, after=before)
            field = [*field[1:], *field[:1]]
            tasks = [self._task(f"{number}.{n + 1}", number, (field[n], field[~n]), chain, after) for n in range(games)]
            before = tuple(task.id for task in tasks)
            yield from tasks
