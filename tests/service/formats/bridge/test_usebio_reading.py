import pytest

from roundbook.domain.sports.bridge.play import records_of
from tests.support.bridge_files import (
    PAIRS_SCORES,
    PAIRS_XML,
    board,
    element,
    line,
    opened,
    pair,
    refusal,
    results,
    scores,
    usebio,
)


def teams(*totals):
    listed = (element(f'TEAM TEAM_ID="{n}" TEAM_NAME="T{n}"', TOTAL_SCORE=total) for n, total in enumerate(totals, 1))
    return element("PARTICIPANTS", *listed)


def match(home, away, vps, swing=None, boards=range(1, 9), number=1):
    """The home team makes 420 on the first board against `swing` at the other table. The rest are flat."""
    played = [
        board(n, line("", "", 420, DIRECTION="NS"), line("", "", swing, DIRECTION="EW"))
        if n == boards[0]
        else board(n, line("", "", 0, DIRECTION="NS"), line("", "", 0, DIRECTION="EW"))
        for n in (boards if swing is not None else ())
    ]
    fields = {"TEAM": home, "OPPOSING_TEAM": away, "TEAM_SCORE": vps[0], "OPPOSING_TEAM_SCORE": vps[1]}
    return element("MATCH", *played, ROUND_NUMBER=number, **fields)


def swiss(*body):
    return usebio(*body, kind="SWISS_TEAMS", BOARD_SCORING_METHOD="IMPS", MATCH_SCORING_METHOD="VPS")


