"""One section into another: who qualifies, how they are seeded, and what a later correction does."""

import itertools
from random import Random

import pytest

from roundbook.domain.catalog import PRESETS
from roundbook.domain.engine import replay
from roundbook.domain.model.messages import Context
from roundbook.domain.pairing.bracket.qualifiers import lines_for, seeded_apart
from roundbook.projections.audit.past import Past
from roundbook.projections.audit.preview import preview
from roundbook.projections.audit.why import why
from roundbook.projections.qualification import qualification
from roundbook.projections.standings import standings
from roundbook.projections.visibility import PUBLIC, visible
from tests.support.chance import SHORT, any_mishap, attempt, results_due
from tests.support.groups import record
from tests.support.playing import Play, commands_from

WON, WHY = "21-10 21-10", {"reason": "The sheet says so"}


def staged(entrants, groups, rules=None, **source):
    """Groups in which the better seed has won every match, leading into a knockout."""
    play = Play("badminton-groups", entrants, groups=groups)
    add(play, "finals", rules, **source)
    play.do("publish_schedule")
    for match in play.state.open_matches():
        record(play, *map(str, sorted(match.sides)), WON)
    return play


def add(play, section, rules=None, preset="badminton-knockout", **source):
    given = {"from": {"section": "main", **source}}
    return play.do("add_section", section=section, name=section.title(), preset=preset, rules=rules or {}, **given)


def entered(play, section="finals"):
    return sorted(int(each.person.id) for each in play.history.of(section).state.roster())


def drawn(play):
    play.send([{"type": kind, "section": "finals"} for kind in ("qualify", "pair_round", "publish_round")])
    state = play.history.of("finals").state
    label = {each.number: f"{each.group}{each.place}" for each in state.led_from.qualified}
    return " ".join("-".join(label[side] for side in match.sides) for match in state.matches_of(state.rounds[0]))


@pytest.mark.parametrize(("groups", "expected"), [(3, "A1 B2-C2 B1 C1-A2"), (4, "A1-C2 D1-B2 B1-D2 C1-A2")])
def test_the_worked_examples_of_groups_into_a_bracket(groups, expected):
    assert drawn(staged(3 * groups, groups, {"draw": "standard"}, top=2)) == expected


