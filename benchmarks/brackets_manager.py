"""The same knockouts under the same results, in roundbook's engine and in brackets-manager (`npm ci` installs it)."""

import json
import subprocess
from pathlib import Path
from typing import Any

from roundbook.domain import engine
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.messages import Context
from roundbook.domain.model.section import Section

SCRIPT = Path(__file__).with_suffix(".cjs")


def first_wins(first: int, second: int, salt: int) -> bool:
    """A result that looks random, and that two programs can agree on whatever their order of play."""
    low, high = sorted((first, second))
    return ((low * 7919 + high * 104729 + salt * 31) ** 2 % 1009 % 2 == 0) == (first == low)


def theirs(jobs: list[dict[str, Any]]) -> Any:
    """For each job, the `seconds` that it took and its `matches`: flight, stage, number and the two seeds."""
    done = subprocess.run(["node", SCRIPT], input=json.dumps(jobs), capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def ours(entrants: int, double: bool, salt: int) -> Section:
    """Enter the field, draw it, and record each result as a request of its own."""
    context = Context(now=0)
    rules = {"bracket": "double", "second_final": False} if double else {}
    tournament = engine.found(NewTournament(name="Cup", preset="backgammon-knockout", rules=rules), context).tournament
    field = [Enter(name=f"Player {seed}") for seed in range(1, entrants + 1)]
    tournament = engine.execute(tournament, [*field, PairRound(), PublishRound()], context).tournament
    while ready := tournament.first.open_matches():
        for match in ready:
            result = "1-0" if first_wins(match.sides[0], match.sides[1], salt) else "0-1"
            tournament = engine.execute(tournament, [RecordResult(match=match.id, result=result)], context).tournament
    return tournament.first
