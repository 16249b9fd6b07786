"""Bridge events played board by board through the domain alone."""

import random

from roundbook.domain.model.numbers import shown
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.commands.finding import has_started
from roundbook.domain.sports.bridge.play import missing
from tests.support.playing import Play

RESULTS = ("4S N =", "4S N +1", "4S N -1", "3NT S =", "2H E +1", "5DX W -2", "1NT E =", "pass")


class Bridge(Play):
    def owed(self, tables=None):
        """The (round, table, board) of every line that can be entered now."""
        state = self.state
        return [
            (match.round, sitting.table, board)
            for match in state.open_matches()
            for sitting in match.sittings
            if has_started(state, match, sitting) and (tables is None or sitting.table in tables)
            for board in missing(match, sitting)
        ]

    def fill(self, result=None, tables=None):
        """Enter every line that is owed: the one `result`, or seeded random ones."""
        chance = random.Random(self.seed)
        self.send(
            [
                {"type": "record_board", "round": r, "table": t, "board": b, "result": result or chance.choice(RESULTS)}
                for r, t, b in self.owed(tables)
            ]
        )

    def board(self, table, board, result, **fields):
        return self.do("record_board", table=table, board=board, result=str(result), **fields)

    def play_round(self, result=None):
        self.pair()
        self.fill(result)
        if self.state.rounds[-1].in_break:
            self.do("continue_round")
            self.fill(result)

    def play_out(self):
        while len(self.state.rounds) < self.state.rules.pairing.total_rounds(self.state):
            self.play_round()

    def scores(self, state=None):
        state = state or self.state
        return {state.id_of(number): shown(card.score) for number, card in Ranking(state).field.cards.items()}

    def public(self):
        return self.state.rules.sport.secrecy.conceal(self.state)

    def seats(self, number=None):
        """Each sitting as (table, North-South, East-West, first board, last board). A team's pair is `team/pair`."""
        return [
            (
                at.table,
                *(f"{s.entrant}/{s.unit}" if s.unit else s.entrant for s in at.seats),
                at.boards[0],
                at.boards[-1],
            )
            for match in self.matches(number)
            for at in match.sittings
        ]
