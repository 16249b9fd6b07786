"""`roundbook follow`: keeps a tournament in step with a file that another program writes."""

from __future__ import annotations

import json
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click

from roundbook.domain.model.refusal import Malformed, Refused
from roundbook.domain.model.words import counted
from roundbook.service.cli.files import content_of, file_options, hints_from, note
from roundbook.service.cli.remote import Remote, remote_options

if TYPE_CHECKING:
    from roundbook.service.formats.base import Hints

LOOK_EVERY = 0.5
SETTLED = 5.0
"""For how many seconds a file must stay the same before anything is removed on its word."""
CHECK_IN_EVERY = 10.0
TRY_AGAIN = 3.0
TRY_FAULTY_AGAIN = 30.0
"""A file that was refused is sent at once when it changes. Until then, only a change here can make it fit."""
MOST_SAID = 5
FATAL = {"unknown_tournament", "unknown_section", "not_followed", "not_roundbook", "bad_url", "unknown_encoding"}


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--id", "chosen", help="Make a tournament with this id, or carry on with the one that was made so.")
@click.option("--into", metavar="TOURNAMENT", help="Keep a tournament that exists in step with the file.")
@click.option("--private", is_flag=True, help="Make the new tournament private.")
@click.option("--yes", is_flag=True, help="Let the file, as it is now, remove whatever it lacks.")
@click.option("--once", is_flag=True, help="Read the file once, and end.")
@file_options
@remote_options
def follow(
    remote: Remote,
    file: Path,
    chosen: str | None,
    into: str | None,
    private: bool,
    yes: bool,
    once: bool,
    section: str | None,
    **options: Any,
) -> None:
    """Keep a tournament in step with a TRF, USEBIO, PBN, .bws or PGN file, or with a folder of DGT LiveChess."""
    if bool(chosen) == bool(into):
        raise click.UsageError("Give --id to make a tournament of the file, or --into to name one that exists.")
    if (into and private) or (chosen and section):
        raise click.UsageError("--private goes with --id, and --section with --into.")
    hints = replace(hints_from(file, **options), private=private)
    follower = FileFollower(remote, file, chosen or into or "", hints, section, creates=bool(chosen), yes=yes)
    remote.get("/tournaments")  # A wrong address or token is told at once, even if the file is yet to come.
    try:
        if once:
            follower.once()
            return
        note(f"Following {file}. The console is at {remote.url}/t/{follower.tournament}/console. Ctrl+C stops.")
        while True:
            follower.look(time.monotonic())
            time.sleep(LOOK_EVERY)
    except KeyboardInterrupt:
        follower.stop()


def read_source(path: Path, encoding: str | None) -> bytes:
    """A file, or all the games of a folder as one PGN in UTF-8. The file is open only for as long as that takes."""
    from roundbook.service.formats.text import decode

    try:
        if not path.is_dir():
            return content_of(path)
        found: list[Path] = []
        for folder in (path, *sorted(path.glob("round-*"), key=lambda each: (len(each.name), each.name))):
            own = sorted(each for each in folder.glob("*") if each.suffix.lower() == ".pgn")
            found += [each for each in own if each.name == "games.pgn"] or own
        if not found:
            raise Malformed("no_file", "The folder has no PGN yet. Check where LiveChess is set to write.")
        return "\n\n".join(decode(content_of(each), encoding)[0] for each in found).encode()
    except FileNotFoundError:
        raise Malformed("no_file", "The file is not there. Check its name, or save it again.") from None
    except OSError as error:
        raise Malformed("no_file", f"The file cannot be opened ({error.strerror}). It may be locked.") from None


