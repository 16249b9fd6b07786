"""Draws a feed of the overview, the clock and a table in a terminal. Names are always text, never markup."""

import math
from typing import Any

from rich import box
from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from roundbook.projections.figures import plain
from roundbook.projections.graphics.words import clock_face
from roundbook.service.client.feed import FeedClient

_LINES_AROUND_ROWS = 6
_COLOURS = {"running": "green", "paused": "yellow", "overtime": "red", "break": "cyan", "idle": "dim"}


async def show(feed: FeedClient) -> None:
    """The feed's topics are the overview, the clock and the standings, in that order."""
    console = Console(markup=False, emoji=False, highlight=False)
    if console.is_terminal:
        with Live(console=console, screen=True, get_renderable=lambda: picture(feed, console.height)):
            async for _ in feed:
                pass
    else:
        async for _ in feed:
            if len(feed.documents) == len(feed.topics):
                console.print(picture(feed, None), width=200)


def face(seconds: float) -> str:
    """Give `54:59`, `1:30:00`, or `+0:12` in overtime."""
    return clock_face(math.ceil(seconds) * 1000)


def picture(feed: FeedClient, height: int | None) -> Group:
    overview, clock, standings = (feed.documents.get(topic) for topic in feed.topics)
    if not (overview and clock and standings):
        return Group(Text("Waiting for the table…"))
    name = ": ".join(filter(None, (overview["name"], overview.get("section_name"))))
    heading = Text.assemble((name, "bold"), "  ", clock["label"] or "")
    left = feed.seconds_left(clock)
    if clock["state"] != "idle" or clock["starts_at"]:
        heading.append(f"  {'' if left is None else face(left) + ' '}{clock['state']}", _COLOURS[clock["state"]])
    if countdown := clock["countdown"]:
        heading.append(f"  {countdown['label'] or 'Countdown'} {face(max(0, feed.seconds_left(countdown) or 0))}")
    if feed.stale:
        heading.append("  OFFLINE, reconnecting", "bold red")
    return Group(heading, _table(standings, height and max(1, height - _LINES_AROUND_ROWS)))


def _table(standings: dict[str, Any], most: int | None) -> Table:
    rows, columns = standings["rows"], standings["tiebreaks"]
    notes = [f"{len(rows) - most} more"] if most and len(rows) > most else []
    notes += ["* counts an unfinished game"] if standings["provisional"] else []
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, caption=Text("; ".join(notes)) if notes else None)
    table.add_column("#", justify="right")
    table.add_column("Name", no_wrap=True, max_width=40)
    for title in [standings["score_title"], *(column["title"] for column in columns)]:
        table.add_column(Text(title), justify="right")
    for row in rows[:most]:
        score = plain(row["score"], standings["score_decimals"]) + ("*" if row["provisional"] else "")
        tiebreaks = (plain(row["tiebreaks"][column["key"]]) for column in columns)
        name = f"{row['name']} ({row['no_place_label']})" if "no_place_label" in row else row["name"]
        table.add_row(plain(row["rank"]), Text(name), score, *tiebreaks)
    return table
