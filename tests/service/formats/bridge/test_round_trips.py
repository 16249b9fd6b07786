"""Export then import gives the same results and table, in every kind of bridge event."""

import pytest

from roundbook.domain.catalog import PRESETS
from roundbook.domain.sports.bridge.play import records_of
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed
from roundbook.service.formats.bridge.places import counting
from roundbook.service.formats.bridge.players import with_players
from tests.support.bridge_evenings import EVENTS, PAIRS, TEAMS, eventful, quiet
from tests.support.bridge_files import DEAL, as_others_see_it, event, exported, opened, results, scores, table


def test_every_bridge_preset_is_covered():
    assert set(EVENTS) == {name for name in PRESETS if name.startswith("bridge")} - {"bridge-knockout"}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("preset", EVENTS)
def test_our_files_bring_back_the_table_and_every_result_and_deal(preset, seed):
    before = eventful(preset, seed).state

    for kind in ("usebio", "pbn"):
        file = opened(exported(before, kind))
        after = file.state()
        assert results(after) == results(before)
        assert table(after) == table(before)
        assert records_of(after).deals == records_of(before).deals
        assert after.rules == before.rules
        assert [each for each in file.repairs if not each.startswith("All ")] == []
        if kind == "pbn" or before.rules.sport.pairs_each > 1:
            assert seated(after) == seated(with_players(before))


def seated(state):
    played = (at for at, line in counting(state) if line.outcome != NotPlayed())
    return [at.players(state, side) for at in played for side in (0, 1)]


@pytest.mark.parametrize(
    ("preset", "rules"), [(name, rules) for name, each in EVENTS.items() for rules in each[1]], ids=str
)
def test_the_standard_usebio_fields_alone_give_the_same_results_and_scores(preset, rules):
    before = quiet(preset, rules).state
    after = opened(as_others_see_it(exported(before, "usebio"))).state()

    assert [(*each[:2], each[-1]) for each in sorted(results(after), key=by_result)] == [
        (*each[:2], each[-1]) for each in sorted(results(before), key=by_result)
    ]
    assert scores(after) == scores(before)


def by_result(result):
    return (*result[:2], result[-1])


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        *(("bridge-round-robin-halves", rules) for rules in TEAMS[:2]),
        ("bridge-head-to-head", {}),
        ("bridge-head-to-head", {"rounds_per_session": 1}),
        ("bridge-big-teams", {"big_team_scoring": "ximps"}),
        *(("bridge-howell", rules) for rules in PAIRS),
    ],
    ids=str,
)
def test_the_standard_pbn_tags_alone_give_the_same_boards(preset, rules):
    before = quiet(preset, rules).state
    after = opened(as_others_see_it(exported(before, "pbn"))).state()

    assert sorted(map(by_result, results(after))) == sorted(map(by_result, results(before)))
    if preset != "bridge-head-to-head" or rules:  # with no rounds in the file, its matches become one long one
        assert scores(after) == scores(before)


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
@pytest.mark.parametrize("preset", ["bridge-swiss-teams", "bridge-round-robin-halves", "bridge-howell"])
def test_an_event_exported_in_the_middle_of_a_round_can_be_played_on(preset, kind):
    play = event(preset, 6, **EVENTS[preset][2])
    play.play_round()
    play.pair()
    play.fill(tables=[1])

    copy = event(preset, 0)
    copy.history, copy.seed = opened(exported(play.state, kind)).history, play.seed
    assert copy.owed() == play.owed()
    for each in (play, copy):
        while each.owed():
            each.fill()
            if each.state.rounds[-1].in_break:
                each.do("continue_round")
        each.play_out()
    assert copy.scores() == play.scores()


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
def test_a_late_entry_a_requested_bye_and_a_withdrawal_keep_their_scores(kind):
    play = event("bridge-swiss-teams", 5, rounds=3, boards=2)
    play.do("request_bye", entrant="5")
    play.play_round()
    play.do("enter", entrant="6", name="Late")
    play.do("withdraw", entrant="2")
    play.play_round()

    after = opened(exported(play.state, kind)).state()
    assert scores(after) == play.scores()
    assert after.entrant("2").withdrawn


def test_a_result_corrected_by_hand_in_our_file_outranks_our_note_of_the_ruling():
    play = event("bridge-howell", 4, boards=1)
    play.pair()
    play.board(1, 1, "A+/A-")

    after = opened(exported(play.state, "usebio").replace("A6040", "420")).state()
    assert [each[-1] for each in results(after)] == ["420"]


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
@pytest.mark.parametrize("preset", EVENTS)
def test_an_event_that_has_not_begun_keeps_its_entrants_and_deals(preset, kind):
    play = event(preset, 4)
    play.do("record_deal", board=1, deal=DEAL)

    after = opened(exported(play.state, kind)).state()
    assert [each.person for each in after.roster()] == [each.person for each in play.state.roster()]
    assert records_of(after).deals == records_of(play.state).deals


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
def test_a_cancelled_round_and_a_removed_entrant_leave_gaps_that_do_no_harm(kind):
    play = event("bridge-swiss-teams", 5, boards=2)
    play.do("remove_entrant", entrant="2")
    play.play_round()
    play.do("cancel_round")
    play.play_round("A+/A-")
    play.do("adjust_match", match="1.3", entrant=play.state.id_of(play.matches()[0].sides[0]), amount=5, reason="Late")

    after = opened(exported(play.state, kind)).state()
    assert (results(after), scores(after)) == (results(play.state), play.scores())


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
def test_a_swiss_whose_earlier_round_has_lost_a_result_is_still_a_swiss_and_still_owes_it(kind):
    play = event("bridge-swiss-teams", 5, boards=2, odd_field="triple")
    play.play_round()
    play.play_round()
    play.do("clear_board", round=1, table=1, board=1)

    after = opened(exported(play.state, kind)).state()
    assert (table(after), after.rules) == (table(play.state), play.state.rules)
    assert [(match.round, match.status) for match in after.open_matches()] == [(1, "pending")]


@pytest.mark.parametrize("preset", ["bridge-howell", "bridge-swiss-pairs"])
def test_other_programs_see_a_table_that_sat_the_wrong_way_round_as_it_sat(preset):
    play = event(preset, 4, boards=2, victory_points=preset == "bridge-swiss-pairs")
    play.pair([["1", "2"], ["3", "4"]])
    play.board(1, 1, "420")
    play.fill("pass")
    play.do("turn_table", table=1, boards=[1])

    after = opened(as_others_see_it(exported(play.state, "usebio"))).state()
    assert scores(after) == play.scores()
    assert scores(after)["2"] > scores(after)["1"]
