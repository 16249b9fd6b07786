from xml.etree import ElementTree

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.projections.visibility import PUBLIC, Audience, visible
from roundbook.service.formats import registry
from tests.support.bridge import Bridge
from tests.support.bridge_files import AUCTION, DEAL, PLAY, TEAMS_PBN, as_others_see_it, event, exported, opened

AWKWARD = ("=1+1", 'The "A" team; {x} [y]', "<b>A&B</b>", "李娜, Zoë", "back\\", "#", "?", "No#1", "##x", "a ?> b")


def xml(state, kind="usebio"):
    return ElementTree.fromstring(exported(state, kind))


def read_by_endplay(state):
    return pytest.importorskip("endplay.parsers.pbn").loads(exported(state, "pbn"))


def texts(node, *tags):
    return tuple(node.findtext(tag) for tag in tags)


def swiss_round(teams, **rules):
    """Team 1 wins the first board by 10 IMPs, and every other board is flat."""
    play = event("bridge-swiss-teams", teams, **rules)
    play.pair([["1", "2"], [str(n) for n in range(3, teams + 1)]])
    play.board(1, 1, "4S N = HK")
    play.board(2, 1, "4S N -1")
    play.fill("pass")
    return play


def test_usebio_is_version_1_2_and_holds_the_sit_outs_twelve_vps():
    root = xml(swiss_round(3).state)

    assert (root.get("Version"), root.find("EVENT").get("EVENT_TYPE")) == ("1.2", "SWISS_TEAMS")
    matches = [texts(each, "TEAM", "OPPOSING_TEAM", "TEAM_SCORE", "OPPOSING_TEAM_SCORE") for each in root.iter("MATCH")]
    assert matches == [("1", "2", "13.78", "6.22"), ("3", None, "12", None)]
    standings = [texts(each, "PLACE", "TOTAL_SCORE") for each in root.findall(".//PARTICIPANTS/TEAM")]
    assert standings == [("1", "13.78"), ("3", "6.22"), ("2", "12.00")]


def test_a_teams_board_has_its_imps_and_says_where_the_first_team_sat():
    board = xml(swiss_round(3).state).find(".//MATCH/BOARD")

    assert board.findtext("IMPS") == "10"
    tags = ("DIRECTION", "NS_PAIR_NUMBER", "EW_PAIR_NUMBER", "CONTRACT", "PLAYED_BY", "LEAD", "TRICKS", "SCORE")
    assert [texts(each, *tags) for each in board.iter("TRAVELLER_LINE")] == [
        ("NS", "1-1", "2-2", "4S", "N", "HK", "10", "420"),
        ("EW", "2-1", "1-2", "4S", "N", None, "9", "-50"),
    ]


def test_a_triple_is_three_matches_of_one_round():
    matches = list(xml(swiss_round(5, odd_field="triple").state).iter("MATCH"))[1:]

    assert [texts(each, "ROUND_NUMBER", "TEAM", "OPPOSING_TEAM", "TEAM_SCORE") for each in matches] == [
        ("1", "3", "4", "5"),
        ("1", "4", "5", "5"),
        ("1", "5", "3", "5"),
    ]


def test_a_swiss_pairs_sit_out_is_in_the_file():
    play = event("bridge-swiss-pairs", 5)
    play.pair([["1", "2"], ["3", "4"], ["5"]])
    play.fill("pass")

    root = xml(play.state)
    assert root.find("EVENT").get("EVENT_TYPE") == "SWISS_PAIRS"
    assert texts(list(root.iter("MATCH"))[-1], "NS_PAIR_NUMBER", "EW_PAIR_NUMBER", "NS_SCORE") == ("5", None, "12")


