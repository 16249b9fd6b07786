"""Travellers: everything that happened on one board."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import titled
from roundbook.domain.sports.bridge.play import Deal, matches_by_session, missing, play_of, records_of
from roundbook.domain.sports.bridge.scoring.contracts import Compass, dealer, vulnerability
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.projections.bridge.lines import BoardView, LineView, lines_of

_SEATS: tuple[Compass, ...] = ("N", "E", "S", "W")


class Traveller(BoardView, kw_only=True):
    position: int
    session: int
    unit: str
    deal: Annotated[str | None, Meta(description="As PBN writes it.")]
    hands: Annotated[
        dict[Compass, list[str]], Meta(description="Spades, hearts, diamonds and clubs, for each hand that is known.")
    ]
    lines: list[LineView]


class BoardSummary(BoardView, kw_only=True):
    session: int
    shown: int = 0
    hidden: int = 0
    missing: int = 0


class Boards(Struct):
    position: int
    boards: list[BoardSummary]


def boards(state: Section) -> Boards:
    """Every board of the published rounds, with how many of its lines can be shown."""
    bridge_of(state)
    found: dict[Deal, BoardSummary] = {}
    for session, match in matches_by_session(state):
        play = play_of(match)
        for sitting in match.sittings:
            owed = missing(match, sitting)
            for board in sitting.boards:
                if (session, board) not in found:
                    found[session, board] = BoardSummary(
                        session=session, board=board, dealer=dealer(board), vulnerable=vulnerability(board)
                    )
                summary, slot = found[session, board], (sitting.table, board)
                summary.shown += slot in play.lines
                summary.hidden += play.has(slot) and slot not in play.lines
                summary.missing += board in owed
    return Boards(state.position, [summary for _, summary in sorted(found.items())])


def traveller(state: Section, board: int, session: int | None = None) -> Traveller:
    """One board's lines in order of play; by default from the latest session that has a board of that number."""
    unit = bridge_of(state).unit
    having = [
        (each, match) for each, match in matches_by_session(state) if any(board in at.boards for at in match.sittings)
    ]
    session = session or max((each for each, _ in having), default=1)
    lines = [line for each, match in having if each == session for line in lines_of(state, match, board=board)]
    if all(each != session for each, _ in having):
        raise Unknown("unknown_board", f"No published round of session {session} has a board {board}.", "board")
    deal = records_of(state).deals.get((session, board))
    hands = zip(_SEATS, deal.removeprefix("N:").split(), strict=True) if deal else ()
    return Traveller(
        position=state.position,
        session=session,
        board=board,
        dealer=dealer(board),
        vulnerable=vulnerability(board),
        unit=state.worded(titled(unit)),
        deal=deal,
        hands={seat: hand.split(".") for seat, hand in hands if hand != "-"},
        lines=lines,
    )
