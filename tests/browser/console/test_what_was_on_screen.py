"""A phone records what it showed, or nothing."""

from playwright.async_api import expect

from tests.support.console import logged, press, shows, table_phone


async def paired_again_after_an_undo(tournament):
    """Match 1.1 goes from Ana against Bo to Ana against Cy."""
    await tournament.do("undo", position=(await tournament.get())["position"])
    assert (await tournament.start_round([["ana", "cy"], ["bo", "di"]]))[0]["match"] == "1.1"


async def test_an_entry_that_waited_is_refused_once_its_match_id_has_gone_to_other_players(one_server, open_page):
    tournament = await one_server.tournament(entrants=4)
    await tournament.start_round([["ana", "bo"], ["cy", "di"]])
    phone = await table_phone(open_page, tournament, 1)
    await phone.route("**/commands", lambda route: route.abort())
    await press(phone, "Bo won")
    await press(phone, "Yes, send it")
    await shows(phone, "Not sent yet")

    await paired_again_after_an_undo(tournament)
    await phone.unroute("**/commands")
    await shows(phone, "Not recorded")
    await shows(phone, "Play at this table has moved on")
    assert await logged(tournament, "result_recorded") == []


async def test_a_live_score_does_not_pass_to_the_next_match_with_its_id(one_server):
    tournament = await one_server.tournament("badminton-swiss", entrants=4)
    await tournament.start_round([["ana", "bo"], ["cy", "di"]])
    rally = {"type": "score", "side": 0, "sides": ["ana", "bo"]}
    await tournament.post("live/1.1", rally)

    await paired_again_after_an_undo(tournament)
    assert (await tournament.get("live/1.1"))["gains"] == []
    assert (await tournament.problem("POST", "live/1.1", json=rally))["code"] == "sides_differ"


async def test_a_bridge_phone_leaves_a_board_that_was_not_played_and_goes_back_only_if_asked(one_server, open_page):
    tournament = await one_server.tournament("bridge-mitchell", entrants=6, rules={"boards": 2})
    await tournament.start_round()
    before = await table_phone(open_page, tournament, 1)
    await shows(before, "Board 1")
    lines = [(1, 1), (2, 1), (2, 2), (3, 1), (3, 2)]
    await tournament.do([{"type": "record_board", "table": at, "board": n, "result": "pass"} for at, n in lines])
    await tournament.start_round()

    await shows(before, "has moved on")
    await expect(before.get_by_role("button", name="Passed out")).to_have_count(0)
    after = await table_phone(open_page, tournament, 1)
    await expect(after.get_by_role("heading", name="Board 3")).to_be_visible()
    await press(after, "Passed out")
    async with after.expect_request("**/commands") as sent:
        await press(after, "Yes, send it")
    line = (await sent.value).post_data_json
    assert (line["round"], line["match"], line["board"]) == (2, "2.1", 3)

    await press(before, "Finish round 1")
    await press(before, "Not played")
    await press(before, "Yes, send it")
    await shows(before, "Sent.")
    assert (await tournament.get("matches/1.1"))["status"] == "finished"
    await expect(after.get_by_role("button", name="Finish round 1")).to_have_count(0)


async def test_a_bridge_line_is_refused_for_another_round_or_pair_than_it_names(one_server):
    tournament = await one_server.tournament("bridge-round-robin", entrants=4)
    await tournament.start_round()
    sitting = (await tournament.get("bridge/tables/1"))["sitting"]
    line = {"match": sitting["match"], "table": 1, "board": sitting["boards"][0], "result": "pass"}
    pair = sitting["ns"]["pair"]
    assert (await tournament.refused("report_board", **line, round=2))["code"] == "wrong_round"
    assert (await tournament.refused("report_board", **line, ns_pair=3 - pair))["code"] == "sides_differ"
    await tournament.do("report_board", **line, round=1, ns_pair=pair)
