"""FIDE's Dutch system as a pairing: what it takes from the cards, and the reasons that it gives.

The algorithm is in `dutch_system`.
"""

from collections.abc import Mapping
from typing import ClassVar

from roundbook.domain.model.cards import Card
from roundbook.domain.model.numbers import Exact, hundredths, shown
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.titles import titled
from roundbook.domain.sports.chess.dutch_system.players import Claim, Records, colours_of, preference
from roundbook.domain.sports.chess.dutch_system.rounds import pair_round
from roundbook.domain.sports.chess.fide_swiss import FideSwiss
from roundbook.domain.sports.chess.sport import Chess

_MUST = phrase("d.must", "{0:name} has had {1:colours} and must have {2}")
_STRONG = phrase("d.strong", "{0:name} has had {1:colours} and strongly prefers {2}")
_MILD = phrase("d.mild", "{0:name} has had {1:colours} and mildly prefers {2}")
_FLOATS = phrase("d.floats", "{0:name} floats down from {1} to {2}.")
_NO_COLOUR = phrase("d.no_colour", "{0:name} has had no colour yet")


class Dutch(FideSwiss, frozen=True):
    name: ClassVar[str] = "dutch"
    title: ClassVar[str] = "FIDE Dutch"
    barred: ClassVar[str] = "a rematch, a forbidden pair, a second bye, or a colour that a player may not have again"

    def check_sport(self, rules: Rules) -> None:
        if not isinstance(rules.sport, Chess):
            detail = f"FIDE Dutch pairing is for chess. Pair {rules.sport.title} by `swiss` instead."
            raise Refused("rules_do_not_fit", detail, "rules.pairing")
        if rules.sport.for_teams:
            detail = "FIDE Dutch pairing is for single players. Pair teams by `team_swiss` instead."
            raise Refused("rules_do_not_fit", detail, "rules.pairing")

    def boards(self, job: Job, numbers: Mapping[int, int], first_colour: str) -> list[tuple[int, int]] | None:
        sport, spans = job.rules.sport, self.spans(job.rules, job.entrants, numbers)
        assert isinstance(sport, Chess)
        virtual: dict[tuple[int, int], Exact] = {
            (number, n): hundredths(each.points)
            for each in spans
            for number in range(each.first_seed, min(each.last_seed, len(numbers)) + 1)
            for n in range(each.first_round, min(each.last_round, job.round) + 1)
        }
        records = Records(sport, job.round, self.length(job) == job.round, job.cards, numbers, virtual)
        return pair_round(records.players(set(job.players), job.apart), first_colour)

    def length(self, job: Job) -> int:
        """With no last round set, none is the last, so its looser colour rule never applies."""
        return max(job.rules.general.rounds or (self.choose_rounds and job.last_round) or job.round + 1, job.round)

    def floating(self, high: Card, low: Card) -> Phrase:
        return _FLOATS(high.entrant, shown(high.score), shown(low.score))

    def preference(self, card: Card, job: Job) -> Phrase:
        """A player's colours so far, and the claim that they give (C.04.3, 1.7)."""
        colours = colours_of(card)
        if not colours:
            return _NO_COLOUR(card.entrant)
        wants, claim = preference(colours)
        said = {Claim.ABSOLUTE: _MUST, Claim.STRONG: _STRONG, Claim.MILD: _MILD}[claim]
        return said(card.entrant, colours, titled("White" if wants == "W" else "Black"))
