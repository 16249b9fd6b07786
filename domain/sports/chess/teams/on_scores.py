"""FIDE's tie-breaks for teams (C.07, articles 12 and 13) that rest on the two scores. `by_board.py` has the others.

GP MP MPvGP                  a team's own total
BH:GP and the like           a tie-break for players, on the score that is named
EMMSB EMGSB EGMSB EGGSB      extended Sonneborn-Berger
SSSC                         scores and schedule strength combination
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from roundbook.domain.model.cards import Field
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.numbers import POINT, Exact, rounded, shown
from roundbook.domain.model.parts import part_terms
from roundbook.domain.model.phrases import phrase, sentences
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.sport import Sport, adjustment_terms
from roundbook.domain.model.titles import titled
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.chess.teams.scores import OTHER, check_for_teams, points_in, seen_in, teams_in
from roundbook.domain.sports.chess.teams.sport import ChessTeams, Score
from roundbook.domain.sports.chess.tiebreaks.base import Fide, win_points
from roundbook.domain.sports.chess.tiebreaks.encounter import DE
from roundbook.domain.sports.chess.tiebreaks.opponents import AOB, BH, FB, KS, SB, SonnebornBerger
from roundbook.domain.sports.chess.tiebreaks.own import PS
from roundbook.domain.sports.chess.tiebreaks.unplayed import Faced

SCORES: dict[str, Score] = {"M": "match_points", "G": "game_points"}
TITLES = {"match_points": titled("Match points"), "game_points": titled("Game points")}
_IN = {
    "match_points": phrase("teams.in_match_points", "{0} in match points"),
    "game_points": phrase("teams.in_game_points", "{0} in game points"),
}
_ON = phrase("teams.on", "The score is: {0}.")
_EXTENDED = phrase("esb.title", "Sonneborn-Berger ({0} × {1})")
_EXTENDED_RULE = phrase("esb.rule", "Each opponent's total ({0}) times the score against them ({1}), added up.")
_STRENGTH = phrase("sssc.strength", "Buchholz of {0}, divided by {1}")


class TeamFide(Fide, frozen=True):
    def check(self, rules: Rules) -> None:
        check_for_teams(self, rules)


class Total(TeamFide, frozen=True):
    score: Score | None = None
    """Without one, it is the score that the teams are not ranked by."""

    def variant(self, code: str) -> Criterion | None:
        return self if code.upper() in (self.key.upper(), f"{self.key}TS") else None

    def under(self, sport: Sport) -> Criterion:
        if self.score or not isinstance(sport, ChessTeams):
            return self
        return replace(self, title=TITLES[OTHER[sport.ranked_by]])

    def values(self, field: Field, group: Sequence[int]) -> Values:
        cards = self._seen(field).cards
        return {number: cards[number].score for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        card = self._seen(field).cards[entrant]
        terms = [entry_term(each, each.points, parts=part_terms(field.state, each)) for each in card.entries]
        return Working(card.score, (*terms, *adjustment_terms(card)), self.description)

    def _seen(self, field: Field) -> Field:
        return seen_in(field, self.score or OTHER[teams_in(field.rules).ranked_by])


class OnScore(TeamFide, frozen=True):
    """`BH:GP/C1` is `BH/C1`, worked out on game points."""

    inner: Fide = BH
    score: Score = "game_points"

    def variant(self, code: str) -> Criterion | None:
        if not (found := re.fullmatch(r"([A-Z]+):([MG])P([/-].*)?", code.upper())):
            return None
        known = (each.variant(found[1] + (found[3] or "")) for each in (BH, FB, SB, AOB, KS, PS, DE))
        inner = next((each for each in known if isinstance(each, Fide)), None)
        return on_score(inner, found[2]) if inner else None

    def check(self, rules: Rules) -> None:
        super().check(rules)
        self.inner.check(rules)

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return self.inner.values(seen_in(field, self.score), group)

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        working = self.inner.working(seen_in(field, self.score), entrant, group)
        return replace(working, rule=sentences(working.rule, _ON(TITLES[self.score])))


class _WithinTie(OnScore, frozen=True):
    relative: ClassVar[bool] = True


def on_score(inner: Fide, letter: str) -> OnScore:
    name, slash, modifiers = inner.key.partition("/")
    score = SCORES[letter]
    return (_WithinTie if inner.relative else OnScore)(
        f"{name}:{letter}P{slash}{modifiers}",
        _IN[score](inner.title),
        sentences(inner.description, _ON(TITLES[score])),
        inner.scale,
        inner=inner,
        score=score,
    )


class Extended(SonnebornBerger, frozen=True):
    theirs: Score = "match_points"
    ours: Score = "game_points"

    def check(self, rules: Rules) -> None:
        check_for_teams(self, rules)

    def scored(self, faced: Faced) -> list[Exact]:
        return [points_in(entry, self.ours) for entry in faced.entries]

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return super().values(seen_in(field, self.theirs), group)

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        return super().working(seen_in(field, self.theirs), entrant, group)


def _extended(theirs: str, ours: str) -> Extended:
    return Extended(
        f"E{theirs}{ours}SB",
        _EXTENDED(f"{theirs}P", f"{ours}P"),
        _EXTENDED_RULE(TITLES[SCORES[theirs]], TITLES[SCORES[ours]]),
        POINT * POINT,
        theirs=SCORES[theirs],
        ours=SCORES[ours],
    )


class Combination(TeamFide, frozen=True):
    modifiers: ClassVar[str] = "PF"

    def values(self, field: Field, group: Sequence[int]) -> Values:
        other, divisor = self._other(field), self._divisor(field)
        strength = self._buchholz().values(field, group)
        return {n: other.cards[n].score + rounded(Fraction(strength[n] or 0, divisor)) for n in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        value, other = self.values(field, [entrant])[entrant] or 0, self._other(field)
        own, strength = MP_OR_GP.working(field, entrant, group), self._buchholz().working(field, entrant, group)
        total = other.cards[entrant].score
        label = _STRENGTH(shown(strength.value or 0), self._divisor(field))
        terms = (
            Term(TITLES[teams_in(other.rules).ranked_by], total, parts=own.terms),
            Term(label, value - total, parts=strength.terms),
        )
        return Working(value, terms, self.description)

    def _buchholz(self) -> Fide:
        return replace(BH, forfeits_played=self.forfeits_played, fore=self.fore)

    def _other(self, field: Field) -> Field:
        return seen_in(field, OTHER[teams_in(field.rules).ranked_by])

    def _divisor(self, field: Field) -> int:
        """In the first rounds the rule would give 0."""
        return max(int(win_points(field) * field.rounds // win_points(self._other(field))), 1)


MP_OR_GP = Total(
    "MPvGP", phrase("mpvgp.title", "The other score"), phrase("mpvgp.rule", "The score that does not rank the teams.")
)
CRITERIA = (
    Total("GP", TITLES["game_points"], phrase("gp.rule", "The points of every board, added up."), score="game_points"),
    Total(
        "MP", TITLES["match_points"], phrase("mp.rule", "The points of every match, added up."), score="match_points"
    ),
    MP_OR_GP,
    *(_extended(theirs, ours) for theirs in "MG" for ours in "MG"),
    _extended("M", "G").modified("C1"),
    on_score(BH, "G"),
    Combination(
        "SSSC",
        phrase("sssc.title", "Scores and schedule strength"),
        phrase(
            "sssc.rule",
            "The other score, plus Buchholz divided by the most points so far over the most of the other score in one "
            "match. The divisor is rounded down, and the result to two decimals.",
        ),
    ),
)
