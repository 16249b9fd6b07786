"""Pairs, at matchpoints, Butler or cross-IMPs, ranked by their boards or by VPs."""

from itertools import count
from typing import Annotated, ClassVar, Literal, cast

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.cards import Card, Entry, Field, Share
from roundbook.domain.model.draw import Draw, Fixture, Seat, Sitting
from roundbook.domain.model.matches import Match, Round
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.sport import Sport
from roundbook.domain.model.working import Working
from roundbook.domain.sports.bridge.absences.attendance import Due, Turn
from roundbook.domain.sports.bridge.absences.decisions import Award
from roundbook.domain.sports.bridge.pairs import overall
from roundbook.domain.sports.bridge.pairs.absences import Awarding, due_to_meet
from roundbook.domain.sports.bridge.pairs.moving import Moving, boards_in
from roundbook.domain.sports.bridge.pairs.sheet import Sheet, most_boards, sheet_of
from roundbook.domain.sports.bridge.pairs.working import score_working
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.scoring.exact import added, ratio, written
from roundbook.domain.sports.bridge.scoring.field import Method, PairsScoring, Rounding
from roundbook.domain.sports.bridge.scoring.victory import percentage_award
from roundbook.domain.sports.bridge.sport import Bridge, as_after
from roundbook.domain.sports.bridge.verdicts import Verdict, adjusted_by, lines_on_cards
from roundbook.domain.sports.bridge.words import AS_STATED, BOARDS, ON_SCALE

_EBU = phrase("scale.ebu", "for {0:figure}% on the EBU's scale for {1}")
_NO_SEGMENT: set[int] = set()


