"""The manual's example of a new sport, run as written."""

import re

from roundbook.domain.catalog import PRESETS, SPORTS
from roundbook.projections.audit.past import Past
from roundbook.projections.audit.why import why
from tests.support.needs import ROOT
from tests.support.playing import Play


def test_a_sport_is_one_folder_and_one_registration(monkeypatch):
    (source,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.DOTALL
    )
    folder = {"__name__": __name__}
    exec(source, folder)
    monkeypatch.setitem(SPORTS, "go", folder["PARTS"].sports[0])
    monkeypatch.setitem(PRESETS, "go-swiss", folder["PARTS"].presets[0])

    play = Play("go-swiss", 4)
    play.pair([["1", "2"], ["3", "4"]])
    assert play.refused("record_result", match="1.1", result="1/2-1/2").code == "illegal_result"
    play.results("1-0", "0-1")
    assert {frozenset(sides) for sides in play.pair()} == {frozenset("14"), frozenset("23")}
    assert why(Past(play.history), "3", "4").summary == "Player 4 is above Player 3 on Points, 1 to 0."
