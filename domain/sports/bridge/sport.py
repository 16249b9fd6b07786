"""What pairs and teams have in common: boards, VP scales, sit-outs and secrecy."""

import operator
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.cards import UNSETTLED, Entry, Field, Kind, Share
from roundbook.domain.model.courts import CourtUse
from roundbook.domain.model.matches import FORFEITS, Match, Round
from roundbook.domain.model.messages import Event
from roundbook.domain.model.numbers import POINT, Exact, hundredths, shown
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.seating import SeatingPlan
from roundbook.domain.model.secrecy import Secrecy
from roundbook.domain.model.section import Section
from roundbook.domain.model.sport import Sport, entries_of
from roundbook.domain.model.titles import titled
from roundbook.domain.sports.bridge import secrecy as hiding
from roundbook.domain.sports.bridge.absences.attendance import Due, Turn
from roundbook.domain.sports.bridge.absences.cards import score_absences
from roundbook.domain.sports.bridge.absences.decisions import Award
from roundbook.domain.sports.bridge.notation import write
from roundbook.domain.sports.bridge.play import by_totals, half_of, missing, play_of, slots
from roundbook.domain.sports.bridge.recent import Recent
from roundbook.domain.sports.bridge.scoring import victory
from roundbook.domain.sports.bridge.scoring.exact import ratio, written

_ADJUSTED = phrase("ruling.adjusted", "{0:name} {1:figure} {2}", note="A penalty or bonus: Lions -3 IMPs.")

VictoryPoints = Annotated[float, Meta(ge=0, le=1000)]
Band = Annotated[tuple[VictoryPoints, ...], Meta(min_length=2, max_length=3)]

STANDARD_POOL = 2000


