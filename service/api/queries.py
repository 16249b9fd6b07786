"""A query string as people type it: an empty parameter is an absent one, and a misspelt one is not passed over."""

import difflib
from functools import lru_cache
from urllib.parse import unquote_plus

from litestar.constants import RESERVED_KWARGS
from litestar.handlers import BaseRouteHandler
from litestar.typing import FieldDefinition

from roundbook.domain.model.refusal import Malformed

EVERYWHERE = ("token", "as", "min_position", "section", "lang")


@lru_cache(maxsize=1024)
def parameters_of(handler: BaseRouteHandler) -> dict[str, FieldDefinition]:
    """A handler's path and query parameters, by the names that callers use."""
    injected = {*RESERVED_KWARGS, *handler.resolve_dependencies()}
    fields = (field for name, field in handler.parsed_fn_signature.parameters.items() if name not in injected)
    return {getattr(field.kwarg_definition, "name", None) or field.name: field for field in fields}


def tidied(query: bytes, handler: BaseRouteHandler) -> bytes:
    """The query without its empty parameters.

    `afterround=3` would silently give the wrong table, so a near miss is refused. Other strangers are let through,
    since polling programs add them to get past caches.
    """
    parts = [part for part in query.split(b"&") if part.partition(b"=")[2]]
    known = [*parameters_of(handler), *EVERYWHERE]
    for part in parts[:20]:
        name = unquote_plus(part.partition(b"=")[0].decode("latin-1"))[:40]
        if name not in known and (meant := difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.85)):
            raise Malformed("bad_parameter", f'`{name}` is not a parameter here. Did you mean "{meant[0]}"?', name)
    return b"&".join(parts)
