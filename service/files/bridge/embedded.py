"""The embedded settings: the rules, seating and rulings for which USEBIO and PBN have no field.

They are JSON, in a processing instruction or in comment lines, which other programs pass over. The seating and the
rulings are public commands, so old files can be read for as long as those exist. Names are the only free text.
"""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields

from roundbook.domain.matches import Match
from roundbook.domain.numbers import shown
from roundbook.domain.people import Member
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.ranking.recorded import LOTS, PLAYOFF
from roundbook.domain.rules.compose import recorded_rules
from roundbook.domain.rules.ruleset import Rules
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.given import GivenMatch, GivenTable, SeatRound
from roundbook.domain.sports.bridge.commands.rulings import AdjustMatch, FoulBoard, StateVictoryPoints
from roundbook.domain.sports.bridge.play import by_totals, matches_by_session, play_of
from roundbook.domain.state import State
from roundbook.domain.tournament.attendance import Reinstate, RequestBye, Withdraw
from roundbook.domain.tournament.deciders import DrawLots, RecordPlayoff
from roundbook.domain.tournament.deferrals import Adjourn, Postpone
from roundbook.domain.tournament.penalties import AdjustScore
from roundbook.domain.tournament.reporting import RecordResult
from roundbook.service.files.bridge import released
from roundbook.service.files.bridge.places import places
from roundbook.service.files.bridge.report import Report, pair_name
from roundbook.service.files.bridge.values import plain

FROM_FILE = "From the imported file"
_GENERAL = ("sport", "pairing", "rounds", "losses", "tiebreaks", "buchholz_cut", "buchholz_bye", "buchholz_no_show")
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
    | DrawLots
    | RecordPlayoff
)


class Stage(Struct, omit_defaults=True):
    """One round: its seating, and what was decided about it beside the boards."""

    seating: SeatRound
    rulings: list[Ruling] = []


class Named(Struct, omit_defaults=True):
    """An entrant. The name and the players are left out where the file's own fields give them."""

    id: Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,8}$")]
    name: str = ""
    players: tuple[Member, ...] = ()


class Exactly(Struct, array_like=True):
    """A result that the file's own fields give only roughly."""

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
    closing: list[Ruling] = []
    """What is played after the last round: byes, penalties, lots and play-offs."""

    def settings(self) -> dict[str, Any]:
        """The settings as they were when the file was written, whatever the defaults have become since."""
        return _of_the_table(recorded_rules(released.PRESETS.get(self.preset, {}) | self.rules))


def read_embedded(report: Report) -> EmbeddedSettings | None:
    if not report.embedded:
        return None
    try:
        return msgspec.json.decode(report.embedded, type=EmbeddedSettings)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        what = "roundbook's own notes in the file are damaged, so its settings and rulings were not restored."
        report.repairs.add(None, what)
        return None


def write_embedded(state: State, players: bool) -> str:
    """The JSON, in ASCII with no space or markup, so that it can be cut into lines anywhere."""
    rounds: dict[int, list[Match]] = {}
    for _, match in matches_by_session(state):
        rounds.setdefault(match.round, []).append(match)
    # Cancelling leaves gaps, and an import numbers rounds and matches straight through.
    numbers = {old: new for new, old in enumerate(rounds, 1)}
    ids = {match.id: f"{numbers[old]}.{n}" for old, each in rounds.items() for n, match in enumerate(each, 1)}
    lines = [(place, line.outcome) for place in places(state) if (line := place.line)]
    seeds = [each.number for each in sorted(state.roster(), key=lambda each: each.seed)]
    embedded = EmbeddedSettings(
        preset=state.preset,
        rules=_of_the_table(state.rules),
        entrants=list(_entrants(state, players)),
        stages=[
            Stage(
                SeatRound(tuple(map(_seating, each))),
                [ruling for match in each for ruling in _rulings(match, ids[match.id], numbers[old])],
            )
            for old, each in rounds.items()
        ],
        results=sum(plain(outcome, place.board) is not None for place, outcome in lines),
        seeds=[] if seeds == sorted(seeds) else list(map(str, seeds)),
        exactly=[
            Exactly(ids[place.match.id], *place.slot, notation.write(outcome))
            for place, outcome in lines
            if plain(outcome, place.board) != outcome
        ],
        closing=list(_closing(state, rounds, numbers)),
    )
    text = json.dumps(_without_nulls(msgspec.to_builtins(embedded)), separators=(",", ":"))
    return text.translate({ord(sign): f"\\u{ord(sign):04x}" for sign in " <>&"})


