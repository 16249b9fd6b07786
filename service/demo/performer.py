"""Plays one demo event for ever.

Each step depends only on the log, so it carries on after a restart or a user's change.
"""

import asyncio
import itertools
import random
from contextlib import suppress

import structlog

from roundbook.domain.commands.clock.control import StartClock, StartCountdown
from roundbook.domain.commands.closing import Finish, PublishStandings
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import EntrantRemoved, Profile
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.results import CorrectResult
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.segments import ContinueRound
from roundbook.domain.commands.setup import NewTournament, TournamentEdited
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Command, Role
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.projections.overview import next_step, phase
from roundbook.service.access.caller import Caller
from roundbook.service.demo.events import DEMO_EVENTS, DemoEvent
from roundbook.service.parts import Service
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.submission import AUTOMATIC
from roundbook.service.store.errors import Damaged, Unavailable
from roundbook.service.views.screens import choices, logos, looks
from roundbook.service.views.tally import STREAM, Gain, LiveTally

DEMO = Caller(actor="demo", name="Demo director", role=Role.ORGANISER)
"""No link can have this actor, so a log that it began is the demo's own."""

HEAD_START = 2
"""This many rounds are played at once, so that there is a table to look at."""
PAUSE_SECONDS = 8
PODIUM_SECONDS = 30
MOST_REFUSALS = 60
"""After this many refusals in a row the event starts again, since a user has left it where it cannot go on."""

_KEPT_SETTINGS = (
    (choices.SIDE_TABLE, choices.KEY, choices.Choices),
    (looks.SIDE_TABLE, looks.KEY, looks.Look),
    (logos.SIDE_TABLE, logos.KEY, logos.Logo),
)

log = structlog.get_logger()


def is_demo(tournament: LoadedTournament) -> bool:
    """Whether the demo may play it: the demo began it, and nobody has given it their own entrants or details."""
    log = tournament.history.recorded
    own = (Profile, EntrantRemoved, TournamentEdited)
    taken_over = any(each.stamp.actor != DEMO.actor and isinstance(each.event, own) for each in log)
    return log[0].stamp.actor == DEMO.actor and not taken_over


def is_untouched(tournament: LoadedTournament) -> bool:
    """Whether the demo wrote every event of it, apart from the calls to court that the service made."""
    return all(record.actor in (DEMO.actor, AUTOMATIC.actor) for record in tournament.records)


