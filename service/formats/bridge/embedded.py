"""The embedded settings: the rules, seating and rulings for which USEBIO and PBN have no field.

They are JSON, in a processing instruction or in comment lines, which other programs pass over. The seating and the
rulings are public commands, so old files can be read for as long as those exist. Names are the only free text.
"""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.commands.attendance import CheckIn, Reinstate, RequestBye, Withdraw
from roundbook.domain.commands.closing import Finish
from roundbook.domain.commands.deciders import DrawLots, RecordPlayoff
from roundbook.domain.commands.deferrals import Adjourn, Postpone
from roundbook.domain.commands.knockout import DeclareWinner
from roundbook.domain.commands.penalties import AdjustScore
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import CancelMatch
from roundbook.domain.commands.standing import SetStanding
from roundbook.domain.model.people import Member
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.sport import Sport
from roundbook.domain.sports.bridge.commands.given import SeatRound
from roundbook.domain.sports.bridge.commands.handicaps import SetHandicaps
from roundbook.domain.sports.bridge.commands.rulings import AdjustMatch, FoulBoard, StateVictoryPoints
from roundbook.domain.sports.bridge.commands.slips import TurnTable
from roundbook.service.formats.bridge import released
from roundbook.service.formats.bridge.report import Report

FROM_FILE = "From the imported file"
_GENERAL = (
    "sport",
    "pairing",
    "rounds",
    "losses",
    "check_in",
    "tiebreaks",
    "buchholz_cut",
    "buchholz_bye",
    "buchholz_no_show",
)
Ruling = (
    RecordResult
    | Postpone
    | Adjourn
    | AdjustMatch
    | StateVictoryPoints
    | FoulBoard
    | AdjustScore
    | RequestBye
    | Withdraw
    | Reinstate
    | CheckIn
    | SetStanding
    | CancelMatch
    | DeclareWinner
    | Finish
    | DrawLots
    | RecordPlayoff
    | SetHandicaps
)


class Stage(Struct, omit_defaults=True):
    """One round: its seating, and what was decided about it beside the boards."""

    seating: SeatRound
    rulings: list[Ruling] = []
    before: list[Withdraw | Reinstate] = []
    """Who had left or come back since the round before."""
    turned: list[TurnTable] = []
    """The tables whose pairs sat the wrong way round. The file's travellers have them as they sat."""
    half_time: list[RecordResult] = []
    """Totals that were typed at half time, in place of the first half's boards."""
    format: dict[str, Any] = {}
    """The length of a match and the like. It is empty if every round has the tournament's present format."""


class Named(Struct, omit_defaults=True):
    """An entrant. The name and the players are left out where the file's own fields give them."""

    id: Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,8}$")]
    name: str = ""
    players: tuple[Member, ...] = ()
    first_round: int = 1


class Exactly(Struct, array_like=True):
    """A result that the file's own fields give only roughly, or not at all."""

    match: str
    table: int
    board: int
    result: Annotated[str, Meta(max_length=300)]


class EmbeddedSettings(Struct, omit_defaults=True):
    preset: str
    rules: dict[str, Any]
    entrants: list[Named]
    stages: Annotated[list[Stage], Meta(max_length=1000)]
    results: int
    """How many results the file was written with, so that an import notices if it has been cut short."""
    seeds: list[str] = []
    """The entrants in order of seed. It is empty if that is the order of their start numbers."""
    exactly: list[Exactly] = []
    cancelled: list[Exactly] = []
    """Results that no longer count, and so are on none of the file's travellers."""
    closing: list[Ruling] = []
    """What is played after the last round: byes, penalties, withdrawals, lots and the like."""

    def settings(self) -> dict[str, Any]:
        """The settings as they were when the file was written, whatever the defaults have become since."""
        return table_settings(RULEBOOK.recorded_rules(released.PRESETS.get(self.preset, {}) | self.rules))


def read_embedded(report: Report) -> EmbeddedSettings | None:
    if not report.embedded:
        return None
    try:
        return msgspec.json.decode(report.embedded, type=EmbeddedSettings)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        what = "roundbook's own notes in the file are damaged, so its settings and rulings were not restored."
        report.repairs.add(None, what)
        return None


def table_settings(rules: Rules) -> dict[str, Any]:
    """Every setting that decides the seating, the scores or the places, even where it has its default value."""
    own = [each.encode_name for part in (rules.sport, rules.pairing) for each in fields(part)]
    return {key: rules.document[key] for key in (*_GENERAL, *own) if key != "open_results"}


def format_settings(sport: Sport) -> dict[str, Any]:
    """The settings that a round can keep when later rounds change them."""
    keys = (*sport.format_settings, "vp_scale", "vp_table")
    return {key: msgspec.to_builtins(getattr(sport, key)) for key in keys}
