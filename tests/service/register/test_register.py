"""The register, through the API of a real service."""

import asyncio

import pytest
from click.testing import CliRunner

from roundbook.service.cli.main import main
from roundbook.service.register.book import Book
from roundbook.service.register.intake import read_list
from roundbook.service.register.matching import Matcher
from roundbook.service.register.register import Register
from roundbook.service.store import backup
from roundbook.service.store.errors import unreachable
from roundbook.service.store.sqlite import SqliteStore
from tests.support.fide_list import as_text, rated, zipped

MEMBERS = """Name,Member no,Rating,Club,Born,Email
Ana Lind,17,1810,North,1990-04-23,ana@example.org
Bo Berg,18,1650,North,,
Jörg Müller,19,,South,,
"""


async def imported(server, text, **query):
    return await server.ok("POST", "players/imports", content=text, params=query)


async def found(client, query):
    return (await client.get("players", q=query))["players"]


async def id_of(server, query):
    (player,) = await found(server, query)
    return player["player"]


def taken(*lists):
    """What happens to each row of the last list, once those before it have been imported."""
    matcher = Matcher(Book())
    for text in lists:
        decisions = matcher.take(read_list(text.encode(), None).people, update=True)
    return [each.what for each in decisions]


@pytest.mark.parametrize(
    ("before", "then", "expected"),
    [
        ("Name,ID\nAna Lind,17", "Name,ID\nAna Moe,017", "changed"),
        ("Name,ID\nAna Lind,17", "Name,ID\nAna Lind,18", "added"),
        ("Name,ID\nAna Lind,17", "Name,ID\nBo Berg,17", "skipped"),
        ("Name,Club\nAna Lind,North", "Name,Club\nAna Lind,South", "added"),
        ("Name,Rating\nAna Lind,1500", "Name,Rating\nAna Lind,1510", "changed"),
        ("Name,Born\nAna Lind,1990-04-23", 'Name,Born\n"Lind, Ana",1990', "known"),
        ("Name,Rating\nAna Lind,1500\nAna Lind,1900", "Name,Rating\nAna Lind,1900\nAna Lind,1500", "known known"),
        ("Name,Rating\nAna Lind,1500\nAna Lind,1900", "Name,Rating\nAna Lind,1700", "skipped"),
        ("Name,Rating\nAna Lind,1500", "Name,ID\nAna Lind,1\nAna Lind,2", "added added"),
        ("Name,Member no,FIDE ID\nAna Lind,17,1700001", "Name,FIDE ID\nAna Lind,1700001", "known"),
    ],
)
def test_who_is_one_person(before, then, expected):
    assert taken(before, then) == expected.split()


