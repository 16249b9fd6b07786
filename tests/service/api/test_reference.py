"""The OpenAPI document, the page made from it, and the examples in the docs."""

import asyncio
import json
import os
import re
from dataclasses import fields

from roundbook.domain.catalog import COMMANDS, name_of
from roundbook.service.settings import Settings
from tests.support.browser import accessibility_faults
from tests.support.needs import ROOT, program


async def test_the_document_tells_commands_apart_by_type_and_names_each_operation_once(one_server):
    document = await one_server.public.get("openapi.json")

    body = document["paths"]["/api/v1/tournaments/{t}/commands"]["post"]["requestBody"]["content"]["application/json"]
    mappings = re.findall(r'"discriminator": (\{"propertyName": "type", "mapping": \{.*?\}\})', json.dumps(body))
    assert [set(json.loads(each)["mapping"]) for each in mappings] == [set(map(name_of, COMMANDS))] * 2  # one, or many

    operations = [operation for methods in document["paths"].values() for operation in methods.values()]
    assert len({operation["operationId"] for operation in operations}) == len(operations)
    assert all(operation["summary"] for operation in operations)
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document))) == set(
        document["components"]["schemas"]
    )


async def test_the_reference_page_needs_nothing_else_and_every_link_on_it_leads_somewhere(one_server, open_page):
    page, requested = await open_page(), []
    page.on("request", lambda request: requested.append(request.url))

    await page.goto(f"{one_server.url}/api/v1/docs")

    assert requested == [page.url]
    assert await page.locator("h3", has_text="record_result").count() == 1
    text = await page.inner_text("main")
    assert "<code>" not in text
    assert "Finished games, forfeits and byes aside." in text  # a field's docstring
    dead = (
        "[...document.links].filter((a) => a.hash && !document.getElementById(decodeURI(a.hash.slice(1)))).map(String)"
    )
    assert await page.evaluate(dead) == []
    await page.evaluate("document.querySelectorAll('section + section + section').forEach((each) => each.remove())")
    assert await accessibility_faults(page) == []


def shows(shown, real):
    """Whether an example is true to an answer. It may leave out fields and later items, and `…` stands for any text."""
    if isinstance(shown, dict):
        return isinstance(real, dict) and all(key in real and shows(value, real[key]) for key, value in shown.items())
    if isinstance(shown, list):
        return isinstance(real, list) and len(shown) <= len(real) and all(map(shows, shown, real))
    if isinstance(shown, str) and isinstance(real, str):
        return bool(re.fullmatch(".*".join(map(re.escape, shown.split("…"))), real))
    return shown == real


async def test_the_examples_in_the_docs_run_and_answer_as_shown(start_server):
    program("curl")
    server = await start_server()
    text = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("api.md", "access.md"))
    setup = re.search(r"```sh\n(API=.*?)```", text, re.DOTALL)[1].replace("http://127.0.0.1:8000", server.url)
    examples = re.findall(r"```sh\n((?:api|curl) [^`]*)```\n\n```json\n(.*?)```", text, re.DOTALL)

    assert len(examples) == text.count("```sh") - 1
    for command, shown in examples:
        environment = {"PATH": os.environ["PATH"], "TOKEN": server.token}
        shell = await asyncio.create_subprocess_exec(
            program("sh"), "-c", setup + command, env=environment, stdout=asyncio.subprocess.PIPE
        )
        real = json.loads((await shell.communicate())[0])
        assert shows(json.loads(shown), real), (command, real)


def test_the_docs_state_every_limit_and_name_only_commands_and_codes_that_exist():
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    source = "".join(
        path.read_text(encoding="utf-8") for folder in ("domain", "service") for path in (ROOT / folder).rglob("*.py")
    )
    tables = re.findall(r"^\| (?:To \| Commands|Status \| Means).*?\n\n", text, re.DOTALL | re.MULTILINE)

    limits = {
        f"--{each.name.replace('_', '-')}": f"{each.default:,}" for each in fields(Settings) if "max_" in each.name
    }
    assert dict(re.findall(r"^\| `(--max-[a-z-]+)` \| ([\d,]+)", text, re.MULTILINE)) == limits
    commands, codes = (set(re.findall(r"`([a-z_]+)`", table)) for table in tables)
    general = {name_of(each) for each in COMMANDS if ".sports." not in each.__module__}
    assert general <= commands <= set(map(name_of, COMMANDS))
    assert [code for code in codes if f'"{code}"' not in source] == []
