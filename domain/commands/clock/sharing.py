"""One clock for several sections. Each keeps its own deadlines, and a command to one of them goes to all."""

from contextlib import suppress
from typing import ClassVar

from roundbook.domain.model.messages import Command, Context, Placed
from roundbook.domain.model.refusal import Forbidden, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament


def sharing_with(tournament: Tournament, state: Section) -> list[Section]:
    """The other sections that are on this one's clock."""
    everyone = tournament.sections.values() if state.rules.general.shared_clock else ()
    return [each for each in everyone if each.id != state.id and each.rules.general.shared_clock and not each.finished]


class SharedClockCommand(Command, frozen=True):
    """It must fit the section that it names. Another that it does not fit, as when its play is over, is skipped."""

    needs_a_round: ClassVar[bool] = False
    """Whether to leave out the sections that have not begun."""

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        state = tournament.section(self.section)
        others = [each for each in sharing_with(tournament, state) if each.rounds or not self.needs_a_round]
        if others and context.section:
            detail = f"{state.title} shares its clock with {others[0].title}, and this link is for one section only."
            raise Forbidden("other_section", f"{detail} Ask a director of the whole tournament.", "section")
        planned = [(state.id, event) for event in self.decide(state, context)]
        for each in others:
            with suppress(Refused):
                planned += [(each.id, event) for event in self.decide(each, context)]
        return planned
