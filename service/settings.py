"""All that can be set when the service starts. `roundbook serve` makes an option and a variable of each field."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import click

DATABASE_NAME = "roundbook.sqlite3"


def default_data() -> Path:
    """One folder for each user, so that the tournaments are found wherever the command is typed.

    On Windows it is in the local profile, since a roaming one is copied between machines behind SQLite's back. A
    roaming folder that is in use already is kept, until its owner moves it. Elsewhere the two are the same.
    """
    local, roaming = (Path(click.get_app_dir("roundbook", roaming=roams)) for roams in (False, True))
    used = (
        folder for name in (DATABASE_NAME, "organiser-token") for folder in (local, roaming) if (folder / name).exists()
    )
    return next(used, local)


DEFAULT_DATA = default_data()
MEGABYTE = 1024 * 1024


def described(text: str, **more: Any) -> dict[str, Any]:
    """A field's help text, with the `least` and `most` that a number may be and the `metavar` to show."""
    return {"help": text, **more}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The service's settings."""

    host: str = field(default="127.0.0.1", metadata=described("The address to listen on.", metavar="ADDRESS"))
    port: int = field(
        default=8000, metadata=described("The port to listen on; 0 takes a free one.", least=0, most=65535)
    )
    lan: bool = field(default=False, metadata=described("Open the service to the hall's network, and show a QR code."))
    data: Path = field(default=DEFAULT_DATA, metadata=described("The folder for the SQLite file and its backups."))
    database_url: str | None = field(
        default=None, repr=False, metadata=described("Keep the log in this PostgreSQL database.", metavar="URL")
    )
    demo: bool = field(
        default=False,
        metadata=described(
            "Play a festival of four invented tournaments. A start without it removes those that nobody changed."
        ),
    )
    admin_token: str | None = field(
        default=None,
        repr=False,
        metadata=described("The organiser's token. Without it, one is made at first start.", metavar="TOKEN"),
    )

    public_url: str | None = field(
        default=None, metadata=described("The address that people use, if a proxy stands in front.", metavar="URL")
    )
    allowed_hosts: tuple[str, ...] = field(
        default=(),
        metadata=described(
            "Further host names to answer to, with commas between; *.example.org or *.", metavar="NAMES"
        ),
    )
    trusted_proxies: tuple[str, ...] = field(
        default=(),
        metadata=described("Addresses or networks whose X-Forwarded-For header is believed.", metavar="ADDRESSES"),
    )
    drain_seconds: int = field(
        default=0,
        metadata=described("Keep serving this long after being told to stop, while a proxy moves clients.", least=0),
    )
    unload_seconds: int = field(default=600, metadata=described("A tournament unused for this long leaves memory."))

    log_level: Literal["debug", "info", "warning", "error"] = field(
        default="info", metadata=described("info logs writes and refusals; debug logs reads too.")
    )
    log_format: Literal["auto", "text", "json"] = field(
        default="auto", metadata=described("auto is text in a terminal and JSON elsewhere.")
    )

    max_body_bytes: int = field(default=4 * MEGABYTE, metadata=described("The largest JSON body."))
    max_file_bytes: int = field(default=64 * MEGABYTE, metadata=described("The largest uploaded file."))
    max_batch: int = field(default=10_000, metadata=described("The most commands in one request."))
    max_nesting: int = field(default=32, metadata=described("The deepest nesting of a JSON body.", least=8, most=200))
    max_entrants: int = field(default=10_000, metadata=described("The most entrants of one tournament."))
    max_rounds: int = field(default=200, metadata=described("The most rounds of one tournament.", most=10_000))
    max_links: int = field(default=20_000, metadata=described("The most links of one tournament."))
    max_sockets: int = field(default=20_000, metadata=described("The most feed sockets at once."))
    max_writes_per_minute: int = field(default=6_000, metadata=described("The most writes by one link."))
    max_failed_sign_ins: int = field(default=60, metadata=described("The most wrong tokens a minute from one address."))
    max_pairing_seconds: int = field(default=120, metadata=described("The longest that one pairing may take."))
    # Longer than nginx keeps an idle connection, so that it never sends a command into one that is being closed.
    max_idle_seconds: int = field(default=75, metadata=described("The longest silence on an HTTP connection."))

    @property
    def database_file(self) -> Path:
        """Where the log is kept unless there is a `database_url`."""
        return self.data / DATABASE_NAME

    @property
    def listen_on(self) -> str:
        """The address to bind: `--lan` means every interface, unless `--host` names one."""
        return "0.0.0.0" if self.lan and self.host == Settings.host else self.host

    @property
    def loopback_only(self) -> bool:
        """Whether only this machine can connect."""
        return self.listen_on in ("localhost", "::1") or self.listen_on.startswith("127.")
