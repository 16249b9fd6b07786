"""Captains' line-ups and a league's calendar, through the service."""

import io
import zipfile
from datetime import UTC, date, datetime

from icalendar import Calendar

from tests.support.leagues import league

LINE_UP = {"match": "1.1", "entrant": "oaks", "players": {"A": ["Di Oak"], "B": ["Ed Oak"]}}


async def outlets(client, director):
    """All that a reader can fetch of the matches, and the files that a director hands out."""
    paths = ["rounds/1", "matches/1.1", "fixtures", "line-ups", "schedule", "people", "entrants/oaks", "calendar.ics"]
    paths += ["graphics/boards.json", "graphics/match.json", "graphics/pairings.json"]
    found = {path: await client.request("GET", path) for path in paths}
    for kind in ("pairings", "site"):
        found[kind] = await director.request("GET", f"exports/{kind}")
    assert {path for path, answer in found.items() if answer.status_code != 200} == set()
    site = zipfile.ZipFile(io.BytesIO(found.pop("site").content))
    return {path: answer.text for path, answer in found.items()} | {"site": site.read("round-1.html").decode()}


async def test_a_line_up_shows_in_no_outlet_until_it_is_published(one_server):
    tournament = await league(one_server, tie="swaythling")
    await tournament.do("set_courts", courts=["1", "2"])
    ours, theirs = [await tournament.link("viewer", team=team) for team in ("oaks", "elms")]
    readers = theirs, tournament.using(None), await tournament.link("scorer")

    async def naming(reader):
        return {path: text.count("Di Oak") for path, text in (await outlets(reader, tournament)).items()}

    before = [await naming(reader) for reader in readers]
    await ours.do("name_players", **LINE_UP)
    assert [await naming(reader) for reader in readers] == before
    assert (await theirs.get("events"))["events"][-1].get("body") is None
    for reader, shown in ((ours, True), (tournament, True), (theirs, False)):
        (match,) = (await reader.get("line-ups", match="1.1"))["matches"]
        assert (match["teams"][0]["sent"], match["teams"][0]["places"] is not None) == (True, shown)

    await tournament.do("publish_line_ups")
    now = await naming(theirs)
    changed = {path for path in now if now[path] > before[0][path]}
    assert changed >= {"rounds/1", "matches/1.1", "fixtures", "line-ups", "graphics/boards.json", "pairings", "site"}


async def test_a_captain_can_send_only_their_own_line_up_and_only_in_time(one_server):
    tournament = await league(one_server, tie="swaythling", line_ups="when_both_are_in")
    ours, theirs = [await tournament.link("viewer", team=team) for team in ("oaks", "elms")]
    assert (await theirs.refused("name_players", **LINE_UP))["code"] == "other_team"
    assert (await ours.refused("publish_line_ups"))["code"] == "forbidden"
    assert (await ours.refused("record_part", match="1.1", part=1, result="+-"))["code"] == "forbidden"
    assert (await (await tournament.link("viewer")).refused("name_players", **LINE_UP))["code"] == "role_too_low"
    await ours.do("name_players", **LINE_UP)
    await theirs.do("name_players", match="1.1", entrant="elms", players={"X": ["Bo Elm"]})
    assert (await theirs.get("matches/1.1"))["parts"][0]["names"] == ["Di Oak", "Bo Elm"]
    assert (await ours.refused("name_players", **LINE_UP))["code"] == "line_ups_published"


async def test_a_teams_calendar_follows_a_match_that_is_moved(one_server):
    tournament = await league(one_server, tie="swaythling")
    await tournament.do("edit_entrant", entrant="elms", name="Elms; 2,\\ B")
    await tournament.do("date_fixtures", starts="2027-03-22 19:30")

    async def events():
        answer = await tournament.request("GET", "calendar.ics?entrant=oaks")
        return {str(each["uid"]): each for each in Calendar.from_ical(answer.content).walk("VEVENT")}

    first, second, _ = (before := await events()).values()
    # Sweden's clocks go forward on 28 March 2027.
    assert [first.start, second.start] == [datetime(2027, 3, d, h, 30, tzinfo=UTC) for d, h in ((22, 18), (29, 17))]
    assert (first["summary"], first["location"]) == ("Oaks v Elms; 2,\\ B", "Oaks")
    await tournament.do("set_fixture", match="1.1", starts="2027-05-01", home="elms")
    moved = (after := await events())[str(first["uid"])]
    assert (set(after), moved.start, moved["location"]) == (set(before), date(2027, 5, 1), "Elms; 2,\\ B")
    assert moved["sequence"] > first["sequence"]
