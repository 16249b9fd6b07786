"""Bridge events in which everything that can happen in a hall does, by a seed."""

import contextlib
import random

from roundbook.domain.model.refusal import Refused
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.ranking.recorded import PLAYOFF
from tests.support.bridge import RESULTS
from tests.support.bridge_files import DEAL, event

PLAIN = (*RESULTS, "3NT W +2 H4", "6CXX S = DT", "60/40", "50/50", "-100")
RULED = (*PLAIN, "A+/A-", "A+/A+", "100/0", "not played", "30% 4S N +1, 70% 4S N -1", "NS 4S N -1; EW 4S N =")
TEAMS = [{}, {"scoring": "board_a_match"}, {"victory_points": False}, {"vp_scale": "discrete"}]
PAIRS = [{}, {"scoring": "butler"}, {"scoring": "cross_imps"}, {"neuberg": False}]
_BUCHHOLZ = {"tiebreaks": ["buchholz"], "buchholz_cut": 1, "buchholz_bye": "own"}
_OWN_TABLE = {"vp_scale": "table", "vp_table": [[0, 10], [3, 15], [9, 20]]}

# For each preset: the least and the most entrants, the settings to choose from, and those that keep it short.
EVENTS = {
    "bridge-swiss-teams": ((5, 7), [*TEAMS, {"odd_field": "triple"}], {"rounds": 3, "boards": 2}),
    "bridge-round-robin": ((3, 5), [*TEAMS, {"rounds_per_session": 1}], {"boards": 2}),
    "bridge-round-robin-halves": ((3, 4), TEAMS, {"boards": 3}),
    "bridge-head-to-head": ((2, 4), [*TEAMS, {"rounds_per_session": 1}], {"rounds": 2, "boards": 3}),
    "bridge-big-teams": ((2, 3), [{"big_team_scoring": each} for each in ("imps", "ximps", "agg")], {"boards": 2}),
    "bridge-howell": ((5, 6), [*PAIRS, {"victory_points": True}, {"travelling_boards": True}], {"boards": 2}),
    "bridge-mitchell": ((6, 7), [*PAIRS, {"travelling_boards": True}, {"winners": 1}], {"boards": 2}),
    "bridge-swiss-pairs": ((6, 7), [*PAIRS, {"rounds_per_session": 1}], {"rounds": 3, "boards": 2}),
    "bridge-practice": ((4, 4), PAIRS[:2], {}),
}
_UNUSUAL = {
    "bridge-swiss-teams": [_BUCHHOLZ, _OWN_TABLE, {"losses": 2}, {"losses": 1}],
    "bridge-round-robin": [_OWN_TABLE, {"leavers": "keep"}, {"tiebreaks": ["seed"]}],
    "bridge-swiss-pairs": [_BUCHHOLZ],
}


def quiet(preset, rules, seed=5):
    """An event of the largest size, played to its end with no ruling but fixed averages."""
    (_, size), _, short = EVENTS[preset]
    evening = _Evening(event(preset, 2 if preset == "bridge-big-teams" else size, seed, **short | rules), seed)
    while evening.has_rounds_left():
        evening.play.pair()
        evening.enter_boards(PLAIN)
    return evening.play


def eventful(preset, seed):
    """An event with leavers, latecomers, sit-outs and rulings, which may have stopped at any point."""
    sizes, variants, short = EVENTS[preset]
    chance = random.Random(seed)
    rules = short | chance.choice([*variants, *_UNUSUAL.get(preset, [])])
    evening = _Evening(event(preset, chance.randint(*sizes), seed, **rules), seed)
    evening.maybe(0.5, "seed", by="lot")
    results = chance.choice([RULED, RULED, ("pass",)])  # Flat boards make ties.
    while evening.has_rounds_left():
        evening.between_rounds()
        if not evening.maybe(1, "pair_round") or not evening.maybe(1, "publish_round"):
            break
        evening.before_play()
        evening.enter_boards(results)
        evening.after_play()
        if chance.random() < 0.1:
            break
    evening.at_the_end()
    return evening.play


