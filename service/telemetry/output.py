"""Standard output and error that never make the service wait, as a paused terminal or an unread pipe would."""

import io
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

MOST_WAITING_BYTES = 4 * 1024 * 1024
PARTING_SECONDS = 2
"""How long a stopping service waits for its last lines to be taken."""


class QueuedOutput(io.RawIOBase):
    """Hands what is written to a thread. Once too much is waiting, writes are dropped, and later counted in a line."""

    def __init__(self, descriptor: int) -> None:
        # The target has no buffer and so no lock, which a thread that is stuck in a write would hold at exit.
        self._target = open(descriptor, "wb", buffering=0, closefd=False)  # noqa: SIM115
        self._terminal = self._target.isatty()
        self._waiting: deque[bytes] = deque()
        self._bytes = self._dropped = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._pass_on, name="output", daemon=True).start()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._terminal

    def write(self, data: Any) -> int:
        with self._changed:
            if self._bytes > MOST_WAITING_BYTES:
                self._dropped += 1
            else:
                self._add(bytes(data))
        return len(data)

    def drain(self, seconds: float) -> None:
        """Wait until everything has been taken, or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: not self._bytes, seconds)

    def _add(self, data: bytes) -> None:
        self._waiting.append(data)
        self._bytes += len(data)
        self._changed.notify_all()

    def _pass_on(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                data = b"".join(self._waiting)
                self._waiting.clear()
            left = memoryview(data)
            with suppress(OSError):  # a full disk or a closed pipe loses these lines, and nothing else
                while left:
                    if (taken := self._target.write(left)) is None:  # a non-blocking pipe is full
                        time.sleep(0.05)
                    left = left[taken or 0 :]
            with self._changed:
                self._bytes -= len(data)
                if self._dropped:
                    line = f'{{"event":"output was not being read","level":"warning","lines_lost":{self._dropped}}}\n'
                    self._dropped = 0
                    self._add(line.encode())
                self._changed.notify_all()


@contextmanager
def _queued(stream: TextIO) -> Iterator[TextIO]:
    output: Any = QueuedOutput(stream.fileno())
    try:
        yield io.TextIOWrapper(output, encoding="utf-8", errors="replace", write_through=True)
    finally:
        output.drain(PARTING_SECONDS)


@contextmanager
def unblocked_output() -> Iterator[None]:
    """Queue whatever the process prints: the log, the start-up message, and any library's warnings."""
    with _queued(sys.stdout) as out, _queued(sys.stderr) as err, redirect_stdout(out), redirect_stderr(err):
        yield
