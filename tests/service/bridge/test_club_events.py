"""Several sessions, handicaps, strata and hands. The figures are the White Book's, or follow from its rules."""

import re

import pytest

from roundbook.domain import engine
from roundbook.domain.ranking.common import SCORE
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.bridge.scorecards import scorecard
from roundbook.projections.prizes import prizes
from roundbook.projections.series.handicaps import period
from roundbook.projections.standings import standings
from roundbook.projections.visibility import PUBLIC, Disclosure, disclosure, visible
from roundbook.service.formats import registry
from roundbook.service.formats.tables.views import basis
from tests.support.bridge import Bridge
from tests.support.bridge_files import as_others_see_it, event, exported, merge, opened
from tests.support.bridge_sessions import HANDS, add_session, play_rounds, scores, section_of


def level_session(play, section):
    """Every table has the same result on every board, so everyone has 50%."""
    for _ in range(3):
        play.send([{"type": kind, "section": section} for kind in ("pair_round", "publish_round")])
        lines = [
            (at.table, n) for m in section_of(play, section).open_matches() for at in m.sittings for n in at.boards
        ]
        play.send(
            [{"type": "record_board", "section": section, "table": t, "board": n, "result": "pass"} for t, n in lines]
        )


def after_sixty_of_24():
    play = Bridge("bridge-howell", 4, boards=8)
    level_session(play, "main")
    play.do("adjust_score", entrant="3", points=10, reason="To make 60%")
    return play


@pytest.mark.parametrize(
    ("boards", "source", "overall"), [(9, {"rest": True}, 54.71), (8, {"top": 4, "carry_percent": 50}, 53.33)]
)
def test_sessions_are_weighted_by_their_boards(boards, source, overall):
    play = after_sixty_of_24()
    add_session(play, "second", rules={"boards": boards}, **source)
    assert scores(section_of(play, "second"))["3"] == 60
    level_session(play, "second")
    state = section_of(play, "second")

    first = standings(state).rows[0]
    assert (first.entrant, round(first.score, 2)) == ("3", overall)
    assert (first.tiebreaks["session_main"], first.tiebreaks["session_second"]) == (60, 50)
    assert set(scores(state, "This session").values()) == {50}


def test_a_correction_or_its_undo_reaches_every_later_session_and_a_replay_agrees():
    play = after_sixty_of_24()
    for section, after in (("second", "main"), ("third", "second")):
        add_session(play, section, after, rules={"boards": 8})
        level_session(play, section)
    play.do("adjust_score", entrant="1", points=-6, reason="A late ruling")
    assert scores(section_of(play, "third"))["1"] == 48
    assert engine.replay(play.history.recorded) == play.history.tournament
    play.do("undo", position=play.state.position)
    assert scores(section_of(play, "third"))["1"] == 50


def test_play_in_a_later_session_does_not_stop_an_announcement_being_undone():
    play = after_sixty_of_24()
    add_session(play, "second")
    play.do("announce", text="Tea")
    position = play.state.position
    play.do("pair_round", section="second")
    play.do("undo", position=position)
    assert not play.state.announcements


def test_a_pair_that_joins_for_the_second_session_has_a_place_only_in_that():
    play = after_sixty_of_24()
    play.do("withdraw", entrant="4")
    add_session(play, "second")
    play.do("enter", section="second", entrant="4", name="Other people")
    level_session(play, "second")
    state = section_of(play, "second")
    assert [(row.entrant, row.no_place) for row in standings(state).rows][-1] == ("4", "missed_session")
    assert all(row.rank for row in standings(state, category="This session").rows)


def test_sessions_that_are_scored_otherwise_are_refused():
    play, source = after_sixty_of_24(), {"from": {"section": "main", "rest": True, "carry_over": "boards"}}
    assert (
        play.refused("add_section", section="b", name="B", rules={"scoring": "butler"}, **source).code == "bad_source"
    )
    add_session(play, "second")
    for section in ("main", "second"):
        assert play.refused("change_rules", section=section, rules={"scoring": "butler"}).code == "rules_do_not_fit"
    back = {"from": {"section": "second", "rest": True, "carry_over": "boards"}}
    assert play.refused("qualify", section="main", **back).code == "bad_source"


