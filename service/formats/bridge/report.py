"""What a bridge file says, whatever its format. `at` is always a line of the file."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from roundbook.domain.model.people import Member
from roundbook.domain.sports.bridge.play import Deal
from roundbook.domain.sports.bridge.scoring.outcomes import Outcome
from roundbook.service.formats.bridge.usebio.session_notes import SessionNotes
from roundbook.service.formats.repairs import Repairs, fault
from roundbook.service.formats.text import decode

MOST_RESULTS = 200_000
MOST_TOLD = 200

Players = tuple[Member, ...]


@dataclass
class Contestant:
    """A pair or a team, with the figures that the file prints for it."""

    id: str
    at: int
    name: str = ""
    players: Players = ()
    place: Decimal | None = None
    percentage: Decimal | None = None
    total: Decimal | None = None
    wins: Decimal | None = None
    adjustment: Decimal | None = None
    handicap: Decimal | None = None
    stratum: int = 0
    """1 for the top stratum, and 0 if the file has none."""
    first_round: int = 1
    pair_imps: dict[str, Decimal] = field(default_factory=dict)


@dataclass
class Side:
    """Who sat in one direction. `pair` tells a team's pairs apart, and `points` is what the file gives the board."""

    id: str
    pair: str = ""
    players: Players = ()
    points: Decimal | None = None
    cross_imps: Decimal | None = None


@dataclass
class Result:
    """One table on one board. There is no `outcome` where the file seats the table but has no score for it."""

    at: int
    board: int
    ns: Side
    ew: Side
    outcome: Outcome | None
    session: int = 1
    section: str = ""
    round: int | None = None
    table: int | None = None
    datum: Decimal | None = None
    deal: str | None = None
    group: int = 0
    """On a fouled board, tables that held the same cards have the same group."""
    source: dict[str, str] = field(default_factory=dict)
    echoed: bool = False
    """Whether the program that wrote the file had itself imported this result."""
    percentages: tuple[Decimal | None, Decimal | None] = (None, None)
    """Each side's share of the top, which some files print in place of matchpoints."""
    zero: bool = False
    """Whether the score is 0 or missing. Its printed points may then change `outcome`."""
    referred: str = ""
    """Why the line has no outcome until the director has ruled."""


@dataclass
class Meeting:
    """What the file says of a match as a whole. A match with only one side is a sit-out."""

    at: int
    session: int
    round: int
    sides: tuple[str, ...]
    scores: tuple[Decimal | None, ...]
    """Each side's score for the match, which is in VPs if the event gives them."""
    boards: range = range(0)
    totals: tuple[Decimal | None, ...] = ()
    """Each side's IMPs, where the file gives them beside the VPs."""
    swings: list[Decimal] = field(default_factory=list)
    """The first side's IMPs on each board, which are all there is to go by if the match has no travellers."""


@dataclass
class Report:
    repairs: Repairs = field(default_factory=Repairs)
    name: str = ""
    about: dict[str, str] = field(default_factory=dict)
    program: str = ""
    teams: bool = False
    swiss: bool = False
    in_play: bool = False
    """Whether the file seats the whole movement, so that a board without a result is still to come."""
    rules: dict[str, Any] = field(default_factory=dict)
    """The settings that the file states outright."""
    numbered: bool = True
    """Whether the contestants' ids are the file's own numbers, and not made up for a file that has only names."""
    contestants: dict[str, Contestant] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    meetings: list[Meeting] = field(default_factory=list)
    deals: dict[Deal, str] = field(default_factory=dict)
    embedded: str = ""
    """The embedded settings as JSON, if roundbook wrote the file."""
    scratch: bool = False
    """Whether the printed table leaves out the handicaps even if they decide, as that of one session does."""
    sessions: list[tuple[SessionNotes, "Report"]] = field(default_factory=list)
    """Each session on its own, if roundbook wrote the file for an event of several."""

    @property
    def has_table(self) -> bool:
        """Whether the file prints standings of its own."""
        printed = ((each.place, each.percentage, each.total) for each in self.contestants.values())
        return any(figure is not None for figures in printed for figure in figures)

    def text_of(self, data: bytes, encoding: str | None, declared: str | None = None) -> str:
        """Decode the file, and note it if the encoding had to be guessed.

        What the file has `declared` replaces only a guess, since editors save as UTF-8 and leave the declaration.
        """
        text, guessed = decode(data, encoding)
        if guessed and declared:
            return data.decode(declared, "replace")
        for repair in guessed:
            self.repairs.add(None, repair)
        return text

    def add(self, result: Result) -> None:
        if result.ns.id == result.ew.id:
            raise fault(result.at, f"On board {result.board}, {result.ns.id} sits in both directions. Correct one.")
        check_size(len(self.results), result.at)
        self.results.append(result)

    def told(self) -> list[str]:
        """The repairs in words, cut short if there are very many."""
        told = self.repairs.told()
        more = len(told) - MOST_TOLD
        return [*told[:MOST_TOLD], f"There are {more:,} more notes like these."] if more > 1 else told


def check_size(results: int, at: int) -> None:
    if results >= MOST_RESULTS:
        raise fault(at, f"The file has more than {MOST_RESULTS:,} results. Export one event at a time.")


def pair_name(players: Players) -> str:
    return " & ".join(player.name for player in players)[:200]
