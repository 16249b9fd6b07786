"""Programs differ in how they round and scale. Start from what the writer is known to do, then follow its figures."""

from collections.abc import Callable
from typing import Any

from roundbook.domain.sports.bridge.scoring.outcomes import Artificial
from roundbook.service.formats.bridge.importing.checking import Figure
from roundbook.service.formats.bridge.report import Report

Settings = dict[str, Any]

_KNOWN: dict[tuple[str, str], Settings] = {
    ("ebuscore", "matchpoints"): {"board_rounding": "0.01"},
    ("scorebridge", "matchpoints"): {"board_rounding": "0.1"},
    ("brian", "matchpoints"): {"neuberg": False},
    ("compscore", "butler"): {"neuberg": False},
}
_CHOICES: dict[str, tuple[object, ...]] = {
    "scoring": ("cross_imps", "butler"),
    "big_team_scoring": ("imps", "ximps", "agg"),
    "neuberg": (True, False),
    "butler_drop": (1, 0, 2),
    "average_plus_imps": (3, 2),
    "board_rounding": ("exact", "0.01", "0.1"),
    "imps_per_board": (False, True),
    "scale_imps": (False, True),
    "lone_fouls": ("average_plus", "compared"),
    "absences": ("ignored", "awarded"),
    "winners": (1, 2),
    "victory_points": (True, False),
    "vp_scale": ("continuous", "discrete"),
}
_OF_THE_TABLE = ("imps_per_board", "scale_imps", "absences", "winners")
"""These settings change no board's score."""


def known(report: Report) -> Settings:
    """The settings with which the file's program is known to score."""
    program = report.program.lower()
    fitting = (
        each for (name, by), each in _KNOWN.items() if program.startswith(name) and by == report.rules["scoring"]
    )
    return dict(next(fitting, {}))


def as_published(report: Report) -> Settings:
    """A file's own table already holds its director's awards and scaling, so ours are off unless it shows them."""
    # Rounds that are inferred from travellers cannot show who was absent.
    settings: Settings = {"absences": "ignored"} if report.has_table or not report.swiss else {}
    if report.has_table and not report.teams and report.rules["scoring"] != "matchpoints":
        settings["scale_imps"] = False
    return settings


def open_choices(report: Report, document: Settings, fixed: Settings) -> list[str]:
    """The settings that this event has, and that neither the file nor the user has settled."""
    scoring = document.get("scoring")
    at_imps = scoring not in ("matchpoints", "board_a_match")
    matters = {
        "scoring": scoring == "cross_imps" and not report.meetings,
        "butler_drop": at_imps,
        "average_plus_imps": at_imps and any(isinstance(each.outcome, Artificial) for each in report.results),
        "imps_per_board": at_imps,
        "scale_imps": at_imps,
        "absences": report.swiss,
        "lone_fouls": any(each.deal for each in report.results),
        "winners": "winners" not in report.rules,
        "victory_points": report.teams and at_imps and "victory_points" not in report.rules,
        "vp_scale": at_imps and bool(report.meetings),
    }
    return [key for key in _CHOICES if key in document and key not in fixed and matters.get(key, True)]


def best(
    document: Settings, keys: list[str], check: Callable[[Settings], list[Figure]]
) -> tuple[Settings, list[Figure]]:
    """Change one setting at a time, and keep a change only if it explains a good part of what differs."""
    changes: Settings = {}
    figures = check(changes)
    for key in keys:
        for value in _CHOICES[key]:
            if _misses(figures, key) and value != document[key]:
                tried = check(changes | {key: value})
                if 2 * _misses(tried, key) <= _misses(figures, key):
                    changes, figures = changes | {key: value}, tried
    return changes, figures


def _misses(figures: list[Figure], key: str) -> int:
    """How many of the printed figures that this setting could explain differ from ours."""
    kinds = ("percentage", "total", "place") + (() if key in _OF_THE_TABLE else ("line", "datum", "match"))
    return sum(not each.agrees for each in figures if each.kind in kinds)
