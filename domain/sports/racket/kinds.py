"""The six racket sports: four played in games of points, and two in sets of games."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.courts import CourtUse, DailyLimit
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.sports.racket.games import GameFormat, MatchFormat
from roundbook.domain.sports.racket.sport import BestOf, RacketSport, Threshold

_Count = Annotated[int, Meta(ge=1, le=99)]
_Target = Annotated[_Count, Meta(title="A game is played to")]
_Cap = Annotated[
    _Count | None, Meta(title="A game ends at the latest at", description="Leave empty to play on for a clear lead.")
]
_Deuce = Annotated[
    Literal["advantage", "deciding_point"],
    Meta(title="At deuce", description="Advantage, or one point (no-ad, golden point). Only live scores depend on it."),
]

# A round robin ranks as the federation's groups do. Squash and pickleball count among the tied, as table tennis does.
_BWF = {"tiebreaks": ["bwf", "game_difference", "point_difference"], "leavers": "strike"}
_ITTF = {"tiebreaks": ["ittf"], "leavers": "keep"}
_ATP = {"tiebreaks": ["atp", "seed"], "leavers": "keep"}


class PlayedInGames(RacketSport, frozen=True):
    example: ClassVar[str] = "11-7 9-11 12-10"
    usual_rules: ClassVar[dict[str, dict[str, Any]]] = {"round_robin": _ITTF}
    format_settings: ClassVar[tuple[str, ...]] = (
        *RacketSport.format_settings,
        "best_of",
        "game_to",
        "game_cap",
        "win_by",
        "decider_to",
    )

    game_to: _Target = 11
    game_cap: _Cap = None
    win_by: Annotated[Literal[1, 2], Meta(title="Lead needed to win a game")] = 2
    decider_to: Annotated[
        _Count | None,
        Meta(
            title="The deciding game is played to", description="It has no cap. Leave empty for a game like the rest."
        ),
    ] = None
    one_sided_threshold: Threshold = 8

    def match_format(self) -> MatchFormat:
        game = GameFormat(self.game_to, self.game_cap, self.win_by)
        decider = GameFormat(self.decider_to, None, self.win_by, "deciding game") if self.decider_to else game
        return MatchFormat(self.best_of, game, decider)

    def check(self, rules: Rules) -> None:
        if self.game_cap is not None and self.game_cap < self.game_to:
            detail = f"A game to {self.game_to} cannot end at {self.game_cap}. Raise the cap, or clear it."
            raise Refused("rules_do_not_fit", detail, "rules.game_cap")
        super().check(rules)


class Badminton(PlayedInGames, frozen=True):
    name: ClassVar[str] = "badminton"
    title: ClassVar[str] = "Badminton"
    court_use: ClassVar[CourtUse] = CourtUse(rest=30, doubles_rest=30)
    example: ClassVar[str] = "21-15 18-21 21-19"
    usual_rules: ClassVar[dict[str, dict[str, Any]]] = {"round_robin": _BWF}

    game_to: _Target = 21
    game_cap: _Cap = 30
    one_sided_threshold: Threshold = 15


class TableTennis(PlayedInGames, frozen=True):
    name: ClassVar[str] = "table-tennis"
    title: ClassVar[str] = "Table tennis"
    court_use: ClassVar[CourtUse] = CourtUse(minutes=20)
    table_title: ClassVar[str] = "Table"
    usual_rules: ClassVar[dict[str, dict[str, Any]]] = {"round_robin": _ITTF | {"match_points": "2-1-0"}}
    example: ClassVar[str] = "11-7 9-11 12-10 11-5"

    best_of: BestOf = 5


class Squash(PlayedInGames, frozen=True):
    name: ClassVar[str] = "squash"
    title: ClassVar[str] = "Squash"
    court_use: ClassVar[CourtUse] = CourtUse(minutes=40)
    example: ClassVar[str] = "11-7 9-11 12-10 11-5"

    best_of: BestOf = 5


class Pickleball(PlayedInGames, frozen=True):
    name: ClassVar[str] = "pickleball"
    title: ClassVar[str] = "Pickleball"


class PlayedInSets(RacketSport, frozen=True):
    example: ClassVar[str] = "6-4 6-7(5-7) 7-5"
    usual_rules: ClassVar[dict[str, dict[str, Any]]] = {"round_robin": _ATP}
    units: ClassVar[tuple[str, str]] = ("set", "game")
    format_settings: ClassVar[tuple[str, ...]] = (
        *RacketSport.format_settings,
        "best_of",
        "set_to",
        "tiebreak_to",
        "final_set",
        "long_tiebreak_to",
        "deuce",
    )

    set_to: Annotated[_Count, Meta(title="A set is played to", description="6 games, or 4 for short sets.")] = 6
    tiebreak_to: Annotated[
        _Count | None, Meta(title="A tie-break is played to", description="Leave empty for advantage sets.")
    ] = 7
    final_set: Annotated[
        Literal["same", "advantage", "long_tiebreak", "match_tiebreak"],
        Meta(
            title="The deciding set",
            description="Like the rest, without a tie-break, with a long tie-break, or replaced by one.",
        ),
    ] = "same"
    long_tiebreak_to: Annotated[_Count, Meta(title="A long or match tie-break is played to")] = 10
    deuce: _Deuce = "advantage"
    one_sided_threshold: Threshold = 4

    def match_format(self) -> MatchFormat:
        advantage = GameFormat(self.set_to, name="set")

        def with_tiebreak(target: int) -> GameFormat:
            return replace(advantage, cap=self.set_to + 1, tiebreak=GameFormat(target, name="tie-break"))

        usual = with_tiebreak(self.tiebreak_to) if self.tiebreak_to else advantage
        deciders = {
            "same": usual,
            "advantage": advantage,
            "long_tiebreak": with_tiebreak(self.long_tiebreak_to),
            "match_tiebreak": GameFormat(self.long_tiebreak_to, name="match tie-break", match_tiebreak=True),
        }
        return MatchFormat(self.best_of, usual, deciders[self.final_set])

    def service_game(self) -> GameFormat:
        return GameFormat(4, cap=4 if self.deuce == "deciding_point" else None)


class Tennis(PlayedInSets, frozen=True):
    name: ClassVar[str] = "tennis"
    title: ClassVar[str] = "Tennis"
    court_use: ClassVar[CourtUse] = CourtUse(minutes=90, rest=60, doubles_rest=30, limit=DailyLimit(2, 2, 3))


class Padel(PlayedInSets, frozen=True):
    name: ClassVar[str] = "padel"
    title: ClassVar[str] = "Padel"
    court_use: ClassVar[CourtUse] = CourtUse(minutes=75)
