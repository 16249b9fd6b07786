"""When a game or a set is over, and so which scores are legal. In tennis and padel a "game" here is a set."""

from msgspec import Struct

from roundbook.domain.model.phrases import Phrase, phrase

_WON_AT = {
    "game": phrase("refusal.game_won_at", "A game is won at {0}"),
    "deciding game": phrase("refusal.deciding_game_won_at", "A deciding game is won at {0}"),
    "set": phrase("refusal.set_won_at", "A set is won at {0}"),
    "tie-break": phrase("refusal.tiebreak_won_at", "A tie-break is won at {0}"),
    "match tie-break": phrase("refusal.match_tiebreak_won_at", "A match tie-break is won at {0}"),
}
_WITH_LEAD = phrase("refusal.with_lead", "{0}, with a lead of {1}", note="{0} is like: A game is won at 21.")
_OR_AT = phrase("refusal.or_at", "{0}, or at {1}", note="A game is won at 21, with a lead of 2, or at 30.")
_PAST_CAP = phrase("refusal.past_cap", "{0} cannot happen. {1}.", note="{0} is like: Game 2: 31-30.")
_UNFINISHED = phrase("refusal.game_unfinished", "{0} is not finished. {1}: the nearest final score is {2}.")
_OVERSHOT = phrase("refusal.game_overshot", "{0} cannot happen. {1}, so it would have ended at {2}.")

Pair = tuple[int, int]


class GameFormat(Struct, frozen=True):
    """A game stops as soon as the leader has `target` and a lead of `win_by`, or has `cap`.

    A set with a `tiebreak` plays one, in that format, when both sides are one short of the cap. A `match_tiebreak`
    stands in for a whole set, and counts as a set won 1-0.
    """

    target: int
    cap: int | None = None
    win_by: int = 2
    name: str = "game"
    tiebreak: "GameFormat | None" = None
    match_tiebreak: bool = False

    def winning_score(self, against: int) -> int:
        """The one score that beats `against`."""
        needed = max(self.target, against + self.win_by)
        return min(needed, self.cap or needed)

    def is_final(self, score: Pair) -> bool:
        return score[0] != score[1] and max(score) == self.winning_score(min(score))

    def is_open(self, score: Pair) -> bool:
        """Whether a game can stand at this score with more to play."""
        return max(score) < self.winning_score(min(score))

    def is_at_tiebreak(self, score: Pair) -> bool:
        """Whether a set at this score is in its tie-break or was won in it."""
        return self.tiebreak is not None and self.cap is not None and min(score) == self.cap - 1

    @property
    def rule(self) -> Phrase:
        rule = _WON_AT[self.name](self.target)
        rule = _WITH_LEAD(rule, self.win_by) if self.win_by > 1 else rule
        return _OR_AT(rule, self.cap) if self.cap and self.cap > self.target else rule

    def fault(self, score: Pair, where: Phrase) -> Phrase:
        """Why this is not a final score. `where` names the game and its score."""
        low = min(score)
        if self.cap and low >= self.cap:
            return _PAST_CAP(where, self.rule)
        needed = self.winning_score(low)
        ending = f"{needed}-{low}" if score[0] >= score[1] else f"{low}-{needed}"
        return (_UNFINISHED if self.is_open(score) else _OVERSHOT)(where, self.rule, ending)


class MatchFormat(Struct, frozen=True):
    """Best of an odd number of games, the last of which may have a format of its own."""

    best_of: int
    game: GameFormat
    decider: GameFormat

    @property
    def to_win(self) -> int:
        return self.best_of // 2 + 1

    def format_of(self, index: int) -> GameFormat:
        """The format of a game, counting from 0."""
        return self.decider if index == self.best_of - 1 else self.game
