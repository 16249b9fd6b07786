"""The OpenAPI document, made from the table of routes.

The schemas come from msgspec, which also decodes the bodies, so they say what is really accepted and keep their
unions' discriminators; Litestar's own generator drops those. A route names its request with `body=` (`bytes` for a
file) and, if it does not return a Struct, its answer with `answer=`. A field is described by its `Meta(description=)`.
"""

import inspect
import re
from collections.abc import Iterator
from importlib.metadata import version
from typing import Annotated, Any, get_args, get_origin

import msgspec
from litestar import Litestar, Response
from litestar.handlers import HTTPRouteHandler
from litestar.params import ParameterKwarg
from litestar.routes import HTTPRoute
from litestar.typing import FieldDefinition

from roundbook.domain.catalog import COMMANDS
from roundbook.service import refusals
from roundbook.service.api.admission import least_role
from roundbook.service.api.context import LONGEST_KEY
from roundbook.service.api.queries import parameters_of

Json = dict[str, Any]

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
INTRODUCTION = (
    "Send commands to change a tournament, and read views of it. Give a token as `Authorization: Bearer TOKEN`; "
    "a public tournament's views need none. Every error is a problem document with a stable `code`."
)
SECURITY_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer", "description": "A link's token, or the organiser's."},
    "query": {"type": "apiKey", "in": "query", "name": "token", "description": "The same token, for reads only."},
}
MIN_POSITION = {
    "name": "min_position",
    "in": "query",
    "description": "Wait briefly until the log has reached this position.",
    "schema": {"type": "integer", "minimum": 0, "maximum": 2**53},
}
SECTION = {
    "name": "section",
    "in": "query",
    "description": "A section's id. By default, the first.",
    "schema": {"type": "string"},
}
AS_PLAYERS = {
    "name": "as",
    "in": "query",
    "description": "Show only what the players may see, whatever the token allows.",
    "schema": {"enum": ["hall"]},
}
LANGUAGE = {
    "name": "lang",
    "in": "query",
    "description": "The language of what players read, such as `en`.",
    "schema": {"type": "string"},
}
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Makes a retry count once, and get the first answer.",
    "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY},
}


