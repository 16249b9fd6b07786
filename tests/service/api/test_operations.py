"""Health, metrics, and a fault of our own."""

import os
import threading

import pytest
from prometheus_client.parser import text_string_to_metric_families
from structlog.testing import capture_logs

from roundbook.service.telemetry.output import QueuedOutput


async def test_metrics_count_requests_by_route_and_name_no_tournament(one_server):
    t = await one_server.tournament(entrants=2)
    await t.get("standings")

    text = (await (await one_server.link("viewer")).request("GET", "/metrics")).text

    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    labels = {"method": "GET", "route": "/api/v1/tournaments/{t}/standings", "status": "200"}
    assert next(each.value for each in samples if each.name.endswith("seconds_count") and each.labels == labels) >= 1
    assert next(each.value for each in samples if each.name == "roundbook_ready") == 1
    assert t.id not in text


async def test_health_follows_the_database_and_liveness_does_not(one_server, monkeypatch):
    async def statuses(**tournaments):
        for name, value in tournaments.items():  # a property, so that the hall's own polling cannot set it back
            fixed = property(lambda _, value=value: value, lambda *_: None)
            monkeypatch.setattr(type(one_server.service.tournaments), name, fixed, raising=False)
        probes = ("/health", "/health/reads", "/health/live")
        return [(await one_server.public.request("GET", path)).status_code for path in probes]

    assert await statuses() == [200, 200, 200]
    assert await statuses(read_only=True) == [503, 200, 200]
    assert await statuses(reachable=False) == [503, 503, 200]


@pytest.mark.parametrize(("method", "path"), [("GET", "tournaments/any"), ("POST", "tournaments/any/commands")])
async def test_a_fault_is_logged_under_the_request_id_that_the_caller_is_given(one_server, monkeypatch, method, path):
    async def broken(_):
        raise RuntimeError("an inner secret")

    monkeypatch.setattr(one_server.service.tournaments, "get", broken)
    with capture_logs() as lines:
        response = await one_server.request(method, path)

    (fault,) = [line for line in lines if line["event"] == "fault"]
    assert (response.status_code, response.json()["code"]) == (500, "internal_error")
    assert fault["request_id"] == response.headers["x-request-id"]
    assert fault["request_id"] in response.json()["detail"]
    assert "secret" not in response.text


def test_a_line_that_cannot_be_logged_is_lost_without_failing_the_work_that_wrote_it():
    reading, writing = os.pipe()
    os.close(reading)
    before = set(threading.enumerate())
    output = QueuedOutput(writing)
    (thread,) = set(threading.enumerate()) - before

    for line in (b"the database is away\n", b"the database is back\n"):
        assert output.write(line) == len(line)
        output.drain(5)
        assert thread.is_alive()
    os.close(writing)
