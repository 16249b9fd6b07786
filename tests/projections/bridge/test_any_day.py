"""A director's day at random: whatever is asked for is done or refused, and every view can still be read."""

import random
from contextlib import suppress

import msgspec
import pytest

from roundbook.domain import engine
from roundbook.domain.model.messages import Recorded
from roundbook.domain.model.refusal import Refused
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.presets import PRESETS
from roundbook.projections import cards, overview, rounds, standings
from roundbook.projections.bridge import scorecards, tables, travellers
from roundbook.projections.visibility import PUBLIC, visible
from tests.support.bridge import RESULTS, Bridge
from tests.support.playing import AnyEvent

RULINGS = ("A+/A-", "60/60", "not played", "1/3 4S N +1, 2/3 pass", "NS 4S N -1; EW 4S N =")
CHANGES = {
    "scoring": ["imps", "board_a_match", "matchpoints", "butler", "cross_imps"],
    "pairing": ["swiss", "random", "round_robin", "howell", "mitchell", "head_to_head", "big_teams", "given"],
    "odd_field": ["triple", "sit_out"],
    "vp_scale": ["discrete", "continuous"],
    "big_team_scoring": ["agg", "ximps"],
    "boards": [1, 2, 3],
    "rounds": [None, 2, 5],
    "sections": [1, 2],
    "winners": [1, 2],
    "rounds_per_session": [None, 1],
    **{flag: [True, False] for flag in ("halves", "victory_points", "travelling_boards", "neuberg", "check_in")},
}


def any_command(event, chance):
    state, pick = event.state, chance.choice
    one, other = (pick([each.person.id for each in state.entrants.values()]) for _ in range(2))
    match = pick(sorted(state.matches.keys()) or ["1.1"])
    line = {"table": chance.randint(1, 4), "board": chance.randint(1, 4)}
    setting = pick(list(CHANGES))
    return pick(
        [
            *[{"type": kind} for kind in ("pair_round", "publish_round", "continue_round") * 3],
            *[
                {"type": kind}
                for kind in ("end_segment", "undo_segment", "mark_not_played", "add_table", "cancel_round")
            ],
            *[{"type": kind, "entrant": one} for kind in ("withdraw", "reinstate", "check_in", "remove_entrant")],
            *[{"type": kind, "match": match} for kind in ("postpone", "adjourn", "cancel_match")],
            *[{"type": "change_rules", "rules": {setting: pick(CHANGES[setting])}}] * 3,
            {"type": "enter", "name": "Late"},
            {"type": "request_bye", "entrant": one, "round": len(state.rounds) + 1},
            {"type": "pair_round", "matches": [[one, other]]},
            {"type": "swap", "entrants": [one, other]},
            {"type": "add_match", "sides": [one, other]},
            {"type": "record_result", "match": match, "result": pick(["2-0", "+-", "--"])},
            {"type": "void_result", "match": match, "reason": "Slip"},
            {"type": "record_board", **line, "result": pick(RULINGS)},
            {"type": "correct_board", **line, "result": pick(RESULTS + RULINGS), "reason": "Ruling"},
            {"type": "clear_board", **line},
            {"type": "foul_board", "board": line["board"], "tables": [line["table"]]},
            {"type": "adjust_match", "match": match, "entrant": one, "amount": -1.5, "reason": "Late"},
            {"type": "state_vps", "match": match, "vps": pick([[15, 5], [12], None])},
            {"type": "set_line_up", "entrant": one, "pair": 1, "players": [{"name": "Ana"}, {"name": "Bo"}]},
        ]
    )


def read_everything(state):
    for view in (standings.standings, rounds.round_view, cards.crosstable, overview.overview):
        view(state)
    for view in (tables.seating, tables.still_missing, tables.movement):
        view(state)
    for board in travellers.boards(state).boards[:3]:
        travellers.traveller(state, board.board, board.session)
    for played in state.rounds:
        for match in played.matches:
            scorecards.comparison(state, match)
    field = Ranking(state).field
    for entrant in state.roster():
        scorecards.scorecard(state, entrant.person.id)
        worked = state.rules.sport.working(field, entrant.number)
        assert sum(term.value for term in worked.terms) == worked.value == field.cards[entrant.number].score


def assert_nobody_is_in_two_places(state):
    for seats in tables.movement(state).rounds:
        lines = [(at.table, board) for at in seats.tables for board in at.boards]
        assert len(set(lines)) == len(lines)


def live_through(preset, seed):
    chance = random.Random(seed)
    rules = {} if preset == "bridge-practice" else {"boards": 2}
    rules |= {"odd_field": "triple"} if preset == "bridge-swiss-teams" else {}
    event = Bridge(preset, chance.randint(2, 7), seed=seed, **rules)
    for step in range(1, 91):
        with suppress(Refused):
            if chance.random() < 0.15:
                event.fill(tables=chance.choice([None, None, [1, 2]]))
            else:
                event.send([any_command(event, chance)])
        if step % 30 == 0:
            read_everything(event.state)
            read_everything(visible(event.state, PUBLIC))
            assert_nobody_is_in_two_places(event.state)
    return event


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("preset", [preset.name for preset in PRESETS])
def test_any_day_leaves_every_view_readable_and_replays_from_its_stored_form(preset, seed):
    event = live_through(preset, seed)

    stored = [(each.stamp, msgspec.json.encode(each.event)) for each in event.history.recorded]
    replayed = engine.replay(Recorded(stamp, msgspec.json.decode(body, type=AnyEvent)) for stamp, body in stored).first
    assert standings.standings(replayed) == standings.standings(event.state)
