"""The settings that the first release left out of its files.

It embedded only those that differed from the preset of its day. These are that day's presets, and they never change.
"""

from typing import Any

_EVERY_EVENT: dict[str, Any] = {
    "rounds": None,
    "tiebreaks": [],
    "boards": 8,
    "rounds_per_session": None,
    "victory_points": True,
    "vp_scale": "continuous",
    "vp_table": [],
    "sit_out_vps": 12,
    "forfeit_vps": 12,
    "average_plus_imps": 3,
    "odd_field": "sit_out",
}
_TEAMS = _EVERY_EVENT | {
    "sport": "bridge_teams",
    "tiebreaks": ["imp_difference", "mutual_result"],
    "halves": False,
    "scoring": "imps",
    "second_half": "same_pair",
}
_PAIRS = _EVERY_EVENT | {
    "sport": "bridge_pairs",
    "boards": 3,
    "victory_points": False,
    "scoring": "matchpoints",
    "neuberg": True,
    "board_rounding": "exact",
    "butler_drop": 1,
    "imps_per_board": False,
}
_SWISS = {
    "pairing": "swiss",
    "avoid_rematches": True,
    "rotate_byes": True,
    "separate_clubs": False,
    "within_group": "halves",
}
_ROUND_ROBIN = {
    "pairing": "round_robin",
    "tiebreaks": ["mutual_result", "imp_difference"],
    "cycles": 1,
    "leavers": "keep",
}
_MOVEMENT = {"travelling_boards": False, "sections": 1}
_BIG_TEAMS = {
    "sport": "bridge_big_teams",
    "pairing": "big_teams",
    "boards": 12,
    "halves": True,
    "big_team_size": 8,
    "big_team_scoring": "imps",
    "compass_switch": True,
    "vp_board_factor": None,
    "match_assignments": [],
}
_SWISS_PAIRS = {"boards": 8, "victory_points": True, "tiebreaks": ["buchholz", "mutual_result"]}

PRESETS: dict[str, dict[str, Any]] = {
    "bridge-swiss-teams": _TEAMS | _SWISS,
    "bridge-round-robin": _TEAMS | _ROUND_ROBIN,
    "bridge-round-robin-halves": _TEAMS | _ROUND_ROBIN | {"halves": True},
    "bridge-head-to-head": _TEAMS | {"pairing": "head_to_head", "rounds": 1, "boards": 16},
    "bridge-big-teams": _TEAMS | _BIG_TEAMS,
    "bridge-howell": _PAIRS | _MOVEMENT | {"pairing": "howell"},
    "bridge-mitchell": _PAIRS | _MOVEMENT | {"pairing": "mitchell", "winners": 2},
    "bridge-swiss-pairs": _PAIRS | _SWISS | _SWISS_PAIRS,
    "bridge-practice": _PAIRS | {"pairing": "practice", "rounds": 1, "boards": 20},
}