def test_means_of_44_and_46_turn_49_into_54_beside_the_scratch_table_or_in_its_place():
    play = Bridge("bridge-howell", 4)
    level_session(play, "main")
    play.do("adjust_score", entrant="2", points=-1, reason="Slow play")
    play.do("set_handicaps", handicaps={"2": [44, 46], "1": -2.5})

    last = standings(play.state).rows[-1]
    assert (last.entrant, last.score) == ("2", 49)
    assert [last.tiebreaks[key] for key in ("handicap", "with_handicap", "with_handicap_place")] == [5, 54, 1]
    assert scores(play.state, "Handicap") == {"2": 54, "3": 50, "4": 50, "1": 47.5}
    play.do("set_handicaps", official=True)
    assert (play.order()[0], scores(play.state, "Scratch")["2"]) == ("2", 49)
    add_session(play, "second")
    level_session(play, "second")
    assert scores(section_of(play, "second"))["2"] == 54.5


def with_scratch_and_handicap_tables():
    """Scratch: pairs 1 to 4 have 58, 54, 52 and 50. With handicaps: 1 has 63, 2 has 62, 4 has 60 and 3 has 52."""
    play = Bridge("bridge-howell", 4)
    level_session(play, "main")
    for entrant, points in {"1": 8, "2": 4, "3": 2}.items():
        play.do("adjust_score", entrant=entrant, points=points, reason="To part them")
    play.do("set_handicaps", handicaps={"1": 5, "2": 8, "3": 0, "4": 10})
    return play


@pytest.mark.parametrize("official", [False, True])
@pytest.mark.parametrize(
    ("amounts", "order", "winners"),
    [
        # Pair 1 passes the first handicap prize to pair 2, which prefers it to the second scratch prize.
        ((100, 30, 40, 20), "value", [("1", 58), ("3", 52), ("2", 62), ("4", 60)]),
        ((100, 30, 40, 20), "listed", [("1", 58), ("2", 54), ("4", 60), ("3", 52)]),
        ((40, 20, 100, 30), "value", [("2", 54), ("3", 52), ("1", 63), ("4", 60)]),
    ],
)
def test_one_event_pays_scratch_and_handicap_prizes_and_nobody_wins_two(official, amounts, order, winners):
    play, tables = with_scratch_and_handicap_tables(), ["Scratch", "Scratch", "Handicap", "Handicap"]
    listed = [{"title": f"Prize {at}", "category": tables[at], "amount": each} for at, each in enumerate(amounts)]
    play.do("change_rules", rules={"prizes": listed, "prize_order": order})
    if official:
        play.do("set_handicaps", official=True)
    awards = prizes(play.state).awards
    assert [(each.entrant, each.score) for award in awards for each in award.winners] == winners
    assert [(award.category, award.winners[0].amount) for award in awards] == list(zip(tables, amounts, strict=True))


def test_a_table_is_not_said_to_be_ranked_by_the_figures_beside_its_score():
    state = with_scratch_and_handicap_tables().state
    assert basis(state, standings(state)).endswith("Ranked by %.")


@pytest.mark.parametrize(("span", "rating", "strata"), [({}, 1100, ()), ({"round": 2}, 150, ("C",))])
def test_a_partner_who_changes_before_play_changes_the_rating_and_the_stratum(span, rating, strata):
    play = Bridge("bridge-howell", 0, categories=[{"name": "C", "max_player_rating": 300}])
    members = [{"name": "Cy", "rating": 200}, {"name": "Di", "rating": 100}]
    play.do("enter", entrant="pair", name="Cy & Di", members=members, rating=150)
    play.do("substitute", entrant="pair", member="Di", by={"name": "Eva", "rating": 2000}, **span)
    pair = play.state.entrant("pair")
    assert (pair.person.name, pair.rating, pair.qualifies) == ("Cy & Eva", rating, strata)
    play.do("undo", position=play.state.position)
    assert play.state.entrant("pair").qualifies == ("C",)


