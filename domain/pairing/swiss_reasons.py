"""Says why each match of a Swiss or random round was made, and where the round had to compromise."""

from collections import Counter
from collections.abc import Iterator, Sequence

from roundbook.domain.model.draw import Fixture
from roundbook.domain.model.numbers import POINT, shown
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.words import counted, listed
from roundbook.domain.pairing.matching import Candidate, Matching, clubmates, forbidden, meetings

_PATTERNS = {
    "halves": "the top half of their group meets the bottom half",
    "fold": "their group is paired from both ends, first against last",
    "neighbours": "their group is paired from the top down",
    "random": "were drawn by lot within their group",
}
_MOVED_FOR_OTHERS = "They changed opponents so that another match could be avoided: a rematch, a ban or clubmates."


class Explainer:
    def __init__(self, job: Job, field: Sequence[Candidate], found: Matching, pattern: str, by_score: bool) -> None:
        self.job, self.field, self.found, self.pattern, self.by_score = job, field, found, pattern, by_score
        self.candidates = {candidate.entrant: candidate for candidate in field}

    def fixtures(self) -> tuple[Fixture, ...]:
        matches = [Fixture((one.entrant, two.entrant), reason=self._reason(one, two)) for one, two in self.found.pairs]
        if bye := self.found.bye:
            matches.append(Fixture((bye.entrant,), reason=self._bye_reason(bye)))
        return tuple(matches)

    def compromises(self) -> tuple[str, ...]:
        return (*self._repeats(), *self._wider_gaps())

    def _reason(self, one: Candidate, two: Candidate) -> str:
        both, usual = f"{_name(one)} and {_name(two)}", self.found.usual[one.entrant] == two.entrant
        if not self.by_score:
            reason = f"{both} were drawn by lot"
        elif one.score == two.score:
            reason = f"{both} both have {self._standing(one)}"
            reason += f", and {_PATTERNS[self.pattern]}" if usual else ""
        else:
            reason = f"{_name(one)} ({self._standing(one)}) meets {_name(two)} ({self._standing(two)})"
            reason += f", as the score group of {_name(one)} had one left over" if usual else ""
        if usual:
            return f"{reason}."
        changes = [change for each in (one, two) if (change := self._objection(each))]
        return " ".join([f"{reason}.", *(changes or [_MOVED_FOR_OTHERS])])

    def _objection(self, one: Candidate) -> str | None:
        """Why an entrant could not have the opponent that the pattern gave them, if it was their own objection."""
        number = self.found.usual[one.entrant]
        if number is None:
            return None
        other = self.candidates[number]
        if forbidden(one, other):
            why = "they are kept apart"
        elif meetings(one, other):
            why = f"they met in {self._rounds_met(one, other)}"
        elif clubmates(one, other):
            why = "they are from one club"
        else:
            return None
        return f"{_name(one)} would have met {_name(other)}, but {why}."

    def _bye_reason(self, bye: Candidate) -> str:
        reason = f"The field is odd, and {_name(bye)} sits out"
        if self.found.usual[bye.entrant] is not None:
            return f"{reason}: if anyone lower did, there would be a rematch or a pair who are kept apart."
        if self.pattern != "random":
            reason += " as the lowest-placed"
        else:
            reason += ", drawn by lot from the lowest" if self.by_score else ", drawn by lot"
        if any(candidate.byes > bye.byes for candidate in self.field):
            reason += " among those who have " + ("sat out least" if bye.byes else "yet to do so")
        return f"{reason}."

    def _repeats(self) -> Iterator[str]:
        for one, two in self.found.pairs:
            both = f"{_name(one)} and {_name(two)}"
            if meetings(one, two):
                yield f"{both} meet again, after {self._rounds_met(one, two)}: no allowed pairing has fewer rematches."
            if clubmates(one, two):
                yield f"{both} are from one club: parting them would cost a rematch, a wider gap or other clubmates."
        if (bye := self.found.bye) and bye.byes:
            fewer = any(candidate.byes < bye.byes for candidate in self.field)
            why = "any other choice would join two who are kept apart" if fewer else "everyone has done so as often"
            yield f"{_name(bye)} sits out again: {why}."

    def _wider_gaps(self) -> Iterator[str]:
        """Pairs across score groups, beyond those that odd groups make necessary."""
        necessary = Counter(
            (self.candidates[one].score, self.candidates[two].score)
            for one, two in self.found.usual.items()
            if two is not None
        )
        for one, two in self.found.pairs:
            necessary[one.score, two.score] -= 1
            if one.score != two.score and necessary[one.score, two.score] < 0:
                yield (
                    f"{_name(one)} ({self._standing(one)}) meets {_name(two)} ({self._standing(two)}): "
                    "closer scores would mean a rematch or a pair who are kept apart."
                )

    def _standing(self, one: Candidate) -> str:
        if self.job.rules.general.losses:
            return counted(-one.score, "loss", "losses")
        return f"{shown(self.job.cards[one.entrant].score)} {'point' if one.score == POINT else 'points'}"

    def _rounds_met(self, one: Candidate, two: Candidate) -> str:
        rounds = [str(entry.round) for entry in self.job.cards[one.entrant].entries if entry.opponent == two.entrant]
        return f"round{'s' * (len(rounds) > 1)} {listed(rounds)}"


def _name(one: Candidate) -> str:
    return f"{{{one.entrant}}}"
