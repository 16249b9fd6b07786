"""A TRF as a new tournament and the commands that play it."""

import re

from roundbook.service.formats.base import Hints, Imported, Reader
from roundbook.service.formats.text import check_size, decode, lines, opening
from roundbook.service.formats.trf.mending import mend
from roundbook.service.formats.trf.playing import Playing
from roundbook.service.formats.trf.records import read_records
from roundbook.service.formats.trf.settings import new_tournament, rules_for
from roundbook.service.formats.trf.system import preset_for, unmet
from roundbook.service.formats.trf.team_playing import TeamPlaying
from roundbook.service.formats.trf.team_report import team_event, team_rules

RECORD = re.compile(r"[ \t]*001[ \t\xa0\ufffd]+[0-9]{1,4}\b|012 |XXR [0-9]")


def recognises(data: bytes) -> bool:
    return any(RECORD.match(line) for line in lines(opening(data)))


def read(data: bytes, hints: Hints) -> Imported:
    check_size(data, "A TRF", 16, 100_000)
    text, repairs = decode(data, hints.encoding)
    report = read_records(text)
    edition = hints.rules.get("edition") or report.notes.rules.get("edition")
    play: Playing
    scores: dict[str, int] = {}
    if report.for_teams:
        event = team_event(report)
        report, preset, rules, play = event.report, event.preset, team_rules(event, edition), TeamPlaying(event)
        stated = {str(team.number): team.stated[rules["ranked_by"] == "game_points"] for team in report.teams}
        scores = {team: score for team, score in stated.items() if score is not None}
    else:
        mend(report)
        preset = preset_for(report)
        for sentence in unmet(report, preset):
            report.repairs.add(None, sentence)
        rules, play = rules_for(report, preset, edition), Playing(report, preset == "chess-round-robin")
    new = new_tournament(report, preset, rules, hints)
    steps = [step for step in play.steps() if step]
    last = play.paired
    unplayed = last and not play.has_begun(last)
    return Imported(
        new,
        steps,
        repairs + report.repairs.told(),
        last - 1 if unplayed else None,
        optional=list(play.optional()),
        scores=scores,
        ranks={str(player.number): player.rank for player in play.players if player.rank},
    )


READERS = (Reader("trf", "TRF", recognises, read),)