async def test_a_clubs_year(start_server, database, tmp_path):
    """One story for each database, since starting a service is what costs."""
    server = await start_server(database)
    assert (await imported(server, MEMBERS, preview=True))["added"] == 3
    assert await found(server, "") == []
    await imported(server, MEMBERS)
    assert (await imported(server, MEMBERS))["known"] == 3
    ana, bo = await id_of(server, "lin"), await id_of(server, "18")
    assert await id_of(server, "mueller") == await id_of(server, "MUL jor")
    assert (await server.problem("POST", "players", json={"name": "Cy", "member_id": "017"}))["code"] == "number_taken"

    # Entering fills in the details, and the public learns nothing of the register.
    january, pairs = await server.tournament(), await server.tournament("badminton-swiss")
    desk = await january.link("director")
    await desk.do([{"type": "enter", "player": ana}, {"type": "enter", "player": bo, "rating": 1700}])
    await january.play_round()
    entered = (await january.get("entrants"))["entrants"]
    assert [(each["name"], each["rating"], each["club"], each["member_id"]) for each in entered] == [
        ("Ana Lind", 1810, "North", "17"),
        ("Bo Berg", 1700, "North", "18"),
    ]
    assert "example.org" not in str([entered, await found(desk, "ana")])
    assert (await desk.refused("enter", player="nobody"))["code"] == "unknown_player"
    await pairs.do("enter", members=[{"player": ana}, {"player": bo}])
    (pair,) = (await pairs.get("entrants"))["entrants"]
    assert (pair["name"], pair["rating"]) == ("Ana Lind & Bo Berg", (1810 + 1650) / 2)
    assert (await found(desk, "ana"))[0]["partner"]["player"] == bo
    await server.ok("PATCH", f"players/{bo}", json={"rating": 1690})
    await pairs.post("rating-refresh", params={"source": "register"})
    (pair,) = (await pairs.get("entrants"))["entrants"]
    assert (pair["rating"], [each["rating"] for each in pair["members"]]) == (1750, [1810, 1690])
    for path in ("entrants", "people", "events", "standings", "log"):
        assert ana not in str([await january.public.get(path), await pairs.public.get(path)])

    # A merge can be taken back exactly, and another replica sees both.
    twin = (await server.post("players", {"name": "Anna Lindh", "title": "WFM", "rating": 1500}))["player"]
    before, replica = await found(server, ""), Register(server.service.register.store)
    merged = await server.post(f"players/{ana}/merge", {"other": twin})
    assert (merged["rating"], merged["title"], await id_of(server, "lindh")) == (1810, "WFM", ana)
    assert (await replica.refresh()).resolve(twin) == ana
    await server.post(f"players/{twin}/part")
    assert await found(server, "") == before
    assert (await replica.refresh()).resolve(twin) == twin

    # People who were typed in before there was a register are linked to it.
    old = await server.tournament(entrants=[{"name": "Lind, Ana", "member_id": "17"}, "Di Falk", "Ed / Flo"])
    await old.do("enter", name="Di Falk", club="East")
    intake = await server.post("players/from-tournaments", {"tournaments": [old.id]})
    assert (intake["added"], intake["known"]) == (2, 1)
    assert (await old.get("people"))["people"][0]["player"] == ana
    assert (await server.post("players/from-tournaments", {"tournaments": [old.id]}))["added"] == 0

    # Her export and her erasure find an entry that was undone, and leave a namesake alone.
    undone, other = await server.tournament(), await server.tournament(entrants=["Ana Lind"])
    await undone.do("undo", position=(await undone.do("enter", player=ana))["position"])
    await undone.do("enter", name="Gus")
    held = await server.get(f"players/{ana}/export")
    reached = {january.id, pairs.id, old.id, undone.id}
    assert {each["tournament"] for each in held["tournaments"]} == reached
    assert [each["tournament"] for each in held["maybe"]] == [other.id]
    assert held["records"][0]["contact"] == "ana@example.org"
    assert any("1-0" in line["text"] or "1–0" in line["text"] for each in held["tournaments"] for line in each["log"])
    await backup.back_up(server.service.register.store, tmp_path / "before")
    ack = await january.do("erase", entrant="1")
    assert len(ack["warnings"]) == 1
    for each in reached:
        archive = (await server.open(each).request("GET", "archive")).text
        assert "Lind" not in archive
        assert ana not in archive
    assert [each["player"] for each in await found(server, "lin")] == [twin]
    assert bo in [each.get("player") for each in (await pairs.get("people"))["people"]]
    assert (await other.get("entrants"))["entrants"][0]["name"] == "Ana Lind"

    # A backup holds the register, and restoring an older one does not bring her back into it.
    await backup.back_up(server.service.register.store, tmp_path / "after")
    await backup.back_up(
        server.service.register.store, tmp_path / "one", [(await server.service.tournaments.get(other.id)).uuid]
    )
    assert b"ana@example.org" not in (tmp_path / "after").read_bytes()
    assert b"Berg" not in (tmp_path / "one").read_bytes()
    await (copy := SqliteStore(tmp_path / "copy")).open()
    await backup.restore(tmp_path / "after", copy)
    await backup.restore(tmp_path / "before", copy, replace=True)
    restored = await Register(copy).refresh()
    await copy.close()
    assert (restored.get(ana), restored.get(bo).name) == (None, "Bo Berg")


async def loaded(server, content):
    status = await imported(server, content)
    while status["state"] == "loading":
        await asyncio.sleep(0.05)
        status = await server.get("players/fide")
    return status


async def test_fides_list_is_searched_entered_from_and_refreshed_from(one_server):
    server, weak = one_server, rated(1700002, "Zwimmer, Ulf", 1500, 40)
    await loaded(server, zipped("list.txt", as_text([weak, rated(1700001, "Zwirn, Uxue", 2105, 20)])))
    assert [each["name"] for each in await found(server, "zwi")] == ["Zwirn, Uxue", "Zwimmer, Ulf"]
    t = await server.tournament(entrants=[{"name": "Cy Dahl", "member_id": "1700002", "rating": 1200}, "Di"])
    await t.do("enter", player=await id_of(server, "uxu zwi"))

    assert (await loaded(server, as_text([weak])[:-60]))["state"] == "failed"
    assert len(await found(server, "zwi")) == 2
    await loaded(server, as_text([weak, rated(1700001, "Zwirn, Uxue", 2410, 10, Tit="IM")]))
    assert (await found(server, "1700001"))[0]["rating"] == 2410

    async def ratings():
        return [each.get("rating") for each in (await t.get("entrants"))["entrants"]]

    preview = await t.post("rating-refresh", params={"preview": True})
    assert [each["after"] for each in preview["changes"]] == [{"rating": 2410, "k": 10, "title": "IM"}]
    assert [each["name"] for each in preview["left_alone"]] == ["Cy Dahl", "Di"]
    assert await ratings() == [1200, None, 2105]
    done = await t.post("rating-refresh")
    assert await ratings() == [1200, None, 2410]
    await t.do("undo", position=done["position"])
    assert await ratings() == [1200, None, 2105]


