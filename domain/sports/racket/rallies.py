"""Keeps the score of a match in play, rally by rally."""

from collections.abc import Sequence

from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.sport import Progress
from roundbook.domain.sports.racket.games import GameFormat, MatchFormat, Pair
from roundbook.domain.sports.racket.scores import Game, Score

_OVER = phrase("refusal.scored_out", "The match is over at {0}. Record that result, or undo the last point.")

_CALLS = ("0", "15", "30", "40")


def follow(rallies: Sequence[int], match: MatchFormat, service_game: GameFormat | None) -> Progress:
    """The score after these sides each won a point. With a `service_game`, points make games and games make sets."""
    done = Score(())
    score = points = (0, 0)
    form, over = match.format_of(0), False
    for side in rallies:
        if over:
            raise Refused("match_over", _OVER(str(done)))
        tiebreak = None
        if inner := _within(form, score, service_game):
            points = _plus(points, side)
            if not inner.is_final(points):
                continue
            tiebreak = points if inner is form.tiebreak else None
            points = (0, 0)
        score = _plus(score, side)
        if form.is_final(score):
            done = Score((*done.games, Game(score, tiebreak, form.match_tiebreak)))
            score, form, over = (0, 0), match.format_of(len(done.games)), max(done.won) == match.to_win
    games = tuple(game.score for game in done.games)
    if over:
        return Progress(games, done.won, result=str(done))
    inner = _within(form, score, service_game)
    if inner is None:
        return Progress((*games, score), done.won)
    called = _called(points) if inner is service_game else (str(points[0]), str(points[1]))
    return Progress((*games, score), done.won, called)


def _within(form: GameFormat, score: Pair, service_game: GameFormat | None) -> GameFormat | None:
    """What must be won to add one to this score, unless a single point does."""
    if form.match_tiebreak:
        return None
    return form.tiebreak if form.is_at_tiebreak(score) else service_game


def _plus(score: Pair, side: int) -> Pair:
    return (score[0], score[1] + 1) if side else (score[0] + 1, score[1])


def _called(points: Pair) -> tuple[str, str]:
    first, second = points
    if min(points) < 3:
        return _CALLS[first], _CALLS[second]
    return "AD" if first > second else "40", "AD" if second > first else "40"
