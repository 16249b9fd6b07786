"""Find the place that a command names by its table and board, or say why there is none."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from roundbook.domain.commands.rounds import round_in_play
from roundbook.domain.model.draw import Sitting
from roundbook.domain.model.in_play import current_number, playing_in
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Context
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.model.refusal import Forbidden, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.domain.sports.bridge.play import Slot, half_of, missing, play_of

_PLACE = phrase("event.board_place", "Table {0}, board {1}")
_NAMED_PLACE = phrase("event.board_named_place", "{0} (table {1}), board {2}")

BoardNumber = Annotated[int, Meta(ge=1, le=100_000)]


class Found(NamedTuple):
    match: Match
    sitting: Sitting
    board: int

    @property
    def slot(self) -> Slot:
        return self.sitting.table, self.board


def place_words(state: Section, table: int, board: int) -> Phrase:
    """`Table 3, board 7`, to start a sentence with."""
    name = state.rules.general.court(table)
    return _NAMED_PLACE(name, table, board) if name else _PLACE(table, board)


def board_ranges(boards: Iterable[int]) -> str:
    """`1-4, 9`."""
    runs: list[list[int]] = []
    for board in sorted(set(boards)):
        if runs and runs[-1][-1] == board - 1:
            runs[-1].append(board)
        else:
            runs.append([board])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def own_table(state: Section, context: Context, table: int | None) -> int | None:
    """The table that a command names, which for a table's link can only be its own."""
    if context.table is not None and table not in (None, context.table):
        own = state.table_name(context.table)
        raise Forbidden("wrong_table", f"This link is for {own} only, and cannot enter table {table}.", "table")
    return table or context.table


def at_table(state: Section, table: int, number: int | None = None) -> Iterator[tuple[Match, Sitting]]:
    """All that is played at a table, in one round or in all, in order of play."""
    for played in state.rounds if number is None else [state.round(number)]:
        here = [(match, each) for match in state.matches_of(played) for each in match.sittings if each.table == table]
        yield from sorted(here, key=lambda found: half_of(*found))


def has_started(state: Section, match: Match, sitting: Sitting) -> bool:
    """A second half waits until the director continues the round, and a knockout's segment for those before it."""
    if state.rules.sport.parts:
        begun = any(play_of(match).has((sitting.table, board)) for board in sitting.boards)
        return begun or not any(missing(match, each) for each in match.sittings if each.segment < sitting.segment)
    return sitting.segment <= state.rounds[match.round - 1].segment or match.round < current_number(state)


def in_hand(state: Section, table: int) -> tuple[Match, Sitting] | None:
    """What a table is playing now: the first sitting that owes a line, and that its players have not left."""
    return next((found for found in owing(state, table) if not _is_left(state, *found)), None)


def owing(state: Section, table: int) -> list[tuple[Match, Sitting]]:
    """The sittings at a table that can take a line and still lack one, in order of play."""
    begun = (found for found in at_table(state, table) if found[0].status == "pending" and has_started(state, *found))
    return [found for found in begun if missing(*found)]


def _is_left(state: Section, match: Match, sitting: Sitting) -> bool:
    """Whether the hall has gone on to another round or half, or one of the sides to its next round."""
    if state.bracket:
        return not match.open
    played = round_in_play(state)
    if (match.round, sitting.segment) < (played.number, played.segment):
        return True
    return match.round < len(state.rounds) and not playing_in(state, state.rounds[match.round]).isdisjoint(match.sides)


def find(
    state: Section, board: int, table: int | None, match_id: str | None, number: int | None, entered: bool
) -> Found:
    """The place for a line. With no match or round: the earliest still empty, or if `entered` the latest filled.

    A place that its players have left is taken only if no other is empty.
    """
    if match_id is not None:
        match = state.match(match_id)
        if number not in (None, match.round):
            raise Refused("wrong_round", f"Match {match.id} is in round {match.round}, not {number}.", "round")
        candidates = [(match, each) for each in match.sittings if table in (None, each.table)]
        if not candidates:
            raise Refused("wrong_table", f"Match {match.id} {_tables_of(match)}.", "table")
    elif table is None:
        raise Refused("table_needed", f"Say at which table board {board} was played.", "table")
    else:
        current = round_in_play(state).number
        candidates = list(at_table(state, table, number))
        if not entered and number is None:
            candidates = [(match, each) for match, each in candidates if match.open or match.round == current]
        if not candidates:
            raise Refused("wrong_table", f"Nobody plays at table {table} in round {number or current}.", "table")
    places = [Found(match, each, board) for match, each in candidates if board in each.boards]
    if not places:
        match = candidates[-1][0]
        boards = board_ranges(b for other, each in candidates if other.round == match.round for b in each.boards)
        where = f"match {match.id}" if table is None else f"table {table}"
        detail = f"Board {board} is not played in round {match.round} at {where}, which has boards {boards}."
        raise Refused("wrong_board", f"{detail} Check the number, or name the round.", "board")
    if table is None and len(places) > 1:
        raise Refused("table_needed", f"Match {match_id} {_tables_of(places[0].match)}. Say which.", "table")
    fitting = [place for place in places if (place.slot in play_of(place.match).lines) == entered]
    fitting = [place for place in fitting if entered or not _is_left(state, place.match, place.sitting)] or fitting
    return fitting[-1 if entered else 0] if fitting else places[-1]


def _tables_of(match: Match) -> str:
    tables = [str(table) for table in sorted({each.table for each in match.sittings})]
    return f"is played at table{'s' if len(tables) > 1 else ''} {listed(tables)}" if tables else "is a sit-out"
