"""Same as last week, and the poster and table cards that serve every week."""

from datetime import UTC, datetime, timedelta

import pytest

from roundbook.domain.catalog import PRESETS
from roundbook.domain.model.messages import Context, Role
from roundbook.service.club.repeats import sealed_copy
from roundbook.service.store.ledger import from_records
from tests.support.chance import history_of
from tests.support.seasons import evening, fresh, series_of

UUID = "00000000-0000-4000-8000-000000000000"
RESULT = {"type": "record_result", "match": "1.1", "result": "1-0"}


async def repeated(server, old, **more):
    return server.open((await server.post("repeats", {"tournament": old.id, **more}))["id"])


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_preset_is_repeated_with_its_rules_and_field_and_none_of_its_play(preset):
    old = history_of(preset, 1).tournament
    context = Context(now=old.time, seed=0, actor="organiser", role=Role.ORGANISER)

    new = (await from_records(UUID, sealed_copy(old, "Again", "2027-03-14", True, context, UUID))).history.state

    assert new.rules.document == old.first.rules.document
    assert [(e.person, e.rating) for e in new.roster()] == [(e.person, e.rating) for e in old.first.roster()]
    assert not new.rounds
    assert not any(each.withdrawn or each.byes or each.present for each in new.roster())


async def test_a_repeat_keeps_the_setup_the_look_and_what_is_hidden_and_joins_the_series(server):
    rules = {"prizes": [{"title": "First", "amount": 20}], "round_times": ["2020-01-06 19:00"]}
    about = {"place": "The hall", "start_date": "2020-01-06", "end_date": "2020-01-06"}
    old = await server.tournament("badminton-swiss", 3, rules=rules, private=True, about=about)
    await old.do(
        "add_section", section="cup", name="Cup", preset="badminton-knockout", **{"from": {"section": "main", "top": 2}}
    )
    await old.do("set_courts", courts=["A", "B"], rest_minutes=5)
    await old.do("erase", entrant="cy")
    await old.ok("PUT", "look", json={"theme": "light"})
    await old.ok("PUT", "public-delay", json={"delay": 900})
    series, scorer = (
        await series_of(server, {"tournament": old.id, "section": "cup", "weight": 2}),
        await old.link("scorer"),
    )
    asked = {"tournament": old.id, "day": "2020-01-13", "entrants": True}

    made = await server.post("repeats", asked, key=old.id)

    assert await server.post("repeats", asked, key=old.id) == made
    new = server.open(made["id"])
    overview = await new.get()
    assert (overview["private"], overview["about"]) == (True, {"place": "The hall", "start_date": "2020-01-13"})
    assert overview["rules"] == (await old.get())["rules"] | {"round_times": []}
    assert [each["name"] for each in (await new.get("entrants"))["entrants"]] == ["Ana", "Bo"]
    assert [each["name"] for each in (await new.get("sections"))["sections"]] == ["Main", "Cup"]
    assert (await new.get("schedule"))["settings"] == (await old.get("schedule"))["settings"]
    assert ((await new.get("look"))["theme"], await new.get("public-delay")) == ("light", {"delay": 900})
    assert (await server.get(series))["tournaments"][1:] == [{"tournament": new.id, "section": "cup", "weight": 2}]
    assert (await new.using(scorer.token).problem("GET"))["status"] == 403
    assert new.id not in str(await server.public.problem("GET", f"weekly/{made['weekly']}"))


async def test_a_card_printed_once_scores_its_own_table_in_the_evening_that_is_on(server):
    first = await server.tournament(entrants=4, rules={"rounds": 1})
    weekly, screen = f"weekly/{(await server.post('weekly', {'tournament': first.id}))['name']}", fresh("screen")
    code = (await server.post(f"{weekly}/cards", {"tables": [1]}))["cards"][0]["code"]
    await server.ok("PUT", f"screens/{screen}", json={"slots": [{"tournament": first.id}]})

    async def on():
        scan = await server.public.post(f"{weekly}/scans", {"code": code})
        shown = (await server.public.get(f"screens/{screen}/pulse"))["slots"][0]["tournament"]
        assert scan["tournament"] == shown == (await server.public.get(weekly))["tournament"]
        return server.open(shown).using(scan["token"])

    await first.start_round()
    second = await repeated(server, first, entrants=True)
    await repeated(server, second, day=str(datetime.now(UTC).date() + timedelta(days=7)))
    last_week = await on()
    assert last_week.id == first.id
    await last_week.do(RESULT)
    await first.do([RESULT | {"match": "1.2"}, {"type": "finish"}])
    await second.start_round()

    this_week = await on()

    assert this_week.id == second.id
    assert (await second.using(last_week.token).refused(RESULT))["status"] == 403
    assert (await second.using(code).refused(RESULT))["status"] == 401
    assert (await this_week.refused(RESULT | {"match": "1.2"}))["status"] == 403
    await this_week.do(RESULT)
    await server.ok("DELETE", f"{weekly}/cards")
    assert (await this_week.refused(RESULT))["code"] == "link_revoked"
    assert (await server.public.problem("POST", f"{weekly}/scans", json={"code": code}))["code"] == "unknown_card"


async def test_a_card_gives_nothing_between_evenings_or_once_its_link_is_revoked(one_server):
    old = await evening(one_server, "Ana", "Bo")
    weekly = f"weekly/{(await one_server.post('weekly', {'tournament': old.id}))['name']}"
    scan = {"code": (await one_server.post(f"{weekly}/cards", {"tables": [1]}))["cards"][0]["code"]}
    assert (await one_server.public.problem("POST", f"{weekly}/scans", json=scan))["code"] == "finished"
    new = await repeated(one_server, old)
    await one_server.public.post(f"{weekly}/scans", scan)

    await new.ok("DELETE", f"links/{(await new.get('links'))['links'][0]['id']}")

    again = await one_server.public.post(f"{weekly}/scans", scan)
    assert (await new.using(again["token"]).refused(RESULT))["code"] == "link_revoked"