class Bridge(Sport, SeatingPlan, Secrecy, frozen=True):
    family: ClassVar[str] = "bridge"
    court_use: ClassVar[CourtUse] = CourtUse(shares="never")
    score_decimals: ClassVar[int] = 2
    organiser_settings: ClassVar[tuple[str, ...]] = ("open_results",)
    format_settings: ClassVar[tuple[str, ...]] = ("boards", "rounds_per_session")

    boards: Annotated[int, Meta(title="Boards a round", ge=1, le=128)] = 8
    rounds_per_session: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None,
        Meta(title="Start again at board 1 after this many rounds", description="Leave empty to number straight on."),
    ] = None
    victory_points: Annotated[bool, Meta(title="Turn each match into victory points")] = True
    vp_scale: Annotated[
        Literal["continuous", "discrete", "table"],
        Meta(
            title="VP scale for IMPs", description="The WBF's with two decimals, the WBF's in whole VPs, or your own."
        ),
    ] = "continuous"
    vp_table: Annotated[
        tuple[Band, ...],
        Meta(
            title="Your own VP table",
            description="Rows of the least winning margin and the winner's VPs, from [0, 10] up. "
            "A third number gives the loser's VPs, where they are not the rest.",
            max_length=500,
        ),
    ] = ()
    sit_out_vps: Annotated[VictoryPoints, Meta(title="VPs for sitting out")] = 12
    forfeit_vps: Annotated[
        VictoryPoints | None,
        Meta(
            title="VPs when the opponents do not turn up",
            description="They then get none. Leave empty for average-plus against average-minus on half the boards.",
        ),
    ] = None
    absences: Annotated[
        Literal["awarded", "ignored"],
        Meta(
            title="Leavers, latecomers and missed boards",
            description="awarded: artificial scores, and no place for a leaver or for playing under half. "
            "ignored: everyone is ranked on what they played.",
            extra={"unrecorded": "ignored"},
        ),
    ] = "awarded"
    lone_fouls: Annotated[
        Literal["average_plus", "compared"],
        Meta(
            title="A board fouled at one table",
            description="average_plus: both sides get it there. compared: the table is a group of its own.",
            extra={"unrecorded": "compared"},
        ),
    ] = "average_plus"
    average_plus_imps: Annotated[int, Meta(title="IMPs for average-plus", ge=0, le=24)] = 3
    open_results: Annotated[
        bool, Meta(title="Show everyone every result at once", description="Only where players cannot see a screen.")
    ] = False

    @property
    def seating(self) -> SeatingPlan:
        return self

    @property
    def secrecy(self) -> Secrecy:
        return self

    @property
    def in_victory_points(self) -> bool:
        return self.victory_points

    @property
    def has_pool(self) -> bool:
        """Whether the sides of a match share out a set number of points, so that an award can be a number of VPs."""
        return self.victory_points

    @property
    def scores_leavers(self) -> bool:
        return self.absences == "awarded"

    @property
    def fixed_forfeits(self) -> bool:
        """Whether a forfeit is worth `forfeit_vps`, in place of artificial scores on its boards."""
        return self.forfeit_vps is not None and (self.has_pool or self.absences == "ignored")

    @property
    def unit(self) -> str:
        """What a board is scored in."""
        raise NotImplementedError

    @property
    def pairs_each(self) -> int:
        """How many pairs an entrant seats."""
        return 1

    def format(self) -> dict[str, Any]:
        """An event's own VP table is made for one length of match."""
        own_table = {"vp_scale": self.vp_scale, "vp_table": self.vp_table} if self.vp_scale == "table" else {}
        return super().format() | own_table

    def check(self, rules: Rules) -> None:
        for setting in ("sit_out_vps", "forfeit_vps"):
            hundredths(getattr(self, setting) or 0, f"rules.{setting}")
        if rules.general.confirmation != "none":
            detail = "A bridge table's boards count as soon as they are entered, so nobody could confirm them."
            mend = 'Set `confirmation` to "none". To check each result first, give the tables no links.'
            raise Refused("rules_do_not_fit", f"{detail} {mend}", "rules.confirmation")
        if self.vp_table and self.vp_scale != "table":
            raise Refused("bad_rule", 'To use `vp_table`, set `vp_scale` to "table".', "rules.vp_scale")
        if self.vp_scale == "table":
            _check_table(self._own_scale())

    def scale(self, boards: int, half_match: bool = False) -> victory.Scale:
        """The VP scale for a match of so many boards."""
        if self.vp_scale == "table":
            return self._own_scale().halved() if half_match else self._own_scale()
        return (victory.continuous if self.vp_scale == "continuous" else victory.discrete)(boards, half_match)

    def _own_scale(self) -> victory.Scale:
        rows = [[hundredths(cell, "rules.vp_table") for cell in row] for row in self.vp_table]
        pool = 2 * rows[0][1] if rows else 0
        return victory.Scale(
            "the event's own VP table",
            pool,
            tuple(ratio(row[0], 100) for row in rows),
            tuple(row[1] for row in rows),
            tuple(row[2] if len(row) == 3 else pool - row[1] for row in rows),
        )

    def unplayed(self, kind: Kind) -> Share:
        if kind in (Kind.BYE, Kind.REST, Kind.FULL_BYE):
            return Share(self.worth(hundredths(self.sit_out_vps)))
        if kind is Kind.HALF_BYE:
            return Share(self.worth(ratio(self.pool, 2)))
        if kind is Kind.FORFEIT_WIN:
            return Share(self.worth(hundredths(self.forfeit_vps or 0)), "win")
        return Share(0, "loss" if kind is Kind.FORFEIT_LOSS else None)

    def score(self, state: Section, rounds: int) -> Field:
        """One line changes everyone's matchpoints, and one leaver everyone's score, so later rounds are cut off."""
        field = super().score(as_after(state, rounds), rounds)
        score_absences(field)
        return Field(state, rounds, field.cards)

    def due_to_meet(self, state: Section) -> dict[tuple[int, int], Due]:
        """By round and entrant, whom a movement has them meet."""
        return {}

    def awarded(self, field: Field, entrant: int, turn: Turn, award: Award) -> Share:
        """What artificial scores on the boards of a turn are worth to an entrant."""
        raise NotImplementedError

    def without_boards(self, state: Section, match: Match) -> tuple[Entry, ...]:
        """A match that has no score of its own: a sit-out, a forfeit, or one with nothing compared so far."""
        if match.result in FORFEITS:
            kinds = [Kind.FORFEIT_WIN if came else Kind.FORFEIT_LOSS for came in FORFEITS[match.result]]
        elif match.status == "bye":
            kinds = [Kind.REST if match.rest else Kind.BYE]
        else:
            kinds = [Kind(match.status) if match.status in UNSETTLED else Kind.OPEN] * 2
        shares = [self.unplayed(kind) for kind in kinds]
        if kinds[0] in UNSETTLED and state.rules.pairing.needs_results:
            shares = [self.unplayed(Kind.HALF_BYE)] * 2  # a draw, so that the next round can be paired
        if match.group is not None:
            shares = [replace(share, points=ratio(share.points, 2)) for share in shares]
        if stated := play_of(match).stated:
            shares = [replace(share, points=vps) for share, vps in zip(shares, stated.victory_points, strict=True)]
        return entries_of(match, kinds, shares)

    @property
    def pool(self) -> Exact:
        """The VPs that two sides share."""
        return self._own_scale().pool if self.vp_scale == "table" else STANDARD_POOL

    def worth(self, victory_points: Exact) -> Exact:
        """What an award of VPs adds to the score in this event."""
        return victory_points if self.in_victory_points else 0

    def first_board(self, state: Section, number: int) -> int:
        """Where a round's boards start: after all that the round before used, a triple's extra ones included."""
        if self.rounds_per_session and (number - 1) % self.rounds_per_session == 0:
            return 1
        skipped = 0
        for earlier in reversed(state.rounds[: number - 1]):
            if used := [max(s.boards) for match in state.matches_of(earlier) for s in match.sittings if s.boards]:
                return max(used) + skipped + 1
            skipped += self.boards  # A round with no match keeps its boards, since one may yet be added to it.
            if self.rounds_per_session and (earlier.number - 1) % self.rounds_per_session == 0:
                break
        return skipped + 1

    def result_of(self, match: Match) -> str:
        """The result of a match whose lines are all in."""
        raise NotImplementedError

    def settled(self, match: Match, position: int) -> Match:
        """The match after its record has changed: finished with its last line, and open again without it."""
        play = play_of(match)
        if by_totals(match) or not match.sittings:
            return match
        if all(slot in play.lines or (play.half_time and at.segment == 1) for at, slot in slots(match)):
            result = self.result_of(match)
            return replace(
                match, status="finished", result=result, position=position, play=replace(play, result=result)
            )
        if match.status == "finished":
            return replace(match, status="pending", result=None, position=position, play=replace(play, result=None))
        return match

    def reopened(self, match: Match) -> Match:
        return self.settled(match, match.position)

    def taking_back(self, match: Match, reason: str) -> list[Event]:
        # Imported late, because the events need this module to settle their matches.
        from roundbook.domain.sports.bridge.commands.lines import BoardCleared, Remarks

        lines = () if by_totals(match) else sorted(play_of(match).lines.items())
        return [BoardCleared(match.id, *slot, line.outcome, Remarks(reason)) for slot, line in lines]

    def under_new_rules(self, state: Section) -> Section:
        settled = (
            self.settled(match, match.position) for match in state.matches.values() if match.status == "finished"
        )
        return replace(state, matches=state.matches.update(settled))

    def segment_done(self, state: Section, played: Round) -> bool:
        in_play = [match for match in state.matches_of(played) if match.status == "pending"]
        owed = (missing(match, each) for match in in_play for each in match.sittings if each.segment == played.segment)
        return bool(in_play) and not any(owed)

    def facts(self, match: Match) -> dict[str, Any]:
        play, places = play_of(match), [slot for _, slot in slots(match)]
        halves = [half_of(match, each) for each in match.sittings]
        disputed = [play.lines.get(each.line) if each.line else None for each in match.reports]
        return {
            **({"halves": halves} if 2 in halves else {}),
            **({"turned": sorted(map(list, play.turned))} if play.turned else {}),
            **({"recorded": [line and write(line.outcome) for line in disputed]} if any(disputed) else {}),
            **({"by_totals": True} if by_totals(match) else {}),
            **({"stated_vps": list(map(shown, play.stated.victory_points))} if play.stated else {}),
            "unit": self.unit,
            "boards": sorted({board for _, board in places}),
            "lines": len(places),
            "lines_in": sum(map(play.has, places)),
        }

    def rulings(self, match: Match) -> list[Words]:
        given = play_of(match).adjustments
        totals = {side: sum(each.amount for each in given if each.entrant == side) for side in match.sides}
        return [
            _ADJUSTED(side, written(ratio(total, POINT), signed=True), titled(self.unit))
            for side, total in totals.items()
            if total
        ]

    def counting(self, state: Section, played: Round) -> dict[str, set[int]]:
        """For each match of a round, the segments whose lines the public table may count. It reads no other round."""
        raise NotImplementedError

    def boards_to_come(self, state: Section) -> set[int]:
        """Boards of the present session that someone will play in a round not yet published."""
        return set()

    def conceal(self, state: Section) -> Section:
        if self.open_results or (state.finished and not hiding.due_elsewhere(state)):
            return state
        return hiding.concealed(state, self.counting, self.boards_to_come)

    def hides(self, state: Section, event: Event) -> bool:
        is_open = self.open_results or (state.finished and not hiding.due_elsewhere(state))
        return not is_open and hiding.gives_away(event, self.conceal(state))


