"""Rescoring a pairs field after one corrected line, which can change everyone's matchpoints."""

import itertools
import random
from collections.abc import Callable, Iterator

from benchmarks.measure import Ratio, interleaved
from roundbook.domain import engine
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.messages import Command, Context
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.commands.lines import CorrectBoard, RecordBoard
from roundbook.domain.sports.bridge.play import slots
from roundbook.projections.standings import standings

CONTEXT = Context(now=0)
ROUNDS, BOARDS = 8, 3


def _result(chance: random.Random) -> str:
    """Varied results, with the odd board lost or averaged so that most boards need Neuberg's fractions."""
    if chance.random() < 0.01:
        return chance.choice(("not played", "A+/A-"))
    contract = chance.choice(("4S N", "3NT S", "2H E", "5DX W", "3S N", "1NT W"))
    return f"{contract} {chance.choice(('-2', '-1', '=', '=', '+1', '+2'))}"


def played(pairs: int) -> Section:
    """A Mitchell of 24 boards with every line in."""
    chance = random.Random(pairs)
    new = NewTournament(name="Pairs", preset="bridge-mitchell", rules={"rounds": ROUNDS, "boards": BOARDS})
    state = engine.found(new, CONTEXT).state
    state = engine.execute_in(state, [Enter(name=f"Pair {number}") for number in range(pairs)], CONTEXT).state
    for _ in range(ROUNDS):
        state = engine.execute_in(state, [PairRound(), PublishRound()], CONTEXT).state
        lines: list[Command] = [
            RecordBoard(match=match.id, board=board, result=_result(chance))
            for match in state.matches_of(state.rounds[-1])
            for _, (_, board) in slots(match)
        ]
        state = engine.execute_in(state, lines, CONTEXT).state
    return state


def correcting(state: Section, times: int) -> Callable[[], None]:
    """Each correction gives a new state, so nothing that was worked out before can be used again."""
    results = itertools.cycle(("7NT N =", "7NT E ="))

    def work() -> None:
        for _ in range(times):
            correction = CorrectBoard(table=1, board=1, result=next(results), reason="Misread")
            standings(engine.execute_in(state, [correction], CONTEXT).state)

    return work


def run(quick: bool) -> Iterator[Ratio]:
    times = 1 if quick else 3
    large, small = interleaved(5 if quick else 15, correcting(played(1000), times), correcting(played(100), times))
    yield Ratio(
        "Correct one line and rank 1,000 pairs × 24 boards",
        "the same for 100 pairs",
        "ms",
        [1000 * each / times for each in large],
        [1000 * each / times for each in small],
        at_most=12,
    )
