"""FIDE's list in a running service: loading a new one in the background, and reading the one that is there."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import structlog
from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.service.formats.fide import Rated
from roundbook.service.register import fide_index
from roundbook.service.register.fide_index import Edition, id_in
from roundbook.service.register.records import Particulars, Record
from roundbook.service.register.register import Register
from roundbook.service.register.spelling import share_a_word
from roundbook.service.runtime.workers import Workers
from roundbook.service.wall_clock import server_time

T = TypeVar("T")

PREFIX = "fide-"
"""With a FIDE id after it, this stands for someone who is on the list and not yet in the register."""
SECONDS = 3600

log = structlog.get_logger()


class FideStatus(Struct, frozen=True):
    state: Literal["none", "loading", "loaded", "failed"]
    progress: Annotated[float, Meta(description="While loading: from 0 to 1.")] = 0
    problem: Annotated[str, Meta(description="Why the last load failed. The list before it stays in use.")] = ""
    edition: Edition | None = None


def particulars_of(rated: Rated, kind: str = "standard") -> Particulars:
    return Particulars(
        name=rated.name,
        fide_id=str(rated.fide_id),
        rating=getattr(rated, kind) or None,
        k=k if 0 < (k := getattr(rated, f"{kind}_k")) < 100 else None,
        title=rated.title,
        federation=rated.federation,
        sex="w" if rated.sex == "w" else "m" if rated.sex else "",
        born=str(rated.born or ""),
    )


class FideList:
    def __init__(self, folder: Path, workers: Workers, register: Register) -> None:
        self._file, self._work = folder / "fide.sqlite3", folder / "fide-loading"
        self._workers, self._register = workers, register
        self._loading: asyncio.Task[None] | None = None
        self._problem = ""
        self._open = asyncio.Lock()
        """Held while the file is open, since Windows cannot replace it then."""

    async def close(self) -> None:
        if self._loading:
            self._loading.cancel()
            await asyncio.wait([self._loading])

    async def status(self) -> FideStatus:
        loading, problem, progress = self._loading is not None, self._problem, 0.0
        edition = await self._read(fide_index.edition)
        if loading:
            with suppress(OSError, ValueError):  # The worker has not written it yet, or is writing it now.
                progress = float((self._work / "progress").read_text())
            return FideStatus("loading", round(progress, 3), edition=edition)
        return FideStatus("failed" if problem else "loaded" if edition else "none", problem=problem, edition=edition)

    async def usual_kind(self) -> str:
        """Standard ratings, unless the list has only another kind."""
        edition = await self._read(fide_index.edition)
        return edition.kinds[0] if edition and edition.kinds else "standard"

    async def search(self, query: str, limit: int) -> list[Particulars]:
        found = await self._read(lambda db: fide_index.search(db, query, limit)) or []
        kind = await self.usual_kind() if found else ""
        return [particulars_of(each, kind) for each in found]

    async def look_up(self, ids: Collection[str], kind: str | None = None) -> dict[str, Particulars]:
        """Those of these ids that are on the list, by the id as it was given."""
        numbers = {text: number for text in ids if (number := id_in(text)) is not None}
        found = {
            each.fide_id: each for each in await self._read(lambda db: fide_index.look_up(db, numbers.values())) or []
        }
        kind = kind or await self.usual_kind()
        return {text: particulars_of(found[number], kind) for text, number in numbers.items() if number in found}

    def load(self, upload: Path, name: str) -> None:
        """Take a file over, and begin to load it. The list that is there stays in use until the new one is whole."""
        if self._loading:
            raise Conflict("still_loading", "Another list is being loaded. Wait until it is done.")
        shutil.rmtree(self._work, ignore_errors=True)
        self._work.mkdir()
        upload.replace(self._work / "source")
        self._problem, self._loading = "", asyncio.create_task(self._load(name))

    async def _load(self, name: str) -> None:
        files = self._work / "source", name, self._work / "index", self._work / "progress"
        try:
            await self._workers.run(fide_index.build, *files, server_time(), seconds=SECONDS)
            async with self._open:
                await asyncio.to_thread((self._work / "index").replace, self._file)
            await self._update_followers()
        except Refused as refusal:
            self._problem = refusal.detail
        except (OSError, sqlite3.Error) as error:
            self._problem = f"The list could not be stored ({error}). Check that the disk has 1 GB free."
        except Exception:
            log.exception("FIDE's list could not be loaded")
            self._problem = "The list could not be loaded. The service's log says why."
        finally:
            await asyncio.to_thread(shutil.rmtree, self._work, ignore_errors=True)
            self._loading = None

    async def _update_followers(self) -> None:
        """Give the new rating to each record that came from the list, or that has a FIDE id and no rating."""

        def follows(record: Record) -> bool:
            return bool(record.fide_id) and (record.follows_fide or record.rating is None)

        book = await self._register.refresh()
        listed = await self.look_up({each.fide_id for each in book.records.values() if follows(each)})
        await self._register.change(
            lambda book: {
                each.player: replace(each, rating=new.rating, k=new.k, title=new.title or each.title, follows_fide=True)
                for each in book.records.values()
                if follows(each)
                and (new := listed.get(each.fide_id))
                and new.rating
                and share_a_word(each.name, new.name)
            },
            slow=True,
        )

    async def _read(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """None if no list is loaded. A damaged file counts as none, since the desk must go on without it."""

        def read() -> T | None:
            address = f"{self._file.resolve().as_uri()}?mode=ro&immutable=1"
            with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as db:
                return work(db)
            return None

        async with self._open:
            return await asyncio.to_thread(read)
