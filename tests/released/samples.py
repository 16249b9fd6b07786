"""Small tournaments that between them hold every preset, every kind of command and every kind of event."""

import random
from functools import cache

from roundbook.domain.catalog import PRESETS
from roundbook.domain.model.messages import Role
from tests.support.chance import played_out, results_due
from tests.support.playing import Play

DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


def samples():
    """Their logs."""
    return {name: play.history.recorded for name, play in plays().items()}


@cache
def plays():
    """By tournament id. They are made once, so leave them as they are."""
    return {preset: played_out(preset, "sample", rounds=2) for preset in PRESETS} | {
        "eventful-chess": _eventful_chess(),
        "eventful-bridge": _eventful_bridge(),
        "weekender": _weekender(),
        "cup": _cup(),
        "tie": _tie(),
        "stages": _stages(),
        "saturday": _saturday(),
        "bridge-cup": _bridge_cup(),
        "mini-match": _mini_match(),
        "knockout": _knockout(),
        "followed-pairs": _followed_pairs(),
        "league": _league(),
        "bids": _bids(),
        "practice": _practice(),
        "configured-teams": _configured_teams(),
    }


def _eventful_chess():
    play = Play("chess-monrad", 7, segment_seconds=3600, confirmation="director")
    do, why = play.do, {"reason": "The sheet says so"}
    do("edit_tournament", name="Müller <Cup> 李娜", time_zone="Europe/Oslo", about={"place": "Oslo"})
    do("edit_entrant", entrant="1", name="O'Neil, Zoë", born="2011-05-06", club="Quay", rating=1800, sex="w")
    do("change_rules", rules={"categories": [{"name": "Juniors", "born_from": 2008}]})
    do("remove_entrant", entrant="7")
    do("seed", by="rating")
    do("check_in", entrant="1")
    do("keep_apart", entrants=["1", "2"])
    do("request_bye", entrant="6")
    do("cancel_bye", entrant="6")
    do("pair_round")
    do("swap", entrants=["1", "3"])
    do("discard_draft")
    play.pair()
    do("cancel_round", **why)
    play.pair([["1", "3"], ["2", "4"], ["5", "6"]])
    do("start_clock")
    do("pause_clock")
    do("resume_clock")
    do("adjust_clock", seconds=60)
    do("set_extra_time", table=1, seconds=120)
    do("reset_clock")
    do("start_countdown", seconds=600, label="Tea")
    do("cancel_countdown")
    do("cancel_match", match="1.6", **why)
    do("add_match", sides=["6", "5"])
    do("move_match", match="1.7", table=9)
    do("report_result", match="1.4", result="0-1", who={"role": Role.SCORER, "actor": "scorer", "by": "Table 1"})
    do("dismiss_reports", match="1.4")
    do("postpone", match="1.4")
    do("resume_match", match="1.4")
    do("adjourn", match="1.4")
    play.results("0-1", "1-0", "--")
    do("void_result", match="1.5", **why)
    do("record_result", match="1.5", result="1-0")
    do("enter", name="A latecomer")
    do("withdraw", entrant="6", **why)
    do("reinstate", entrant="6")
    do("set_standing", entrant="6", standing="stand_by", **why)
    do("revoke_adjustment", position=do("adjust_score", entrant="4", points=-1, **why).state.position)
    do("retract_announcement", position=do("announce", text="Tea is served").state.position)
    do("publish_standings")
    do("lodge_dispute", match="1.4", grounds="Both sheets say 1-0")
    do("correct_result", match="1.4", result="1-0", **why)
    do("decide_dispute", dispute=1, upheld=True, reasons="They do")
    do("record_playoff", order=["2", "1"])
    do("draw_lots")
    do("clear_order", kind="lots", **why)
    do("finish")
    do("reopen", **why)
    do("erase", entrant="4")
    do("finish")
    return play


def _knockout():
    play = Play("chess-dutch", 2, losses=1)
    play.pair()
    play.results("1/2-1/2")
    play.do("declare_winner", match="1.1", entrant="2", reason="Won the blitz game")
    return play


