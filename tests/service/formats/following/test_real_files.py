"""Real files, fed as they must have grown, end at the table that importing them gives."""

import csv
import io
import json
import re
import subprocess

import pytest

from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge.commands.as_it_goes import HoldBoards
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.scoring.outcomes import PassedOut, Played
from roundbook.service.formats.bridge.places import places
from roundbook.service.formats.pgn_games import read_games
from roundbook.service.runtime.opening import open_file
from tests.support.following import Following, bws_with, earlier_versions, kinds, table
from tests.support.needs import ROOT, program, real_file

BWS = "devices/bridgemate-mitchell.bws"
FEW = (
    *("chess/lichess-2020.trf", "chess/lichess-all-play-all.trf", "chess/sharly-trf26.trf"),
    *("bridge/mp-brian-no-neuberg.pbn", "bridge/butler-howell-4-tables.xml", "bridge/teams-imps-vps.xml"),
)


def pytest_generate_tests(metafunc):
    if "name" in metafunc.fixturenames:
        data, is_long = ROOT.parent / "shared" / "data", metafunc.config.getoption("--long")
        found = (each for kind in ("chess/*.trf", "bridge/*.xml", "bridge/*.pbn") for each in data.glob(kind))
        names = {*FEW, *(each.relative_to(data).as_posix() for each in found if is_long)}
        metafunc.parametrize(("name", "pieces"), [(each, 7 if is_long else 3) for each in sorted(names)])


def test_a_growing_file_ends_at_the_table_of_its_import(name, pieces):
    data, following = real_file(name).read_bytes(), Following()
    try:
        imported = open_file(data).history.state
    except Refused as refusal:
        with pytest.raises(Refused, match=re.escape(refusal.detail)):
            following.read(data)
        return
    readings = [following.read(version) for version in (*earlier_versions(name, data, pieces), data)]
    assert table(following.state) == table(imported)
    assert not any(each.is_much for each in readings)
    assert following.read(data).commands == []


def as_mdbtools_reads(path):
    exported = subprocess.run([program("mdb-export"), path, "ReceivedData"], capture_output=True, text=True, check=True)
    lines = {}
    for row in csv.DictReader(io.StringIO(exported.stdout)):
        outcome = PassedOut()
        if row["Contract"] != "PASS":
            level, strain, risk = [*row["Contract"].upper().split(), ""][:3]
            tricks = 6 + int(level) + int(row["Result"].replace("=", "0"))
            outcome = Played(int(level), strain, risk, row["NS/EW"], tricks)
        place = int(row["Round"]), int(row["Table"]), int(row["Board"])
        lines[*place, f"{row['PairNS']}NS", f"{row['PairEW']}EW"] = outcome
    return lines


def test_a_growing_bws_gives_its_results_as_mdbtools_reads_them(tmp_path, request):
    data, following, path = real_file(BWS).read_bytes(), Following(), tmp_path / "evening.bws"
    for count in range(0, 298, 27) if request.config.getoption("--long") else (40, 297):
        path.write_bytes(bws_with(data, count) if count < 297 else data)
        assert following.read(path.read_bytes()).removes == 0
        state = following.state
        ours = {
            (at.match.round, *at.slot, *(state.id_of(seat.entrant) for seat in at.seats)): at.line.outcome
            for at in places(state)
            if at.line
        }
        assert len(ours) == count
        assert ours == as_mdbtools_reads(path)
        if count == 40:
            assert current_number(state) == 2  # Round 1 has 33 boards.
            seen = state.rules.sport.secrecy.conceal(state)
            assert not any(play_of(match).lines for match in seen.matches.values())
    assert table(following.state) == table(open_file(data).history.state)
    assert following.state.entrant("1NS").person.name.startswith("P01")


def test_a_bws_that_is_cut_short_is_refused():
    data = real_file(BWS).read_bytes()
    for size in (100, 2048 * 40, len(data) - 1000):
        with pytest.raises(Refused, match="partly written"):
            open_file(data[:size])


def test_the_boards_of_a_file_without_a_movement_are_held_back():
    name, following = "bridge/mp-brian-no-neuberg.xml", Following()
    following.read(earlier_versions(name, real_file(name).read_bytes(), 2)[0])

    def shown():
        seen = following.state.rules.sport.secrecy.conceal(following.state)
        return sum(len(play_of(match).lines) for match in seen.matches.values())

    assert shown() == 0
    following.do(HoldBoards(False))
    assert shown() > 0


def test_livechess_games_cut_anywhere_end_as_the_reports_that_its_index_lists():
    data, following = real_file("devices/dgt-games.pgn").read_bytes(), Following()
    readings = [following.read(data[:size]) for size in (*range(2500, len(data), 3001), len(data))]
    pairings = json.loads(real_file("devices/dgt-index.json").read_text())["pairings"]
    matches = following.state.matches_of(following.state.round(1))
    assert [[each.result for each in match.reports] for match in matches] == [[each["result"]] for each in pairings]
    assert [match.result for match in matches] == [None] * 12
    assert sum(kinds(each).count("report_result") for each in readings) == 12
    first = read_games(data)[0].progress()
    assert (first.plies, first.last_move, first.clocks) == (23, "Bc4", (15 * 60 + 21, 15 * 60 + 50))
