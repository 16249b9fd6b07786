"""What other sites' pages can and cannot do to the service, by headers and in a real browser."""

import pytest

from roundbook.domain.model.refusal import Forbidden
from roundbook.service.access.sites import Sites
from roundbook.service.settings import Settings
from tests.support.browser import HALL

ENTER = {"type": "enter", "name": "Ana"}


@pytest.mark.parametrize(
    ("settings", "taken", "refused"),
    [
        (
            {},
            ["localhost:8000", "LOCALHOST.", "wall.localhost", "127.0.0.1:8000", "[::1]:8000"],
            ["rebound.example", "localhost.rebound.example", "127.0.0.1.rebound.example", "laptop.local", "", "[::1"],
        ),
        (
            {"lan": True},
            ["192.168.1.20:8000", "laptop:8000", "Evas-Laptop.local:8000", "laptop.home.arpa"],
            ["rebound.example", "laptop.local.rebound.example"],
        ),
        (
            {"public_url": "https://results.example.org", "allowed_hosts": ("*.club.example", "old.example:8080")},
            ["results.example.org", "www.club.example:443", "old.example"],
            ["example.org", "myclub.example"],
        ),
        ({"allowed_hosts": ("*",)}, ["anything.example"], []),
    ],
)
def test_the_service_answers_to_addresses_local_names_and_names_that_it_was_given(settings, taken, refused):
    sites = Sites(Settings(**settings))

    for host in taken:
        sites.check_host(host)
    for host in refused:
        with pytest.raises(Forbidden):
            sites.check_host(host)


def test_only_this_machine_can_connect_unless_told_otherwise():
    assert (Settings().listen_on, Settings().loopback_only) == ("127.0.0.1", True)
    assert (Settings(lan=True).listen_on, Settings(lan=True).loopback_only) == ("0.0.0.0", False)


async def test_a_rebound_name_reads_nothing_but_a_health_probe_may_use_any(one_server):
    rebound = {"host": "rebound.example:8000"}

    problem = await one_server.public.problem("GET", "tournaments", headers=rebound)

    assert (problem["status"], problem["code"]) == (403, "unknown_host")
    assert "--allowed-hosts" in problem["detail"]
    assert (await one_server.request("GET", "/health", headers=rebound)).status_code == 200


async def test_a_write_from_another_site_is_refused_even_with_a_token(one_server):
    t = await one_server.tournament()

    for headers in [
        {"origin": "https://other.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ]:
        assert (await t.problem("POST", "commands", json=ENTER, headers=headers))["code"] == "cross_site_request"
    assert (await t.get())["position"] == 1

    await t.post("commands", ENTER, headers={"origin": t.url})


async def test_in_a_browser_another_site_can_make_public_reads_and_nothing_else(one_server, open_page):
    t = await one_server.tournament(entrants=2)
    club_site = t.url.replace("127.0.0.1", HALL)
    page = await open_page(bypass_csp=True)
    await page.goto(f"{club_site}/health")

    async def fetched(path, **options):
        script = (
            "([url, options]) => fetch(url, options).then((r) => [r.status, r.headers.has('etag')], () => 'blocked')"
        )
        return await page.evaluate(script, [f"{t.url}{t.path}/{path}", options])

    bearer = {"authorization": f"Bearer {t.token}"}
    assert await fetched("standings") == [200, True]
    assert await fetched("standings", headers={"if-none-match": '"old"'}) == [200, True]
    assert await fetched("rounds/9") == [404, False]
    assert await fetched(f"standings?token={t.token}") == "blocked"
    assert await fetched("standings", headers=bearer) == "blocked"
    write = {"headers": bearer | {"content-type": "application/json"}, "body": '{"type": "pair_round"}'}
    assert await fetched("commands", method="POST", **write) == "blocked"
    assert (await t.get())["position"] == 3


async def test_no_answer_of_the_api_can_run_a_script_and_no_page_sets_a_cookie_or_leaks_its_address(one_server):
    for path in ("docs", "tournaments", "nothing", "/health", "/"):
        headers = (await one_server.request("GET", path)).headers
        policy = headers["content-security-policy"]

        assert policy.startswith("default-src 'self'" if path.startswith("/") else "default-src 'none'")
        assert "script-src" not in policy
        assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "strict-origin")
        assert "set-cookie" not in headers
