"""Reads a racket result as people write it, checks it against the format, and writes it in one way."""

import re
import unicodedata

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.phrases import Phrase, Words, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.racket.games import MatchFormat, Pair

_GAME_SCORE = phrase("refusal.game_score", "Game {0}: {1}")
_SET = phrase("refusal.set_score", "Set {0}: {1}")
_TIEBREAK = phrase("refusal.tiebreak_score", "{0}: the tie-break {1}")
_NO_TIEBREAK = phrase("refusal.no_tiebreak", "{0} had no tie-break. Leave out the score in brackets.")
_GAMES = phrase("refusal.games", "{0} game", "{0} games", note="In a racket sport.")
_SETS = phrase("refusal.sets", "{0} set", "{0} sets")
_UNFINISHED = phrase(
    "refusal.match_unfinished",
    "The match is not finished: it stands {0}, and a best of {1} is won with {2}. "
    'Add the rest, or end with "first retired" or "second retired".',
    note="Keep the words in quotation marks: they are typed in English.",
)
_OVER = phrase(
    "refusal.match_over", "A best of {0} ends when one side has won {1}. This match was over at {2}, so {3}."
)
_NO_GAME = phrase("refusal.no_such_game", "there can be no game {0}")
_NO_SET = phrase("refusal.no_such_set", "there can be no set {0}")
_NO_RETIRING = phrase("refusal.no_retiring", "nobody can retire from it")

_DASHES = re.compile(r"\s*[-‐-―−:/]\s*")
_RETIREMENT = re.compile(r"\(?(?:(first|second)(?: side)? )?ret(?:ired|ires|d)?\.? ?([12])?\)?$")
_GAME = re.compile(
    r"\[?([0-9]{1,3})-([0-9]{1,3})\]?(?: ?\(([0-9]{1,2}|[0-9]{3}(?=-))(?:-([0-9]{1,3}))?\))?(?:[ ,;]+|$)"
)
_SIDES = ("first", "second")


class Game(Struct, frozen=True):
    """One game or set, first side first. Only a retirement leaves one unfinished."""

    score: Pair
    tiebreak: Pair | None = None
    match_tiebreak: bool = False
    finished: bool = True

    @property
    def winner(self) -> int | None:
        return int(self.score[1] > self.score[0]) if self.finished else None

    @property
    def points(self) -> Pair:
        """What it adds to the point difference."""
        if self.match_tiebreak:
            return int(self.winner == 0), int(self.winner == 1)
        return self.score

    def __str__(self) -> str:
        if self.match_tiebreak:
            return f"[{_written(self.score)}]"
        return _written(self.score) + (f"({_written(self.tiebreak)})" if self.tiebreak else "")


class Score(Struct, frozen=True):
    """A match game by game. Sides are 0 and 1."""

    games: tuple[Game, ...]
    retired: int | None = None

    @property
    def won(self) -> Pair:
        winners = [game.winner for game in self.games]
        return winners.count(0), winners.count(1)

    @property
    def points(self) -> Pair:
        return sum(game.points[0] for game in self.games), sum(game.points[1] for game in self.games)

    @property
    def winner(self) -> int:
        return int(self.won[1] > self.won[0]) if self.retired is None else 1 - self.retired

    def completed(self, form: MatchFormat) -> "Score":
        """After a retirement: the opponent takes the open game by the lowest legal score, and the rest to nil."""
        games = [game for game in self.games if game.finished]
        standing = next((game.score[1 - self.winner] for game in self.games if not game.finished), 0)
        while Score(tuple(games)).won[self.winner] < form.to_win:
            game = form.format_of(len(games))
            needed = game.winning_score(standing)
            games.append(Game((standing, needed) if self.winner else (needed, standing), None, game.match_tiebreak))
            standing = 0
        return Score(tuple(games))

    def mirrored(self) -> "Score":
        games = (
            replace(game, score=game.score[::-1], tiebreak=game.tiebreak and game.tiebreak[::-1]) for game in self.games
        )
        return Score(tuple(games), None if self.retired is None else 1 - self.retired)

    def __str__(self) -> str:
        retirement = [] if self.retired is None else [f"{_SIDES[self.retired]} retired"]
        return " ".join([*map(str, self.games), *retirement])


