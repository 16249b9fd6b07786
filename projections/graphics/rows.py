"""The rows of the table, the clock, the event and the lower third."""

from msgspec import Struct

from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.titles import short_round
from roundbook.projections import figures
from roundbook.projections.clock import ClockView
from roundbook.projections.graphics import words
from roundbook.projections.overview import Overview
from roundbook.projections.standings import Row, Standings

_OF = phrase("stage.of", "{0} of {1}")
_FINISHED = phrase("stage.finished", "Finished")
_AFTER = phrase("stage.after", "After round {0}")
_HALF_TIME = phrase("stage.half_time", "Round {0}, half time")
_ROUND = phrase("stage.round", "Round {0}")
_PLACE = phrase("caption.place", "{0:ordinal}")
_DIVISION = phrase("caption.division", "{0}")
_SCORE = phrase("caption.score", "{0} with {1:figure} {2}")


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
    qualifies_for: str = ""
    reached: str = ""
    """In a knockout, how far they have come. That gives the rank there, and the score does not."""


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
            qualifies_for=row.qualifies_for,
            reached=row.reached,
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
    section: str
    """Its name. It is empty in a tournament that has never had a second section."""


_HALVES = {
    "a": phrase("stage.first_half", "Round {0}, first half"),
    "b": phrase("stage.second_half", "Round {0}, second half"),
}
_WITH_SCORE = {
    "Points": phrase("caption.points", "{1} with {2:figure} point", "{1} with {2:figure} points"),
    "Match points": phrase(
        "caption.match_points", "{1} with {2:figure} match point", "{1} with {2:figure} match points"
    ),
}


def event_row(state: Section, overview: Overview, announcement: str) -> EventRow:
    played = _OF(overview.current_round, overview.rounds) if overview.rounds else overview.current_round
    stages: dict[str, Words] = {
        "entries": "",
        "finished": _FINISHED,
        "between_rounds": _AFTER(played),
        "break": _HALF_TIME(played),
    }
    playing: Words = _HALVES.get(overview.label[-1:], _ROUND)(played)
    if state.bracket:
        playing = stages["between_rounds"] = overview.label
    return EventRow(
        name=overview.name,
        sport=overview.sport.title,
        stage=state.worded(stages.get(overview.phase, playing)),
        round=short_round(state, overview.label),
        score_title=overview.sport.score_title,
        final="final" if overview.phase == "finished" else "",
        announcement=announcement,
        section=overview.section_name,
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


def introduction(state: Section, table: Standings, row: Row) -> CaptionRow:
    """`IM Ana Lind`, over `Lund · 1810 · 3rd with 4½ points`."""
    score = figures.score(row.score, table.score_decimals) + ("*" if row.provisional else "")
    standing = row.no_place_label or row.reached
    if row.rank and table.after_round and not row.reached:
        place = sentences(_PLACE(row.rank), _DIVISION(row.division) if row.division else "")
        counting = _WITH_SCORE.get(state.rules.sport.score_title)
        standing = state.worded(
            counting(row.score, place, score) if counting else _SCORE(place, score, table.score_title)
        )
    facts = (row.club or row.federation, figures.in_full(row.rating), standing)
    return CaptionRow(f"{row.title} {row.name}".strip(), " · ".join(filter(None, facts)))
