"""Series: their arithmetic, who is who, corrections, and what they must not show."""

import csv
import io
import posixpath
import random
import re
import zipfile
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction

import pytest
from defusedxml.ElementTree import fromstring

from roundbook.domain.catalog import PRESETS
from roundbook.projections.series.evenings import evening_of, identities
from roundbook.projections.visibility import PUBLIC, visible
from roundbook.service.store.backup import back_up, restore
from roundbook.service.store.connect import open_store
from tests.support.chance import history_of
from tests.support.needs import real_file
from tests.support.seasons import evening, in_order, played, scores, series_of, stored

TABLE = [10, 8, 6.5, 5, 3]


@pytest.fixture(scope="module")
async def forty(one_server):
    """Forty evenings of 14 members, every other one in pairs, with each entry's points kept apart from the service."""
    chance, season = random.Random(20), []
    for week in range(40):
        size, each = chance.randint(3, 6), 1 + week % 2
        came = chance.sample(range(14), size * each)
        sides = [came[at * each : (at + 1) * each] for at in range(size)]
        points = [Fraction(0)] * size

        def result_of(first, second, points=points):
            won = chance.choice([0, Fraction(1, 2), 1])
            points[first] += won
            points[second] += 1 - won
            return {0: "0-1", 1: "1-0"}.get(won, "1/2-1/2")

        # Members 12 and 13 are namesakes, and lists write a number with or without its zeros.
        people = [
            [{"name": f"Member {min(n, 12)}", "member_id": chance.choice(["", "00"]) + str(100 + n)} for n in side]
            for side in sides
        ]
        entries = [own[0] if each == 1 else {"name": f"Pair {at}", "members": own} for at, own in enumerate(people)]
        day = str(date(2025, 1, 6) + timedelta(weeks=week))
        t = await stored(one_server, played(entries, result_of, day=day))
        season.append((t.id, chance.choice([1, 1, 1.5, 2]), sides, points))
    return season


def by_hand(season, by, best=None, least=1, total=None):
    """The table by the rules alone, as (rank, name, total, results)."""
    averaged, own = total == "average" or (by == "percentage" and not total), defaultdict(list)
    for _, weight, sides, points in season:
        n, order = len(points), sorted(points, reverse=True)
        for side, score in zip(sides, points, strict=True):
            places = [at for at, other in enumerate(order, 1) if other == score]
            worth = {
                "score": score,
                "percentage": 100 * score / (n - 1),
                "places": sum(Fraction([*TABLE, 0][place - 1]) for place in places) / len(places),
                "field": sum(Fraction(n - place, n - 1) for place in places) / len(places),
            }[by]
            for member in side:
                own[member].append((worth, Fraction(weight), places[0]))
    merits = {}
    for member, results in own.items():
        kept = sorted(results, key=lambda r: (-r[0] * (1 if averaged else r[1]), r[2]))[:best]
        value = sum(r[0] * r[1] for r in kept) / (sum(r[1] for r in kept) if averaged else 1)
        merits[member] = (value, *(sum(r[2] == place for r in kept) for place in range(1, 7)))
    placed = [merits[member] for member in own if len(own[member]) >= least]
    return [
        (
            1 + sum(other > merit for other in placed) if len(own[member]) >= least else 0,
            f"Member {min(member, 12)}",
            len(own[member]),
            float(merit[0]),
        )
        for member, merit in merits.items()
    ]


@pytest.mark.parametrize("by", ["score", "percentage", "places", "field"])
@pytest.mark.parametrize(
    "terms", [{}, {"best": 2}, {"best": 10, "least": 19}, {"best": 5, "total": "average"}, {"total": "sum"}], ids=str
)
async def test_a_season_of_forty_evenings_equals_an_independent_calculation(one_server, forty, by, terms):
    counted = [{"tournament": t, "weight": weight} for t, weight, *_ in reversed(forty)]
    series = await series_of(one_server, *counted, by=by, points=TABLE, **terms)

    table = await one_server.public.get(f"{series}/standings")

    rows = sorted((row["rank"] or 0, row["name"], row["played"], row["score"]) for row in table["rows"])
    assert rows == [(*row[:3], pytest.approx(row[3], abs=1e-4)) for row in sorted(by_hand(forty, by, **terms))]
    assert [each["tournament"] for each in table["events"]] == [t for t, *_ in forty]


