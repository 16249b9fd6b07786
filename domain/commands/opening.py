"""In a bracket nobody waits for a round: after each command, matches open and close to fit the results so far."""

import heapq
import itertools
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from roundbook.domain.commands.rounds import MatchCancelled
from roundbook.domain.commands.tables import MatchMoved
from roundbook.domain.model.bracket import BYE, Graph, Node, Resolver, Slot
from roundbook.domain.model.changes import Change
from roundbook.domain.model.draw import Fixture
from roundbook.domain.model.matches import FORFEITS, Match, Round
from roundbook.domain.model.messages import Event, Stamp
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.progress import drawn_in, match_at, resolver, with_stage_format

_WALKOVER_GIVEN = phrase("event.walkover", "A walkover was given in {0}.")
_NEXT = phrase("event.next_match", "Next is {0}.")

_WALKOVER = phrase("bracket.opened.walkover", "A walkover, since a side has withdrawn.")
_WON = phrase("bracket.opened.won", "{0:name} won match {1}.")
_LOST = phrase("bracket.opened.lost", "{0:name} lost match {1}.")
_UNOPPOSED = phrase("bracket.opened.unopposed", "{0:name} came through on a bye.")
_ON_LINE = phrase("bracket.opened.line", "{0:name} is on line {1}.")


class MatchOpened(Event, frozen=True, tag="match_opened"):
    match: str
    round: int
    fixture: Fixture
    fed_by: tuple[str, ...] = ()
    """The matches whose results brought these sides here."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        rounds, number = list(state.rounds), int(self.match.partition(".")[2])
        while len(rounds) < self.round:
            rounds.append(
                Round(number=len(rounds) + 1, matches=(), position=stamp.position, paired_at=rounds[0].paired_at)
            )
        played = rounds[self.round - 1]
        rounds[self.round - 1] = replace(played, matches=(*played.matches, self.match))
        issued = state.issued.insert(self.round, max(number, state.issued.get(self.round, 0)))
        state = replace(state, rounds=tuple(rounds), issued=issued)
        return state.with_match(with_stage_format(state, Match.of(self.fixture, self.round, number, stamp.position)))

    def sentence(self, state: Section) -> Words:
        return (_WALKOVER_GIVEN if self.fixture.result else _NEXT)(state.match_words(state.matches[self.match]))

    def depends_on(self, change: Change) -> bool:
        moved = not change.matches.isdisjoint(self.fed_by) or not change.entrants.isdisjoint(self.fixture.sides)
        return moved or super().depends_on(change)


class MatchClosed(MatchCancelled, frozen=True, tag="match_closed"):
    """Its sides are no longer those that the draw gives. Its id is used again when it opens anew."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        state = super().apply(state, stamp)
        kept = max((played.number for played in state.rounds if played.matches), default=1)
        return replace(state, rounds=state.rounds[:kept])

    def sentence(self, state: Section) -> str:
        match = state.matches[self.match]
        stop = " If it has begun, stop it." if match.table and not match.result else ""
        return f"The draw no longer gives {state.title_of(match)}.{stop}"


def bracket_moves(before: Section, state: Section, events: Sequence[Event]) -> list[Event]:
    """The events that bring a bracket up to date. After a result, only the nodes that it feeds are looked at.

    Nodes are mended in the graph's order, so the matches that feed one are already right when its turn comes.
    """
    if before.rounds and before.rules is not state.rules:
        _check_same_places(before, state)
    if state.bracket is None:
        return []
    touched = [event.about_match() for event in events]
    known = resolver(state, trusting=True)
    graph, due = known.graph, _due(before, state, known.graph, touched)
    moves: list[Event] = []
    seen = set(due)
    # A bye that flowed on can only have gone if a result was changed, which the first result of a match never does.
    first_results = all(_was_pending(before, match) for match in touched)
    earlier = resolver(before, trusting=True) if len(due) < len(graph.nodes) and not first_results else None
    while due:
        node = graph.nodes[heapq.heappop(due)]
        changes = list(_moves_at(state, known, node))
        for event in changes:
            state = event.apply(state, Stamp(state.position + 1, state.time, ""))
        moves += changes
        # A match that opens without a result sends nobody on, so it changes nothing that is known of other nodes.
        if sends_on := any(not isinstance(event, MatchOpened) or event.fixture.result for event in changes):
            known = resolver(state, trusting=True)
        if sends_on or BYE in known.sides(node) or (earlier and BYE in earlier.sides(node)):
            for index in {fed.index for fed in graph.feeds[node.index]} - seen:
                seen.add(index)
                heapq.heappush(due, index)
    if state.courts:
        return moves
    for match_id in () if first_results else filter(None, dict.fromkeys(touched)):
        if moved := _made_way(before, state, match_id):
            moves.append(moved)
            state = moved.apply(state, Stamp(state.position + 1, state.time, ""))
    return [*moves, *_calls(state)]


def _was_pending(before: Section, match_id: str | None) -> bool:
    was = before.matches.get(match_id or "")
    return was is not None and was.status == "pending"


def _due(before: Section, state: Section, graph: Graph, touched: Sequence[str | None]) -> list[int]:
    """The nodes to look at first, in order. An event that is not about one match may have changed any of them."""
    due = set()
    for match_id in touched:
        if not match_id or state.bracket is None:
            return list(range(len(graph.nodes)))
        node = graph.at[state.bracket.place_of(match_id)]
        due.update([fed.index for fed in graph.feeds[node.index]])
        # A match that has just had its first result stays as it is.
        if not _was_pending(before, match_id) or state.matches[match_id].result is None:
            due.add(node.index)
    return sorted(due)


