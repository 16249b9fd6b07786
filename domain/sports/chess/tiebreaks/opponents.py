"""Tie-breaks made from the opponents' results: Buchholz and its average, Sonneborn-Berger and Koya."""

from collections.abc import Sequence
from operator import attrgetter, mul
from typing import ClassVar

from msgspec.structs import replace

from roundbook.domain.model.cards import ByEntrant, Entry, Field
from roundbook.domain.model.criterion import Values
from roundbook.domain.model.numbers import POINT, Exact, shown
from roundbook.domain.model.phrases import Phrase, phrase, sentences
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.working import Working, entry_term
from roundbook.domain.sports.chess.edition import edition_of
from roundbook.domain.sports.chess.tiebreaks.base import Fide, all_play_all, at_the_board, counting, half_up, win_points
from roundbook.domain.sports.chess.tiebreaks.unplayed import (
    Faced,
    explained,
    opposition,
    opposition_with_forfeits,
    with_last_round_drawn,
)

_UNPLAYED_FIRST = phrase(
    "fide.unplayed_first", "A round that the player chose not to play is cut first, unless the lowest is worth more."
)
_EDITION = phrase("fide.edition", "FIDE's rules of {0}.")
_ROUNDED = phrase("aob.rounded", "Rounded half up to {0} decimals.")
_POSSIBLE = phrase("ks.possible", "The possible score is {0}.")
_TIMES = phrase("sb.times", "{0} × {1}")
_THEIRS = phrase("aob.theirs", "their Buchholz")
_THEY_HAVE = phrase("ks.they_have", "they have {0}")

_points_of = attrgetter("points")


class _SumOverOpponents(Fide, frozen=True):
    modifiers: ClassVar[str] = "CMP"

    @property
    def local(self) -> bool:  # type: ignore[override]
        """Which round is the last is on no card."""
        return not self.fore

    def contributions(self, faced: Faced) -> list[Exact]:
        raise NotImplementedError

    def values(self, field: Field, group: Sequence[int]) -> Values:
        _, everyone = self._opposition(field)
        contributions, low = self.contributions, self.low
        if not low:
            return {number: sum(contributions(everyone(number))) for number in group}
        values = {}
        for number in group:
            faced = everyone(number)
            worths = contributions(faced)
            if worths is faced.scores and not faced.voluntary and not self.high:  # The lowest simply go.
                values[number] = sum(sorted(worths)[low:])
            else:
                values[number] = sum(worths) - sum([worths[at] for at in self._cut(faced, worths)])
        return values

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        seen, everyone = self._opposition(field)
        faced = everyone(entrant)
        worths = self.contributions(faced)
        cut = self._cut(faced, worths)
        terms = []
        for at, (entry, score) in enumerate(zip(faced.entries, faced.scores, strict=True)):
            words, parts = explained(seen, entrant, entry, score, self.forfeits_played)
            parts = tuple(replace(part, scale=POINT) for part in parts)
            terms.append(entry_term(entry, worths[at], self.note(entry, words), counted=at not in cut, parts=parts))
        unplayed = _UNPLAYED_FIRST if self.low and faced.voluntary else ""
        rule = sentences(self.description, _EDITION(edition_of(field.rules)), unplayed)
        return Working(self.values(field, [entrant])[entrant], tuple(terms), rule)

    def note(self, entry: Entry, words: Phrase) -> Phrase:
        return words

    def _opposition(self, field: Field) -> tuple[Field, ByEntrant[Faced]]:
        """The field as this code sees it, and whom everyone has faced in that."""
        seen = field.shared(with_last_round_drawn) if self.fore else field
        return seen, seen.shared(opposition_with_forfeits if self.forfeits_played else opposition)

    def _cut(self, faced: Faced, worths: list[Exact]) -> list[int]:
        """Which rounds are left out: the lowest scores, or voluntarily unplayed rounds that add as much (16.5)."""
        by_worth = sorted(range(len(worths)), key=worths.__getitem__)
        left = by_worth if worths is faced.scores else sorted(by_worth, key=faced.scores.__getitem__)
        cut: list[int] = []
        while left and len(cut) < self.low:
            at = left[0]
            if faced.voluntary and (unplayed := [each for each in left if each in faced.voluntary]):
                least = min(unplayed, key=worths.__getitem__)
                at = least if worths[least] >= worths[at] else at
            left.remove(at)
            cut.append(at)
        return cut + left[-self.high :] if self.high else cut


class Buchholz(_SumOverOpponents, frozen=True):
    def contributions(self, faced: Faced) -> list[Exact]:
        return faced.scores

    def check(self, rules: Rules) -> None:
        _bar_from_round_robins(self, rules)


