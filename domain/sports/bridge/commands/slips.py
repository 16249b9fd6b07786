"""The two commonest slips at a table: sitting the wrong way round, and entering a result on the wrong board."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.rounds import round_in_play
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, because
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import MatchId, RoundNumber, TableNumber, Text, one_line
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.finding import (
    BoardNumber,
    Found,
    at_table,
    board_ranges,
    find,
    has_started,
    place_words,
)
from roundbook.domain.sports.bridge.commands.lines import (
    BoardCleared,
    BoardCorrected,
    BoardRecorded,
    BoardResult,
    OnBoard,
    Remarks,
    stored_outcome,
    with_play,
)
from roundbook.domain.sports.bridge.play import Line, as_sat, play_of, slots
from roundbook.domain.sports.bridge.scoring.outcomes import Outcome
from roundbook.domain.sports.bridge.sport import bridge_of


class TurnTable(Command, frozen=True, tag="turn_table"):
    """Say that a table's pairs sat the wrong way round. Its results stand, and each pair scores where it really sat.

    Without `boards`, it is those of the round or half that the table is playing. `turned: false` puts them back.
    """

    table: TableNumber
    boards: Annotated[tuple[BoardNumber, ...], Meta(max_length=256)] = ()
    round: RoundNumber | None = None
    match: MatchId | None = None
    turned: bool = True
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        bridge_of(state)
        number = state.match(self.match).round if self.match else self.round or round_in_play(state).number
        boards: dict[str, list[int]] = {}
        for board in sorted(set(self.boards)) or self._in_play(state, number):
            found = find(state, board, self.table, self.match, number, entered=True)
            if (found.slot in play_of(found.match).turned) != self.turned:
                boards.setdefault(found.match.id, []).append(board)
        reason = Note.of(self.reason)
        return [TableTurned(match, self.table, tuple(own), self.turned, reason) for match, own in boards.items()]

    def _in_play(self, state: Section, number: int) -> tuple[int, ...]:
        """The table's latest boards that have a line, or else its first."""
        here = [(match, at) for match, at in at_table(state, self.table, number) if self.match in (None, match.id)]
        if not here:
            raise Refused("wrong_table", f"No such match is played at table {self.table} in round {number}.", "table")
        begun = [at for match, at in here if any((at.table, board) in play_of(match).lines for board in at.boards)]
        return (begun[-1] if begun else here[0][1]).boards


class TableTurned(Event, frozen=True, tag="table_turned"):
    match: str
    table: int
    boards: tuple[int, ...]
    turned: bool = True
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match, places = state.matches[self.match], {(self.table, board) for board in self.boards}
        play = play_of(match)
        turned = play.turned | places if self.turned else play.turned - places
        return with_play(state, match, replace(play, turned=turned), stamp)

    def sentence(self, state: Section) -> str:
        match, board = state.matches[self.match], self.boards[0]
        sitting = next(sitting for sitting, slot in slots(match) if slot == (self.table, board))
        ns, ew = (state.name_of(seat.entrant) for seat in as_sat(match, sitting, board).seats)
        where = f"{state.table_name(self.table)} in round {match.round}"
        boards = f"board{'s' if len(self.boards) > 1 else ''} {board_ranges(self.boards)}"
        said = f"At {where}, {ns} sat North-South and {ew} East-West for {boards}."
        if self.turned and bridge_of(state).pairs_each > 1:
            said += " A board is compared only where the other table sat the opposite way."
        return said + because(self.details)


class MoveBoard(OnBoard, frozen=True, tag="move_board", kw_only=True):
    """Move a line to the board `to` of the same table and match. If that has a line too, the two change places.

    A contract is scored again, at the vulnerability of its new board.
    """

    to: BoardNumber
    reason: Text | None = None
    replaces: BoardResult | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        source = self.place(state, context, entered=True)
        stored_outcome(state, source, self.replaces)
        target = find(state, self.to, source.sitting.table, source.match.id, None, entered=True)
        if target.slot == source.slot:
            raise Refused("wrong_board", f"The result is on board {self.to} already. Name the right board.", "to")
        if not has_started(state, target.match, target.sitting):
            raise Conflict("half_not_started", f"Board {self.to} is in the second half, which has not begun.", "to")
        match, lines = source.match.id, play_of(source.match).lines
        line, other = lines[source.slot], lines.get(target.slot)
        moved = _on_board(state, line, target)
        why = Remarks(
            one_line(self.reason or "") or f"The result of board {self.to} was entered on board {self.board}."
        )
        if other is None:
            kept = Remarks(source=line.source) if line.source else None
            return [
                BoardCleared(match, *source.slot, line.outcome, why),
                BoardRecorded(match, *target.slot, moved, line.imported, kept),
            ]
        return [
            BoardCorrected(match, *source.slot, _on_board(state, other, source), line.outcome, why),
            BoardCorrected(match, *target.slot, moved, other.outcome, why),
        ]


def _on_board(state: Section, line: Line, place: Found) -> Outcome:
    """A bare score may be impossible at another vulnerability."""
    try:
        return notation.read(notation.write(line.outcome), place.board)
    except Refused as refusal:
        refusal.detail = f"{place_words(state, *place.slot)}: {refusal.detail}. Correct the two boards one by one."
        raise
