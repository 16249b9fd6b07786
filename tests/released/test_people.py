"""Logs from before there were people get them on replay."""

import zipfile
from pathlib import Path

from roundbook.service.store import archive


def test_every_released_entrant_is_people_who_keep_their_numbers():
    with zipfile.ZipFile(Path(__file__).parent / "format-1" / "archives.zip") as packed:
        histories = [archive.read(packed.read(name)).history for name in packed.namelist()]
    assert histories
    for history in histories:
        entries = [part for person in history.tournament.people.values() for part in person.entries]
        for entrant in history.state.roster():
            own = {part.player.name for part in entries if part.entrant == entrant}
            assert own >= {each.name for each in entrant.person.players()}
            assert set(history.tournament_at(entrant.entered_at).people) <= set(history.tournament.people)
