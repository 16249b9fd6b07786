"""Any tournament's file as a history, with no service."""

import dataclasses
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from roundbook.domain import engine
from roundbook.domain.history import History
from roundbook.domain.messages import Context
from roundbook.domain.refusal import Malformed, Refused
from roundbook.domain.rules.compose import revise
from roundbook.domain.state import State
from roundbook.service.files.formats import Hints, Imported
from roundbook.service.files.registry import reader_for

NOBODY = Context(now=0, actor="import", by="Import")


@dataclass(frozen=True)
class Opened:
    """A file that has been read, and played through the rules."""

    format: str
    history: History
    imported: Imported | None
    """`None` for a file that holds a log, and so needed no commands."""
    rules: dict[str, Any]

    @property
    def repairs(self) -> list[str]:
        return self.imported.repairs if self.imported else []

    def state(self, at: int | None = None) -> State:
        """The state at a position, by default the last, under the settings that the user gave."""
        state = self.history.state if at is None else self.history.state_at(at)
        return replace(state, rules=revise(state.rules.document, self.rules)) if self.rules else state


def open_file(data: bytes, hints: Hints | None = None, context: Context = NOBODY) -> Opened:
    """Read a file of any format. If any of it is refused, all of it is."""
    hints = hints or Hints()
    reader = reader_for(data, hints.encoding)
    if reader.history:
        return Opened(reader.name, reader.history(data), None, hints.rules)
    assert reader.read
    imported = reader.read(data, hints)
    new = replace(imported.new, rules=imported.new.rules | hints.rules, private=hints.private)
    imported = dataclasses.replace(imported, new=new)
    return Opened(reader.name, played(imported, context), imported, {})


def played(imported: Imported, context: Context) -> History:
    """The history that an import makes."""
    founded = engine.found(within_bounds(imported.new), context)
    commands = [within_bounds(command) for step in imported.steps for command in step]
    try:
        outcome = engine.execute(founded.state, commands, context)
    except Refused as refusal:
        raise Refused(refusal.code, f"The file cannot be imported. {refusal.detail}") from None
    return History([*founded.recorded, *outcome.recorded], outcome.state)


def within_bounds(message: Any) -> Any:
    """A command built in code skips the limits that one sent as JSON is held to, so it is sent through JSON."""
    try:
        return msgspec.json.decode(msgspec.json.encode(message), type=type(message))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed("bad_file", f"The file holds a value that cannot be used: {error}. Correct it.") from None
