"""FIDE's tie-breaks (Handbook C.07), in the editions of 1 August 2024 and 1 March 2026.

    DE                       encounter.py   direct encounter
    WIN WON BPG BWG REP PS   own.py         from a player's own results
    BH SB AOB KS             opponents.py   from the opponents' results; unplayed rounds are valued in unplayed.py
    ARO TPR APRO             ratings.py     from the opponents' ratings

Cuts (`/C1`, `/M2`) and a stand-in rating (`/U1400`) are parameters of a code. Missing: Fore Buchholz, the perfect
performances (PTP, APPO), a Koya limit other than a half, the `/P` modifier and the team tie-breaks.
"""

from roundbook.domain.model.criterion import Criterion
from roundbook.domain.sports.chess.tiebreaks.encounter import DE
from roundbook.domain.sports.chess.tiebreaks.opponents import AOB, BH, KS, SB
from roundbook.domain.sports.chess.tiebreaks.own import COUNTS, PS
from roundbook.domain.sports.chess.tiebreaks.ratings import APRO, ARO, TPR

CRITERIA: tuple[Criterion, ...] = (
    BH,
    *(BH.modified(cut) for cut in ("C1", "C2", "M1", "M2")),
    SB,
    SB.modified("C1"),
    DE,
    *COUNTS,
    PS,
    PS.modified("C1"),
    AOB,
    KS,
    ARO,
    ARO.modified("C1"),
    TPR,
    APRO,
)
