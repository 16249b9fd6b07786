"""Seeded days on shared courts, with all that can go wrong: no clash, no broken rest, no idle court, and an end."""

from contextlib import suppress
from random import Random

import pytest

from roundbook.domain.commands.calling import MatchCalled
from roundbook.domain.model.refusal import Refused
from tests.support.days import Referee, names_in, saturday

WHY = {"reason": "The sheet says so"}


class Troubled(Referee):
    def __init__(self, seed):
        day = saturday(seed, people=16, courts=2 + seed % 3, singles=[8], doubles=[5], rest=seed % 3 * 15)
        day.draw("swiss", "badminton-swiss", ["P0", "P1", "P2", "P3", "P4"], rounds=2)
        day.draw("double", "badminton-knockout", ["P4", "P5", "P6", "P7", "P8"], bracket="double")
        super().__init__(day, seed)
        self.chance, self.troubles, self.happened = Random(seed), 25, set()

    def trouble(self):
        day, chance = self.day, self.chance
        self.troubles -= 1
        if self.troubles < 0:
            day.send([{"type": "set_court", "court": n + 1, "closed": False} for n in range(len(self.courts.courts))])
            return
        state = chance.choice([each for each in day.history.tournament.sections.values() if each.rounds])
        match = chance.choice([each for played in state.rounds for each in state.matches_of(played)])
        own = {"section": state.id, "match": match.id}
        mirrored = match.result and state.rules.sport.mirror(match.result) if len(match.result or "") > 2 else None
        kind, fields = chance.choice(
            [
                ("withdraw", {"section": state.id, "entrant": state.id_of(match.sides[0])}),
                ("correct_result", {**own, "result": mirrored, **WHY}),
                ("void_result", own | WHY),
                ("move_match", {**own, "table": None}),
                ("queue_match", {**own, "place": chance.randint(1, 9)}),
                ("set_court", {"court": chance.randint(1, 2), "closed": chance.random() < 0.5}),
                *[("undo", {"position": day.state.position - chance.randrange(8)})] * 2,
            ]
        )
        with suppress(Refused):
            if kind != "undo" or fields["position"] > self.set_up:
                day.do(kind, **fields)
                self.happened.add(kind)
        day.check()

    def call(self):
        day, rested, order = self.day, self.rested(), self.day.queue()
        ready, free = {f"{state.id}:{match.id}" for state, match, _ in self.ready()}, self.free_courts()
        calls = day.do("call_matches").recorded
        if ready and free:
            assert f"{calls[0].section}:{calls[0].event.match}" == next(key for key in order if key in ready)
        for each in calls:
            state = day.history.tournament.sections[each.section]
            assert isinstance(each.event, MatchCalled)
            assert each.event.table in free
            assert all(rested.get(name, 0) <= day.now for name in names_in(state, state.matches[each.event.match]))
        assert not (self.ready() and self.free_courts())
        assert all(row.why for row in day.schedule().waiting)


@pytest.mark.parametrize("seed", range(6))
def test_a_troubled_day_keeps_every_rule_and_ends(seed):
    referee = Troubled(seed)
    referee.set_up = referee.day.state.position
    referee.play(between=referee.trouble)
    referee.day.check()
    assert len(referee.happened) > 2
    assert all(state.rounds for state in referee.day.history.tournament.sections.values())
    assert referee.day.schedule().ends is None


def test_groups_that_feed_finals_go_before_a_draw_with_more_rounds_of_its_own():
    day = saturday(1, people=8, courts=1, singles=[8], doubles=[])
    day.draw("cup", "badminton-knockout", list("ABCDEFGHIJKLMNOP"))
    assert [key.partition(":")[0] for key in day.queue()[:4]] == ["main"] * 4
    ends = {row.section: row.ends.at for row in day.schedule().sections}
    assert ends["finals0"] > ends["main"]
