"""Every failure as an RFC 9457 problem document, with a stable `code` and a `detail` that says what to do."""

import html
import re
from http import HTTPStatus
from typing import Any

import structlog
from litestar import Request
from litestar.exceptions import HTTPException, MethodNotAllowedException, NotFoundException, ValidationException
from litestar.response.base import ASGIResponse, Response

from roundbook.domain.model.refusal import Malformed, Refused, Unknown
from roundbook.service.api.queries import parameters_of
from roundbook.service.api.trace import trace_of
from roundbook.service.refusals import LONGEST_DETAIL, MEDIA_TYPE, WithStatus, document

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>{title}</title>
<main style="max-width: 36rem; margin: 15vh auto; padding: 1rem; font: 1.1rem/1.5 system-ui, sans-serif">
<h1>{title}</h1><p>{detail}</p><p><a href="/">See all tournaments</a></p></main></html>"""
"""The same for a person who has mistyped a page's address."""

log = structlog.get_logger()


def as_response(refusal: Refused) -> ASGIResponse:
    """The answer to a request that is refused outside Litestar."""
    status, body, headers = document(refusal)
    return ASGIResponse(body=body, status_code=status, headers=headers, media_type=MEDIA_TYPE)


def answer_failure(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    """Litestar's handler for every exception."""
    refusal = refusal_for(request.scope, error)
    language = request.app.state.service.views.languages.first_of(request.query_params.getall("lang", [])[:1])
    status, body, headers = document(refusal, language)
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api"):
        page = PAGE.format(title=HTTPStatus(status).phrase, detail=html.escape(refusal.detail[:LONGEST_DETAIL]))
        return Response(page.encode(errors="replace"), status_code=status, headers=headers, media_type="text/html")
    if isinstance(error, MethodNotAllowedException):
        headers |= error.headers or {}
    return Response(body, status_code=status, headers=headers, media_type=MEDIA_TYPE)


def refusal_for(scope: Any, error: Exception) -> Refused:
    """What to tell the caller of any exception. A fault of our own is logged, and its details are kept back."""
    trace = trace_of(scope)
    if isinstance(error, Refused):
        refusal = error
    elif isinstance(error, HTTPException) and error.status_code < 500:
        refusal = in_our_words(scope, error)
    else:
        log.error("fault", **trace.facts(), exc_info=error)
        detail = f"roundbook has met a fault of its own. Its log has the details under request {trace.request_id}."
        refusal = WithStatus(500, "internal_error", detail)
    trace.code = refusal.code
    if refusal is error:  # its frames hold the body, in a cycle that the collector might not come to for minutes
        error.__traceback__ = error.__context__ = None
    return refusal


def in_our_words(scope: Any, error: HTTPException) -> Refused:
    """One of Litestar's own complaints."""
    path = scope["path"]
    if isinstance(error, NotFoundException) and path.endswith("/feed"):
        detail = "The feed is a WebSocket. If you opened one, a proxy on the way has dropped its Upgrade header."
        return Malformed("bad_handshake", detail)
    if isinstance(error, NotFoundException) and not path.startswith("/api"):
        return Unknown("not_found", f"There is no page at {path}. Check the address.")
    if isinstance(error, NotFoundException):
        return Unknown("not_found", f"There is nothing at {path}. The routes are listed at /api/v1/docs.")
    if isinstance(error, MethodNotAllowedException):
        detail = f"{path} does not take {scope['method']}. The routes are listed at /api/v1/docs."
        return WithStatus(405, "method_not_allowed", detail)
    if isinstance(error, ValidationException) and isinstance(error.extra, list) and error.extra:
        name, message = error.extra[0].get("key"), error.extra[0].get("message", "")
        cause = plainly(message.replace(" | null", ""))
        if message.startswith("Invalid enum") and (field := parameters_of(scope["route_handler"]).get(name)):
            choices = (choice for each in (field, *field.inner_types) if each.is_literal for choice in each.args)
            cause = f"choose from {', '.join(map(str, choices))}"
        return Malformed("bad_parameter", f"`{name}` in the address is not valid: {cause}.", name)
    if isinstance(error, ValidationException) and error.detail.startswith("Missing required"):
        name = error.detail.split("'")[1]
        return Malformed("bad_parameter", f"Add `{name}=` to the address.", name)
    return WithStatus(error.status_code, "bad_request", f"{error.detail}.")


_PLAIN_WORDS = {
    r"^Expected": "expected",
    r" \| ": "` or `",
    r"`(str|array|object)` of length >= 1$": r"`\1` that is not empty",
    r"`str` of length (.. \d+)": r"`str` of \1 characters",
    r"`(array|object)` of length ((?:.. )?\d+)": r"`\1` of \2 items",
    r"(`int`|`float`) ([<>]=)": r"\1 of \2",
    r"(\d)\.0$": r"\1",
    r"`int` or `float`|`float`": "a number",
    r"`int`": "a whole number",
    r"`str`": "text",
    r"`bool`": "true or false",
    r"`array`": "a list",
    r"`object`": "an object",
    r"`null`": "null",
    r">=": "at least",
    r"<=": "at most",
}


def plainly(complaint: str) -> str:
    """One of msgspec's complaints, without Python's names for types."""
    if not complaint.startswith("Expected"):
        return complaint[:1].lower() + complaint[1:]
    for jargon, words in _PLAIN_WORDS.items():
        complaint = re.sub(jargon, words, complaint)
    return complaint