async def test_tied_places_share_their_points_and_why_names_what_counted(one_server):
    others = [f"Other {n}" for n in range(7)]
    level = played(["Bo", "Ana", "Cy", "Di"], lambda a, b: "1/2-1/2" if {a, b} == {1, 2} else in_order(a, b))
    weeks = [
        await evening(one_server, "Ana", "Bo"),
        await stored(one_server, level),
        await evening(one_server, *others, "Ana"),
        await evening(one_server, *others[:3], "Ana"),
    ]
    series = await series_of(one_server, *weeks, by="places", best=3)

    rows = (await one_server.public.get(f"{series}/standings"))["rows"]
    why = await one_server.public.get(f"{series}/why", member=rows[0]["member"])

    assert why["summary"] == "Ana is 1st with 25½."
    assert [(r["value"], r["counted"]) for r in why["results"]] == [(10, True), (8.5, True), (3, False), (7, True)]
    receipts = [(await t.get("publications"))["publications"][-1]["receipt"] for t in weeks]
    assert [result["event"]["receipt"] for result in why["results"]] == receipts


async def test_a_correction_on_another_replica_reaches_the_table_before_and_after_the_finish(start_server, database):
    here, there = await start_server(database), await start_server(database)
    t = await evening(here, "Ana", "Bo")
    series = await series_of(here, t, await evening(here, "Ana", "Cy"))
    assert await scores(there.public, series) == [(1, "Ana", 2), (2, "Bo", 0), (2, "Cy", 0)]

    await t.do([{"type": "reopen"}, {"type": "correct_result", "match": "1.1", "result": "1/2-1/2", "reason": "Slip"}])

    assert await scores(there.public, series) == [(1, "Ana", 1.5), (2, "Bo", 0.5), (3, "Cy", 0)]
    assert (await there.get(f"{series}/standings"))["provisional"]
    await t.do("finish")
    assert not (await there.get(f"{series}/standings"))["provisional"]


async def test_names_link_those_without_a_number_unless_they_could_be_two_people(one_server):
    weeks = [
        await evening(one_server, "Ana Lind", {"name": "Bo Berg", "member_id": "7"}, "Cy Dahl", "Cy Dahl"),
        await evening(one_server, "LIND, Ána", "Bo Berg", "Cy Dahl"),
        await evening(one_server, {"name": "Bo Ek", "member_id": "007"}, "Ana Lind"),
    ]
    series = await series_of(one_server, *weeks)

    assert [row[1:] for row in await scores(one_server, series)] == [
        ("Ana Lind", 5),
        ("Bo Ek", 4),
        *[("Cy Dahl", score) for score in (1, 0, 0)],
    ]
    assert (await one_server.get(f"{series}/warnings"))["warnings"][0].startswith("Cy Dahl is on 3 rows")
    await one_server.ok("PATCH", series, json={"match_names": False})
    assert len(await scores(one_server, series)) == 8


async def test_a_pair_typed_as_one_name_is_two_people_and_a_stand_in_takes_nothing(one_server):
    t = await one_server.tournament("bridge-howell", [f"North {n} & South {n}" for n in range(6)])
    await t.do([{"type": "pair_round"}, {"type": "publish_round"}])
    for table in (await t.get("bridge/seating"))["tables"]:
        place = {"type": "record_board", "match": table["match"], "result": "3NT N 9"}
        await t.do([place | {"board": board} for board in table["boards"]])
    await t.do("finish")
    pair = {"name": "Pair", "members": [{"name": "Ana"}, {"name": "Bo"}]}
    doubles = await one_server.tournament(entrants=[pair, "Cy", "Di", "Ed"], rules={"rounds": 3})
    for number in range(3):
        if number == 2:
            await doubles.do("edit_entrant", entrant="pair", members=[{"name": "Ana"}, {"name": "Stand In"}])
        await doubles.play_round()

    names = {row[1] for row in await scores(one_server, await series_of(one_server, t, doubles))}

    assert names == {"Ana", "Bo", "Cy", "Di", "Ed", *(f"{seat} {n}" for seat in ("North", "South") for n in range(6))}


async def test_hidden_bridge_results_stay_out_until_the_session_is_over(one_server):
    t = await one_server.tournament("bridge-howell", 6)
    await t.do([{"type": "pair_round"}, {"type": "publish_round"}])
    for table in (await t.get("bridge/seating"))["tables"]:
        await t.do(
            [
                {"type": "record_board", "match": table["match"], "board": b, "result": "3NT N 9"}
                for b in table["boards"]
            ]
        )

    assert await scores(one_server.public, await series_of(one_server, t)) == []


async def test_a_category_is_shown_only_where_its_tournament_shows_it(one_server):
    field = ["Ana", {"name": "Bo", "categories": ["Juniors", "Carers"]}]
    series = await series_of(one_server, await evening(one_server, *field, public_categories=["Juniors"]))

    assert await scores(one_server.public, series, category="Juniors") == [(1, "Bo", 0)]
    assert await scores(one_server, series, category="Carers") == [(1, "Bo", 0)]
    assert "Carers" not in await everything_public(one_server, series)


