"""The knockout pairing: it drafts the whole draw at once, and places entrants by how far they came."""

from operator import attrgetter
from random import Random
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.bracket import BYE, Graph, Node
from roundbook.domain.model.cards import Field, NoPlace
from roundbook.domain.model.criterion import Criterion
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.stages import by_group
from roundbook.domain.pairing.bracket.formats import StageFormat, check_formats, format_at
from roundbook.domain.pairing.bracket.lines import Method, draw_lines, size_for, usual_seeds
from roundbook.domain.pairing.bracket.places import PLACE
from roundbook.domain.pairing.bracket.qualifiers import lines_for, seeded_apart
from roundbook.domain.pairing.bracket.shapes import Bracket, Consolation, Shape, graph_of
from roundbook.domain.pairing.bracket.titles import FLIGHTS

LARGEST = 1024
_LINES_TRIED = 2048
"""A draw by lot is made again while it has clashes, until this many lines have been drawn in all."""

_SEEDED = phrase("bracket.line.seeded", "{0:name} is seed {1}, whose place is line {2}.")
_SEED_DRAWN = phrase(
    "bracket.line.seed_drawn", "{0:name} is seed {1}, and drew line {2} among the lines for such seeds."
)
_DRAWN = phrase("bracket.line.drawn", "{0:name} is unseeded, and drew line {1}.")
_DRAWN_APART = phrase("bracket.line.apart", "{0:name} drew line {1}, among those away from the rest of their group.")
_BYE = phrase("bracket.line.bye", "The line beside it is a bye.")

_settings_of_shape = attrgetter(*Shape.__struct_fields__)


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
            description="Such as best of 5 from the semi-finals, or shorter matches in the consolation. "
            "The last 2 rounds are the semi-finals and the final. What is left empty stays as usual.",
            max_length=20,
        ),
    ] = ()

    def format_at(self, graph: Graph, node: Node) -> dict[str, Any]:
        return format_at(self.stage_formats, graph, node) if self.stage_formats else {}

    @property
    def prize_groups(self) -> tuple[str, ...]:
        played = {FLIGHTS["consolation"]: self.consolation != "none", FLIGHTS["last_chance"]: self.last_chance}
        return tuple(str(title) for title, there in played.items() if there)

    def graph(self, lines: int) -> Graph:
        return graph_of(Shape(*_settings_of_shape(self)), lines)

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

    def briefed(self, job: Job, state: Section) -> Job:
        return replace(job, groups=by_group(state.led_from.qualified)) if state.led_from else job

    def pair(self, job: Job) -> Draw:
        field = sorted(job.players, key=lambda number: job.cards[number].seed)
        if len(field) > LARGEST:
            raise Refused("too_many_entrants", f"A knockout takes at most {LARGEST}. Play qualifying sections first.")
        by_lot = self.draw != "standard"
        if job.groups:
            order = seeded_apart(field, job.groups, Random(job.seed) if by_lot else None)
            lines, field = lines_for(order, self.draw), field if by_lot else order
            later = {number for group in job.groups for number in group[1:]}
            seeds = next((at for at, number in enumerate(field) if number in later), len(field))
        else:
            lines = self._lines(field, job)
            seeds = min(self.seeds or usual_seeds(len(field)), max(2, len(lines) // 2))
        seeded = seeds if by_lot else len(field)
        seed_of = {number: seed for seed, number in enumerate(field[:seeded], 1)}

        def reason(line: int) -> Words:
            if (number := lines[line]) == BYE:
                return ""
            if (seed := seed_of.get(number)) is None:
                return (_DRAWN_APART if job.groups else _DRAWN)(number, line + 1)
            return (_SEED_DRAWN if by_lot and seed > 2 else _SEEDED)(number, seed, line + 1)

        fixtures = []
        for line in range(0, len(lines), 2):
            pair = lines[line], lines[line + 1]
            why = sentences(reason(line), reason(line + 1), _BYE if BYE in pair else "")
            fixtures.append(Fixture.on_lines(pair, why))
        return Draw(tuple(fixtures), seed=job.seed if by_lot else None, seeds=tuple(seed_of))

    def _lines(self, field: list[int], job: Job) -> list[int]:
        """Of a few draws by lot, the first in which the fewest who should be apart meet at once."""
        chance, clubs = Random(job.seed), {number: club for number in field if (club := job.entrants[number].club)}

        def clashes(lines: list[int]) -> tuple[int, int]:
            pairs = [(min(pair), max(pair)) for pair in zip(lines[::2], lines[1::2], strict=True)]
            return len(job.apart.intersection(pairs)), sum(a in clubs and clubs[a] == clubs.get(b) for a, b in pairs)

        best = draw_lines(field, self.draw, chance, self.seeds, clubs)
        for _ in range(min(50, _LINES_TRIED // len(best)) if self.draw != "standard" else 0):
            if any(clashes(best)):
                best = min(best, draw_lines(field, self.draw, chance, self.seeds, clubs), key=clashes)
        return best

    def slow(self, job: Job) -> bool:
        return False

    def check_draft(self, state: Section, draw: Draw) -> None:
        self.check_lines(draw)
        if gone := [number for number in draw.lines() if number != BYE and state.entrants[number].withdrawn]:
            detail = f"The draft holds someone who has withdrawn: {state.names_of(gone)}."
            raise Conflict("not_available", f"{detail} Draw again, or give their line to someone else or to a bye.")

    def check_lines(self, draw: Draw) -> None:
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
                field.amend(number, no_place=NoPlace.NOT_PLAYED)
