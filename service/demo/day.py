"""The demo's day of many draws on shared courts: groups that lead to finals, and two knockouts of doubles."""

import random
from collections.abc import Iterator

from msgspec.structs import replace

from roundbook.domain.commands.calling import StartMatch
from roundbook.domain.commands.closing import Finish
from roundbook.domain.commands.courts import SetCourts
from roundbook.domain.commands.deciders import DrawLots
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.qualifying import Qualify
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.schedule import PublishSchedule
from roundbook.domain.commands.sections import AddSection, EditSection
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Command
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Member
from roundbook.domain.model.stages import Source
from roundbook.service.demo import people
from roundbook.service.demo.events import DemoEvent, rally
from roundbook.service.demo.performer import DEMO, PODIUM_SECONDS, Performer
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.views.keys import key_in
from roundbook.service.views.tally import STREAM, LiveTally

_ONE_GAME = {"best_of": 1}

DEMO_DAY = DemoEvent(
    id="demo-day",
    name="Harbour Festival Badminton Day",
    preset="badminton-groups",
    rules={"groups": 4, **_ONE_GAME},
    entrants=lambda chance: people.players(28, chance),
    move=rally,
    seconds=2,
)


def _set_up(chance: random.Random) -> Iterator[Command]:
    """Member ids make a player of singles and doubles one person."""
    field = [replace(each, member_id=str(1000 + n)) for n, each in enumerate(DEMO_DAY.entrants(chance))]
    yield EditSection(name="Singles groups")
    yield SetCourts(courts=("1", "2", "3", "Show court"), rest_minutes=1, match_minutes=1, auto=True)
    yield from field[:16]
    yield PublishSchedule()
    knockout = AddSection(name="Singles finals", preset="badminton-knockout", rules=_ONE_GAME)
    yield replace(knockout, section="finals", source=Source("main", top=2))
    for key, name, players in (("doubles", "Doubles", field[12:]), ("open", "Open doubles", chance.sample(field, 12))):
        yield replace(knockout, section=key, name=name)
        for pair in zip(players[::2], players[1::2], strict=True):
            members = tuple(Member(each.name, each.member_id) for each in pair)
            yield Enter(section=key, name=" / ".join(each.name.split()[-1] for each in pair), members=members)
        yield from (PairRound(section=key), PublishRound(section=key))


class DayPerformer(Performer):
    head_start = 8
    """So many matches are played at once, so that there are tables to look at."""

    async def step(self) -> float:
        tournament = await self.tournament()
        whole = tournament.history.tournament
        if whole.finished:
            await self._start_again(tournament)
            return 0
        if not whole.first.ids:
            await tournament.submit([*_set_up(self._chance)], DEMO)
            return 0
        sections = [state for state in whole.sections.values() if not state.finished]
        if not any(state.open_matches() for state in sections) and all(state.rounds for state in sections):
            await tournament.submit([Finish(section=state.id) for state in sections], DEMO)
            return PODIUM_SECONDS
        hurried = sum(m.status == "finished" for s in sections for m in s.matches.values()) < self.head_start
        playing = [(state, match) for state in sections for match in state.open_matches() if match.table]
        for state, match in playing:
            await self._rally(tournament, state, match, hurried)
        for state in sections:
            if state.led_from and not state.rounds and not whole.section(state.led_from.source.section).open_matches():
                stage = (Qualify(section=state.id), PairRound(section=state.id), PublishRound(section=state.id))
                await tournament.submit([DrawLots(section=state.led_from.source.section), *stage], DEMO)
        return 0 if hurried and playing else self._event.seconds

    async def _rally(self, tournament: LoadedTournament, state: Section, match: Match, hurried: bool) -> None:
        live, key = tournament.stream(STREAM, LiveTally), key_in(state.id, match.id)
        gains = tally.gains(match) if (tally := live.get(key)) else []
        if hurried:
            gains = self._played_out(state, match, gains)
        if decided := state.sport_of(match).progress(gains, match).result:
            await tournament.submit([RecordResult(section=state.id, match=match.id, result=decided)], DEMO)
            return
        if not gains and match.status == "pending":
            await tournament.submit([StartMatch(match.id, section=state.id)], DEMO)
        await live.put(key, LiveTally.of(match, [*gains, rally(state, match, self._chance)], ()))