def test_board_a_match_also_gives_a_file_rescored_as_matchpoint_pairs():
    state = swiss_round(4, scoring="board_a_match", boards=1).state
    root = xml(state, "usebio-pairs")

    assert registry.writer_for(state, "usebio-pairs").ending == "_pairs.xml"
    assert texts(root.find("EVENT"), "BOARD_SCORING_METHOD", "PAIRS") == ("MATCH_POINTS", "8")
    percentages = {each.findtext("PLAYER/PLAYER_NAME"): each.findtext("PERCENTAGE") for each in root.iter("PAIR")}
    assert [percentages[f"Player {who}"] for who in ("1a", "1c", "2a", "2c", "3a")] == [
        *("100.00", "100.00", "0.00", "0.00", "50.00")
    ]
    with pytest.raises(Refused, match="cannot describe"):
        registry.write(swiss_round(4).state, "usebio-pairs")


def test_the_open_room_is_the_higher_table_and_its_north_south_are_at_home():
    first, second = (each.info for each in read_by_endplay(swiss_round(3).state)[:2])

    tags = ("Table", "Room", "Round", "HomeTeam", "AwayTeam", "VisitTeam", "North", "ScoreIMP")
    assert [first[tag] for tag in tags] == [
        "1",
        "Closed",
        "1",
        "Side 2",
        "Side 1",
        "Side 1",
        "Player 1a#77100",
        "NS 10 EW -10",
    ]
    assert [second[tag] for tag in tags[:7]] == ["2", "Open", "1", "Side 2", "Side 1", "Side 1", "Player 2a#77200"]


@pytest.mark.parametrize("preset", ["bridge-head-to-head", "bridge-big-teams", "bridge-howell"])
def test_endplay_reads_our_pbn_and_scores_each_contract_alike(preset):
    play = event(preset, 4, boards=2)
    play.pair()
    play.board(1, 1, "A+/A-")
    play.board(2, 1, "-420")
    play.do("record_deal", board=1, deal=DEAL)
    owed = len(play.owed())
    play.fill("3NTX W +1 H4")

    boards = read_by_endplay(play.state)
    played = [each for each in boards if each.contract]
    assert (len(boards), len(played)) == (owed + 2, owed)
    assert all(each.info["Score"] == f"NS {-each.contract.score(each.vul)}" for each in played)
    assert all(len(each.play) == 1 and each.play[0].suit.name == "hearts" for each in played)
    assert boards[0].deal.to_pbn() == DEAL
    assert ("Round" in boards[0].info) == (preset != "bridge-head-to-head")


def test_deals_auctions_play_and_rbdata_survive_two_round_trips():
    once = exported(opened(TEAMS_PBN).state(), "pbn")
    twice = exported(opened(once).state(), "pbn")

    assert twice == once
    for kept in (DEAL, "\n".join((*AUCTION, *PLAY)), "\n% RBDATA 4S=N;pair 7;  t=00:06:12\n"):
        assert kept in twice


def test_a_correction_drops_the_imported_text_that_it_makes_untrue():
    play = Bridge("bridge-head-to-head")
    play.history = opened(TEAMS_PBN).history

    play.do("correct_board", table=2, board=1, result="4S N +1 CA", reason="A revoke")
    written = registry.write(play.state, "pbn")
    assert (b"RBDATA" in written.content, b"[Auction" in written.content) == (False, True)
    assert written.warnings[0].startswith("1 corrected result")
    play.do("correct_board", table=2, board=1, result="3NT S =", reason="Wrong board")
    assert "[Auction" not in exported(play.state, "pbn")


def test_a_lines_source_cannot_add_a_record_or_a_tag():
    play = event("bridge-howell", 4, boards=1)
    play.pair()
    source = {"Auction": 'N\n\n[Board "2"]\n{', "RBDATA": ' x\r\r[Board "3"]', "Event": "Other", "Deal": '"]\n\n['}
    play.board(1, 1, "pass", source=source)

    lines = exported(play.state, "pbn").strip().splitlines()
    assert "" not in lines
    assert [each for each in lines if each.startswith(("[Board", "[Event"))] == ['[Event "Test"]', '[Board "1"]']


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_stays_text(name, kind):
    play = Bridge("bridge-head-to-head", boards=1)
    play.do("enter", name=name, members=[{"name": name}, {"name": "Bo", "member_id": "5"}])
    play.do("enter", name="Kings")
    play.pair()
    play.fill("pass")

    text = exported(play.state, kind)
    for each in [text] if name == "?" else [text, as_others_see_it(text)]:  # to PBN, a team called ? is unknown
        assert opened(each).state().entrant("1").person == play.state.entrant("1").person


