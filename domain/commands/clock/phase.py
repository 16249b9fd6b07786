"""What the clock is doing at a given moment. Running out of time changes the phase, and nothing else."""

from typing import Literal

from roundbook.domain.model.in_play import current_clock, current_round
from roundbook.domain.model.section import Section

Phase = Literal["idle", "running", "paused", "overtime", "break"]


def phase(state: Section, now: int) -> Phase:
    clock = current_clock(state)
    if in_break(state):
        return "break"
    if clock.starts_at is None or clock.waiting(now) or play_is_over(state):
        return "idle"
    if clock.paused_at is not None:
        return "paused"
    return "running" if now < clock.ends_at else "overtime"


def in_break(state: Section) -> bool:
    played = current_round(state)
    return played is not None and played.in_break and not state.finished


def play_is_over(state: Section) -> bool:
    """Whether no table of the current round is still playing. The clock comes back if a result is voided."""
    played = current_round(state)
    if state.finished or played is None:
        return state.finished
    return not any(state.matches[match].status == "pending" for match in reversed(played.matches))
