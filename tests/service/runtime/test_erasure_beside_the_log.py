"""An erasure reaches the bin, the names of screens, and logos."""

import io

import pytest
from PIL import Image, PngImagePlugin

from roundbook.service.offline import TournamentFile
from roundbook.service.store.errors import unreachable
from tests.support.stores import files_holding
from tests.support.writing import eventually

NAME = "Xanthippe Quïrk"


def svg(text):
    return f'<svg xmlns="http://www.w3.org/2000/svg"><text>{text}</text></svg>'.encode()


def png(author):
    notes, saved = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("Author", author)
    Image.new("RGB", (4, 4)).save(saved, "PNG", pnginfo=notes)
    return saved.getvalue()


async def test_erasing_everywhere_reaches_a_tournament_in_the_bin(database, start_server, request):
    server = await start_server(database)
    player = (await server.post("players", {"name": NAME}))["player"]
    t = await server.tournament(entrants=["Bo"])
    await t.do("enter", player=player)
    await t.play_round()
    receipt, link = (await t.get("moment"))["receipt"], await t.link("scorer", NAME)
    await server.ok("PUT", "screens/xanthippe-quirk", json={"slots": [{"tournament": t.id}]})
    await server.ok("DELETE", f"tournaments/{t.id}")
    binned = await server.get("bin")

    erased = await server.post(f"players/{player}/erase", {})

    assert erased == {"tournaments": [t.id], "left": []}
    assert await server.get("bin") == binned
    assert files_holding("anthippe", database, request) == []
    await server.post(f"bin/{binned['tournaments'][0]['entry']}/restore", {})
    archive = (await t.request("GET", "archive")).content
    assert b"anthippe" not in archive
    assert {row.name for row in TournamentFile(archive).standings().rows} == {"Bo", "Entrant 2"}
    assert (await t.get("moment", at=int(receipt.split("-")[0])))["receipt"] == receipt
    assert (await link.get("me"))["name"] == "Erased"


async def test_an_erasure_that_was_cut_off_after_its_own_tournament_is_finished_by_the_retry(one_server, monkeypatch):
    player = (await one_server.post("players", {"name": NAME}))["player"]
    here, there = await one_server.tournament(), await one_server.tournament()
    for t in (here, there):
        await t.do("enter", entrant="x", player=player)
    erase = {"type": "erase", "entrant": "x"}

    async def away():
        raise unreachable("connection lost")

    with monkeypatch.context() as patched:
        patched.setattr(one_server.service.register, "refresh", away)
        assert (await here.request("POST", "commands", json=erase, key="once")).status_code == 503
    await here.do(erase, key="once")

    assert (await one_server.request("GET", f"players/{player}")).status_code == 404
    assert "anthippe" not in (await there.request("GET", "archive")).text


async def test_a_screen_that_is_named_after_them_gets_a_number_on_every_replica(database, start_server, request):
    server = await start_server(database)
    t = await server.tournament(entrants=[{"entrant": "x", "name": NAME}])
    for name in ("xanthippe-quirk-tv", "quirkxanthippe", "screen-1"):
        await server.ok("PUT", f"screens/{name}", json={"slots": [{"tournament": t.id}]})
    link = await server.link("viewer", "Screen xanthippe-quirk-tv", screen="xanthippe-quirk-tv")
    await server.link("viewer", "Old", screen="quirkxanthippe")
    await server.ok("DELETE", "screens/quirkxanthippe")
    replica = (await start_server(database)).service.tournaments.side_table("screens", dict)

    ack = await t.do("erase", entrant="x")

    assert "is now screen-2" in ack["warnings"][0]
    assert [each["name"] for each in (await server.get("screens"))["screens"]] == ["screen-1", "screen-2"]
    assert (await t.using(link.token).get("me"))["role"] == "viewer"
    assert files_holding("anthippe", database, request) == []
    await eventually(lambda: [name for name, _ in replica.items()] == ["screen-1", "screen-2"])


@pytest.mark.parametrize("picture", [svg, png])
@pytest.mark.parametrize(("text", "status"), [(f"By {NAME}", 404), ("Quirk Cup", 200)])
async def test_a_logo_goes_if_it_holds_their_name(one_server, picture, text, status):
    t = await one_server.tournament(entrants=[{"entrant": "x", "name": NAME}])
    await t.ok("PUT", "logo", content=picture(text))

    await t.do("erase", entrant="x")

    assert (await t.request("GET", "logo")).status_code == status
