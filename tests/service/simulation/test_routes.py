from xml.etree import ElementTree

import pytest


async def test_a_small_field_is_simulated_as_it_would_be_played(one_server):
    advice = await one_server.get("simulation", players=4, slope=0.5, formats="random-3-rounds,swiss-1-loss")

    assert [(each["win_percent"][0], each["mean_rounds"]) for each in advice["formats"]] == [(100, 3), (100, 2)]
    assert "Swiss, out at 1 loss" in advice["verdict"]


async def test_a_tournaments_advice_goes_by_its_ratings_and_can_be_a_chart(one_server):
    t = await one_server.tournament(entrants=[{"name": "Ana", "rating": 1600}, {"name": "Bo", "rating": 2000}])
    director = await t.link("director")

    (found,) = (await director.get("simulation", formats="swiss-1-round"))["formats"]
    chart = await director.request("GET", "simulation", params={"formats": "swiss-1-round", "format": "svg"})

    assert found["win_percent"][0] == pytest.approx(1000 / 11, abs=4 * found["win_percent_error"][0])
    assert chart.headers["content-type"].startswith("image/svg+xml")
    assert f"{found['win_percent'][0]:.2f} %" in "".join(ElementTree.fromstring(chart.content).itertext())


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ({"players": 1}, "bad_field"),
        ({"players": 10**9}, "bad_field"),
        ({"players": 8, "slope": "nan"}, "bad_field"),
        ({"players": 8, "formats": "ladder"}, "bad_format"),
        ({"players": 2000, "formats": "swiss-100-rounds,swiss-99-rounds"}, "simulation_too_large"),
        ({"players": 8, "formats": ",".join(f"swiss-{n}-rounds" for n in range(1, 14))}, "simulation_too_large"),
    ],
)
async def test_a_question_that_is_wrong_or_too_large_is_refused(one_server, query, code):
    assert (await one_server.problem("GET", "simulation", params=query))["code"] == code


async def test_only_officials_may_spend_the_services_time_on_it(one_server):
    t = await one_server.tournament(entrants=4)

    assert (await one_server.public.problem("GET", "simulation", params={"players": 8}))["status"] == 401
    assert (await (await t.link("scorer")).problem("GET", "simulation"))["status"] == 403
