"""Every command and every event: the tagged classes of the modules below, and those that the sports add."""

import functools
import operator
from collections.abc import Iterator
from typing import Any, TypeVar

from roundbook.domain.audit import disputes, erasure
from roundbook.domain.clock import control
from roundbook.domain.messages import Command, Event
from roundbook.domain.rules.registry import FOLDERS
from roundbook.domain.tournament import (
    announcements,
    attendance,
    closing,
    deciders,
    deferrals,
    drafting,
    entries,
    knockout,
    penalties,
    reporting,
    results,
    rounds,
    segments,
    setup,
    standing,
    tables,
)

M = TypeVar("M", Command, Event)

_MODULES = (
    *(setup, entries, attendance, drafting, rounds, tables, segments, reporting, results, deferrals),
    *(knockout, penalties, standing, deciders, announcements, closing, disputes, erasure),
)


def name_of(kind: type[Command] | type[Event]) -> str:
    """The `type` under which a command is sent or an event is stored."""
    return str(kind.__struct_config__.tag)


def _defined(base: type[M]) -> Iterator[type[M]]:
    for module in _MODULES:
        for kind in vars(module).values():
            own = isinstance(kind, type) and issubclass(kind, base) and kind.__module__ == module.__name__
            if own and name_of(kind) != kind.__name__:  # a class without a tag of its own is only a base
                yield kind


COMMANDS = (*_defined(Command), *control.COMMANDS, *(kind for parts in FOLDERS for kind in parts.commands))
EVENTS = (*_defined(Event), *control.EVENTS, *(kind for parts in FOLDERS for kind in parts.events))

AnyCommand: Any = functools.reduce(operator.or_, COMMANDS)
