"""Tournaments played through the domain alone, with no service."""

import functools
import operator

import msgspec
import pytest

from roundbook.domain import engine
from roundbook.domain.catalog import EVENTS, AnyCommand
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.history import History
from roundbook.domain.model.messages import Context
from roundbook.domain.model.refusal import Refused
from roundbook.domain.ranking.ranker import Ranking

START = 1_800_000_000_000
AnyEvent = functools.reduce(operator.or_, EVENTS)


class _Request(msgspec.Struct):
    """msgspec studies a struct's types once, but a bare union anew with every call."""

    commands: list[AnyCommand]


def commands_from(documents):
    return msgspec.convert({"commands": documents}, _Request).commands


class Play:
    """`Play("chess-monrad", 8, rounds=5)`. Entrants are a count (ids "1", "2", ...) or a list of ids."""

    def __init__(self, preset="chess-monrad", entrants=0, seed=1, **rules):
        self.now, self.seed = START, seed
        outcome = engine.found(NewTournament(name="Test", preset=preset, rules=rules), Context(now=self.now))
        self.history = History(outcome.recorded, outcome.tournament)
        self.preset, self.rules, self.requests = preset, rules, []
        """`requests` holds each accepted batch, with the context that it ran in."""
        ids = [str(n) for n in range(1, entrants + 1)] if isinstance(entrants, int) else entrants
        self.send([{"type": "enter", "entrant": each, "name": f"Player {each}"} for each in ids])

    @property
    def state(self):
        return self.history.state

    def send(self, commands, **who):
        """Run a batch of commands, given as JSON would give them, a second after the last."""
        self.now, self.seed = self.now + 1000, self.seed + 7919
        context = Context(now=self.now, seed=self.seed, log=self.history.recorded, **who)
        outcome = engine.execute(self.history.tournament, batch := commands_from(commands), context)
        self.history.extend(outcome.recorded, outcome.tournament)
        self.requests.append((batch, context))
        return outcome

    def do(self, kind, /, who=None, **fields):
        return self.send([{"type": kind, **fields}], **(who or {}))

    def refused(self, kind, /, **fields):
        with pytest.raises(Refused) as caught:
            self.do(kind, **fields)
        return caught.value

    def pair(self, matches=None, **fields):
        """Pair and publish the next round, and return its sides by id."""
        self.do("pair_round", matches=matches, **fields)
        self.do("publish_round")
        return [tuple(map(self.state.id_of, match.sides)) for match in self.matches()]

    def matches(self, number=None):
        return self.state.matches_of(self.state.rounds[(number or 0) - 1])

    def results(self, *results):
        """Record the latest round's results in table order. `None` leaves a match open."""
        games = [match for match in self.matches() if match.status != "bye"]
        for match, result in zip(games, results, strict=True):
            if result is not None:
                self.do("record_result", match=match.id, result=result)

    def order(self, after_round=None):
        return [self.state.id_of(place.entrant) for place in Ranking(self.state, after_round).places]
