"""Places in a knockout, by how far each entrant came."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from roundbook.domain.model.bracket import BYE, Node
from roundbook.domain.model.cards import Field
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.parts import part_terms
from roundbook.domain.model.phrases import Phrase, Words, phrase
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.pairing.bracket.progress import match_at, resolver
from roundbook.domain.pairing.bracket.titles import flight_title, match_stage, stage_title

_FATES = {
    "won": phrase("bracket.place.won", "won their last match ({0})"),
    "unopposed": phrase("bracket.place.unopposed", "had no opponent left ({0})"),
    "out": phrase("bracket.place.out", "went no further ({0})"),
    "in": phrase("bracket.place.in", "still in ({0})"),
}
_WINNER = phrase("bracket.reached.winner", "Winner")
_WINNER_OF = phrase("bracket.reached.winner_of", "{0}, winner")
_TITLE = phrase("bracket.place.title", "Progress in the draw")
_RULE = phrase(
    "bracket.place.rule",
    "Those who came further rank higher, and the losers of a round share a place. "
    "The figure is how many of the draw are behind them.",
)


class Progress(Struct, frozen=True):
    """How far one entrant has come."""

    place: int
    """The place in a full draw that they are sure of."""
    node: Node
    """The last that they reached."""
    fate: Literal["won", "unopposed", "out", "in"]
    label: Phrase
    """For a table, such as `Winner` or `Semi-final`."""
    stage: Phrase

    @property
    def words(self) -> Phrase:
        return _FATES[self.fate](self.stage)


def progress_of(field: Field) -> dict[int, Progress]:
    """For each entrant in the draw. Ask through `field.shared`."""
    if field.state.bracket is None or not field.rounds:
        return {}
    known, found = resolver(field.state, field.rounds), {}
    for number, (place, node) in known.places().items():
        winner, stage = known.decision(node).winner, stage_title(known.graph, node)
        if winner == number:
            won = stage if node.flight == "places" else flight_title(known.graph, node.flight)
            label = _WINNER if place == 1 else _WINNER_OF(won)
            found[number] = Progress(place, node, "unopposed" if BYE in known.sides(node) else "won", label, stage)
        else:
            found[number] = Progress(place, node, "in" if winner is None else "out", stage, stage)
    return found


def _left_behind(field: Field) -> dict[int, int]:
    """Someone who is still in goes above those who went out at the same stage."""
    keys = {number: (-each.place, each.fate == "in") for number, each in field.shared(progress_of).items()}
    ordered = sorted(keys.values())
    return {number: bisect_left(ordered, key) for number, key in keys.items()}


class BracketPlace(Criterion, frozen=True):
    column: ClassVar[bool] = False

    def values(self, field: Field, group: Sequence[int]) -> Values:
        behind = field.shared(_left_behind)
        return {number: behind.get(number) for number in group}

    def in_words(self, field: Field, entrant: int) -> Words:
        return progress.words if (progress := field.shared(progress_of).get(entrant)) else ""

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        """Their way through the draw, and where it has led."""
        state, value = field.state, self.values(field, [entrant])[entrant]
        if (progress := field.shared(progress_of).get(entrant)) is None:
            return Working(None, (), self.description, "other")
        played = (each for each in field.cards[entrant].entries if each.opponent and each.match)
        way = [
            entry_term(each, None, match_stage(state, state.matches[each.match or ""]), parts=part_terms(state, each))
            for each in played
        ]
        last = match_at(state, progress.node)
        end = Term(progress.words, value, round=progress.node.round, positions=(last.position,) if last else ())
        return Working(value, (*way, end), self.description)


PLACE = BracketPlace("bracket", _TITLE, _RULE, scale=1)
