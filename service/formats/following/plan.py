"""The commands that bring a section into step with a file, each tried as it is added."""

from collections import Counter
from collections.abc import Container

from msgspec import Struct

from roundbook.domain import engine
from roundbook.domain.model.messages import Command, Context
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.play import play_of
from roundbook.service.formats.base import within_bounds

CHANGED = "Changed in the file."
GONE = "No longer in the file."


class Referral(Struct, frozen=True):
    """Something in the file that only the director can settle. It lapses once the result that it is about changes."""

    text: str
    match: str | None = None
    line: tuple[int, int] | None = None
    seen: int = 0
    """The position of that result when the file was read, or 0 if there was none."""

    def stands(self, state: Section) -> bool:
        return self.match is None or result_position(state, self.match, self.line) == self.seen


def result_position(state: Section, match_id: str, slot: tuple[int, int] | None) -> int:
    match = state.matches.get(match_id)
    if match and slot:
        return line.position if (line := play_of(match).lines.get(slot)) else 0
    return match.position if match and match.result else 0


class Plan:
    """`state` is the section after the commands so far, and `wanted` is the section that the file imports as."""

    def __init__(
        self, state: Section, wanted: Section, context: Context, by_hand: Container[int], ruled_on: Container[int]
    ) -> None:
        self.state, self.wanted, self._context = state, wanted, context
        self.by_hand = by_hand
        """The positions of what officials have done since the following began. The file overwrites none of it."""
        self.ruled_on = ruled_on
        """The entrants whom officials have since withdrawn, or whose place they have ruled on."""
        self.commands: list[Command] = []
        self.numbers: dict[int, int] = {}
        """Our start number for each of the file's."""
        self.lost = Counter[str]()
        """How many entrants, pairings and results the commands remove or replace."""
        self.referrals: list[Referral] = []

    def do(self, *commands: Command) -> None:
        for command in commands:
            outcome = engine.execute_in(self.state, [within_bounds(command)], self._context)
            if outcome.recorded:
                self.state = outcome.state
                self.commands.append(command)

    def attempt(self, command: Command, what: str) -> bool:
        """For a change that results should not have to wait for. If it is refused, the director is told."""
        try:
            self.do(command)
        except Refused as refusal:
            self.refer(f"{what} {refusal.detail}")
            return False
        return True

    def refer(self, text: str, match: str | None = None, line: tuple[int, int] | None = None) -> None:
        self.referrals.append(Referral(text, match, line, result_position(self.state, match, line) if match else 0))

    def ours(self, numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.numbers[each] for each in numbers)

    def id_of(self, number: int) -> str:
        """Our id for one of the file's start numbers."""
        return self.state.id_of(self.numbers[number])
