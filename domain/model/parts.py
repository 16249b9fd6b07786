"""A match in parts: a mini-match's games, a team's boards, a tie's rubbers or a bridge match's segments.

A sport whose `parts` is a `PartsPlan` (`domain/model/parts.py`) divides its matches. `Match.parts` holds only what
was recorded. The plan's `parts_of` adds the rules: which parts there are, who is first, which are `due`, and what
each `won`. `settled` then gives the match its result, so the commands in `domain/commands/parts.py`, `PartView` and
the pages serve every plan. In `ChessMatches` parts follow each other; in `racket/ties.py` they are all due at once
and have their own `players`. A line-up waits in `Section.line_ups`, which only its own view reads, and publishing
copies it into the parts. On shared courts `Match.turn(part)` gives a rubber as the queue sees it. Ask `Match.begun`
whether anything has been entered.
"""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.matches import FORFEITS, LineUp, Match, PartRecord
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.working import Term

if TYPE_CHECKING:
    from random import Random

    from roundbook.domain.model.cards import Entry
    from roundbook.domain.model.people import Entrant
    from roundbook.domain.model.section import Section

_STAGED = phrase("part.staged", "{0} ({1})")
_PLAYED = phrase("part.played", "{0}: {1:name} v {2:name}, {3}.")
_PLAYED_BY = phrase("part.played_by", "{0}: {4} ({1:name}) v {5} ({2:name}), {3}.")


class Part(Struct, frozen=True, kw_only=True):
    """One part as it stands: what the rules say of it, together with what has been recorded."""

    number: int
    title: Words
    stage: Words = ""
    """What it shares with its neighbours, such as a time control."""
    first: int | None = 0
    """The side of the match that is named first in it, as White is. It is `None` until that has been settled."""
    result: str | None = None
    """In the part's own order, as its score sheet has it."""
    won: tuple[Exact, Exact] | None = None
    """What it adds to each side's total, in hundredths and in the match's order."""
    due: bool = False
    """Whether it can take a result now."""
    players: tuple[tuple[int, ...], ...] = ()
    """For each side of the match, indexes in its squad. It is empty where the entrants themselves play."""
    table: int | None = None
    """Its own table or court. Without one it is played at the match's."""
    note: Words = ""
    position: int = 0
    """The event behind its result."""

    @property
    def full_title(self) -> Words:
        return _STAGED(self.title, self.stage) if self.stage else self.title

    @property
    def order(self) -> tuple[int, int]:
        """The match's sides as this part names them."""
        return (1, 0) if self.first else (0, 1)


class PartsPlan:
    """How a sport divides a match. The match's result follows from its parts, unless it is forfeited as a whole."""

    __slots__ = ()
    sides_change: ClassVar[bool] = False
    """Whether a director may say who is named first in a part."""
    own_courts: ClassVar[bool] = False
    """Whether each part takes a turn of its own on shared courts."""

    def parts_of(self, match: Match) -> list[Part]:
        """The parts that have been played or are now known to be needed, in order and numbered from 1."""
        raise NotImplementedError

    def read_part(self, text: str, match: Match, part: Part) -> str:
        """A part's typed result in its standard form, or `Refused`. Forfeits never come here."""
        raise NotImplementedError

    def forfeits_parts(self) -> bool:
        """Whether one part can be forfeited while the match goes on."""
        return True

    def decided(self, parts: list[Part]) -> bool:
        """Whether the match is over. A tie that stops once it is won leaves its last parts out of `parts_of`."""
        return all(part.result is not None for part in parts)

    def is_needed(self, parts: list[Part], part: Part) -> bool:
        """Whether a part will be played however the open ones before it end. `parts` is in order of play."""
        return True

    def places(self, side: int) -> tuple[str, ...]:
        """For each part, what a team names its players for. It is empty where the entrants themselves play."""
        return ()

    def players_for(self, place: str) -> tuple[int, ...]:
        """How many players a place may take, unless it is left empty."""
        return (1,)

    def check_line_up(self, team: Entrant, match: Match, players: LineUp) -> None:
        """Refuse a line-up that the rules do not allow."""

    def usual_line_up(self, team: Entrant, match: Match) -> LineUp:
        """Who plays for a team that sends no line-up."""
        return ()

    def lots(self, match: Match, chance: Random) -> list[PartRecord]:
        """Whatever is now due to be drawn, such as the colours of a new stage. The caller records it."""
        return []

    def turned(self, match: Match) -> tuple[PartRecord, ...]:
        """The records that give the same parts when the match's sides are named the other way round."""
        firsts = {part.number: part.first for part in self.parts_of(match)}
        return tuple(
            replace(match.part(n), first=None if first is None else 1 - first, players=match.part(n).players[::-1])
            for n, first in firsts.items()
        )

    def note_on(self, state: Section, match: Match, part: Part) -> Words:
        """What the players should know about a part."""
        return part.note

    def settled(self, match: Match, position: int) -> Match:
        """The match after a part has changed: finished once its parts decide it, and open again if they do not."""
        if match.result in FORFEITS or len(match.sides) < 2:
            return match
        if self.decided(parts := self.parts_of(match)):
            result = "-".join(map(in_halves, totals(parts)))
            named = match.named_winner if result == match.result else None
            return replace(match, status="finished", result=result, position=position, named_winner=named, reports=())
        if match.status == "finished":
            return replace(match, status="pending", result=None, position=position, named_winner=None)
        return match