def test_pairs_are_scored_from_the_travellers():
    state = opened(PAIRS_XML).state()

    assert scores(state) == PAIRS_SCORES
    assert (state.name, state.name_of(1)) == ("Club night", "Zoë Müller & Bo O'Neil")
    assert results(state)[0][-1] == "4S N = HK"


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text.encode("utf-8-sig"), id="byte order mark"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16, still declared as UTF-8"),
        pytest.param(lambda text: text.encode("cp1252"), id="Windows, still declared as UTF-8"),
        pytest.param(lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"), id="Latin-1"),
        pytest.param(lambda text: text.replace("UTF-8", "ISO-8859-1").encode(), id="UTF-8, still declared as Latin-1"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="CR"),
        pytest.param(lambda text: "\n \n" + text + "\x1a", id="empty lines above, and an end-of-file mark"),
        pytest.param(lambda text: text.replace("62.50", "62,50"), id="decimal comma"),
        pytest.param(lambda text: text.replace(">-110<", ">\n −110\n<"), id="typographic minus"),
        pytest.param(lambda text: text.replace(">4S<", ">4 ♠<").replace(">HK<", ">kh<"), id="suit sign"),
        pytest.param(lambda text: text.replace("NS_PAIR_NUMBER>1<", "NS_PAIR_NUMBER>01<"), id="leading zero"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    clean, file = opened(PAIRS_XML), opened(saved(PAIRS_XML))

    assert results(file.state()) == results(clean.state())
    assert file.repairs[-1] == clean.repairs[-1]


@pytest.mark.parametrize(("version", "day"), [("1.0", "03/02/2025"), ("1.2", "03/02/2025"), ("1.3", "2025-02-03")])
def test_the_day_comes_before_the_month_until_version_1_3(version, day):
    file = opened(usebio(board(1, line(1, 2, 420)), version=version, DATE=day, EVENT_RATING="Club"))

    assert file.state().about == {"start_date": "2025-02-03", "master_point_scale": "Club"}


def test_directions_that_share_numbers_are_different_pairs_and_ranked_apart():
    listed = element("PARTICIPANTS", *(pair(n, DIRECTION=way) for n in (1, 2) for way in ("NS", "EW")))
    state = opened(usebio(listed, board(1, line(1, 1, 420), line(2, 2, 170)), WINNER_TYPE=2)).state()

    assert scores(state) == {"1NS": 100, "1EW": 0, "2NS": 0, "2EW": 100}
    assert state.rules.document["winners"] == 2


def test_sections_that_share_numbers_are_different_pairs_in_one_field():
    sections = [
        element(f'SECTION SECTION_ID="{name}"', element("PARTICIPANTS", pair(1), pair(2)), board(1, line(1, 2, score)))
        for name, score in (("A", 420), ("B", 170))
    ]

    assert scores(opened(usebio(element("SESSION", *sections))).state()) == {"A1": 100, "A2": 0, "B1": 0, "B2": 100}


def test_a_second_session_may_use_the_same_board_numbers():
    sessions = [element("SESSION", board(1, line(1, 2, score), line(3, 4, 170))) for score in (420, -50)]

    assert set(scores(opened(usebio(*sessions)).state()).values()) == {50}


@pytest.mark.parametrize("opponent", ["", "0", "99", "BYE"])
def test_a_match_with_no_known_opponent_is_a_sit_out(opponent):
    text = swiss(teams(13.78, 6.22, 12), match(1, 2, (13.78, 6.22), -50), match(3, opponent, (12, 0)))

    assert scores(opened(text).state()) == {"1": 13.78, "2": 6.22, "3": 12}  # 10 IMPs over 8 boards


def test_twelve_vps_in_a_total_for_a_round_with_no_match_are_a_sit_out():
    text = swiss(teams(25.78, 16.22, 22), match(1, 2, (13.78, 6.22), -50), match(2, 3, (10, 10), 420, range(9, 17), 2))

    assert scores(opened(text).state()) == {"1": 25.78, "2": 16.22, "3": 22}


def test_three_matches_among_three_teams_are_a_triple_on_the_ten_vp_scale():
    halves = [(1, 2, (8, 2), -50, range(1, 5)), (2, 3, (5, 5), 420, range(6, 10)), (3, 1, (5, 5), 420, range(11, 15))]
    file = opened(swiss(teams(13, 7, 10), *(match(*each) for each in halves)))

    assert scores(file.state()) == {"1": 13, "2": 7, "3": 10}
    assert {each.group for each in file.state().matches.values()} == {1}
    assert file.state().rules.document["vp_scale"] == "discrete"


def test_printed_vps_stand_where_the_scale_is_unknown_unless_the_user_names_one():
    text = swiss(teams(25, 5), match(1, 2, (25, 5), -50))

    assert scores(opened(text).state()) == {"1": 25, "2": 5}
    assert scores(opened(text, vp_scale="continuous").state()) == {"1": 13.78, "2": 6.22}


def test_on_a_known_scale_a_match_whose_vps_do_not_follow_is_rescored_and_listed():
    matches = [match(2 * n - 1, 2 * n, (13.78, 6.22) if n > 1 else (12.78, 6.22), -50) for n in range(1, 6)]
    file = opened(swiss(teams(12.78, 6.22, *[13.78, 6.22] * 4), *matches))

    assert scores(file.state())["1"] == 13.78
    assert "is 12.78 in the file and 13.78 here. The travellers do not give it" in file.repairs[1]
    assert file.repairs[2].endswith("That follows from match 1.1.")


def test_a_match_without_travellers_keeps_its_score():
    assert scores(opened(swiss(teams(15, 5), match(1, 2, (15, 5)))).state()) == {"1": 15, "2": 5}


@pytest.mark.parametrize(("adjustment", "percentage"), [(-2, 60.5), (-1, 50)], ids=["per cent", "matchpoints"])
def test_an_adjustment_counts_in_the_unit_that_the_percentage_shows(adjustment, percentage):
    text = PAIRS_XML.replace("62.50</PERCENTAGE>", f"{percentage}</PERCENTAGE><ADJUSTMENT>{adjustment}</ADJUSTMENT>")

    assert scores(opened(text).state())["1"] == percentage


@pytest.mark.parametrize(
    ("written", "result", "repair"),
    [
        (line(1, 2, 450, CONTRACT="4S", PLAYED_BY="N", TRICKS=10), "450", "The contract does not give the score"),
        (line(1, 2, 425, CONTRACT="4S", PLAYED_BY="N", TRICKS=10), "4S N =", "No contract gives this score"),
        (line(1, 2, 420, CONTRACT="4S", PLAYED_BY="N", TRICKS=10, LEAD="X1"), "4S N =", "The lead is not a card"),
        (line(1, 2, "", NS_MATCH_POINTS=6, EW_MATCH_POINTS=4), "60/40", "has points but no result"),
        (line(1, 2, 420) * 2, "420", "a second time"),
        (line(1, 2, 420) + line(1, 0, ""), "420", "has no result"),
    ],
)
def test_each_repair_is_reported_with_its_line(written, result, repair):
    file = opened(usebio(element("PARTICIPANTS", pair(1), pair(2)), board(1, written)))

    assert [each[-1] for each in results(file.state())] == [result]
    assert file.repairs[0].startswith("Line ")
    assert repair in file.repairs[0]


def test_a_faulty_deal_is_left_out_and_costs_no_result():
    hands = element("HANDSET", board(1, element("HAND", DIRECTION="North", SPADES="AK")))
    file = opened(PAIRS_XML.replace("</USEBIO>", hands + "</USEBIO>"))

    assert scores(file.state()) == PAIRS_SCORES
    assert not records_of(file.state()).deals
    assert "not 13 cards" in file.repairs[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            usebio(board(1, line(1, 2, 420), line(1, 4, 170))),
            "Line 4: Board 1 already has another result for 1, on line 3",
        ),
        (usebio(board(1, line(1, 2, 425))), "Line 3: No contract gives North-South 425"),
        (usebio(board(1, line(1, 2, "lots"))), 'Line 3: "lots" is not a score'),
        (usebio(board("one", line(1, 2, 420))), 'Line 3: The BOARD_NUMBER is "one"'),
        (usebio(board(1, line(1, 1, 420))), "Line 3: On board 1, 1 sits in both directions"),
        (usebio(board(1, line(1, "", 420))), "Line 3: The EW_PAIR_NUMBER is missing"),
        (usebio(element("PARTICIPANTS", pair(1), pair(1))), "Line 4: Number 1 is listed twice"),
        (usebio(kind="INDIVIDUAL"), 'Line 3: The EVENT_TYPE is "INDIVIDUAL"'),
        (usebio(kind="TEAMS", BOARD_SCORING_METHOD="AGGREGATE"), "Line 3: The BOARD_SCORING_METHOD"),
        (usebio(), "The file holds no results"),
        (PAIRS_XML[:-60], "the file ends inside"),
        (PAIRS_XML.replace("</SCORE>", "</SCOR>"), "The XML is broken: mismatched tag"),
        ("<USEBIO>" + "<A>" * 100_000, "Line 1: The XML is broken"),
    ],
    ids=lambda value: value[:24] if len(value) < 80 else "",
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(text, cause):
    assert cause in refusal(text)


def with_doctype(doctype, name):
    return PAIRS_XML.replace("<USEBIO", f"<!DOCTYPE USEBIO {doctype}>\n<USEBIO").replace("Club night", name)


def test_a_doctype_is_accepted_but_never_loaded(tmp_path):
    dtd = tmp_path / "usebio.dtd"
    dtd.write_text('<!ENTITY club "Loaded">', encoding="utf-8")

    assert opened(with_doctype(f'SYSTEM "{dtd.as_uri()}"', "&club; & co")).state().name == "&club; & co"


@pytest.mark.parametrize("entity", ['a "ha"', 'a SYSTEM "notes.txt"', '% a "ha"'])
def test_a_declared_entity_is_refused_and_not_expanded(entity):
    assert "entities are never expanded" in refusal(with_doctype(f"[<!ENTITY {entity}>]", "&a;"))


def test_a_declared_code_page_is_followed_however_few_the_names():
    text = PAIRS_XML.replace("UTF-8", "ISO-8859-2").replace("Åsa", "Ana").replace("Zoë Müller", "Győző")

    assert opened(text.encode("iso-8859-2")).state().name_of(1) == "Győző & Bo O'Neil"


def test_a_namespace_changes_nothing():
    assert scores(opened(PAIRS_XML.replace("<USEBIO ", '<USEBIO xmlns="urn:usebio" ')).state()) == PAIRS_SCORES
