"""A director who plays whole days over HTTP beside the crowd of scorers, and retries until answered."""

import functools
import itertools
import re

from roundbook.domain.history import History
from roundbook.projections.standings import standings
from tests.support.whole_day import KINDS, PRESET, RULES, Script
from tests.support.writing import verified

script = functools.cache(Script)
ERASED = "p0", "p1"


@functools.cache
def undisturbed():
    play = Script().play
    for entrant in ERASED:
        play.do("erase", entrant=entrant)
    return outcome(play.history)


def outcome(history):
    """Each event's section and kind, and each section's table."""
    tables = {key: standings(state).rows for key, state in history.tournament.sections.items()}
    places = {key: [(row.entrant, row.name, row.rank, row.score) for row in rows] for key, rows in tables.items()}
    return [(each.section, type(each.event)) for each in history.recorded], places


class Director:
    """`insist(client, path, body, key)` posts until it is acknowledged.

    Each day's players join the register first. Afterwards the day gets a series, one player is erased in it, and
    another from the register while the day is in the bin.
    """

    def __init__(self, server, insist):
        self.server, self.insist = server, insist
        self.days, self.players, self.erased, self.requests = [], [], [], 0

    async def work(self, stopping):
        """The day that is under way when `stopping()` comes true is played to its end."""
        for number in itertools.count():
            await self.play_day(f"day-{number}")
            if stopping():
                return

    async def post(self, client, path, body, **options):
        self.requests += 1
        return await self.insist(client, path, body, f"director-{self.requests}", **options)

    async def play_day(self, name):
        await self.post(self.server, "tournaments", {"id": name, "name": "Test", "preset": PRESET, "rules": RULES})
        day, first = self.server.open(name), len(self.players)
        for commands, position in script().requests:
            ack = await self.post(day, "commands", [await self.registered(each) for each in commands])
            assert ack["position"] == position, commands
        self.erased += self.players[first : first + len(ERASED)]
        season = {"id": name, "name": name, "tournaments": [name]}
        await self.post(self.server, "series", season, if_done="series_exists")
        await self.post(day, "commands", {"type": "erase", "entrant": ERASED[0]})
        await self.post(day, "", None, method="DELETE", if_done="unknown_tournament")
        await self.post(self.server, f"players/{self.erased[-1]}/erase", {}, if_done="unknown_player")
        self.days.append(name)

    async def registered(self, command):
        if command["type"] != "enter" or "members" in command:
            return command
        self.players.append((await self.post(self.server, "players", {"name": command["name"]}))["player"])
        return {key: value for key, value in command.items() if key != "name"} | {"player": self.players[-1]}

    async def check(self, store):
        """Each stored day is the one that the domain plays undisturbed, and the register has lost only the erased."""
        assert {each["type"] for commands, _ in script().requests for each in commands} >= KINDS
        for each in (await self.server.get("bin"))["tournaments"]:
            await self.server.post(f"bin/{each['entry']}/restore", {})
        for name in self.days:
            whole = await store.snapshot((await store.head(name)).uuid)
            assert outcome(History(verified(whole.head.uuid, whole.records))) == undisturbed()
            assert not re.search("Player [01]", repr(whole))
            assert (await self.server.get(f"series/{name}/standings"))["rows"]
        assert len(set(self.players)) == len(self.players)
        assert {row.player for row in await store.register_rows(0) if row.record} == {*self.players} - {*self.erased}
