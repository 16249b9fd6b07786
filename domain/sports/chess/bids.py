"""The sealed bids before an Armageddon."""

import re
from random import Random
from typing import Annotated

from msgspec import Meta

from roundbook.domain.commands.parts import PartArranged, arranged
from roundbook.domain.commands.results import Sides, check_open, guarded_match
from roundbook.domain.model.messages import Command, Context, Event
from roundbook.domain.model.phrases import phrase, sentences
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import MatchId
from roundbook.domain.sports.chess.matches import ChessMatches

Seconds = Annotated[int, Meta(ge=1, le=36_000)]

_BIDS = phrase("mini.bids", "{0:name} bid {1} and {2:name} bid {3}.")
_EQUAL = phrase("mini.equal_bids", "Lots decided between the equal bids.")
_BLACK = phrase("mini.black", "{0:name} has Black, with {1} on the clock.")


class RecordBids(Command, frozen=True, tag="record_bids"):
    """Record both sealed bids for an Armageddon, in the match's order. The lower takes Black, with that time.

    No bid may be more than White's minutes, with which the stage's time control starts. Equal bids go to lots.
    """

    match: MatchId
    seconds: tuple[Seconds, Seconds]
    sides: Sides | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        check_open(state, match, context.role)
        sport = state.sport_of(match)
        reached = list(sport.reached(match)) if isinstance(sport, ChessMatches) else []
        if not reached or reached[-1][0].kind != "armageddon_with_bids":
            raise Conflict("no_bids_due", f"Match {match.id} has not come to an Armageddon with bids.", "match")
        stage, (game,) = reached[-1]
        if (minutes := re.match(r"\d+", stage.time_control)) and max(self.seconds) > 60 * int(minutes[0]):
            detail = f"A bid is at most White's {minutes[0]} minutes, and {_clock(max(self.seconds))} is more."
            raise Refused("bid_too_high", detail, "seconds")
        (first, second), equal = self.seconds, self.seconds[0] == self.seconds[1]
        black = Random(context.seed).randrange(2) if equal else int(second < first)
        reason = sentences(
            _BIDS(match.sides[0], _clock(first), match.sides[1], _clock(second)),
            _EQUAL if equal else "",
            _BLACK(match.sides[black], _clock(min(self.seconds))),
        )
        seed = context.seed if equal else None
        return [arranged(state, PartArranged(match.id, game.number, 1 - black, reason, seed))]


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
