"""Three halls, each set up through the API as far as its last round. Screens follow the topics that the pages do."""

import asyncio
import random
from dataclasses import dataclass
from typing import Any

from benchmarks.bench_courts import big_day
from tests.support.days import WIN
from tests.support.server import Server, TournamentClient

SCORES = ("1-0", "1/2-1/2", "0-1")
CONTRACTS = [f"{bid} {made}" for bid in ("4S N", "3NT S", "2H E", "5DX W", "1NT W") for made in ("-1", "=", "+1")]


@dataclass(frozen=True)
class Phone:
    topic: str
    """Its own, beside those that every page follows."""
    token: str | None = None
    table: int | None = None
    """The bridge table whose boards it reads by GET, whenever it is told that they may have changed."""


@dataclass(frozen=True)
class Result:
    command: dict[str, Any]
    phone: Phone
    """That of a player whose result it is."""


class Hall:
    title: str
    a_second: int
    measured: int
    """How many results come in a second, and how many make one measurement."""
    walls: tuple[str, ...]
    """What the walls show, in turn. The first is the wall that is measured alone."""
    onlooker = "p1"
    """An entrant whose card is followed by a phone that is timed for everyone else's results."""
    in_release = True
    t: TournamentClient
    phones: list[Phone]

    def __init__(self, small: bool) -> None:
        self.small, self.chance = small, random.Random(1)

    async def set_up(self, server: Server) -> None:
        raise NotImplementedError

    async def due(self, count: int) -> list[Result]:
        """The next results, which can be entered in a row."""
        raise NotImplementedError


class Chess(Hall):
    title, a_second, measured = "500 chess players", 5, 30
    walls = ("standings", "standings,pairings,names,live", "pairings,live")

    async def set_up(self, server: Server) -> None:
        size = 100 if self.small else 500
        field = [{"entrant": f"p{n}", "name": f"Player Number{n}", "rating": 2400 - 2 * n} for n in range(size)]
        # FIDE's tie-breaks, with a pairing that the release does not take a minute over.
        self.t = await server.tournament("chess-dutch", field, rules={"rounds": 9, "pairing": "monrad"})
        for _ in range(8):
            await self.t.play_round(self.chance.choices(SCORES, k=size // 2))
        self._games = await self.t.start_round()
        self.chance.shuffle(self._games)
        self.phones = [Phone(f"entrant:{each['entrant']}") for each in field]

    async def due(self, count: int) -> list[Result]:
        return [
            Result(
                {"type": "record_result", "match": game["match"], "result": self.chance.choice(SCORES)},
                Phone(f"entrant:{self.chance.choice(game['sides'])}"),
            )
            for game in (self._games.pop() for _ in range(count))
        ]


class Bridge(Hall):
    title, a_second, measured = "100 bridge tables", 10, 48
    walls = ("standings,pairings,live", "standings")

    async def set_up(self, server: Server) -> None:
        tables = 20 if self.small else 100
        self.t = await server.tournament("bridge-mitchell", 2 * tables, rules={"rounds": 8, "boards": 3})
        for _ in range(7):
            await self.t.do(self._lines(await self.t.start_round()))
        self._last = self._lines(await self.t.start_round())
        links = [await self.t.link("scorer", f"Table {n}", table=n) for n in range(1, tables + 1)]
        self.phones = [Phone(f"table:{n}", link.token, n) for n, link in enumerate(links, 1)]

    def _lines(self, matches: list[Any]) -> list[dict[str, Any]]:
        """Every table's first board, then every table's second."""
        self.chance.shuffle(matches)
        places = [(each["table"], each["sittings"][0]["boards"][at]) for at in range(3) for each in matches]
        return [
            {"type": "record_board", "table": table, "board": board, "result": self.chance.choice(CONTRACTS)}
            for table, board in places
        ]

    async def due(self, count: int) -> list[Result]:
        lines, self._last = self._last[:count], self._last[count:]
        return [Result(line, self.phones[line["table"] - 1]) for line in lines]


class Racket(Hall):
    title, a_second, measured = "12 racket draws on 16 courts", 2, 12
    walls = ("schedule", "schedule,people", "standings,pairings,live")
    in_release = False

    async def set_up(self, server: Server) -> None:
        self.t = await server.tournament("badminton-groups", rules={"groups": 8})
        for batch in big_day(0, courts=16).sent:
            await self.t.do(batch)
        await self.t.do("set_courts", auto=True, rest_minutes=0)
        people = (await self.t.get("people"))["people"]
        self.phones = [Phone(f"person:{each['person']}") for each in people]
        self.phones += [Phone(f"court:{n}") for n in range(1, 17)]
        for _ in range(1 if self.small else 10):  # The draws have no last round in common, so a morning is played.
            await self.t.do([each.command for each in await self.due(self.measured)])

    async def due(self, count: int) -> list[Result]:
        while len(playing := (await self.t.get("schedule"))["playing"]) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.1)  # The free courts are being called.
        return [
            Result(
                {"type": "record_result", "section": row["section"], "match": row["match"], "result": WIN},
                Phone(f"person:{row['people'][0]}"),
            )
            for row in playing[:count]
        ]