def test_what_a_file_cannot_carry_is_warned_of():
    play = event("bridge-swiss-teams", 3, boards=2)
    play.pair([["1", "2"], ["3"]])
    play.board(1, 1, "30% 4S N +1, 70% 4S N -1")
    play.board(2, 1, "A+/A-")
    play.do("foul_board", board=1, tables=[1])

    usebio, pbn = (" ".join(registry.write(play.state, kind).warnings) for kind in ("usebio", "pbn"))
    for warning in ("2 results: still to come", "1 weighted or split score", "1 average", "1 fouled board"):
        assert warning in usebio
        assert warning in pbn
    assert "club_number" in usebio
    assert "sit-outs" in pbn
    assert registry.write(swiss_round(4).state, "pbn").warnings == []


@pytest.mark.parametrize(
    ("preset", "kind", "rules"),
    [
        ("bridge-swiss-teams", "usebio", {}),
        ("bridge-swiss-teams", "pbn", {}),
        ("bridge-swiss-teams", "usebio-pairs", {"scoring": "board_a_match"}),
        ("bridge-howell", "usebio", {}),
        ("bridge-howell", "pbn", {}),
    ],
)
def test_a_hidden_result_or_deal_changes_nothing_in_the_publics_file(preset, kind, rules):
    files = []
    for secret, deal in (("7NT N =", DEAL), ("A+/A-", None)):
        play = event(preset, 4, boards=2, **rules)
        play.play_round("pass")
        play.pair()
        play.board(1, 3, secret, source={"Auction": f"S\n{secret}"})
        play.board(2, 3, "pass")
        play.do("record_deal", board=4, deal=deal)
        files.append((registry.write(visible(play.state, PUBLIC), kind), registry.write(play.state, kind)))

    assert files[0][0] == files[1][0]
    assert files[0][1].content != files[1][1].content


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
def test_a_finished_match_gives_no_board_away_while_another_table_has_yet_to_play_it(kind):
    play = event("bridge-swiss-teams", 4, boards=1)
    play.pair([["1", "2"], ["3", "4"]])
    play.board(1, 1, "7NT N =")
    play.board(2, 1, "pass")

    written = registry.write(visible(play.state, PUBLIC), kind)
    assert b"7NT" not in written.content
    assert b"1520" not in written.content
    assert "2 results: left out, since players may not see them yet." in written.warnings


@pytest.mark.parametrize("audience", [PUBLIC, Audience(broadcast=True)], ids=["public", "broadcast"])
@pytest.mark.parametrize("kind", ["usebio", "usebio-pairs", "pbn"])
def test_members_numbers_and_reasons_are_for_officials_only(kind, audience):
    play = swiss_round(4, scoring="board_a_match")
    play.do("set_line_up", entrant="1", pair=1, players=[{"name": "Sub", "member_id": "998877"}])
    play.do("adjust_score", entrant="1", points=-1, reason="Rudeness")

    seen = exported(visible(play.state, audience), kind)
    assert "Sub" in seen
    assert not any(private in seen for private in ("998877", "77200", "Rudeness"))
    assert all(number in exported(play.state, kind) for number in ("998877", "77200"))


def typed(*entries):
    """A Howell whose pairs were entered as a director types them."""
    play = Bridge("bridge-howell", boards=1)
    play.send([{"type": "enter", **each} for each in (*entries, *({"name": f"A{n} & B{n}"} for n in range(3)))])
    play.play_round()
    return play.state


