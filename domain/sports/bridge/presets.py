"""The named rule sets of bridge."""

from roundbook.domain.model.rules import Preset

_TEAMS = {"sport": "bridge_teams", "tiebreaks": ["imp_difference", "mutual_result"]}
_ROUND_ROBIN = {**_TEAMS, "pairing": "round_robin", "tiebreaks": ["mutual_result", "imp_difference"]}
_PAIRS = {"sport": "bridge_pairs", "boards": 3}

PRESETS = (
    Preset(
        "bridge-swiss-teams",
        "Bridge: Swiss teams",
        "Teams on like scores meet. IMPs become VPs, and an odd field gives a sit-out or a triple.",
        {**_TEAMS, "pairing": "swiss"},
    ),
    Preset("bridge-round-robin", "Bridge: teams round robin", "Every team meets every other.", _ROUND_ROBIN),
    Preset(
        "bridge-round-robin-halves",
        "Bridge: round robin 2x½",
        "Every team meets every other, in two halves with a break to compare scores.",
        {**_ROUND_ROBIN, "halves": True, "segment_seconds": 30 * 60},
    ),
    Preset(
        "bridge-head-to-head",
        "Bridge: head-to-head",
        "Team 1 plays team 2, team 3 plays team 4, and so on, for as many rounds as you like.",
        {**_TEAMS, "pairing": "head_to_head", "rounds": 1, "boards": 16},
    ),
    Preset(
        "bridge-knockout",
        "Bridge: knockout teams",
        "A seeded bracket of matches in segments, won on IMPs, with carry-over and extra boards for a tie.",
        {
            "sport": "bridge_knockout",
            "pairing": "knockout",
            "tiebreaks": [],
            "boards": 24,
            "rounds_per_session": 1,
            "victory_points": False,
            "absences": "ignored",
        },
    ),
    Preset(
        "bridge-big-teams",
        "Bridge: teams of 8, 12 or 16",
        "Each four meets each opposing four, in halves with a change of direction.",
        {
            **_TEAMS,
            "sport": "bridge_big_teams",
            "pairing": "big_teams",
            "halves": True,
            "boards": 12,
            "segment_seconds": 45 * 60,
        },
    ),
    Preset(
        "bridge-howell",
        "Bridge: Howell pairs",
        "Every pair meets every other, at 2 to 12 tables. One winner.",
        {**_PAIRS, "pairing": "howell"},
    ),
    Preset(
        "bridge-mitchell",
        "Bridge: Mitchell pairs",
        "North-South stay and East-West move up. Two winners, or one with a change of direction.",
        {**_PAIRS, "pairing": "mitchell"},
    ),
    Preset(
        "bridge-swiss-pairs",
        "Bridge: Swiss pairs",
        "Pairs on like scores meet. Boards are scored across the field, and each match gives VPs.",
        {**_PAIRS, "pairing": "swiss", "boards": 8, "victory_points": True, "tiebreaks": ["buchholz", "mutual_result"]},
    ),
    Preset(
        "bridge-practice",
        "Bridge: practice",
        "One round of 20 or 32 boards at named tables. Nobody is ranked, and tables can be added at any time.",
        {**_PAIRS, "pairing": "practice", "rounds": 1, "boards": 20},
    ),
)
