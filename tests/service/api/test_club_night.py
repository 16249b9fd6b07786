"""A Monrad evening through the HTTP API, on both stores."""

import pytest

SEVEN = [{"entrant": str(number), "name": f"Player {number}"} for number in range(1, 8)]


async def table(t, **query):
    """Each row as rank, entrant, points, Buchholz less the worst opponent, and wins."""
    rows = (await t.get("standings", **query))["rows"]
    return [
        (r["rank"], int(r["entrant"]), r["score"], r["tiebreaks"]["buchholz"], r["tiebreaks"]["wins"]) for r in rows
    ]


async def pairings(t):
    return ["-".join(match["sides"]) for match in await t.start_round()]


def result(match, text):
    return {"type": "record_result", "match": match, "result": text}


async def scores(t):
    return {row["entrant"]: row["score"] for row in (await t.get("standings"))["rows"]}


async def test_the_worked_monrad_example_round_by_round(server):
    t = await server.tournament(entrants=SEVEN, rules={"rounds": 4})

    assert await pairings(t) == ["2-1", "4-3", "6-5", "7"]
    first = await t.do([result("1.1", "0-1"), {"type": "postpone", "match": "1.2"}, result("1.3", "1-0")])
    after_one = [
        (1, 1, 1, 0, 1), (1, 6, 1, 0, 1), (3, 7, 1, 0, 0), (4, 3, 0.5, 0, 0), (4, 4, 0.5, 0, 0),
        (6, 2, 0, 0, 0), (6, 5, 0, 0, 0),
    ]  # fmt: skip
    assert await table(t) == after_one
    assert (await t.get("standings"))["provisional"]

    assert await pairings(t) == ["1-6", "3-7", "2-4", "5"]
    await t.do([{"type": "adjourn", "match": "2.1"}, result("2.2", "1-0"), result("2.3", "0-1"), result("1.2", "0-1")])
    assert await table(t) == [
        (1, 1, 2, 2, 1), (1, 6, 2, 2, 1), (3, 3, 2, 1, 2), (4, 4, 1, 2, 1), (5, 5, 1, 2, 0), (5, 7, 1, 2, 0),
        (7, 2, 0, 2, 0),
    ]  # fmt: skip

    await t.do("withdraw", entrant="3")
    assert await pairings(t) == ["4-1", "7-6", "5-2"]
    await t.do([result("3.1", "1-0"), result("3.2", "1/2-1/2"), result("3.3", "0-1"), result("2.1", "1-0")])
    assert await table(t) == [
        (1, 4, 2, 4, 2), (2, 1, 2, 3.5, 2), (2, 3, 2, 3.5, 2), (4, 6, 1.5, 3.5, 1), (5, 7, 1.5, 3.5, 0),
        (6, 2, 1, 4, 1), (7, 5, 1, 2.5, 0),
    ]  # fmt: skip

    await t.do("enter", entrant="8", name="Player 8")
    assert await pairings(t) == ["7-1", "6-4", "8-5", "2"]
    await t.do([result("4.1", "1/2-1/2"), result("4.2", "1-0"), result("4.3", "0-1"), {"type": "finish"}])
    assert await table(t.public) == [
        (1, 1, 2.5, 6.5, 2), (2, 6, 2.5, 6.5, 2), (3, 4, 2, 7, 2), (4, 7, 2, 7, 0), (5, 2, 2, 6.5, 1),
        (6, 5, 2, 4.5, 1), (7, 3, 2, 4, 2), (8, 8, 0, 2, 0),
    ]  # fmt: skip
    assert (await t.get("standings"))["status"] == "final"

    assert await table(t, at=first["position"]) == after_one
    as_known_now = {entrant: points for _, entrant, points, *_ in await table(t, after_round=1)}
    assert (as_known_now[3], as_known_now[4]) == (1, 0)


async def test_pairing_too_early_names_the_open_table_and_an_override_is_recorded(server):
    t = await server.tournament(entrants=8)
    await t.start_round()
    await t.do([result(match, "1-0") for match in ("1.1", "1.2", "1.4")])

    problem = await t.refused("pair_round")
    assert problem["status"] == 409
    assert "table 3" in problem["detail"]

    await t.do("pair_round", force=True)
    paired = [each for each in (await t.get("events"))["events"] if each["type"] == "round_paired"]
    assert paired[-1]["event"]["assumed"] == ["1.3"]


async def test_nobody_has_a_second_bye_while_another_could_take_a_first(server):
    t = await server.tournament(entrants=5, rules={"rounds": 5})
    byes = []
    for _ in range(5):
        for match in await t.start_round():
            if len(match["sides"]) == 1:
                byes += match["sides"]
            else:  # the earlier in the alphabet wins, so Ed loses every game
                await t.do(result(match["match"], "1-0" if match["sides"] == sorted(match["sides"]) else "0-1"))

    assert sorted(byes) == ["ana", "bo", "cy", "di", "ed"]


