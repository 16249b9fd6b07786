"""Reading must grow with the file and no faster: ten times the file in at most twelve times as long."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import chess_events as events
from benchmarks.measure import Ratio, interleaved
from roundbook.service.formats import registry
from roundbook.service.formats.base import Hints
from roundbook.service.runtime.imports import as_addition
from roundbook.service.runtime.opening import open_file


def run(quick: bool) -> Iterator[Ratio]:
    runs, size = (3, 100) if quick else (9, 300)
    small, large = events.monrad_open(size, 9), events.monrad_open(10 * size, 9)
    empty = events.monrad_open(0, 0)

    def enter(data: bytes) -> object:
        return as_addition(data, Hints(), empty, events.CONTEXT)

    readers: dict[str, tuple[str, Callable[[bytes], object]]] = {
        "trf": ("a TRF of 9 rounds", open_file),
        "entrants": ("a CSV entry list", enter),
        "xlsx": ("an xlsx workbook", enter),
    }
    for name, (title, read) in readers.items():
        works = [partial(read, registry.write(state, name).content) for state in (large, small)]
        work = f"Import {title} with {10 * size:,} players"
        yield Ratio(work, "a tenth of the file", "s", *interleaved(runs, *works), at_most=12)
