"""Writes TRF16 and TRF-2026, for players and for teams."""

from functools import partial

from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.chess.sport import Chess
from roundbook.domain.sports.chess.teams.players import is_for_teams
from roundbook.service.formats.base import Wanted, Writer, Written
from roundbook.service.formats.trf.games import game_by_game
from roundbook.service.formats.trf.lines import Lines
from roundbook.service.formats.trf.noting import notes_on
from roundbook.service.formats.trf.report import MAX_ROUNDS
from roundbook.service.formats.trf.team_lines import TeamLines


def write(state: Section, wanted: Wanted, version: int) -> Written:
    ranking, split = Ranking(state), list[str]()
    if not is_for_teams(state) and any(state.sport_of(match).parts for match in state.matches.values()):
        state, split = game_by_game(state)
    if len(state.rounds) > MAX_ROUNDS or not 0 < len(state.roster()) <= 9999:
        detail = f"A TRF holds 1 to 9999 players and at most {MAX_ROUNDS} rounds. Use the archive instead."
        raise Refused("format_does_not_fit", detail, "format")
    report = (TeamLines if is_for_teams(state) else Lines)(state, ranking, version, wanted.ascii)
    text = "".join(f"{line}\r\n" for line in [*report.headers(), *report.players(), *report.pairing_records()])
    if not split and not state.rules.pairing.graph(2):  # no notes could make a reader rebuild a bracket
        notes = notes_on(text, report.ranking, report.cards, report.numbers, report.notes())
        text += "".join(f"{line}\r\n" for line in notes.lines())
    warnings = [*split, *report.warnings, *report.left_out()]
    names = (each.person.name for each in report.field)
    if unsorted := [name for name in names if " " in name and "," not in name]:
        warnings.append(
            f"FIDE asks for names as “Last, First”. Edit these before a report is rated: {listed(unsorted)}."
        )
    if not text.isascii():
        warnings.append("The file is UTF-8, padded by character. For a program that cannot read that, ask for ASCII.")
    return Written(text.encode(), list(dict.fromkeys(warnings)))


def _is_chess(state: Section) -> bool:
    return isinstance(state.rules.sport, Chess)


PERSONAL = ("member_id", "born", "sex", "title", "rating", "federation", "about")
WRITERS = tuple(
    Writer(name, title, ending, "text/plain", partial(write, version=version), _is_chess, personal=PERSONAL)
    for name, title, ending, version in (
        ("trf", "TRF-2026, FIDE's report", ".trf", 2026),
        ("trf16", "TRF16, for older programs", "-2016.trf", 2016),
    )
)
