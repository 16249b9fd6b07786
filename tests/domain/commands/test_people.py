"""People over several sections, substitutions, and erasure by person."""

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.squad import Member, respelled
from roundbook.projections.cards import card_view
from roundbook.projections.rounds import round_view
from tests.support.playing import Play

ANA, BO = {"name": "Ana Lind", "member_id": "17"}, {"name": "Bo Berg"}


def day():
    play = Play("badminton-swiss")
    play.do("add_section", section="xd", name="Mixed")
    play.do("enter", entrant="ana", name="Lind, Ana", member_id="0017")
    play.do("enter", entrant="bo", name="Bo Berg")
    play.do("enter", section="xd", entrant="lb", name="Lind / Berg", members=[ANA, BO])
    return play


def people(play):
    return {
        number: [(part.section, part.entrant.person.id) for part in person.entries]
        for number, person in play.history.tournament.people.items()
    }


def test_a_member_id_makes_one_person_and_a_name_does_not():
    assert list(people(day()).values()) == [[("main", "ana"), ("xd", "lb")], [("main", "bo")], [("xd", "lb")]]


@pytest.mark.parametrize("placeholder", ["0", "guest", "-", "n/a"])
def test_a_placeholder_is_no_member_id(placeholder):
    play = Play("chess-monrad")
    play.send([{"type": "enter", "name": name, "member_id": placeholder} for name in ("Ana", "Bo")])
    assert len(people(play)) == 2


def test_the_director_joins_and_parts_and_can_undo_it():
    play = day()
    before = people(play)
    ana, bo, other_bo = before

    joined = play.do("join_people", people=[other_bo, bo])
    assert people(play) == {ana: before[ana], bo: [("main", "bo"), ("xd", "lb")]}
    play.do("undo", position=joined.state.position)
    assert people(play) == before

    play.do("part_person", person=ana, entrant="ana")
    assert people(play)[ana] == [("xd", "lb")]
    assert list(people(play).values())[-1] == [("main", "ana")]
    with pytest.raises(Refused, match="play together"):
        play.do("join_people", people=[ana, other_bo])


def test_someone_who_is_moved_keeps_their_number():
    play = day()
    bo = list(people(play))[1]
    play.do("move_entrant", entrant="bo", to="xd")
    assert people(play)[bo] == [("xd", "bo")]


def doubles(rounds=1):
    play = Play("badminton-swiss")
    play.do("enter", entrant="lb", name="Lind / Berg", members=[ANA, BO])
    for n in range(3):
        play.do("enter", name=f"Pair {n}")
    for _ in range(rounds):
        play.pair()
        play.results("21-1 21-1", "21-2 21-2")
    return play


def played(play, rounds):
    return [[each.name for each in play.state.entrant("lb").members_in(n)] for n in range(1, rounds + 1)]


def test_a_substitute_is_credited_from_their_round_only():
    play = doubles()
    play.do("substitute", entrant="lb", member="Bo Berg", by={"name": "Cy Dahl"})
    play.pair()

    lines = card_view(play.state, "lb").lines
    assert [line.players for line in lines] == [["Ana Lind", "Bo Berg"], ["Ana Lind", "Cy Dahl"]]
    assert card_view(play.state, lines[0].opponent).lines[0].opponent_name == "Lind / Berg"
    names = [{name for match in round_view(play.state, n).matches for name in match.names} for n in (1, 2)]
    assert [each - {"Pair 0", "Pair 1", "Pair 2"} for each in names] == [{"Lind / Berg"}, {"Lind / Dahl"}]


def test_a_substitution_can_be_backdated_and_for_some_rounds():
    play = doubles(3)
    play.do("substitute", entrant="lb", member="bo berg", by={"name": "Cy Dahl"}, round=2, until=2)
    assert [names[1] for names in played(play, 3)] == ["Bo Berg", "Cy Dahl", "Bo Berg"]
    assert play.state.name_of(1) == "Lind / Berg"


@pytest.mark.parametrize(
    ("rounds", "fields", "expected"),
    [
        (1, {"members": [ANA, {"name": "Bo Bergh"}]}, ["Bo Bergh", "Bo Bergh"]),
        (1, {"members": [ANA, {"name": "Cy Dahl"}]}, ["Bo Berg", "Cy Dahl"]),
        (1, {"members": [ANA, {"name": "Cy Dahl"}], "correction": True}, ["Cy Dahl", "Cy Dahl"]),
        (0, {"members": [ANA, {"name": "Cy Dahl"}]}, ["Cy Dahl", "Cy Dahl"]),
    ],
)
def test_an_edit_rewrites_the_past_only_as_a_correction(rounds, fields, expected):
    play = doubles(rounds)
    play.do("edit_entrant", entrant="lb", **fields)
    assert [names[1] for names in played(play, 2)] == expected
    assert {each.name for each in play.history.tournament.people.values()} >= set(expected)


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("Ana Lind", "Lind, Anna", True),
        ("A. Lind", "Ana Lind", True),
        ("Zoe Muller", "Zoë Müller", True),
        ("Ana Lind", "Ana Maria Lind", True),
        ("Ana Lind", "Per Lind", False),
        ("Ana Lind", "Ana Berg", False),
        ("Player 1", "Player 12", False),
    ],
)
def test_a_spelling_is_told_from_another_person(old, new, same):
    assert respelled(Member(old), Member(new)) is same


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"member": "Nobody"}, "unknown_member"),
        ({"by": BO}, "same_player"),
        ({"round": 3, "until": 2}, "bad_rounds"),
        ({"entrant": "2"}, "no_members"),
    ],
)
def test_a_substitution_that_makes_no_sense_is_refused(fields, code):
    with pytest.raises(Refused) as refusal:
        doubles().do("substitute", **{"entrant": "lb", "member": "Bo Berg", "by": {"name": "Cy Dahl"}} | fields)
    assert refusal.value.code == code