class _Evening:
    def __init__(self, play, seed):
        self.play, self.chance = play, random.Random(seed)

    def has_rounds_left(self):
        state = self.play.state
        return len(state.rounds) < state.rules.pairing.total_rounds(state)

    def maybe(self, odds, kind, /, **fields):
        """Try a command by chance, and say whether it was accepted."""
        with contextlib.suppress(Refused):
            return self.chance.random() < odds and bool(self.play.do(kind, **fields))
        return False

    def anyone(self):
        return self.chance.choice(self.play.state.roster()).person.id

    def any_match(self):
        return self.chance.choice([each for each in self.play.matches() if each.sittings] or self.play.matches())

    def between_rounds(self):
        self.maybe(0.25, "withdraw", entrant=self.anyone())
        self.maybe(0.3, "reinstate", entrant=self.anyone())
        self.maybe(0.15, "check_in", entrant=self.anyone(), present=self.chance.random() < 0.5)
        self.maybe(0.15, "request_bye", entrant=self.anyone(), worth=self.chance.choice(["zero", "half", "full"]))
        late, size = f"Late {self.play.state.position}", 2 * self.play.state.rules.sport.pairs_each
        members = [{"name": f"{late} {n}"} for n in range(size if size > 2 else 0)]
        self.maybe(0.15, "enter", name=f"{late} & Later", members=members)
        if self.play.state.rules.document["vp_scale"] == "table":
            self.maybe(0.4, "change_rules", rules={"boards": 4, "vp_table": [[0, 10], [5, 20]]})
        self.maybe(0.1, "change_rules", rules={"boards": 4})

    def before_play(self):
        self.maybe(0.2, "record_result", match=self.any_match().id, result=self.chance.choice(["+-", "-+", "--"]))
        self.maybe(0.2, "record_result", match=self.any_match().id, result="4-1", half_time=self.chance.random() < 0.7)
        match = self.any_match()
        if self.maybe(0.15, "cancel_match", match=match.id):
            self.maybe(0.7, "add_match", sides=[self.play.state.id_of(side) for side in match.sides[::-1]])

    def enter_boards(self, results):
        for _ in range(2):
            owed = self.play.owed()
            lines = [{"round": r, "table": t, "board": b, "result": self.chance.choice(results)} for r, t, b in owed]
            self.play.send([{"type": "record_board", **each} for each in lines])
            if self.play.state.rounds[-1].in_break:
                self.play.do("continue_round")

    def after_play(self):
        if not self.play.matches() or not (match := self.any_match()).sittings:
            return
        side, at = self.play.state.id_of(match.sides[0]), match.sittings[0]
        line = {"round": match.round, "board": at.boards[0]}
        self.maybe(0.2, "adjust_score", entrant=side, points=-1.5, reason="Late")
        self.maybe(0.2, "adjust_match", match=match.id, entrant=side, amount=-3, reason="Slow")
        self.maybe(0.1, "state_vps", match=match.id, vps=[13, 6])
        self.maybe(0.25, "turn_table", table=at.table, match=match.id, boards=at.boards[: self.chance.randint(1, 2)])
        self.maybe(0.3, "foul_board", tables=[at.table], **line)
        self.maybe(0.3, "record_deal", board=at.boards[0], deal=DEAL)
        self.maybe(0.2, "set_line_up", entrant=side, pair=1, players=[{"name": "Sub"}], substitute=True)
        if self.maybe(0.3, "clear_board", table=at.table, **line):
            ending = self.chance.choice(["+-", "1-0", None])
            if not self.maybe(bool(ending), "record_result", match=match.id, result=ending):
                self.maybe(0.8, "postpone", match=match.id)
        for each in self.play.matches():
            self.maybe(0.8, "declare_winner", match=each.id, entrant=self.play.state.id_of(each.sides[-1]))

    def at_the_end(self):
        self.maybe(0.2, "withdraw", entrant=self.anyone())
        self.maybe(0.15, "set_standing", entrant=self.anyone(), standing="stand_by")
        for each in self.play.state.roster():
            self.maybe(0.5 * each.withdrawn, "set_standing", entrant=each.person.id, standing="kept_in")
        state = self.play.state
        for tie in Ranking(state).ties_before(PLAYOFF):
            if len(tie) > 1:
                self.maybe(0.5, "record_playoff", order=[state.id_of(each) for each in tie[:-3:-1]])
        self.maybe(0.3, "draw_lots")
        self.maybe(0.5, "finish")
