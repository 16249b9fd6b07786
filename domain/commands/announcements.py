"""Announcements to the hall."""

from typing import ClassVar

from msgspec.structs import replace

from roundbook.domain.model.changes import Change
from roundbook.domain.model.messages import Command, Context, Event, Note, SharedEvent, Stamp, text_of
from roundbook.domain.model.rulings import Announcement
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import Position, Text, required


class Announce(Command, frozen=True, tag="announce"):
    """Show a message on screens and phones until it is retracted."""

    after_finish: ClassVar[bool] = True
    text: Text

    def decide(self, state: Section, context: Context) -> list[Event]:
        return [Announced(Note(required(self.text, "text")))]


class Announced(SharedEvent, frozen=True, tag="announced"):
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        if self.details is None:
            return state
        made = Announcement(stamp.position, stamp.time, self.details.text)
        return replace(state, announcements=(*state.announcements, made))

    def sentence(self, state: Section) -> str:
        return f"Announced: {text_of(self.details)}" if self.details else "An announcement was made."

    def depends_on(self, change: Change) -> bool:
        return False


class RetractAnnouncement(Command, frozen=True, tag="retract_announcement"):
    """Take down the announcement that was made at a position."""

    after_finish: ClassVar[bool] = True
    position: Position

    def decide(self, state: Section, context: Context) -> list[Event]:
        showing = any(each.position == self.position for each in state.announcements)
        return [AnnouncementRetracted(self.position)] if showing else []


class AnnouncementRetracted(SharedEvent, frozen=True, tag="announcement_retracted"):
    made_at: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        kept = tuple(each for each in state.announcements if each.position != self.made_at)
        return replace(state, announcements=kept)

    def sentence(self, state: Section) -> str:
        return "An announcement was taken down."

    def depends_on(self, change: Change) -> bool:
        return self.made_at in change.positions or (change.restores and "announcements" in change.fields)
