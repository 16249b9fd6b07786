"""Knockouts beside real draws, and beside brackets-manager."""

import csv
import subprocess
from collections import Counter, defaultdict

import pytest

from benchmarks.brackets_manager import ours, theirs
from roundbook.domain.pairing.bracket.lines import size_for
from roundbook.domain.pairing.bracket.progress import drawn_in, node_of
from roundbook.projections.bracket import bracket_view
from tests.support.needs import ROOT, missing, program, real_file
from tests.support.playing import Play


def matches_of(state):
    """As brackets-manager numbers them: by flight, by stage, and from the top."""
    nodes, found = drawn_in(state)[1].nodes, []
    for match in (match for match in state.matches.values() if match.status == "finished"):
        node = node_of(state, match)
        first = next(each for each in nodes if (each.flight, each.stage) == (node.flight, node.stage))
        flight = ["main", "lower", "final"].index(node.flight)
        found.append([flight, node.stage, node.index - first.index + 1, *match.sides])
    return found


@pytest.mark.parametrize("double", [False, True], ids=["single", "double"])
def test_every_pairing_is_that_of_brackets_manager(double, long):
    if subprocess.run([program("node"), "-e", "require('brackets-manager')"], cwd=ROOT, check=False).returncode:
        missing("brackets-manager is not installed; run `npm ci`")
    sizes = range(3, 65) if long else (3, 4, 5, 7, 8, 9, 13, 16, 17, 24, 32, 33, 47, 64)
    jobs = [{"entrants": n, "double": double, "salt": n + 100 * k} for n in sizes for k in range(3 if long else 1)]
    for job, expected in zip(jobs, theirs(jobs), strict=True):
        played = matches_of(ours(**job))
        assert len(played) == (1 + double) * (job["entrants"] - 1)
        assert sorted(played) == sorted(expected["matches"]), job


def test_real_badminton_draws_replay_to_their_champions():
    draws = defaultdict(list)
    with real_file("racket/badminton-draws.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            draws[row["draw"]].append(row)
    assert len(draws) == 4
    for rows in draws.values():
        games = [row for row in rows if row["games_a_b"] or row["status"] == "Walkover"]
        lines = sorted({row[side] for row in games for side in ("line_a", "line_b")}, key=int)
        play = Play("badminton-knockout", lines)
        pairs = ((str(line), str(line + 1)) for line in range(1, size_for(len(lines)), 2))
        play.pair([[line for line in pair if line in lines] for pair in pairs])
        for row in games:
            sides = [row["line_a"], row["line_b"]]
            (match,) = (m for m in play.state.open_matches() if list(map(play.state.id_of, m.sides)) == sides)
            assert match.round == int(row["round"])
            first_won = row["winner_line"] == sides[0]
            loser = "second" if first_won else "first"
            result = {"Walkover": "+-" if first_won else "-+", "Retired": f"{row['games_a_b']} {loser} retired"}
            play.do("record_result", match=match.id, result=result.get(row["status"], row["games_a_b"]))
        assert bracket_view(play.do("finish").state).champion == rows[-1]["winner_line"]


@pytest.mark.parametrize("entrants", [2, 3, 6, 19, 100])
def test_all_but_the_champion_of_a_double_elimination_lose_twice(entrants):
    play = Play("backgammon-knockout", entrants, bracket="double")
    play.pair()
    lost = Counter()
    while ready := play.state.open_matches():
        for at, match in enumerate(ready):
            loser = (at + match.round + match.sides[0]) % 2
            lost[play.state.id_of(match.sides[loser])] += 1
            play.do("record_result", match=match.id, result=("0-1", "1-0")[loser])
    champion, *rest = play.order()
    assert (lost[champion] < 2, {lost[each] for each in rest}) == (True, {2})
