"""A request on its way through the writer, and the answer that it gets."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta, Struct

from roundbook.domain.model.draw import Draw
from roundbook.domain.model.messages import Command, Context, Limits, Recorded, Role
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.refusal import Forbidden, Malformed, Refused
from roundbook.service.store.base import Answer
from roundbook.service.wall_clock import server_time


class Author(Protocol):
    """Who is writing."""

    @property
    def actor(self) -> str: ...
    @property
    def name(self) -> str | None: ...
    @property
    def role(self) -> Role | None: ...
    @property
    def table(self) -> int | None: ...
    @property
    def section(self) -> str | None: ...


class _Service(Struct, frozen=True):
    actor: str = "automatic"
    name: str = "Automatic calls"
    role: Role = Role.DIRECTOR
    table: None = None
    section: None = None


AUTOMATIC: Author = _Service()
"""The author of the calls to court that the service makes by itself."""


class Ack(Struct, frozen=True):
    """The answer to a committed request. `said` has a sentence for each of its first events."""

    position: int
    receipt: str
    said: tuple[str, ...]
    warnings: Annotated[
        tuple[str, ...],
        Meta(description="What was allowed but may be a slip, such as a second entrant of the same name."),
    ]


@dataclass(frozen=True)
class Environment:
    """The time, chance and limits under which commands are decided. A simulation supplies its own."""

    clock: Callable[[], int] = server_time
    seed: Callable[[], int] = lambda: secrets.randbits(52)
    """A seed has 52 bits, so that JavaScript can read it exactly."""
    limits: Limits = field(default_factory=Limits)
    pairing_seconds: float = 120


def context_for(
    author: Author,
    now: int,
    seed: int,
    limits: Limits,
    draw: Callable[[Job], Draw] = Job.run,
    log: Sequence[Recorded] = (),
) -> Context:
    if author.role is None:
        raise Forbidden("forbidden", "Only an official can change a tournament. Send your token.")
    return Context(
        now=now,
        seed=seed,
        actor=author.actor,
        by=author.name or "",
        role=author.role,
        table=author.table,
        section=author.section,
        follows_court=getattr(author, "follows_court", False),
        team=getattr(author, "team", None),
        draw=draw,
        limits=limits,
        log=log,
    )


class Key(Struct, frozen=True, gc=False):
    """An idempotency key and the request that it came with, both as digests, since either may hold a name."""

    digest: str
    fingerprint: str

    @staticmethod
    def of(key: str | None, author: Author, request: object) -> "Key | None":
        if key is None:
            return None
        try:
            named = f"{author.actor}\n{key}".encode()
            body = msgspec.json.encode(msgspec.to_builtins(request, str_keys=True, order="deterministic"))
        except UnicodeEncodeError as error:
            raise Malformed("bad_text", "The request holds text that is not valid Unicode.") from error
        return Key(sha256(named).hexdigest()[:32], sha256(named + b"\n" + body).hexdigest()[:32])

    def answer(self, first: int, last: int) -> Answer:
        return Answer(self.digest, self.fingerprint, first, last)

    def check(self, answer: Answer) -> None:
        """Refuse a key that was first used for another request. An erasure removes the digest that this check needs."""
        if answer.fingerprint not in (self.fingerprint, None):
            detail = "This Idempotency-Key was already used for a different request. Give each request its own key."
            raise Refused("key_reused", detail, "Idempotency-Key")


class NeedsDraw(Exception):
    """Deciding has reached a pairing that is too slow to make on the event loop."""

    def __init__(self, job: Job) -> None:
        self.job = job


class Attempt(Struct, frozen=True, gc=False):
    """Events that were sent to the store. If their last hash turns up in the log, they were committed."""

    first: int
    last: int
    hash: str


@dataclass(slots=True, eq=False)
class Submission:
    commands: Sequence[Command]
    author: Author
    key: Key | None
    seed: int
    """The seed stays the same each time the request is decided, so that the same state asks for the same draw."""
    answer: asyncio.Future[Ack]
    draws: list[tuple[Job, Draw | Refused]] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)

    def draw(self, job: Job) -> Draw:
        """A slow draw is used only if the state still asks for exactly the job that it was made for."""
        for made_for, outcome in self.draws:
            if made_for == job:
                if isinstance(outcome, Refused):
                    raise outcome
                return outcome
        if job.slow:
            raise NeedsDraw(job)
        return job.run()
