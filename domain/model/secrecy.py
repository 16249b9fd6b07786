"""What a sport keeps from its players while they play."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roundbook.domain.model.messages import Event
    from roundbook.domain.model.section import Section


class Secrecy:
    """As it stands, nothing is hidden. Bridge overrides it, since others have yet to play the same boards."""

    __slots__ = ()

    def conceal(self, state: Section) -> Section:
        """The state without what players may not know yet."""
        return state

    def hides(self, state: Section, event: Event) -> bool:
        """Whether an earlier event gives away something that `conceal(state)` keeps back."""
        return False
