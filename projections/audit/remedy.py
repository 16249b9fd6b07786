"""Which events carried out an upheld dispute's decision, among all that happened meanwhile."""

import re
from collections.abc import Iterator, Sequence

from roundbook.domain.commands.disputes import DisputeDecided, DisputeLodged
from roundbook.domain.history import History
from roundbook.domain.model.messages import Event, Recorded, Retraction
from roundbook.domain.model.replay import request_at
from roundbook.domain.model.rulings import Dispute
from roundbook.domain.model.section import Section

_CORRECTIONS = {
    "result_corrected",
    "result_voided",
    "board_corrected",
    "board_cleared",
    "board_fouled",
    "match_adjusted",
    "vps_stated",
}
_FIRST_ENTRIES = {"result_recorded", "forfeit_recorded", "board_recorded"}


def is_correction(event: Event) -> bool:
    """Whether an event changes what had been entered for a match."""
    return event.__struct_config__.tag in _CORRECTIONS


def remedy(history: History, dispute: Dispute) -> Iterator[Recorded]:
    """These are the events sent with the decision, those whose reason begins `Dispute 3:`, and corrections of the
    disputed match while the dispute was open. If there were none by the decision, the match's next correction counts.
    """
    if dispute.decided_at is None or dispute.status != "upheld":
        return
    state, found, emptied = history.state, False, set[object]()
    lodged_again = (each.position for each in state.disputes if each.match == dispute.match)
    superseded = min((each for each in lodged_again if each > dispute.decided_at), default=state.position)
    for batch in _requests_after(history, dispute.position):
        decided = [state.disputes[each.event.dispute - 1] for each in batch if isinstance(each.event, DisputeDecided)]
        first = batch[0].stamp.position
        awaited = first < dispute.decided_at or (not found and first <= superseded)
        for each in batch:
            event, kind = each.event, each.event.__struct_config__.tag
            on_match = dispute.match is not None and event.about_match() == dispute.match
            slot = getattr(event, "table", None), getattr(event, "board", None)
            if isinstance(event, DisputeDecided | DisputeLodged):
                own = False
            elif named := _dispute_named(event):
                own = named == dispute.number
            elif decided:
                own = dispute in decided and _sent_for(state, event, dispute, decided)
            else:
                own = on_match and ((is_correction(event) and awaited) or (kind in _FIRST_ENTRIES and slot in emptied))
            if own:
                found = True
                if kind in ("result_voided", "board_cleared"):
                    emptied.add(slot)
                elif on_match:
                    emptied.discard(slot)
                yield each


def _requests_after(history: History, position: int) -> Iterator[list[Recorded]]:
    """For each later request, its events in this section, unless they have been taken back."""
    log, undone = history.recorded, history.tournament.undone
    while position < len(log):
        last = request_at(log, position + 1)[-1]
        own = [each for each in log[position:last] if each.section == history.section]
        if own and last not in undone and not isinstance(own[0].event, Retraction):
            yield own
        position = last


def _dispute_named(event: Event) -> int | None:
    details = getattr(event, "details", None)
    reason = getattr(details, "text", None) or getattr(details, "reason", None) or ""
    named = re.match(r"Dispute ([0-9]{1,7}):", reason)
    return int(named[1]) if named else None


def _sent_for(state: Section, event: Event, dispute: Dispute, decided: Sequence[Dispute]) -> bool:
    """Whether an event in the decision's batch is its own, and not another decision's or another table's result."""

    def concerns(each: Dispute) -> bool:
        if each.match and event.about_match():
            return each.match == event.about_match()
        return not set(each.entrants).isdisjoint(event.about_entrants(state))

    return concerns(dispute) or not (event.__struct_config__.tag in _FIRST_ENTRIES or any(map(concerns, decided)))
