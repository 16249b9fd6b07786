"""Backgammon, as a truncated round robin, an elimination or a knockout."""

from roundbook.domain.model.rules import Parts, Preset
from roundbook.domain.sports.backgammon.sport import Backgammon

_COMMON = {"sport": "backgammon", "pairing": "swiss", "within_group": "random"}

TRUNCATED = Preset(
    "backgammon-truncated",
    "Backgammon, set number of rounds",
    "Everyone plays every round, against someone with the same record or anyone. Most wins takes it.",
    {**_COMMON, "rounds": 6, "tiebreaks": ["buchholz", "direct_encounter", "lots"]},
)
ELIMINATION = Preset(
    "backgammon-elimination",
    "Backgammon, elimination",
    "A player is out at three losses, or as many as you choose. The last one left takes it.",
    {**_COMMON, "losses": 3, "tiebreaks": ["wins"]},
)
KNOCKOUT = Preset(
    "backgammon-knockout",
    "Backgammon, knockout",
    "A bracket. A consolation and a last chance, with shorter matches, can be added.",
    {"sport": "backgammon", "pairing": "knockout", "tiebreaks": []},
    "Knockout",
)

PARTS = Parts(sports=(Backgammon,), presets=(TRUNCATED, ELIMINATION, KNOCKOUT))
