"""The tie-breaks that a director is offered."""

import pytest

from roundbook.domain.catalog import PRESETS, RULEBOOK


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_offered_its_own_tiebreaks_and_fides_codes_only_in_chess(preset):
    rules = RULEBOOK.compose(PRESETS[preset].rules)
    offered = {each.key: str(each.title) for each in RULEBOOK.criteria_for(rules)}
    assert set(rules.general.tiebreaks) <= set(offered)
    if rules.sport.family == "chess":
        assert ("DE" in offered, "direct_encounter" in offered) == (True, False)
    else:
        assert all(key.islower() for key in offered)
        assert len(set(offered.values())) == len(offered)


def test_another_sports_tiebreak_is_accepted_and_then_offered():
    rules = RULEBOOK.revise(PRESETS["badminton-groups"].rules, {"tiebreaks": ["SB"]})
    assert {"SB", "bwf"} == {"SB", "bwf", "atp", "ARO"} & {each.key for each in RULEBOOK.criteria_for(rules)}
