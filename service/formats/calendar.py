"""Dated matches as an iCalendar file, which a phone's calendar can subscribe to."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event

from roundbook.domain.commands.fixtures import starts_of
from roundbook.domain.model.matches import Match
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.section import Section
from roundbook.projections.fixtures import by_date

MEDIA_TYPE = "text/calendar"
USUAL_LENGTH = timedelta(hours=3)
"""For a section that has no time for a round."""

_VERSUS = phrase("calendar.versus", "{0:name} v {1:name}")
_ROUND = phrase("calendar.round", "{0}, round {1}")
_AT_HOME = phrase("calendar.at_home", "{0:name} is at home.")


def calendar_of(state: Section, tournament_uuid: str, entrant: str | None = None) -> bytes:
    """An event keeps its UID when its match is moved, so that a calendar moves it too."""
    calendar = Calendar()
    calendar.add("prodid", "-//roundbook//fixtures//EN")
    calendar.add("version", "2.0")
    name = f"{state.entrant(entrant).person.name}: {state.full_name}" if entrant else state.full_name
    calendar.add("x-wr-calname", name)
    for match in by_date(state, entrant):
        if starts := starts_of(state, match):
            calendar.add_component(_event(state, match, starts, f"{tournament_uuid}-{state.id}-{match.id}"))
    written: bytes = calendar.to_ical()
    return written


def _event(state: Section, match: Match, starts: str, uid: str) -> Event:
    event = Event()
    event.add("uid", uid)
    event.add("dtstamp", datetime.fromtimestamp(state.time // 1000, UTC))
    event.add("sequence", state.position)
    if " " in starts:
        begins = datetime.fromisoformat(starts).replace(tzinfo=ZoneInfo(state.time_zone)).astimezone(UTC)
        seconds = state.rules.general.segment_seconds
        event.add("dtstart", begins)
        event.add("dtend", begins + (timedelta(seconds=seconds) if seconds else USUAL_LENGTH))
    else:
        event.add("dtstart", date.fromisoformat(starts))
    title = state.worded(_VERSUS(*match.sides), match.round)
    event.add("summary", f"{title}, {match.result}" if match.result else title)
    lines = [_ROUND(state.full_name, match.round), *([_AT_HOME(match.home)] if match.home else [])]
    event.add("description", "\n".join(map(state.worded, lines)))
    if place := state.name_of(match.home) if match.home else state.about.get("venue"):
        event.add("location", place)
    event.add("status", "TENTATIVE" if match.status == "postponed" else "CONFIRMED")
    return event
