"""The examples in the racket and backgammon pages are true."""

import json
import re

import pytest

from roundbook.domain.catalog import PRESETS, RULEBOOK
from tests.support.needs import ROOT
from tests.support.playing import Play


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["racket", "backgammon"])
def test_the_commands_run_in_the_tournament_shown(name):
    new = json.loads(re.search(r"```json\n(.*?)```", page(name), re.DOTALL)[1])
    commands = [json.loads(line) for line in re.search(r"```jsonl\n(.*?)```", page(name), re.DOTALL)[1].splitlines()]
    play = Play(new["preset"], **new["rules"])

    play.send(commands)

    assert play.matches()[0].result == commands[-1]["result"]


def test_the_table_of_legal_scores_is_what_the_presets_do():
    rows = [line.split("|")[1:-1] for line in page("racket").splitlines() if re.match(r"\| `[\w-]+-swiss`", line)]
    assert len(rows) == 7
    for preset, best_of, _, _, legal, refused in rows:
        preset = preset.strip("` ")
        assert RULEBOOK.revise(PRESETS[preset].rules, {}).sport.best_of == int(best_of)
        play = Play(preset, 2, best_of=1)
        play.pair()
        for score in re.findall("`(.*?)`", refused):
            assert play.refused("record_result", match="1.1", result=score).code == "illegal_result"
        for score in re.findall("`(.*?)`", legal):
            play.results(score)
            play.do("void_result", match="1.1", reason="Next example")