def _eventful_bridge():
    play, chance, why = Play("bridge-big-teams", boards=4), random.Random(1), {"reason": "A ruling"}
    do = play.do
    for name in ("Home", "Away"):
        do("enter_big_team", entrant=name.lower(), fours=[f"{name} A", f"{name} B"])
    do("set_line_up", entrant="home", pair=1, players=[{"name": "Ana Lind", "member_id": "17"}, {"name": "Bo Berg"}])
    play.pair()
    do("record_deal", board=1, deal=DEAL)
    first_half = results_due(play.state, chance)
    do("record_result", match="1.1", result="12-5", half_time=True)
    play.send(first_half)
    do("continue_round")
    do("undo_segment")
    do("continue_round")
    play.send(results_due(play.state, chance))
    do("correct_board", table=1, board=1, result="30% 4S N +1, 70% 4S N -1", **why)
    do("correct_board", table=2, board=1, result="NS 4S N -1; EW 4S N =", **why)
    do("clear_board", table=1, board=2, **why)
    do("mark_not_played")
    do("correct_board", table=3, board=3, result="110", **why)
    do("report_board", table=3, board=3, result="140")
    do("turn_table", table=2, boards=[3], **why)
    do("foul_board", board=4, tables=[1], **why)
    do("adjust_match", match="1.1", entrant="home", amount=-3, **why)
    do("state_vps", match="1.1", vps=[11, 9], **why)
    return play


def _weekender():
    play = Play("chess-monrad", 5)
    do = play.do
    do("add_section", section="minor", name="Minor")
    do("edit_section", name="Open")
    do("add_section", section="spare", name="Spare", preset="badminton-swiss")
    do("remove_section", section="spare")
    play.send([{"type": "enter", "section": "minor", "name": name} for name in ("Ada", "Ben", "Cai")])
    play.pair()
    play.results("1-0", "0-1")
    do("undo", position=do("withdraw", entrant="1").state.position)
    do("move_entrant", entrant="2", to="minor", reason="Entered in the wrong section")
    play.send([{"type": kind, "section": "minor"} for kind in ("pair_round", "publish_round")])
    do("record_result", section="minor", match="1.1", result="1/2-1/2")
    do("publish_standings", section="minor")
    do("enter", entrant="pair", name="Ada & Eli", members=[{"name": "Ada"}, {"name": "Eli"}])
    do("substitute", entrant="pair", member="Eli", by={"name": "Flo"}, round=3)
    do("join_people", people=[number for number, each in play.history.tournament.people.items() if each.name == "Ada"])
    ada = next(number for number, each in play.history.tournament.people.items() if each.name == "Ada")
    do("check_in_person", person=ada)
    do("set_paid", person=ada)
    return play


def _mini_match():
    play = Play("chess-knockout", 2, mini_match="own_stages", stages=[{}, {"kind": "armageddon"}])
    play.pair()
    play.send([{"type": "record_part", "match": "1.1", "part": n, "result": "1-0"} for n in (1, 2, 3)])
    play.do("correct_part", match="1.1", part=3, result="1/2-1/2", reason="The sheet says so")
    return play


def _bids():
    play = Play("chess-knockout", 2, mini_match="own_stages", stages=[{}, {"kind": "armageddon_with_bids"}])
    play.pair()
    play.do("set_first_side", match="1.1", part=1, entrant="2")
    play.send([{"type": "record_part", "match": "1.1", "part": n, "result": "1/2-1/2"} for n in (1, 2)])
    play.do("record_bids", match="1.1", seconds=[200, 200])
    return play


def _league():
    play, names = Play("chess-team-round-robin", boards=2), ("oaks", "elms", "firs", "yews")
    do = play.do
    play.send([{"type": "enter", "entrant": n, "name": n, "members": [{"name": "Ada"}, {"name": n}]} for n in names])
    do("join_entries", groups=[[{"section": "main", "entrant": each} for each in names[:3]]])
    ada = next(number for number, each in play.history.tournament.people.items() if len(each.parts) == 3)
    do("part_person", person=ada, entrant="firs")
    do("link_people", players={ada: "ada"})
    do("publish_schedule")
    do("date_fixtures", starts="2027-03-14 19:30")
    do("publish_line_ups", match="1.1")
    do("record_part", match="1.1", part=1, result="1-0")
    do("void_part", match="1.1", part=1, reason="The wrong match")
    do("record_forfeit", match="1.2", absent=[play.state.id_of(play.state.matches["1.2"].sides[0])])
    do("withdraw_person", person=ada)
    return play


