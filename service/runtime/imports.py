"""The slow half of an import, which a worker process does: read the file, and try it against the rules."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain import engine
from roundbook.domain.model.messages import Command, Context
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.service.formats.base import Hints, within_bounds
from roundbook.service.formats.entries.crowd import Query
from roundbook.service.formats.entries.day import plan_day
from roundbook.service.formats.entries.listing import read_listing
from roundbook.service.formats.entries.plan import Line, plan_for
from roundbook.service.formats.entries.rosters import RosterReader
from roundbook.service.formats.entries.signups import read_signups
from roundbook.service.formats.registry import reader_for, recognise
from roundbook.service.runtime.opening import ARCHIVE, open_file
from roundbook.service.store import archive, codec
from roundbook.service.store.chain import Sealed

NAMES_SHOWN = 20


class Import(Struct, kw_only=True):
    """A file as a new tournament. In a preview nothing is written, and there is no id, position or receipt."""

    id: str | None = None
    position: int | None = None
    receipt: str | None = None
    format: str
    name: str
    preset: str
    entrants: int
    rounds: int
    results: int
    names: Annotated[
        list[str],
        Meta(
            description="Up to 20 of the entrants' names. Those with letters outside ASCII come first, as they show "
            "a wrong"
            "encoding."
        ),
    ]
    repairs: list[str]


class Addition(Struct, kw_only=True):
    """What a file brings to a running tournament. Only an entry list fills `added`, `changed` and `skipped`."""

    position: int | None = None
    receipt: str | None = None
    format: str
    commands: int
    added: list[Line] = []
    changed: list[Line] = []
    skipped: list[Line] = []
    queries: Annotated[list[Query], Meta(description="What to look at in a list of several sections.")] = []
    repairs: list[str]


@dataclass(frozen=True)
class WholeLog:
    """A new tournament, sealed and ready to be stored in one transaction."""

    summary: Import
    own_id: str | None
    uuid: str
    records: list[Sealed]


def as_new_tournament(data: bytes, hints: Hints, context: Context, uuid: str) -> WholeLog:
    """An archive keeps its own hashes, so that the receipts given out for it still hold."""
    if reader_for(data, hints.encoding, [ARCHIVE]) is ARCHIVE:
        if hints.rules or hints.private:
            raise Refused("archive_is_sealed", "An archive is imported as it is. Change its settings afterwards.")
        sealed = archive.read(data)
        return WholeLog(_summary(ARCHIVE.name, sealed.history.tournament, []), sealed.id, sealed.uuid, sealed.records)
    opened = open_file(data, hints, context)
    summary = _summary(opened.format, opened.history.tournament, opened.repairs)
    return WholeLog(summary, None, uuid, list(codec.seal(uuid, opened.history.recorded)))


def _summary(name: str, tournament: Tournament, repairs: list[str]) -> Import:
    sections = tournament.sections.values()
    names = [each.person.name for state in sections for each in state.roster() if not each.moved_to]
    return Import(
        format=name,
        name=tournament.name,
        preset=tournament.first.preset,
        entrants=len(names),
        rounds=max(len(state.rounds) for state in sections),
        results=sum(match.status == "finished" for state in sections for match in state.matches.values()),
        names=sorted(names, key=str.isascii)[:NAMES_SHOWN],
        repairs=repairs,
    )


def as_addition(
    data: bytes, hints: Hints, state: Section, context: Context, whole: Tournament | None = None
) -> tuple[Addition, list[Command]]:
    """Results to merge, if the file is of a format that has them, and otherwise an entry list.

    A list that names events goes into the sections of the `whole` tournament, and any other into `state`.
    """
    reader = recognise(data, hints.encoding, [ARCHIVE])
    if reader is None:
        if whole and len(whole.sections) > 1 and (signups := read_signups(data, hints.encoding, whole)):
            plan, queries = plan_day(signups, whole, context.section)
        else:
            listing = read_listing(data, hints.encoding, RosterReader if state.rules.sport.has_line_ups else None)
            plan, queries, whole = plan_for(listing, state), [], Tournament.of(state)
        warnings = _try(plan.commands, plan.rows, whole, context)
        addition = Addition(
            format="entries",
            commands=len(plan.commands),
            added=plan.added,
            changed=plan.changed,
            skipped=plan.skipped,
            queries=queries,
            repairs=[*plan.repairs, *warnings],
        )
        return addition, plan.commands
    if reader.merge is None:
        detail = f"This file ({reader.name}) holds a whole tournament, and cannot be merged. Import it as a new one."
        raise Refused("cannot_merge", detail)
    merge = reader.merge(data, hints, state)
    _try(merge.commands, [], Tournament.of(state), context)
    return Addition(format=reader.name, commands=len(merge.commands), repairs=merge.repairs), merge.commands


def _try(commands: list[Command], rows: list[int], tournament: Tournament, context: Context) -> tuple[str, ...]:
    """Decide the commands and keep only the warnings, so that a preview is refused whenever the import would be."""
    at: int | None = None
    try:
        for at in range(len(commands)):
            within_bounds(commands[at])
        at = None
        return engine.execute(tournament, commands, context).warnings
    except Refused as refusal:
        at = refusal.command if at is None else at
        if rows and at is not None and rows[at]:
            refusal.detail = f"Row {rows[at]}: {refusal.detail}"
        refusal.command = None
        raise
