"""Who has no place, which matches are cancelled, and who is awarded what. Nothing is scored here."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, cast

from roundbook.domain.model.cards import Kind, NoPlace
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.absences.attendance import Attendance, Turn, attendance_of, format_of, sport_in
from roundbook.domain.sports.bridge.play import sessions
from roundbook.domain.sports.bridge.recent import Recent, same_play
from roundbook.domain.sports.bridge.scoring.outcomes import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS

if TYPE_CHECKING:
    from roundbook.domain.sports.bridge.sport import Bridge


class Award(NamedTuple):
    """An artificial score on `boards` boards out of `of`, and average on the others."""

    percent: int
    boards: int
    of: int


class Grant(NamedTuple):
    """What an entrant gets for a turn that was not played.

    `leaver` marks a match of an all-play-all that was lost to that entrant's leaving, where `award` is only the least
    that the opponents get. With no `award`, the turn counts as an ordinary sit-out.
    """

    entrant: int
    turn: Turn
    award: Award | None
    leaver: int | None = None


class Decisions(NamedTuple):
    no_place: dict[int, NoPlace]
    cancelled: set[str]
    """The ids of the matches that no longer count."""
    grants: list[Grant]


_recent: Recent[Decisions] = Recent(same_play)


def decisions_of(state: Section) -> Decisions:
    return _recent.get(state, lambda: _Deciding(state).decisions())


def _share(_state: Section, own: Attendance) -> Fraction:
    return own.share


class _Deciding:
    def __init__(self, state: Section) -> None:
        self.state, self.sport, self.format = state, cast("Bridge", state.rules.sport), format_of(state)
        self.in_force = self.sport.absences == "awarded"
        wanted = self.in_force or not self.sport.fixed_forfeits
        self.attendance = attendance_of(state) if wanted and state.rules.pairing.name != "practice" else {}
        self.no_place: dict[int, NoPlace] = {}
        self.cancelled: set[str] = set()
        self.leavers: set[int] = set()
        """Those who left after half, whether or not the director has kept them in."""

    def decisions(self) -> Decisions:
        rules = self.state.rules
        if self.in_force and not rules.general.losses and rules.document.get("leavers") != "keep":
            # Boards that the whole hall left unplayed count against nobody.
            share = self.state.keeping(_share)
            shares = {number: share(number, own) for number, own in self.attendance.items()}
            half = max(shares.values(), default=Fraction(1)) / 2
            # In a Swiss with no set end, anyone who is still in may yet play half.
            open_ended = rules.pairing.needs_results and not (rules.general.rounds or self.state.finished)
            for number, own in self.attendance.items():
                self._place(number, own, shares[number] < half and (own.withdrawn or not open_ended))
        grants = [grant for number, own in self.attendance.items() for grant in self._grants(number, own)]
        return Decisions(self.no_place, self.cancelled, grants)

    def _place(self, number: int, own: Attendance, under_half: bool) -> None:
        entrant = self.state.entrants[number]
        if entrant.standing == "stand_by":
            self.no_place[number] = NoPlace.STAND_BY
        elif not own.last_played and own.missed_the_end:
            if own.withdrawn or under_half or not any(turn.match for turn in own.turns):
                self.no_place[number] = NoPlace.NOT_PLAYED
                self._cancel(own.turns)
        elif own.missed_the_end and (own.withdrawn or under_half):
            if self._cancel(self._too_little(own, under_half)):
                self.no_place[number] = NoPlace.LEFT_EARLY
            else:
                self.leavers.add(number)
                if under_half or entrant.standing != "kept_in":
                    self.no_place[number] = NoPlace.LEFT
        elif under_half:
            self.no_place[number] = NoPlace.LATE

    def _too_little(self, own: Attendance, under_half: bool) -> list[Turn]:
        """The turns of the all-play-all or the session that a leaver left before half. Earlier sessions stand."""
        if self.format == "all_play_all":
            return own.turns if under_half or self.state.rules.document.get("leavers") == "annul" else []
        session_of = sessions(self.state)
        if session_of[-1] == 1:
            return own.turns if under_half else []
        session = session_of[own.last_played - 1]
        turns = [turn for turn in own.turns if session_of[turn.round - 1] == session]
        to_come = own.to_come if session == session_of[-1] else 0
        return turns if 2 * Attendance(turns, to_come, own.withdrawn).share < 1 else []

    def _cancel(self, turns: list[Turn]) -> bool:
        """A match that stands alone is never cancelled, since the next round was paired by it."""
        if self.format == "matches":
            return False
        self.cancelled.update(turn.match.id for turn in turns if turn.match and turn.kind != "rest")
        return bool(turns)

    def _grants(self, number: int, own: Attendance) -> Iterator[Grant]:
        for turn in own.turns:
            match = turn.match
            if match and match.id in self.cancelled:
                continue
            if match and match.result in FORFEITS:
                yield from self._for_forfeit(number, turn)
            elif not self.in_force:
                continue
            elif match is None:
                yield from self._for_absence(number, turn)
            elif turn.kind == "rest":
                if self._forced_to_sit_out(turn):
                    yield Grant(number, turn, self._whole(AVERAGE_PLUS, turn))
            elif turn.missed and not match.open and self.format == "session" and not self.sport.in_victory_points:
                # The rest of the round in which a pair left has been marked as not played.
                if self._had_left(number, turn.round + 1):
                    if number not in self.no_place:
                        yield Grant(number, turn, Award(AVERAGE_MINUS, turn.missed, turn.missed))
                elif self._had_left(turn.opponent, turn.round + 1):
                    yield Grant(number, turn, Award(AVERAGE_PLUS, turn.missed, turn.missed))

    def _had_left(self, number: int | None, before_round: int) -> bool:
        return number in self.leavers and self.attendance[number].last_played < before_round

    def _for_forfeit(self, number: int, turn: Turn) -> Iterator[Grant]:
        if self.sport.fixed_forfeits:
            return
        at_fault = turn.kind == "no_show"
        leaver = number if at_fault else turn.opponent
        if self.format != "all_play_all" or not self._had_left(leaver, turn.round):
            yield Grant(number, turn, self._whole(AVERAGE_MINUS if at_fault else AVERAGE_PLUS, turn))
        elif not at_fault or number not in self.no_place:
            yield Grant(number, turn, Award(AVERAGE_PLUS, min(3, turn.boards), turn.boards), leaver)

    def _for_absence(self, number: int, turn: Turn) -> Iterator[Grant]:
        entrant, placed = self.state.entrants[number], number not in self.no_place
        if turn.kind == "excused":
            yield from self._for_requested_sit_out(number, turn)
        elif turn.kind == "rest":
            if placed and self._had_left(number, turn.round):
                # Beyond the free rounds that everyone has, it was a match against another leaver.
                boards = sport_in(self.state, turn.round).boards
                free = self.format != "all_play_all" or self._rests(number, turn.round) <= self._most_rests
                yield Grant(number, turn, None if free else self._whole(AVERAGE_MINUS, turn._replace(boards=boards)))
        elif not self.state.rules.general.losses and not self.sport.fixed_forfeits:
            # A Swiss pairs a latecomer by these awards, whether or not they will have a place.
            playing_on = self.format == "matches" and not entrant.withdrawn and bool(entrant.present)
            if placed or playing_on:
                yield Grant(number, turn, self._whole(AVERAGE_MINUS, turn))

    def _rests(self, number: int, up_to: int) -> int:
        return sum(turn.kind == "rest" and turn.round <= up_to for turn in self.attendance[number].turns)

    @cached_property
    def _most_rests(self) -> int:
        staying = (own.turns for own in self.attendance.values() if not own.withdrawn)
        return max((sum(turn.kind == "rest" and turn.match is not None for turn in own) for own in staying), default=0)

    def _for_requested_sit_out(self, number: int, turn: Turn) -> Iterator[Grant]:
        """Where there are VPs or board points to give, the sport has already given them."""
        sport = sport_in(self.state, turn.round)
        kind = sport.absence(self.state.entrants[number], self.state.round(turn.round)).kind
        if kind in (Kind.FULL_BYE, Kind.HALF_BYE) and not sport.has_pool:
            yield Grant(number, turn, self._whole(AVERAGE_PLUS if kind is Kind.FULL_BYE else AVERAGE, turn))

    def _forced_to_sit_out(self, turn: Turn) -> bool:
        """Whether the pair that they were due to meet is away, and has played enough of the session to be missed."""
        if turn.opponent is None or self.no_place.get(turn.opponent, NoPlace.LEFT) is not NoPlace.LEFT:
            return False
        return any(each.round == turn.round and each.match is None for each in self.attendance[turn.opponent].turns)

    def _whole(self, percent: int, turn: Turn) -> Award:
        """Pairs who are ranked by their boards get it on every board, and a match on half of them, rounded up."""
        by_board = self.sport.name == "bridge_pairs" and self.format != "matches" and not self.sport.in_victory_points
        return Award(percent, turn.boards if by_board else -(-turn.boards // 2), turn.boards)
