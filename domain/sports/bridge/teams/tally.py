"""A teams match added up, board by board."""

from fractions import Fraction
from typing import Literal, NamedTuple

from roundbook.domain.model.draw import Sitting
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import Exact
from roundbook.domain.sports.bridge.play import Slot, play_of, typed_segments
from roundbook.domain.sports.bridge.scoring.comparison import Room, Swing, swing
from roundbook.domain.sports.bridge.scoring.exact import ratio
from roundbook.domain.sports.bridge.scoring.imps import BigTeamScoring
from roundbook.domain.sports.bridge.scoring.outcomes import without_lone_fouls

Comparing = BigTeamScoring | Literal["board_a_match"]


class Compared(NamedTuple):
    """One board of a match. The first side sits North-South in `ours`. `swing` is `None` with nothing to compare."""

    board: int
    segment: int
    ours: list[Slot]
    theirs: list[Slot]
    swing: Swing | None

    def by_slot(self) -> dict[Slot, tuple[Exact, Exact]]:
        """What the board is worth at each of its tables, to North-South's team and to East-West's."""
        if not self.swing:
            return {}
        worth = self.swing.first, self.swing.second
        return dict.fromkeys(self.ours, worth) | dict.fromkeys(self.theirs, worth[::-1])


class Totals(NamedTuple):
    """What each side won, and each side's margin. The margins are opposites unless a ruling says otherwise."""

    won: tuple[Exact, Exact]
    margins: tuple[Exact, Exact]


def rooms(match: Match) -> tuple[list[Sitting], list[Sitting]]:
    """The sittings in which the first side is North-South, and the others. They are listed four by four."""
    ours = [sitting for sitting in match.sittings if sitting.seats[0].entrant == match.sides[0]]
    return ours, [sitting for sitting in match.sittings if sitting.seats[0].entrant != match.sides[0]]


def compare_boards(match: Match, comparing: Comparing, average_plus: int, cancel_lone_fouls: bool) -> list[Compared]:
    play = play_of(match)
    lines, typed = play.counted(), typed_segments(match)
    boards: dict[int, tuple[int, list[Slot], list[Slot]]] = {}
    for side, sittings in enumerate(rooms(match)):
        for sitting in sittings:
            for board in sitting.boards:
                _, ours, theirs = boards.setdefault(board, (sitting.segment, [], []))
                slot = (sitting.table, board)
                (ours if bool(side) == (slot in play.turned) else theirs).append(slot)

    held = {slot: (line.outcome, play.group(slot)) for slot, line in lines.items()}
    for board in {board for _, board in play.fouls} if cancel_lone_fouls else ():
        places = [slot for slot in held if slot[1] == board]
        held.update(zip(places, without_lone_fouls([held[slot] for slot in places]), strict=True))

    def entered(places: list[Slot]) -> list[Room | None]:
        return [Room(*held[slot]) if slot in held else None for slot in places]

    def worth(board: int, segment: int, ours: list[Slot], theirs: list[Slot]) -> Swing | None:
        """A table that was turned alone leaves both of a team's pairs with the same cards, and nothing to compare."""
        if len(ours) != len(theirs) or segment in typed:
            return None
        return swing(board, entered(ours), entered(theirs), comparing, average_plus)

    return [
        Compared(board, segment, ours, theirs, worth(board, segment, ours, theirs))
        for board, (segment, ours, theirs) in sorted(boards.items())
    ]


def typed_totals(result: str, comparing: Comparing) -> Totals:
    """Totals as a director types them: `34-21`."""
    home, away = (ratio(Fraction(each), 1) for each in result.split("-"))
    lead = ratio(home - away, 2 if comparing == "board_a_match" else 1)
    return Totals((home, away), (lead, -lead))


def with_typed_half(match: Match, totals: Totals, comparing: Comparing) -> Totals:
    """The totals of the boards, plus each half or segment that was typed in place of its boards."""
    for typed in typed_segments(match).values():
        (won, margins), half = totals, typed_totals(typed.result, comparing)
        totals = Totals(
            (won[0] + half.won[0], won[1] + half.won[1]), (margins[0] + half.margins[0], margins[1] + half.margins[1])
        )
    return totals


def total(swings: list[Swing], comparing: Comparing) -> Totals:
    firsts, seconds = [each.first for each in swings], [each.second for each in swings]
    if comparing == "board_a_match":
        return Totals((sum(firsts), sum(seconds)), (sum(firsts) - len(swings), sum(seconds) - len(swings)))
    won = (sum(imps for imps in firsts if imps > 0), sum(imps for imps in seconds if imps > 0))
    return Totals(won, (sum(firsts), sum(seconds)))
