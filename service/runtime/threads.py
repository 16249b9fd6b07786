"""Where audit questions are answered: one at a time on a thread, so that none holds up a result or the feed."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from msgspec import json

from roundbook.service.refusals import WithStatus

MOST_WAITING = 500


class WorkerThread:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._waiting = 0

    async def answer(self, question: Callable[[], object]) -> bytes:
        """The answer as JSON, unless it is bytes already."""
        if self._waiting >= MOST_WAITING:
            raise WithStatus(503, "too_many_questions", "Too many audit questions are waiting. Ask again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, _encoded, question)
        finally:
            self._waiting -= 1


def _encoded(question: Callable[[], object]) -> bytes:
    answer = question()
    return answer if isinstance(answer, bytes) else json.encode(answer)


OFFICIALS_THREAD, PUBLIC_THREAD = WorkerThread("audit-officials"), WorkerThread("audit-public")
"""Officials have a thread of their own, so that an appeal never waits behind the public's questions."""
