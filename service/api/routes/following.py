"""Following a file. `roundbook follow` sends each new version here, and the console reads how that is going."""

import asyncio
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

from litestar import delete, get, post, put
from litestar.params import QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Conflict, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import one_line
from roundbook.domain.sports.bridge.play import records_of
from roundbook.projections.live_boards import BoardState
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.routes.files import SECONDS, TOURNAMENT, Encoding, import_context, settings_in
from roundbook.service.formats.base import Hints
from roundbook.service.runtime import followed_files
from roundbook.service.runtime.followed_files import FILE_ACTOR, Difference, Earlier, Memory
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.views.followed import MEMORIES, SIDE_TABLE, Followed
from roundbook.service.views.keys import key_in
from roundbook.service.views.live_boards import STREAM
from roundbook.service.wall_clock import server_time

FOLLOWING = f"{TOURNAMENT}/following"
SILENT_MS = 45_000
MOST_REFERRALS = 100
MOST_FILES = 50

FileName = Annotated[
    str, QueryParameter(min_length=1, max_length=120, description="The file's name, which the log gives as the source.")
]


class FollowedFile(Struct, kw_only=True):
    file: str
    format: str
    state: Annotated[
        Literal["following", "waiting", "asking", "stopped"],
        Meta(description="`stopped` if the program that follows it has not been heard from for 45 seconds."),
    ]
    detail: Annotated[str, Meta(description="What is waited for, or what would be removed.")]
    removes: Annotated[int, Meta(description="While asking: the number to send to `…/following/consent`.")]
    allowed: Annotated[bool, Meta(description="Whether a director has agreed, so that the file should be sent again.")]
    read_at: Annotated[int | None, Meta(description="When the tournament was last brought into step with it.")]
    referrals: Annotated[list[str], Meta(description="What only the director can settle, such as a ruling.")]


class FollowedFiles(Struct):
    files: list[FollowedFile]
    followed_before: bool
    boards_held: Annotated[bool, Meta(description="Whether `hold_boards` keeps travellers from the players.")]


class FileReading(Struct):
    position: int
    changes: Annotated[int, Meta(description="How many commands were recorded.")]
    said: tuple[str, ...]
    repairs: list[str]
    file: FollowedFile


class FileCheck(Struct, forbid_unknown_fields=True):
    trouble: Annotated[str, Meta(max_length=2000, description="Why the file cannot be read, if it cannot.")] = ""


class Consent(Struct, forbid_unknown_fields=True):
    removes: Annotated[int, Meta(ge=1, description="A guard: how many removals the director was told of.")]


def _shown(followed: Followed, state: Section) -> FollowedFile:
    asking = followed.removes > 0 and not followed.trouble
    silent = server_time() - followed.heard_at > SILENT_MS
    return FollowedFile(
        file=followed.file,
        format=followed.format,
        state="stopped" if silent else "asking" if asking else "waiting" if followed.trouble else "following",
        detail=followed.trouble or followed.removal,
        removes=followed.removes,
        allowed=0 < followed.removes <= followed.allowed,
        read_at=followed.read_at,
        referrals=[each.text for each in followed.referrals if each.stands(state)],
    )


def _key(ctx: RequestContext, file: str) -> str:
    return f"{ctx.state.id}/{one_line(file)}"


async def _note(ctx: RequestContext, file: str, **changes: object) -> FollowedFile:
    files, key = ctx.tournament.side_table(SIDE_TABLE, Followed), _key(ctx, file)
    if files.get(key) is None and len(files.items()) >= MOST_FILES:
        raise Conflict(
            "too_many_files", f"A tournament follows at most {MOST_FILES} files. Dismiss those that have stopped."
        )
    blank = Followed(one_line(file), ctx.state.id)
    return _shown(await files.update(key, lambda old: replace(old or blank, **changes)), ctx.state)


@get(FOLLOWING, role=Role.DIRECTOR)
async def list_followed_files(ctx: ThisRequest) -> FollowedFiles:
    """List the files that a section follows, each with what it waits for or asks."""
    state, tournament = ctx.state, ctx.tournament
    files = [each for _, each in tournament.side_table(SIDE_TABLE, Followed).items() if each.section == state.id]
    before = tournament.side_table(MEMORIES, Memory).get(state.id) is not None
    return FollowedFiles([_shown(each, state) for each in files], before, records_of(state).held and not state.finished)


_turns: WeakKeyDictionary[LoadedTournament, asyncio.Lock] = WeakKeyDictionary()