def _practice():
    play = Play("bridge-practice")
    play.do("add_table", name="Window")
    play.pair()
    play.do("record_board", table=1, board=1, result="4S N =")
    play.do("move_board", table=1, board=1, to=2)
    return play


def _configured_teams():
    play = Play("bridge-big-teams")
    play.do("load_big_teams", config={"big_team_size": 8, "team_names": ["Oak 1", "Elm 1", "Oak 2", "Elm 2"]})
    play.pair()
    return play


def _bridge_cup():
    play = Play("bridge-knockout", 2)
    play.pair()
    play.do("carry_over", match="1.1", entrant="1", imps="4 1/3")
    play.do("record_part", match="1.1", part=1, result="60-2")
    play.do("concede", match="1.1", entrant="2", reason="A train to catch")
    return play


def _followed_pairs():
    play = Play("bridge-mitchell", 2)

    def seating(*boards):
        return {"sides": ["1", "2"], "tables": [{"table": 1, "ns": "1", "ew": "2", "boards": boards}]}

    play.do("seat_round", matches=[seating(1)])
    play.do("publish_round")
    play.do("hold_boards")
    play.do("set_handicaps", handicaps={"1": 2.5, "2": [44, 46]}, official=True)
    play.do("seat_match", round=1, match="1.1", seating=seating(1, 2))
    return play


def _saturday():
    play = Play("badminton-knockout", 8)
    do = play.do
    do("set_courts", courts=["1", "Show court"], rest_minutes=20)
    play.pair()
    do("queue_match", match="1.4", place=1)
    do("hold_match", match="1.3")
    do("set_match_time", match="3.1", at="16:00", court="Show court")
    do("call_matches")
    do("start_match", match="1.4")
    do("move_match", match="1.1", table=None)
    do("set_court", court=2, closed=True)
    do("record_result", match="1.4", result="21-15 21-19")
    return play


def _stages():
    play = Play("chess-round-robin", 6, groups=2)
    source = {"from": {"section": "main", "top": 2, "carry_over": "mutual"}}
    play.do("add_section", section="finals", name="Last four", **source)
    play.do("edit_section", section="finals", name="Finals")
    play.do("publish_schedule")
    play.send([{"type": "record_result", "match": each.id, "result": "1-0"} for each in play.state.open_matches()])
    play.do("draw_lots")
    play.do("qualify", section="finals")
    return play


def _tie():
    play = Play("table-tennis-groups", tie="corbillon")
    play.send([{"type": "enter", "entrant": n, "name": n, "members": [{"name": f"{n} one"}]} for n in ("oaks", "elms")])
    play.pair([["oaks", "elms"]])
    play.do("name_players", match="1.1", entrant="oaks", players={"A": ["oaks one"]})
    play.do("set_fixture", match="1.1", starts="2027-03-14 19:30")
    play.do("order_rubbers", match="1.1", parts=[1, 2, 4, 3, 5])
    play.do("record_part", match="1.1", part=1, result="11-5 11-6 11-7")
    play.do("name_players", match="1.1", entrant="elms", players={"X": ["elms one"]})
    return play


def _cup():
    play = Play("chess-monrad", 7, pairing="knockout", consolation="first_round", tiebreaks=[])
    do = play.do
    do("pair_round")
    do("move_to_line", entrant="1", line=2)
    do("publish_round")
    do("enter", entrant="spare", name="An alternate")
    do("take_line", entrant="spare", instead_of="7")
    do("decline_flight", entrant="5")
    for match in ("1.2", "1.3", "1.4"):
        do("record_result", match=match, result="1-0")
    do("correct_result", match="1.3", result="0-1", reason="The sheet says so")
    return play
