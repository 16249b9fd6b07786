"""A mended report as the commands that play it."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from roundbook.domain.commands.attendance import KeepApart, RequestBye, Withdraw
from roundbook.domain.commands.deciders import DrawLots, RecordPlayoff
from roundbook.domain.commands.deferrals import Adjourn, Postpone
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.knockout import DeclareWinner
from roundbook.domain.commands.penalties import AdjustScore
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import CancelMatch, PublishRound
from roundbook.domain.model.messages import Command
from roundbook.domain.model.numbers import POINT
from roundbook.domain.model.people import ByeWorth
from roundbook.domain.sports.chess.sport import UNRATED
from roundbook.service.formats.repairs import fault
from roundbook.service.formats.trf import inference
from roundbook.service.formats.trf.report import Player, Report, Scheme

WORTHS: dict[str, ByeWorth] = {"F": "full", "U": "free", "H": "half", "Z": "zero"}
SCORES = {"1": "1", "W": "1", "=": "1/2", "D": "1/2", "0": "0", "L": "0"}
MOST_KEPT_APART = 20_000


class Playing:
    """Goes through a mended report in the order in which things happened."""

    def __init__(self, report: Report, round_robin: bool) -> None:
        self.report, self.paired, self.round_robin = report, report.paired_rounds(), round_robin
        self.players = [player for _, player in sorted(report.players.items())]
        self.absent = {(at, number) for at, numbers in report.notes.absent.items() for number in numbers}
        self.left = {player.number: self._left_after(player) for player in self.players}
        self.scores = Counter[int]()
        self.winners: list[Command] = []

    def steps(self) -> Iterator[list[Command]]:
        yield [*map(self.entry, self.players), *self._kept_apart(), *self._adjustments(0), *self._withdrawals(0)]
        for number in range(1, self.paired + 1):
            yield from self._round(number)

    def optional(self) -> Iterator[Command]:
        """What follows `steps`. The rules may refuse one of these, and the games should still be imported."""
        yield from self.winners
        for number in range(self.paired + 1, max(len(player.cells) for player in self.players) + 1):
            yield from self._byes(number)
        for kind, order in self.report.notes.orders:
            yield (DrawLots if kind == "lots" else RecordPlayoff)(tuple(map(str, order)))

    def entry(self, player: Player) -> Command:
        return Enter(
            entrant=str(player.number),
            name=player.name,
            rating=player.rating,
            title=player.title,
            federation=player.federation,
            sex=player.sex,
            born=player.born,
            member_id=player.fide_id,
        )

    def play(self, white: Player, number: int, match_id: str) -> tuple[list[Command], bool]:
        """The commands that record a game, and whether they finish it."""
        result = result_of(self.report, white, number)
        return [RecordResult(match_id, result)] if result else [], bool(result)

    def earned(self, player: Player, number: int) -> int:
        return (self.report.scheme or Scheme()).worth(player.cell(number).result)

    def has_begun(self, number: int) -> bool:
        return any(player.cell(number).result for player in self.players if player.cell(number).opponent)

    def _round(self, number: int) -> Iterator[list[Command]]:
        whites = sorted(
            (each for each in self.players if each.cell(number).colour == "w" and each.cell(number).opponent),
            key=lambda each: self._board(each, number),
        )
        games = [(str(white.number), str(white.cell(number).opponent)) for white in whites]
        free = [(str(player.number),) for player in self.players if self._is_free(player, number)]
        if games or free:
            yield [*self._byes(number), PairRound(matches=(*games, *free), force=True), PublishRound()]
        else:
            yield [*self._empty_round(number), *self._byes(number)]
        for board, white in enumerate(whites, 1):
            commands, finished = self.play(white, number, f"{number}.{board}")
            yield commands
            if finished:
                named = {white.number, white.cell(number).opponent} & {*self.report.notes.winners.get(number, ())}
                self.winners += [DeclareWinner(f"{number}.{board}", str(winner)) for winner in named]
            else:
                yield self._put_off(white, number, f"{number}.{board}")
        yield [*self._adjustments(number), *self._withdrawals(number)]
        for player in self.players:
            self.scores[player.number] += self.earned(player, number)

    def _empty_round(self, number: int) -> list[Command]:
        """A round cannot be published empty, so one that was called off gets a bye that is then cancelled."""
        present = [player for player, left in self.left.items() if left is None or number <= left]
        if not present:
            raise fault(self.players[0].line, f"nobody is paired in round {number}. Take that round's columns out.")
        self.report.repairs.add(None, f"Nobody is paired in round {number}.")
        return [PairRound(matches=((str(present[0]),),), force=True), PublishRound(), CancelMatch(f"{number}.1")]

    def _put_off(self, white: Player, number: int, match: str) -> list[Command]:
        """What makes a game without a result stand as it should."""
        noted = self.report.notes.unfinished.get(number, {}).get(white.number)
        status = noted or inference.status_without_result(number, self.paired, self.round_robin)
        if status == "postponed" and not noted:
            self.report.repairs.add(white.line, "a game of an earlier round has no result, and stands as postponed.")
        return [] if status == "pending" else [Postpone(match) if status == "postponed" else Adjourn(match)]

    def _board(self, white: Player, number: int) -> tuple[int, ...]:
        """A TRF gives no boards, so they follow FIDE's order: the higher score, the sum, the better start number."""
        pair = (white.number, white.cell(number).opponent)
        scores = [self.scores[each] for each in pair]
        leader = min(pair, key=lambda each: (-self.scores[each], each))
        return (min(pair),) if self.round_robin else (-max(scores), -sum(scores), leader)

    def _is_free(self, player: Player, number: int) -> bool:
        """Whether the pairing left the player without a game: with its bye, or with a round robin's rest."""
        is_free = player.cell(number).result == ("Z" if self.round_robin else "U")
        return is_free and number <= self.paired and self._is_here(player, number)

    def _is_here(self, player: Player, number: int) -> bool:
        left = self.left[player.number]
        is_absent = (number, player.number) in self.absent and player.cell(number).result == "Z"
        return (left is None or number <= left) and not is_absent

    def _byes(self, number: int) -> Iterator[Command]:
        for player in self.players:
            cell = player.cell(number)
            is_bye = cell.written and cell.result in WORTHS
            if is_bye and self._is_here(player, number) and not self._is_free(player, number):
                yield RequestBye(str(player.number), number, WORTHS[cell.result])

    def _left_after(self, player: Player) -> int | None:
        """The round after which the player is withdrawn. Only one who has not withdrawn can be paired by hand."""
        if player.number in self.report.notes.withdrawn:
            noted = self.report.notes.withdrawn[player.number]
            return None if noted is None else min(max(noted, inference.last_round_present(player)), self.paired)
        left = inference.withdrawn_after(self.report, player, self.paired, self.round_robin)
        rounds = self.report.rounds or 0
        if left is not None and self.paired < rounds and not inference.absent_to_the_end(player, rounds):
            self.report.repairs.add(
                player.line, "a player who has stopped playing was withdrawn, and can be reinstated."
            )
        return left

    def _withdrawals(self, number: int) -> list[Command]:
        return [Withdraw(str(player)) for player, left in self.left.items() if left == number]

    def _adjustments(self, number: int) -> list[Command]:
        return [
            AdjustScore(str(player), span.points / POINT, "As in the imported report.")
            for span in self.report.adjustments
            if span.points and min(span.first_round, self.paired) == number
            for player in span.players
        ]

    def _kept_apart(self) -> list[Command]:
        pairs: set[tuple[int, int]] = set()
        for span in self.report.forbidden:
            if span.last_round <= self.paired:
                continue
            if span.first_round > self.paired + 1 or span.last_round < (self.report.rounds or 0):
                self.report.repairs.add(span.line, "players who may not meet in some rounds are kept apart in all.")
            players = sorted(set(span.players))
            if len(pairs) + len(players) ** 2 // 2 > MOST_KEPT_APART:
                raise fault(span.line, f"more than {MOST_KEPT_APART:,} pairs are forbidden. Forbid fewer.")
            pairs.update(combinations(players, 2))
        return [KeepApart((str(first), str(second))) for first, second in sorted(pairs)]


def result_of(report: Report, white: Player, number: int) -> str:
    first = white.cell(number).result
    second = report.players[white.cell(number).opponent].cell(number).result
    if first not in SCORES:
        return first + second
    return f"{SCORES[first]}-{SCORES[second]}{UNRATED if first.isalpha() else ''}"