class Pairs(Bridge, frozen=True):
    name: ClassVar[str] = "bridge_pairs"
    title: ClassVar[str] = "Bridge pairs"
    side_titles: ClassVar[tuple[str, str] | None] = ("North-South", "East-West")
    figures: ClassVar[tuple[str, ...]] = ("boards", "board_total", "tops")
    example: ClassVar[str] = "4S N ="

    victory_points: Annotated[bool, Meta(title="Turn each match into victory points")] = False
    odd_field: Annotated[Literal["sit_out"], Meta(title="With an odd number of pairs")] = "sit_out"
    scoring: Annotated[PairsScoring, Meta(title="Scoring")] = "matchpoints"
    neuberg: Annotated[
        bool,
        Meta(title="Scale up a board that has fewer results", description="Neuberg's formula, or its like at IMPs."),
    ] = True
    board_rounding: Annotated[Rounding, Meta(title="Round each board's score before adding up")] = "exact"
    butler_drop: Annotated[int, Meta(title="Scores left out of a Butler datum, at each end", ge=0, le=100)] = 1
    imps_per_board: Annotated[
        bool, Meta(title="Rank by IMPs a board", description="The same order as scaled totals give.")
    ] = False
    scale_imps: Annotated[
        bool,
        Meta(
            title="Scale up the IMPs of a pair that played fewer boards",
            description="To the most boards that any pair played.",
            extra={"unrecorded": False},
        ),
    ] = True

    @property
    def method(self) -> Method:
        return Method(
            scoring=self.scoring,
            neuberg=self.neuberg,
            board_rounding=self.board_rounding,
            butler_drop=self.butler_drop,
            average_plus_imps=self.average_plus_imps,
            for_victory_points=self.victory_points,
            cancel_lone_fouls=self.lone_fouls == "average_plus",
        )

    @property
    def unit(self) -> str:
        return "matchpoints" if self.scoring == "matchpoints" else "IMPs"

    @property
    def score_title(self) -> str:
        if self.victory_points:
            return "VPs"
        return "%" if self.scoring == "matchpoints" else "IMPs a board" if self.imps_per_board else "IMPs"

    def check(self, rules: Rules) -> None:
        super().check(rules)
        if rules.document.get("leavers", "keep") != "keep" and not self.victory_points and not self.scores_leavers:
            detail = "A pair's boards set everyone's scores, so they stand when it leaves."
            raise Refused(
                "rules_do_not_fit", f'{detail} Set `leavers` to "keep", or `absences` to "awarded".', "rules.leavers"
            )

    def check_change(self, state: Section, rules: Rules) -> None:
        links = [each for each in (state.led_from, *state.leads_to) if each and each.source.carry_over == "boards"]
        if not rules.sport.continues(self) and (
            links or any(each.points for each in overall.handicaps_in(state).values())
        ):
            what, mend = ("other sessions", "Remove the later session") if links else ("handicaps", "Take them away")
            raise Conflict("rules_do_not_fit", f"The event's {what} are in {self.score_title}. {mend} first.", "rules")
        old, new, done, after = state.rules.pairing, rules.pairing, len(state.rounds), replace(state, rules=rules)
        so_far = old.planned(state)[:done] if isinstance(old, Moving) else ()
        if not isinstance(new, Moving):
            fits = all(place.board_set == number for number, row in enumerate(so_far, 1) for place in row)
            fits = fits and (not isinstance(old, Moving) or old.fits_rounds_so_far(state))
        elif isinstance(old, Moving):
            fits = so_far == new.planned(after)[:done] and rules.document["boards"] == self.boards
        else:
            fits = new.fits_rounds_so_far(after)
        if done and not fits:
            detail = "The rounds so far are not the start of that movement, so opponents or boards could repeat."
            raise Conflict("play_has_begun", f"{detail} To stop early, just finish the event.", "rules")
        if isinstance(new, Moving) and rules.general.rounds != state.rules.general.rounds:
            new.check_length(after)

    def read(self, text: str, match: Match) -> str:
        detail = f"Pairs are scored board by board. Enter the boards of match {match.id} with `record_board`."
        raise Refused("illegal_result", detail, "result")

    def shares(self, result: str) -> tuple[Share, Share]:
        """Nothing: what a table's boards are worth depends on the whole field, which `entries` looks at."""
        return Share(0), Share(0)

    def result_of(self, match: Match) -> str:
        return "played"

    def sheet(self, state: Section, rounds: int | None = None) -> Sheet:
        """Every line's marks, as they stand after so many rounds."""
        return sheet_of(state if rounds is None else as_after(state, rounds), self.method)

    def verdicts(self, sheet: Sheet, match: Match) -> tuple[Verdict, ...] | None:
        """What the match is worth to each side as it stands, or `None` if there is nothing to go by."""
        play, lines = play_of(match), sheet.get(match.id, {}).values()
        if not lines and (play.result is None or match.result != play.result or play.withheld):
            return None
        tops = sum([marks[0].top for marks in lines])
        verdicts = []
        for side in (0, 1):
            won = added([marks[side].value for marks in lines])
            total = won + adjusted_by(match, side) if play.adjustments else won
            points, how = self._points(len(match.sittings[0].boards), total, tops)
            if play.stated:
                points, how = play.stated.victory_points[side], AS_STATED
            verdicts.append(Verdict(won, total, points, (len(lines), total, tops), how))
        return tuple(verdicts)

    def _points(self, boards: int, total: Exact, tops: int) -> tuple[Exact, Words]:
        if not self.victory_points:
            return total * POINT, ""
        if self.scoring == "matchpoints":
            percent = ratio(100 * total, tops) if tops else 50
            return percentage_award(percent, boards), _EBU(written(percent), BOARDS(boards))
        scale = self.scale(boards)
        return scale.award(total), ON_SCALE(scale.name)

    def marks(self, state: Section) -> Sheet:
        return self.sheet(state)

    def entries(self, state: Section, match: Match, known: dict[str, tuple[Share, Share]]) -> tuple[Entry, ...]:
        if match.play is not None and (verdicts := self.verdicts(self.sheet(state), match)):
            return lines_on_cards(match, verdicts)
        return self.without_boards(state, match)

    def score(self, state: Section, rounds: int) -> Field:
        field = super().score(state, rounds)
        most = field.shared(most_boards)
        field.cards.update(
            zip(list(field.cards), state.for_each(_weighted, [list(field.cards.values())], most), strict=True)
        )
        overall.take_in(field, self.averaged)
        return field

    @property
    def averaged(self) -> bool:
        """Whether the score is an average over the boards, and not a total."""
        return not self.victory_points and (self.scoring == "matchpoints" or self.imps_per_board)

    @property
    def prize_tables(self) -> tuple[str, ...]:
        return overall.HANDICAP, overall.SCRATCH

    def other_tables(self, state: Section) -> dict[str, Section]:
        return overall.other_tables(state)

    def continues(self, earlier: Sport) -> bool:
        return isinstance(earlier, Pairs) and earlier.score_title == self.score_title

    def due_to_meet(self, state: Section) -> dict[tuple[int, int], Due]:
        return due_to_meet(state, self.boards)

    def awarded(self, field: Field, entrant: int, turn: Turn, award: Award) -> Share:
        total, tops = field.shared(_awarding).total(entrant, turn.round, award)
        return Share(self._points(award.of, total, tops)[0], None, (award.of, total, tops))

    def weight(self, card: Card, most: int) -> tuple[Exact, int]:
        """What a card's points are multiplied by to give its score, and what is added to that.

        `most` is the most boards that any pair has a score for. A pair whose boards have had no other result yet
        stands at 50 per cent.
        """
        if self.victory_points or (self.scoring != "matchpoints" and not self.imps_per_board and not self.scale_imps):
            return 1, 0
        boards, tops = (sum([entry.figures[at] for entry in card.entries if entry.figures]) for at in (0, 2))
        if self.scoring != "matchpoints":
            return ratio(1, boards or 1) if self.imps_per_board else ratio(most, boards) if boards else 1, 0
        return (ratio(100, tops), 0) if tops else (0, 50 * POINT if boards else 0)

    def working(self, field: Field, entrant: int) -> Working:
        if field.state.earlier or overall.by_handicap(field.state):
            return overall.overall_working(field, entrant, self.averaged)
        return score_working(self, field, entrant)

    def counting(self, state: Section, played: Round) -> dict[str, set[int]]:
        """A round counts once all its tables have finished. A table whose boards were put off does not hold it up."""
        matches = state.matches_of(played)
        if any(match.status == "pending" for match in matches):
            return dict.fromkeys(played.matches, _NO_SEGMENT)
        return {match.id: _NO_SEGMENT if match.open else {1} for match in matches}

    def boards_to_come(self, state: Section) -> set[int]:
        pairing = state.rules.pairing
        sets = pairing.sets_to_come(state) if isinstance(pairing, Moving) else ()
        return {board for board_set in sets for board in boards_in(board_set, self.boards)}

    def arrange(self, state: Section, number: int, draw: Draw) -> Draw:
        draw = super().arrange(state, number, draw)
        if isinstance(pairing := state.rules.pairing, Moving):
            return pairing.arrange(state, number, draw)
        first, tables = self.first_board(state, number), count(state.rules.general.first_table)
        fixtures = tuple(
            each if each.sittings or len(each.sides) == 1 else self._seated(each, next(tables), first)
            for each in draw.fixtures
        )
        return replace(draw, fixtures=fixtures)

    def arrange_late(self, state: Section, played: Round, fixture: Fixture) -> Fixture:
        if len(fixture.sides) == 1:
            return fixture
        if isinstance(pairing := state.rules.pairing, Moving):
            return pairing.arrange_late(state, played.number, fixture)
        taken = {table for match in state.matches_of(played) for table in match.tables()}
        table = next(free for free in count(state.rules.general.first_table) if free not in taken)
        return self._seated(fixture, table, self.first_board(state, played.number))

    def _seated(self, fixture: Fixture, table: int, first: int) -> Fixture:
        boards = tuple(range(first, first + self.boards))
        return replace(fixture, table=table, sittings=(Sitting(table, tuple(map(Seat, fixture.sides)), boards),))


def _weighted(state: Section, most: int, card: Card) -> Card:
    adjusted = sum(each.points for each in card.adjustments)
    weight, base = cast(Pairs, state.rules.sport).weight(card, most)
    return replace(card, score=added([base, (card.score - adjusted) * weight, adjusted]))


def _awarding(field: Field) -> Awarding:
    sport = cast(Pairs, field.rules.sport)
    return Awarding(field, sport.sheet(field.state), sport.method)
