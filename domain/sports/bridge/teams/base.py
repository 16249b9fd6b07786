"""How a match between teams of any size is read, scored and seated."""

import re
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.cards import Entry, Field, Share
from roundbook.domain.model.draw import Draw, Fixture, Seat, Sitting
from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.matches import FORFEITS, Match, Round
from roundbook.domain.model.messages import Event
from roundbook.domain.model.numbers import POINT, Exact, shown
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.working import Working
from roundbook.domain.sports.bridge.absences.attendance import Turn
from roundbook.domain.sports.bridge.absences.decisions import Award
from roundbook.domain.sports.bridge.play import by_totals, missing, play_of, slots, typed_half, typed_segments
from roundbook.domain.sports.bridge.scoring.exact import ratio, written
from roundbook.domain.sports.bridge.scoring.field import award_imps
from roundbook.domain.sports.bridge.scoring.outcomes import AVERAGE
from roundbook.domain.sports.bridge.sport import Bridge
from roundbook.domain.sports.bridge.teams.half_time import HalfTimeRecorded
from roundbook.domain.sports.bridge.teams.tally import (
    Compared,
    Comparing,
    Totals,
    compare_boards,
    total,
    typed_totals,
    with_typed_half,
)
from roundbook.domain.sports.bridge.teams.working import score_working
from roundbook.domain.sports.bridge.verdicts import Verdict, adjusted_by, lines_on_cards, outcomes
from roundbook.domain.sports.bridge.words import AS_STATED, ON_SCALE

_TOTALS = re.compile(r"(\d{1,5}(?:\.\d{1,2})?)[-:–](\d{1,5}(?:\.\d{1,2})?)")
_MOST_IMPS = 24


