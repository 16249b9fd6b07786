"""What a TRF says, as plain data. Points are in hundredths."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from roundbook.domain.model.people import Sex
from roundbook.service.formats.repairs import Repairs
from roundbook.service.formats.trf.notes import Notes

MAX_ROUNDS = 99


class Cell(NamedTuple):
    """One player's round. The opponent is 0 for none; a colour or result that is not given is empty.

    `written` is false for a round that the file leaves blank.
    """

    opponent: int = 0
    colour: str = ""
    result: str = ""
    written: bool = False


BLANK = Cell()


@dataclass
class Player:
    """A `001` record."""

    line: int
    number: int
    name: str
    sex: Sex = ""
    title: str = ""
    rating: int | None = None
    federation: str = ""
    fide_id: str = ""
    born: str = ""
    points: int | None = None
    rank: int | None = None
    cells: list[Cell] = field(default_factory=list)

    def cell(self, round_number: int) -> Cell:
        return self.cells[round_number - 1] if round_number <= len(self.cells) else BLANK

    def put(self, round_number: int, cell: Cell) -> None:
        self.cells += [BLANK] * (round_number - len(self.cells))
        self.cells[round_number - 1] = cell


class Scheme(NamedTuple):
    """What a win, a draw, a loss and the pairing's bye are worth."""

    win: int = 100
    draw: int = 50
    loss: int = 0
    bye: int = 100

    def worth(self, result: str) -> int:
        if result in ("1", "W", "+", "F"):
            return self.win
        if result in ("=", "D", "H"):
            return self.draw
        if result in ("0", "L"):
            return self.loss
        return self.bye if result == "U" else 0


class Span(NamedTuple):
    """A record about some players in some rounds: a bye of a `kind`, a ban, virtual points or an adjustment."""

    line: int
    first_round: int
    last_round: int
    players: tuple[int, ...]
    points: int = 0
    kind: str = ""
    match_points: int = 0
    """In a team event, `players` are teams and `points` are game points."""


class Team(NamedTuple):
    """A `310` or `013` record."""

    line: int
    number: int
    name: str
    members: tuple[int, ...]
    rating: int | None = None
    stated: tuple[int | None, int | None] = (None, None)
    """The match points and game points that the file gives."""
    rank: int | None = None


@dataclass
class Report:
    """A whole file. `texts` holds the headers that are free text, by record type."""

    players: dict[int, Player] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    start: date | None = None
    end: date | None = None
    round_dates: list[str] = field(default_factory=list)
    """As they are written, and empty for a round that has none."""
    rounds: int | None = None
    first_colour: str = ""
    scheme: Scheme | None = None
    scores: dict[str, int] = field(default_factory=dict)
    """What records 162 and XXS give, by their own names for the results. `scheme` is made from it."""
    tiebreaks: list[str] | None = None
    byes: list[Span] = field(default_factory=list)
    absent_next: list[Span] = field(default_factory=list)
    forbidden: list[Span] = field(default_factory=list)
    accelerations: list[Span] = field(default_factory=list)
    adjustments: list[Span] = field(default_factory=list)
    for_teams: bool = False
    teams: list[Team] = field(default_factory=list)
    old_teams: list[Team] = field(default_factory=list)
    forfeits: list[Span] = field(default_factory=list)
    line_ups: list[Span] = field(default_factory=list)
    board_colours: str = ""
    match_scheme: Scheme | None = None
    team_bye: tuple[int, int] | None = None
    """Its match points and game points."""
    first_score: str = ""
    """MPTS or GPTS, if the list of tie-breaks starts with one."""
    notes: Notes = field(default_factory=Notes)
    repairs: Repairs = field(default_factory=Repairs)

    def paired_rounds(self) -> int:
        """The last round in which two players were paired. Later cells can only be byes asked for in advance."""
        players = self.players.values()
        rounds = (n for player in players for n, cell in enumerate(player.cells, 1) if cell.opponent)
        return max(max(rounds, default=0), min(self.notes.rounds, max(len(player.cells) for player in players)))
