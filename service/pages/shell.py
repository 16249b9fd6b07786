"""How a page is served: a shell that holds no tournament's data, and a script that fills it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import Request, Response, get
from litestar.handlers import HTTPRouteHandler

from roundbook.domain.model.language import ENGLISH
from roundbook.domain.model.refusal import Refused
from roundbook.service.parts import Service

AnyRequest = Request[Any, Any, Any]
Follows = Literal["browser", "tournament"] | None
"""Whose language a page is in, unless `lang=` names one. A page for officials follows nobody, and is in English."""

_templates = Environment(
    loader=PackageLoader("roundbook.service.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def html(template: str, **context: Any) -> Response[str]:
    """A template as an answer that is never stored, since its address may hold a token."""
    body = _templates.get_template(template).render({"language": ENGLISH.code, "follows": ""} | context)
    return Response(body, media_type="text/html", headers={"cache-control": "no-store"})


def accepted(header: str) -> list[str]:
    """The languages in an `Accept-Language`, which browsers list with the best first."""
    return [each.partition(";")[0].strip() for each in header.split(",")[:20] if each.strip()]


async def _of_tournament(request: AnyRequest) -> str:
    """The language of the page's tournament, if the public may know of it."""
    service: Service = request.app.state.service
    with suppress(Refused):
        if "t" in request.path_params:
            state = (await service.tournaments.get(request.path_params["t"])).state
            return ENGLISH.code if state.private else state.hall_language
    return ENGLISH.code


async def _language(request: AnyRequest, follows: Follows) -> dict[str, str]:
    """What the template needs to know of the page's language."""
    if follows is None:
        return {}
    service: Service = request.app.state.service
    query, first_of = request.query_params, service.views.languages.first_of
    asked = accepted(query.get("lang", ""))
    if follows == "browser":
        wanted = [*asked, *accepted(request.headers.get("accept-language", "")), await _of_tournament(request)]
        return {"language": first_of(wanted).code}
    # `follows=` is the page's own word on its tournament's language. See `followTournament` in language.js.
    followed = query.get("follows") or await _of_tournament(request)
    return {"language": first_of([*asked, followed]).code, "follows": "" if asked else followed}


def page(
    path: str | list[str], title: str, script: str, styles: Sequence[str] = (), follows: Follows = None
) -> HTTPRouteHandler:
    """The route of a page. `script` and `styles` are under static/, and the path's parameters go on `<body data-…>`."""
    return bare_page(path, title, script, ["base.css", *styles], follows)


def bare_page(
    path: str | list[str], title: str, script: str, styles: Sequence[str], follows: Follows, *, embeddable: bool = False
) -> HTTPRouteHandler:
    """The same without the shared look. An `embeddable` page may be framed by other sites."""

    @get(path, embeddable=embeddable)
    async def serve(request: AnyRequest) -> Response[str]:
        language = await _language(request, follows)
        return html("base.html", title=title, script=script, styles=styles, parameters=request.path_params, **language)

    return serve