async def test_an_organiser_of_one_tournament_erases_only_there(one_server):
    player = (await one_server.post("players", {"name": "Quentin Xu"}))["player"]
    t = await one_server.tournament()
    await t.do([{"type": "enter", "player": player}, {"type": "enter", "player": player}])
    await t.do("edit_entrant", entrant="2", name="Somebody Else")
    assert [each.get("player") for each in (await t.get("people"))["people"]] == [player, None]

    ack = await (await t.link("organiser")).do("erase", entrant="1")

    assert "stay in the register" in ack["warnings"][0]
    assert await id_of(one_server, "quentin xu") == player


async def test_a_replica_without_its_database_does_not_deny_a_player_whom_it_has_not_read(
    start_server, tmp_path, monkeypatch
):
    here, there = [await start_server(tmp_path / "db") for _ in range(2)]
    t = await there.tournament()
    known = (await there.post("players", {"name": "Ana Lind"}))["player"]
    new = (await here.post("players", {"name": "Bo Berg"}))["player"]

    async def away():
        raise unreachable("connection lost")

    monkeypatch.setattr(there.service.register.store, "register_revision", away)

    assert (await there.get(f"players/{known}"))["name"] == "Ana Lind"
    assert (await t.refused("enter", player=new))["status"] == 503
    for method, path in [("GET", ""), ("DELETE", ""), ("POST", "/erase")]:
        assert (await there.problem(method, f"players/{new}{path}", json={}))["status"] == 503


async def test_self_registration(start_server):
    server = await start_server()
    await server.post("players", {"name": "Ana Lind", "rating": 1810})
    t = await server.tournament(entrants=["Bo"])
    assert (await t.public.problem("POST", "sign-ups", json={"name": "Ana Lind"}))["code"] == "sign_up_closed"
    await t.ok("PUT", "sign-up", json={"mode": "check_in"})
    assert (await t.public.problem("POST", "sign-ups", json={"name": "Ana Lind"}))["code"] == "sign_up_closed"
    await t.ok("PUT", "sign-up", json={"mode": "enter"})

    bodies = [{"name": "lind ana"}, {"entrant": "bo"}, {"name": "Cy", "partner": "Di"}, {"name": "Rude Word"}]
    answers = [await t.public.post("sign-ups", body) for body in bodies]
    assert all(each.keys() == {"request", "status"} for each in answers)
    assert await t.public.post("sign-ups", bodies[0]) == answers[0]
    assert len((await t.get("entrants"))["entrants"]) == 1
    *wanted, rude = [each["request"] for each in answers]
    for request in wanted:
        await t.post(f"sign-ups/{request}/accept")
    await t.ok("DELETE", f"sign-ups/{rude}")

    field = [(each["name"], each.get("rating"), each["present"]) for each in (await t.get("entrants"))["entrants"]]
    assert field == [("Bo", None, True), ("Ana Lind", 1810, True), ("Cy & Di", None, True)]
    assert (await t.public.get(f"sign-ups/{rude}"))["status"] == "declined"
    assert (await t.problem("POST", f"sign-ups/{wanted[0]}/accept"))["code"] == "already_decided"

    await t.public.post("sign-ups", {"name": "Ed", "partner": "Ana Lind"})
    await t.do("erase", entrant=f"p-{wanted[0][:6]}")
    assert (await t.get("sign-ups"))["requests"] == []
    statuses = [(await t.public.request("POST", "sign-ups", json={"name": "Flo"})).status_code for _ in range(45)]
    assert 429 in statuses


async def test_the_command_line_imports_a_list_and_fides(one_server, tmp_path):
    (tmp_path / "members.csv").write_text("Name;Rating\nYlva Yxkull;1777\n", encoding="utf-8")
    (tmp_path / "list.txt").write_bytes(as_text([rated(1700009, "Yxkull, Yngve", 1999, 20)]))

    async def run(*arguments):
        given = ["players", *map(str, arguments), "--url", one_server.url, "--token", one_server.token]
        return (await asyncio.to_thread(CliRunner().invoke, main, given)).output

    assert "1 added" in await run("import", tmp_path / "members.csv")
    assert "Loaded FIDE's list" in await run("import", tmp_path / "list.txt")
    assert [line.split("\t")[3] for line in (await run("find", "yxk")).splitlines() if "\t" in line] == ["1777", "1999"]
