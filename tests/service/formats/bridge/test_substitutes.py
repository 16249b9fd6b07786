"""Files credit each board to those who played it."""

from roundbook.domain.sports.bridge.play import players_of
from tests.support.bridge import Bridge
from tests.support.bridge_files import exported, opened


def substituted(preset, entrants, size, **rules):
    """Three rounds, in the last of which Sue Stand plays for the first entrant's second player."""
    play = Bridge(preset, boards=2, **rules)
    for n in "ABCD"[:entrants]:
        play.do("enter", name=f"Side {n}", members=[{"name": f"{n}{k} Player"} for k in range(1, size + 1)])
    play.play_round()
    play.play_round()
    play.do("substitute", entrant="1", member="A2 Player", by={"name": "Sue Stand", "member_id": "77"})
    play.play_round()
    return play


def sat(state, unit):
    return [sorted(each.name for each in players_of(state, 1, unit, number, 1)) for number in (1, 2, 3)]


EXPECTED = [["A1 Player", "A2 Player"]] * 2 + [["A1 Player", "Sue Stand"]]


def test_a_teams_files_name_the_substitute_in_their_round_only():
    state = substituted("bridge-swiss-teams", 4, 4).state
    for kind in ("pbn", "usebio"):
        assert sat(opened(exported(state, kind)).state(), 1) == EXPECTED


def test_a_pair_keeps_its_substitute_in_pbn_and_its_regulars_in_usebio():
    state = substituted("bridge-howell", 4, 2).state
    assert sat(opened(exported(state, "pbn")).state(), 0) == EXPECTED
    assert sat(opened(exported(state, "usebio")).state(), 0)[0] == EXPECTED[0]


def test_a_substitute_takes_the_leavers_place_in_a_line_up():
    play = Bridge("bridge-swiss-teams", boards=2)
    play.do("enter", name="Aces", members=[{"name": name} for name in ("Ana", "Bo", "Cy", "Di")])
    play.do("set_line_up", entrant="1", pair=1, players=[{"name": "Cy"}, {"name": "Ana"}])
    play.do("substitute", entrant="1", member="Cy", by={"name": "Eli"}, round=3)
    assert sat(play.state, 1) == [["Ana", "Cy"], ["Ana", "Cy"], ["Ana", "Eli"]]
