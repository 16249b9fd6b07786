"""The public surface as one JSON document, and the ways in which a newer one can break an older."""

import importlib
import inspect
import json

import click
import msgspec

from roundbook.domain.catalog import CRITERIA, PAIRINGS, PRESETS, SPORTS
from roundbook.domain.model.general import General
from roundbook.service.cli.main import main
from roundbook.service.views.topics import TOPICS
from tests.released.schemas import Comparison

MODULES = ("roundbook.service.offline", "roundbook.service.client")
_PROSE = ("description", "summary", "title", "examples", "example")


async def surface_of(server):
    parts = {
        "general": General,
        **{f"sport {n}": s for n, s in SPORTS.items()},
        **{f"pairing {n}": p for n, p in PAIRINGS.items()},
    }
    found = {
        "openapi": await server.get("openapi.json"),
        "feed": await server.get("feed-schema.json"),
        "options": {
            **{f"topic {name}": msgspec.json.schema(view) for name, view in TOPICS.items()},
            **{f"rules of {name}": msgspec.json.schema(part) for name, part in parts.items()},
        },
        "names": sorted([*(f"preset {name}" for name in PRESETS), *(f"tie-break {each.key}" for each in CRITERIA)]),
        "cli": _command_line(),
        "python": dict(_python()),
    }
    return _without_prose(json.loads(json.dumps(found)))


def _without_prose(value, names=False):
    """Under `properties` the keys are fields' names, and a field may well be called `title`."""
    if isinstance(value, dict):
        kept = {key: each for key, each in value.items() if names or key not in _PROSE}
        return {key: _without_prose(each, not names and key == "properties") for key, each in kept.items()}
    return [_without_prose(each) for each in value] if isinstance(value, list) else value


def _command_line():
    context, commands = click.Context(main), {}
    for name in main.list_commands(context):
        parameters = main.get_command(context, name).params
        arguments = [each for each in parameters if isinstance(each, click.Argument)]
        named = {f"argument {index}": each for index, each in enumerate(arguments, 1)}
        named |= {
            flag: each for each in parameters if each not in arguments for flag in each.opts + each.secondary_opts
        }
        named |= {f"${each.envvar}": each for each in parameters if isinstance(each.envvar, str)}
        commands[name] = {
            key: {"required": each.required, "choices": [str(c) for c in getattr(each.type, "choices", ())]}
            for key, each in named.items()
        }
    return commands


def _python():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            public = getattr(module, name)
            for member, value in vars(public).items():
                if member == "__init__" or not member.startswith("_"):
                    yield f"{module.__name__}.{name}.{member}", _parameters(value) if inspect.isfunction(value) else {}


def _parameters(function):
    """Each by name, and one that may be given by position also by that."""
    found = {}
    for index, each in enumerate(inspect.signature(function).parameters.values()):
        found[each.name] = {"required": each.default is each.empty, "choices": []}
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            found[f"{each.name} at {index}"] = {"required": False, "choices": []}
    return found


def breaks(old, new):
    """Everything that a program written against `old` could trip over in `new`."""
    found = [*_routes(old["openapi"], new["openapi"])]
    found += Comparison(old["feed"], new["feed"], sent=False).breaks(old["feed"], new["feed"], "feed")
    for name, was in old["options"].items():
        now = new["options"].get(name)
        found += Comparison(was, now, sent=True).breaks(was, now, name) if now else [f"{name}: is gone"]
    found += [f"{name}: is gone" for name in old["names"] if name not in new["names"]]
    return [*found, *_calls(old["cli"], new["cli"]), *_calls(old["python"], new["python"])]


def _calls(old, new):
    for name, parameters in old.items():
        if name not in new:
            yield f"{name}: is gone"
            continue
        for key, was in parameters.items():
            now = new[name].get(key)
            if now is None or (now["choices"] and not set(was["choices"] or [None]) <= set(now["choices"])):
                yield f"{name} {key}: is gone, or takes less"
        for key, now in new[name].items():
            if now["required"] and not parameters.get(key, {}).get("required"):
                yield f"{name} {key}: is now required"


def _routes(old, new):
    sent, answered = Comparison(old, new, sent=True), Comparison(old, new, sent=False)
    for path, methods in old["paths"].items():
        for method, was in methods.items():
            where, now = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if now is None:
                yield f"{where}: is gone"
                continue
            yield from Comparison(old, new, sent=True).breaks(_query(was), _query(now), f"{where} ?")
            yield from _bodies(sent, was.get("requestBody", {}), now.get("requestBody", {}), f"{where} body")
            for status, answer in was["responses"].items():
                yield from _bodies(answered, answer, now["responses"].get(status, {}), f"{where} {status}")


def _query(operation):
    parameters = operation.get("parameters", [])
    return {
        "type": "object",
        "properties": {each["name"]: each.get("schema", {}) for each in parameters},
        "required": [each["name"] for each in parameters if each.get("required")],
    }


def _bodies(comparison, old, new, where):
    for media_type, was in old.get("content", {}).items():
        if (now := new.get("content", {}).get(media_type)) is None:
            yield f"{where}: {media_type} is gone"
        elif "schema" in was and "schema" in now:
            yield from comparison.breaks(was["schema"], now["schema"], where)
