"""Chess."""

from roundbook.domain.model.rules import Parts, Preset
from roundbook.domain.sports.chess import teams
from roundbook.domain.sports.chess.bids import RecordBids
from roundbook.domain.sports.chess.dutch import Dutch
from roundbook.domain.sports.chess.edition import FideSettings
from roundbook.domain.sports.chess.matches import ChessMatches
from roundbook.domain.sports.chess.sport import Chess
from roundbook.domain.sports.chess.teams import by_board, on_scores
from roundbook.domain.sports.chess.teams.scheveningen import Scheveningen
from roundbook.domain.sports.chess.teams.sport import ChessTeams
from roundbook.domain.sports.chess.teams.swiss import TeamSwiss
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
KNOCKOUT = Preset(
    "chess-knockout",
    "Chess: knockout",
    "A seeded bracket. A match is one game, or a mini-match with tie-breaks as in the World Cup.",
    {"sport": "chess_matches", "pairing": "knockout", "tiebreaks": [], "adjourned_as": "draw"},
    "Knockout",
)

PARTS = Parts(
    sports=(Chess, ChessMatches, ChessTeams),
    commands=(RecordBids,),
    pairings=(Dutch, TeamSwiss, Scheveningen),
    criteria=(*CRITERIA, *on_scores.CRITERIA, *by_board.CRITERIA),
    presets=(MONRAD, DUTCH, ROUND_ROBIN, KNOCKOUT, *teams.PRESETS),
    settings=FideSettings,
)
