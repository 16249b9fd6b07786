"""Swiss pairing by weighted matching, beside itself at a tenth of the size. No other program does the same job."""

import random
from collections.abc import Iterator

from benchmarks.measure import Ratio, interleaved
from roundbook.domain import engine
from roundbook.domain.commands.drafting import PairRound, job_for
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.messages import Context
from roundbook.domain.model.pairing import Job
from roundbook.domain.pairing.swiss import Swiss

ROUND = 6


def next_round(players: int) -> Job:
    """A chess open before round `ROUND`. Monrad paired the earlier rounds."""
    dice, context = random.Random(players), Context(now=0)
    state = engine.found(NewTournament(name="Open", preset="chess-monrad", rules={"rounds": 9}), context).state
    state = engine.execute_in(
        state, [Enter(name=f"Player {n}", entrant=f"p{n}") for n in range(players)], context
    ).state
    for _ in range(ROUND - 1):
        state = engine.execute_in(state, [PairRound(), PublishRound()], context).state
        results = ["1-0", "1-0", "0-1", "0-1", "1/2-1/2"]
        played = [RecordResult(match=match.id, result=dice.choice(results)) for match in state.open_matches()]
        state = engine.execute_in(state, played, context).state
    return job_for(state, seed=1)


def run(quick: bool) -> Iterator[Ratio]:
    size, runs = (100, 1) if quick else (1000, 3)
    field, tenfold = next_round(size), next_round(10 * size)
    large, small = interleaved(3 * runs, lambda: Swiss().pair(tenfold), lambda: Swiss().pair(field))
    yield Ratio(f"Swiss pairing of {10 * size:,}", f"ours of {size:,}", "s", large, small, at_most=15)
