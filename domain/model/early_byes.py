"""The byes of a knockout, which all come as early as they can."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.phrases import phrase

if TYPE_CHECKING:
    from roundbook.domain.model.pairing import Job

_EARLY_BY_LOT = phrase(
    "bye.early_by_lot", "A bye, so that {0} go on. Byes go by lot, among those who have had the fewest."
)
_EARLY = phrase(
    "bye.early", "A bye, so that {0} go on. Byes go to the best seeds, among those who have had the fewest."
)


def draw_round(job: Job) -> Draw:
    """The sport's draw. In a knockout, byes first bring the field down to 2, 4, 8 and so on."""
    general = job.rules.general
    if general.losses != 1 or general.knockout_byes != "early":
        return job.rules.sport.seating.draw(job)
    excused = sum(
        bool(each.bye_in(job.round)) and not each.withdrawn and not job.cards[number].out_in(1)
        for number, each in job.entrants.items()
    )
    still_in = len(job.players) + excused
    going_on = 1 << ((still_in - 1).bit_length() - 1)
    byes = len(job.players) - 2 * min(still_in - going_on, len(job.players) // 2)
    by_lot = job.rules.pairing.by_lot
    order = sorted(job.players, key=lambda number: job.cards[number].seed)
    if by_lot:
        random.Random(f"{job.seed}/byes").shuffle(order)
    free = sorted(order, key=lambda number: job.cards[number].free_rounds())[:byes]
    resting = set(free)
    playing = tuple(each for each in job.players if each not in resting)
    # Survivors have never met, so allowing a rematch only keeps colours from standing in the way of a round.
    draw = job.rules.sport.seating.draw(replace(job, players=playing, allow_rematch=True))
    reason = (_EARLY_BY_LOT if by_lot else _EARLY)(going_on)
    return replace(draw, fixtures=(*draw.fixtures, *(Fixture((number,), reason=reason) for number in free)))
