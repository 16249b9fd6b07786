"""Seeded tournaments in every preset, with the mishaps of a real day."""

import functools
import random
from bisect import bisect_left

from roundbook.domain.catalog import PRESETS
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.refusal import Refused
from tests.support.playing import Play

LINES = ("pass", "3NT N 9", "3NT N 10", "4S S 9", "4HX E 8", "2D W 9", "6C N 12", "1NT E 7", "A+/A-", "60/40")
GAMES = ("1-0", "0-1", "1/2-1/2")
SHORT = {
    "chess_teams": {"boards": 3},
    "bridge_knockout": {"boards": 4},
    "bridge_teams": {"boards": 4},
    "bridge_big_teams": {"boards": 4},
    "bridge_pairs": {"boards": 2},
}


def any_result(state, match, chance):
    """A legal result for a match that is entered as a whole."""
    sport = state.sport_of(match)
    if sport.family == "bridge":  # a walkover in a bracket has no boards
        return chance.choice(["12-5", "5-12"])
    if sport.name == "chess_teams":
        first = chance.randint(0, 2 * sport.boards) / 2
        return f"{first}-{sport.boards - first}"
    if sport.family == "chess":
        return chance.choice(GAMES)
    gains, edge = [], chance.choice([0.2, 0.35, 0.65, 0.8])
    while True:
        gains.append((int(chance.random() < edge), 1))
        if len(gains) % 16 == 0:  # asking after every rally would be slow
            try:
                result = sport.progress(gains, match).result
            except Refused:
                result = _first_result(sport, gains, match)
            if result:
                return result


def _first_result(sport, gains, match):
    """The result of a match that ended within the last 16 rallies."""

    def ran_over(count):
        try:
            sport.progress(gains[:count], match)
        except Refused:
            return True
        return False

    length = bisect_left(range(len(gains)), True, lo=len(gains) - 15, key=ran_over) - 1
    return sport.progress(gains[:length], match).result


def results_due(state, chance):
    """A command for each result, or each bridge line, that the latest round or half is waiting for."""
    played, commands = state.rounds[-1], []
    for match in sorted(state.open_matches(), key=lambda each: each.id) if state.bracket else state.matches_of(played):
        if match.status != "pending":
            continue
        if (sport := state.sport_of(match)).name == "chess_teams":
            on_match, due = {"type": "record_part", "match": match.id}, sport.parts.parts_of(match)
            commands += [on_match | {"part": each.number, "result": chance.choice(GAMES)} for each in due if each.due]
        elif not match.sittings:
            commands.append({"type": "record_result", "match": match.id, "result": any_result(state, match, chance)})
        entered = match.play.lines if match.play else ()
        commands += [
            {"type": "record_board", "match": match.id, "table": at.table, "board": n, "result": chance.choice(LINES)}
            for at in match.sittings
            for n in at.boards
            if (at.segment <= played.segment or state.bracket) and (at.table, n) not in entered
        ]
    return commands


def any_correction(state, chance):
    """A command that changes an earlier result, or `None` if there is none to change."""
    finished = [m for played in state.rounds for m in state.matches_of(played) if m.status == "finished"]
    finished = [match for match in finished if not match.sittings or (match.play and match.result not in FORFEITS)]
    if not finished:
        return None
    match = chance.choice(finished)
    if match.begun and state.rules.sport.name == "chess_teams":
        board = {"match": match.id, "part": 1, "result": chance.choice(GAMES)}
        return {"type": "correct_part", "reason": "The sheet says so", **board}
    if not match.sittings:
        result = any_result(state, match, chance)
        return {"type": "correct_result", "match": match.id, "result": result, "reason": "The sheet says so"}
    at = chance.choice(match.sittings)
    line = {"match": match.id, "table": at.table, "board": chance.choice(at.boards), "result": chance.choice(LINES)}
    return {"type": "correct_board", "reason": "The traveller says so", **line}


def any_mishap(state, chance):
    """A command of the kind that interrupts a director. The rules may refuse it."""
    someone = chance.choice(state.roster()).person.id
    open_now = [match.id for match in state.open_matches()] or ["1.1"]
    return chance.choice(
        [
            {"type": "withdraw", "entrant": someone},
            {"type": "reinstate", "entrant": someone},
            {"type": "enter", "name": "A latecomer", "rating": 1500},
            {"type": "request_bye", "entrant": someone, "worth": chance.choice(["full", "half", "zero"])},
            {"type": "adjust_score", "entrant": someone, "points": chance.choice([-1, 0.5]), "reason": "A ruling"},
            {"type": chance.choice(["postpone", "adjourn"]), "match": chance.choice(open_now)},
            {"type": "record_result", "match": chance.choice(open_now), "result": chance.choice(list(FORFEITS))},
            {"type": "publish_standings"},
            {"type": "draw_lots"},
            *filter(None, [any_correction(state, chance)] * 2),
        ]
    )


def field_of(preset, chance):
    """A new tournament with a field that suits the preset."""
    rules = PRESETS[preset].rules
    size = {"big_teams": 2, "head_to_head": 4, "practice": 6, "mitchell": 10}.get(rules["pairing"]) or chance.randint(
        5, 9
    )
    short = {} if rules["pairing"] == "practice" else SHORT.get(rules["sport"], {})
    play = Play(preset, 0, seed=chance.getrandbits(32), **short)
    field = [{"type": "enter", "name": f"Player {n}", "rating": chance.randint(1000, 2400)} for n in range(1, size + 1)]
    if rules["sport"] == "chess_teams":
        field = [each | {"members": [{"name": each["name"] + letter} for letter in "abcd"]} for each in field]
    play.send(field)
    return play


def attempt(play, *commands):
    try:
        return play.send(list(commands))
    except Refused:
        return None


def played_out(preset, seed, rounds=3):
    """A tournament of your own, after some rounds in which anything may have happened."""
    chance = random.Random(f"{preset} {seed}")
    play = field_of(preset, chance)
    for _ in range(rounds):
        if not (play.state.bracket or attempt(play, {"type": "pair_round"}, {"type": "publish_round"})):
            break
        for _ in range(play.state.rounds[-1].segments):
            attempt(play, any_mishap(play.state, chance))
            if due := results_due(play.state, chance):
                play.send(due)
            attempt(play, {"type": "end_segment"})
            attempt(play, {"type": "continue_round"})
        attempt(play, any_mishap(play.state, chance))
    assert play.state.rounds
    return play


@functools.cache
def history_of(preset, seed):
    """The same, played once and shared. It must not be extended."""
    return played_out(preset, seed).history
