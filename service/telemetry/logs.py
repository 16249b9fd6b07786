"""Structured log lines on stderr: readable in a terminal, JSON elsewhere. The libraries' lines take the same form."""

import logging
import sys
from typing import Any

import msgspec
import structlog
from structlog.typing import EventDict, Processor

from roundbook.service.settings import Settings

_encode = msgspec.json.Encoder(enc_hook=repr).encode


def as_json(_logger: Any, _level: str, line: EventDict) -> str:
    """Render a line as JSON, with a traceback as text: a structured one would carry local variables, and so secrets."""
    return _encode(structlog.processors.format_exc_info(_logger, _level, line)).decode()


class Stderr:
    """Where the lines go, each in one write. `output.py` sees to it that a write neither waits nor fails."""

    def info(self, line: str) -> None:
        sys.stderr.write(f"{line}\n")

    debug = warning = error = critical = info


def configure_logging(settings: Settings) -> None:
    """Set up the process's logging. Called once, by the command line."""
    terminal = sys.stderr.isatty()
    render: Processor = as_json
    stamp = structlog.processors.TimeStamper(fmt="iso")
    if settings.log_format == "text" or (settings.log_format == "auto" and terminal):
        colours = terminal and sys.platform != "win32"
        render = structlog.dev.ConsoleRenderer(
            colors=colours, pad_event_to=10, sort_keys=False, exception_formatter=structlog.dev.plain_traceback
        )
        stamp = structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False)
    common: list[Processor] = [structlog.processors.add_log_level, stamp]

    structlog.configure(
        processors=[*common, render],
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
        logger_factory=lambda *_: Stderr(),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=common))
    # Below warnings, libraries log whole addresses and headers, which may hold tokens.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
