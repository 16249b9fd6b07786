"""Chess between teams: a match is played on several boards, and gives match points and game points."""

from roundbook.domain.model.rules import Preset
from roundbook.domain.sports.chess.teams.sport import ChessTeams

_SPORT = {"sport": "chess_teams", "adjourned_as": "draw"}
_USUAL = ChessTeams.usual_rules

PRESETS = (
    Preset(
        "chess-team-swiss",
        "Chess: team Swiss",
        "Teams on several boards, paired by FIDE's rules for teams and ranked by match points.",
        {**_SPORT, "pairing": "team_swiss", **_USUAL["team_swiss"]},
        "Teams",
    ),
    Preset(
        "chess-team-round-robin",
        "Chess: team round robin",
        "A league: every team meets every other, once or twice.",
        {**_SPORT, "pairing": "round_robin", **_USUAL["round_robin"]},
        "Teams",
    ),
    Preset(
        "chess-team-knockout",
        "Chess: team knockout",
        "A seeded bracket of teams. A level match goes by board count, and then by the top boards.",
        {**_SPORT, "pairing": "knockout", **_USUAL["knockout"]},
        "Teams",
    ),
    Preset(
        "chess-scheveningen",
        "Chess: Scheveningen",
        "Two teams. Each player meets every player of the other team, and game points decide.",
        {
            **_SPORT,
            "pairing": "scheveningen",
            "tiebreaks": ["MP"],
            "ranked_by": "game_points",
            "board_colours": "W",
            "board_order": "rotating",
        },
        "Teams",
    ),
)
