"""A director's slips: those that are refused, and those that are allowed with a warning."""

import pytest

from roundbook.domain.catalog import PRESETS, RULEBOOK
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.refusal import Refused
from roundbook.projections.draft import draft_view
from tests.support.playing import Play

COURTS = list("ABCDEF")


def test_a_court_that_the_hall_lacks_is_refused():
    play = Play("squash-swiss", 12, courts=COURTS)
    play.pair()
    for kind, fields in [
        ("move_match", {"match": "1.1"}),
        ("enter", {"name": "Al"}),
        ("edit_entrant", {"entrant": "1"}),
    ]:
        assert "no court 9: the hall has 6" in play.refused(kind, table=9, **fields).detail
    assert play.refused("change_rules", rules={"courts": COURTS[:5]}).code == "table_in_use"


def test_a_fixed_court_that_has_gone_is_not_given_out():
    play = Play("squash-swiss", 2, courts=COURTS)
    play.do("edit_entrant", entrant="1", table=6)
    play.do("change_rules", rules={"courts": COURTS[:2]})
    play.pair()
    assert play.matches()[0].table == 1


@pytest.mark.parametrize("key", ["start_date", "end_date"])
@pytest.mark.parametrize("text", ["next friday", "2027-02-30", "03/04/2027", "2027"])
def test_a_day_that_is_not_certain_is_refused(key, text):
    assert Play().refused("edit_tournament", about={key: text}).field == f"about.{key}"
    with pytest.raises(Refused, match="year-month-day"):
        NewTournament(name="Open", preset="chess-dutch", about={key: text}).decide(RULEBOOK)


def test_days_are_kept_in_one_form_and_in_order():
    play = Play()
    play.do("edit_tournament", about={"start_date": "14.3.2027", "end_date": "2027/03/15"})
    assert play.state.about == {"start_date": "2027-03-14", "end_date": "2027-03-15"}
    assert play.refused("edit_tournament", about={"start_date": "2027-03-16"}).code == "bad_date"


@pytest.mark.parametrize("preset", [name for name, each in PRESETS.items() if each.rules["pairing"] == "round_robin"])
def test_a_round_robin_is_not_given_more_rounds_than_it_has(preset):
    play = Play(preset, 6)
    assert "5 rounds, not 14" in play.do("change_rules", rules={"rounds": 14}).warnings[0]
    assert play.refused("pair_round").code == "too_many_rounds"
    play.do("change_rules", rules={"rounds": 5})
    play.pair()
    assert play.refused("change_rules", rules={"rounds": 6}).code == "too_many_rounds"
    play.do("change_rules", rules={"rounds": 10, "cycles": 2})


@pytest.mark.parametrize("preset", PRESETS)
def test_a_refusal_suggests_nothing_from_another_sport(preset):
    play = Play(preset)
    own = {"chess": ("dutch", "BH/", "TPR", "edition"), "bridge": ("howell", "imp_"), "racket": ("game_diff",)}
    foreign = [word for family, words in own.items() if family != play.state.rules.sport.family for word in words]
    for rules in ({"pairing": "zzz"}, {"tiebreaks": ["zzz"]}, {"tiebreaks": ["imp_diference"]}, {"zzz": 1}):
        hint = play.refused("change_rules", rules=rules).detail.partition(". ")[2]
        assert hint
        assert [word for word in foreign if word in hint] == []


@pytest.mark.parametrize(
    ("second", "shared"),
    [
        ({"name": "lind,  ÁNA"}, "the name"),
        ({"name": "Bo Ek", "member_id": "0417"}, "the number"),
        ({"name": "A pair", "members": [{"name": "Cy"}, {"name": "Di", "member_id": "417"}]}, "the number"),
    ],
)
def test_a_second_entry_of_a_name_or_number_is_announced(second, shared):
    play = Play()
    assert play.do("enter", name="Ana Lind", member_id="417").warnings == ()
    assert play.do("enter", name="Ana Lund").warnings == ()
    for kind, fields in (("edit_entrant", {"entrant": "2"}), ("enter", {})):
        warnings = play.do(kind, **fields, **second).warnings
        assert any("Ana Lind (id 1)" in each and shared in each for each in warnings)
        assert play.history.warnings(play.state.position, play.state.position) == warnings


def test_a_second_bye_with_points_is_announced():
    play = Play("chess-dutch", 8, rounds=5)
    assert play.do("request_bye", entrant="1", round=1).warnings == ()
    assert play.do("request_bye", entrant="1", round=2, worth="zero").warnings == ()
    assert "rounds 1 and 3" in play.do("request_bye", entrant="1", round=3).warnings[0]


@pytest.mark.parametrize("preset", ["chess-monrad", "chess-dutch", "squash-swiss", "bridge-swiss-teams"])
def test_a_swiss_with_more_rounds_than_opponents_is_announced_at_the_first_draw(preset):
    assert "after 3 rounds at most, and 5" in Play(preset, 4, rounds=5).do("pair_round").warnings[0]
    assert Play(preset, 4, rounds=3).do("pair_round").warnings == ()


def test_a_draft_that_leaves_no_next_round_says_so_while_it_can_be_changed():
    play = Play("chess-monrad", 6, rounds=5)
    for evens in ("246", "462"):
        play.pair([list(each) for each in zip("135", evens, strict=True)])
        play.results("1-0", "1-0", "1-0")
    # Once every odd number has met every even one, two groups of three are left, and neither can be paired.
    (warning,) = play.do("pair_round", matches=[["1", "6"], ["3", "2"], ["5", "4"]]).warnings
    assert "round 4 cannot be paired" in warning
    assert warning in draft_view(play.state).warnings
    assert play.do("pair_round", matches=[["1", "3"], ["2", "6"], ["5", "4"]]).warnings == ()
