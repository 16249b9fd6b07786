"""Pairs events of several sessions."""

from roundbook.domain.sports.bridge.play import missing
from roundbook.projections.standings import standings
from tests.support.bridge import RESULTS

HANDS = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


def add_session(play, section, after="main", preset="bridge-howell", rules=None, **source):
    source = {"section": after, "carry_over": "boards", **(source or {"rest": True})}
    play.do("add_section", section=section, name=section.title(), preset=preset, rules=rules or {}, **{"from": source})
    play.do("qualify", section=section)


def section_of(play, section):
    return play.history.tournament.sections[section]


def play_rounds(play, section, rounds=None):
    """Play so many rounds, or all, with results that vary from table to table."""
    state = section_of(play, section)
    for _ in range(rounds or state.rules.pairing.total_rounds(state)):
        play.send([{"type": kind, "section": section} for kind in ("pair_round", "publish_round")])
        owed = [
            (at.table, board)
            for match in section_of(play, section).open_matches()
            for at in match.sittings
            for board in missing(match, at)
        ]
        results = (RESULTS[(table * table * board + play.seed) % 11 % 8] for table, board in owed)
        play.send(
            [
                {"type": "record_board", "section": section, "table": table, "board": board, "result": result}
                for (table, board), result in zip(owed, results, strict=True)
            ]
        )


def scores(state, category=None):
    return {row.entrant: row.score for row in standings(state, category=category).rows}
