"""What each entrant was due to play, and how much of it they missed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from roundbook.domain.model.cards import Kind
from roundbook.domain.model.matches import FORFEITS, Match, Round
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.play import by_totals, play_of, slots
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed

if TYPE_CHECKING:
    from roundbook.domain.sports.bridge.sport import Bridge

Format = Literal["session", "all_play_all", "matches"]
"""A session of pairs, an all-play-all, or matches that each stand alone, as in a Swiss."""


class Due(NamedTuple):
    """Whom a movement has a pair meet in one round, and on which boards. With no opponent, it sits out."""

    opponent: int | None
    boards: tuple[int, ...]


class Turn(NamedTuple):
    """An entrant's part in one match, or a round in which they had none.

    `waiting` is a match that has not begun, and `excused` an absence that is not scored against them.
    """

    round: int
    kind: Literal["played", "waiting", "rest", "no_show", "absent", "excused"]
    boards: int
    missed: int = 0
    match: Match | None = None
    numbers: tuple[int, ...] = ()
    """The numbers of the boards that were not played, where they are known."""
    opponent: int | None = None
    """Whom they met, or were due to meet."""


class Attendance(NamedTuple):
    """An entrant's turns so far, and the boards that the event still holds for them."""

    turns: list[Turn]
    to_come: int
    withdrawn: bool
    finished: bool = False
    """Whether the event is over, so that matches still owed in an all-play-all will never be played."""

    @property
    def share(self) -> Fraction:
        """How much of the whole event they were there for, or can still be."""
        whole = sum(turn.boards for turn in self.turns) + self.to_come
        missed = sum(turn.missed for turn in self.turns) + (self.to_come if self.withdrawn or self.finished else 0)
        return Fraction(whole - missed, whole) if whole else Fraction(1)

    @property
    def last_played(self) -> int:
        """The last round in which they played, or 0."""
        return max(
            (turn.round for turn in self.turns if turn.kind == "played" and turn.missed < turn.boards), default=0
        )

    @property
    def missed_the_end(self) -> bool:
        """Whether they have been away since they last played."""
        last = self.last_played
        return bool(self.withdrawn and self.to_come) or any(
            turn.missed for turn in self.turns if turn.round > last or (turn.round == last and self.withdrawn)
        )


def format_of(state: Section) -> Format:
    pairing = state.rules.pairing
    if pairing.name in ("round_robin", "big_teams"):
        return "all_play_all"
    return "session" if state.rules.sport.name == "bridge_pairs" and not pairing.needs_results else "matches"


def sport_in(state: Section, number: int) -> Bridge:
    return cast("Bridge", state.sport_in(number))


def attendance_of(state: Section) -> dict[int, Attendance]:
    """Everyone's attendance, or nobody's if no board has been missed and nobody has left."""
    if not state.rounds or not _anything_missed(state):
        return {}
    sport, roster = cast("Bridge", state.rules.sport), state.roster()
    due = sport.due_to_meet(state)
    turns: dict[int, list[Turn]] = defaultdict(list)
    for of_round in state.by_round(_turns_in, due):
        for number, turn in of_round:
            turns[number].append(turn)
    to_come = _rounds_to_come(state, turns, due)
    if format_of(state) == "all_play_all":
        # Half of an all-play-all is half of its matches, so a free round has no weight.
        turns = {n: [t._replace(boards=0) if t.kind == "rest" else t for t in own] for n, own in turns.items()}
    return {
        each.number: Attendance(turns[each.number], to_come[each.number] * sport.boards, each.withdrawn, state.finished)
        for each in roster
    }


def _turns_in(
    state: Section, played: Round, matches: Sequence[Match], due: dict[tuple[int, int], Due]
) -> list[tuple[int, Turn]]:
    """Everyone's turns in one round."""
    boards, in_match = sport_in(state, played.number).boards, state.keeping(_in_match)
    turns = [
        (number, in_match((match.id, number), number, match, boards, due.get((match.round, number))))
        for match in matches
        for number in match.sides
    ]
    seated = {number for number, _ in turns}
    away = (each for each in state.roster() if each.number not in seated)
    return turns + [(each.number, _away(state, each, played, due.get((played.number, each.number)))) for each in away]


def _anything_missed(state: Section) -> bool:
    return any(state.by_round(_missed_in)) or any(each.withdrawn for each in state.roster())


def _missed_in(state: Section, _played: Round, matches: Sequence[Match]) -> bool:
    if len({side for match in matches for side in match.sides}) < len(state.roster()):
        return True
    lines = (line for match in matches for line in play_of(match).counted().values())
    return any(match.result in FORFEITS for match in matches) or any(isinstance(at.outcome, NotPlayed) for at in lines)


def _in_match(state: Section, number: int, match: Match, boards: int, due: Due | None) -> Turn:
    entrant = state.entrants[number]
    if len(match.sides) == 1:
        return Turn(match.round, "rest", boards, 0, match, due.boards if due else (), due.opponent if due else None)
    side = match.sides.index(entrant.number)
    numbers = tuple(sorted({board for _, (_, board) in slots(match)}))
    boards = len(numbers) or boards
    turn = Turn(match.round, "played", boards, 0, match, opponent=match.sides[1 - side])
    if match.result in FORFEITS:
        turn = turn._replace(numbers=numbers)
        return turn if FORFEITS[match.result][side] else turn._replace(kind="no_show", missed=boards)
    if by_totals(match):
        return turn
    done = set(_boards_played(match))
    if match.open and not entrant.withdrawn:
        return turn if done else turn._replace(kind="waiting")
    return turn._replace(missed=boards - len(done), numbers=tuple(each for each in numbers if each not in done))


def _boards_played(match: Match) -> Iterator[int]:
    play = play_of(match)
    yield from (board for _, board in play.withheld)
    yield from (board for (_, board), line in play.counted().items() if not isinstance(line.outcome, NotPlayed))


def _away(state: Section, entrant: Entrant, played: Round, due: Due | None) -> Turn:
    sport, number = sport_in(state, played.number), played.number
    turn = Turn(number, "absent", sport.boards, sport.boards, opponent=due.opponent if due else None)
    if sport.absence(entrant, played).kind is not Kind.ABSENT:
        return turn._replace(kind="excused")
    # An all-play-all turns a missed match into a forfeit or plays it later, so a round without one is a free round.
    if format_of(state) == "all_play_all" or (due and due.opponent is None):
        return turn._replace(kind="rest", missed=0)
    # Where each round is given, a pair that sits out may simply be left off the list.
    if state.rules.pairing.name == "given" and number >= entrant.first_round and entrant.number not in played.away:
        return turn._replace(kind="excused")
    return turn


def _rounds_to_come(state: Section, turns: dict[int, list[Turn]], due: dict[tuple[int, int], Due]) -> dict[int, int]:
    """For each entrant, how many more rounds have an opponent for them."""
    done = len(state.rounds)
    last = done if state.finished else max(done, state.rules.pairing.total_rounds(state) or 0)
    if format_of(state) == "all_play_all":
        size = max(2, sum(any(turn.match for turn in own) for own in turns.values()))
        matches = last * (size - 1) // (size - 1 + size % 2)
        if cycles := state.rules.document.get("cycles"):
            matches = min(matches, cycles * (size - 1))
        return {n: max(0, matches - sum(turn.kind != "rest" for turn in own)) for n, own in turns.items()}
    left = dict.fromkeys(turns, last - done)
    for (number, pair), meeting in due.items():
        if done < number <= last and meeting.opponent is None:
            left[pair] -= 1
    return left
