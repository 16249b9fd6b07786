"""What a match between chess teams is worth, in match points and in game points."""

import re
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.parts import parts_voided
from roundbook.domain.model.cards import Entry, Kind, Outcome, Share
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.messages import Event
from roundbook.domain.model.numbers import POINT, Exact, hundredths, shown
from roundbook.domain.model.parts import Part, halves_in, in_halves, totals
from roundbook.domain.model.people import Entrant, Member
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.sport import entries_of
from roundbook.domain.sports.chess.sport import Chess, GamePoints
from roundbook.domain.sports.chess.teams.boards import Boards, Order

Score = Literal["match_points", "game_points"]
MOST_BOARDS = 40
UNRATED_AS = 1400

_BY_COUNT = phrase("boards.by_count", "level, and decided by board count")
_BY_TOP_BOARDS = phrase("boards.by_top", "level, and decided by the top boards")
_TOTAL = re.compile(r"([0-9]{1,2})?(½|[.,]50?| ?1/2)?(?:[.,]00?)?")


class ChessTeams(Chess, frozen=True):
    name: ClassVar[str] = "chess_teams"
    example: ClassVar[str] = "2½-1½"
    for_teams: ClassVar[bool] = True
    usual_rules: ClassVar[dict[str, dict[str, Any]]] = {
        "team_swiss": {"tiebreaks": ["GP", "EDE", "EMGSB", "BH"], "level_boards": "drawn"},
        "round_robin": {"tiebreaks": ["GP", "EDE", "EMGSB"], "level_boards": "drawn"},
        "knockout": {"tiebreaks": [], "level_boards": "board_count"},
    }
    figures: ClassVar[tuple[Score, ...]] = ("match_points", "game_points")
    format_settings: ClassVar[tuple[str, ...]] = ("boards", "board_colours", "level_boards")

    win_points: Annotated[GamePoints, Meta(title="Match points for a win")] = 2
    draw_points: Annotated[GamePoints, Meta(title="Match points for a draw")] = 1
    loss_points: Annotated[GamePoints, Meta(title="Match points for a loss")] = 0
    bye_points: Annotated[
        GamePoints | None, Meta(title="Match points for a free round", description="Leave empty for those of a draw.")
    ] = None
    bye_game_points: Annotated[
        GamePoints | None, Meta(title="Game points for a free round", description="Leave empty for half the boards.")
    ] = None
    boards: Annotated[int, Meta(title="Boards in a match", ge=1, le=MOST_BOARDS)] = 4
    board_colours: Annotated[
        str,
        Meta(
            title="Colours of the team that is named first",
            description="From board 1, and repeated: WB is White on the odd boards.",
            pattern=f"^W[WB]{{0,{MOST_BOARDS - 1}}}$",
        ),
    ] = "WB"
    board_order: Annotated[
        Order,
        Meta(title="Order of a line-up", description="That of the roster, any, or rotating as in a Scheveningen."),
    ] = "roster"
    ranked_by: Annotated[Score, Meta(title="Teams are ranked and paired by")] = "match_points"
    level_boards: Annotated[
        Literal["drawn", "board_count"],
        Meta(title="A level match is", description="Drawn, or won by board count and then by the top boards."),
    ] = "drawn"
    board_prizes: Annotated[
        tuple[Annotated[float, Meta(ge=0, le=1e9)], ...],
        Meta(title="Prizes on each board", description="An amount for each place. 0 is a medal.", max_length=10),
    ] = ()
    board_prizes_by: Annotated[Literal["percentage", "points", "performance"], Meta(title="Board prizes go by")] = (
        "percentage"
    )
    board_prize_games: Annotated[
        Annotated[int, Meta(ge=1, le=999)] | None,
        Meta(title="Games needed for a board prize", description="Leave empty for more than half of the rounds."),
    ] = None

    @property
    def score_title(self) -> str:
        return "Match points" if self.ranked_by == "match_points" else "Game points"

    @property
    def parts(self) -> Boards:
        return Boards(self.boards, self.board_colours, self.board_order)

    def check(self, rules: Rules) -> None:
        super().check(rules)
        if hundredths(self.bye_game_points or 0, "rules.bye_game_points") > self.boards * POINT:
            detail = f"A free round cannot give more game points than the {self.boards} boards. Lower them."
            raise Refused("bad_rule", detail, "rules.bye_game_points")
        for amount in self.board_prizes:
            hundredths(amount, "rules.board_prizes")
        if self.board_prizes_by == "performance" and "rating" not in rules.general.public_fields:
            detail = "Board prizes by performance would tell ratings that are private. Show `rating` to the public."
            raise Refused("rules_do_not_fit", detail, "rules.board_prizes_by")
        if rules.general.confirmation != "none":
            detail = "A team's boards count as soon as they are entered, so nobody could confirm them."
            raise Refused("rules_do_not_fit", f'{detail} Set `confirmation` to "none".', "rules.confirmation")

    def strength(self, entrant: Entrant) -> float | None:
        """A team without a rating of its own has the mean of its top boards."""
        return mean_of_boards(entrant.person.members, self.boards) if entrant.rating is None else entrant.rating

    def read(self, text: str, match: Match) -> str:
        """A match's total alone, for an event that does not report its boards."""
        if match.begun:
            detail = f"Match {match.id} is entered board by board, and its result follows. Record or correct a board"
            raise Refused("played_in_parts", f"{detail}, with `record_part` or `correct_part`.", "result")
        found = [_TOTAL.fullmatch(half.strip()) for half in text.replace(":", "-").split("-")]
        points = [
            int(each[1] or 0) * POINT + bool(each[2]) * POINT // 2 for each in found if each and any(each.groups())
        ]
        if len(found) != 2 or len(points) != 2 or sum(points) != self.boards * POINT:
            detail = (
                f'"{text}" is not the total of {self.boards} boards. Write game points that add up to {self.boards}'
            )
            raise Refused("illegal_result", f"{detail}, or enter the boards with `record_part`.", "result")
        return "-".join(map(in_halves, points))

    def mirror(self, result: str) -> str:
        return "-".join(reversed(result.split("-")))

    def shares(self, result: str) -> tuple[Share, Share]:
        return _shares(self, result)

    def _worked_out_shares(self, result: str) -> tuple[Share, Share]:
        first, second = map(halves_in, result.split("-"))
        ours, theirs = _outcome(first, second), _outcome(second, first)
        return self._share(self.points_for(ours), first, ours), self._share(self.points_for(theirs), second, theirs)

    def unplayed(self, kind: Kind) -> Share:
        everything = self.boards * POINT
        match kind:
            case Kind.FORFEIT_WIN:
                return self._share(self.points_for("win"), everything, "win")
            case Kind.FORFEIT_LOSS:
                return self._share(0, 0, "loss")
            case Kind.BYE:
                match_points = self.draw_points if self.bye_points is None else self.bye_points
                game_points = self.boards / 2 if self.bye_game_points is None else self.bye_game_points
                return self._share(hundredths(match_points), hundredths(game_points))
            case Kind.FULL_BYE:
                return self._share(self.points_for("win"), everything)
            case Kind.ADJOURNED:
                return self._share(self.points_for(self.adjourned_as), everything // 2)
            case Kind.HALF_BYE | Kind.POSTPONED:
                return self._share(self.points_for("draw"), everything // 2)
        return Share(0)

    def _share(self, match_points: Exact, game_points: Exact, outcome: Outcome | None = None) -> Share:
        points = match_points if self.ranked_by == "match_points" else game_points
        return Share(points, outcome, (match_points, game_points))

    def entries(self, state: Section, match: Match, known: dict[str, tuple[Share, Share]]) -> tuple[Entry, ...]:
        entries = super().entries(state, match, known)
        first, last = entries[0], entries[-1]
        if first.kind is not Kind.PLAYED or not match.parts:
            return entries
        if first.outcome == "draw" and self.level_boards == "board_count":
            winner, why = _winner_on_boards(self.parts.parts_of(match))
            if winner is not None:
                outcomes: list[Outcome] = ["win" if side == winner else "loss" for side in (0, 1)]
                shares = [self._share(self.points_for(each), first.figures[1], each) for each in outcomes]
                return tuple(replace(each, note=why) for each in entries_of(match, [Kind.PLAYED] * 2, shares))
        if (first.figures[1] and last.figures[1]) or not self._only_forfeits(match):
            return entries
        won = [each.outcome == "win" for each in entries]
        kinds = [Kind.FORFEIT_WIN if each else Kind.FORFEIT_LOSS for each in won]
        shares = [
            self._share(self.points_for("win") * has_won, each.figures[1], each.outcome)
            for each, has_won in zip(entries, won, strict=True)
        ]
        return entries_of(match, kinds, shares)

    def _only_forfeits(self, match: Match) -> bool:
        """One game played makes a played match."""
        return all(part.result in FORFEITS for part in self.parts.parts_of(match))

    def rulings(self, match: Match) -> list[Words]:
        is_level = match.result and match.result not in FORFEITS and match.result == self.mirror(match.result)
        if not is_level or self.level_boards == "drawn":
            return []
        winner, why = _winner_on_boards(self.parts.parts_of(match))
        return [] if winner is None else [why]

    def facts(self, match: Match) -> dict[str, Any]:
        if len(match.sides) < 2:
            return {}
        parts = self.parts.parts_of(match)
        running = {"running": list(map(shown, totals(parts)))} if any(part.result for part in parts) else {}
        return {"places": [list(self.parts.places(side)) for side in (0, 1)]} | running

    def reopened(self, match: Match) -> Match:
        return self.parts.settled(match, match.position)

    def taking_back(self, match: Match, reason: str) -> list[Event]:
        return [] if match.result in FORFEITS else parts_voided(match, reason)


def _outcome(ours: Exact, theirs: Exact) -> Outcome:
    """A match in which neither side scored is lost by both."""
    return "win" if ours > theirs else "draw" if ours == theirs > 0 else "loss"


def _winner_on_boards(parts: list[Part]) -> tuple[int | None, Words]:
    """The side with the lower board count, or else the one that won the highest board that was not drawn."""
    leads = [part.won[0] - part.won[1] if part.won else 0 for part in parts]
    if count := sum(board * lead for board, lead in enumerate(leads, 1)):
        return int(count > 0), _BY_COUNT
    return next((int(lead < 0) for lead in leads if lead), None), _BY_TOP_BOARDS


def mean_of_boards(members: tuple[Member, ...], boards: int) -> float | None:
    """The mean rating at the top of a roster, if anyone there is rated. The unrated and empty boards count as 1400."""
    ratings = [each.rating for each in members[:boards]]
    if not any(ratings):
        return None
    return (sum(each or UNRATED_AS for each in ratings) + UNRATED_AS * (boards - len(ratings))) / boards


_shares = lru_cache(maxsize=256)(ChessTeams._worked_out_shares)
"""A whole event has only a few different results."""
