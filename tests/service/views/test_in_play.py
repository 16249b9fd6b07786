"""What is in play, as a program reads it."""


async def test_open_matches_of_every_round_and_section_are_listed(one_server):
    tournament = await one_server.tournament("chess-round-robin", entrants=4)
    for sides in ([["ana", "bo"], ["cy", "di"]], [["ana", "cy"], ["bo", "di"]]):
        await tournament.start_round(sides)
    await tournament.do("record_result", match="1.2", result="1-0")
    await tournament.do("add_section", section="minor", name="Minor", preset="chess-monrad")
    minor = [{"type": "enter", "name": "Ed"}, {"type": "enter", "name": "Flo"}, {"type": "pair_round"}]
    await tournament.do([{**each, "section": "minor"} for each in [*minor, {"type": "publish_round"}]])

    async def listed(path, **query):
        matches = (await tournament.public.get(path, **query))["matches"]
        return [(each["section"], each["match"], each["now"]) for each in matches]

    everything = [("main", "1.1", True), ("main", "2.1", False), ("main", "2.2", False), ("minor", "1.1", True)]
    assert await listed("in-play") == await listed("topic", name="in-play") == everything
    assert await listed("in-play", section="minor") == everything[3:]
    assert [(await tournament.get(f"rounds/{which}"))["round"] for which in ("current", "latest")] == [1, 2]
    assert (await tournament.get("topic", name="table:1"))["match"] == "1.1"
