"""`roundbook export --format site --watch`: a folder of pages that follows a tournament."""

import io
import itertools
import time
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from roundbook.domain.model.refusal import Refused
from roundbook.service.cli.files import note
from roundbook.service.cli.remote import Remote

ASK_SECONDS = 2
REFRESH_SECONDS = 30
LIST_FILE = ".roundbook-files"
"""It names the files that were written, so that only those are ever removed, also after a restart."""

_HEAD = b'<meta charset="utf-8">\n'
_REFRESH = f'<meta http-equiv="refresh" content="{REFRESH_SECONDS}">\n'.encode()


def keep_current(remote: Remote, base: str, query: dict[str, Any], folder: Path) -> None:
    """Run until interrupted. Trouble at the start is an error, and later trouble is waited out."""
    tag, trouble, was_public = "", "", False
    for turn in itertools.count():
        try:
            response = remote.request("GET", f"{base}/exports/site", query, headers={"if-none-match": tag})
            # This is asked second, so that nothing from after the tournament was made private is ever written.
            private = remote.get(base, section=query["section"])["private"]
            was_public = was_public or not private
            if private and was_public:
                raise Refused("private_tournament", "The tournament has been made private.")
            if response.status_code != 304:
                write_files(folder, refreshing_pages(response.content))
                tag = response.headers.get("etag", "")
            if trouble or not turn:
                note(f"{folder} is current, and is kept so until you press Ctrl+C.")
            trouble = ""
        except (Refused, OSError) as error:
            if not turn:
                raise
            cause = error.detail if isinstance(error, Refused) else f"{folder} cannot be written: {error.strerror}."
            if isinstance(error, Refused) and error.code == "private_tournament":
                tag, cause = "", "The tournament has been made private, so its pages are taken out."
                with suppress(OSError):
                    write_files(folder, {})
            if cause != trouble:
                note(f"{cause} Waiting.")
            trouble = cause
        time.sleep(ASK_SECONDS)


def refreshing_pages(site: bytes) -> dict[str, bytes]:
    """The files of an exported site, with pages that load themselves again."""
    with zipfile.ZipFile(io.BytesIO(site)) as packed:
        files = {name: packed.read(name) for name in packed.namelist() if _inside(name)}
    return {
        name: content.replace(_HEAD, _HEAD + _REFRESH, 1) if name.endswith(".html") else content
        for name, content in files.items()
    }


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make the folder hold these files in place of those written before, and leave anything else alone.

    All that has changed is first written under other names, so a full disk changes nothing. Each file then replaces the
    old one in a single step, new pages before those that link to them.
    """
    listing = folder / LIST_FILE
    earlier = set(filter(_inside, listing.read_text(encoding="utf-8").splitlines())) if listing.exists() else set()
    present = {name for name in files if (folder / name).exists()}
    changed = {name: files[name] for name in files if name not in present}
    changed |= {name: files[name] for name in present if (folder / name).read_bytes() != files[name]}
    _replace(folder, {LIST_FILE: _listed(earlier | set(files)), **changed})
    for name in earlier - set(files):
        (folder / name).unlink(missing_ok=True)
        (folder / f"{name}.part").unlink(missing_ok=True)
        if "/" in name:
            with suppress(OSError):  # A section's folder goes with its last page.
                (folder / name).parent.rmdir()
    _replace(folder, {LIST_FILE: _listed(set(files))})


def _replace(folder: Path, files: Mapping[str, bytes]) -> None:
    drafts = {name: folder / f"{name}.part" for name in files}
    try:
        for name, draft in drafts.items():
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[name])
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _listed(names: set[str]) -> bytes:
    return "\n".join(sorted(names)).encode()


def _inside(name: str) -> bool:
    """Whether a name can only mean a file within the folder."""
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts and not {"\\", ":"} & set(name)
