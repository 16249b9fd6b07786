"""Every way out of the service is classified: each route that needs no token, topic, export and dataset.

An outlet belongs in these lists only if it reads the tournament through `ctx.view_cache()` or the cache that it is
handed, which applies the delay and the allow-list, or holds nothing of any tournament. `test_leaks.py` then searches
each one for secrets. Any other route declares `role=` or `officials=True`.
"""

import re

import pytest

from roundbook.service.api.admission import least_role
from roundbook.service.api.route_list import API, SITE
from roundbook.service.formats.registry import writers
from roundbook.service.views.screens.datasets import DATASETS
from roundbook.service.views.table import TOPICS

TOURNAMENT = "/tournaments/{t}"

ROUTES_THROUGH_THE_FILTER = """
    /tournaments /t/{t}/overlay/{view}
    /series /series/{series}/standings /series/{series}/why /series/{series}/exports/standings /members/{member}
    … …/sections …/in-play …/rules …/standings …/crosstable …/prizes …/rounds/{n} …/rounds/{n}/by-name …/matches/{match}
    …/bracket …/people …/entrants …/entrants/{entrant} …/entrants/{entrant}/ranks …/clock …/topic …/live …/live/{match}
    …/live-boards
    …/schedule …/courts/{table} …/people/{person}
    …/qualification …/fixtures …/line-ups …/calendar.ics
    …/events …/log …/timeline …/moment …/difference …/why …/why-paired …/disputes
    …/ratings …/board-prizes …/publications …/publications/{position}
    …/bridge/seating …/bridge/movement …/bridge/missing …/bridge/tables/{table} …/bridge/matches/{match}
    …/bridge/scorecards/{entrant} …/bridge/boards …/bridge/boards/{board}
    …/draw …/exports …/exports/{kind} …/exports/{kind}/warnings …/graphics/{file}
"""
ROUTES_OF_WHAT_WAS_PUT_ON_SHOW = """
    …/producer …/look …/logo …/public-delay /screens/{name}/pulse
    …/sign-up …/sign-ups/{request_id}
"""
ROUTES_WITH_NOTHING_OF_A_TOURNAMENT = """
    /me …/me /addresses /presets /presets/{preset} /openapi.json /docs /feed-schema.json
    /series/{series} /series/{series}/console /series/{series}/wall /weekly/{name}
    /health /health/reads /health/live /static/{name} /static/phrases.js /languages
    / /new /bin /register /mirrors /wall /screen/{screen} /t/{t} /t/{t}/wall /t/{t}/producer /t/{t}/audit /t/{t}/console
    /t/{t}/person/{person} /t/{t}/captain /t/{t}/table/{table} /t/{t}/player/{player} /t/{t}/print/{sheet}
"""
CLASSIFIED = {
    "routes": f"{ROUTES_THROUGH_THE_FILTER} {ROUTES_OF_WHAT_WAS_PUT_ON_SHOW} {ROUTES_WITH_NOTHING_OF_A_TOURNAMENT}",
    "topics": """
        people bracket
        schedule court person
        qualification fixtures line-ups
        overview position standings crosstable pairings names results match table entrant announcements clock live
        live-boards
        draw sections in-play seating missing comparison scorecard traveller look producer overlay events
    """,
    "exports": """
        trf trf16 pgn board-prizes usebio usebio-pairs pbn travellers
        xlsx standings pairings crosstable cards entrants people times site
    """,
    "datasets": "standings match pairings results clock caption event boards",
}


def open_routes():
    handlers = [*(each for routes in API.values() for each in routes), *SITE]
    paths = (
        path
        for each in handlers
        if "GET" in each.http_methods and not least_role(each.opt, "GET")
        for path in each.paths
    )
    return {re.sub(r":\w+\}", "}", path).replace(TOURNAMENT, "…") for path in paths}


@pytest.mark.parametrize("kind", CLASSIFIED)
def test_every_outlet_is_classified(kind):
    present = set({"routes": open_routes(), "topics": TOPICS, "exports": writers(), "datasets": DATASETS}[kind])
    listed = set(CLASSIFIED[kind].split())

    assert not present - listed, (
        f"Anyone can read the {kind} {sorted(present - listed)}. If that is meant, and they read only through a "
        "view cache, list them in tests/service/access/test_outlets.py. Otherwise give the route a `role=`."
    )
    assert not listed - present, "Take these out of the list."
