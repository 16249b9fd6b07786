"""The criteria that fit any sport."""

from collections.abc import Sequence
from typing import ClassVar

from roundbook.domain.model.cards import FREE, Card, Entry, Field, Kind
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.ranking.recorded import LOTS, PLAYOFF, SEED

_CUT = phrase(
    "buchholz.cut",
    "The present scores of the opponents, one for each round, added up, less the lowest.",
    "The present scores of the opponents, one for each round, added up, less the {0} lowest.",
)
_WHOLE = phrase("buchholz.whole", "The present scores of the opponents, one for each round, added up.")
_NOT_ALL_MET = phrase("mutual.not_all_met", "Not used: the {0} tied entrants have not all met.")
_OUT = phrase("survival.out", "went out in round {0}")
_STILL_IN = phrase("survival.still_in", "still in")
_LAST = phrase("survival.last", "last took part in round {0}")
_NEVER = phrase("survival.never", "has not taken part")
_THEIRS = phrase("buchholz.theirs", "their score")
_OWN = phrase("buchholz.own", "own score")
_NOTHING = phrase("buchholz.nothing", "adds nothing")


_OPEN, _PLAYED, _FORFEIT_LOSS = Kind.OPEN, Kind.PLAYED, Kind.FORFEIT_LOSS


class Score(Criterion, frozen=True):
    local: ClassVar[bool] = True
    column: ClassVar[bool] = False

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: field.cards[number].score for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        return field.rules.sport.working(field, entrant)


class Survival(Criterion, frozen=True):
    """Comes before the score in an elimination."""

    local: ClassVar[bool] = True

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: self._term(field, field.cards[number]).value for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        term = self._term(field, field.cards[entrant])
        return Working(term.value, (term,), self.description)

    def _term(self, field: Field, card: Card) -> Term:
        losses = field.rules.general.losses
        if out := card.out_in(losses):
            positions = tuple(entry.position for entry in card.losses()[:losses] if entry.position)
            return Term(_OUT(out), out - 1, round=out, positions=positions)
        last = max((entry.round for entry in card.entries if entry.kind is not Kind.ABSENT), default=0)
        if last == field.rounds:
            return Term(_STILL_IN, last)
        return Term(_LAST(last) if last else _NEVER, last)


class Buchholz(Criterion, frozen=True):
    """The plain sum of club and racket events. FIDE's BH adjusts for unplayed rounds, and is another criterion."""

    local: ClassVar[bool] = True

    def values(self, field: Field, group: Sequence[int]) -> Values:
        cut = field.rules.general.buchholz_cut
        return {number: sum(sorted(self._worths(field, field.cards[number]))[cut:]) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        card, cut = field.cards[entrant], field.rules.general.buchholz_cut
        entries = [entry for entry in card.entries if entry.kind is not _OPEN]
        worths = self._worths(field, card)
        dropped = sorted(range(len(worths)), key=worths.__getitem__)[:cut]
        terms = tuple(self._term(field, entry, worths[i], i not in dropped) for i, entry in enumerate(entries))
        rule = _CUT(cut) if cut else _WHOLE
        return Working(self.values(field, [entrant])[entrant], terms, rule)

    def _worths(self, field: Field, card: Card) -> list[Exact]:
        cards, general = field.cards, field.rules.general
        bye = card.score if general.buchholz_bye == "own" else 0
        no_show_counts = general.buchholz_no_show == "opponent"
        return [
            (bye if entry.kind in FREE else 0)
            if entry.opponent is None
            else (cards[entry.opponent].score if no_show_counts or entry.kind is not _FORFEIT_LOSS else 0)
            for entry in card.entries
            if entry.kind is not _OPEN
        ]

    def _term(self, field: Field, entry: Entry, worth: Exact, counts: bool) -> Term:
        if entry.opponent is not None and worth == field.cards[entry.opponent].score:
            parts = field.rules.sport.working(field, entry.opponent).terms
            return entry_term(entry, worth, _THEIRS, counted=counts, parts=parts)
        return entry_term(entry, worth, _OWN if worth else _NOTHING, counted=counts)


class Wins(Criterion, frozen=True):
    local: ClassVar[bool] = True

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: len(self._won(field.cards[number])) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        won = self._won(field.cards[entrant])
        return Working(len(won), tuple(entry_term(entry, 1) for entry in won), self.description)

    def _won(self, card: Card) -> list[Entry]:
        return [entry for entry in card.entries if entry.outcome == "win" and entry.kind is _PLAYED]


class MutualResult(Criterion, frozen=True):
    relative: ClassVar[bool] = True

    def values(self, field: Field, group: Sequence[int]) -> Values:
        meetings = self._meetings(field, group)
        return {number: sum(entry.points for entry in entries) for number, entries in meetings.items()}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        if not (meetings := self._meetings(field, group)):
            return Working(None, (), _NOT_ALL_MET(len(group)), "other")
        terms = tuple(entry_term(entry, entry.points) for entry in meetings[entrant])
        return Working(sum(entry.points for entry in meetings[entrant]), terms, self.description)

    def _meetings(self, field: Field, group: Sequence[int]) -> dict[int, list[Entry]]:
        """Each one's games within the tie, or nothing unless all have met."""
        tied, meetings = set(group), {}
        for number in group:
            games = [each for each in field.cards[number].entries if each.opponent in tied and each.kind is not _OPEN]
            if len({game.opponent for game in games}) < len(tied) - 1:
                return {}
            meetings[number] = games
        return meetings


SCORE = Score("score", phrase("score.title", "Score"), phrase("score.about", "What the event ranks by."))
SURVIVAL = Survival(
    "survival",
    phrase("survival.title", "Rounds survived"),
    phrase("survival.rule", "Those who stayed in longer rank higher."),
    scale=1,
)

CRITERIA = (
    Buchholz(
        "buchholz", phrase("buchholz.title", "Buchholz"), phrase("buchholz.rule", "The opponents' scores, added up.")
    ),
    Wins(
        "wins",
        phrase("wins.title", "Wins"),
        phrase("wins.rule", "Finished games that were played and won. A bye or a forfeit is none."),
        scale=1,
    ),
    MutualResult(
        "mutual_result",
        phrase("mutual.title", "Mutual result"),
        phrase("mutual.rule", "Points scored among the tied, used only if all of them have met."),
    ),
    PLAYOFF,
    LOTS,
    SEED,
)