def test_a_stratum_goes_by_the_stronger_player_and_takes_in_those_below():
    strata = [{"name": "Stratum B", "max_player_rating": 1000}, {"name": "Stratum C", "max_player_rating": 300}]
    play = Bridge("bridge-howell", 0, categories=strata)
    for name, ratings in {"a": (1001, 0), "b": (10, 1000), "c": (300, 0), "unknown": (5, None)}.items():
        members = [{"name": f"{name} {at}", "rating": each} for at, each in enumerate(ratings)]
        play.do("enter", entrant=name, name=name, members=members)
    level_session(play, "main")
    text = exported(play.state, "usebio")
    assert re.findall(r"<STRAT_NUMBER>(\d)", text) == ["1", "2", "3", "1"]
    for state in (visible(play.state, PUBLIC), opened(text).state(), opened(as_others_see_it(text)).state()):
        names = [{row.name for row in standings(state, category=each["name"]).rows} for each in strata]
        assert [len(each) for each in names] == [2, 1]
        assert min(names[1]).startswith("c")


def three_sessions(**rules):
    play = event("bridge-mitchell", 7, boards=1, winners=1, **rules)
    play_rounds(play, "main")
    play.do("record_deal", board=1, deal=HANDS)
    play.do(
        "set_handicaps",
        handicaps={play.state.id_of(2): 6.25 if rules else [41.5, 46], play.state.id_of(5): -3},
        official=True,
    )
    add_session(play, "second", rules={"boards": 1, **rules})
    play_rounds(play, "second")
    play.do("adjust_score", section="second", entrant=play.state.id_of(3), points=-0.37, reason="Late")
    add_session(play, "final", "second", rules={"boards": 2, **rules}, top=4, carry_percent=50)
    play_rounds(play, "final")
    return play


def by_name(state, category=None):
    return [(row.rank, row.name, row.score) for row in standings(state, category=category).rows]


@pytest.mark.parametrize("rules", [{}, {"scoring": "cross_imps"}, {"scoring": "butler", "imps_per_board": True}])
def test_an_event_of_three_sessions_explains_itself_and_comes_back_from_usebio(rules):
    play = three_sessions(**rules)
    final = section_of(play, "final")
    ranking = Ranking(final)
    for number, card in ranking.field.cards.items():
        terms = SCORE.working(ranking.field, number, ()).terms
        assert (sum(term.value for term in terms), len(terms) >= 3) == (card.score, True)

    text = exported(final, "usebio")
    assert (text.count("<SESSION "), "<SESSION_COUNT>3<" in text) == (3, True)
    file = opened(text)
    assert [each.endswith("agree with ours.") for each in file.repairs] == [True] * 3
    again = file.history.tournament.sections
    for key, state in play.history.tournament.sections.items():
        assert by_name(again[key]) == by_name(state)
        assert by_name(again[key], "Scratch") == by_name(state, "Scratch")
    assert again["final"].led_from.position
    assert again["main"].records.deals[1, 1] == HANDS


def test_another_program_finds_each_pair_under_one_number_in_every_session():
    play = event("bridge-howell", 6, boards=1)
    play_rounds(play, "main")
    add_session(play, "second", rules={"boards": 2})
    play_rounds(play, "second")
    state = section_of(play, "second")
    file = opened(as_others_see_it(exported(state, "usebio")))
    assert sorted(row[2] for row in by_name(file.state())) == sorted(row[2] for row in by_name(state))
    assert not [each for each in file.repairs if "percentage" in each]


def shows_hands(play, section):
    """Whether any outlet gives the public the hands. All must agree."""
    whole = play.history.tournament
    state = visible(whole.sections[section], PUBLIC)
    texts = [registry.write(state, name).content.decode() for name in ("usebio", "pbn")]
    cards = [own.deal for each in state.roster() for r in scorecard(state, each.person.id).rounds for own in r.lines]
    logged = [each for each in play.history.recorded if each.section == section and hasattr(each.event, "deal")]
    found = ["AKQJT98765432" in text for text in (*texts, str(list(state.records.deals.values())), str(cards))]
    assert found == [disclosure(logged[0], whole, PUBLIC) > Disclosure.ENVELOPE] * 4
    assert state.alongside == ()
    return found[0]