class _Schemas:
    """Collects types, and describes them all in one go so that they share their components."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, shape: Any) -> Json:
        """A schema that stays empty until `components` is called."""
        self._wanted.append((shape, schema := {}))  # type: ignore[var-annotated]
        return schema

    def components(self) -> Json:
        shapes = [shape for shape, _ in self._wanted]
        schemas, components = msgspec.json.schema_components(shapes, ref_template="#/components/schemas/{name}")
        for (_, empty), schema in zip(self._wanted, schemas, strict=True):
            empty.update(schema)
        roles = {command.__struct_config__.tag: command.role for command in COMMANDS}
        for component in components.values():
            if (tag := component.get("properties", {}).get("type", {}).get("enum", [None])[0]) in roles:
                component["x-role"] = roles[tag].value
        return components


def operations(app: Litestar) -> Iterator[tuple[HTTPRoute, str, HTTPRouteHandler]]:
    """Each route and method of the API. Pages have no heading, and are no part of it."""
    for route in app.routes:
        if isinstance(route, HTTPRoute):
            handlers = {str(method): handler for method, (handler, _) in route.route_handler_map.items()}
            for method in METHODS:
                if method in handlers and "heading" in handlers[method].opt:
                    yield route, method, handlers[method]


def describe(app: Litestar) -> Json:
    """The whole document."""
    schemas = _Schemas()
    paths: dict[str, Json] = {}
    for route, method, handler in operations(app):
        paths.setdefault(route.path_format, {})[method.lower()] = _operation(route, method, handler, schemas)
    problem = {"description": "Refused.", "content": {refusals.MEDIA_TYPE: {"schema": schemas.of(refusals.Problem)}}}
    document = {
        "openapi": "3.1.0",
        "info": {"title": "roundbook", "version": version("roundbook"), "description": INTRODUCTION},
        "paths": paths,
        "components": {
            "schemas": schemas.components(),
            "responses": {"Problem": problem},
            "securitySchemes": SECURITY_SCHEMES,
        },
    }
    return _without_module_paths(document)


def _without_module_paths(document: Json) -> Json:
    """msgspec tells namesakes apart by their whole Python path, which is no part of the API. Make that `CardsLine`."""
    text = msgspec.json.encode(document).decode()
    text = re.sub(
        r'(?<=["/])roundbook(?:\.\w+)*\.(\w+)\.([A-Z]\w*)"', lambda found: f'{found[1].title()}{found[2]}"', text
    )
    return msgspec.json.decode(text, type=Json)


def _operation(route: HTTPRoute, method: str, handler: HTTPRouteHandler, schemas: _Schemas) -> Json:
    summary, _, description = " ".join((inspect.getdoc(handler.fn) or "").split()).partition(". ")
    role = least_role(handler.opt, method)
    security: list[Json] = [{"bearer": []}, *([{"query": []}] if method == "GET" else []), *([] if role else [{}])]
    for_all = len(handler.paths) > 1 and "t" not in route.path_parameters
    parameters, answer = list(_parameters(route, method, handler, schemas)), _answer(handler, schemas)
    if any(parameter["name"] == "format" for parameter in parameters):
        answer.setdefault("content", {})["*/*"] = {}
    operation: Json = {
        "operationId": f"{handler.handler_name}_for_service" if for_all else handler.handler_name,
        "tags": [handler.opt["heading"]],
        "summary": summary.removesuffix("."),
        "description": description,
        "x-role": role and role.value,
        "x-also": "audit" if handler.opt.get("officials") else "producer" if handler.opt.get("producer") else None,
        "security": security,
        "parameters": parameters,
        "responses": {
            str(handler.status_code): {"description": "Done.", **answer},
            **({"304": {"description": "Not changed since the ETag given."}} if method == "GET" else {}),
            "4XX": {"$ref": "#/components/responses/Problem"},
            "503": {"$ref": "#/components/responses/Problem"},
        },
    }
    if (body := handler.opt.get("body")) is not None:
        content = (
            {"application/octet-stream": {}} if body is bytes else {"application/json": {"schema": schemas.of(body)}}
        )
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _parameters(route: HTTPRoute, method: str, handler: HTTPRouteHandler, schemas: _Schemas) -> Iterator[Json]:
    declared = parameters_of(handler)
    for name, in_path in route.path_parameters.items():
        about = _parameter(declared[name], schemas) if name in declared else {"schema": schemas.of(in_path.type)}
        yield (
            {"description": "The tournament's id." if name == "t" else ""}
            | about
            | {"name": name, "in": "path", "required": True}
        )
    yield from (_parameter(field, schemas) for name, field in declared.items() if name not in route.path_parameters)
    if "t" in route.path_parameters and not handler.opt.get("whole"):
        yield SECTION
    if method == "GET" and "t" in route.path_parameters:
        yield from (MIN_POSITION, AS_PLAYERS, LANGUAGE)
    if handler.opt.get("idempotent"):
        yield IDEMPOTENCY_KEY


def _parameter(field: FieldDefinition, schemas: _Schemas) -> Json:
    kinds = [each.annotation for each in field.inner_types if not each.is_none_type] if field.is_optional else []
    shape = kinds[0] if kinds else field.annotation
    parameter = {"name": field.name, "in": "query", "required": not field.has_default and not field.is_optional}
    if isinstance(about := field.kwarg_definition, ParameterKwarg):
        bounds = {name: getattr(about, name) for name in ("ge", "le", "min_length", "max_length", "pattern")}
        shape = Annotated[shape, msgspec.Meta(**bounds)]
        parameter |= {"name": about.header or about.query or getattr(about, "name", None) or field.name}
        parameter |= {"in": "header" if about.header else "query", "description": about.description or ""}
    return parameter | {"schema": schemas.of(shape)}


def _answer(handler: HTTPRouteHandler, schemas: _Schemas) -> Json:
    shape = handler.opt.get("answer", handler.parsed_fn_signature.return_type.annotation)
    if get_origin(shape) is Response:
        (shape,) = get_args(shape)
    if shape in (None, type(None)):
        return {}
    if shape in (bytes, str) or hasattr(get_origin(shape) or shape, "to_asgi_response"):
        media_type = str(getattr(handler.media_type, "value", handler.media_type))
        return {"content": {"*/*" if media_type in ("", "application/json") else media_type: {}}}
    return {"content": {"application/json": {"schema": schemas.of(shape)}}}
