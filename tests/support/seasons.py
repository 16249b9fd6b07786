"""Evenings whose outcome a test chooses."""

import itertools
from uuid import uuid4

from roundbook.service.store import codec
from tests.support.playing import Play

_ids = itertools.count(1)


def fresh(stem):
    """Evenings of one moment are in the order of their ids, so these sort as they were made."""
    return f"{stem}-{next(_ids):05}"


def played(entries, result_of, *, day=None, finish=True, **rules):
    """A round robin without tie-breaks. `result_of` is given the indexes of the two entries."""
    play = Play("chess-round-robin", 0, **{"tiebreaks": [], **rules})
    fields = [{"name": each} if isinstance(each, str) else each for each in entries]
    play.send([{"type": "enter", "entrant": f"e{at}", **each} for at, each in enumerate(fields)])
    if day:
        play.send([{"type": "edit_tournament", "about": {"start_date": day}}])
    for _ in range(len(fields) - 1 + len(fields) % 2):
        play.send([{"type": "pair_round"}, {"type": "publish_round"}])
        games = [each for each in play.state.matches_of(play.state.rounds[-1]) if len(each.sides) == 2]
        play.send(
            [
                {"type": "record_result", "match": each.id, "result": result_of(*(side - 1 for side in each.sides))}
                for each in games
            ]
        )
    if finish:
        play.send([{"type": "finish"}])
    return play


def in_order(first, second):
    """Whoever is listed earlier wins."""
    return "1-0" if first < second else "0-1"


async def stored(server, play):
    """Put a tournament into a running service, and return its client."""
    uuid, tournament_id = str(uuid4()), fresh("evening")
    await server.service.tournaments.adopt(tournament_id, uuid, list(codec.seal(uuid, play.history.recorded)))
    return server.open(tournament_id)


async def evening(server, *entries, **options):
    """An evening that ends in the order of its entries."""
    return await stored(server, played(entries, in_order, **options))


async def series_of(server, *tournaments, **terms):
    """Make a series, and return its path."""
    counted = [getattr(each, "id", each) for each in tournaments]
    made = await server.post("series", {"id": fresh("series"), "name": "Winter", "tournaments": counted, **terms})
    return f"series/{made['id']}"


async def scores(client, series, **query):
    return [
        (row["rank"], row["name"], row["score"]) for row in (await client.get(f"{series}/standings", **query))["rows"]
    ]
