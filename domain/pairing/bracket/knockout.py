"""The knockout pairing: it drafts the whole draw at once, and places entrants by how far they came."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from roundbook.domain.model.bracket import BYE, Graph, Node
from roundbook.domain.model.cards import Field, NoPlace
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.working import Term, Working
from roundbook.domain.pairing.bracket.formats import StageFormat, check_formats, format_at
from roundbook.domain.pairing.bracket.lines import Method, draw_lines, size_for, usual_seeds
from roundbook.domain.pairing.bracket.progress import match_at, resolver
from roundbook.domain.pairing.bracket.shapes import Bracket, Consolation, Shape, graph_of
from roundbook.domain.pairing.bracket.titles import stage_title

LARGEST = 1024

_SEEDED = phrase("bracket.line.seeded", "{0:name} is seed {1}, whose place is line {2}.")
_SEED_DRAWN = phrase("bracket.line.seed_drawn", "{0:name} is seed {1}, and drew line {2} among those of their group.")
_DRAWN = phrase("bracket.line.drawn", "{0:name} is unseeded, and drew line {1}.")
_BYE = phrase("bracket.line.bye", "The line beside it is a bye.")
_WON = phrase("bracket.place.won", "won their last match ({0})")
_OUT = phrase("bracket.place.out", "went no further ({0})")
_STILL_IN = phrase("bracket.place.in", "still in ({0})")
_PLACE_TITLE = phrase("bracket.place.title", "Progress in the draw")
_PLACE_RULE = phrase("bracket.place.rule", "Those who came further rank higher. The losers of a round share a place.")


class Knockout(Pairing, frozen=True):
    name: ClassVar[str] = "knockout"
    title: ClassVar[str] = "Knockout"
    needs_results: ClassVar[bool] = False

    bracket: Annotated[
        Bracket,
        Meta(
            title="Kind of knockout",
            description="single: out at the first loss. double: out at the second. placement: all play for a place.",
        ),
    ] = "single"
    draw: Annotated[
        Method,
        Meta(title="Draw", description="standard: everyone by seed. The others place seeds, and draw the rest by lot."),
    ] = "standard"
    seeds: Annotated[
        Annotated[int, Meta(ge=2, le=LARGEST // 2)] | None,
        Meta(title="Seeds in a draw by lot", description="Leave empty for 2 to 32, by the size of the field."),
    ] = None
    third_place: Annotated[bool, Meta(title="Play for third place")] = False
    second_final: Annotated[
        bool, Meta(title="A second final", description="In double elimination, if the unbeaten finalist loses.")
    ] = True
    consolation: Annotated[
        Consolation,
        Meta(
            title="Consolation",
            description="For the losers of round 1, for all who lose their first match, or for all but the finalists.",
        ),
    ] = "none"
    last_chance: Annotated[bool, Meta(title="A last chance for early losers in the consolation")] = False
    last_chance_rounds: Annotated[
        Annotated[int, Meta(ge=1, le=20)] | None,
        Meta(title="Consolation rounds that lead to the last chance", description="Leave empty for all but two."),
    ] = None
    stage_formats: Annotated[
        tuple[StageFormat, ...],
        Meta(
            title="Stages with a format of their own",
            description="Such as best of 5 from the semi-finals, or shorter matches in the consolation.",
            max_length=20,
        ),
    ] = ()

    def format_at(self, graph: Graph, node: Node) -> dict[str, Any]:
        return format_at(self.stage_formats, graph, node) if self.stage_formats else {}

    def graph(self, lines: int) -> Graph:
        return graph_of(Shape(**{setting: getattr(self, setting) for setting in Shape.__struct_fields__}), lines)

    def ranks_by(self) -> Criterion:
        return PLACE

    def check(self, rules: Rules) -> None:
        misfits = {
            "consolation": self.consolation != "none" and self.bracket != "single" and "needs single elimination",
            "last_chance": self.last_chance and self.consolation == "none" and "needs a consolation",
            "third_place": self.third_place
            and (self.bracket != "single" or self.consolation == "progressive")
            and "is not needed, since this draw settles third place by itself",
            "rounds": rules.general.rounds is not None and "follows from the size of the draw",
        }
        for setting, why in misfits.items():
            if why:
                raise Refused("rules_do_not_fit", f"`{setting}` {why}. Clear it.", f"rules.{setting}")
        check_formats(self.stage_formats, rules)

    def pair(self, job: Job) -> Draw:
        field = sorted(job.players, key=lambda number: job.cards[number].seed)
        if len(field) > LARGEST:
            raise Refused("too_many_entrants", f"A knockout takes at most {LARGEST}. Play qualifying sections first.")
        clubs = {number: club for number in field if (club := job.entrants[number].club)}
        lines = draw_lines(field, self.draw, Random(job.seed), self.seeds, clubs)
        by_lot = self.draw != "standard"
        seeded = min(self.seeds or usual_seeds(len(field)), max(2, len(lines) // 2)) if by_lot else len(field)
        seed_of = {number: seed for seed, number in enumerate(field[:seeded], 1)}

        def reason(line: int) -> Words:
            if (number := lines[line]) == BYE:
                return ""
            if (seed := seed_of.get(number)) is None:
                return _DRAWN(number, line + 1)
            return (_SEED_DRAWN if by_lot and seed > 2 else _SEEDED)(number, seed, line + 1)

        fixtures = []
        for line in range(0, len(lines), 2):
            sides = tuple(filter(None, lines[line : line + 2]))
            why = sentences(reason(line), reason(line + 1), _BYE if len(sides) == 1 else "")
            fixtures.append(Fixture(sides, rest=len(sides) == 1, reason=why))
        return Draw(tuple(fixtures), seed=job.seed if by_lot else None, seeds=tuple(seed_of))

    def slow(self, job: Job) -> bool:
        return False

    def check_draft(self, state: Section, draw: Draw) -> None:
        pairs = len(draw.fixtures)
        if pairs & (pairs - 1) or 2 * pairs > LARGEST or len(draw.entrants()) < 2:
            detail = f"A draw has 1, 2, 4, 8 or so on matches and byes in its first round, and this has {pairs}."
            raise Refused("bad_pairing", f"{detail} Give a bye as a match with one side, and pair again.", "matches")

    def total_rounds(self, state: Section) -> int | None:
        field = sum(not each.withdrawn for each in state.roster())
        if state.bracket is None and not 2 <= field <= LARGEST:
            return None
        return self.graph(len(state.bracket.lines) if state.bracket else size_for(field)).rounds

    def amend(self, field: Field) -> None:
        """Someone who is not in the draw, such as an alternate who was not needed, has no place."""
        if drawn := field.state.bracket:
            for number in field.cards.keys() - set(drawn.lines):
                field.cards[number].no_place = NoPlace.NOT_PLAYED


def _reached(field: Field) -> dict[int, tuple[int, Node, bool]]:
    """For each entrant: the place that they are sure of, their last node, and whether they are still in."""
    if field.state.bracket is None or not field.rounds:
        return {}
    known, found = resolver(field.state, field.rounds), {}
    for number, (place, node) in known.places().items():
        found[number] = place, node, known.decision(node).winner is None
    return found


class BracketPlace(Criterion, frozen=True):
    column: ClassVar[bool] = False

    def values(self, field: Field, group: Sequence[int]) -> Values:
        """Someone who is still in goes above those who went out at the same stage."""
        reached = field.shared(_reached)
        return {number: at[2] - 2 * at[0] if (at := reached.get(number)) else None for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        if (at := field.shared(_reached).get(entrant)) is None:
            return Working(None, (), self.description, "other")
        (place, node, still_in), value = at, self.values(field, [entrant])[entrant] or 0
        match, graph = match_at(field.state, node), resolver(field.state).graph
        said = (_STILL_IN if still_in else _WON if place == node.winner_place else _OUT)(stage_title(graph, node))
        term = Term(said, value, round=node.round, positions=(match.position,) if match else ())
        return Working(value, (term,), self.description)


PLACE = BracketPlace("bracket", _PLACE_TITLE, _PLACE_RULE, scale=1)
