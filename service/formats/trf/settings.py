"""The rules that a report's headers, its notes and the shape of its games call for."""

import re
from bisect import bisect_left
from datetime import date, timedelta
from typing import Any

from roundbook.domain.catalog import PRESETS, RULEBOOK
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.values import one_line
from roundbook.domain.sports.chess.rated.time_control import coded
from roundbook.domain.sports.chess.sport import Chess
from roundbook.domain.sports.chess.tiebreaks.base import Fide
from roundbook.service.formats import dates
from roundbook.service.formats.base import Hints
from roundbook.service.formats.trf import system
from roundbook.service.formats.trf.notes import RANKING_SETTINGS, SETTINGS_WITH_RECORDS
from roundbook.service.formats.trf.report import MAX_ROUNDS, Report, Scheme

ABOUT = {"022": "place", "032": "federation", "102": "arbiter", "112": "deputy_arbiters", "122": "time_control"}
RULES_OF_2026 = date(2026, 3, 1)


def edition_on(day: date | None) -> int:
    """The edition of the tie-break rules for an event that starts on a day; the newest if that is unknown."""
    return 2024 if day and day < RULES_OF_2026 else 2026


def fide_codes(rules: Rules) -> list[str]:
    """The tie-breaks that record 202 can name. FIDE calls the score that does not rank the teams MPvGP."""
    keys = [each.key for each in rules.criteria if isinstance(each, Fide)]
    own, other = ("GP", "MP") if rules.document.get("ranked_by") == "game_points" else ("MP", "GP")
    return list(dict.fromkeys("MPvGP" if key == other else key for key in keys if key != own))


def noted_settings(rules: Rules) -> list[str]:
    """The settings that a file's notes may give."""
    keys = ("pairing", *RANKING_SETTINGS, *rules.sport.__struct_fields__, *rules.pairing.__struct_fields__)
    for_teams = isinstance(rules.sport, Chess) and rules.sport.for_teams  # TRF16 has no records for their points
    return [key for key in keys if for_teams or key not in SETTINGS_WITH_RECORDS]


def new_tournament(report: Report, preset: str, rules: dict[str, Any], hints: Hints) -> NewTournament:
    """`rules` are those that the records give."""
    about = {key: report.texts[kind] for kind, key in ABOUT.items() if report.texts.get(kind)}
    about |= {key: day.isoformat() for key, day in (("start_date", report.start), ("end_date", report.end)) if day}
    if report.texts.get("222") and report.texts["222"] != coded(about):
        about["time_control_code"] = report.texts["222"]
    if any(report.round_dates):
        rules["round_times"] = [_round_day(report, text) for text in report.round_dates[:MAX_ROUNDS]]
    return NewTournament(
        name=one_line(report.texts.get("012", "")) or hints.name,
        preset=preset,
        rules=_with_notes(report, preset, rules),
        about=about,
    )


def _round_day(report: Report, text: str) -> str:
    """The record has YY/MM/DD. Programs write other orders too, so a reading within the event's days comes first."""
    days, first = dates.readings(text), report.start
    during = [day for day in days if first and first <= day <= (report.end or first + timedelta(366))]
    as_specified = re.fullmatch(r"[0-9]{2}/[0-9]{2}/[0-9]{2}", text) and [
        day for day in during or days if f"{day:%y/%m/%d}" == text
    ]
    if len(found := as_specified or during or days) == 1:
        return found[0].isoformat()
    if text:
        report.repairs.add(None, f"The round date “{text[:20]}” is not one certain day, and was left out.")
    return "-"


def rules_for(report: Report, preset: str, edition: int | None = None) -> dict[str, Any]:
    """The settings that the records give. The edition is the start date's unless one is given."""
    scheme = report.scheme or Scheme()
    rules: dict[str, Any] = {
        "edition": edition if edition in (2024, 2026) else edition_on(report.start),
        "win_points": shown(scheme.win),
        "draw_points": shown(scheme.draw),
        "loss_points": shown(scheme.loss),
        "bye_points": None if scheme.bye == scheme.win else shown(scheme.bye),
    }
    if preset == "chess-round-robin":
        size, cycles = len(report.players), system.cycles(report)
        cut_short = report.rounds and report.rounds < cycles * (size - 1 + size % 2)
        rules |= {"cycles": cycles, "rounds": report.rounds if cut_short else None}
    else:
        rules |= {"rounds": report.rounds, **(_dutch(report) if preset == "chess-dutch" else {})}
    if report.tiebreaks is not None:
        rules["tiebreaks"] = usable_tiebreaks(report, preset, rules)
    return rules


def _dutch(report: Report) -> dict[str, Any]:
    numbers = sorted(report.players)
    virtual = [
        {
            "points": shown(span.points),
            "first_round": span.first_round,
            "last_round": span.last_round,
            "first_seed": bisect_left(numbers, span.players[0]) + 1,
            "last_seed": bisect_left(numbers, span.players[1]) + 1,
        }
        for span in report.accelerations
    ]
    return {
        "first_colour": "black" if report.first_colour == "b" else "white",
        "acceleration": "baku" if system.asks_for_baku(report) and report.rounds else "none",
        "virtual_points": virtual,
    }


def usable_tiebreaks(report: Report, preset: str, rules: dict[str, Any]) -> list[str]:
    """Those of the file's own tie-breaks that can be applied, each once. If none can, the preset's."""
    keys, rules = list[str](), PRESETS[preset].rules | rules
    for code in report.tiebreaks or ():
        try:
            key = RULEBOOK.criterion_named(code).key
            RULEBOOK.revise(rules, {"tiebreaks": [*keys, key]})
        except Refused:
            report.repairs.add(
                None, f"The tie-break {code[:20]} is unknown, repeated or barred here, and was left out."
            )
        else:
            keys.append(key)
    if report.tiebreaks and not keys:
        keys = list(rules["tiebreaks"])
        report.repairs.add(None, f"Ties are broken by {', '.join(keys)} instead.")
    return keys


def _with_notes(report: Report, preset: str, rules: dict[str, Any]) -> dict[str, Any]:
    """Lay the noted settings over those of the records. If the two disagree, the file was edited: the records stand."""
    if not (noted := report.notes.rules):
        return rules
    try:
        whole = RULEBOOK.compose(PRESETS[preset].rules | rules | noted)
        merged = {key: value for key, value in rules.items() if key in whole.document} | noted
        RULEBOOK.revise(PRESETS[preset].rules, merged)
        if noted.keys() <= set(noted_settings(whole)) and (
            report.tiebreaks is None or fide_codes(whole) == rules["tiebreaks"]
        ):
            return merged
    except Refused:
        pass
    report.repairs.add(None, "The settings in roundbook's comment do not fit the records, and were left out.")
    return rules