@pytest.mark.parametrize("method", ["standard", "bwf", "itf", "ittf"])
@pytest.mark.parametrize(("top", "parts"), [(2, 2), (3, 4), (4, 4)])
def test_group_mates_are_in_different_halves_or_quarters_whatever_the_draw(method, top, parts):
    for count in range(2, 65 if top == 2 else 25):
        groups = tuple(tuple(range(first, count * top + 1, count)) for first in range(1, count + 1))
        chance = None if method == "standard" else Random(count)
        lines = lines_for(seeded_apart(range(1, count * top + 1), groups, chance), method)
        part = {number: line * parts // len(lines) for line, number in enumerate(lines)}
        assert all(len({part[number] for number in group}) == top for group in groups), count
        assert (lines[0], lines[-1] if method != "standard" else 2) == (1, 2)


def test_a_federations_draw_keeps_group_mates_apart_through_the_engine():
    halves = drawn(staged(12, 4, top=2)).replace("-", " ").split()
    assert (halves[0], halves[-1]) == ("A1", "B1")
    assert sorted(each[0] for each in halves[:4]) == list("ABCD")


def test_qualifying_waits_for_results_and_for_a_tie_that_decides_it():
    play = Play("badminton-groups", 3)
    add(play, "finals", top=2)
    play.do("publish_schedule")
    assert play.refused("qualify", section="finals").code == "results_missing"
    for winner, loser in ("12", "23", "31"):
        record(play, winner, loser, WON)
    assert play.refused("qualify", section="finals", force=True).code == "tie_open"
    assert qualification(play.state).leads_to[0].status == "tied"
    assert not any(row.qualifies_for for row in standings(play.state).rows)
    play.do("draw_lots", order=["3", "1", "2"])
    play.do("qualify", section="finals")
    assert entered(play) == [1, 3]
    assert play.do("qualify", section="finals").recorded == ()


def test_the_best_runner_up_goes_on_and_the_rest_play_a_plate_as_the_same_people():
    play = staged(10, 3, top=1, best=1)
    add(play, "plate", rest=True)
    play.send([{"type": "qualify", "section": section} for section in ("plate", "finals")])
    # The runner-up of the group of four won two matches in three, and the others one in two.
    assert (entered(play), entered(play, "plate")) == ([1, 2, 3, 4], [5, 6, 7, 8, 9, 10])
    assert len(play.history.tournament.people) == 10
    rows = {row.entrant: row.qualifies_for for row in standings(visible(play.state, PUBLIC)).rows}
    assert (rows["4"], rows["5"]) == ("Finals", "Plate")
    told = why(Past(play.history, PUBLIC), "5").qualification
    assert any("Player 5 is 2nd in group B and did not qualify for Finals" in line for line in told)


def test_a_swiss_leads_on_with_its_points_or_with_those_among_the_qualifiers():
    play = Play("chess-round-robin", 4)
    add(play, "whole", preset="chess-round-robin", top=3, carry_over="points", carry_percent=50)
    add(play, "mutual", preset="chess-round-robin", places=[2, 3], carry_over="mutual")
    play.do("publish_schedule")
    for first, second in itertools.combinations("1234", 2):
        record(play, first, second, "1-0")
    play.send([{"type": "qualify", "section": section} for section in ("whole", "mutual")])
    scores = [
        {row.entrant: row.score for row in standings(play.history.of(key).state).rows} for key in ("whole", "mutual")
    ]
    assert scores == [{"1": 1.5, "2": 1, "3": 0.5}, {"2": 1, "3": 0}]


def test_a_later_correction_says_whom_it_would_have_changed_and_changes_nothing_by_itself():
    play = staged(6, 2, top=2)
    play.do("qualify", section="finals")
    match = next(each for each in play.state.matches.values() if set(each.sides) == {4, 5})
    result = "10-21 10-21" if match.sides[0] == 4 else WON
    correction = {"type": "correct_result", "match": match.id, "result": result, **WHY}
    said = "Player 5 would qualify for Finals instead of Player 4"
    assert said in preview(Past(play.history), commands_from([correction]), Context(now=play.now)).qualification[0]
    assert said in play.send([correction]).warnings[0]
    assert entered(play) == [1, 2, 3, 4]
    play.do("qualify", section="finals")
    assert entered(play) == [1, 2, 3, 5]
    assert replay(play.history.recorded).sections["finals"].led_from == play.history.of("finals").state.led_from


def test_undo_is_exact_and_a_result_that_qualifying_read_cannot_be_undone_under_it():
    play = staged(6, 2, top=2)
    result, before = play.state.position, play.state.leads_to
    position = play.do("qualify", section="finals").tournament.position
    assert play.refused("undo", position=result).code == "undo_blocked"
    play.do("undo", position=position)
    assert (entered(play), play.state.leads_to) == ([], before)
    play.do("undo", position=result)


def test_the_next_moves_up_for_one_who_has_withdrawn_and_a_link_follows_its_section():
    play = staged(6, 2, top=1)
    play.do("withdraw", entrant="1")
    play.do("edit_section", section="finals", name="The cup")
    assert [(row.entrant, row.qualifies_for) for row in standings(play.state).rows if row.qualifies_for] == [
        ("4", "The cup"),
        ("2", "The cup"),
    ]
    play.do("remove_section", section="finals")
    assert play.state.leads_to == ()


@pytest.mark.parametrize("source", [{}, {"top": 2, "rest": True}, {"places": [4, 3]}, {"rest": True, "best": 1}])
def test_a_source_that_makes_no_sense_is_refused(source):
    given = {"from": {"section": "main", **source}}
    assert Play().refused("add_section", section="finals", name="Finals", **given).code == "bad_source"


ROUND_ROBINS = [name for name, each in PRESETS.items() if each.rules["pairing"] == "round_robin"]


@pytest.mark.parametrize("preset", ROUND_ROBINS)
def test_any_round_robin_plays_in_groups_through_mishaps_and_leads_on(preset):
    chance = Random(preset)
    play = Play(preset, 9, groups=2, **SHORT.get(PRESETS[preset].rules["sport"], {}))
    add(play, "finals", preset=None, top=2, carry_over="mutual")
    while attempt(play, {"type": "pair_round"}, {"type": "publish_round"}):
        for _ in range(play.state.rounds[-1].segments):
            play.send(results_due(play.state, chance))
            attempt(play, {"type": "continue_round"})
        mishap = any_mishap(play.state, chance)
        if len(play.state.rounds) < 3 and mishap["type"] != "request_bye":  # a bye stops a fixed schedule
            attempt(play, mishap)
    group = {row.entrant: row.division for row in standings(play.state).rows}
    games = [match.sides for match in play.state.matches.values() if len(match.sides) > 1]
    assert len(games) >= 16
    assert all(len({group[play.state.id_of(side)] for side in sides}) == 1 for sides in games)
    attempt(play, {"type": "draw_lots"})
    marked = {row.entrant for row in standings(play.state).rows if row.qualifies_for}
    play.do("qualify", section="finals")
    assert {each.person.id for each in play.history.of("finals").state.roster()} == marked
    assert sorted(group[each] for each in marked) == ["A", "A", "B", "B"]


def test_an_erased_entrant_still_qualifies_and_a_pair_keeps_its_players():
    play = Play("badminton-groups", 2)
    play.do("enter", entrant="3", name="Lind / Berg", members=[{"name": "Ana Lind"}, {"name": "Bo Berg"}])
    add(play, "finals", top=3)
    play.do("publish_schedule")
    for pair in itertools.combinations("123", 2):
        record(play, *pair, WON)
    play.do("erase", entrant="1")
    play.do("qualify", section="finals")
    assert len(play.history.of("finals").state.roster()) == 3
    people = play.history.tournament.people.values()
    assert [len(each.entries) for each in people if each.name in ("Ana Lind", "Bo Berg")] == [2, 2]
    play.do("erase", entrant="2")
    assert "Player 2" not in [each.person.name for each in play.history.of("finals").state.roster()]


def test_a_badminton_group_deletes_every_result_of_those_who_give_a_walkover():
    play = Play("badminton-groups", 4, groups=1)
    play.do("publish_schedule")
    for match in play.state.open_matches():
        pair = tuple(sorted(match.sides))
        walked_over = {(3, 4): 4, (2, 3): 3}.get(pair)
        if walked_over:
            play.do("record_result", match=match.id, result="-/+" if match.sides[0] == walked_over else "+/-")
        else:
            record(play, *map(str, pair[::-1]), WON)
    table = {row.entrant: (row.rank, row.score) for row in standings(play.state).rows}
    assert table == {"2": (1, 1), "1": (2, 0), "3": (None, 0), "4": (None, 0)}


def test_no_score_is_carried_into_a_knockout_where_it_would_count_for_nothing():
    play, source = Play("bridge-swiss-teams", 4), {"from": {"section": "main", "top": 2, "carry_over": "points"}}
    refusal = play.refused("add_section", section="cup", name="Cup", preset="bridge-knockout", **source)
    assert refusal.code == "bad_source"
