"""Chess."""

from roundbook.domain.model.rules import Parts, Preset
from roundbook.domain.sports.chess.dutch import Dutch
from roundbook.domain.sports.chess.edition import FideSettings
from roundbook.domain.sports.chess.sport import Chess
from roundbook.domain.sports.chess.tiebreaks import CRITERIA

MONRAD = Preset(
    "chess-monrad",
    "Chess: Monrad",
    "Neighbours in the table meet. Simple enough to check by hand, and kind to postponed and adjourned games.",
    {
        "sport": "chess",
        "pairing": "monrad",
        "tiebreaks": ["buchholz", "wins", "mutual_result", "lots"],
        "buchholz_cut": 1,
        "buchholz_no_show": "opponent",
    },
)
DUTCH = Preset(
    "chess-dutch",
    "Chess: FIDE Swiss (Dutch)",
    "The Swiss of rated events, with FIDE's pairing rules and tie-breaks.",
    {"sport": "chess", "pairing": "dutch", "tiebreaks": ["BH/C1", "BH", "SB", "DE", "WIN"], "adjourned_as": "draw"},
)
ROUND_ROBIN = Preset(
    "chess-round-robin",
    "Chess: round robin",
    "All play all, once or twice, from FIDE's Berger tables.",
    {"sport": "chess", "pairing": "round_robin", "tiebreaks": ["DE", "WIN", "SB", "KS"], "adjourned_as": "draw"},
)

PARTS = Parts(
    sports=(Chess,), pairings=(Dutch,), criteria=CRITERIA, presets=(MONRAD, DUTCH, ROUND_ROBIN), settings=FideSettings
)