_earlier: Recent[dict[int, Section]] = Recent(operator.is_)


def as_after(state: Section, rounds: int) -> Section:
    """The state with only its first rounds, and with those still in who withdrew after them."""
    if rounds >= len(state.rounds):
        return state
    known = _earlier.get(state, dict)
    if rounds not in known:
        later = (each for each in state.roster() if each.withdrawn_after is not None and each.withdrawn_after >= rounds)
        entrants = state.entrants.update({each.number: replace(each, withdrawn_after=None) for each in later})
        known[rounds] = replace(state, rounds=state.rounds[:rounds], entrants=entrants, finished=False)
    return known[rounds]


def bridge_of(state: Section, match: Match | None = None) -> Bridge:
    """The tournament's sport, for a command or a view that only bridge has. Given a match, it has that one's format."""
    if not isinstance(sport := state.sport_of(match) if match else state.rules.sport, Bridge):
        raise Refused("not_bridge", f"This is for bridge, and {state.name} is {sport.title.lower()}.")
    return sport


def _check_table(scale: victory.Scale) -> None:
    if not scale.margins or scale.margins[0] != 0 or not scale.pool:
        raise Refused("bad_rule", "Start `vp_table` with a draw's VPs, such as [0, 10].", "rules.vp_table")
    rows = zip(scale.margins, scale.victory_points, scale.losers, strict=True)
    for number, (before, after) in enumerate(pairwise(rows), 2):
        if after[0] <= before[0] or after[1] < before[1] or after[2] > before[2]:
            detail = f"Row {number} of `vp_table` must have a larger margin than the row above, and be worth no less."
            raise Refused("bad_rule", detail, "rules.vp_table")
