"""The names that a program can use today, spelt as each release's names.txt spells those that it showed."""

import importlib
import inspect

import click
import msgspec

from roundbook.domain.catalog import CRITERIA, PAIRINGS, PRESETS, SPORTS
from roundbook.domain.model.general import General
from roundbook.domain.sports.chess.edition import FideSettings
from roundbook.service.cli.main import main
from roundbook.service.views.table import TOPICS


async def names_of(server):
    feed = await server.get("feed-schema.json")
    return {
        *in_api(await server.get("openapi.json")),
        *(f"field of the feed: {name}" for shape in feed["$defs"].values() for name in shape.get("properties", ())),
        *(f"preset: {name}" for name in PRESETS),
        *(f"tie-break: {each.key}" for each in CRITERIA),
        *_with_fields("topic", TOPICS),
        *_with_fields("sport", SPORTS),
        *_with_fields("pairing", PAIRINGS),
        *(
            f"setting: {field.encode_name}"
            for part in (General, FideSettings)
            for field in msgspec.structs.fields(part)
        ),
        *_command_line(),
        *_python(),
    }


def in_api(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield f"route: {method.upper()} {path}"
            for each in operation.get("parameters", ()):
                if each["in"] != "path" and each["name"] not in ("as", "min_position"):
                    yield f"route: {method.upper()} {path} {each['name']}"
    for shape in document["components"]["schemas"].values():
        fields = shape.get("properties", {})
        owner = f"command: {fields['type']['enum'][0]}" if "x-role" in shape else "field:"
        yield from (f"{owner} {name}" for name in fields)


def _with_fields(kind, structs):
    for name, struct in structs.items():
        yield f"{kind}: {name}"
        yield from (f"{kind}: {name} {field.encode_name}" for field in msgspec.structs.fields(struct))


def _command_line():
    context = click.Context(main)
    for name in main.list_commands(context):
        yield f"roundbook: {name}"
        for each in main.get_command(context, name).params:
            yield from (f"roundbook: {name} {flag}" for flag in each.opts + each.secondary_opts if flag[0] == "-")
            if isinstance(each.envvar, str):
                yield f"roundbook: {name} ${each.envvar}"


def _python():
    for module in map(importlib.import_module, ("roundbook.service.offline", "roundbook.service.client")):
        for name in module.__all__:
            for member, value in vars(getattr(module, name)).items():
                yield f"python: {module.__name__}.{name}.{member}"
                parameters = inspect.signature(value).parameters if inspect.isfunction(value) else ()
                yield from (f"python: {module.__name__}.{name}.{member} {each}" for each in parameters)
