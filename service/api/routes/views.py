"""A GET route for each entry of the table of views that has a path."""

import inspect
import re
from typing import Annotated, Any, get_type_hints

import msgspec
from litestar import Response, get
from litestar.handlers import HTTPRouteHandler
from litestar.params import PathParameter, QueryParameter

from roundbook.domain.model.messages import Role
from roundbook.projections.audit.past import known_round
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.parameters import At, Known
from roundbook.service.views.table import VIEWS, ViewEntry

_ACCESS: dict[str | None, dict[str, Any]] = {
    None: {},
    "directors": {"role": Role.DIRECTOR},
    "officials": {"officials": True},
}
_BOUNDS = ("ge", "le", "max_length")
_REQUIRED = inspect.Parameter.empty


def routes_under(heading: str) -> list[HTTPRouteHandler]:
    return [route_for(entry) for entry in VIEWS if entry.path is not None and entry.heading == heading]


def route_for(entry: ViewEntry) -> HTTPRouteHandler:
    """Litestar reads a handler's parameters from its signature, so this one is given the view's fields as its own."""

    async def read(ctx: RequestContext, at: str | None = None, known: str = "now", **options: Any) -> Response[bytes]:
        return await ctx.show(entry.view(**options), at, known_round(known, options.get("after_round"), at))

    path = entry.path or ""
    parameters: dict[str, tuple[Any, Any]] = {"ctx": (ThisRequest, _REQUIRED)}
    in_path = re.findall(r"\{(\w+)\}", path)
    read.__name__ = "_".join(["read", *(re.findall(r"[a-z]+", path.replace("{", "by ")) or ["tournament"])])
    read.__doc__ = entry.view.__doc__
    for field in msgspec.structs.fields(entry.view):
        kind, bounds, description = _described(field.type)
        if field.name in in_path:
            # It has no bounds, so that an id which is not there gets the view's own refusal, with its hint.
            path = path.replace(f"{{{field.name}}}", f"{{{field.name}:{kind.__name__}}}")
            parameters[field.name] = Annotated[kind, PathParameter(description=description)], _REQUIRED
        elif field.name not in (*entry.without, "section"):
            shape: Any = Annotated[kind | None, QueryParameter(description=description, **bounds)]
            parameters[field.name] = shape, _REQUIRED if field.required else field.default
    if entry.past:
        parameters["at"] = At, None
    if entry.past and "after_round" in parameters:
        parameters["known"] = Known, "now"
    _give_signature(read, parameters)
    across = "section" in entry.view.__struct_fields__
    return get(
        "/tournaments/{t:str}" + path,
        answer=entry.answer or get_type_hints(entry.view.show)["return"],
        topic=entry.topic or entry.like,
        across=across,
        whole=across and entry.only is not None,
        **_ACCESS[entry.only],
    )(read)


def _described(annotation: Any) -> tuple[Any, dict[str, Any], str | None]:
    """A field's plain type, its bounds and its description. It is a number or a text, and may be optional."""
    info, description = msgspec.inspect.type_info(annotation), None
    while isinstance(info, msgspec.inspect.Metadata | msgspec.inspect.UnionType):
        if isinstance(info, msgspec.inspect.Metadata):
            description = description or (info.extra_json_schema or {}).get("description")
            info = info.type
        else:
            (info,) = (each for each in info.types if not isinstance(each, msgspec.inspect.NoneType))
    kinds: dict[type, type] = {
        msgspec.inspect.IntType: int,
        msgspec.inspect.StrType: str,
        msgspec.inspect.BoolType: bool,
    }
    return kinds[type(info)], {name: getattr(info, name, None) for name in _BOUNDS}, description


def _give_signature(handler: Any, parameters: dict[str, tuple[Any, Any]]) -> None:
    """`parameters` holds each one's type and default."""
    named = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=shape, default=default)
        for name, (shape, default) in parameters.items()
    ]
    handler.__signature__ = inspect.Signature(named, return_annotation=Response[bytes])
    handler.__annotations__ = {each.name: each.annotation for each in named} | {"return": Response[bytes]}
