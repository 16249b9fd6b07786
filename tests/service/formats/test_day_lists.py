"""One list that enters several sections."""

import datetime

import msgspec
import pytest

from roundbook.domain.model.messages import Context
from roundbook.domain.model.refusal import Refused
from roundbook.projections.visibility import PUBLIC, visible
from roundbook.service.formats.base import Hints
from roundbook.service.formats.tables.people import write_all
from roundbook.service.runtime.imports import as_addition
from tests.support.files import xlsx
from tests.support.playing import Play

LISTED = """Timestamp,Your name,Email,Which events would you like to enter?,Doubles partner,Mixed partner,Paid
13/03/2027 09:00,Ana Lind,ana@example.org,"Ladies' singles (£8), Women's doubles, Mixed",Eva Moe,Bo Berg,yes
13/03/2027 09:05,Bo Berg,bo@example.org,XD,,"Lind, Ana",
13/03/2027 09:10,Eva Moe,eva@example.org,WS;WD,Ana Lind,,£16
"""
SAVED = {
    "a list in one cell": LISTED,
    "lines in one cell": LISTED.replace("WS;WD", "\"Women's singles\nWomen's doubles\""),
    "ticked columns": "Name;WS;WD;XD;Partner (WD);Partner (XD)\n"
    "Ana Lind;x;TRUE;✓;Eva Moe;Bo Berg\nBo Berg;;FALSE;yes;;Ana Lind\nEva Moe;1;1,0;0,0;Ana Lind;-\n",
    "a grid": "Name,Events [Women's singles],Events [Women's doubles],Events [Mixed doubles],WD partner,XD partner\n"
    "Ana Lind,Yes,Yes,Yes,Eva Moe,Bo Berg\nBo Berg,No,No,Yes,,Ana Lind\nEva Moe,Yes,Yes,No,Ana Lind,\n",
    "partners as ticks": "Name,WS,WD,XD\nAna Lind,x,Eva Moe,Bo Berg\nBo Berg,,,Ana Lind\nEva Moe,x,Ana Lind,\n",
    "a row for each entry": "Event,Name,Partner\nWS,Ana Lind,\nWD,Ana Lind,Eva Moe\nXD,Ana Lind,Bo Berg\nWS,Eva Moe,\n"
    "XD,Bo Berg,Ana Lind\n",
    "players in columns": "Draw,Player 1,Player 2\n"
    "WS,Ana Lind,\nWD,Ana Lind,Eva Moe\nXD,Ana Lind,Bo Berg\nWS,Eva Moe,\n",
    "pairs in one cell": "Section,Name\nmain,Ana Lind\nwd,Ana Lind / Eva Moe\nxd,Ana Lind & Bo Berg\nmain,Eva Moe\n",
}
PEOPLE = {"Ana Lind": ["main", "wd", "xd"], "Bo Berg": ["xd"], "Eva Moe": ["main", "wd"]}


@pytest.fixture
def day():
    play = Play("badminton-swiss", check_in=True)
    play.do("add_section", section="wd", name="Women's doubles")
    play.do("add_section", section="xd", name="Mixed doubles")
    play.do("edit_section", name="Women's singles")
    return play


def bring_in(play, listed, **who):
    data, whole = listed.encode() if isinstance(listed, str) else listed, play.history.tournament
    addition, commands = as_addition(data, Hints(), play.state, Context(now=play.now, **who), whole)
    play.send(msgspec.to_builtins(commands), **who)
    return addition


def people(play):
    return {each.name: [part.section for part in each.entries] for each in play.history.tournament.people.values()}


def number_of(play, name):
    return next(each.number for each in play.history.tournament.people.values() if each.name == name)


def entrants(play, section, field=lambda each: each.person.name):
    return [field(each) for each in play.history.tournament.sections[section].roster()]


def queries(addition):
    return sorted((each.kind, each.rows) for each in addition.queries)


@pytest.mark.parametrize("how", SAVED)
def test_each_shape_enters_the_same_day_and_no_shape_doubles_it(day, how):
    bring_in(day, SAVED[how])

    assert people(day) == PEOPLE
    assert [len(entrants(day, each)) for each in ("main", "wd", "xd")] == [2, 1, 1]
    assert bring_in(day, SAVED[how]).commands == 0
    assert not any(bring_in(day, other).added for other in SAVED.values())


@pytest.mark.parametrize("later", ["13/03/2027 1:00 PM", datetime.datetime.fromisoformat("2027-03-13 13:00")])
def test_the_form_that_was_sent_last_counts_wherever_it_stands(day, later):
    rows = [["Timestamp", "Name", "Events"], [later, "Ana Lind", "WS"], ["2027-03-13 09:00", "ana lind", "WS, XD"]]
    addition = bring_in(day, xlsx(rows))

    assert people(day) == {"Ana Lind": ["main"]}
    assert queries(addition) == [("one_person", [2, 3])]
    assert "leaves out Mixed doubles" in addition.queries[0].text