def _without_nulls(embedded: dict[str, Any]) -> dict[str, Any]:
    for rulings in (*(stage.get("rulings", []) for stage in embedded["stages"]), embedded.get("closing", [])):
        rulings[:] = [{key: value for key, value in each.items() if value is not None} for each in rulings]
    return embedded


def _of_the_table(rules: Rules) -> dict[str, Any]:
    """Every setting that decides the seating, the scores or the places, even where it has its default value."""
    own = [each.encode_name for part in (rules.sport, rules.pairing) for each in fields(part)]
    return {key: rules.document[key] for key in (*_GENERAL, *own) if key != "open_results"}


def _entrants(state: State, players: bool) -> Iterator[Named]:
    for entrant in state.roster():
        person = entrant.person
        name = "" if person.name == pair_name(person.members) else person.name
        yield Named(str(entrant.number), name, person.members if players else ())


def _seating(match: Match) -> GivenMatch:
    tables = []
    for at in match.sittings:
        ns, ew = at.seats
        tables.append(
            GivenTable(at.table, str(ns.entrant), str(ew.entrant), at.boards, ns.unit or 1, ew.unit or 2, at.segment)
        )
    return GivenMatch(tuple(map(str, match.sides)), tuple(tables), match.group)


def _rulings(match: Match, name: str, number: int) -> Iterator[Ruling]:
    play = play_of(match)
    for (table, board), foul in play.fouls.items():
        if (table, board) in play.lines:
            yield FoulBoard(board, (table,), foul.group, number)
    for each in play.adjustments:
        yield AdjustMatch(name, str(each.entrant), shown(each.amount), FROM_FILE, each.both_sides)
    if match.result and by_totals(match):
        yield RecordResult(name, match.result)
    if match.status in ("postponed", "adjourned"):
        yield (Postpone if match.status == "postponed" else Adjourn)(name)
    if play.stated:
        yield StateVictoryPoints(name, tuple(map(shown, play.stated.victory_points)))


def _closing(state: State, rounds: dict[int, list[Match]], numbers: dict[int, int]) -> Iterator[Ruling]:
    roster = {each.number: each for each in state.roster()}
    for old, played in rounds.items():
        seated = {side for match in played for side in match.sides}
        for entrant in roster.values():
            bye = entrant.bye_in(old)
            if bye and entrant.number not in seated and state.rules.sport.absence(entrant, state.round(old)).position:
                yield RequestBye(str(entrant.number), numbers[old], bye.worth)
    for each in state.adjustments:
        if each.entrant in roster:
            number = numbers.get(each.round, min(each.round, len(numbers)))
            yield AdjustScore(str(each.entrant), shown(each.points), FROM_FILE, number)
    yield from (Withdraw(str(each.number)) for each in roster.values() if each.withdrawn)
    yield from _deciders(state)


def _deciders(state: State) -> Iterator[Ruling]:
    """The play-offs and lots that settle a tie in the table as it stands. An import would refuse any others."""
    if not state.orders:
        return
    ranking = Ranking(state)
    for tie in ranking.ties_before(PLAYOFF):
        fitting = [each for each in state.orders if each.kind == "playoff" and each.round == len(state.rounds)]
        if fitting := [each for each in fitting if set(each.entrants) <= set(tie)]:
            yield RecordPlayoff(tuple(map(str, fitting[-1].entrants)))
    field, ties = {each.number for each in state.roster()}, ranking.ties_before(LOTS)
    for each in state.orders:
        drawn = [number for number in each.entrants if number in field]
        if each.kind == "lots" and (len(drawn) == len(field) > 1 or any(set(tie) <= set(drawn) for tie in ties)):
            yield DrawLots(tuple(map(str, drawn)))
