"""A tournament's history as one reader may know it."""

import datetime
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.history import History
from roundbook.domain.model.language import Language
from roundbook.domain.model.messages import Recorded
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Malformed, Unknown
from roundbook.domain.model.section import Section
from roundbook.projections.times import iso, milliseconds
from roundbook.projections.visibility import OFFICIALS, Audience, Disclosure, disclosure, visible, without_details

_WITHHELD = phrase("event.withheld", "Only officials may see this event.")
WITHHELD = str(_WITHHELD)


class Source(Struct):
    """An event in plain words. `by` is the official who entered it, and is shown to officials only."""

    position: int
    time: str
    by: str
    text: str


class Past:
    """Every audit view reads through this, and so through the visibility filter.

    `trying` holds settings to use in place of those that were in force.
    """

    def __init__(self, history: History, audience: Audience = OFFICIALS, trying: dict[str, Any] | None = None) -> None:
        self.history, self.audience, self.present, self._trying = history, audience, history.state, trying

    @property
    def language(self) -> Language:
        return self.audience.language or self.present.language

    def state(self, position: int | None = None) -> Section:
        then = self.present if position is None else self.history.state_at(position)
        if self._trying:
            then = replace(then, rules=RULEBOOK.revise(then.rules.document, self._trying))
        return visible(then, self.audience, self.present)

    def disclosure(self, recorded: Recorded) -> Disclosure:
        return disclosure(recorded, self.history.tournament, self.audience)

    @cached_property
    def officials(self) -> dict[str, str]:
        """Names by actor id. An erasure takes the official's name off an event, but seldom off all of theirs."""
        return {each.stamp.actor: each.stamp.by for each in self.history.recorded if each.stamp.by}

    def source(self, position: int) -> Source:
        recorded = self.history.recorded[position - 1]
        stamp, seen = recorded.stamp, self.disclosure(recorded)
        if seen is Disclosure.ENVELOPE:
            return Source(position, iso(stamp.time), "", self.language.word(_WITHHELD))
        event = recorded.event if seen is Disclosure.DETAILS else without_details(recorded.event)
        by = stamp.by or self.officials.get(stamp.actor, stamp.actor) if seen is Disclosure.DETAILS else ""
        return Source(
            position, iso(stamp.time), by, self.history.sentence(replace(recorded, event=event), self.language)
        )

    def sources(self, positions: Iterable[int]) -> list[Source]:
        return [self.source(position) for position in sorted(set(positions))]


def known_round(known: str, after_round: int | None, at: str | int | None) -> int | None:
    """The `known_after` of a question. "Then" with no round or moment would pass today's table off as an old one."""
    if known == "then" and after_round is None and at is None:
        detail = "As known when? Name the round with `after_round`, or at the command line with --after-round."
        raise Malformed("bad_parameter", detail, "known")
    return after_round if known == "then" else None


def position_of(history: History, at: str | int | None, known_after: int | None = None) -> int:
    """The position that a reader means: a number, a time such as `14:05`, or a date and time. By default the last.

    With `known_after`, it is the last position at which that round's standings were the current ones.
    """
    text = "" if at is None else str(at).strip()
    if not text:
        position = history.state.position
    elif re.fullmatch(r"-?[0-9]{1,18}", text):
        position = history.state_at(int(text)).position
    elif not (position := history.position_at(_time_of(history.state, text))):
        created = history.state.local(history.recorded[0].stamp.time)
        raise Unknown("unknown_position", f"{text} is before the tournament began, at {created:%Y-%m-%d %H:%M}.", "at")
    then = history.state_at(position)  # refuses a moment before the section was added
    return position if known_after is None else _as_known_then(history, then, known_after)


def _as_known_then(history: History, state: Section, round_number: int) -> int:
    """Just before the next round was published, or in a schedule published ahead, when the last result came in.

    For the latest round it is when the tournament first finished.
    """
    began = state.round(round_number).position if round_number else 0
    if round_number < len(state.rounds):
        last = state.rounds[round_number].position - 1
        if state.rules.pairing.needs_results or not round_number:
            return last
        for _, then in history.walk(last - 1, state.position):
            if all(match.status != "pending" for match in then.matches_of(then.round(round_number))):
                return then.position
        return state.position
    return next((each.position for each in state.publications if each.final and each.position > began), state.position)


def _time_of(state: Section, text: str) -> int:
    """A time without a zone is the tournament's. One without a date is on the latest day of play that it can be."""
    zone = ZoneInfo(state.time_zone)
    try:
        if re.fullmatch(r"[0-9]{1,2}:[0-9]{2}(:[0-9]{2})?", text):
            last = state.local(state.time)
            asked = datetime.datetime.combine(
                last, datetime.time.fromisoformat(text.zfill(len(text) // 3 * 3 + 2)), zone
            )
            return milliseconds(asked - datetime.timedelta(days=asked - last > datetime.timedelta(hours=12)))
        asked = datetime.datetime.fromisoformat(re.sub(r"(:[0-9.]+) ([0-9]{2}:[0-9]{2})$", r"\1+\2", text))
        return milliseconds(asked if asked.tzinfo else asked.replace(tzinfo=zone))
    except (ValueError, OverflowError):
        detail = f'"{text[:40]}" is neither a position nor a time. Write 41, 14:05 or 2027-01-15T14:05.'
        raise Malformed("bad_parameter", detail, "at") from None
