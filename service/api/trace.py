"""What is learnt about a request on its way through, for its one log line."""

import random
import re
from typing import Any

from msgspec import Struct

KEY = "roundbook.trace"

_REQUEST_ID = re.compile(r"[\w.-]{8,64}", re.ASCII)


class Trace(Struct, gc=False):
    request_id: str
    headers: dict[str, str]
    tournament: str | None = None
    actor: str | None = None
    position: int | None = None
    code: str | None = None

    def facts(self) -> dict[str, str | int]:
        """What may be logged. It holds no token, query, body or name: an actor is a link's id."""
        known = {"tournament": self.tournament, "actor": self.actor, "position": self.position, "code": self.code}
        return {"request_id": self.request_id} | {name: value for name, value in known.items() if value is not None}


def begin_trace(scope: Any) -> Trace:
    """Start a request's trace, under the id that a proxy gave it or else a new one."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    given = headers.get("x-request-id")
    request_id = given if given and _REQUEST_ID.fullmatch(given) else random.randbytes(8).hex()
    trace = scope[KEY] = Trace(request_id, headers)
    return trace


def trace_of(scope: Any) -> Trace:
    trace: Trace = scope[KEY]
    return trace