class SonnebornBerger(_SumOverOpponents, frozen=True):
    def contributions(self, faced: Faced) -> list[Exact]:
        return list(map(mul, self.scored(faced), faced.scores))

    def scored(self, faced: Faced) -> list[Exact]:
        return list(map(_points_of, faced.entries))

    def note(self, entry: Entry, words: Phrase) -> Phrase:
        return _TIMES(shown(self.scored(Faced([entry], [], []))[0]), words)


class AverageBuchholz(Fide, frozen=True):
    modifiers: ClassVar[str] = "F"

    def values(self, field: Field, group: Sequence[int]) -> Values:
        games, buchholz = field.shared(at_the_board), field.shared(_fore_buchholz if self.fore else _plain_buchholz)
        step = self.scale // 10 ** self._decimals(field)
        values: dict[int, Exact | None] = dict.fromkeys(group)
        for number in group:
            if games[number]:
                total = sum(buchholz[opponent] or 0 for _, opponent in games[number]) * (self.scale // POINT)
                values[number] = half_up(total, len(games[number]) * step) * step
        return values

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        terms = []
        for entry, opponent in field.shared(at_the_board)[entrant]:
            theirs = (FB if self.fore else BH).working(field, opponent, group)
            parts = tuple(replace(part, scale=POINT, parts=()) for part in theirs.terms)
            terms.append(entry_term(entry, (theirs.value or 0) * (self.scale // POINT), _THEIRS, parts=parts))
        rule = sentences(self.description, _ROUNDED(self._decimals(field)))
        return Working(self.values(field, [entrant])[entrant], tuple(terms), rule, "mean")

    def check(self, rules: Rules) -> None:
        _bar_from_round_robins(self, rules)

    def _decimals(self, field: Field) -> int:
        """Enough to tell any two different means apart."""
        return 2 if field.rounds < 9 else 3 if field.rounds < 27 else 4


class Koya(Fide, frozen=True):
    modifiers: ClassVar[str] = "L"

    def values(self, field: Field, group: Sequence[int]) -> Values:
        lines, strong = field.shared(counting), self._strong(field)
        return {n: sum(entry.points for entry in lines(n) if entry.opponent in strong) for n in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        strong = self._strong(field)
        terms = tuple(
            entry_term(entry, entry.points, _THEY_HAVE(shown(field.cards[other].score)), counted=other in strong)
            for entry in field.shared(counting)(entrant)
            if (other := entry.opponent) is not None
        )
        rule = sentences(self.description, _POSSIBLE(shown(field.shared(_possible_score))))
        return Working(self.values(field, [entrant])[entrant], terms, rule)

    def _strong(self, field: Field) -> set[int]:
        limit = self.limit_percent * field.shared(_possible_score) + 100 * self.limit_moved
        return {number for number, card in field.cards.items() if 100 * card.score >= limit}


def _fore_buchholz(field: Field) -> Values:
    return FB.values(field, list(field.cards))


def _plain_buchholz(field: Field) -> Values:
    return BH.values(field, list(field.cards))


def _possible_score(field: Field) -> Exact:
    """A rest adds nothing to it."""
    if not all_play_all(field.rules):
        return win_points(field) * field.rounds
    lines = [field.shared(counting)(number) for number, card in field.cards.items() if not card.struck_out]
    return win_points(field) * max((sum(each.opponent is not None for each in entries) for entries in lines), default=0)


def _bar_from_round_robins(criterion: Fide, rules: Rules) -> None:
    if all_play_all(rules) and edition_of(rules) >= 2026:
        raise criterion.misfit("may not be used in a round robin under FIDE's rules of 2026")


BH = Buchholz(
    "BH",
    phrase("bh.title", "Buchholz (FIDE)"),
    phrase("bh.rule", "The opponents' scores, added up, with a dummy for each unplayed round."),
)
FB = Buchholz(
    "FB",
    phrase("fb.title", "Fore Buchholz"),
    phrase("fb.rule", "Buchholz as if every game of the last round were drawn."),
    fore=True,
)
SB = SonnebornBerger(
    "SB",
    phrase("sb.title", "Sonneborn-Berger"),
    phrase("sb.rule", "Each opponent's score times the points scored against them, added up."),
    POINT * POINT,
)
AOB = AverageBuchholz(
    "AOB",
    phrase("aob.title", "Average Buchholz of opponents"),
    phrase("aob.rule", "The mean Buchholz of the opponents played."),
    10_000,
)
KS = Koya(
    "KS",
    phrase("ks.title", "Koya"),
    phrase("ks.rule", "The points scored against those who have at least half the possible score."),
)
