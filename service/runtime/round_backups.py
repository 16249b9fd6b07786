"""A backup of each tournament after each of its rounds, made in the background without being asked."""

import asyncio
import re
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

import structlog

from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.store.backup import UNFINISHED, back_up, narrow
from roundbook.service.store.base import Store

KEPT = 12
DEMO_ACTOR = "demo"
"""The demo's tournaments are made again and again, so they are backed up only if someone else has changed them."""
RETRY_SECONDS = 30
_NAME = re.compile(r"(?P<position>\d+)-(?P<stage>.+)\.sqlite3")

log = structlog.get_logger()


class RoundBackups:
    """Files are named `<id>-<start of UUID>/<position>-after-round-3.sqlite3`."""

    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder
        self._done: WeakKeyDictionary[LoadedTournament, tuple[str | None, int]] = WeakKeyDictionary()
        self._task: asyncio.Task[None] | None = None
        self._not_before = 0.0

    def consider(self, tournaments: Sequence[LoadedTournament]) -> None:
        if (self._task is None or self._task.done()) and asyncio.get_running_loop().time() >= self._not_before:
            self._task = asyncio.create_task(self._make_those_due(tournaments))

    async def finish(self, tournaments: Sequence[LoadedTournament]) -> None:
        if self._task:
            await self._task
        await self._make_those_due(tournaments)

    async def remove(self, uuid: str) -> None:
        """Remove all of a tournament's backups, once any that is being written is there."""
        if self._task:
            await asyncio.wait([self._task])
        try:
            await asyncio.to_thread(self._remove, uuid)
        except OSError as error:
            detail = f"{error.filename} cannot be removed ({error.strerror}). Close what is using it, and purge again."
            raise Conflict("file_in_use", detail) from error

    def _remove(self, uuid: str) -> None:
        for folder in self._folders_of(uuid):
            shutil.rmtree(folder)
        self._narrow_all()

    def _folders_of(self, uuid: str) -> list[Path]:
        """Find a tournament's backup folders. There are several if it has had several ids."""
        return list(self._folder.glob(f"*-{uuid[:8]}"))

    def _narrow_all(self) -> None:
        """Remove other tournaments' links from the automatic backups of format 1, which held them all."""
        for path in self._folder.glob("*/*.sqlite3"):
            # One bad file must not keep the others from being cleaned.
            with suppress(sqlite3.DatabaseError, FileNotFoundError):
                narrow(path)

    async def _make_those_due(self, tournaments: Sequence[LoadedTournament]) -> None:
        for tournament in tournaments:
            if all(record.actor == DEMO_ACTOR for record in tournament.records):
                continue
            stage = _stage(tournament.history.tournament)
            mark = (stage, tournament.epoch)
            if tournament.deleted or self._done.get(tournament) == mark:
                continue
            try:
                await self._make(tournament, stage)
                self._done[tournament] = mark
            except (OSError, Refused) as error:
                self._not_before = asyncio.get_running_loop().time() + RETRY_SECONDS
                log.warning("the automatic backup failed", tournament=tournament.id, cause=str(error))

    async def _make(self, tournament: LoadedTournament, stage: str | None) -> None:
        """Write a backup. Those from before an erasure hold the erased names, so the new one replaces them."""
        folder = self._folder / f"{re.sub(r'[^A-Za-z0-9_-]', '_', tournament.id)}-{tournament.uuid[:8]}"
        erasure = _last_erasure(tournament)
        saved = await asyncio.to_thread(_saved, folder)
        if stage and not any(position >= erasure and its_stage == stage for position, its_stage, _ in saved[-1:]):
            await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
            await back_up(self._store, folder / f"{tournament.position:06}-{stage}.sqlite3", [tournament.uuid])
        for each in await asyncio.to_thread(self._folders_of, tournament.uuid):
            await asyncio.to_thread(_prune, each, erasure)
        if erasure:
            await asyncio.to_thread(self._narrow_all)


def _stage(tournament: Tournament) -> str | None:
    """With several sections their rounds are added up, so that the end of a round in any of them is a new stage."""
    if tournament.finished:
        return "finished"
    over = sum(map(_rounds_over, tournament.sections.values()))
    if not over:
        return None
    return f"after-round-{over}" if len(tournament.sections) == 1 else f"after-round-{over}-of-all-sections"


def _rounds_over(state: Section) -> int:
    """A round is over when it has all its results, or else when the next has begun."""
    over = current_number(state)
    if over and any(state.matches[match_id].open for match_id in reversed(state.rounds[over - 1].matches)):
        over -= 1
    return over


def _last_erasure(tournament: LoadedTournament) -> int:
    recorded = reversed(tournament.history.recorded)
    return next((item.stamp.position for item in recorded if item.event.erased_positions()), 0)


def _saved(folder: Path) -> list[tuple[int, str, Path]]:
    """List the folder's backups, oldest first. They are sorted by time, since a restore can lower positions."""
    paths = sorted(folder.glob("*.sqlite3"), key=lambda path: (path.stat().st_mtime_ns, path.name))
    return [(int(found["position"]), found["stage"], path) for path in paths if (found := _NAME.fullmatch(path.name))]


def _prune(folder: Path, erasure: int) -> None:
    for left_by_a_crash in folder.glob(f"{UNFINISHED}*"):
        shutil.rmtree(left_by_a_crash, ignore_errors=True)
    for age, (position, _, path) in enumerate(reversed(_saved(folder))):
        if position < erasure or age >= KEPT:
            path.unlink(missing_ok=True)
