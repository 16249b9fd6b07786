"""The interface that every file format implements.

A reader turns bytes into ordinary commands, so an import is checked, logged and followed like any other tournament.
A writer sees only a state that has been through the visibility filter. Both run in worker processes, so all that goes
in or comes out must pickle.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.history import History
from roundbook.domain.model.messages import Command, Context
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.section import Section
from roundbook.service.formats.tables.sheets import Table

NOBODY = Context(now=0, actor="import", by="Import")


@dataclass(frozen=True)
class Hints:
    """What the user says about a file."""

    name: str = "Imported tournament"
    """The tournament's name, if the file gives none."""
    encoding: str | None = None
    rules: dict[str, Any] = field(default_factory=dict)
    """Settings that win over the file's. They are laid over `Imported.new` after reading."""
    private: bool = False
    context: Context = field(default=NOBODY, repr=False)
    """Who imports the file, when, and under what limits."""


@dataclass(frozen=True)
class Imported:
    """A file as a new tournament. Each step is one moment of play, such as a pairing or a result."""

    new: NewTournament
    steps: list[list[Command]]
    repairs: list[str] = field(default_factory=list)
    """What was mended or guessed, and where the file's own figures differ from ours."""
    after_round: int | None = None
    """The round that the file's table stands after, if that is not the latest."""
    optional: list[Command] = field(default_factory=list)
    """Commands that follow the steps if the rules allow them, such as a play-off. A refusal becomes a repair."""
    ranks: dict[str, int] = field(default_factory=dict)
    """The ranks that the file states, by entrant. Those that differ from ours are reported."""
    scores: dict[str, int] = field(default_factory=dict)
    """The scores that the file states, in hundredths, where its reader cannot check them itself."""
    history: History | None = None
    """The events of `new` and `steps`, from a reader that had to play them. They are then not played again."""
    referred: dict[tuple[str, int, int], str] = field(default_factory=dict)
    """By match, table and board: the bridge lines that wait for a director's ruling, and why."""


@dataclass(frozen=True)
class Merge:
    """What a file adds to a tournament that is already running."""

    commands: list[Command]
    repairs: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reader:
    """A format that can be imported. It has `read`, or `history` if its files hold a whole log."""

    name: str
    title: str
    recognises: Callable[[bytes], bool]
    """Whether a file is of this format. It must be quick, so it looks at the start of the file only."""
    read: Callable[[bytes, Hints], Imported] | None = None
    history: Callable[[bytes], History] | None = None
    merge: Callable[[bytes, Hints, Section], Merge] | None = None


@dataclass(frozen=True)
class Wanted:
    """What the user asks of an export. A writer heeds what has a meaning for it."""

    round: int | None = None
    """The round of the pairings, or the round after which a table stands."""
    category: str | None = None
    ascii: bool = False


@dataclass(frozen=True)
class Written:
    content: bytes
    warnings: list[str] = field(default_factory=list)
    """What the tournament holds and the file cannot carry."""


@dataclass(frozen=True)
class Page:
    """A page of the website. One without tables is left out."""

    file: str
    title: str
    tables: list[tuple[Table, str]]
    """Each table comes with a note to show beside it."""


def _any_tournament(state: Section) -> bool:
    return True


@dataclass(frozen=True)
class Writer:
    name: str
    """The format's name in the route and on the command line."""
    title: str
    ending: str
    """Follows the tournament's id in the file's name, as `.trf` or `-standings.csv`."""
    media_type: str
    write: Callable[[Section, Wanted], Written]
    fits: Callable[[Section], bool] = _any_tournament
    page: Callable[[Section], Page] | None = None
    """Gives the same content as a page of the website, if the format has one."""
    personal: tuple[str, ...] = ()
    """The details that the file carries, named as in `withheld.py`. A caller is warned of those not shown."""
    for_public: bool = False
    """Whether the file is made to be put on show. It then holds what the public sees, whoever asks for it."""
    write_all: Callable[[Sequence[Section]], Written] | None = None
    """Writes all the sections of a tournament into one file, if the format can."""


def within_bounds(message: Any) -> Any:
    """A command built in code skips the limits that one sent as JSON is held to, so it is sent through JSON."""
    try:
        return msgspec.json.decode(msgspec.json.encode(message), type=type(message))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed("bad_file", f"The file holds a value that cannot be used: {error}. Correct it.") from None