async def everything_public(server, series):
    """All that the public can read of a series, and the site that the organiser exports."""
    public, key = server.public, series.partition("/")[2]
    members = [row["member"] for row in (await public.get(f"{series}/standings"))["rows"]]
    paths = [f"{series}/standings", f"{series}/exports/standings"]
    paths += [path for each in members for path in (f"{series}/why?member={each}", f"members/{each}")]
    texts = [(await public.request("GET", path)).raise_for_status().text for path in paths]
    site = zipfile.ZipFile(io.BytesIO((await server.request("GET", f"exports/site?series={key}")).content))
    return "".join(texts) + "".join(name + site.read(name).decode() for name in site.namelist())


async def test_nothing_private_delayed_or_erased_gets_out(start_server):
    server = await start_server()
    ana = {"name": "Ana", "member_id": "SECRET1"}
    weeks = [await evening(server, ana, name) for name in ("Zed Erased", "Pia Private")]
    delayed = await server.tournament(entrants=[ana, "Del Ayed"], rules={"rounds": 1})
    await delayed.play_round()
    series = await series_of(server, *weeks, delayed)
    before = await everything_public(server, series)
    assert all(name in before for name in ("Zed Erased", "Pia Private", "Del Ayed"))

    await weeks[0].do("erase", entrant="e1")
    await weeks[1].do("edit_tournament", private=True)
    await delayed.ok("PUT", "public-delay", json={"delay": 600})

    after = await everything_public(server, series)
    assert [each for each in ("Zed", "Pia", weeks[1].id, "Del Ayed", "SECRET1") if each in after] == []
    assert await scores(server.public, series) == [(1, "Ana", 1)]
    assert await scores(server, series, **{"as": "hall"}) == [(1, "Ana", 1)]
    assert await scores(server.using((await weeks[0].link("organiser")).token), series) == [(1, "Ana", 1)]
    assert [row[1] for row in await scores(server, series)] == ["Ana", "Del Ayed", "Pia Private"]
    assert (await server.problem("GET", f"members/{weeks[1].id}.200"))["code"] == "unknown_member"
    assert (await server.public.get("series", tournament=weeks[1].id))["series"] == []


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_gives_a_result_while_a_game_is_open_or_one_that_its_table_lacks(preset):
    history = history_of(preset, 1)
    for position in {history.state.position // 2, history.state.position}:
        whole = history.tournament_at(position)
        state = visible(whole.first, PUBLIC)
        found = evening_of(state, identities(whole.people), "t", "", history.recorded, str)
        assert not (state.open_matches() and found.results)
        assert all(1 <= each.place <= each.field and each.entrant in state.ids for each in found.results)


async def test_a_deleted_tournament_counts_again_when_restored_and_a_stranger_with_its_id_never(server):
    t = await evening(server, "Ana", "Bo")
    series = await series_of(server, t)
    await t.ok("DELETE")
    stranger = await server.tournament(id=t.id, entrants=["Cy", "Di"], rules={"rounds": 1})
    await stranger.play_round()
    await server.ok("PATCH", series, json={"tournaments": []})
    assert await scores(server, series) == []

    entry = next(each for each in (await server.get("bin"))["tournaments"] if each["id"] == t.id)
    await server.post(f"bin/{entry['entry']}/restore", {"id": f"{t.id}-again"})

    assert await scores(server, series) == [(1, "Ana", 1), (2, "Bo", 0)]


async def test_a_backup_holds_series_and_reading_one_leaves_no_log_in_memory(start_server, tmp_path):
    server = await start_server()
    series = await series_of(server, await evening(server, "Ana", "Bo"), by="places")
    await evening(server, "Cy", "Di")
    file = server.service.settings.database_file
    source, target = open_store(file), open_store(tmp_path / "new" / file.name)
    for store in (source, target):
        await store.open()
    await back_up(source, tmp_path / "backup")
    await restore(tmp_path / "backup", target)
    for store in (source, target):
        await store.close()

    restored = await start_server(target.path)

    assert await scores(restored.public, series) == [(1, "Ana", 10), (2, "Bo", 9)]
    assert restored.service.tournaments.loaded == []


async def test_an_imported_report_counts_by_member_number(one_server):
    field = [{"name": "Lind, A.", "member_id": "1700017"}, {"name": "Berg, B.", "member_id": "1700025"}]
    report = (await (await evening(one_server, *field)).request("GET", "exports/trf")).content
    imported = await one_server.ok("POST", "imports", content=report)
    later = await evening(one_server, {"name": "Ana Lind", "member_id": "1700017"}, "Cy", day="2099-01-01")

    series = await series_of(one_server, imported["id"], later)

    assert (await scores(one_server.public, series))[0] == (1, "Ana Lind", 2)


async def test_an_imported_bridge_session_credits_each_player_with_the_files_percentage(one_server):
    file = real_file("bridge/mp-ebuscore-average.xml")
    imported = await one_server.ok("POST", "imports", content=file.read_bytes())

    rows = await scores(one_server.public, await series_of(one_server, imported["id"], by="percentage"))

    pairs = fromstring(file.read_bytes()).iter("PAIR")
    published = [float(pair.findtext("PERCENTAGE")) for pair in pairs for _ in pair.iter("PLAYER")]
    assert sorted(row[2] for row in rows) == pytest.approx(sorted(published), abs=0.011)


async def test_an_evening_of_no_set_length_counts_only_once_it_is_finished(one_server):
    t = await one_server.tournament(entrants=4, rules={"rounds": None})
    await t.play_round()
    series = await series_of(one_server, t)
    assert await scores(one_server, series) == []

    await t.do("finish")

    assert [row[2] for row in await scores(one_server, series)] == [1, 1, 0, 0]


async def test_the_register_keeps_namesakes_apart_until_they_are_merged(one_server):
    one, other = [(await one_server.post("players", {"name": "Una Twin"}))["player"] for _ in range(2)]
    weeks = [await evening(one_server, {"name": "Una Twin", "player": each}, "Bo") for each in (one, other)]
    series = await series_of(one_server, *weeks)
    assert [row[2] for row in await scores(one_server.public, series)] == [1, 1, 0]

    await one_server.post(f"players/{one}/merge", {"other": other})

    assert [row[2] for row in await scores(one_server.public, series)] == [2, 0]


async def test_a_members_page_has_their_events_and_their_score_against_each_opponent(start_server):
    server = await start_server()
    first = await evening(server, "Ana", "Bo", "Cy", day="2025-01-06")
    await evening(server, "Bo", "Ana", day="2025-01-13")
    await stored(server, played(["Ana", "Bo"], lambda *_: "1/2-1/2", day="2025-01-20"))
    keys = {each["name"]: f"{first.id}.{each['person']}" for each in (await first.get("people"))["people"]}

    page = await server.public.get(f"members/{keys['Ana']}", against=keys["Bo"])

    assert [(each["place"], each["field"], each["score"]) for each in page["events"]] == [
        (1, 2, 0.5),
        (2, 2, 0),
        (1, 3, 2),
    ]
    assert [[each[key] for key in ("name", "won", "drawn", "lost")] for each in page["opponents"]] == [
        ["Bo", 1, 1, 1],
        ["Cy", 1, 0, 0],
    ]
    assert [each["outcome"] for each in page["meetings"]] == ["draw", "loss", "win"]


async def test_the_site_has_no_dead_link_and_names_stay_text_there_and_in_the_csv(one_server):
    weeks = [await evening(one_server, "=Ana()", "<i>Bo</i>") for _ in range(2)]
    await weeks[1].do("add_section", section="b", name="Minor")
    series = await series_of(one_server, *weeks, best=1)

    site = await one_server.request("GET", "exports/site", params={"series": series.partition("/")[2]})
    sheet = (await one_server.public.request("GET", f"{series}/exports/standings")).content.decode("utf-8-sig")

    files = zipfile.ZipFile(io.BytesIO(site.content))
    pages = {name: files.read(name).decode() for name in files.namelist() if name.endswith(".html")}
    links = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
        for name, page in pages.items()
        for link in re.findall(r'href="([^"]+)"', page)
    }
    assert pages.keys() <= links <= set(files.namelist())
    assert not any("<i>" in page for page in pages.values())
    assert list(csv.reader(io.StringIO(sheet)))[1] == ["1", "'=Ana()", "1", "2", "1", "1", "", "#2"]


async def test_bad_terms_are_refused_and_change_nothing(one_server):
    t = await evening(one_server, "Ana", "Bo")
    series = await series_of(one_server, t)
    before = await one_server.get(series)
    refusals = {
        "unknown_tournament": {"tournaments": ["no-such-evening"]},
        "unknown_section": {"tournaments": [{"tournament": t.id, "section": "minor"}]},
        "named_twice": {"tournaments": [t.id, {"tournament": t.id, "section": "main"}]},
        "bad_series": {"name": "Other", "points": [1, 2]},
        "bad_field": {"best": 0},
    }

    for code, change in refusals.items():
        assert (await one_server.problem("PATCH", series, json=change))["code"] == code
    again = {"id": before["id"], "name": "Other"}
    assert (await one_server.problem("POST", "series", json=again))["code"] == "series_exists"
    assert await one_server.get(series) == before
