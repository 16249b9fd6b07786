"""FIDE's tie-breaks (Handbook C.07), in the editions of 1 August 2024 and 1 March 2026.

    DE                           encounter.py   direct encounter
    WIN WON BPG BWG REP PS STD   own.py         from a player's own results
    BH FB SB AOB KS              opponents.py   from the opponents' results; unplayed rounds are valued in unplayed.py
    ARO TPR APRO PTP APPO        ratings.py     from the opponents' ratings
    TPN RTNG                     given.py       from the pairing number and the own rating

Modifiers such as `/C1`, `/P` and `/U1400` are parameters of a code.

Where FIDE's text is silent:

- Forfeits in `WON`, `BPG`, `BWG`, `ARO` and `TPR`: left out, also in a round robin, where a literal reading counts
  some. So does gacrux.
- A penalty or bonus: changes the player's score and their dummies, but not the score that opponents see. So does
  gacrux.
- A game in play: adds no entry until it has a result. This is our own reading.
- A postponed or adjourned game: counts as a meeting at its provisional value, but as no win and in no rating. This is
  our own reading.
- `DE` in an unfinished round robin: treated like a Swiss in which not all have met. gacrux sorts as if all had.
- `KS` in an unfinished round robin: half of the most games that anyone has had. gacrux does not always agree.
"""

from roundbook.domain.model.criterion import Criterion
from roundbook.domain.sports.chess.tiebreaks.encounter import DE
from roundbook.domain.sports.chess.tiebreaks.given import RTNG, TPN
from roundbook.domain.sports.chess.tiebreaks.opponents import AOB, BH, FB, KS, SB
from roundbook.domain.sports.chess.tiebreaks.own import COUNTS, PS, STD
from roundbook.domain.sports.chess.tiebreaks.ratings import APPO, APRO, ARO, PTP, TPR

CRITERIA: tuple[Criterion, ...] = (
    BH,
    *(BH.modified(cut) for cut in ("C1", "C2", "M1", "M2")),
    FB,
    FB.modified("C1"),
    SB,
    SB.modified("C1"),
    DE,
    *COUNTS,
    PS,
    PS.modified("C1"),
    AOB,
    AOB.modified("F"),
    KS,
    ARO,
    ARO.modified("C1"),
    TPR,
    APRO,
    PTP,
    APPO,
    STD,
    RTNG,
    TPN,
)