def test_the_preview_tells_of_partners_who_disagree_and_of_unknown_events(day):
    addition = bring_in(
        day,
        "Name,Events,Partner\nAna Lind,XD,Bo Berg\nBo Berg,XD,Cy Dahl\nCy Dahl,XD,Bo Burg\n"
        'Di Ek,"XD, Veterans",TBA\nEva Moe,XD,Finn Ås\n',
    )

    assert entrants(day, "xd") == ["Bo Berg & Cy Dahl", "Eva Moe & Finn Ås"]
    assert queries(addition) == [
        *[("no_partner", [2]), ("no_partner", [5]), ("no_section", [5])],
        *[("one_person", [3, 4]), ("partners", [2, 3]), ("partners", [6])],
    ]


def test_namesakes_stay_two_and_a_family_may_share_an_address(day):
    listed = "Name,Email,Events\nLi Na,a@example.org,WS\nLi Na,b@example.org,WS\nLi Mei,a@example.org,WS\n"

    assert queries(bring_in(day, listed)) == [("two_people", [2, 3])]
    assert len(entrants(day, "main")) == 3
    assert bring_in(day, listed).commands == 0


def test_a_later_list_joins_those_entered_and_undoes_nothing_that_the_desk_did(day):
    bring_in(day, "Name,Event,Partner\nAna Lind,WS,\nEva Moe,WS,\nAna Lind,XD,Cy Dahl\n")
    day.do("remove_entrant", entrant="2")
    addition = bring_in(day, LISTED)

    assert [line.name for line in addition.added] == ["Ana Lind & Eva Moe"]
    assert people(day) == {"Ana Lind": ["main", "wd", "xd"], "Eva Moe": ["wd"], "Cy Dahl": ["xd"]}


def test_teams_may_have_a_row_for_each_player(day):
    bring_in(day, "Section,Team,Member\nmain,Aces,Ana Lind\n,,Bo Berg\n,,Cy Dahl\nxd,Kings,Di Ek\nxd,Kings,Finn Ås\n")

    assert entrants(day, "main", lambda each: (each.person.name, len(each.person.members))) == [("Aces", 3)]
    assert entrants(day, "xd") == ["Kings"]


def test_a_link_for_one_section_enters_only_that(day):
    bring_in(day, LISTED, section="wd")

    assert people(day) == {"Ana Lind": ["wd"], "Eva Moe": ["wd"]}


def test_an_answer_that_is_neither_yes_nor_no_is_refused_by_its_cell(day):
    with pytest.raises(Refused, match="Cell B2: “maybe”"):
        bring_in(day, "Name,WS\nAna Lind,maybe\n")


def test_one_check_in_covers_all_draws_and_a_pair_waits_for_both(day):
    bring_in(day, LISTED)

    def present():
        return [entrants(day, each, lambda each: each.present) for each in ("main", "wd", "xd")]

    day.do("check_in", entrant="2")
    day.do("check_in_person", person=number_of(day, "Ana Lind"))
    assert present() == [[True, True], [True], [None]]
    day.do("check_in_person", person=number_of(day, "Bo Berg"))
    assert present() == [[True, True], [True], [True]]
    day.do("check_in_person", person=number_of(day, "Ana Lind"), present=False)
    assert present() == [[False, True], [False], [False]]
    day.do("check_in_person", person=number_of(day, "Ana Lind"))
    assert present() == [[True, True], [True], [True]]


def test_withdrawing_a_person_reaches_all_their_entries(day):
    bring_in(day, LISTED)
    day.do("withdraw_person", person=number_of(day, "Eva Moe"))

    withdrawn = [entrants(day, each, lambda each: each.withdrawn) for each in ("main", "wd", "xd")]
    assert withdrawn == [[False, True], [True], [False]]


def test_only_officials_learn_who_has_paid_and_a_move_keeps_it(day):
    bring_in(day, LISTED)
    day.do("set_paid", section="wd", entrant="wd-1", player=2, paid=False)
    day.do("move_entrant", section="xd", entrant="xd-1", to="main")
    states = list(day.history.tournament.sections.values())

    def paid(seen):
        return [line.rsplit(",", 1)[1] for line in write_all(seen).content.decode().splitlines()[1:]]

    assert paid(states) == ["yes", "", "1 of 2"]
    assert paid([visible(each, PUBLIC) for each in states]) == ["", "", ""]


@pytest.mark.parametrize("mixed", ["Mixed", "Mixed doubles"])
@pytest.mark.parametrize(
    ("cell", "entered"),
    [
        ("Singles, Doubles, Mixed", ["main", "d", "x"]),
        ("Doubles; Mixed doubles", ["d", "x"]),
        ("Mixed, Doubles", ["d", "x"]),
        ("Doubles and mixed", ["d", "x"]),
        ("Doubles\nMixed", ["d", "x"]),
        ("Singles\nDoubles\nMixed doubles", ["main", "d", "x"]),
        ("Singles, Mixed doubles", ["main", "x"]),
        ("Mixed doubles (£8)", ["x"]),
    ],
)
def test_doubles_beside_mixed_is_two_events(mixed, cell, entered):
    play = Play("badminton-swiss")
    play.do("add_section", section="d", name="Doubles")
    play.do("add_section", section="x", name=mixed)
    play.do("edit_section", name="Singles")
    bring_in(play, f'Name,Events,Partner\nAna Lind,"{cell}",Bo Berg\n')

    assert people(play)["Ana Lind"] == entered
