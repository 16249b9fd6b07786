"""Writes the embedded settings: a tournament as the commands that would play it again, all but the boards."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import msgspec

from roundbook.domain.commands.attendance import CheckIn, Reinstate, RequestBye, Withdraw
from roundbook.domain.commands.closing import Finish
from roundbook.domain.commands.deciders import DrawLots, RecordPlayoff
from roundbook.domain.commands.deferrals import Adjourn, Postpone
from roundbook.domain.commands.knockout import DeclareWinner
from roundbook.domain.commands.penalties import AdjustScore
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import CancelMatch
from roundbook.domain.commands.standing import SetStanding
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.ranking.recorded import LOTS, PLAYOFF
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.given import GivenMatch, GivenTable, SeatRound
from roundbook.domain.sports.bridge.commands.handicaps import SetHandicaps
from roundbook.domain.sports.bridge.commands.rulings import AdjustMatch, FoulBoard, StateVictoryPoints
from roundbook.domain.sports.bridge.commands.slips import TurnTable
from roundbook.domain.sports.bridge.play import by_totals, play_of, records_of, typed_half
from roundbook.service.formats.bridge.embedded import (
    FROM_FILE,
    EmbeddedSettings,
    Exactly,
    Named,
    Ruling,
    Stage,
    format_settings,
    table_settings,
)
from roundbook.service.formats.bridge.places import cancelled, counting
from roundbook.service.formats.bridge.report import pair_name
from roundbook.service.formats.bridge.values import plain

Rounds = dict[int, tuple[Match, ...]]
"""The matches of each round, by its number."""


def write_embedded(state: Section, players: bool) -> str:
    """The JSON, in ASCII with no space or markup, so that it can be cut into lines anywhere."""
    if state.bracket:
        return ""  # An import seats each round in turn, and so cannot rebuild a bracket.
    rounds = {played.number: state.matches_of(played) for played in state.rounds}
    rounds = rounds if state.roster() else {}
    # Cancelling leaves gaps, and an import numbers a round's matches straight through.
    ids = {match.id: f"{number}.{n}" for number, each in rounds.items() for n, match in enumerate(each, 1)}
    lines = [(place, line.outcome) for place, line in counting(state)]
    seeds = [each.number for each in sorted(state.roster(), key=lambda each: each.seed)]
    embedded = EmbeddedSettings(
        preset=state.preset,
        rules=table_settings(state.rules),
        entrants=_entrants(state, rounds, players),
        stages=list(_stages(state, rounds, ids)),
        results=sum(plain(outcome, place.board) is not None for place, outcome in lines),
        seeds=[] if seeds == sorted(seeds) else list(map(str, seeds)),
        exactly=[
            Exactly(ids[place.match.id], *place.slot, notation.write(outcome))
            for place, outcome in lines
            if plain(outcome, place.board) != outcome
        ],
        cancelled=[
            Exactly(ids[place.match.id], *place.slot, notation.write(line.outcome)) for place, line in cancelled(state)
        ],
        closing=list(_closing(state, rounds)),
    )
    return compact(_without_nulls(msgspec.to_builtins(embedded)))


def compact(document: object) -> str:
    text = json.dumps(document, separators=(",", ":"))
    return text.translate({ord(sign): f"\\u{ord(sign):04x}" for sign in " <>&"})


def _without_nulls(embedded: dict[str, Any]) -> dict[str, Any]:
    parts = ("rulings", "before", "turned", "half_time")
    for rulings in (
        *(stage.get(part, []) for stage in embedded["stages"] for part in parts),
        embedded.get("closing", []),
    ):
        rulings[:] = [{key: value for key, value in each.items() if value is not None} for each in rulings]
    return embedded


def _stages(state: Section, rounds: Rounds, ids: dict[str, str]) -> Iterator[Stage]:
    formats_differ, away = any(each.format for each in state.rounds), set[int]()
    for number, matches in rounds.items():
        was_away, away = away, _away(state, number, matches)
        seating = tuple(map(_seating, matches))
        rulings = [ruling for match in matches for ruling in _rulings(state, match, ids[match.id], number)]
        if not matches:
            # A round cannot be published empty, so it gets a sit-out that is then cancelled.
            anyone = min(state.roster(), key=lambda each: each.number in away).number
            away.discard(anyone)
            seating, rulings = (GivenMatch((str(anyone),)),), [CancelMatch(f"{number}.1")]
        numbers = (
            str(each) if each and not state.entrants[each].removed else None for each in state.round(number).numbers
        )
        yield Stage(
            seating=SeatRound(seating, tuple(numbers)),
            rulings=rulings,
            before=_comings_and_goings(was_away, away),
            turned=[turn for match in matches for turn in _turned(match, ids[match.id])],
            half_time=[
                RecordResult(ids[match.id], half.result, half_time=True)
                for match in matches
                if (half := typed_half(match))
            ],
            format=format_settings(state.sport_in(number)) if formats_differ else {},
        )


def _turned(match: Match, name: str) -> Iterator[TurnTable]:
    for table, slots in groupby(sorted(play_of(match).turned), key=lambda slot: slot[0]):
        yield TurnTable(table, tuple(board for _, board in slots), match=name)


def _away(state: Section, number: int, matches: tuple[Match, ...]) -> set[int]:
    """Who had withdrawn before a round. One who was given a match all the same is left in, so as to be seated."""
    seated = {side for match in matches for side in match.sides}
    return {each for each in state.round(number).away - seated if not state.entrants[each].removed}


def _comings_and_goings(was_away: set[int], away: set[int]) -> list[Withdraw | Reinstate]:
    return [(Withdraw if each in away else Reinstate)(str(each)) for each in sorted(was_away ^ away)]


def _entrants(state: Section, rounds: Rounds, players: bool) -> list[Named]:
    """A schedule that is fixed in advance knows who came late. Any other pairing is told by the late entry itself."""
    pairing, named = state.rules.pairing, []
    first = len(rounds) + 1 if pairing.needs_results or pairing.name == "given" else 1
    seen = {side: number for number, matches in reversed(rounds.items()) for match in matches for side in match.sides}
    for entrant in reversed(state.roster()):
        since, person = min(entrant.first_round, seen.get(entrant.number, entrant.first_round)), entrant.person
        # Start numbers are given in order of entry, so nobody enters after someone with a higher one.
        first = min(first, since)
        # The records name whoever sat in later rounds, so the list has those who began.
        members = entrant.members_in(since)
        name = "" if person.name == pair_name(members) else person.name
        named.append(Named(str(entrant.number), name, members if players else (), first))
    return named[::-1]


def _seating(match: Match) -> GivenMatch:
    tables = []
    for at in match.sittings:
        ns, ew = at.seats
        tables.append(
            GivenTable(at.table, str(ns.entrant), str(ew.entrant), at.boards, ns.unit or 1, ew.unit or 2, at.segment)
        )
    return GivenMatch(tuple(map(str, match.sides)), tuple(tables), match.group)


def _rulings(state: Section, match: Match, name: str, number: int) -> Iterator[Ruling]:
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
    decides = match.named_winner and state.rules.general.losses
    if decides and state.sport_in(number).entries(state, match, {})[0].outcome == "draw":
        yield DeclareWinner(name, str(match.named_winner))


def _closing(state: Section, rounds: Rounds) -> Iterator[Ruling]:
    roster = {each.number: each for each in state.roster()}
    for number, played in rounds.items():
        seated = {side for match in played for side in match.sides}
        for entrant in roster.values():
            bye = entrant.bye_in(number)
            if (
                bye
                and entrant.number not in seated
                and state.rules.sport.absence(entrant, state.round(number)).position
            ):
                yield RequestBye(str(entrant.number), number, bye.worth)
    for each in state.adjustments:
        if each.entrant in roster:
            yield AdjustScore(str(each.entrant), shown(each.points), FROM_FILE, min(each.round, len(rounds)))
    yield from (CheckIn(str(each.number), each.present) for each in roster.values() if each.present is not None)
    last_away = _away(state, max(rounds), rounds[max(rounds)]) if rounds else set()
    yield from _comings_and_goings(last_away, {each.number for each in roster.values() if each.withdrawn})
    yield from (SetStanding(str(each.number), each.standing) for each in roster.values() if each.standing != "by_rules")
    if (records := records_of(state)).handicaps or records.by_handicap is not None:
        own = ((number, each) for number, each in sorted(records.handicaps.items()) if number in roster)
        given = {str(number): tuple(map(shown, each.means)) or shown(each.points) for number, each in own}
        yield SetHandicaps(dict(given), records.by_handicap)
    yield from _deciders(state)
    if state.finished:
        yield Finish()


def _deciders(state: Section) -> Iterator[Ruling]:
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
