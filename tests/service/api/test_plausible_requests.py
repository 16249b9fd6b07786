"""A muddled director: random commands and reads that name real entrants and matches, in every preset.

Requests made from the schema alone nearly all stop at "no such match". These get past that, into the rules and the
views, and none may meet a fault. Set PLAUSIBLE_STEPS and PLAUSIBLE_SEED for a longer search.
"""

import os
import random
from urllib.parse import quote

import pytest

from roundbook.domain.catalog import PRESETS

STEPS = int(os.environ.get("PLAUSIBLE_STEPS", "6"))
SEED = os.environ.get("PLAUSIBLE_SEED", "1")

WORDS = [
    "Ana",
    "x",
    " ",
    "Juniors",
    "=1+1",
    "李娜",
    "{0}",
    "{99}",
    "<b>",
    "\x00",
    "1",
    "2027-01-15T14:05:00Z",
    "4S",
    "N",
]
RESULTS = ["1-0", "0-1", "1/2-1/2", "+-", "--", "7-4", "34-21", "21-15 21-19", "11-5 11-5 11-5", "6-4 6-4", "5-3 ret."]


class Muddle:
    """Makes values that fit a schema, choosing by a field's name among things that the tournament really has."""

    def __init__(self, document, chance):
        self.shapes, self.chance = document["components"]["schemas"], chance
        self.entrants, self.matches, self.position = [], ["1.1"], 1

    def words_for(self, name):
        if name in ("entrant", "entrants", "sides", "absent", "order", "matches", "a", "b"):
            return self.entrants
        return {"match": self.matches, "result": RESULTS, "replaces": RESULTS, "n": ["1", "2", "latest"]}.get(
            name, [str(self.chance.randint(1, self.position))] if name in ("at", "since") else WORDS
        )

    def value(self, schema, name=""):
        chance = self.chance
        if "$ref" in schema:
            return self.value(self.shapes[schema["$ref"].rpartition("/")[2]], name)
        if "anyOf" in schema:
            return self.value(chance.choice(schema["anyOf"]), name)
        if "enum" in schema:
            return chance.choice(schema["enum"])
        match schema.get("type"):
            case "object":
                fields, required = schema.get("properties", {}), schema.get("required", [])
                return {key: self.value(fields[key], key) for key in fields if key in required or chance.random() < 0.3}
            case "array":
                count = max(schema.get("minItems", 0), chance.randint(1, 3))
                return [self.value(each, name) for each in schema.get("prefixItems") or [schema["items"]] * count]
            case "integer" | "number":
                least, most = schema.get("minimum", -1), schema.get("maximum", 2**53)
                return min(most, max(least, chance.choice([1, 1, 2, 3, chance.randint(1, self.position), least, most])))
            case "boolean":
                return chance.random() < 0.5
            case "string":
                return chance.choice(self.words_for(name))
        return None

    def read(self, path, operation):
        values = {each["name"]: self.value(each["schema"], each["name"]) for each in operation["parameters"]}
        wanted = [each for each in operation["parameters"] if each.get("required") or self.chance.random() < 0.3]
        query = {each["name"]: values[each["name"]] for each in wanted if each["in"] == "query"}
        query.pop("min_position", None)
        return path.format(**{name: quote(str(value), safe="") for name, value in values.items()}), query


@pytest.fixture(scope="module")
async def document(one_server):
    return await one_server.get("openapi.json")


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("preset", PRESETS)
async def test_no_plausible_command_or_read_meets_a_fault(one_server, document, preset):
    chance = random.Random(f"{SEED} {preset}")
    muddle = Muddle(document, chance)
    commands = [shape for shape in muddle.shapes.values() if "x-role" in shape]
    t = await one_server.tournament(preset, chance.choice([4, 5, 8]))
    reads = [
        (path.replace("{t}", t.id), methods["get"])
        for path, methods in document["paths"].items()
        if "{t}" in path and "get" in methods and not path.endswith("/simulation")  # which takes seconds
    ]
    muddle.entrants = [each["entrant"] for each in (await t.get("entrants"))["entrants"]]
    example = (await t.get())["sport"]["example"]

    async def send(body, route="commands"):
        response = await t.request("POST", route, json=body)
        assert response.status_code < 500, (route, body)
        muddle.position = response.json().get("position", muddle.position)

    for step in range(STEPS):
        if step % 6 == 0:  # keep the event moving, so that later states are reached too
            for match in muddle.matches if chance.random() < 0.6 else []:
                await send({"type": "record_result", "match": match, "result": example})
            await send([{"type": "pair_round"}, {"type": "publish_round"}])
            muddle.matches = [each["match"] for each in (await t.get("rounds/latest"))["matches"]] or ["1.1"]
        await send(muddle.value(chance.choice(commands)), "preview?pairings=false" if step % 6 == 5 else "commands")
        path, query = muddle.read(*chance.choice(reads))
        response = await chance.choice([t, t.public]).request("GET", path, params=query)
        assert response.status_code < 500, (path, query)
