"""What all pairs movements share: half tables, late tables, and the promise that no pair meets a board twice."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import ClassVar

from msgspec.structs import replace

from roundbook.domain.model.draw import Draw, Fixture, Seat, Sitting
from roundbook.domain.model.matches import Match, Round
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.phrases import Phrase, phrase, sentences
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted
from roundbook.domain.sports.bridge.movements.plan import Movement, Place
from roundbook.domain.sports.bridge.pairs.numbering import Movements, can_resize, held_numbers, numbering

_MISSING = phrase("move.missing", "One is missing, so the other sits out.")
_NO_SEAT = phrase("move.no_seat", "The movement has no seat for {0:name}.")
_MEETS = phrase("move.meets", "Pair {0} meets pair {1} at table {2} in this round of the movement.")
_HAD_BOARDS = phrase("move.had_boards", "{0:name} has had the boards of table {1} already, so both its pairs sit out.")
_AGAIN = phrase("move.again", "{0:name} and {1:name} meet again, after a change by hand.")
_DUE = phrase("move.due", "{0:name} is due to play these boards in round {1}, so that table will sit out then.")


class Moving(Pairing, frozen=True):
    """A movement that is known in advance. A pair that is missing leaves a half table, whose other pair sits out."""

    needs_results: ClassVar[bool] = False

    def movement(self, tables: int, rounds: int | None) -> Movement:
        """For so many tables and at most so many rounds. Raises `Refused` if there is none."""
        raise NotImplementedError

    def check(self, rules: Rules) -> None:
        if rules.sport.name != "bridge_pairs":
            raise Refused("rules_do_not_fit", f"{self.title} is for bridge pairs.", "rules.pairing")
        if rules.document["rounds_per_session"]:
            raise Refused("rules_do_not_fit", "A movement numbers its own boards.", "rules.rounds_per_session")

    def check_length(self, state: Section) -> None:
        """Refuse more rounds than the movement for the present field has."""
        movement, wanted = self.planned(state), state.rules.general.rounds
        if movement and wanted and wanted > len(movement):
            detail = f"The movement for {counted(len(movement[0]), 'table')} has {counted(len(movement), 'round')}"
            mend = f"Set `rounds` to {len(movement)} or fewer{'' if state.rounds else ', or enter more pairs first'}."
            raise Refused("too_many_rounds", f"{detail}, not {wanted}. {mend}", "rules.rounds")

    def _movements(self, state: Section) -> Movements:
        return partial(_movement_if_any, self, state.rules.general.rounds)

    def pairs(self, state: Section) -> tuple[int, ...]:
        """The start numbers of pair 1, pair 2 and so on. An empty seat is 0."""
        return state.keeping(_numbered)(None, self, state.rounds, state.by_round(_tables_taken))

    def planned(self, state: Section) -> Movement:
        """The movement for the present field, or no rounds if there is none."""
        return self._movements(state)(len(self.pairs(state)) // 2)

    def total_rounds(self, state: Section) -> int | None:
        return len(self.planned(state)) or state.rules.general.rounds

    def admit(self, state: Section) -> None:
        pairs, done = self.pairs(state), len(state.rounds)
        tables = len(pairs) // 2
        if tables and all(pairs) and not can_resize(self._movements(state), tables, tables + 1, done):
            detail = f"The movement has no empty seat, and cannot take another table in round {done}."
            mend = "To play in place of a pair that has left, `reinstate` that pair and give it a `set_line_up`."
            raise Conflict("no_room", f"{detail} {mend}")

    def sets_to_come(self, state: Section) -> set[int]:
        return {place.board_set for row in self.planned(state)[len(state.rounds) :] for place in row}

    def briefed(self, job: Job, state: Section) -> Job:
        had = {pair: frozenset(boards) for pair, boards in _boards_had(state).items()}
        return replace(job, numbers=self.pairs(state), boards_had=had)

    def pair(self, job: Job) -> Draw:
        movement = _movement(self, job.rules.general.rounds, len(job.numbers) // 2)
        playing = set(job.players)
        fixtures: list[Fixture] = []
        notes = [_NO_SEAT(pair) for pair in sorted(playing - set(job.numbers))]
        for table, place in enumerate(movement[job.round - 1], job.rules.general.first_table):
            sides = tuple(pair for at in (place.ns, place.ew) if (pair := job.numbers[at - 1]) in playing)
            reason = _MEETS(place.ns, place.ew, table)
            boards = boards_in(place.board_set, job.rules.document["boards"])
            again = [pair for pair in sides if not job.boards_had.get(pair, frozenset()).isdisjoint(boards)]
            if len(sides) == 2 and again:
                notes.append(_HAD_BOARDS(again[0], table))
                fixtures += (Fixture((pair,), rest=True, reason=sentences(reason, notes[-1])) for pair in sides)
            elif len(sides) == 2:
                fixtures.append(_at_table(Fixture(sides, reason=reason), table, boards))
                if sides[1] in job.cards[sides[0]].opponents():
                    notes.append(_AGAIN(sides[0], sides[1]))
            elif sides:
                fixtures.append(Fixture(sides, rest=True, reason=sentences(reason, _MISSING)))
        return Draw(tuple(fixtures), tuple(notes))

    def slow(self, job: Job) -> bool:
        return False

    def arrange(self, state: Section, number: int, draw: Draw) -> Draw:
        """Seat the matches that were paired by hand, and record the pair numbers that the round is drawn with."""
        if number == 1:
            self.check_length(state)
        fixtures, taken = list(draw.fixtures), {each.table for each in draw.fixtures if each.table}
        own = {
            index: self._own_table(state, number, each.sides, taken) if number > 1 else None
            for index, each in enumerate(fixtures)
            if len(each.sides) == 2 and not each.sittings
        }
        # Those whom the movement has meet get their own table before the rest take what is left.
        for index in sorted(own, key=lambda index: own[index] is None):
            fixtures[index] = self._seated(state, number, fixtures[index], own[index], taken)
            taken.add(fixtures[index].sittings[0].table)
        draw = replace(draw, fixtures=tuple(fixtures), numbers=self.pairs(state))
        _check_boards(state, draw.fixtures)
        return replace(draw, notes=(*draw.notes, *self._due_later(state, number, draw)))

    def arrange_late(self, state: Section, number: int, fixture: Fixture) -> Fixture:
        """Two pairs whom the movement has meet sit at its table, and in its directions."""
        taken = {table for match in state.matches_of(state.round(number)) for table in match.tables()}
        if table := self._own_table(state, number, fixture.sides, taken):
            place, pairs = self._row(state, number)[table], self.pairs(state)
            if pairs[place.ns - 1] == fixture.sides[1] or pairs[place.ew - 1] == fixture.sides[0]:
                resting = {match.sides[0] for match in state.matches_of(state.rounds[0]) if match.status == "bye"}
                # In round 1, two pairs who have no seat yet take their numbers from where the director puts them.
                if len(state.rounds) > 1 or not resting.isdisjoint(fixture.sides):
                    fixture = replace(fixture, sides=fixture.sides[::-1])
        fixture = self._seated(state, number, fixture, table, taken)
        _check_boards(state, (fixture,))
        return fixture

    def check_draft(self, state: Section, draw: Draw) -> None:
        if draw.numbers:
            number = len(state.rounds) + 1
            row = _by_table(state, self._movements(state)(len(draw.numbers) // 2), number)
            held = held_numbers(state, self._movements(state)).items()
            seated = (at for fixture in draw.fixtures for at in fixture.sittings)
            if (
                not row
                or any(at > len(draw.numbers) or draw.numbers[at - 1] not in (pair, 0) for at, pair in held)
                or not all(_fits(state, at, row) for at in seated)
            ):
                raise Conflict("draft_changed", "The movement has changed since the draft was made. Pair again.")
            if number == 1 and len(self._movements(state)(len(draw.numbers) // 2)) < (state.rules.general.rounds or 0):
                self.check_length(state)
        _check_boards(state, draw.fixtures)

    def fits_rounds_so_far(self, state: Section) -> bool:
        """Whether every table has had the boards that this movement gives it."""
        movement = self.planned(state)
        return len(movement) >= len(state.rounds) and all(
            _fits(state, at, _by_table(state, movement, played.number))
            for played in state.rounds
            for match in state.matches_of(played)
            for at in match.sittings
        )

    def _row(self, state: Section, number: int) -> dict[int, Place]:
        return _by_table(state, self.planned(state), number)

    def _own_table(self, state: Section, number: int, sides: tuple[int, ...], taken: set[int]) -> int | None:
        """The free table where the movement has these two meet, or where a pair without a number fills the seat."""
        pairs, held = self.pairs(state), held_numbers(state, self._movements(state))
        free = [(table, place[:2]) for table, place in self._row(state, number).items() if table not in taken]
        meeting = (table for table, seats in free if {pairs[at - 1] for at in seats} == set(sides))
        numbered = set(sides).intersection(held.values())
        filling = (table for table, seats in free if {held[at] for at in seats if at in held} == numbered)
        return next(meeting, None) or next(filling, None)

    def _seated(self, state: Section, number: int, fixture: Fixture, table: int | None, taken: set[int]) -> Fixture:
        """At the given table, or else at the first free one whose boards are new to both pairs."""
        row, had = self._row(state, number), _boards_had(state)
        seen = {board for pair in fixture.sides for board in had[pair]}
        free = [each for each in row if each not in taken]
        if not free:
            raise Conflict("no_room", f"The movement has no free table in round {number}.")
        if table not in free:
            table = next((each for each in free if seen.isdisjoint(_boards_at(state, row[each]))), free[0])
        return _at_table(fixture, table, _boards_at(state, row[table]))

    def _due_later(self, state: Section, number: int, draw: Draw) -> list[Phrase]:
        """Warnings for the pairs that a change by hand puts on boards which the movement gives them later."""
        due = {
            (draw.numbers[at - 1], _boards_at(state, place)[0]): later
            for later, row in enumerate(self.planned(state)[number:] if number > 1 else (), number + 1)
            for place in row
            for at in place[:2]
        }
        return [
            _DUE(pair, later)
            for fixture in draw.fixtures
            for pair in fixture.sides
            if fixture.sittings and (later := due.get((pair, fixture.sittings[0].boards[0])))
        ]


def boards_in(board_set: int, size: int) -> tuple[int, ...]:
    return tuple(range((board_set - 1) * size + 1, board_set * size + 1))


def _boards_at(state: Section, place: Place) -> tuple[int, ...]:
    return boards_in(place.board_set, state.rules.document["boards"])


def _by_table(state: Section, movement: Movement, number: int) -> dict[int, Place]:
    """A round's places by their tables' numbers in the hall. A round beyond the movement has none."""
    return dict(enumerate(movement[number - 1], state.rules.general.first_table)) if number <= len(movement) else {}


def _fits(state: Section, sitting: Sitting, row: dict[int, Place]) -> bool:
    return sitting.table in row and sitting.boards == _boards_at(state, row[sitting.table])


def _at_table(fixture: Fixture, table: int, boards: tuple[int, ...]) -> Fixture:
    return replace(fixture, table=table, sittings=(Sitting(table, tuple(map(Seat, fixture.sides)), boards),))


def _boards_had(state: Section) -> dict[int, dict[int, int]]:
    """For each pair, the round in which it was given each of its boards."""
    had: dict[int, dict[int, int]] = defaultdict(dict)
    for played in state.rounds:
        for match in state.matches_of(played):
            for sitting in match.sittings:
                for pair in match.sides:
                    had[pair].update(dict.fromkeys(sitting.boards, played.number))
    return had


def _check_boards(state: Section, fixtures: tuple[Fixture, ...]) -> None:
    """Every seating passes through here, whether the movement or the director made it."""
    had = _boards_had(state)
    for sitting in (each for fixture in fixtures for each in fixture.sittings):
        for pair in (seat.entrant for seat in sitting.seats):
            if board := next((board for board in sitting.boards if board in had[pair]), None):
                detail = f"{state.name_of(pair)} would meet board {board} at table {sitting.table}"
                mend = "Seat them as the movement does, or let them sit out."
                raise Conflict("board_twice", f"{detail}, and has it in round {had[pair][board]} too. {mend}")


@lru_cache(maxsize=32)
def _movement(pairing: Moving, rounds: int | None, tables: int) -> Movement:
    return pairing.movement(tables, rounds) if tables else ()


def _movement_if_any(pairing: Moving, rounds: int | None, tables: int) -> Movement:
    try:
        return _movement(pairing, rounds, tables)
    except Refused:
        return ()


def _tables_taken(
    _state: Section, _played: Round, matches: Sequence[Match]
) -> list[tuple[int | None, tuple[int, ...]]]:
    """All that the numbering reads of a round's matches."""
    return [(match.table, match.sides) for match in matches]


def _numbered(state: Section, moving: Moving, _rounds: object, _taken: object) -> tuple[int, ...]:
    return numbering(state, moving._movements(state))
