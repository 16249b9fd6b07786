"""What all racket sports share: how a match is read, and what it is worth played, unplayed or unfinished."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, to_builtins
from msgspec.structs import replace

from roundbook.domain.commands.parts import parts_voided
from roundbook.domain.model.cards import Entry, Kind, Share
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.messages import Event
from roundbook.domain.model.numbers import Exact, hundredths, shown
from roundbook.domain.model.parts import Part, totals
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.sport import Progress, Sport
from roundbook.domain.sports.racket.games import GameFormat, MatchFormat
from roundbook.domain.sports.racket.match_points import points_table
from roundbook.domain.sports.racket.rallies import follow
from roundbook.domain.sports.racket.scores import Score, example, read_score, stored_score
from roundbook.domain.sports.racket.ties import ORDERS, Order, Tie

Credit = Literal["none", "games", "full"]
BestOf = Annotated[int, Meta(title="Best of", description="An odd number of games, or of sets.", ge=1, le=15)]
Threshold = Annotated[
    int, Meta(title="Threshold of a one-sided match", description="Used only by a table such as 3-2-1-0.", ge=1, le=99)
]

_CREDITS = "Nothing, straight games with no points, or straight games won to nil."


class RacketSport(Sport, frozen=True):
    """In tennis and padel, read sets for "games" and games for "points"."""

    family: ClassVar[str] = "racket"
    table_title: ClassVar[str] = "Court"
    figures: ClassVar[tuple[str, ...]] = ("games_won", "games_lost", "points_won", "points_lost")
    """In a tie, the rubbers won and lost follow them."""
    format_settings: ClassVar[tuple[str, ...]] = ("tie", "rubbers", "decided_tie")
    units: ClassVar[tuple[str, str]] = ("game", "point")
    """What the sport calls the parts of a match, and the parts of those."""

    best_of: BestOf = 3
    match_points: Annotated[
        str,
        Meta(
            title="Match points",
            description="1-0 or 2-0 for a win and a loss; 2-1-0 adds a loss by walkover or retirement; "
            "3-2-1-0 is a one-sided win, a close win, a close loss and a one-sided loss.",
            examples=["1-0", "2-0", "2-1-0", "3-2-1-0"],
            max_length=40,
        ),
    ] = "1-0"
    one_sided_by: Annotated[
        Literal["loser_score", "margin"],
        Meta(
            title="A match is one-sided by",
            description="In every game the loser stays under the threshold, or the winner leads by at least that.",
        ),
    ] = "loser_score"
    one_sided_threshold: Threshold = 15
    bonus_points: Annotated[float, Meta(title="Bonus for winning by a margin", ge=0, le=99)] = 0
    bonus_margin: Annotated[int, Meta(title="Margin that earns the bonus", ge=1, le=999)] = 2
    bonus_margin_in: Annotated[
        Literal["games", "points"],
        Meta(title="The margin is counted in", description="Over the whole match. In tennis and padel: sets or games."),
    ] = "games"
    bye_credit: Annotated[Credit, Meta(title="Score credited for a bye", description=_CREDITS)] = "games"
    walkover_credit: Annotated[Credit, Meta(title="Score credited for a walkover", description=_CREDITS)] = "games"
    retirement: Annotated[
        Literal["complete", "as_played"],
        Meta(title="A retirement counts", description="As if the opponent won every point left, or as it stood."),
    ] = "complete"
    tie: Annotated[
        Order, Meta(title="Team ties", description="For teams: the order of the rubbers that make up a match.")
    ] = "none"
    rubbers: Annotated[
        tuple[Annotated[str, Meta(min_length=1, max_length=40)], ...],
        Meta(title="Your own order of rubbers", description="Letters such as A-X, or names such as D1.", max_length=25),
    ] = ()
    decided_tie: Annotated[Literal["stops", "played_out"], Meta(title="A tie that is decided")] = "stops"

    @property
    def parts(self) -> Tie | None:
        if self.tie == "none":
            return None
        most = 2 if self.tie == "sudirman" else None
        return Tie(ORDERS.get(self.tie, self.rubbers), self.match_format(), self.decided_tie == "played_out", most)

    @property
    def score_title(self) -> str:
        return "Match points"

    def format(self) -> dict[str, Any]:
        return super().format() | {"one_sided_threshold": self.one_sided_threshold, "bonus_margin": self.bonus_margin}

    def strength(self, entrant: Entrant) -> float | None:
        """Without a rating of its own, a pair or team has the mean of its rated players."""
        ratings = [each.rating for each in entrant.person.members if each.rating is not None]
        return sum(ratings) / len(ratings) if ratings and entrant.rating is None else entrant.rating

    def match_format(self) -> MatchFormat:
        raise NotImplementedError

    def service_game(self) -> GameFormat | None:
        """How points make a game, in a sport that is played in sets."""
        return None

    def check(self, rules: Rules) -> None:
        if self.best_of % 2 == 0:
            detail = f"A best of {self.best_of} could end level. Choose an odd number."
            raise Refused("bad_rule", detail, "rules.best_of")
        self._check_tie(rules)
        hundredths(self.bonus_points, "rules.bonus_points")
        table, form = points_table(self.match_points), self.match_format()
        graded = (table.one_sided_win, table.one_sided_loss) != (table.win, table.loss)
        if graded and self.one_sided_threshold > form.game.target:
            detail = (
                f"A threshold of {self.one_sided_threshold} cannot tell close matches from one-sided ones "
                f"when a {form.game.name} is played to {form.game.target}. Lower it."
            )
            raise Refused("rules_do_not_fit", detail, "rules.one_sided_threshold")
        if self.bonus_points and self.bonus_margin > self._margin(self._whitewash()):
            detail = f"Nobody can win this format by a margin of {self.bonus_margin}. Lower it."
            raise Refused("rules_do_not_fit", detail, "rules.bonus_margin")

    def _check_tie(self, rules: Rules) -> None:
        table, tie = points_table(self.match_points), self.tie != "none"
        misfits = {
            "rubbers": bool(self.rubbers) != (self.tie == "own_order")
            and 'List `rubbers` and set `tie` to "own_order", or do neither.',
            "confirmation": tie
            and rules.general.confirmation != "none"
            and 'Rubbers count as soon as they are entered, so set `confirmation` to "none".',
            "match_points": tie
            and (self.bonus_points or (table.one_sided_win, table.one_sided_loss) != (table.win, table.loss))
            and "A tie has no one-sided wins or bonuses. Use a table such as 2-0 or 2-1-0.",
        }
        for setting, why in misfits.items():
            if why:
                raise Refused("rules_do_not_fit", why, f"rules.{setting}")

    def _check_no_tie(self) -> None:
        if self.parts:
            detail = "A tie is played rubber by rubber, and its result follows. Use `record_part` or `correct_part`."
            raise Refused("played_in_parts", detail, "result")

    def read(self, text: str, match: Match) -> str:
        self._check_no_tie()
        return str(read_score(text, self.match_format()))

    def mirror(self, result: str) -> str:
        if self.parts:
            return super().mirror(result)
        return str(stored_score(result, self.match_format()).mirrored())

    def is_retirement(self, result: str) -> bool:
        return not self.parts and stored_score(result, self.match_format()).retired is not None

    def shares(self, result: str) -> tuple[Share, Share]:
        if not self.parts:
            return _shares(self, result)
        table, (first, second) = points_table(self.match_points), map(int, result.split("-"))
        win, loss, draw = Share(table.win, "win"), Share(table.loss, "loss"), Fraction(table.win + table.loss, 2)
        return (win, loss) if first > second else (loss, win) if second > first else (Share(draw, "draw"),) * 2

    def entries(self, state: Section, match: Match, known: dict[str, tuple[Share, Share]]) -> tuple[Entry, ...]:
        entries = super().entries(state, match, known)
        if (tie := self.parts) is None or entries[0].kind is not Kind.PLAYED:
            return entries
        played = [part for part in tie.parts_of(match) if part.won]
        by_side = ([self._rubber_figures(part, side) for part in played] for side in (0, 1))
        return tuple(
            replace(entry, figures=tuple(map(sum, zip(*own, strict=True))))
            for entry, own in zip(entries, by_side, strict=True)
        )

    def _rubber_figures(self, part: Part, side: int) -> tuple[Exact, ...]:
        rubber, at = replace(self, tie="none"), part.order.index(side)
        assert part.result
        assert part.won
        if part.result in FORFEITS:
            kind = Kind.FORFEIT_WIN if FORFEITS[part.result][at] else Kind.FORFEIT_LOSS
            figures = rubber.unplayed(kind).figures or (0, 0, 0, 0)
        else:
            figures = rubber.shares(part.result)[at].figures
        return *figures, int(bool(part.won[side])), int(not part.won[side])

    def reopened(self, match: Match) -> Match:
        return tie.settled(match, match.position) if (tie := self.parts) else match

    def taking_back(self, match: Match, reason: str) -> list[Event]:
        return [] if match.result in FORFEITS else parts_voided(match, reason)

    def unplayed(self, kind: Kind) -> Share:
        table = points_table(self.match_points)
        match kind:
            case Kind.BYE | Kind.FULL_BYE:
                return Share(table.win, None, self._credited(self.bye_credit, 0))
            case Kind.HALF_BYE:
                return Share(Fraction(table.win, 2) if table.win % 2 else table.win // 2)
            case Kind.FORFEIT_WIN:
                return Share(table.win, "win", self._credited(self.walkover_credit, 0))
            case Kind.FORFEIT_LOSS:
                return Share(table.default, "loss", self._credited(self.walkover_credit, 1))
        return Share(0)

    def progress(self, gains: Sequence[tuple[int, int]], match: Match | None = None) -> Progress:
        self._check_no_tie()
        if any(points != 1 for _, points in gains):
            raise Refused("illegal_score", "A rally is worth one point. Send the rallies one at a time.", "points")
        return follow([side for side, _ in gains], self.match_format(), self.service_game())

    def facts(self, match: Match) -> dict[str, Any]:
        form = self.match_format()
        facts = {**to_builtins(form), "example": example(form)}
        if tie := self.parts:
            return facts | ({"running": list(map(shown, totals(tie.parts_of(match))))} if match.begun else {})
        if match.result is None or match.result in FORFEITS:
            return facts
        score = stored_score(match.result, form)
        games = [game.score for game in score.games]
        return facts | {"games": games, "won": score.won, "points": score.points, "retired": score.retired}

    def counted(self, score: Score) -> Score:
        """The score that game and point difference go by."""
        if score.retired is not None and self.retirement == "complete":
            return score.completed(self.match_format())
        return score

    def payment(self, score: Score) -> tuple[int, int]:
        """The match points of the winner and of the loser."""
        table = points_table(self.match_points)
        if score.retired is not None:
            return table.win, table.default
        won = score.mirrored() if score.winner else score
        bonus = hundredths(self.bonus_points) if self._margin(won) >= self.bonus_margin else 0
        if all(self._one_sided(*game.score) for game in won.games):
            return table.one_sided_win + bonus, table.one_sided_loss
        return table.win + bonus, table.loss

    def _margin(self, score: Score) -> int:
        first, second = score.won if self.bonus_margin_in == "games" else score.points
        return first - second

    def _one_sided(self, ours: int, theirs: int) -> bool:
        if self.one_sided_by == "margin":
            return ours - theirs >= self.one_sided_threshold
        return ours > theirs and theirs < self.one_sided_threshold

    def _whitewash(self) -> Score:
        """Straight games to nil, for the first side."""
        return Score((), retired=1).completed(self.match_format())

    def _credited(self, credit: Credit, side: int) -> tuple[int, ...]:
        figures = _figures(self._whitewash(), side)
        figures = {"none": (), "games": (*figures[:2], 0, 0), "full": figures}[credit]
        if (tie := self.parts) is None or not figures:
            return figures
        rubbers = len(tie.rubbers) if tie.played_out else len(tie.rubbers) // 2 + 1
        return tuple(rubbers * each for each in (*figures, 1 - side, side))


def _figures(score: Score, side: int) -> tuple[int, ...]:
    won, points = score.won, score.points
    return won[side], won[1 - side], points[side], points[1 - side]


@lru_cache(maxsize=16_384)
def _shares(sport: RacketSport, result: str) -> tuple[Share, Share]:
    """Remembered, since the whole field is scored again after every result."""
    score = stored_score(result, sport.match_format())
    counted, (to_winner, to_loser) = sport.counted(score), sport.payment(score)
    winner = Share(to_winner, "win", _figures(counted, score.winner))
    loser = Share(to_loser, "loss", _figures(counted, 1 - score.winner))
    return (loser, winner) if score.winner else (winner, loser)
