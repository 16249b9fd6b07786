"""Changing a knockout's draft by hand, line by line. `swap` does the same for two entrants."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.drafting import check_available, present_draft
from roundbook.domain.commands.tables import with_tables
from roundbook.domain.model.bracket import BYE
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId

Line = Annotated[int, Meta(ge=1, le=1024, description="A line of the draw, counted from 1 at the top.")]

_CHANGED = phrase("hand.changed", "Changed by hand.")


def index_of(line: int, lines: tuple[int, ...]) -> int:
    if line > len(lines):
        raise Refused("no_such_line", f"The draw has {len(lines)} lines. Choose one of them.", "line")
    return line - 1


class MoveToLine(Command, frozen=True, tag="move_to_line"):
    """Put an entrant on a line of a knockout's draft. The entrant or the bye that was there takes their old line.

    Someone who was not in the draft replaces it. With `entrant` null, the line becomes a bye.
    """

    entrant: EntrantId | None
    line: Line

    def decide(self, state: Section, context: Context) -> list[Event]:
        if not state.rules.pairing.graph(2):
            raise Refused("no_bracket", "Only a knockout's draw has lines. Use `swap`.")
        draft = present_draft(state)
        state.rules.pairing.check_lines(draft.draw)
        number = BYE if self.entrant is None else state.entrant(self.entrant).number
        old = draft.draw.lines()
        lines, to = list(old), index_of(self.line, old)
        if old[to] == number:
            return []
        if number != BYE and number in old:
            lines[old.index(number)] = old[to]
        elif number != BYE:
            check_available(state, (number,), draft.round, "Undo that before putting them in the draft.")
        lines[to] = number
        fixtures = []
        for at, fixture in zip(range(0, len(lines), 2), draft.draw.fixtures, strict=True):
            pair = lines[at], lines[at + 1]
            if pair == (BYE, BYE):
                detail = f"Lines {at + 1} and {at + 2} would both be byes. Move someone there first, or draw again."
                raise Refused("bad_pairing", detail, "line")
            fixtures.append(fixture if pair == old[at : at + 2] else Fixture.on_lines(pair, _CHANGED))
        draw = state.rules.sport.seating.arrange(state, draft.round, replace(draft.draw, fixtures=tuple(fixtures)))
        return [DraftLineChanged(self.line, with_tables(state, draw))]


class DraftLineChanged(Event, frozen=True, tag="draft_line_changed"):
    line: int
    draw: Draw

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, draft=state.draft and replace(state.draft, draw=self.draw))

    def sentence(self, state: Section) -> str:
        number = self.draw.lines()[self.line - 1]
        return f"{'A bye' if number == BYE else state.name_of(number)} was put on line {self.line} of the draft."