class TeamsBase(Bridge, frozen=True):
    side_titles: ClassVar[tuple[str, str] | None] = ("Home", "Away")
    figures: ClassVar[tuple[str, ...]] = ("imps_for", "imps_against", "imp_margin", "boards_won")
    example: ClassVar[str] = "34-21"

    halves: Annotated[
        bool, Meta(title="Play each round in two halves", description="With a break between them to compare scores.")
    ] = False

    @property
    def comparing(self) -> Comparing:
        raise NotImplementedError

    @property
    def in_victory_points(self) -> bool:
        return self.victory_points and self.comparing != "board_a_match"

    @property
    def has_pool(self) -> bool:
        return self.victory_points or self.comparing == "board_a_match"

    @property
    def unit(self) -> str:
        return "board points" if self.comparing == "board_a_match" else "IMPs"

    @property
    def score_title(self) -> str:
        return "VPs" if self.in_victory_points else "Points" if self.comparing == "board_a_match" else "IMPs"

    @property
    def pairs_each(self) -> int:
        return 2

    @property
    def segments(self) -> int:
        return 2 if self.halves else 1

    def check(self, rules: Rules) -> None:
        super().check(rules)
        if self.halves and self.boards < 2:
            raise Refused("rules_do_not_fit", "A round in two halves needs at least 2 boards.", "rules.boards")

    def check_change(self, state: Section, rules: Rules) -> None:
        if isinstance(rules.sport, Bridge) and rules.sport.unit != self.unit:
            for match in state.matches.values():
                if match.status != "cancelled" and typed_half(match):
                    detail = f"The first half of match {match.id} was entered as {self.unit}. Enter its boards first."
                    raise Conflict("play_has_begun", detail, "rules.scoring")
                if match.status == "finished" and by_totals(match) and match.result not in FORFEITS:
                    detail = f"Match {match.id} was entered as {self.unit}, and cannot be scored in {rules.sport.unit}."
                    raise Conflict("play_has_begun", f"{detail} Void it first.", "rules.scoring")

    def worth(self, victory_points: Exact) -> Exact:
        """At board-a-match, the same share of a match's points: 12 VPs of 20 become 60 per cent."""
        if self.comparing == "board_a_match":
            return ratio(victory_points * 2 * self.boards * POINT, self.pool)
        return super().worth(victory_points)

    def read(self, text: str, match: Match) -> str:
        if not (found := _TOTALS.fullmatch("".join(text.split()).replace(",", "."))):
            detail = f'"{text}" is not a teams result. Write both sides\' {self.unit}, home first, as in 34-21.'
            raise Refused("illegal_result", detail, "result")
        home, away = Fraction(found[1]), Fraction(found[2])
        boards = self.boards_of(match)
        most = boards * (2 if self.comparing == "board_a_match" else _MOST_IMPS * self.comparisons(match))
        if home + away > most:
            detail = f"{text} is impossible in match {match.id}: its {boards} boards hold at most {most} {self.unit}."
            raise Refused("illegal_result", detail, "result")
        return f"{written(home)}-{written(away)}"

    def mirror(self, result: str) -> str:
        return "-".join(reversed(result.split("-")))

    def boards_of(self, match: Match) -> int:
        return len({board for sitting in match.sittings for board in sitting.boards}) or self.boards

    def comparisons(self, match: Match) -> int:
        """How many comparisons go into each board."""
        return 1

    def vp_boards(self, match: Match) -> int:
        """The length of match whose VP scale applies."""
        return self.boards_of(match)

    def compared(self, match: Match) -> list[Compared]:
        return self._compared_at(match, self.comparing)

    def _compared_at(self, match: Match, comparing: Comparing) -> list[Compared]:
        return compare_boards(match, comparing, self.average_plus_imps, self.lone_fouls == "average_plus")

    def totals(self, match: Match, comparing: Comparing) -> tuple[Totals, tuple[int, int]] | None:
        """The match's totals and each side's boards won, or `None` if nothing has been compared."""
        if match.result is not None and by_totals(match):
            if match.result in FORFEITS or not _TOTALS.fullmatch(match.result):
                return None
            return typed_totals(match.result, comparing), (0, 0)
        typed = typed_segments(match)
        if not typed and not play_of(match).counted():
            return None
        swings = [each.swing for each in self._compared_at(match, comparing) if each.swing]
        if not swings and not typed and match.result is None:
            return None
        won = sum(each.first > each.second for each in swings), sum(each.second > each.first for each in swings)
        return with_typed_half(match, total(swings, comparing), comparing), won

    def verdicts(self, match: Match) -> tuple[Verdict, ...] | None:
        """What the match is worth to each side as it stands, or `None` if there is nothing to go by."""
        if not (tallied := self.totals(match, self.comparing)):
            return None
        totals, boards_won = tallied
        by_boards = self.comparing == "board_a_match"
        imps = (
            None
            if by_boards and (by_totals(match) or typed_half(match))
            else self.totals(match, "imps")
            if by_boards
            else tallied
        )
        scale = self.scale(self.vp_boards(match), match.group is not None) if self.in_victory_points else None
        stated = play_of(match).stated
        verdicts = []
        for side in (0, 1):
            adjustment = adjusted_by(match, side)
            margin = totals.margins[side] + adjustment
            earned = totals.won[side] + adjustment if by_boards else margin
            points = stated.victory_points[side] if stated else scale.award(margin) if scale else earned * POINT
            figures: tuple[Exact, ...] = ()
            if imps:
                won, margins = imps[0]
                figures = (won[side], won[1 - side], margins[side] if by_boards else margin, boards_won[side])
            how = AS_STATED if stated else ON_SCALE(scale.name) if scale else ""
            verdicts.append(Verdict(totals.won[side], earned, points, figures, how))
        return tuple(verdicts)

    def result_of(self, match: Match) -> str:
        totals = total([each.swing for each in self.compared(match) if each.swing], self.comparing)
        return "-".join(written(won) for won in with_typed_half(match, totals, self.comparing).won)

    def half_time(self, match: Match) -> tuple[Exact, Exact] | None:
        """What each side won in the first half of a match with a break, once that is known."""
        if typed := typed_half(match):
            return typed_totals(typed.result, self.comparing).won
        first, lines = [slot for at, slot in slots(match) if at.segment == 1], play_of(match).counted()
        if all(at.segment == 1 for at in match.sittings) or not all(slot in lines for slot in first):
            return None
        return total([b.swing for b in self.compared(match) if b.swing and b.segment == 1], self.comparing).won

    def half_time_events(self, state: Section, match: Match, result: str, asked: bool | None) -> list[Event] | None:
        if result in FORFEITS:
            return None
        if all(at.segment == 1 for at in match.sittings):
            return super().half_time_events(state, match, result, asked)
        played, standing = state.rounds[match.round - 1], self.half_time(match)
        before_second_half = match.round >= current_number(state) and played.segment == 1 and match.status == "pending"
        if not (before_second_half and (played.in_break or standing) if asked is None else asked):
            return None
        if standing == typed_totals(result, self.comparing).won:
            return []
        if standing and not typed_half(match):
            detail = f"The boards of match {match.id} give {'-'.join(map(written, standing))} at half time."
            raise Conflict("result_exists", f"{detail} Correct a board, or start the second half.", "result")
        return [HalfTimeRecorded(match.id, result)]

    def entries(self, state: Section, match: Match, known: dict[str, tuple[Share, Share]]) -> tuple[Entry, ...]:
        if verdicts := self.verdicts(match):
            return lines_on_cards(match, verdicts)
        return self.without_boards(state, match)

    def awarded(self, field: Field, entrant: int, turn: Turn, award: Award) -> Share:
        if self.comparing == "board_a_match":
            percents = award.boards * award.percent + (award.of - award.boards) * AVERAGE
            return Share(ratio(percents * POINT, AVERAGE))
        # A round without a match is valued as a match of the usual length.
        match = turn.match or Match(id="", round=turn.round, sides=(entrant,), status="bye", position=0)
        margin = award.boards * self.comparisons(match) * award_imps(award.percent, self.average_plus_imps)
        scale = self.scale(self.vp_boards(match), match.group is not None)
        points = scale.award(margin) if self.in_victory_points else margin * POINT
        return Share(points, None, (max(margin, 0), max(-margin, 0), margin, 0))

    def working(self, field: Field, entrant: int) -> Working:
        return score_working(self, field, entrant)

    def facts(self, match: Match) -> dict[str, Any]:
        facts = super().facts(match)
        if half_time := self.half_time(match):
            facts["half_time"] = [shown(won, 1, 2) for won in half_time]
        if verdicts := self.verdicts(match):
            facts["running"] = [shown(verdict.won, 1, 2) for verdict in verdicts]
            facts["boards_compared"] = 0 if by_totals(match) else sum(bool(each.swing) for each in self.compared(match))
            if self.in_victory_points:
                facts["vps"] = [shown(verdict.points) for verdict in verdicts]
        return facts

    def shares(self, result: str) -> tuple[Share, Share]:
        """Only who won. What a match is worth depends on its length too, which `entries` knows."""
        home, away = outcomes(*map(Fraction, result.split("-")))
        return Share(0, home), Share(0, away)

    def home_table(self, state: Section, seat: Seat) -> int:
        """The table at which the four that this pair belongs to sits North-South."""
        raise NotImplementedError

    def sittings(self, state: Section, number: int, sides: tuple[int, ...], first: int) -> tuple[Sitting, ...]:
        """The tables of a match in round `number`, whose boards start at `first`."""
        raise NotImplementedError

    def arrange(self, state: Section, number: int, draw: Draw) -> Draw:
        first = self.first_board(state, number)
        fixtures = tuple(self._seated(state, number, fixture, first) for fixture in draw.fixtures)
        return replace(super().arrange(state, number, draw), fixtures=fixtures, segments=self.segments)

    def arrange_late(self, state: Section, played: Round, fixture: Fixture) -> Fixture:
        return self._seated(state, played.number, fixture, self.first_board(state, played.number))

    def _seated(self, state: Section, number: int, fixture: Fixture, first: int) -> Fixture:
        if len(fixture.sides) != 2:
            return fixture
        # After a swap by hand the boards stand, but each four must be at its own table again.
        sittings = fixture.sittings or self.sittings(state, number, fixture.sides, first)
        before = state.rules.general.tables_before
        sittings = tuple(replace(each, table=before + self.home_table(state, each.seats[0])) for each in sittings)
        home = next(each.table for each in sittings if each.seats[0].entrant == fixture.sides[0])
        return replace(fixture, table=home, sittings=sittings)

    def counting(self, state: Section, played: Round) -> dict[str, set[int]]:
        """A match or a half counts once all its tables have finished it, and a triple once all of it is over."""
        matches = state.matches_of(played)
        unfinished = {match.group for match in matches if match.group is not None and match.open}
        return {
            match.id: set()
            if match.group in unfinished
            else {*range(1, played.segments + 1), *(each.segment for each in match.sittings)}
            - {each.segment for each in match.sittings if missing(match, each)}
            for match in matches
        }
