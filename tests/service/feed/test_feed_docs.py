"""The examples and tables of docs/feed.md, docs/clock.md and docs/live.md."""

import ast
import json
import re

import pytest

from roundbook.domain.catalog import name_of
from roundbook.domain.commands.clock.control import COMMANDS
from roundbook.service.api.routes.views import route_for
from roundbook.service.feed.messages import Close
from roundbook.service.views import core as views
from roundbook.service.views import topics
from tests.support.feed import VALIDATOR
from tests.support.needs import ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


class Printed(Exception):
    """Ends an example that would run for ever."""


async def test_the_python_client_example_prints_the_leader(one_server):
    t = await one_server.tournament(entrants=2)
    source = examples("feed", "python")[0].replace("http://127.0.0.1:8000", t.url).replace("club-night", t.id)

    def printed(*values):
        raise Printed(*values)

    with pytest.raises(Printed) as stop:
        await eval(compile(source, "feed.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), {"print": printed})

    assert stop.value.args == (3, "Ana")


async def test_the_example_of_a_new_topic_is_served(one_server, monkeypatch):
    example = {"__name__": __name__}
    exec(examples("feed", "python")[1], example)
    monkeypatch.setitem(topics.TOPICS, example["entry"].topic, example["entry"].view)
    assert route_for(example["entry"]).paths == {"/tournaments/{t:str}/field"}
    t = await one_server.tournament(entrants=[{"name": "Ana", "club": "Rooks"}, "Bo"])

    assert await t.get("topic", name="field:club=Rooks") == {"position": 3, "names": ["Ana"]}


def test_the_example_messages_fit_the_schema_and_a_broken_one_does_not():
    messages = [json.loads(line) for line in examples("feed", "jsonl")[0].splitlines()]
    climb = messages[1] | {"ops": json.loads(examples("feed", "json")[0])}

    assert [VALIDATOR.is_valid(message) for message in [*messages, climb]] == [True] * 4
    assert not VALIDATOR.is_valid(climb | {"ops": [["add", ["rows"], 1]]})


def test_every_close_code_topic_and_clock_command_is_documented():
    common = [name for name, view in topics.TOPICS.items() if view.__module__ == views.__name__]

    assert [code for code in Close if str(code.value) not in page("feed")] == []
    assert [name for name in common if f"| `{name}` |" not in page("feed")] == []
    assert [each for each in COMMANDS if f"| `{name_of(each)}` |" not in page("clock")] == []


async def test_the_example_documents_have_the_real_fields(one_server):
    t = await one_server.tournament(
        "badminton-swiss", [{"entrant": "ana", "name": "Ana Lind"}, {"entrant": "bo", "name": "Bo Ek"}]
    )
    await t.start_round([["ana", "bo"]])
    live = await t.post("live/1.1", {"type": "set", "gains": [[0, 1], [1, 1]]})

    assert json.loads(examples("live", "json")[0]) == live | {"position": 41}
    assert list(json.loads(examples("clock", "json")[0])) == list(await t.get("clock"))
