"""Title norms, test by test, under FIDE's title regulations of 2024. The verdict is the arbiter's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.sports.chess.rated.tables import mean, performance

LEAST_GAMES, UNRATED_AS, HIGHEST, MOST_TRIED = 9, 1400, 3000, 200
TITLED = ("GM", "IM", "WGM", "WIM", "FM", "WFM")

TESTS = {
    "games": phrase("norm.games", "Games played"),
    "score": phrase("norm.score", "Score, in percent"),
    "performance": phrase("norm.performance", "Performance"),
    "mean": phrase("norm.mean", "Mean rating of the opponents"),
    "titled": phrase("norm.titled", "Titled opponents"),
    "holders": phrase("norm.holders", "Opponents with this title or a higher one"),
    "federations": phrase("norm.federations", "Other federations met"),
    "own_federation": phrase("norm.own_federation", "Opponents from the own federation"),
    "one_federation": phrase("norm.one_federation", "Opponents from any one federation"),
}
ON_RESULTS = ("score", "performance", "mean")


class Title(NamedTuple):
    name: str
    performance: int
    mean: int
    floor: int
    """What the lowest opponent alone is raised to."""

    @property
    def holders(self) -> tuple[str, ...]:
        return TITLED[: TITLED.index(self.name) + 1]


TITLES = (
    Title("GM", 2600, 2380, 2200),
    Title("IM", 2450, 2230, 2050),
    Title("WGM", 2400, 2180, 2000),
    Title("WIM", 2250, 2030, 1850),
)


class Faced(NamedTuple):
    """An opponent, and the hundredths scored against them."""

    round: int
    rating: int | None
    title: str
    federation: str
    score: int


class Check(NamedTuple):
    key: str
    value: int
    limit: int
    at_most: bool = False

    @property
    def title(self) -> Phrase:
        return TESTS[self.key]

    @property
    def met(self) -> bool:
        return self.value <= self.limit if self.at_most else self.value >= self.limit


def open_to(held: str, woman: bool) -> list[Title]:
    """The titles that a player can still seek a norm for."""
    above = {"GM": ("GM", "IM", "WGM", "WIM"), "IM": ("IM", "WIM"), "WGM": ("WGM", "WIM"), "WIM": ("WIM",)}
    return [each for each in TITLES if each.name not in above.get(held, ()) and (woman or each.name[0] != "W")]


def checks(title: Title, federation: str, games: Sequence[Faced]) -> list[Check]:
    """Every test, over at least one game. Minima round up, and maxima down."""
    count, scores = len(games), [game.score for game in games]
    lowest, *others = sorted(game.rating or UNRATED_AS for game in games)
    ratings = [max(lowest, title.floor), *others]
    met = Counter(game.federation for game in games if game.federation not in ("", "FID"))
    return [
        Check("games", count, LEAST_GAMES),
        Check("score", sum(scores) // count, 35),
        Check("performance", performance(ratings, scores), title.performance),
        Check("mean", mean(ratings), title.mean),
        Check("titled", sum(game.title in TITLED for game in games), -(-count // 2)),
        Check("holders", sum(game.title in title.holders for game in games), max(3, -(-count // 3))),
        Check("federations", len(met.keys() - {federation}), 2),
        Check("own_federation", met[federation], 3 * count // 5, True),
        Check("one_federation", max(met.values(), default=0), 2 * count // 3, True),
    ]


def on_results(tested: Sequence[Check]) -> bool:
    """Whether the score and the ratings are good enough, whatever the number and the mix of the opponents."""
    return all(each.met for each in tested if each.key in ON_RESULTS)


def best_case(title: Title, federation: str, games: Sequence[Faced]) -> tuple[list[Check], list[Faced]]:
    """The tests, and the wins left out to pass the most of them. Nine games must remain."""
    wins = sorted((game for game in games if game.score == 100), key=lambda game: game.rating or 0)
    choices = chain.from_iterable(combinations(wins, n) for n in range(max(len(games) - LEAST_GAMES, 0) + 1))
    best: tuple[tuple[bool, int], list[Check], list[Faced]] | None = None
    for left_out in islice(choices, MOST_TRIED):
        tested = checks(title, federation, [game for game in games if all(game is not each for each in left_out)])
        worth = on_results(tested), sum(each.met for each in tested)
        if best is None or worth > best[0]:
            best = worth, tested, list(left_out)
        if worth[1] == len(tested):
            break
    assert best
    return best[1], best[2]


def least_opponent(title: Title, games: Sequence[Faced], score: int) -> int | None:
    """The lowest rating against which one more game with this score is good enough, with no win left out."""
    tried = range(UNRATED_AS, HIGHEST)
    at = bisect_left(
        tried, True, key=lambda each: on_results(checks(title, "", [*games, Faced(0, each, "", "", score)]))
    )
    return tried[at] if at < len(tried) else None
