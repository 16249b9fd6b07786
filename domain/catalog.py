"""All that roundbook offers: its sports, pairings, criteria and presets, and every command and event."""

import functools
import operator
from collections.abc import Iterator
from typing import Any, TypeVar

from roundbook.domain.commands import (
    announcements,
    attendance,
    bookings,
    brackets,
    calling,
    closing,
    courts,
    deciders,
    deferrals,
    desk,
    disputes,
    drafting,
    entries,
    erasure,
    fixtures,
    identity,
    knockout,
    line_ups,
    lines,
    opening,
    parts,
    penalties,
    qualifying,
    reporting,
    results,
    rounds,
    rubbers,
    schedule,
    sections,
    segments,
    setup,
    standing,
    substitute,
    substitution,
    tables,
    undo,
)
from roundbook.domain.commands.clock import control
from roundbook.domain.model.messages import Command, Event
from roundbook.domain.model.rulebook import Rulebook
from roundbook.domain.model.rules import Parts
from roundbook.domain.pairing.bracket.knockout import Knockout
from roundbook.domain.pairing.monrad import Monrad
from roundbook.domain.pairing.round_robin import RoundRobin
from roundbook.domain.pairing.swiss import RandomDraw, Swiss
from roundbook.domain.ranking import common, recorded
from roundbook.domain.sports import backgammon, bridge, chess, racket

M = TypeVar("M", Command, Event)

FOLDERS = (chess.PARTS, racket.PARTS, backgammon.PARTS, bridge.PARTS)
"""A new sport is one folder in `sports/`, and one entry here."""

_COMMON = Parts(pairings=(Monrad, Swiss, RandomDraw, RoundRobin, Knockout), criteria=common.CRITERIA)
SPORTS = {sport.name: sport for parts in FOLDERS for sport in parts.sports}
PAIRINGS = {each.name: each for parts in (_COMMON, *FOLDERS) for each in parts.pairings}
CRITERIA = tuple(criterion for parts in (_COMMON, *FOLDERS) for criterion in parts.criteria)
PRESETS = {preset.name: preset for parts in FOLDERS for preset in parts.presets}
RULEBOOK = Rulebook(
    common=_COMMON,
    folders=FOLDERS,
    sports=SPORTS,
    pairings=PAIRINGS,
    criteria=CRITERIA,
    presets=PRESETS,
    score=common.SCORE,
    survival=common.SURVIVAL,
    playoff=recorded.PLAYOFF,
    lots=recorded.LOTS,
    seed=recorded.SEED,
)

_MODULES = (
    desk,
    *(fixtures, line_ups, rubbers),
    *(courts, calling, bookings),
    *(qualifying, schedule, identity, substitute, substitution),
    *(setup, entries, attendance, drafting, rounds, tables, segments, reporting, results, deferrals),
    *(
        knockout,
        penalties,
        standing,
        deciders,
        announcements,
        closing,
        disputes,
        erasure,
        sections,
        undo,
        brackets,
        lines,
        opening,
        parts,
    ),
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
