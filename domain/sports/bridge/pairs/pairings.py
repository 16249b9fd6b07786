"""Pairs movements as pairings: Howell, Mitchell, a loaded table, practice, and rounds that are all given."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from roundbook.domain.model.cards import Field, NoPlace
from roundbook.domain.model.draw import Draw
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.values import Label
from roundbook.domain.sports.bridge.movements import plan
from roundbook.domain.sports.bridge.movements.howell import MOST_TABLES, howell
from roundbook.domain.sports.bridge.movements.mitchell import mitchell
from roundbook.domain.sports.bridge.movements.plan import Movement, Place
from roundbook.domain.sports.bridge.pairs.moving import Moving
from roundbook.domain.sports.bridge.pairs.numbering import in_order_of_matches

Sections = Annotated[
    int, Meta(title="Sections", description="They move apart, play the same boards and are one field.", ge=1, le=200)
]
Travelling = Annotated[
    bool, Meta(title="The boards travel", description="Otherwise every table plays the same boards in each round.")
]
Winners = Annotated[Literal[1, 2], Meta(title="Winners", description="With 2, each direction is ranked on its own.")]
_DIVISIONS: dict[int, tuple[str, ...]] = {1: (), 2: ("NS", "EW")}


class Howell(Moving, frozen=True):
    name: ClassVar[str] = "howell"
    title: ClassVar[str] = "Howell"

    travelling_boards: Travelling = False
    sections: Sections = 1

    def check(self, rules: Rules) -> None:
        super().check(rules)
        if (rules.general.rounds or 0) > (most := 2 * MOST_TABLES - 1):
            detail = f"A Howell has at most {most} rounds. Lower `rounds`, or leave it empty to play them all."
            raise Refused("too_many_rounds", detail, "rules.rounds")

    def movement(self, tables: int, rounds: int | None) -> Movement:
        sizes = _sections(tables, self.sections)
        if sizes[0] > MOST_TABLES:
            needed = -(-tables // MOST_TABLES)
            detail = f"A Howell takes at most {MOST_TABLES} tables, and there are {tables}."
            raise Refused("too_many_tables", f"{detail} Set `sections` to {needed} or more, or play a Mitchell.")
        return _side_by_side([howell(size, self.travelling_boards)[:rounds] for size in sizes])


class Mitchell(Moving, frozen=True):
    name: ClassVar[str] = "mitchell"
    title: ClassVar[str] = "Mitchell"

    winners: Winners = 2
    travelling_boards: Travelling = False
    sections: Sections = 1

    @property
    def divisions(self) -> tuple[str, ...]:
        return _DIVISIONS[self.winners]

    def movement(self, tables: int, rounds: int | None) -> Movement:
        sizes = _sections(tables, self.sections)
        played = min(rounds or tables, sizes[-1])
        return _side_by_side([mitchell(size, played, self.travelling_boards, self.winners == 1) for size in sizes])

    def amend(self, field: Field) -> None:
        if self.divisions:
            state, pairs = field.state, self.pairs(field.state)
            recorded = any(played.numbers for played in state.rounds)
            for number, pair in enumerate(pairs if recorded else in_order_of_matches(state, pairs)):
                if pair:
                    field.amend(pair, division=self.divisions[number % 2])
            for card in field.cards.values():
                if not card.division:
                    field.amend(card.entrant, no_place=NoPlace.NOT_PLAYED)


class LoadedMovement(Moving, frozen=True):
    name: ClassVar[str] = "movement_table"
    title: ClassVar[str] = "A movement table of your own"

    movement_table: Annotated[
        tuple[Label | tuple[tuple[int, ...], ...], ...],
        Meta(
            title="Movement table",
            description="A line for each table in each round: round, table, North-South, East-West, board set.",
            max_length=10_000,
        ),
    ] = ()
    winners: Winners = 1

    @property
    def divisions(self) -> tuple[str, ...]:
        return _DIVISIONS[self.winners]

    def check(self, rules: Rules) -> None:
        super().check(rules)
        if (most := len(self._loaded())) < (rules.general.rounds or 0):
            detail = f"The movement table ends with round {most}. Lower `rounds`, or leave it empty to play them all."
            raise Refused("too_many_rounds", detail, "rules.rounds")

    def _loaded(self) -> Movement:
        rows = [row for row in self.movement_table if not isinstance(row, str)]
        if len(rows) == len(self.movement_table):
            return plan.from_rows(rows)
        return plan.from_text("\n".join(map(str, self.movement_table)))

    def movement(self, tables: int, rounds: int | None) -> Movement:
        loaded = self._loaded()
        if tables != len(loaded[0]):
            seats = plan.pairs_in(loaded)
            detail = f"The movement table seats {seats - 1} or {seats} pairs, but the entries fill {tables} tables."
            raise Refused("bad_movement", f"{detail} Load another, or change the entries.")
        return loaded[:rounds]

    def amend(self, field: Field) -> None:
        if self.divisions:
            _rank_by_direction(field)


class Practice(Moving, frozen=True):
    name: ClassVar[str] = "practice"
    title: ClassVar[str] = "Practice"

    def check(self, rules: Rules) -> None:
        super().check(rules)
        if rules.document["boards"] not in (20, 32) or rules.general.rounds not in (None, 1):
            raise Refused("rules_do_not_fit", "Practice is one round of 20 or 32 boards.", "rules.boards")

    def movement(self, tables: int, rounds: int | None) -> Movement:
        return mitchell(tables, 1)

    def amend(self, field: Field) -> None:
        for card in field.cards.values():
            field.amend(card.entrant, no_place=NoPlace.PRACTICE)


class Given(Pairing, frozen=True):
    """For an event read from a file, of pairs or of teams."""

    name: ClassVar[str] = "given"
    title: ClassVar[str] = "Seating as given"
    needs_results: ClassVar[bool] = False

    winners: Winners = 1

    @property
    def divisions(self) -> tuple[str, ...]:
        return _DIVISIONS[self.winners]

    def pair(self, job: Job) -> Draw:
        raise Refused("no_movement", "This event has no movement. Give the round's `matches`, or choose a pairing.")

    def amend(self, field: Field) -> None:
        if self.divisions:
            _rank_by_direction(field)


def _rank_by_direction(field: Field) -> None:
    """Put each pair with the direction in which it sat most."""
    for card in field.cards.values():
        sides = [entry.side for entry in card.entries]
        field.amend(card.entrant, division="EW" if sides.count(1) > sides.count(0) else "NS")


def _sections(tables: int, sections: int) -> list[int]:
    """Each section's number of tables, as even as can be and the largest first."""
    if sections > 1 and tables < 2 * sections:
        raise Refused("too_few_tables", f"{tables} tables cannot fill {sections} sections. Lower `sections`.")
    return [tables // sections + (index < tables % sections) for index in range(sections)]


def _side_by_side(sections: list[Movement]) -> Movement:
    """Sections as one movement, with their tables and pairs numbered straight through."""
    rows: list[list[Place]] = [[] for _ in range(min(map(len, sections)))]
    for section in sections:
        before = 2 * len(rows[0])
        for row, places in zip(rows, section, strict=False):
            row += (Place(place.ns + before, place.ew + before, place.board_set) for place in places)
    return tuple(map(tuple, rows))
