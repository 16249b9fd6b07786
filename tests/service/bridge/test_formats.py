"""Every bridge format, played to its end through the HTTP API."""

import pytest

from tests.support.needs import real_file

FORMATS = {
    "swiss teams with sit-outs": ("bridge-swiss-teams", 7, {"rounds": 3}),
    "swiss teams with triples": ("bridge-swiss-teams", 7, {"rounds": 3, "odd_field": "triple"}),
    "swiss board-a-match": ("bridge-swiss-teams", 6, {"rounds": 3, "scoring": "board_a_match"}),
    "round robin": ("bridge-round-robin", 5, {"vp_scale": "discrete"}),
    "round robin board-a-match": ("bridge-round-robin", 4, {"scoring": "board_a_match"}),
    "round robin in halves": ("bridge-round-robin-halves", 4, {}),
    "halves with the other pair": ("bridge-round-robin-halves", 4, {"rounds": 2, "second_half": "other_pair"}),
    "head-to-head": ("bridge-head-to-head", 4, {"rounds": 2}),
    "head-to-head board-a-match": ("bridge-head-to-head", 4, {"rounds": 2, "scoring": "board_a_match"}),
    "three teams of 8": ("bridge-big-teams", 3, {"big_team_scoring": "ximps"}),
    "teams of 12": ("bridge-big-teams", 2, {"big_team_size": 12, "big_team_scoring": "agg"}),
    "teams of 16": ("bridge-big-teams", 2, {"big_team_size": 16}),
    "howell with a half table": ("bridge-howell", 7, {}),
    "howell with travelling boards": ("bridge-howell", 8, {"travelling_boards": True, "scoring": "cross_imps"}),
    "mitchell with two winners": ("bridge-mitchell", 8, {"travelling_boards": True}),
    "mitchell in sections": ("bridge-mitchell", 12, {"winners": 1, "sections": 2, "scoring": "butler"}),
    "loaded movement": (
        "bridge-howell",
        6,
        {"pairing": "movement_table", "movement_table": [[[1, 2], [3, 4], [5, 6]], [[1, 3], [2, 5], [4, 6]]]},
    ),
    "swiss pairs": ("bridge-swiss-pairs", 7, {"rounds": 3}),
}


def result_at(table):
    """Ana's side makes a part-score wherever it sits, and every other table passes the board out."""
    return "1C N =" if table["ns"]["entrant"] == "ana" else "1C E =" if table["ew"]["entrant"] == "ana" else "pass"


async def enter_missing(event):
    lines = [
        {"type": "record_board", "table": table["table"], "board": board, "result": result_at(table)}
        for table in (await event.get("bridge/missing"))["tables"]
        for board in table["missing"]
    ]
    if lines:
        await event.do(lines)


async def play_round(event):
    await event.start_round()
    await enter_missing(event)
    if (await event.get("bridge/seating"))["in_break"]:
        await event.do("continue_round")
        await enter_missing(event)


async def scores(event):
    return {row["entrant"]: row["score"] for row in (await event.get("standings"))["rows"]}


@pytest.mark.parametrize(("preset", "entrants", "rules"), FORMATS.values(), ids=FORMATS)
async def test_a_format_is_played_to_its_end_with_a_correction_and_a_withdrawal(one_server, preset, entrants, rules):
    event = await one_server.tournament(preset, entrants, rules={"boards": 2, **rules})
    rounds = (await event.get())["rounds"]
    await play_round(event)
    await event.do("withdraw", entrant="bo")
    if entrants == 2:  # or there would be nobody left to play
        await event.do("reinstate", entrant="bo")
    for _ in range(rounds - 1):
        await play_round(event)

    before = await scores(event)
    card = await event.get("bridge/scorecards/ana")
    standing = (played for played in card["rounds"] if not played["note"].startswith("cancelled"))
    own = next(each for played in standing for each in played["lines"])
    place = {key: own["line"][key] for key in ("match", "table", "board")}
    disaster = f"7NTXX {own['direction'][0]} -13"
    await event.do("correct_board", **place, result=disaster, replaces=own["line"]["result"], reason="Misread")
    await event.do("finish")

    final = await event.public.get("standings")
    assert before["ana"] == max(before.values())
    assert (await scores(event))["ana"] < before["ana"]
    assert final["rows"] == (await event.get("standings"))["rows"]
    assert (len(final["rows"]), len(card["rounds"]) >= rounds) == (entrants, True)
    assert (await event.refused("record_board", **place, result="pass"))["code"] == "finished"
    seated = {at[seat]["entrant"] for at in (await event.get("bridge/seating"))["tables"] for seat in ("ns", "ew")}
    assert ("bo" in seated) == (entrants == 2)


