"""Each kind of bad request gets a problem document that names the cause, and writes nothing."""

import asyncio
import json

import pytest

JSON = {"content-type": "application/json"}


@pytest.fixture
async def t(server):
    """Round 1 of four players is under way, and table 1 has its result."""
    t = await server.tournament(entrants=4)
    await t.start_round()
    ack = await t.do("record_result", match="1.1", result="1-0")
    yield t
    assert (await t.get())["position"] == ack["position"]


@pytest.mark.parametrize(
    ("command", "status", "code", "mention"),
    [
        ({"type": "withdraw", "entrant": "anna"}, 404, "unknown_entrant", 'Did you mean "ana"'),
        ({"type": "record_result", "match": "1.9", "result": "1-0"}, 404, "unknown_match", "1.1 to 1.2"),
        ({"type": "record_result", "match": "1.2", "result": "2-0"}, 422, "illegal_result", "1-0"),
        ({"type": "record_result", "match": "1.1", "result": "0-1"}, 409, "result_exists", "1-0"),
        ({"type": "record_result", "match": "1.2", "result": "1-0", "sides": ["cy", "di"]}, 409, "sides_differ", "Di"),
        ({"type": "pair_round"}, 409, "results_missing", "table 2"),
        ({"type": "finish"}, 409, "results_missing", "table 2"),
    ],
)
async def test_a_command_against_the_record_or_the_rules_is_refused(t, command, status, code, mention):
    problem = await t.refused(command)

    assert (problem["status"], problem["code"]) == (status, code)
    assert mention in problem["detail"]


async def test_a_batch_is_all_or_nothing_and_the_problem_says_which_command(t):
    good = {"type": "record_result", "match": "1.2", "result": "1-0"}

    assert (await t.refused([good, {"type": "withdraw", "entrant": "nobody"}]))["command"] == 1
    assert (await t.refused([good, good, {"type": "withdraw"}]))["command"] == 2


MALFORMED = [
    (b"", "bad_json", None, "empty"),
    (b'{"type": "finish"', "bad_json", None, "truncated"),
    (b'{"type": "finish"} {}', "bad_json", None, "trailing"),
    (b'{"type": "enter", "name": "Zo\xeb"}', "bad_json", None, "UTF-8"),
    (b'{"type": "enter", "name": "\\ud800"}', "bad_json", None, "JSON"),
    (b'{"type": "enter", "name": "X", "rating": NaN}', "bad_json", None, "JSON"),
    (b'{"type": "enter", "name": "X", "rating": 1e999}', "bad_field", "rating", "range"),
    (b'{"type": "enter", "name": "X", "rating": "1810"}', "bad_field", "rating", "got text"),
    (b'{"type": "enter", "name": "X", "ratng": 1810}', "unknown_field", "ratng", 'Did you mean "rating"'),
    (b'{"type": "enter", "name": "X", "members": [{"nam": "Y"}]}', "unknown_field", "members[0].nam", '"name"'),
    (b'{"type": "enter"}', "missing_field", "name", "missing"),
    (b'{"type": "enter", "name": "%s"}' % (b"x" * 201), "bad_field", "name", "text of at most 200 characters"),
    (b'{"type": "enter", "name": ""}', "bad_field", "name", "text that is not empty"),
    (b'{"type": "recordresult"}', "unknown_type", "type", 'Did you mean "record_result"'),
    (b'{"type": "request_bye", "entrant": "bo", "worth": "?"}', "bad_field", "worth", "half"),
    (b'{"match": "1.2"}', "missing_field", "type", "missing"),
    (b'"finish"', "bad_field", None, "expected an object"),
    (b"[]", "empty_batch", None, "no command"),
    (b"[" * 100_000, "too_deep", None, "32"),
    (b'{"type": "change_rules", "rules": ' + b'{"a":' * 5000 + b"1" + b"}" * 5001, "too_deep", None, "32"),
]


async def test_a_malformed_body_is_refused_with_the_field_at_fault(t):
    for body, code, field, mention in MALFORMED:
        problem = await t.problem("POST", "commands", content=body, headers=JSON)

        assert (problem["status"], problem["code"], problem.get("field")) == (400, code, field), body[:80]
        assert mention in problem["detail"]


@pytest.mark.parametrize("headers", [{}, {"content-type": "text/plain"}])
async def test_json_must_be_sent_as_json(t, headers):
    problem = await t.problem("POST", "commands", content=b'{"type": "withdraw", "entrant": "bo"}', headers=headers)

    assert (problem["status"], problem["code"]) == (400, "not_json")


async def test_a_bad_address_is_refused_with_the_parameter_at_fault(t):
    for path, status, code, field in [
        ("standings?after_round=two", 400, "bad_parameter", "after_round"),
        ("standings?after_round=-1", 400, "bad_parameter", "after_round"),
        ("standings?after_round=2", 404, "unknown_round", "round"),
        ("standings?at=999", 404, "unknown_position", "at"),
        ("standings?min_position=soon", 400, "bad_parameter", "min_position"),
        ("standings?tiebreaks=bucholz", 422, "unknown_criterion", "rules.tiebreaks"),
        ("standings?afterround=1", 400, "bad_parameter", "afterround"),
        ("standings?known=soon", 400, "bad_parameter", "known"),
        ("feed", 400, "bad_handshake", None),
        ("rounds/first", 400, "bad_parameter", "n"),
        ("rounds/7", 404, "unknown_round", "round"),
        ("entrants/nobody", 404, "unknown_entrant", "entrant"),
        ("nothing", 404, "not_found", None),
        ("commands", 405, "method_not_allowed", None),
        ("/api/v1/tournaments/none/standings", 404, "unknown_tournament", None),
        ("/api/v1/tournaments/%00/standings", 404, "unknown_tournament", None),
    ]:
        problem = await t.problem("GET", path)

        assert (problem["status"], problem["code"], problem.get("field")) == (status, code, field), path


async def test_an_empty_parameter_is_an_absent_one_and_a_cache_buster_is_let_through(t):
    answer = await t.ok("GET", "standings?after_round=&at=&min_position=&token=&_=1700000000&t=5")

    assert answer == await t.get("standings")


async def test_a_person_who_mistypes_a_pages_address_gets_a_page_in_which_it_stays_text(one_server):
    response = await one_server.public.request("GET", "/%3Cb%3Ewal", headers={"accept": "text/html"})

    assert (response.status_code, response.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert "/&lt;b&gt;wal" in response.text


async def test_a_body_saved_on_windows_and_brackets_in_text_are_taken(one_server):
    t = await one_server.tournament()
    name = '\\"[{' * 40
    body = b"\xef\xbb\xbf\r\n" + json.dumps([{"type": "enter", "name": name}], indent=1).encode()

    await t.ok("POST", "commands", content=body, headers={"content-type": "Application/JSON; charset=utf-8"})

    assert (await t.get("standings"))["rows"][0]["name"] == name


async def test_a_retry_with_the_same_key_counts_once_and_gets_the_first_answer(server):
    t = await server.tournament()

    answers = await asyncio.gather(*(t.do("enter", name="Ana", key="one") for _ in range(4)))
    await t.do("enter", name="Bo")
    answers.append(await t.do("enter", name="Ana", key="one"))

    assert all(answer == answers[0] for answer in answers)
    assert (await t.refused("enter", name="Cy", key="one"))["code"] == "key_reused"
    assert (await t.refused("enter", name="Cy", key="k" * 201))["code"] == "bad_idempotency_key"
    assert [row["name"] for row in (await t.get("standings"))["rows"]] == ["Ana", "Bo"]
