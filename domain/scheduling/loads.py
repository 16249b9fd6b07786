"""What each person still has to play in all their draws, which moves their matches up the order of play.

Someone who is left in several draws must play those chains one after another. By the draws' own chains alone, the last
rounds of all draws would fall together, and the courts would stand empty while the same few people played and rested.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from roundbook.domain.scheduling.tasks import Task

SHARE = 3
"""A third of a chain in another draw counts, since its player may well lose before the end of it."""


class Loads:
    def __init__(self, unfinished: Iterable[Task]) -> None:
        self._chains: dict[int, dict[str, list[int]]] = {}
        """The chain of each task, by person and section."""
        for task in unfinished:
            for person in task.people:
                self._chains.setdefault(person, {}).setdefault(task.section, []).append(task.chain)

    def drop(self, task: Task) -> None:
        """Take note that a task has been played."""
        for person in task.people:
            self._chains[person][task.section].remove(task.chain)

    def elsewhere(self, task: Task) -> int:
        """The minutes by which its people's other draws lengthen a task's chain."""
        total = 0
        for person in task.people:
            for section, chains in self._chains[person].items():
                if chains and section != task.section:
                    total += max(chains)
        return total // SHARE

    def placed(self, task: Task) -> Task:
        """The task with its key in the order of play, unless the referee has given it one."""
        if task.booking.order or not (more := self.elsewhere(task)):
            return task
        return replace(task, order=(-task.chain - more, *task.order[1:]))

    def in_order(self, waiting: Iterable[Task]) -> list[Task]:
        """A match slips back as its people leave other draws, but never past one that the referee put behind it."""
        tasks = {task.id: self.placed(task) for task in waiting}
        moved = [task.booking for task in tasks.values() if task.booking.behind]
        for booking in sorted(moved, key=lambda each: each.order, reverse=True):
            just_before = (*booking.order[:-1], booking.order[-1] - 1)
            for task in filter(None, map(tasks.get, booking.behind)):
                if task.order > booking.order and not task.booking.order:
                    tasks[task.id] = replace(task, order=(*just_before, *task.order))
        return sorted(tasks.values(), key=lambda task: task.order)