def read_score(text: str, form: MatchFormat) -> Score:
    """The score in `text`, or a refusal that names the rule it breaks."""
    plain = _DASHES.sub("-", " ".join(unicodedata.normalize("NFKC", text).lower().split()))
    plain, retired = _without_retirement(plain)
    games: list[Game] = []
    position = 0
    while position < len(plain):
        found = _GAME.match(plain, position)
        if not found:
            raise _illegal(f'"{text}" is not a score. {_how_to_write(form)}')
        position = found.end()
        _check_not_over(Score(tuple(games)), form, (_NO_SET if form.game.name == "set" else _NO_GAME)(len(games) + 1))
        games.append(_game(found, len(games), form, may_be_open=retired is not None and position == len(plain)))
    score = Score(tuple(games), retired)
    if retired is not None:
        _check_not_over(score, form, _NO_RETIRING)
    elif not games:
        raise _illegal(f"The score is empty. {_how_to_write(form)}")
    elif max(score.won) < form.to_win:
        raise _illegal(
            _UNFINISHED(_written(score.won), form.best_of, (_SETS if form.game.name == "set" else _GAMES)(form.to_win))
        )
    return score


def stored_score(result: str, form: MatchFormat) -> Score:
    """A result as `Score` wrote it. It is not checked again, for the format may have changed since."""
    plain, retired = _without_retirement(result)
    games = [
        Game((int(found[1]), int(found[2])), (int(found[3]), int(found[4])) if found[4] else None, "[" in found[0])
        for found in _GAME.finditer(plain)
    ]
    if retired is not None and games:
        last = games[-1].score
        if last[0] == last[1] or form.format_of(len(games) - 1).is_open(last):
            games[-1] = replace(games[-1], finished=False)
    return Score(tuple(games), retired)


def _without_retirement(plain: str) -> tuple[str, int | None]:
    found = _RETIREMENT.search(plain)
    if not found:
        return plain, None
    if bool(found[1]) == bool(found[2]):
        raise _illegal('Say who retired: end the score with "first retired" or "second retired".')
    return plain[: found.start()].strip(), _SIDES.index(found[1]) if found[1] else int(found[2]) - 1


def _check_not_over(score: Score, form: MatchFormat, consequence: Phrase) -> None:
    if max(score.won) >= form.to_win:
        raise _illegal(_OVER(form.best_of, form.to_win, _written(score.won), consequence))


def _game(found: re.Match[str], index: int, match: MatchFormat, may_be_open: bool) -> Game:
    score, form = (int(found[1]), int(found[2])), match.format_of(index)
    where = (_SET if match.game.name == "set" else _GAME_SCORE)(index + 1, _written(score))
    if not (form.is_final(score) or (may_be_open and form.is_open(score))):
        raise _illegal(form.fault(score, where))
    game = Game(score, None, form.match_tiebreak, form.is_final(score))
    if found[3] is None:
        return game
    if form.tiebreak is None or not form.is_at_tiebreak(score):
        raise _illegal(_NO_TIEBREAK(where))
    if found[4] is None:  # 7-6(5) gives the loser's points alone
        if not game.finished:
            raise _illegal(f"{where} has an unfinished tie-break. Give both sides' points, as in 6-6(3-2).")
        lost, won = int(found[3]), form.tiebreak.winning_score(int(found[3]))
        return replace(game, tiebreak=(lost, won) if game.winner else (won, lost))
    points = int(found[3]), int(found[4])
    if not (form.tiebreak.is_final(points) or (not game.finished and form.tiebreak.is_open(points))):
        raise _illegal(form.tiebreak.fault(points, _TIEBREAK(where, _written(points))))
    if Game(points, finished=form.tiebreak.is_final(points)).winner != game.winner:
        raise _illegal(
            f"{where} does not go with the tie-break {_written(points)}: whoever wins the tie-break wins the set. "
            "Write both with the first side first."
        )
    return replace(game, tiebreak=points)


def example(form: MatchFormat) -> str:
    """A legal result, to show how one is written."""
    games = [form.format_of(index) for index in range(form.to_win)]
    return " ".join(_written((game.target, max(0, game.target - game.win_by))) for game in games)


def _how_to_write(form: MatchFormat) -> str:
    how = f"Write each {form.game.name} with the first side first, as in {example(form)}."
    return f"{how} A walkover is +- or -+, and -- if neither came."


def _written(score: Pair) -> str:
    return f"{score[0]}-{score[1]}"


def _illegal(detail: Words) -> Refused:
    return Refused("illegal_result", detail, "result")
