"""The log in plain sentences, and the landmarks in it."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from roundbook.domain.catalog import name_of
from roundbook.domain.commands.closing import StandingsPublished
from roundbook.domain.commands.disputes import DisputeDecided, DisputeLodged
from roundbook.domain.commands.rounds import RoundCancelled, RoundPublished
from roundbook.domain.commands.setup import RulesChanged
from roundbook.domain.commands.undo import Undone, can_undo
from roundbook.domain.model.messages import Event, Recorded
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.model.replay import request_at
from roundbook.projections.audit.past import Past, Source
from roundbook.projections.audit.remedy import is_correction
from roundbook.projections.times import iso
from roundbook.projections.visibility import Disclosure

_ROUND = phrase("site.round", "Round {0}")
_FINAL = phrase("site.final", "Final standings")
_CANCELLED = phrase("landmark.cancelled", "Round {0} cancelled")
_POSTED = phrase("landmark.posted", "Posted after round {0}")
_START = phrase("landmark.start", "Starting order posted")
_CORRECTED = phrase("landmark.corrected", "Match {0} corrected")
_UNDO = phrase("landmark.undo", "Undo", note="A noun: something was taken back here.")
_RULES = phrase("landmark.rules", "Rules changed")
_LODGED = phrase("landmark.lodged", "Dispute {0} lodged")
_UPHELD = phrase("landmark.upheld", "Dispute {0} upheld")
_REJECTED = phrase("landmark.rejected", "Dispute {0} rejected")


class LogEntry(Source):
    type: Annotated[str | None, Meta(description="The kind of event, if the reader may know it.")]
    actor: str
    match: str | None
    undo: Annotated[
        list[dict[str, Any]],
        Meta(description="For officials, the command that would take back its whole request, while that can be done."),
    ]
    undone: Annotated[bool, Meta(description="Whether it has been taken back.")]
    together: Annotated[
        int, Meta(description="How many events `undo` would take back, this one among them. It is 0 without an `undo`.")
    ]


class LogPage(Struct):
    position: int
    entries: Annotated[list[LogEntry], Meta(description="Newest first.")]
    more: Annotated[bool, Meta(description="Whether there are older ones, to be had with `before`.")]


class Filter(Struct, frozen=True, kw_only=True):
    entrant: str | None = None
    match: str | None = None
    table: int | None = None
    actor: str | None = None


def log_page(past: Past, wanted: Filter | None = None, before: int | None = None, limit: int = 50) -> LogPage:
    found = list(itertools.islice(_matching(past, wanted or Filter(), before), limit + 1))
    undo = cache(partial(_undo, past))
    entries = [_entry(past, recorded, undo) for recorded in reversed(found[:limit])]
    return LogPage(past.present.position, entries[::-1], len(found) > limit)


def _matching(past: Past, wanted: Filter, before: int | None) -> Iterator[Recorded]:
    state = past.present
    number = None if wanted.entrant is None else state.entrant(wanted.entrant).number
    by_content = number is not None or wanted.match is not None or wanted.table is not None
    for recorded in reversed(past.history.recorded[: None if before is None else max(before - 1, 0)]):
        event = recorded.event
        match = event.about_match()
        if (
            past.history.concerns(recorded)
            and wanted.actor in (None, recorded.stamp.actor)
            and wanted.match in (None, match)
            and (number is None or _is_about(past, recorded, number))
            and not (by_content and recorded.section != state.id)
            and (
                wanted.table is None
                or (match is not None and match in state.matches and wanted.table in state.matches[match].tables())
            )
            and not (by_content and past.disclosure(recorded) is Disclosure.ENVELOPE)
        ):
            yield recorded


def _is_about(past: Past, recorded: Recorded, number: int) -> bool:
    """An entry that is undone frees its number, so an undone event is read as things stood at its own time."""
    position, state = recorded.stamp.position, past.present
    if position not in past.history.tournament.undone:
        return number in recorded.event.about_entrants(state)
    then = past.history.tournament_at(position).sections.get(state.id)
    return then is not None and then.ids.get(state.id_of(number)) in recorded.event.about_entrants(then)


def _undo(past: Past, request: range) -> list[dict[str, Any]]:
    possible = can_undo(past.history.recorded, request, past.history.tournament_at)
    return [{"type": "undo", "position": request[-1]}] if possible else []


def _entry(past: Past, recorded: Recorded, undo: Callable[[range], list[dict[str, Any]]]) -> LogEntry:
    source, seen = past.source(recorded.stamp.position), past.disclosure(recorded)
    request = request_at(past.history.recorded, source.position)
    commands = undo(request) if seen is Disclosure.DETAILS else []
    return LogEntry(
        source.position,
        source.time,
        source.by,
        source.text,
        name_of(type(recorded.event)) if seen else None,
        recorded.stamp.actor,
        recorded.event.about_match() if seen else None,
        commands,
        source.position in past.history.tournament.undone,
        len(request) if commands else 0,
    )


class Landmark(Struct):
    position: int
    time: str
    type: str
    label: str


class Official(Struct):
    actor: str
    name: str


class Timeline(Struct):
    position: int
    landmarks: list[Landmark]
    officials: Annotated[
        list[Official], Meta(description="Everyone who has written to the log, if the reader may know them.")
    ]


def timeline(past: Past) -> Timeline:
    log, undone = (
        [each for each in past.history.recorded if past.history.concerns(each)],
        past.history.tournament.undone,
    )
    landmarks = [
        Landmark(each.stamp.position, iso(each.stamp.time), name_of(type(each.event)), past.language.word(label))
        for each in log
        if (label := _label(each.event)) and each.stamp.position not in undone and past.disclosure(each)
    ]
    actors = {each.stamp.actor for each in log if past.disclosure(each) is Disclosure.DETAILS}
    names = {actor: name for actor, name in past.officials.items() if actor in actors}
    return Timeline(past.present.position, landmarks, [Official(actor, name) for actor, name in names.items()])


def _label(event: Event) -> Phrase | None:
    match event:
        case RoundPublished():
            return _ROUND(event.round)
        case RoundCancelled():
            return _CANCELLED(event.round)
        case StandingsPublished():
            return _FINAL if event.final else _POSTED(event.after_round) if event.after_round else _START
        case _ if is_correction(event):
            return _CORRECTED(str(event.about_match()))
        case Undone():
            return _UNDO
        case RulesChanged():
            return _RULES
        case DisputeLodged():
            return _LODGED(event.dispute)
        case DisputeDecided():
            return (_UPHELD if event.upheld else _REJECTED)(event.dispute)
    return None