def _made_way(before: Section, state: Section, match_id: str) -> Event | None:
    """A match that is open again gives up its old table if another has taken that meanwhile."""
    was, match = before.matches.get(match_id), state.matches.get(match_id)
    if not (was and match and match.table) or was.status == "pending" or match.status != "pending" or match.sittings:
        return None
    if all(holder.id == match.id for holder in state.bracket_matches_at(match.table)):
        return None
    return MatchMoved(match.id, _free_table(state, match.sides, [], None))


def _check_same_places(before: Section, after: Section) -> None:
    """The shape may change during play, as when a match for third place is added, if every match keeps its place."""
    if before.bracket is None:
        if after.rules.pairing.graph(2):
            detail = "A knockout cannot begin after other rounds. Add a section for it, and let entrants qualify."
            raise Conflict("play_has_begun", detail, "rules.pairing")
        return
    (drawn, old), new = drawn_in(before), after.rules.pairing.graph(len(before.bracket.lines))
    for played in before.rounds:
        for match in before.matches_of(played):
            was, now = old.at[drawn.place_of(match.id)], new and new.at.get(drawn.place_of(match.id))
            if not now or (was.flight, was.stage) != (now.flight, now.stage):
                detail = f"Under these rules the draw has no place for {before.title_of(match)}."
                raise Conflict("play_has_begun", f"{detail} Cancel the draw first, or keep its shape.", "rules")


def _moves_at(state: Section, known: Resolver, node: Node) -> Iterator[Event]:
    pair, match = known.sides(node), match_at(state, node)
    sides = tuple(filter(None, pair))
    wanted = len(sides) == 2 or (node.round == 1 and len(sides) == 1)
    if match is None and not wanted:
        return
    walkover = "".join("-" if state.entrants[side].withdrawn else "+" for side in sides)
    result = walkover if walkover in FORFEITS else None
    if match is not None:
        given = match.reason == _WALKOVER and match.result in FORFEITS
        begun = not given and (match.result is not None or match.begun)
        fits = _still_away(state, match) if given else result is None
        if wanted and set(sides) == set(match.sides) and (begun or fits):
            return
        if begun:
            what = f"has the result {match.result}" if match.result else "has begun"
            detail = f"That changes who plays in {state.title_of(match)}, which {what}. Take that result back first."
            raise Conflict("later_match_played", detail, "match")
        yield MatchClosed(match.id)
    if wanted:
        sources = (_came_from(state, known.graph, node.slots[at], side) for at, side in enumerate(pair) if side)
        reason = _WALKOVER if result else sentences(*sources)
        fixture = Fixture(sides, rest=len(sides) == 1, result=result, reason=reason)
        fed_by = tuple(dict.fromkeys(_feeders(state, known, node)))
        if len(sides) == 2 and not result:
            played = Round(number=node.round, matches=(), position=state.position, paired_at=state.position)
            fixture = state.sport_in(node.round, state.rules.pairing.format_at(known.graph, node)).seating.arrange_late(
                state, played, fixture
            )
            if fixture.table is None and not state.courts:
                fixture = replace(
                    fixture, table=_free_table(state, sides, [*([match.id] if match else []), *fed_by], match)
                )
        yield MatchOpened(drawn_in(state)[0].match_id(node), node.round, fixture, fed_by)


def _still_away(state: Section, walkover: Match) -> bool:
    """Whether someone who gave a walkover by withdrawing has not come back."""
    came = FORFEITS[walkover.result or ""]
    return any(state.entrants[side].withdrawn for side, there in zip(walkover.sides, came, strict=True) if not there)


def _came_from(state: Section, graph: Graph, slot: Slot, side: int) -> Words:
    if slot.kind == "line":
        return _ON_LINE(side, slot.index + 1)
    source = match_at(state, graph.nodes[slot.index])
    if source is None or source.status == "bye":
        return _UNOPPOSED(side)
    return (_WON if slot.kind == "winner" else _LOST)(side, source.id)


def _feeders(state: Section, known: Resolver, node: Node) -> Iterator[str]:
    """The nearest matches on the way to a node, looking through those that a bye made needless."""
    for source in known.graph.fed_by[node.index]:
        if match := match_at(state, source):
            yield match.id
        else:
            yield from _feeders(state, known, source)


def _is_free(state: Section, table: int, closing: Match | None = None) -> bool:
    return all(holder is closing for holder in state.bracket_matches_at(table))


def _free_table(state: Section, sides: Sequence[int], left: Sequence[str], closing: Match | None) -> int | None:
    """A fixed table, or else one that the sides have just left. Listed courts are given out in turn by `_calls`."""
    general = state.rules.general
    choices: Iterator[int | None] = (state.entrants[side].table for side in sides)
    if general.assign_tables and not general.courts:
        choices = itertools.chain(
            choices, (state.matches[match].table for match in left), itertools.count(general.first_table)
        )
    return next((table for table in choices if table and _is_free(state, table, closing)), None)


def _calls(state: Section) -> Iterator[Event]:
    """Each free court takes the first match that waits for one."""
    general = state.rules.general
    if general.assign_tables and (free := [n for n in range(1, len(general.courts) + 1) if _is_free(state, n)]):
        waiting = (match for match in state.open_matches() if match.status == "pending" and match.table is None)
        yield from (MatchMoved(match.id, table) for table, match in zip(free, waiting, strict=False))
