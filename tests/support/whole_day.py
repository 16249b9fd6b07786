"""One day that uses every part of the product: groups that feed finals on shared courts, and a team match in parts."""

from roundbook.domain.model.refusal import Refused
from tests.support.playing import Play

PRESET, RULES = "badminton-groups", {"groups": 2}
KINDS = frozenset(
    {"undo", "add_section", "edit_section", "move_entrant", "qualify", "publish_schedule", "finish"}
    | {"record_result", "record_part", "correct_part", "name_players", "publish_line_ups"}
    | {"set_courts", "set_court", "call_matches", "start_match", "hold_match", "queue_match", "set_match_time"}
    | {"set_fixture", "substitute", "check_in_person", "set_paid"}
)
"""The commands that a day must have had accepted."""


def _opening(players):
    def team(name):
        return {"entrant": name, "name": name, "members": [{"name": f"{name} {board}"} for board in "abc"]}

    field = [{"entrant": f"p{n}", "name": f"Player {n}", "rating": 2000 - n} for n in range(players)]
    finals = {"preset": "badminton-knockout", "rules": {"third_place": True}, "from": {"section": "main", "top": 2}}
    teams = {"preset": "chess-team-round-robin", "rules": {"boards": 2}}
    return [
        {"type": "add_section", "section": "finals", "name": "Finals", **finals},
        {"type": "add_section", "section": "teams", "name": "Teams", **teams},
        {"type": "add_section", "section": "spare", "name": "Spare", "preset": PRESET},
        *({"type": "enter", **each} for each in field[:-1]),
        {"type": "enter", "section": "spare", **field[-1]},
        {"type": "move_entrant", "section": "spare", "entrant": field[-1]["entrant"], "to": "main"},
        {"type": "remove_section", "section": "spare"},
        *({"type": "enter", "section": "teams", **team(name)} for name in ("rooks", "pawns")),
        {"type": "set_courts", "courts": ["1", "2", "3"], "rest_minutes": 0, "sections": ["main", "finals"]},
    ]


def work_due(whole, players=6):
    """The requests, each a list of commands, that would move the day on. The better seed always wins."""
    if len(whole.sections) == 1:
        return [_opening(players)]
    main, finals, teams = (whole.sections[key] for key in ("main", "finals", "teams"))
    due = []
    for state in (main, teams):
        if not state.rounds:
            due.append([{"type": "publish_schedule", "section": state.id}])
    if main.rounds and not main.open_matches() and not finals.rounds:
        due.append([{"type": kind, "section": "finals"} for kind in ("qualify", "pair_round", "publish_round")])
    for state in (main, finals):
        for match in state.open_matches():
            on, (first, second) = {"section": state.id, "match": match.id}, map(state.id_of, match.sides)
            result = "21-10 21-10" if int(first[1:]) < int(second[1:]) else "10-21 10-21"
            if match.table:
                due.append([{"type": "start_match", **on}, {"type": "record_result", **on, "result": result}])
    if main.open_matches() or finals.open_matches():
        due.append([{"type": "call_matches"}])
    for match in teams.open_matches():
        on = {"section": "teams", "match": match.id}
        if not match.line_ups_out:
            line_up = {
                "type": "name_players",
                **on,
                "entrant": "rooks",
                "players": {"1": ["rooks b"], "2": ["rooks c"]},
            }
            due.append([line_up, {"type": "publish_line_ups", **on}])
        else:
            boards = teams.sport_of(match).parts.parts_of(match)
            due += [
                [{"type": "record_part", **on, "part": each.number, "result": "1-0"}] for each in boards if each.due
            ]
    return due or [[{"type": "finish", "section": key} for key in whole.sections if not whole.sections[key].finished]]


def interruptions(whole):
    """Requests that get in the day's way without stopping it. The rules may refuse any of them."""
    main = whole.sections["main"]
    waiting = next((match.id for match in main.open_matches() if not match.table), "1.1")
    board = {"section": "teams", "match": "1.1", "part": 1, "result": "0-1", "reason": "The sheet says so"}
    return [
        [{"type": "set_court", "court": 3, "closed": whole.position % 2 == 0}],
        [{"type": "hold_match", "match": waiting, "held": held} for held in (True, False)],
        [{"type": "queue_match", "match": waiting, "place": 1}],
        [{"type": "set_match_time", "match": waiting, "court": "1"}],
        [{"type": "set_fixture", "section": "teams", "match": "1.1", "starts": "2027-03-14 19:30"}],
        [{"type": "substitute", "section": "teams", "entrant": "pawns", "member": "pawns c", "by": {"name": "Di"}}],
        [{"type": kind, "person": min(whole.people)} for kind in ("check_in_person", "set_paid")],
        [{"type": "correct_part", **board}],
        [{"type": "edit_section", "section": "finals", "name": f"Finals {whole.position}"}],
        [{"type": "undo", "position": whole.position}],
    ]


class Script:
    """The day played through the domain alone. `requests` holds each accepted one, with its position."""

    def __init__(self, players=6):
        self.play, self.requests = Play(PRESET, **RULES), []
        history, interrupted = self.play.history, set()
        for _ in range(20 * players):
            for commands in work_due(history.tournament, players):
                self._send(commands)
            if history.tournament.finished:
                return
            for index in range(len(interruptions(history.tournament))) if history.state.rounds else ():
                if index not in interrupted and self._send(interruptions(history.tournament)[index], may_fail=True):
                    interrupted.add(index)
        raise AssertionError("The day does not end.")

    def _send(self, commands, may_fail=False):
        try:
            self.play.send(commands)
        except Refused:
            if not may_fail:
                raise
            return False
        self.requests.append((commands, self.play.history.tournament.position))
        return True
