"""Chess results and what they are worth."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from roundbook.domain.model.cards import Kind, Outcome, Share
from roundbook.domain.model.courts import CourtUse
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import hundredths
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.sport import Sport

_NO_RESULT = phrase(
    "refusal.chess_result", '"{0}" is not a chess result. Write 1-0, 0-1 or 1/2-1/2, or +-, -+ or -- for a forfeit.'
)

GamePoints = Annotated[float, Meta(ge=0, le=99)]

_OUTCOMES: dict[str, Outcome] = {"1": "win", "1/2": "draw", "0": "loss"}
_HALVES = {"½": "1/2", "0.5": "1/2", "0,5": "1/2", ".5": "1/2", "=": "1/2"}
_RESULTS = ("1-0", "0-1", "1/2-1/2", "1/2-0", "0-1/2", "0-0")
"""The last three are an arbiter's rulings on a game that was played."""
UNRATED = " unrated"
"""Follows the result of a game that counts here but not for ratings, as one in which a player never moved."""


class Chess(Sport, frozen=True):
    name: ClassVar[str] = "chess"
    title: ClassVar[str] = "Chess"
    family: ClassVar[str] = "chess"
    court_use: ClassVar[CourtUse] = CourtUse(shares="if_asked")
    side_titles: ClassVar[tuple[str, str] | None] = ("White", "Black")
    example: ClassVar[str] = "1-0"
    for_teams: ClassVar[bool] = False

    win_points: Annotated[GamePoints, Meta(title="Points for a win")] = 1
    draw_points: Annotated[GamePoints, Meta(title="Points for a draw")] = 0.5
    loss_points: Annotated[GamePoints, Meta(title="Points for a loss")] = 0
    bye_points: Annotated[
        GamePoints | None, Meta(title="Points for a free round", description="Leave empty for those of a win.")
    ] = None
    adjourned_as: Annotated[
        Literal["win", "draw"],
        Meta(
            title="An adjourned game stands as", description="A win for both, as in Monrad, or a draw, as FIDE has it."
        ),
    ] = "win"

    def check(self, rules: Rules) -> None:
        for setting in ("win_points", "draw_points", "loss_points", "bye_points"):
            hundredths(getattr(self, setting) or 0, f"rules.{setting}")
        if not self.loss_points <= self.draw_points <= self.win_points or self.win_points == self.loss_points:
            raise Refused("bad_rule", "A win must be worth the most, and a loss the least.", "rules.win_points")

    def read(self, text: str, match: Match) -> str:
        score = text.lower().removesuffix(UNRATED)
        halves = [_HALVES.get(half, half) for half in score.replace(" ", "").replace(":", "-").split("-")]
        result = "1/2-1/2" if halves in (["1/2"], ["draw"]) else "-".join(halves)
        if result not in _RESULTS:
            raise Refused("illegal_result", _NO_RESULT(text), "result")
        return result + UNRATED if text.lower().endswith(UNRATED) else result

    def shares(self, result: str) -> tuple[Share, Share]:
        white, black = (_OUTCOMES[half] for half in result.removesuffix(UNRATED).split("-"))
        return Share(self.points_for(white), white), Share(self.points_for(black), black)

    def unplayed(self, kind: Kind) -> Share:
        match kind:
            case Kind.FORFEIT_WIN:
                return Share(self.points_for("win"), "win")
            case Kind.FORFEIT_LOSS:
                return Share(0, "loss")
            case Kind.BYE if self.bye_points is not None:
                return Share(hundredths(self.bye_points))
            case Kind.ADJOURNED:
                return Share(self.points_for(self.adjourned_as))
            case Kind.BYE | Kind.FULL_BYE:
                return Share(self.points_for("win"))
            case Kind.HALF_BYE | Kind.POSTPONED:
                return Share(self.points_for("draw"))
        return Share(0)

    def points_for(self, outcome: Outcome) -> int:
        return hundredths({"win": self.win_points, "draw": self.draw_points, "loss": self.loss_points}[outcome])
