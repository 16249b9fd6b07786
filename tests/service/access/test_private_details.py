"""A tournament's details and its entrants' categories are public only where that is meant."""

from tests.service.access.test_leaks import everything_readable, holding

CATEGORIES = [
    {"name": "Juniors", "born_from": 2008},
    {"name": "Women", "sex": "w"},
    {"name": "Low", "max_rating": 1500},
]
FIELD = [
    {"name": "Ana", "rating": 2000},
    {"name": "Bo", "rating": 1400},
    {"name": "Cy", "born": "2012", "sex": "w", "rating": 1600, "categories": ["Wheelchair"]},
    {"name": "Di", "rating": 1700},
]


async def categories(reader):
    return {each["name"]: each["categories"] for each in (await reader.get("entrants"))["entrants"]}


async def test_no_outlet_gives_a_detail_or_a_category_that_was_only_noted_down(one_server):
    about = {"place": "Town Hall", "wifi": "hunter2"}
    t = await one_server.tournament("chess-monrad", FIELD, about=about)
    await t.play_round("1-0")

    public = await everything_readable(one_server, t, t.public)

    assert holding(public, ["hunter2", "Wheelchair"]) == []
    assert (await t.public.get())["about"] == {"place": "Town Hall"}
    assert (await t.get())["about"] == about
    await t.do("change_rules", rules={"public_about": ["wifi"]})
    assert (await t.public.get())["about"] == {"wifi": "hunter2"}


async def test_a_category_of_age_or_sex_is_private_until_the_organiser_names_it(one_server):
    t = await one_server.tournament("chess-monrad", FIELD, rules={"categories": CATEGORIES})
    position = (await t.get())["position"]

    assert await categories(t.public) == {"Ana": [], "Bo": ["Low"], "Cy": [], "Di": []}
    assert (await t.public.get())["categories"] == ["Low"]
    assert (await t.public.problem("GET", "standings?category=Juniors"))["code"] == "unknown_category"
    assert [each.get("type") for each in (await t.public.get("events"))["events"][1:]] == [None] * 4

    shown = {"public_categories": ["Juniors"], "public_fields": ["sex"]}
    assert (await (await t.link("director")).refused("change_rules", rules={"public_categories": ["*"]}))[
        "status"
    ] == 403
    await t.do("change_rules", rules=shown)
    assert await categories(t.public) == {"Ana": [], "Bo": [], "Cy": ["Juniors", "Women"], "Di": []}
    then = await t.public.get("standings", at=position)
    assert (await t.public.problem("GET", f"standings?category=Low&at={then['position']}"))["status"] == 404


async def test_the_public_prize_list_names_the_winner_of_a_private_category_but_not_its_members(one_server):
    prizes = [{"title": "Best junior", "category": "Juniors", "amount": 10}]
    t = await one_server.tournament("chess-monrad", FIELD, rules={"categories": CATEGORIES, "prizes": prizes})
    await t.play_round("1-0")

    (award,) = (await t.public.get("prizes"))["awards"]

    assert [each["name"] for each in award["winners"]] == ["Cy"]
    assert (await categories(t.public))["Cy"] == []
    assert (await t.public.problem("GET", "standings?category=Juniors"))["code"] == "unknown_category"
