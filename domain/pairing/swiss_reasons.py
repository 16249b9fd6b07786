"""Says why each match of a Swiss or random round was made, and where the round had to compromise."""

from collections import Counter
from collections.abc import Iterator, Sequence

from roundbook.domain.model.draw import Fixture
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.phrases import Phrase, Words, all_of, phrase, sentences
from roundbook.domain.pairing.matching import Candidate, Matching, clubmates, forbidden, meetings

_LOT = phrase("s.lot", "{0:name} and {1:name} were drawn by lot.")
_LEVEL = phrase("s.level", "{0:name} and {1:name} both have {2}.")
_LEFT_OVER = phrase(
    "s.left_over", "{0:name} ({1}) meets {2:name} ({3}), as the score group of {0:name} had one left over."
)
_ACROSS = phrase("s.across", "{0:name} ({1}) meets {2:name} ({3}).")
_MOVED = phrase(
    "s.moved", "They changed opponents so that another match could be avoided: a rematch, a ban or clubmates."
)
_APART = phrase("s.apart", "{0:name} would have met {1:name}, but they are kept apart.")
_MET = phrase("s.met", "{0:name} would have met {1:name}, but they met in {2}.")
_CLUB = phrase("s.club", "{0:name} would have met {1:name}, but they are from one club.")
_BYE_FORCED = phrase(
    "s.bye_forced",
    "The field is odd, and {0:name} sits out: if anyone lower did, there would be a rematch or a pair "
    "who are kept apart.",
)
_BYE_LOWEST = phrase("s.bye_lowest", "The field is odd, and {0:name} sits out as the lowest-placed{1}.")
_BYE_LOW_LOT = phrase("s.bye_low_lot", "The field is odd, and {0:name} sits out, drawn by lot from the lowest{1}.")
_BYE_LOT = phrase("s.bye_lot", "The field is odd, and {0:name} sits out, drawn by lot{1}.")
_AMONG_LEAST = phrase("s.among_least", " among those who have sat out least")
_AMONG_FRESH = phrase("s.among_fresh", " among those who have yet to do so")
_AGAIN = phrase("s.again", "{0:name} and {1:name} meet again, after {2}: no allowed pairing has fewer rematches.")
_CLUBMATES = phrase(
    "s.clubmates",
    "{0:name} and {1:name} are from one club: parting them would cost a rematch, a wider gap or other clubmates.",
)
_BYE_AGAIN_FORCED = phrase(
    "s.bye_again_forced", "{0:name} sits out again: any other choice would join two who are kept apart."
)
_BYE_AGAIN = phrase("s.bye_again", "{0:name} sits out again: everyone has done so as often.")
_GAP = phrase(
    "s.gap", "{0:name} ({1}) meets {2:name} ({3}): closer scores would mean a rematch or a pair who are kept apart."
)
_LOSSES = phrase("s.losses", "{0} loss", "{0} losses")
_POINTS = phrase("s.points", "{0} point", "{0} points")
_ROUNDS = phrase("s.rounds", "round {1}", "rounds {1}")


_PATTERNS = {
    "halves": phrase(
        "s.halves", "{0:name} and {1:name} both have {2}, and the top half of their group meets the bottom half."
    ),
    "fold": phrase(
        "s.fold", "{0:name} and {1:name} both have {2}, and their group is paired from both ends, first against last."
    ),
    "neighbours": phrase(
        "s.neighbours", "{0:name} and {1:name} both have {2}, and their group is paired from the top down."
    ),
    "random": phrase("s.random", "{0:name} and {1:name} both have {2}, and were drawn by lot within their group."),
}


class Explainer:
    def __init__(self, job: Job, field: Sequence[Candidate], found: Matching, pattern: str, by_score: bool) -> None:
        self.job, self.field, self.found, self.pattern, self.by_score = job, field, found, pattern, by_score
        self.candidates = {candidate.entrant: candidate for candidate in field}

    def fixtures(self) -> tuple[Fixture, ...]:
        matches = [Fixture((one.entrant, two.entrant), reason=self._reason(one, two)) for one, two in self.found.pairs]
        if bye := self.found.bye:
            matches.append(Fixture((bye.entrant,), reason=self._bye_reason(bye)))
        return tuple(matches)

    def compromises(self) -> tuple[Phrase, ...]:
        return (*self._repeats(), *self._wider_gaps())

    def _reason(self, one: Candidate, two: Candidate) -> Words:
        usual = self.found.usual[one.entrant] == two.entrant
        if not self.by_score:
            reason = _LOT(one.entrant, two.entrant)
        elif one.score == two.score:
            level = _PATTERNS[self.pattern] if usual else _LEVEL
            reason = level(one.entrant, two.entrant, self._standing(one))
        else:
            across = _LEFT_OVER if usual else _ACROSS
            reason = across(one.entrant, self._standing(one), two.entrant, self._standing(two))
        if usual:
            return reason
        changes = [change for each in (one, two) if (change := self._objection(each))]
        return sentences(reason, *(changes or [_MOVED]))

    def _objection(self, one: Candidate) -> Phrase | None:
        """Why an entrant could not have the opponent that the pattern gave them, if it was their own objection."""
        number = self.found.usual[one.entrant]
        if number is None:
            return None
        other = self.candidates[number]
        if forbidden(one, other):
            return _APART(one.entrant, number)
        if meetings(one, other):
            return _MET(one.entrant, number, self._rounds_met(one, other))
        return _CLUB(one.entrant, number) if clubmates(one, other) else None

    def _bye_reason(self, bye: Candidate) -> Phrase:
        if self.found.usual[bye.entrant] is not None:
            return _BYE_FORCED(bye.entrant)
        reason = _BYE_LOWEST if self.pattern != "random" else _BYE_LOW_LOT if self.by_score else _BYE_LOT
        among: Words = ""
        if any(candidate.byes > bye.byes for candidate in self.field):
            among = _AMONG_LEAST if bye.byes else _AMONG_FRESH
        return reason(bye.entrant, among)

    def _repeats(self) -> Iterator[Phrase]:
        for one, two in self.found.pairs:
            if meetings(one, two):
                yield _AGAIN(one.entrant, two.entrant, self._rounds_met(one, two))
            if clubmates(one, two):
                yield _CLUBMATES(one.entrant, two.entrant)
        if (bye := self.found.bye) and bye.byes:
            fewer = any(candidate.byes < bye.byes for candidate in self.field)
            yield (_BYE_AGAIN_FORCED if fewer else _BYE_AGAIN)(bye.entrant)

    def _wider_gaps(self) -> Iterator[Phrase]:
        """Pairs across score groups, beyond those that odd groups make necessary."""
        necessary = Counter(
            (self.candidates[one].score, self.candidates[two].score)
            for one, two in self.found.usual.items()
            if two is not None
        )
        for one, two in self.found.pairs:
            necessary[one.score, two.score] -= 1
            if one.score != two.score and necessary[one.score, two.score] < 0:
                yield _GAP(one.entrant, self._standing(one), two.entrant, self._standing(two))

    def _standing(self, one: Candidate) -> Phrase:
        if self.job.rules.general.losses:
            return _LOSSES(-one.score)
        return _POINTS(shown(self.job.cards[one.entrant].score))

    def _rounds_met(self, one: Candidate, two: Candidate) -> Phrase:
        rounds = [entry.round for entry in self.job.cards[one.entrant].entries if entry.opponent == two.entrant]
        return _ROUNDS(len(rounds), all_of(rounds))