@dataclass
class FileFollower:
    """Looks at the file again and again. The service works out the difference, so nothing here needs to be kept."""

    remote: Remote
    path: Path
    tournament: str
    hints: Hints
    section: str | None = None
    creates: bool = False
    yes: bool = False

    def __post_init__(self) -> None:
        self._route = f"/tournaments/{quote(self.tournament, safe='')}/following"
        self._query = {"file": self.path.absolute().name[:120] or "file", "section": self.section}
        self._is_ready = False
        self._seen: bytes | None = None
        self._taken = b""
        """The last version that the tournament was brought into step with."""
        self._changed_at = self._checked_at = float("-inf")
        self._due: float | None = None
        """When to send the file, if the service has yet to take it as it is."""
        self._trouble, self._is_asking = "", False
        self._told: set[str] = set()

    def once(self) -> None:
        answer = self._send(read_source(self.path, self.hints.encoding), "little")
        self.stop()
        if answer["state"] == "asking":
            raise Refused("would_remove", "Nothing was changed. If that is right, add --yes.")

    def stop(self) -> None:
        with suppress(Refused):
            self.remote.request("DELETE", self._route, self._query)

    def look(self, now: float) -> None:
        """Read the file, and send it if that is due. Any trouble that could pass is told once, and waited out."""
        trouble = self._trouble
        try:
            self._look(now)
        except Refused as refusal:
            if refusal.code in FATAL or refusal.status in (401, 403):
                raise
            self._wait(refusal.detail)
            self._due = now + (TRY_FAULTY_AGAIN if refusal.status in (400, 413, 422) else TRY_AGAIN)
        if now - self._checked_at >= (TRY_AGAIN if self._is_asking else CHECK_IN_EVERY) or trouble != self._trouble:
            self._checked_at = now
            with suppress(Refused):  # The tournament may be yet to be made, or the service restarting.
                check = {"trouble": self._trouble[:2000]}
                answer = self.remote.request("PUT", self._route, self._query, json=check).json()
                lost_games = answer["format"] == "pgn" and answer["referrals"]  # Their round may be published now.
                if answer["allowed"] or lost_games:
                    self._due = self._due or now

    def _look(self, now: float) -> None:
        from roundbook.service.formats import pgn_games

        before, self._seen = self._seen, None
        data = self._seen = read_source(self.path, self.hints.encoding)
        if data != before:
            self._changed_at = self._due = now
            if not pgn_games.recognises(data):  # A PGN may never be still, and shows by itself which games are whole.
                return
        if self._due is None or now < self._due:
            return
        is_fresh, is_cut = now - self._changed_at < SETTLED, data != self._taken and self._taken.startswith(data)
        if is_fresh and self._may_go_on(data):
            return
        answer = self._send(data, "later" if is_fresh else "nothing" if is_cut else "little")
        self._due = self._changed_at + SETTLED if answer["state"] == "waiting" else None

    def _may_go_on(self, data: bytes) -> bool:
        """Whether it is a TRF or a PBN that stops in the middle of a line. The other formats show their own ends."""
        from roundbook.service.formats import pgn_games
        from roundbook.service.formats.registry import recognise

        if data.rstrip(b"\0").endswith((b"\n", b"\r")) or pgn_games.recognises(data):
            return False
        reader = recognise(data, self.hints.encoding)
        return reader is not None and reader.name in ("trf", "pbn")

    def _send(self, data: bytes, removing: str) -> dict[str, Any]:
        if self.creates and not self._is_ready:
            self._create(data)
        self._is_ready = True
        query = {
            "encoding": "utf-8" if self.path.is_dir() else self.hints.encoding,
            "rules": json.dumps(self.hints.rules),
            "removing": "anything" if self.yes else removing,
            "pairs": self.creates,
        }
        reading = self.remote.request("POST", self._route, self._query | query, content=data).json()
        answer: dict[str, Any] = reading["file"]
        was_held_up = self._trouble or self._is_asking or not self._taken
        self.yes, self._is_asking = False, answer["state"] == "asking"
        if self._is_asking:
            self._trouble = ""
            self._tell(f"{answer['detail']} Mend the file, or allow it in the console, or start again with --yes.")
        elif answer["state"] == "waiting":
            self._trouble = answer["detail"]
        else:
            if was_held_up:
                note("In step with the file.")
            self._taken, self._trouble = data, ""
            said, changes = reading["said"][:MOST_SAID], reading["changes"]
            note(*said, *[f"That was {counted(changes, 'change')} in all."] * (changes > len(said)))
            self._tell(*reading["repairs"], *(f"For the director: {each}" for each in answer["referrals"]))
        return answer

    def _create(self, data: bytes) -> None:
        import msgspec

        from roundbook.service.runtime.followed_files import new_tournament

        try:
            is_ours = self.remote.get(self._route)["followed_before"]
        except Refused as refusal:
            if refusal.code != "unknown_tournament":
                raise
            new = new_tournament(data, replace(self.hints, encoding="utf-8") if self.path.is_dir() else self.hints)
            self.remote.post("/tournaments", msgspec.to_builtins(new) | {"id": self.tournament})
            return
        if not is_ours and self.remote.get(self._route.removesuffix("/following"))["entrants"]:
            detail = f'There is already a tournament "{self.tournament}", which has never followed a file.'
            raise Refused("not_followed", f"{detail} Choose another --id, or name it with --into.")

    def _wait(self, trouble: str) -> None:
        if trouble != self._trouble:
            note(f"Waiting. {trouble}")
        self._trouble = trouble

    def _tell(self, *lines: str) -> None:
        """Print the lines that the last reading did not have."""
        note(*(line for line in lines if line not in self._told))
        self._told = set(lines)