@post(FOLLOWING, role=Role.DIRECTOR, status_code=200, body=bytes)
async def follow_file(
    ctx: ThisRequest,
    file: FileName,
    encoding: Encoding = None,
    rules: Annotated[
        str, QueryParameter(max_length=4000, description="A JSON object of settings, over the file's.")
    ] = "{}",
    removing: Annotated[
        Literal["later", "nothing", "little", "anything"],
        QueryParameter(description="What may be removed unasked. `later` waits, for a file that may be half-written."),
    ] = "little",
    pairs: Annotated[bool, QueryParameter(description="Whether a PGN also gives entrants and pairings.")] = False,
) -> FileReading:
    """Record how the file in the body (TRF, USEBIO, PBN, .bws or PGN) differs from the section. A repeat is safe."""
    data, hints, tournament = await ctx.upload(), Hints(encoding=encoding, rules=settings_in(rules)), ctx.tournament
    async with _turns.setdefault(tournament, asyncio.Lock()):
        await tournament.refresh()
        state, memories = ctx.state, tournament.side_table(MEMORIES, Memory)
        memory = memories.get(state.id) or Memory(tournament.position)
        earlier = Earlier.of(tournament.history.recorded, state, memory.since)
        work = data, hints, state, import_context(ctx), memory, earlier, pairs
        found = await ctx.service.workers.run(followed_files.difference, *work, seconds=SECONDS)
        before = tournament.side_table(SIDE_TABLE, Followed).get(_key(ctx, file))
        is_allowed = removing == "anything" or (
            removing != "later" and found.removes <= (before.allowed if before else 0)
        )
        now = {"format": found.format, "heard_at": server_time(), "trouble": "", "removes": 0, "removal": ""}
        if found.removes and not is_allowed and (found.is_much or removing != "little"):
            if removing == "later":
                now["trouble"] = "The file has lost something, and may be only half written."
            else:
                now |= {"removes": found.removes, "removal": f"The file would remove or replace {found.removal}."}
            return FileReading(tournament.position, 0, (), [], await _note(ctx, file, **now))
        said = await _record(ctx, file, state, found)
        if memories.get(state.id) != found.memory:
            await memories.put(state.id, found.memory)
        referrals = found.referrals[:MOST_REFERRALS]
        shown = await _note(ctx, file, **now, allowed=0, read_at=server_time(), referrals=referrals)
        return FileReading(tournament.position, len(found.commands), said, found.repairs, shown)


async def _record(ctx: RequestContext, file: str, basis: Section, found: Difference) -> tuple[str, ...]:
    state, tournament, said = ctx.state, ctx.tournament, tuple[str, ...]()
    if found.commands:
        if not (state.issued == basis.issued and state.last_number == basis.last_number):
            raise Conflict(
                "tournament_moved", "The entries or pairings changed while the file was read. Send it again."
            )
        name = f"{one_line(file)} (followed by {ctx.caller.name})"
        author = replace(ctx.caller, actor=FILE_ACTOR + ctx.caller.actor, name=name)
        ack = await tournament.submit([replace(each, section=state.id) for each in found.commands], author)
        ctx.trace.position, said = ack.position, ack.said
    stream, state = tournament.stream(STREAM, BoardState), ctx.state
    for match, board in found.boards.items():
        if match not in basis.matches:  # Its round may have been published just now, at a position not known before.
            board = replace(board, since=state.round(state.matches[match].round).position)
        if stream.get(key := key_in(state.id, match)) != board:
            await stream.put(key, board)
    return said


@put(FOLLOWING, role=Role.DIRECTOR, body=FileCheck)
async def check_followed_file(ctx: ThisRequest, file: FileName) -> FollowedFile:
    """Say that a file is still watched, and why it cannot be read if it cannot."""
    check = await ctx.body(FileCheck)
    return await _note(ctx, file, heard_at=server_time(), trouble=one_line(check.trouble))


@post(f"{FOLLOWING}/consent", role=Role.DIRECTOR, status_code=200, body=Consent)
async def allow_removal(ctx: ThisRequest, file: FileName) -> FollowedFile:
    """Let a file remove what it has asked to. That happens when it is next sent."""
    consent = await ctx.body(Consent)
    followed = ctx.tournament.side_table(SIDE_TABLE, Followed).get(_key(ctx, file))
    if followed is None:
        raise Unknown("unknown_file", f'No file "{file}" is followed here. Use a name from the list.', "file")
    if consent.removes != followed.removes:
        raise Conflict("file_changed", "The file has changed since it asked. Look again.", "removes")
    return await _note(ctx, file, allowed=consent.removes)


@delete(FOLLOWING, role=Role.DIRECTOR)
async def stop_following_file(ctx: ThisRequest, file: FileName) -> None:
    """Take a file off the list. What it recorded stays."""
    await ctx.tournament.side_table(SIDE_TABLE, Followed).remove(_key(ctx, file))
