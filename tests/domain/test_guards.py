"""Edits that say what they replace, and a return to the field that changes nothing."""

import pytest

from tests.support.playing import Play

PRIZES = [{"title": "First", "amount": 50}]
EDITS = [
    ("edit_entrant", {"entrant": "1"}, lambda value: {"sex": value}, "sex", "", "w", "m"),
    ("edit_entrant", {"entrant": "1"}, lambda value: {"rating": value}, "rating", None, 1500, 1600.5),
    ("edit_entrant", {"entrant": "1"}, lambda value: {"members": value}, "members", None, [{"name": "A"}], []),
    ("edit_tournament", {}, lambda value: {"about": {"place": value}}, "place", None, "Oslo", "Bergen"),
    ("edit_tournament", {}, lambda value: {"name": value}, "name", "Test", "Cup", "Shield"),
    ("change_rules", {}, lambda value: {"rules": {"rounds": value}}, "rounds", None, 3, 2),
    ("change_rules", {}, lambda value: {"rules": {"prizes": value}}, "prizes", [], PRIZES, [{"title": "Cup"}]),
    ("move_match", {"match": "1.1"}, lambda value: {"table": value}, "table", 1, 7, 8),
]


@pytest.mark.parametrize(("kind", "about", "change", "field", "first", "theirs", "mine"), EDITS)
def test_an_edit_is_refused_until_it_names_what_it_replaces(kind, about, change, field, first, theirs, mine):
    play = Play("chess-monrad", 4)
    if kind == "move_match":
        play.pair()
    assert play.do(kind, **about, **change(theirs), replaces={field: first}).recorded
    assert not play.do(kind, **about, **change(theirs), replaces={field: first}).recorded

    refusal = play.refused(kind, **about, **change(mine), replaces={field: first})
    assert (refusal.code, refusal.field) == ("changed_meanwhile", field)
    assert play.do(kind, **about, **change(mine), replaces={field: theirs}).recorded


def test_a_guard_on_a_misspelt_field_is_refused():
    refusal = Play("chess-monrad", 2).refused("edit_entrant", entrant="1", club="X", replaces={"clbu": "Y"})
    assert refusal.code == "unknown_field"


def reinstated(play, entrant="3"):
    return " ".join(play.do("reinstate", entrant=entrant).warnings)


def test_reinstating_someone_who_is_out_says_so():
    play = Play("chess-monrad", 4, losses=1)
    play.pair([["1", "3"], ["2", "4"]])
    play.results("1-0", "1-0")
    play.do("withdraw", entrant="3")
    assert "still out" in reinstated(play)


def test_reinstating_after_the_draft_says_to_pair_again():
    play = Play("chess-monrad", 5)
    play.do("withdraw", entrant="3")
    play.do("pair_round")
    assert "Pair it again" in reinstated(play)


@pytest.mark.parametrize("preset", ["bridge-howell", "bridge-mitchell", "chess-round-robin", "chess-monrad"])
@pytest.mark.parametrize("rounds", [1, 3])
def test_whoever_is_reinstated_is_paired_or_warned_about(preset, rounds):
    play = Play(preset, 11)
    play.do("withdraw", entrant="3")
    for _ in range(rounds):
        play.pair(force=True)
    warning = reinstated(play)
    paired = any("3" in sides for sides in play.pair(force=True))
    assert paired != ("is back, but" in warning)
