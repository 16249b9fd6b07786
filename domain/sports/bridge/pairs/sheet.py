"""Every line of a pairs event, scored against the whole field."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from roundbook.domain.model.cards import Card, Entry, Field
from roundbook.domain.model.matches import Match, Round
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.absences.decisions import decisions_of
from roundbook.domain.sports.bridge.play import Deal, Slot, by_totals, play_of, sessions
from roundbook.domain.sports.bridge.recent import Recent, same_play
from roundbook.domain.sports.bridge.scoring.field import Mark, Marks, Method, results_on, score_board, vary
from roundbook.domain.sports.bridge.scoring.outcomes import Outcome

Sheet = dict[str, dict[Slot, Marks]]
"""By match, the marks of each line that has a score: the first side's, then the second's, wherever they sat."""


_recent: Recent[Sheet] = Recent(same_play)


def sheet_of(state: Section, method: Method) -> Sheet:
    """Score the published rounds. Sections that play the same boards in one session are one field."""
    return _recent.get(state, lambda: _score(state, method))


def boards_on(card: Card) -> int:
    """How many boards a pair has a score for."""
    return int(sum([entry.figures[0] for entry in card.entries if entry.figures]))


def most_boards(field: Field) -> int:
    return max(field.state.for_each(_boards_among, [[card.entries for card in field.cards.values()]]), default=0)


def _boards_among(_state: Section, entries: list[Entry]) -> int:
    return boards_on(Card(0, 0, entries))


class _Counted(NamedTuple):
    """All that scoring reads of a match."""

    match: str
    sides: tuple[int, ...]
    lines: list[tuple[Slot, Outcome, int]]
    """Each with its group on a fouled board."""
    turned: frozenset[Slot]


def _score(state: Section, method: Method) -> Sheet:
    session_of, decisions = sessions(state), decisions_of(state)
    # A table that is awarded a score for an absence counts among a board's results, as any artificial score does.
    awarded = {
        (turn.match.id, session_of[turn.round - 1], board)
        for turn in (grant.turn for grant in decisions.grants)
        if turn.match
        for board in turn.numbers
    }
    counted = state.by_round(_counted_in, decisions.cancelled)
    return state.keeping(_sheet)(None, counted, session_of, awarded, method)


def _counted_in(state: Section, played: Round, matches: Sequence[Match], cancelled: set[str]) -> list[_Counted]:
    return state.for_each(_counted, [matches], cancelled, key=played.number)


def _counted(_state: Section, cancelled: set[str], match: Match) -> _Counted:
    play = play_of(match)
    lines = {} if by_totals(match) or match.id in cancelled else play.counted()
    grouped = [(slot, line.outcome, play.group(slot) if play.fouls else 0) for slot, line in lines.items()]
    return _Counted(match.id, match.sides, grouped, play.turned)


def _board(
    _state: Section, board: int, lines: list[tuple[Outcome, int]], expected: int, method: Method
) -> list[Marks | None]:
    return score_board(board, lines, expected, method)


def _sheet(
    state: Section,
    rounds: list[list[_Counted]],
    session_of: list[int],
    awarded: set[tuple[str, int, int]],
    method: Method,
) -> Sheet:
    sheet: Sheet = {}
    lines: dict[Deal, list[tuple[Outcome, int]]] = defaultdict(list)
    places: dict[Deal, list[tuple[str, Slot, bool]]] = defaultdict(list)
    for matches, session in zip(rounds, session_of, strict=True):
        for match in matches:
            sheet[match.match] = {}
            for slot, outcome, group in match.lines:
                lines[session, slot[1]].append((outcome, group))
                places[session, slot[1]].append((match.match, slot, slot in match.turned))

    results = Counter((session, board) for _, session, board in awarded)
    results.update({deal: results_on(outcome for outcome, _ in traveller) for deal, traveller in lines.items()})
    expected: dict[int, int] = {}
    for (session, _), count in results.items():
        expected[session] = max(expected.get(session, 1), count)

    varying, on_board = set(), state.keeping(_board)
    for (session, board), traveller in lines.items():
        scored = on_board((session, board), board, traveller, expected[session], method)
        for (match_id, slot, turned), marks in zip(places[session, board], scored, strict=True):
            if marks:
                sheet[match_id][slot] = (marks[1], marks[0]) if turned else marks
                if marks[0].varies or marks[1].varies:
                    varying.add(match_id)
    if varying:
        _vary(state, session_of, sheet, [state.matches[each] for each in varying], method)
    return sheet


def _vary(state: Section, session_of: list[int], sheet: Sheet, varying: list[Match], method: Method) -> None:
    """A variable average looks at the pair's other boards in the match if that gives VPs, else in the session."""

    def window(match: Match) -> str | int:
        return match.id if method.for_victory_points else session_of[match.round - 1]

    concerned = {pair for match in varying for pair in match.sides}
    real: dict[tuple[int, str | int], list[Mark]] = defaultdict(list)
    for match in (match for played in state.rounds for match in state.matches_of(played)):
        for side, pair in enumerate(match.sides):
            if pair in concerned:
                real[pair, window(match)] += (
                    marks[side] for marks in sheet[match.id].values() if marks[side].award is None
                )
    for match in varying:
        ns, ew = (real[pair, window(match)] for pair in match.sides)
        sheet[match.id] = {
            slot: (vary(marks[0], ns, method), vary(marks[1], ew, method)) for slot, marks in sheet[match.id].items()
        }
