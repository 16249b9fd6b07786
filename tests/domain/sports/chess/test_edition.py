"""FIDE's edition is a setting of chess, which another sport gets only by asking."""

import pytest

from roundbook.domain.catalog import PRESETS, RULEBOOK
from roundbook.domain.sports.chess.edition import edition_of


@pytest.mark.parametrize("preset", PRESETS)
def test_only_chess_has_an_edition_but_any_stored_one_holds(preset):
    rules = RULEBOOK.compose(PRESETS[preset].rules)
    assert ("edition" in rules.document) == preset.startswith("chess")
    assert edition_of(RULEBOOK.recorded_rules(rules.document | {"edition": 2024})) == 2024
    assert edition_of(RULEBOOK.revise(rules.document, {"edition": 2024})) == 2024


def test_a_borrowed_tie_break_records_its_edition():
    assert RULEBOOK.revise(PRESETS["badminton-swiss"].rules, {"tiebreaks": ["BH/C1"]}).document["edition"] == 2026