@pytest.mark.parametrize("leaving", [["ana", "bo", "cy", "di"], ["ana", "bo", "cy"]])
async def test_too_few_players_are_not_paired_and_the_played_round_stands(server, leaving):
    t = await server.tournament(entrants=4)
    await t.play_round()
    await t.do([{"type": "withdraw", "entrant": entrant} for entrant in leaving])
    before = await t.get("rounds/1")

    assert "too few" in (await t.refused("pair_round"))["detail"].lower()
    assert await t.get("rounds/1") == before
    assert (await t.problem("GET", "draft"))["status"] == 404


async def test_cancelling_a_round_takes_back_its_bye_too_and_the_log_keeps_it(server):
    t = await server.tournament(entrants=3)
    await t.play_round()
    await t.do("cancel_round", reason="Wrong list of players")

    assert [(row["score"], row["played"]) for row in (await t.get("standings"))["rows"]] == [(0, 0)] * 3
    logged = [each["type"] for each in (await t.get("events"))["events"]]
    assert logged[-3:] == ["round_published", "result_recorded", "round_cancelled"]
    again = await t.start_round()
    assert [(match["match"], match["sides"]) for match in again] == [("1.3", ["bo", "ana"]), ("1.4", ["cy"])]


async def test_a_game_not_started_has_no_score_and_counts_for_nothing(server):
    t = await server.tournament(entrants=2)
    (match,) = await t.start_round()

    assert (match["status"], match["result"], match["points"]) == ("pending", None, None)
    assert [(row["score"], row["played"]) for row in (await t.public.get("standings"))["rows"]] == [(0, 0)] * 2


async def test_every_view_puts_the_better_buchholz_first(server):
    t = await server.tournament(entrants=["Abe", "Bo", "Cy", "Zoe", "Ed", "Flo"])
    await t.play_round("1-0", [["abe", "bo"], ["zoe", "cy"], ["ed", "flo"]])
    await t.play_round(["1-0", "1-0", "1/2-1/2"], [["abe", "flo"], ["zoe", "ed"], ["bo", "cy"]])
    # Both have 2. Zoe's best opponent, Ed, has 1, and Abe's, Bo, has ½.

    for view in ("standings", "crosstable"):
        assert [(row["rank"], row["entrant"]) for row in (await t.public.get(view))["rows"][:2]] == [
            (1, "zoe"),
            (2, "abe"),
        ]
    assert [(await t.public.get(f"entrants/{each}"))["row"]["rank"] for each in ("zoe", "abe")] == [1, 2]


async def test_a_second_result_for_a_table_shows_the_first_and_only_a_correction_replaces_it(server):
    t = await server.tournament(entrants=8)
    await t.start_round()
    scorer = await t.link("scorer")
    await scorer.do(result("1.3", "1-0"))

    problem = await scorer.refused(result("1.3", "0-1"))
    assert problem["status"] == 409
    assert "1-0" in problem["detail"]

    await t.do("correct_result", match="1.3", result="0-1", reason="Score sheet", replaces="1-0")
    events = (await t.get("events"))["events"][-2:]
    assert [(each["by"], each["event"]["result"]) for each in events] == [("Scorer", "1-0"), ("Organiser", "0-1")]
    assert (await t.get("matches/1.3"))["result"] == "0-1"


async def test_eleven_withdrawn_by_mistake_come_back_with_their_seeds_and_results(server):
    t = await server.tournament(entrants=12)
    await t.play_round()
    entrants, rows = (await t.get("entrants"))["entrants"], (await t.get("standings"))["rows"]
    eleven = [each["entrant"] for each in entrants[1:]]

    await t.do([{"type": "withdraw", "entrant": each} for each in eleven])
    await t.do([{"type": "reinstate", "entrant": each} for each in eleven])

    assert (await t.get("entrants"))["entrants"] == entrants
    assert (await t.get("standings"))["rows"] == rows
    assert len(await t.play_round()) == 6
    assert sum((await scores(t)).values()) == 12


async def test_awkward_names_come_back_unchanged_and_a_line_break_is_cleaned(server):
    names = ["O'Neil", "Müller, Zoë", "<b>A&B</b>", "李娜"]
    t = await server.tournament(entrants=[*names, "Two\r\nLines"])
    await t.start_round()

    for view, key in [("standings", "rows"), ("entrants", "entrants"), ("rounds/1/by-name", "rows")]:
        assert {row["name"] for row in (await t.public.get(view))[key]} == {*names, "Two Lines"}
    for row in (await t.get("standings"))["rows"]:
        assert (await t.get(f"entrants/{row['entrant']}"))["entrant"]["name"] == row["name"]
