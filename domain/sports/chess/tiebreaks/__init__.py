"""FIDE's tie-breaks (Handbook C.07), in the editions of 1 August 2024 and 1 March 2026.

    DE                           encounter.py   direct encounter
    WIN WON BPG BWG REP PS STD   own.py         from a player's own results
    BH FB SB AOB KS              opponents.py   from the opponents' results; unplayed rounds are valued in unplayed.py
    ARO TPR APRO PTP APPO        ratings.py     from the opponents' ratings
    TPN RTNG                     given.py       from the pairing number and the own rating

Modifiers such as `/C1`, `/P` and `/U1400` are parameters of a code.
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