def part_terms(state: Section, entry: Entry) -> tuple[Term, ...]:
    """The parts behind one line of a card, for a working. They decide the match, and add nothing to the score."""
    match = state.matches[entry.match] if entry.match else None
    if match is None or not match.parts or (plan := state.sport_of(match).parts) is None:
        return ()
    return tuple(
        Term(
            sentences(
                _played(state, match, part),
                plan.note_on(state, match, part),
            ),
            None,
            match.round,
            match=match.id,
            positions=(part.position,),
        )
        for part in plan.parts_of(match)
        if part.result is not None
    )


def _played(state: Section, match: Match, part: Part) -> Words:
    sides, result = [match.sides[side] for side in part.order], part.result or ""
    names = [players_of(state, match, part, side) for side in part.order]
    if any(names):
        return _PLAYED_BY(part.full_title, *sides, result, *(each or "–" for each in names))
    return _PLAYED(part.full_title, *sides, result)


def players_of(state: Section, match: Match, part: Part, side: int) -> str:
    """Who plays a part for a team, if that is known. Before an erasure in the log, a squad is not."""
    squad = state.entrants[match.sides[side]].squad.players
    return " & ".join(squad[at].name for at in (part.players[side] if part.players else ()) if at < len(squad))


def in_order_of_play(match: Match, parts: list[Part]) -> list[Part]:
    """By number, unless a director has given the match an order of its own."""
    turns = {number: turn for turn, number in enumerate(match.order_of_play)}
    return sorted(parts, key=lambda part: turns.get(part.number, len(turns))) if turns else parts


def players_running(state: Section, match: Match, parts: list[Part], part: Part) -> list[str]:
    """Those who come to an open part straight from the one before it. A forfeit takes no time, and tires nobody."""
    played = [each for each in in_order_of_play(match, parts) if each.result not in FORFEITS]
    before = next((one for one, following in pairwise(played) if following.number == part.number), None)
    if before is None or part.result is not None or not match.open:
        return []
    squads = (state.entrants[side].squad.players for side in match.sides)
    return [
        squad[at].name
        for squad, own, earlier in zip(squads, part.players, before.players, strict=False)
        for at in own
        if at in earlier and at < len(squad)
    ]


def totals(parts: list[Part]) -> tuple[Exact, Exact]:
    won = [part.won for part in parts if part.won]
    return sum(each[0] for each in won), sum(each[1] for each in won)


def in_halves(total: Exact) -> str:
    """A total of whole and half points: `3½`."""
    whole, half = divmod(total, POINT)
    return f"{whole or ''}½" if half else str(whole)


def halves_in(total: str) -> int:
    """The hundredths in a total that `in_halves` wrote."""
    return int(total.removesuffix("½") or 0) * POINT + total.endswith("½") * POINT // 2
