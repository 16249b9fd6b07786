"""Tie-breaks made from the opponents' ratings."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from roundbook.domain.model.cards import Entry, Field
from roundbook.domain.model.criterion import Values
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.chess.rated import tables
from roundbook.domain.sports.chess.tiebreaks.base import Fide, at_the_board, half_up

_NOT_ALL = phrase("rated.not_all", "Not used, since not everyone is rated. {0}/U1400 would count the unrated as 1400.")
_UNRATED = phrase("rated.unrated", "{0:name} is unrated")
_NO_GAME = phrase("rated.no_game", "Undefined without a game at the board, and so placed last.")
_RATING = phrase("aro.rating", "their rating")
_MEAN = phrase("tpr.mean", "mean rating of the opponents, rounded half up")
_DIFFERENCE = phrase("tpr.difference", "rating difference for a score of {0} %")
_PERFECT = phrase("ptp.expects", "the lowest rating that expects the {0} scored")
_NO_POINTS = phrase("ptp.no_points", "800 below the weakest opponent, for no points")
_EXPECTS = phrase("ptp.game", "rated {0}, against whom it expects {1}")
_PERFORMANCE = phrase("apro.performance", "their performance")


Games = list[tuple[Entry, int]]
Ratings = dict[int, int]
_HALVES = {"win": 2, "draw": 1, "loss": 0, None: 0}


class _Rated(Fide, frozen=True):
    """Undefined for everyone as soon as one player is unrated, unless the code gives a stand-in rating."""

    modifiers: ClassVar[str] = "U"
    method: ClassVar[Literal["sum", "mean"]] = "mean"

    def value(self, field: Field, ratings: Ratings, games: Games) -> int | None:
        raise NotImplementedError

    def terms(self, field: Field, ratings: Ratings, games: Games) -> list[Term]:
        raise NotImplementedError

    def values(self, field: Field, group: Sequence[int]) -> Values:
        ratings, games = self._ratings(field), field.shared(at_the_board)
        if len(ratings) < len(field.cards):
            return dict.fromkeys(group)
        return {number: self.value(field, ratings, games[number]) if games[number] else None for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        ratings, games = self._ratings(field), field.shared(at_the_board)[entrant]
        if unrated := sorted(field.cards.keys() - ratings.keys()):
            rule = _NOT_ALL(self.key)
            return Working(None, tuple(Term(_UNRATED(number), None) for number in unrated[:5]), rule, "other")
        if not games:
            return Working(None, (), _NO_GAME, "other")
        terms = tuple(self.terms(field, ratings, games))
        return Working(self.value(field, ratings, games), terms, self.description, self.method)

    def _ratings(self, field: Field) -> Ratings:
        given = ((number, field.state.entrants[number].rating or self.stand_in) for number in field.cards)
        return {number: round(rating) for number, rating in given if rating}


class AverageRating(_Rated, frozen=True):
    modifiers: ClassVar[str] = "CMU"

    def value(self, field: Field, ratings: Ratings, games: Games) -> int | None:
        return _mean([ratings[opponent] for _, opponent in self._kept(ratings, games)])

    def terms(self, field: Field, ratings: Ratings, games: Games) -> list[Term]:
        kept = self._kept(ratings, games)
        return [entry_term(game[0], ratings[game[1]], _RATING, counted=game in kept) for game in games]

    def _kept(self, ratings: Ratings, games: Games) -> Games:
        return sorted(games, key=lambda game: ratings[game[1]])[self.low : max(len(games) - self.high, 0)]


class Performance(_Rated, frozen=True):
    method: ClassVar[Literal["sum", "mean"]] = "sum"

    def value(self, field: Field, ratings: Ratings, games: Games) -> int | None:
        return _performance(ratings, games)

    def terms(self, field: Field, ratings: Ratings, games: Games) -> list[Term]:
        opponents = tuple(ARO.terms(field, ratings, games))
        return [
            Term(_MEAN, ARO.value(field, ratings, games), parts=opponents),
            Term(_DIFFERENCE(_percent(games)), _difference(games)),
        ]


class PerfectPerformance(_Rated, frozen=True):
    method: ClassVar[Literal["sum", "mean"]] = "sum"

    def value(self, field: Field, ratings: Ratings, games: Games) -> int:
        return tables.perfect_performance([ratings[opponent] for _, opponent in games], _hundredths(games))

    def terms(self, field: Field, ratings: Ratings, games: Games) -> list[Term]:
        value, score = self.value(field, ratings, games), _hundredths(games)
        parts = tuple(
            entry_term(entry, None, _EXPECTS(str(ratings[other]), shown(tables.expected(value - ratings[other]))))
            for entry, other in games
        )
        return [Term(_PERFECT(shown(score)) if score else _NO_POINTS, value, parts=parts)]


class AveragePerformance(_Rated, frozen=True):
    perfect: bool = False

    def values(self, field: Field, group: Sequence[int]) -> Values:
        """Each opponent's performance is worked out once, however many have met them."""
        games = field.shared(at_the_board)
        theirs = self._each().values(field, list({other for number in group for _, other in games[number]}))
        return {
            number: _mean([int(value) for _, other in games[number] if (value := theirs[other]) is not None])
            for number in group
        }

    def value(self, field: Field, ratings: Ratings, games: Games) -> int | None:
        return _mean([int(term.value or 0) for term in self.terms(field, ratings, games)])

    def terms(self, field: Field, ratings: Ratings, games: Games) -> list[Term]:
        everyone, each = field.shared(at_the_board), self._each()
        return [
            entry_term(
                entry, each.value(field, ratings, theirs), _PERFORMANCE, parts=tuple(each.terms(field, ratings, theirs))
            )
            for entry, opponent in games
            if (theirs := everyone[opponent])
        ]

    def _each(self) -> _Rated:
        return replace(PTP if self.perfect else TPR, stand_in=self.stand_in)


def _hundredths(games: Games) -> int:
    """Always at 1-½-0, whatever the event gives for a win."""
    return 50 * sum([_HALVES[entry.outcome] for entry, _ in games])


def _mean(values: list[int]) -> int | None:
    return half_up(sum(values), len(values)) if values else None


def _percent(games: Games) -> int:
    return half_up(_hundredths(games), len(games))


def _difference(games: Games) -> int:
    return tables.difference(_percent(games))


def _performance(ratings: Ratings, games: Games) -> int:
    return half_up(sum([ratings[opponent] for _, opponent in games]), len(games)) + _difference(games)


ARO = AverageRating(
    "ARO",
    phrase("aro.title", "Average rating of opponents"),
    phrase("aro.rule", "The mean rating of the opponents played, rounded half up."),
    1,
)
TPR = Performance(
    "TPR",
    phrase("tpr.title", "Performance"),
    phrase("tpr.rule", "The opponents' mean rating, plus FIDE's difference for the percentage scored."),
    1,
)
APRO = AveragePerformance(
    "APRO",
    phrase("apro.title", "Average performance of opponents"),
    phrase("apro.rule", "The mean performance of the opponents played, rounded half up."),
    1,
)
PTP = PerfectPerformance(
    "PTP",
    phrase("ptp.title", "Perfect performance"),
    phrase("ptp.rule", "The lowest rating whose expected score against the opponents played is at least the score."),
    1,
)
APPO = AveragePerformance(
    "APPO",
    phrase("appo.title", "Average perfect performance of opponents"),
    phrase("appo.rule", "The mean perfect performance of the opponents played, rounded half up."),
    1,
    perfect=True,
)