def test_hands_wait_for_every_table_of_every_section_that_plays_them():
    play = Bridge("bridge-mitchell", 6, boards=1, travelling_boards=True)
    assert merge(play, f'[Board "1"]\n[Dealer "N"]\n[Deal "{HANDS}"]\n')
    play_rounds(play, "main", 2)
    assert not shows_hands(play, "main")
    play.do("add_section", section="minor", name="Minor")
    play.send([{"type": "enter", "section": "minor", "name": f"Pair {n}"} for n in range(6)])
    play.do("record_deal", section="minor", board=1, deal=HANDS)
    play_rounds(play, "main", 1)
    play.do("finish")
    play_rounds(play, "minor", 2)
    assert not shows_hands(play, "main")
    add_session(play, "second")
    assert "AKQJT98765432" not in exported(visible(section_of(play, "second"), PUBLIC), "usebio")
    play_rounds(play, "minor", 1)
    assert shows_hands(play, "main")
    assert shows_hands(play, "minor")


def test_the_period_is_whole_months():
    assert period("2027-03-14", 12, False) == ("2026-03-01", "2027-02-28")
    assert period("2027-01-14", 1, True) == ("2026-12-01", "2027-01-13")


async def evening(server, day, pairs, penalty, **fields):
    """Four pairs who all score 50%, but for a penalty on the first."""
    tournament = await server.tournament("bridge-howell", rules={"boards": 1}, about={"start_date": day}, **fields)
    await tournament.do([{"type": "enter", "entrant": str(at), "name": name} for at, name in enumerate(pairs)])
    for board in range(1, 4) if penalty else ():
        await tournament.start_round()
        await tournament.do([{"type": "record_board", "table": at, "board": board, "result": "pass"} for at in (1, 2)])
    if penalty:
        ruling = {"type": "adjust_score", "entrant": "0", "points": -penalty, "reason": "Slow"}
        await tournament.do([ruling, {"type": "set_handicaps", "handicaps": {"0": 20}, "official": True}])
        await tournament.do({"type": "finish"})
    return tournament


async def test_handicaps_come_from_past_scratch_scores_and_a_series_can_count_either_table(one_server):
    others = ["Cy & Di", "Ed & Flo", "Gus & Hal"]
    first = await evening(one_server, "2026-01-05", ["Ana & Kim", *others], 6)
    second = await evening(one_server, "2026-02-02", ["Bo & Kim", *others], 4)
    await evening(one_server, "2025-02-28", ["Ana & Bo", *others], 30)
    await evening(one_server, "2026-02-09", ["Ana & Bo", *others], 30, private=True)
    tonight = await evening(one_server, "2026-03-02", ["Ana & Bo", "Kim & Newcomer"], 0)

    past = await tonight.get("bridge/past-averages")
    rows = [(row["handicap"], [each["mean"] for each in row["players"]]) for row in past["rows"]]
    assert (past["sessions"], rows) == (2, [(5, [44, 46]), (2.5, [45, 50])])

    for table, score in (("scratch", 45), ("handicap", 65), ("official", 65)):
        terms = {"id": table, "name": table, "tournaments": [first.id, second.id], "by": "percentage", "table": table}
        await one_server.post("series", terms)
        rows = (await one_server.get(f"series/{table}/standings"))["rows"]
        assert next(row["score"] for row in rows if row["name"] == "Kim") == score


async def test_two_sessions_reach_why_the_files_and_a_series_as_one_event(one_server):
    play = after_sixty_of_24()
    add_session(play, "second", rules={"boards": 9})
    level_session(play, "second")
    play.do("set_handicaps", section="second", handicaps={"1": 7})
    imported = await one_server.ok("POST", "imports", content=exported(section_of(play, "second"), "usebio"))
    tournament = one_server.open(imported["id"])

    why = await tournament.get("why", section="second", a="3", b="1", category="Handicap")
    assert "57 to 54.71" in why["summary"]
    assert [term["text"] for term in why["steps"][0]["workings"][1]["terms"]] == [
        "Main: 60 on 24 boards",
        "Second: 50 on 27 boards",
    ]
    for name, figure in (("usebio", "<PERCENTAGE>54.71"), ("standings", "57")):
        file = await tournament.request("GET", f"exports/{name}", params={"section": "second", "category": "Handicap"})
        assert figure in file.text
    await one_server.post("series", {"id": "once", "name": "Once", "tournaments": [tournament.id]})
    assert round((await one_server.get("series/once/standings"))["rows"][0]["score"], 2) == 54.71
