"""Sections share one log, and nothing else but the tournament's details and announcements."""

import pytest

from roundbook.domain.catalog import PRESETS
from roundbook.domain.engine import replay
from roundbook.domain.model.messages import Role
from roundbook.projections.audit.log import log_page
from roundbook.projections.audit.past import Past
from roundbook.projections.standings import standings
from roundbook.service.store import codec
from tests.support.chance import history_of
from tests.support.playing import Play


@pytest.fixture
def play():
    play = Play(entrants=["ana", "bo", "cy", "di"])
    play.do("add_section", section="minor", name="Minor")
    play.send([{"type": "enter", "section": "minor", "name": name} for name in ("Eli", "Fay", "Gus")])
    return play


def minor(play):
    return play.history.of("minor").state


@pytest.mark.parametrize("preset", PRESETS)
def test_an_event_played_as_a_second_section_ranks_as_it_does_alone(preset):
    alone = history_of(preset, 0)
    play = Play(entrants=4)
    play.do("add_section", section="b", name="B", preset=preset, rules=alone.recorded[0].event.rules)
    log = list(play.history.recorded)
    for each in alone.recorded[1:]:
        stamp = type(each.stamp)(len(log) + 1, play.now, "organiser")
        log.append(type(each)(stamp, each.event, "b"))
    tournament = replay(codec.unseal(codec.seal("u", log)))
    assert standings(tournament.section("b")).rows == standings(alone.state).rows
    assert standings(tournament.first).rows == standings(play.state).rows


def test_the_stored_body_names_only_a_later_section(play):
    bodies = [each.body for each in codec.seal("u", play.history.recorded)]
    assert ['"section":"minor"' in body for body in bodies] == [False] * 5 + [True] * 4


def test_match_ids_count_within_a_section_and_finishing_one_leaves_the_other_open(play):
    play.pair([["ana", "bo"], ["cy", "di"]])
    play.send([{"type": kind, "section": "minor"} for kind in ("pair_round", "publish_round")])
    play.do("record_result", section="minor", match="1.1", result="1-0")
    play.do("finish", section="minor")
    assert (play.state.matches["1.1"].result, minor(play).matches["1.1"].result) == (None, "1-0")
    assert not play.history.tournament.finished
    assert play.refused("enter", section="minor", name="Hal").detail == "Minor has finished. Reopen it first."


def test_a_player_who_moves_after_round_1_keeps_their_id_and_leaves_their_game_behind(play):
    play.pair([["ana", "bo"], ["cy", "di"]])
    assert play.refused("move_entrant", entrant="cy", to="minor").code == "still_playing"
    play.results("1-0", "1-0")
    play.do("move_entrant", entrant="cy", to="minor")
    assert {row.entrant: row.score for row in standings(play.state).rows}["cy"] == 1
    assert {row.entrant: row.score for row in standings(minor(play)).rows}["cy"] == 0
    assert "cy" not in {side for sides in play.pair() for side in sides}
    assert play.refused("reinstate", entrant="cy").code == "already_moved"
    play.do("move_entrant", section="minor", entrant="cy", to="main")
    assert not play.state.entrant("cy").withdrawn
    assert "cy" not in minor(play).ids


def test_ids_that_are_given_out_never_collide_between_sections(play):
    play.do("enter", name="Hal")
    play.do("move_entrant", entrant="5", to="minor")
    assert [each.person.id for each in minor(play).roster()] == ["minor-1", "minor-2", "minor-3", "5"]


def test_details_and_announcements_reach_every_section(play):
    play.do("edit_tournament", name="Weekender", private=True)
    play.do("announce", section="minor", text="Tea")
    play.do("add_section", section="novice", name="Novice")
    for section in play.history.tournament.sections.values():
        assert (section.name, section.private, [each.text for each in section.announcements]) == (
            "Weekender",
            True,
            ["Tea"],
        )
    assert minor(play).full_name == "Weekender: Minor"


def test_a_new_section_keeps_private_what_the_first_does(play):
    play.do("change_rules", rules={"public_fields": []})
    director = {"role": Role.DIRECTOR}
    play.do("add_section", section="xd", name="Doubles", preset="badminton-swiss", who=director)
    assert play.history.tournament.section("xd").rules.general.public_fields == ()
    assert (
        play.refused("add_section", section="x", name="X", rules={"public_fields": ["sex"]}, who=director).status == 403
    )


@pytest.mark.parametrize(
    "command",
    [
        {"type": "withdraw", "entrant": "ana"},
        {"type": "announce", "section": "minor", "text": "Tea"},
        {"type": "move_entrant", "section": "minor", "entrant": "minor-1", "to": "main"},
        {"type": "add_section", "section": "novice", "name": "Novice"},
        {"type": "undo", "position": 5},
    ],
)
def test_a_link_for_one_section_changes_nothing_else(play, command):
    who = {"role": Role.DIRECTOR, "section": "minor"}
    assert play.refused(command.pop("type"), who=who, **command).code == "other_section"
    play.do("undo", position=play.do("withdraw", section="minor", entrant="minor-1", who=who).state.position, who=who)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "enter", "section": "minr", "name": "Hal"}, "unknown_section"),
        ({"type": "add_section", "section": "minor", "name": "Other"}, "section_exists"),
        ({"type": "add_section", "section": "other", "name": "minor"}, "section_exists"),
        ({"type": "add_section", "name": "Other"}, "no_section"),
        ({"type": "remove_section", "section": "minor"}, "section_in_use"),
        ({"type": "remove_section"}, "first_section"),
        ({"type": "move_entrant", "entrant": "ana", "to": "main"}, "same_section"),
        ({"type": "undo", "position": 6}, "undo_blocked"),
    ],
)
def test_what_is_refused(play, command, code):
    assert play.refused(command.pop("type"), **command).code == code


def test_a_sections_log_holds_its_own_events_and_those_of_the_whole_tournament(play):
    assert [each.position for each in log_page(Past(play.history.of("minor"))).entries] == [9, 8, 7, 6, 1]


def test_the_log_names_the_section_that_an_entrant_moves_to():
    play = Play(entrants=3)
    play.do("add_section", section="b", name="Minor Cup")
    assert play.do("move_entrant", entrant="1", to="b").said[0] == "Player 1 moved to the section Minor Cup."