class Performer:
    def __init__(self, service: Service, event: DemoEvent, chance: random.Random) -> None:
        self._service, self._event, self._chance = service, event, chance

    async def run(self) -> None:
        refusals = 0
        while True:
            wait = self._event.seconds
            try:
                if refusals >= MOST_REFUSALS:
                    refusals = 0
                    await self._start_again(await self.tournament())
                wait, refusals = await self.step(), 0
            except Refused as refusal:
                refusals += not isinstance(refusal, Unavailable)
                log.debug("the demo waits", tournament=self._event.id, cause=refusal.code)
            await asyncio.sleep(wait)

    async def tournament(self) -> LoadedTournament:
        """Find or create this event's tournament.

        If a user's tournament has its id, take the next, such as `demo-chess-2`.
        """
        event, tournaments = self._event, self._service.tournaments
        ids = (f"{event.id}-{number}" if number > 1 else event.id for number in itertools.count(1))
        while True:
            chosen = next(ids)
            try:
                if is_demo(found := await tournaments.get(chosen)):
                    return found
            except Damaged:
                continue
            except Unknown:
                return await self._create(chosen)

    async def _create(self, tournament_id: str) -> LoadedTournament:
        event = self._event
        note = "demo, with a corrected result under Audit" if event.corrected else "demo"
        rules = event.rules | {"warning_seconds": [15], "public_about": ["note"]}
        new = NewTournament(id=tournament_id, name=event.name, preset=event.preset, rules=rules, about={"note": note})
        made, _ = await self._service.tournaments.create(new, DEMO)
        await made.side_table(looks.SIDE_TABLE, looks.Look).put(looks.KEY, looks.Look(accent=event.accent))
        return made

    async def step(self) -> float:
        """Do the next thing, and say how many seconds to wait before the one after."""
        tournament = await self.tournament()
        state = tournament.state
        hurried = len(state.rounds) <= HEAD_START
        if state.finished:
            await self._start_again(tournament)
            return 0
        if not state.ids:
            await tournament.submit([*self._event.entrants(self._chance)], DEMO)
            return 0
        if phase(state) == "break":
            await tournament.submit([ContinueRound()], DEMO)
        elif waiting := state.open_matches():
            await self._play(tournament, waiting, hurried)
            if not hurried and phase(tournament.state) != "playing":
                return await self._pause(tournament)
        elif next_step(state).step in ("finish", "disputes"):
            await tournament.submit([Finish()], DEMO)
            return PODIUM_SECONDS
        else:
            await self._start_round(tournament)
        return 0 if hurried else self._event.seconds

    async def _start_round(self, tournament: LoadedTournament) -> None:
        state = tournament.state
        closing: list[Command] = [PublishStandings()] if state.rounds else []
        if self._event.corrected and len(state.rounds) == HEAD_START:
            closing += _correction(state)
        await tournament.submit([*closing, *([] if state.draft else [PairRound()]), PublishRound()], DEMO)
        with suppress(Refused):  # A user may be controlling the clock.
            await tournament.submit([StartClock()], DEMO)

    async def _pause(self, tournament: LoadedTournament) -> float:
        state = tournament.state
        if next_step(state).step in ("pair", "continue"):
            label = "Break" if phase(state) == "break" else "Next round"
            await tournament.submit([StartCountdown(seconds=PAUSE_SECONDS, label=label)], DEMO)
        return PAUSE_SECONDS

    async def _play(self, tournament: LoadedTournament, waiting: list[Match], hurried: bool) -> None:
        """Play at some of the tables.

        When `hurried`, play at all of them, and take each live score straight to its end.
        """
        state, live = tournament.state, tournament.stream(STREAM, LiveTally)
        moves = [(match, self._event.move(state, match, self._chance)) for match in waiting]
        due = [(match, move) for match, move in self._chance.sample(moves, len(moves)) if move]
        commands: list[Command] = []
        for match, move in due[: None if hurried else self._event.tables_a_step]:
            if isinstance(move, Command):
                commands.append(move)
                continue
            tally = live.get(match.id)
            gains = tally.gains(match) if tally else []
            if hurried:
                gains = self._played_out(state, match, gains)
            if decided := state.sport_in(match.round).progress(gains, match).result:
                commands.append(RecordResult(match=match.id, result=decided))
            else:
                await live.put(match.id, LiveTally.of(match, [*gains, move], ()))
        if commands:
            await tournament.submit(commands, DEMO)
        elif not due:
            raise Refused("demo_stuck", "No table has anything to play.")

    def _played_out(self, state: Section, match: Match, gains: list[Gain]) -> list[Gain]:
        while not state.sport_in(match.round).progress(gains, match).result:
            gain = self._event.move(state, match, self._chance)
            assert isinstance(gain, tuple)
            gains = [*gains, gain]
        return gains

    async def _start_again(self, old: LoadedTournament) -> None:
        """Start a new log under the same id, keeping what a rehearsing producer has set."""
        kept = [
            (side_table, key, value)
            for side_table, key, kind in _KEPT_SETTINGS
            if (value := old.side_table(side_table, kind).get(key))
        ]
        await remove(self._service, old)
        new = await self.tournament()
        for side_table, key, value in kept:
            await new.side_table(side_table, type(value)).put(key, value)


async def remove(service: Service, tournament: LoadedTournament, *, customised: bool = False) -> None:
    """Remove a demo tournament. It goes to the bin if it holds a user's event or link, or is `customised`."""
    if customised or service.access.links.of(tournament) or not is_untouched(tournament):
        await service.tournaments.delete(tournament.id)
    else:
        await service.tournaments.discard(tournament.id)


def is_customised(tournament: LoadedTournament) -> bool:
    """Whether someone has given it a logo, a look or a producer's choices."""
    own = [None, *(looks.Look(accent=event.accent) for event in DEMO_EVENTS)]
    return any(tournament.side_table(side_table, kind).get(key) not in own for side_table, key, kind in _KEPT_SETTINGS)


def _correction(state: Section) -> list[Command]:
    """Correct a published result that was entered the wrong way round, so that the audit page has something to show."""
    for match in state.matches_of(state.rounds[0]):
        if match.result and (mirrored := state.sport_in(match.round).mirror(match.result)) != match.result:
            reason = "The score sheet shows that it was entered the wrong way round."
            return [CorrectResult(match=match.id, result=mirrored, reason=reason)]
    return []