@pytest.mark.parametrize(
    "entry",
    [
        *(
            {"name": f"Ann Lee{between}Bob Ray-Fox"}
            for between in (" & ", "&", " and ", " / ", " - ", "; ", " + ", ", ")
        ),
        {"name": "The Aces", "members": [{"name": "Ann Lee & Bob Ray-Fox"}]},
        {"name": "Ann Lee & Bob Ray-Fox", "members": [{"name": "Bob Ray-Fox"}]},
    ],
    ids=str,
)
def test_a_pair_typed_as_one_name_is_written_with_its_players(entry):
    state = typed(entry)

    assert [each.text for each in xml(state).find(".//PAIR").iter("PLAYER_NAME")] == ["Ann Lee", "Bob Ray-Fox"]
    assert all(f' "{name}"]' in exported(state, "pbn") for name in ("Ann Lee", "Bob Ray-Fox"))
    assert opened(exported(state, "usebio")).state().name_of(1) == entry["name"]


@pytest.mark.parametrize(("only_once", "names"), [(False, ["Ann", "Zed"]), (True, ["Ann", "Bob"])])
def test_a_pair_is_written_as_the_two_who_played_most_rounds_by_its_line_ups(only_once, names):
    play = Bridge("bridge-howell", boards=1)
    play.do("enter", entrant="ann", name="Ann & Bob", member_id="401 & 77")
    play.send([{"type": "enter", "name": f"A{n} & B{n}"} for n in range(3)])
    play.do("set_line_up", entrant="ann", players=[{"name": "Ann"}, {"name": "Zed"}], round=2, substitute=only_once)
    for _ in range(3):
        play.play_round()

    pair = xml(play.state).find(".//PAIR")
    assert [each.text for each in pair.iter("PLAYER_NAME")] == names
    assert pair.findtext(".//NATIONAL_ID_NUMBER") == "401"


def test_two_membership_numbers_go_to_the_two_players():
    root = xml(typed({"name": "Ann & Bob", "member_id": "401 & 77"}))

    assert [each.text for each in root.iter("NATIONAL_ID_NUMBER")] == ["401", "77"]


@pytest.mark.parametrize("name", ["Lind, Ana", "Table 1 NS", "Ann & Bob & Cy"])
def test_a_name_that_does_not_give_two_players_is_warned_of(name):
    state = typed({"name": name})

    assert xml(state).find(".//PAIR").find("PLAYER") is None
    assert f"the 2 players of {name}." in " ".join(registry.write(state, "usebio").warnings)


def test_a_teams_name_is_not_its_players_but_members_typed_in_pairs_are():
    play = Bridge("bridge-head-to-head")
    play.do("enter", name="Salt & Pepper", members=[{"name": "Ann & Bob"}, {"name": "Cy & Di"}])
    play.do("enter", name="Hart & Hind")

    assert [each.text for each in xml(play.state).iter("PLAYER_NAME")] == ["Ann", "Bob", "Cy", "Di"]


@pytest.mark.parametrize(("about", "name"), [({}, "Corn Hall"), ({"club_name": "Ash BC"}, "Ash BC")])
def test_the_club_is_named_by_its_own_name_or_else_the_place(about, name):
    play = event("bridge-howell", 4)
    play.do("edit_tournament", about={"place": "Corn Hall", "club_number": "202", **about})

    assert texts(xml(play.state).find("CLUB"), "CLUB_NAME", "CLUB_ID_NUMBER") == (name, "202")


def test_butler_has_the_name_that_other_programs_read():
    assert xml(event("bridge-howell", 4, scoring="butler").state).findtext(".//BOARD_SCORING_METHOD") == "BUTLER_IMPS"


@pytest.mark.parametrize(("preset", "count"), [("bridge-swiss-teams", "0.5"), ("bridge-round-robin", "1")])
def test_a_draw_counts_half_in_a_swiss_and_whole_elsewhere(preset, count):
    play = event(preset, 4, boards=1)
    play.play_round("pass")

    assert [each.text for each in xml(play.state).iter("WINS_OR_DRAWS")] == [count] * 4


def test_a_pair_that_left_early_has_no_place_and_is_on_no_traveller():
    play = event("bridge-howell", 6, boards=1)
    play.play_round()
    play.do("withdraw", entrant="1")
    play.play_out()

    root = xml(play.state)
    assert root.find(".//PAIR").find("PLACE") is None
    assert "1" not in {each.text for tag in ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER") for each in root.iter(tag)}
    assert "1 result: cancelled" in " ".join(registry.write(play.state, "usebio").warnings)
