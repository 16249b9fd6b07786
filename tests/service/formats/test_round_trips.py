"""Export, then import, gives the same table: for every preset, from generated events, and for real reports."""

import contextlib
import random

import pytest

from roundbook.domain.catalog import PRESETS
from roundbook.domain.model.refusal import Refused
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.ranking.recorded import PLAYOFF
from roundbook.projections.standings import standings
from roundbook.service.formats import registry
from roundbook.service.runtime.opening import open_file
from roundbook.service.store import archive, codec
from tests.support.chance import history_of
from tests.support.chess import RESULTS, gacrux_reads, rated, trf_of
from tests.support.files import bring_in
from tests.support.needs import real_file
from tests.support.playing import Play

CHESS = [name for name, preset in PRESETS.items() if preset.rules["sport"] == "chess"]
SETTINGS = [
    {"win_points": 3, "draw_points": 1},
    {"bye_points": 0.5},
    {"edition": 2024},
    {"adjourned_as": "win"},
    {"tiebreaks": []},
    {"tiebreaks": ["buchholz", "SB", "seed"], "buchholz_bye": "own"},
    {"tiebreaks": ["playoff", "WIN", "REP", "PS"]},
    {"rounds": 7},
    {"cycles": 2},
    {"cycles": 3},
    {"leavers": "annul"},
    {"pairing": "swiss"},
    {"losses": 1},
    {"losses": 2},
]
REAL = [
    *("fide-example-2005", "javafo-sample", "lichess-2020", "lichess-2024", "lichess-all-play-all", "open-2018-byes"),
    *("open-2026-trfx", "round-robin-4", "sharly-trf26", "swissmanager-open-round", "swissmanager-utf8"),
    *("vega-engine", "weekender-krause", "weekender-latin1"),
]


def attempt(play, kind, **fields):
    """A director's wish, which this tournament's rules may refuse."""
    with contextlib.suppress(Refused):
        play.do(kind, **fields)


def between_rounds(play, chance):
    def someone():
        return chance.choice(sorted(play.state.ids))

    wishes = [
        (0.5, "request_bye", {"entrant": someone(), "worth": chance.choice(["half", "zero", "full", "free"])}),
        (0.3, "withdraw", {"entrant": someone()}),
        (0.3, "reinstate", {"entrant": someone()}),
        (0.2, "check_in", {"entrant": someone(), "present": False}),
        (0.3, "adjust_score", {"entrant": someone(), "points": chance.choice([-1, -0.5, 0.5]), "reason": "Ruled"}),
        (0.2, "enter", {"name": f"Late {play.state.position}", "rating": chance.randrange(1400, 2600)}),
        (0.1, "draw_lots", {}),
        (0.2, "seed", {}),
        (0.1, "change_rules", {"rules": chance.choice(SETTINGS)}),
    ]
    for likelihood, kind, fields in wishes:
        if chance.random() < likelihood:
            attempt(play, kind, **fields)


def chess_event(preset, seed):
    chance = random.Random(seed)
    play = rated(preset, chance.randrange(4, 10), chance)
    for settings in chance.sample(SETTINGS, chance.randrange(4)):
        attempt(play, "change_rules", rules=settings)
    for _ in range(chance.randrange(1, 8)):
        between_rounds(play, chance)
        attempt(play, "pair_round", allow_rematch=True, force=True)
        attempt(play, "publish_round")
        for match in play.state.open_matches():
            if chance.random() < 0.85:
                result = chance.choice([*RESULTS, "0-0", "1/2-0", "1-0 unrated"])
                attempt(play, "record_result", match=match.id, result=result)
                attempt(play, "declare_winner", match=match.id, entrant=play.state.id_of(chance.choice(match.sides)))
            else:
                attempt(play, chance.choice(["postpone", "adjourn", "resume_match", "cancel_match"]), match=match.id)
    between_rounds(play, chance)
    for tie in Ranking(play.state).ties_before(PLAYOFF)[:1]:
        attempt(play, "record_playoff", order=[play.state.id_of(each) for each in reversed(tie)])
    if chance.random() < 0.3:
        attempt(play, "finish")
    return play.state


def table(state):
    rows = standings(state).rows
    return [(row.rank, row.name, row.score, row.tiebreaks, row.played, row.withdrawn, row.out) for row in rows]


@pytest.mark.parametrize("version", ["trf", "trf16"])
@pytest.mark.parametrize("preset", CHESS)
def test_a_trf_gives_back_the_table(preset, version):
    for seed in range(15):
        state = chess_event(preset, seed)
        text = trf_of(state, version)

        assert table(open_file(text.encode()).state()) == table(state), seed


@pytest.mark.parametrize("version", ["trf", "trf16"])
@pytest.mark.parametrize("name", REAL)
def test_a_real_report_survives_import_export_and_import(name, version):
    state = open_file(real_file(f"chess/{name}.trf").read_bytes()).state()

    assert table(open_file(trf_of(state, version).encode()).state()) == table(state)


def test_comments_are_written_only_if_needed_and_another_program_skips_them():
    play = Play("chess-dutch", 4, rounds=3)
    play.pair()
    play.results("1-0", "1-0")
    assert "###" not in trf_of(play.state) + trf_of(play.state, "trf16")

    play.do("draw_lots")

    for version in ("trf", "trf16"):
        assert "### roundbook" in (text := trf_of(play.state, version))
        assert len(gacrux_reads(text)["competitors"]) == 4


@pytest.mark.parametrize("preset", PRESETS)
def test_an_archive_gives_back_the_table(preset):
    history, uuid = history_of(preset, 0), "00000000-0000-4000-8000-000000000000"
    written = archive.write("night", uuid, codec.seal(uuid, history.recorded))

    assert standings(open_file(written).state()) == standings(history.state)


NUMBERED = [{"name": "Lind, Ana", "member_id": "004711"}, {"name": "Bo & Co"}, {"name": "Bo & Co", "member_id": "9"}]
ENTRIES = [
    {"name": "Rooks", "members": NUMBERED, "rating": 1.125, "categories": ["U12/U14", "Juniors"], "table": 3},
    {"name": "Solo", "members": [{"name": "Berg, Bo"}], "contact": "+47 555 01, bo@example.org", "rating": 1612.345678},
    {"name": "Ann & Bob", "entrant": "ab", "club": "=Club", "title": "FM", "federation": "NOR", "rating": -2},
    {"name": "Total", "sex": "w", "born": "1987-03-04", "member_id": "0170", "rating": 3.125},
]


def particulars(state):
    field = sorted(state.roster(), key=lambda each: each.seed)
    return [(each.person, each.rating, each.categories, each.table) for each in field]


@pytest.mark.parametrize("preset", PRESETS)
def test_an_entrants_list_gives_back_every_detail(preset):
    play = Play(preset)
    play.send([{"type": "enter", **each} for each in ENTRIES])
    play.do("seed", order=["ab", "4", "1", "2"])

    for state, kind in ((play.state, "entrants"), (play.state, "xlsx"), (history_of(preset, 0).state, "entrants")):
        other, exported = Play(preset), registry.write(state, kind).content
        bring_in(other, exported)

        assert particulars(other.state) == particulars(state)
        assert bring_in(other, exported).commands == 0


def test_an_entrants_list_warns_that_it_does_not_carry_withdrawals():
    play = Play("chess-dutch", 3)
    play.do("withdraw", entrant="2")

    assert registry.write(play.state, "entrants").warnings == ["The list does not say who has withdrawn: Player 2."]
