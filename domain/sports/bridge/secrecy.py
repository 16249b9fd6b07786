"""What players may not know yet.

A line goes through three stages. While its comparison is incomplete it is *withheld*, and counts for nothing. Then
it counts, but is *sealed* until everyone due to play that board has done so. After that it is open. The lines of a
match, or of a half, open together: its total less the other boards would give away the last one.
"""

import operator
from collections.abc import Callable, Sequence

from msgspec.structs import replace
from rpds import HashTrieMap

from roundbook.domain.model.bracket import BYE
from roundbook.domain.model.match_map import RoundMatches
from roundbook.domain.model.matches import FORFEITS, Match, Round
from roundbook.domain.model.messages import Event
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.progress import match_at, resolver
from roundbook.domain.sports.bridge.play import Deal, Play, missing, play_of, records_of, sessions, slots
from roundbook.domain.sports.bridge.recent import Recent

Counting = Callable[[Section, Round], dict[str, set[int]]]


class Secret(Event, frozen=True):
    """An event that tells of a board or a score, and so knows when it may be read."""

    def is_open(self, seen: Section) -> bool:
        """Whether it adds nothing to the state that players see."""
        raise NotImplementedError


_recent: Recent[Section] = Recent(operator.is_)


def concealed(state: Section, counting: Counting, boards_to_come: Callable[[Section], set[int]]) -> Section:
    """The state as players may know it: the very same object if nothing needs hiding."""
    return _recent.get(state, lambda: _conceal(state, counting, boards_to_come(state)))


def _conceal(state: Section, counting: Counting, to_come: set[int]) -> Section:
    session_of = sessions(state)
    dealt: set[Deal] = set()
    due = {(session_of[-1], board) for board in to_come} if session_of else set()
    in_rounds = state.by_round(_boards_in)
    for (boards, owed), session in zip(in_rounds, session_of, strict=True):
        dealt.update((session, board) for board in boards)
        due.update((session, board) for board in owed)
    due.update(_open_to_bracket(state, dealt), due_elsewhere(state))
    if records_of(state).held and not state.finished:
        due.update(deal for deal in dealt if deal[0] == session_of[-1])

    as_seen, seen = state.keeping(_round_as_seen), {}
    for played, session, (boards, _) in zip(state.rounds, session_of, in_rounds, strict=True):
        unplayed = {board for board in boards if (session, board) in due}
        seen[played.number] = as_seen(played.number, played, state.matches.of_round(played.number), counting, unplayed)
    # A round that was cancelled is listed no more, but its matches are still there.
    dropped = [each for own in state.matches.after_round(len(state.rounds)) for each in _wiped(own)]
    matches = state.matches.with_rounds(seen).update(dropped)

    records = records_of(state)
    deals = {deal: hands for deal, hands in records.deals.items() if deal in dealt and deal not in due}
    if len(deals) < len(records.deals):
        state = replace(state, records=replace(records, deals=HashTrieMap(deals)))
    return state if matches is state.matches else replace(state, matches=matches)


def due_elsewhere(state: Section) -> set[Deal]:
    """The deals whose hands another section has too, and does not show yet."""
    hidden: set[str] = set()
    for other in state.alongside:
        shown = records_of(other.rules.sport.secrecy.conceal(other)).deals
        hidden.update(hands for deal, hands in records_of(other).deals.items() if deal not in shown)
    return {deal for deal, hands in records_of(state).deals.items() if hands in hidden} if hidden else set()


def _boards_in(state: Section, played: Round, matches: Sequence[Match]) -> tuple[set[int], set[int]]:
    """A round's boards, and those of them for which a line is still owed."""
    of_each = state.for_each(_boards_of, [matches], key=played.number)
    boards, owed = (set[int]().union(*map(operator.itemgetter(at), of_each)) for at in (0, 1))
    return boards, owed


def _boards_of(_state: Section, match: Match) -> tuple[list[int], list[int]]:
    boards = [board for sitting in match.sittings for board in sitting.boards]
    return boards, [board for sitting in match.sittings for board in missing(match, sitting)]


def _round_as_seen(
    state: Section, played: Round, own: RoundMatches, counting: Counting, unplayed: set[int]
) -> RoundMatches:
    listed, counted = own.listed(played.matches), counting(state, played)
    columns = listed, list(map(counted.get, played.matches))
    seen = tuple(state.for_each(_match_as_seen, columns, played, unplayed, key=played.number))
    if len(listed) == len(own.by_id):
        return own if seen == listed else RoundMatches(dict(zip(played.matches, seen, strict=True)))
    return own.update({match.id: match for match in (*seen, *_wiped(own))})


def _wiped(own: RoundMatches) -> list[Match]:
    """A round's cancelled matches, without what had been entered in them."""
    cancelled = (match for match in own.by_id.values() if match.status == "cancelled" and match.play is not None)
    return [replace(match, play=None, result=None, reports=()) for match in cancelled]


def _open_to_bracket(state: Section, dealt: set[Deal]) -> set[Deal]:
    """The deals that a match may yet be given: one that has still to open, or one that could need extra boards."""
    if state.bracket is None:
        return set()
    known, due = resolver(state), set[Deal]()
    for node in known.graph.nodes:
        match = match_at(state, node)
        if match.open if match else BYE not in known.sides(node):
            own = {board for sitting in match.sittings for board in sitting.boards} if match else set()
            due.update(deal for deal in dealt if deal[0] == node.round and deal[1] not in own)
    return due


def _match_as_seen(_state: Section, played: Round, unplayed: set[int], match: Match, segments: set[int]) -> Match:
    if any(report.line for report in match.reports):
        match = replace(match, reports=tuple(report for report in match.reports if not report.line))
    play = play_of(match)
    entered = [(sitting, slot) for sitting, slot in slots(match) if slot in play.lines]
    withheld = frozenset(slot for sitting, slot in entered if sitting.segment not in segments)
    if not segments:
        hidden = Play(
            withheld=withheld,
            turned=play.turned,
            adjustments=play.adjustments,
            carry_over=play.carry_over,
            extra=play.extra,
        )
        if match.group is not None and match.result is not None and match.result not in FORFEITS:
            # The other matches of its triple are still being played.
            everything = frozenset(slot for _, slot in slots(match))
            hidden = replace(hidden, withheld=everything)
            return replace(match, status="pending", result=None, position=played.position, play=hidden)
        if not withheld and play.stated is None:
            return match
        return replace(match, play=replace(hidden, result=play.result))
    waiting = segments & {each.segment for each in match.sittings if not unplayed.isdisjoint(each.boards)}
    sealed = {slot: play.lines[slot] for sitting, slot in entered if sitting.segment in waiting}
    if not sealed and not withheld:
        return match
    lines = {slot: line for slot, line in play.lines.items() if slot not in sealed and slot not in withheld}
    return replace(match, play=replace(play, lines=lines, sealed=sealed, withheld=withheld))


def gives_away(event: Event, seen: Section) -> bool:
    """Whether an event would tell a player more than `seen` does."""
    if isinstance(event, Secret):
        return not event.is_open(seen)
    match = seen.matches.get(event.about_match() or "")
    return match is not None and match.group is not None and match.open
