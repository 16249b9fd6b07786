"""Whatever officials send is refused in words or carried out, and every view then equals one that is made afresh."""

import random
from contextlib import suppress
from types import SimpleNamespace

import msgspec
import pytest

from roundbook.domain.history import History
from roundbook.domain.model.refusal import Refused
from roundbook.projections.visibility import OFFICIALS, PUBLIC
from roundbook.service import wall_clock
from roundbook.service.formats import registry
from roundbook.service.runtime.submission import Environment
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.store.connect import open_store
from roundbook.service.views.table import VIEWS
from roundbook.service.views.tournament_views import TournamentViews
from roundbook.service.views.view import asked_of
from tests.released.samples import plays
from tests.support.any_command import any_command
from tests.support.playing import START, commands_from
from tests.support.writing import ORGANISER, InlineWorkers, Official, founded, verified

pytestmark = pytest.mark.timeout(3600)


@pytest.fixture
async def hall(tmp_path, monkeypatch):
    """Its time and its seed are those that the test sets."""
    hall = SimpleNamespace(now=START, seed=0)
    monkeypatch.setattr(wall_clock._watch, "read", lambda: hall.now)
    environment = Environment(seed=lambda: hall.seed)
    hall.tournaments = Tournaments(open_store(tmp_path / "hall.sqlite3"), InlineWorkers(), environment=environment)
    await hall.tournaments.open()
    yield hall
    await hall.tournaments.close()


def views_of(state, people, chance):
    """Every view, each asked of somebody or something by chance."""
    subjects = {"match": sorted(state.matches), "entrant": sorted(state.ids), "person": sorted(people)}
    subjects |= {"table": [1, 2], "board": [1, 2, 3], "n": ["1", "current", "latest"]}
    for view in dict.fromkeys(entry.view for entry in VIEWS):
        needed = [field.name for field in msgspec.structs.fields(view) if field.required]
        if all(map(subjects.get, needed)):
            yield asked_of(view(**{name: chance.choice(subjects[name]) for name in needed}), state.id)


def answer(views, audience, view):
    try:
        return views.cache(audience).page(view).body
    except Refused as refusal:
        return refusal.detail


async def wander(hall, name, steps):
    """Plays a sample up to some point and goes on by chance. Returns how many commands changed something."""
    play, chance, hall.now = plays()[name], random.Random(name), START
    tournament = await founded(hall.tournaments, name=name, preset=play.preset, **play.rules)
    for commands, context in play.requests[: chance.randint(1, len(play.requests))]:
        hall.now, hall.seed = context.now, context.seed
        await tournament.submit(commands, Official(context.actor, context.by, context.role))
    kinds = list(dict.fromkeys(type(each) for commands, _ in play.requests for each in commands))
    kept, changes = TournamentViews(tournament), 0
    for step in range(steps):
        before = tournament.history.tournament
        command, hall.now, hall.seed = any_command(before, chance, kinds), hall.now + 1000, step
        with suppress(Refused, msgspec.ValidationError):
            await tournament.submit(commands_from([command]), ORGANISER, f"key-{step}")
        if (whole := tournament.history.tournament).position > before.position:
            changes, afresh = changes + 1, TournamentViews(tournament)
            for view in views_of(whole.sections.get(command["section"], whole.first), whole.people, chance):
                for audience in (OFFICIALS, PUBLIC):
                    assert answer(kept, audience, view) == answer(afresh, audience, view), (command, audience, view)
    assert History(verified(tournament.uuid, tournament.records)).tournament == tournament.history.tournament
    for writer in registry.writers():
        with suppress(Refused):
            registry.write(kept.cache(chance.choice([OFFICIALS, PUBLIC])).state, writer)
    return changes


async def test_any_command_at_any_moment_leaves_every_view_as_if_made_afresh(hall, long):
    names = list(plays()) if long else ["eventful-chess", "eventful-bridge", "weekender", "saturday", "cup", "league"]
    changes = 0
    for name in names:
        try:
            changes += await wander(hall, name, 500 if long else 100)
        except Exception as error:
            error.add_note(f"It was {name}.")
            raise

    assert changes > 10 * len(names)
