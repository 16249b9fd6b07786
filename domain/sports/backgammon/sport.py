"""Backgammon matches: played to a length, never drawn, and often recorded by their winner alone."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from roundbook.domain.model.cards import Kind, Share
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import POINT
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.sport import Progress, Sport

_HOW = phrase("refusal.backgammon_how", "Write the score, as in {0}, or 1-0 or 0-1 for the winner alone.")
_NO_DRAW = phrase("refusal.backgammon_draw", "A backgammon match cannot be drawn: it goes on until one side has {0}.")
_NO_RESULT = phrase(
    "refusal.backgammon_result", '"{0}" is not a backgammon result. {1} A forfeit is +- or -+, and -- if neither came.'
)
_UNFINISHED = phrase("refusal.backgammon_unfinished", "{0} is not finished. Matches in round {1} are played to {2}.")
_TOO_MANY = phrase(
    "refusal.backgammon_too_many",
    "{0} cannot happen. Matches in round {1} are played to {2}, and end as soon as one side gets there.",
)

_SCORE = re.compile(r"([0-9]{1,4}) *[-‐-―−:] *([0-9]{1,4})")
_WINNER_ONLY = {"1-0": "1-0", "w-l": "1-0", "0-1": "0-1", "l-w": "0-1"}
_DRAWS = {"1/2-1/2", "1⁄2-1⁄2", "0.5-0.5", "draw", "="}
_WIN, _LOSS = Share(POINT, "win"), Share(0, "loss")


class Backgammon(Sport, frozen=True):
    name: ClassVar[str] = "backgammon"
    title: ClassVar[str] = "Backgammon"
    family: ClassVar[str] = "backgammon"
    example: ClassVar[str] = "7-4"
    format_settings: ClassVar[tuple[str, ...]] = ("match_length", "round_lengths")

    match_length: Annotated[int, Meta(title="A match is played to", description="In points.", ge=1, le=99)] = 7
    round_lengths: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=99)], ...],
        Meta(
            title="Match length by round",
            description="For round 1, round 2 and so on. Later rounds have the usual length.",
            max_length=200,
        ),
    ] = ()

    def length_in(self, number: int) -> int:
        return self.round_lengths[number - 1] if number <= len(self.round_lengths) else self.match_length

    def with_format(self, settings: dict[str, Any]) -> Sport:
        """A stage's own length goes before the lengths by round."""
        return super().with_format({"round_lengths": ()} | settings if "match_length" in settings else settings)

    def read(self, text: str, match: Match) -> str:
        plain, length = unicodedata.normalize("NFKC", text).strip().lower(), self.length_in(match.round)
        how = _HOW(f"{length}-{length // 2}")
        found = _SCORE.fullmatch(plain)
        result = f"{int(found[1])}-{int(found[2])}" if found else plain.replace(" ", "")
        if result in _WINNER_ONLY:
            return _WINNER_ONLY[result]
        if result in _DRAWS or (found and int(found[1]) == int(found[2])):
            raise _illegal(sentences(_NO_DRAW(length), how))
        if not found:
            raise _illegal(_NO_RESULT(text, how))
        low, high = sorted((int(found[1]), int(found[2])))
        if high < length:
            raise _illegal(sentences(_UNFINISHED(result, match.round, length), how))
        if low >= length:
            raise _illegal(_TOO_MANY(result, match.round, length))
        return result

    def shares(self, result: str) -> tuple[Share, Share]:
        first, second = map(int, result.split("-"))
        return (_WIN, _LOSS) if first > second else (_LOSS, _WIN)

    def unplayed(self, kind: Kind) -> Share:
        match kind:
            case Kind.FORFEIT_WIN:
                return _WIN
            case Kind.FORFEIT_LOSS:
                return _LOSS
            case Kind.BYE | Kind.FULL_BYE:
                return Share(POINT)
            case Kind.HALF_BYE:
                return Share(POINT // 2)
        return Share(0)

    def progress(self, gains: Sequence[tuple[int, int]], match: Match | None = None) -> Progress:
        """Each gain is a game, which a gammon or the cube can take past the length."""
        length, score = self.length_in(match.round) if match else self.match_length, [0, 0]
        for side, points in gains:
            if max(score) >= length:
                detail = f"The match is over at {score[0]}-{score[1]}. Record that result, or undo the last game."
                raise Refused("match_over", detail)
            cube = points // 3 if points % 3 == 0 else points
            if cube < 1 or cube.bit_count() != 1:
                detail = f"A game cannot be worth {points}: it is 1, 2 or 3 times the cube, as in 1, 2, 3, 4, 6 or 8."
                raise Refused("illegal_score", detail, "points")
            score[side] += points
        return Progress(((score[0], score[1]),), result=f"{score[0]}-{score[1]}" if max(score) >= length else None)

    def facts(self, match: Match) -> dict[str, Any]:
        return {"length": self.length_in(match.round)}


def _illegal(detail: Words) -> Refused:
    return Refused("illegal_result", detail, "result")