@pytest.mark.parametrize(("odd_field", "pools"), [("sit_out", 3 * 20 + 12), ("triple", 2 * 20 + 30)])
async def test_an_odd_swiss_field_shares_out_the_same_vps_in_every_round(server, odd_field, pools):
    event = await server.tournament("bridge-swiss-teams", 7, rules={"boards": 4, "rounds": 2, "odd_field": odd_field})
    await event.do("pair_round")
    assert ("play a triple" in str(await event.get("draft"))) == (odd_field == "triple")
    await play_round(event)
    await play_round(event)

    assert sum((await scores(event.public)).values()) == pytest.approx(2 * pools)


async def test_two_teams_of_eight_are_set_up_from_realbridges_file(server):
    event = await server.tournament("bridge-big-teams", rules={"boards": 16})
    await event.do("load_big_teams", config=real_file("bridge/teams-of-8.json").read_text(encoding="utf-8"))
    await event.play_round("20-0")
    await event.play_round("5-5")
    await event.do("finish")

    rows = (await event.public.get("standings"))["rows"]
    assert [(row["name"], row["score"]) for row in rows] == [("Home", 23.78), ("Away", 16.22)]
    assert [at["ns"]["four"] for at in (await event.get("bridge/seating"))["tables"][:4]] == [
        *("Home A", "Away A", "Home B", "Away B")
    ]


async def test_practice_is_played_at_named_tables_and_counts_those_used(one_server):
    event = await one_server.tournament("bridge-practice")
    await event.do([{"type": "add_table", "name": name} for name in ("Beginners", "Window")])
    await event.start_round()
    await event.do("add_table", name="Late")
    await event.do("record_board", table=3, board=20, result="pass")
    await event.do("correct_board", table=3, board=20, result="1NT N =", reason="Misread")
    await event.do([{"type": "withdraw", "entrant": "1"}, {"type": "mark_not_played"}, {"type": "finish"}])

    seating = await event.public.get("bridge/seating")
    assert ([at["name"] for at in seating["tables"]], seating["tables_used"]) == (["Beginners", "Window", "Late"], 1)
    assert {row["rank"] for row in (await event.get("standings"))["rows"]} == {None}


async def test_a_tables_link_tells_whoever_has_kept_it_nothing_of_the_boards_being_played(one_server):
    event = await one_server.tournament("bridge-mitchell", 6, rules={"boards": 2, "travelling_boards": True})
    await event.start_round()
    table = await event.link("scorer", table=1)
    await table.do("record_board", board=1, result="4S N =")
    await event.do("record_board", table=2, board=3, result="4S N =")

    async def results(number):
        return [line.get("result") for line in (await table.get(f"bridge/tables/{number}"))["lines"]]

    assert (await results(1), await results(2)) == ([None, None], [None, None])
    await table.do("record_board", board=2, result="pass")
    assert await results(1) == [None, None]


async def test_bridge_routes_refuse_another_sport(one_server):
    event = await one_server.tournament("chess-monrad", 2)

    assert (await event.problem("GET", "bridge/seating"))["code"] == "not_bridge"
