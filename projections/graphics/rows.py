"""The rows of the table, the clock, the event and the lower third."""

from msgspec import Struct

from roundbook.projections import figures
from roundbook.projections.clock import ClockView
from roundbook.projections.graphics import words
from roundbook.projections.overview import Overview
from roundbook.projections.standings import Row, Standings

TIEBREAKS = 3


class StandingRow(Struct, frozen=True):
    rank: str
    name: str
    score: str
    provisional: str
    """`*` while the score counts a game that is not settled."""
    played: str
    entrant: str
    title: str
    club: str
    federation: str
    rating: str
    division: str
    tiebreak_1: str = ""
    tiebreak_2: str = ""
    tiebreak_3: str = ""
    no_place: str = ""
    """Why `rank` is empty, such as `left early`."""


def standing_rows(table: Standings) -> list[StandingRow]:
    """In the order of the table. Nobody has a place before the first round."""
    return [
        StandingRow(
            figures.number(row.rank) if table.after_round else "",
            row.name,
            figures.score(row.score, table.score_decimals),
            "*" if row.provisional else "",
            str(row.played),
            row.entrant,
            row.title,
            row.club,
            row.federation,
            figures.in_full(row.rating),
            row.division,
            **{
                f"tiebreak_{n}": figures.in_full(row.tiebreaks[column.key])
                for n, column in enumerate(table.tiebreaks[:TIEBREAKS], 1)
            },
            no_place=row.no_place_label,
        )
        for row in table.rows
    ]


class EventRow(Struct, frozen=True):
    name: str
    sport: str
    stage: str
    """`Round 3 of 7`."""
    round: str
    """`R3` or `R3a`."""
    score_title: str
    final: str
    announcement: str


_HALVES = {"a": ", first half", "b": ", second half"}


def event_row(overview: Overview, announcement: str) -> EventRow:
    played = f"{overview.round} of {overview.rounds}" if overview.rounds else str(overview.round)
    stages = {"entries": "", "finished": "Finished", "between_rounds": f"After round {played}"}
    half = ", half time" if overview.phase == "break" else _HALVES.get(overview.label[-1:], "")
    return EventRow(
        name=overview.name,
        sport=overview.sport.title,
        stage=stages.get(overview.phase, f"Round {played}{half}"),
        round=overview.label,
        score_title=overview.sport.score_title,
        final="final" if overview.phase == "finished" else "",
        announcement=announcement,
    )


class ClockRow(Struct, frozen=True):
    label: str
    time: str
    state: str
    seconds: str
    ends_at: str
    countdown_label: str
    countdown: str


def clock_row(clock: ClockView) -> ClockRow:
    left, countdown = clock.remaining_ms, clock.countdown
    return ClockRow(
        label=clock.label or "",
        time="" if left is None else words.clock_face(left),
        state=clock.state,
        seconds="" if left is None else str(-(-left // 1000)),
        ends_at=clock.ends_at or "",
        countdown_label=countdown.label if countdown else "",
        countdown=words.clock_face(countdown.remaining_ms) if countdown else "",
    )


class CaptionRow(Struct, frozen=True):
    title: str
    text: str


def introduction(table: Standings, row: Row) -> CaptionRow:
    """`IM Ana Lind`, over `Lund · 1810 · 3rd with 4½ points`."""
    score = figures.score(row.score, table.score_decimals) + ("*" if row.provisional else "")
    unit = table.score_title
    if unit[1:].islower():  # a word such as "Match points", not an abbreviation such as "VPs"
        unit = unit.lower().removesuffix("s" if row.score == 1 else "")
    place = f"{words.ordinal(row.rank)} {row.division}".strip() if row.rank and table.after_round else ""
    standing = f"{place} with {score} {unit}" if place else row.no_place_label
    facts = (row.club or row.federation, figures.in_full(row.rating), standing)
    return CaptionRow(f"{row.title} {row.name}".strip(), " · ".join(filter(None, facts)))
