"""Bases for what a sport keeps in the state beside results. Only that sport reads the fields."""

from msgspec import Struct


class MatchRecord(Struct, frozen=True):
    """A sport's record of a match that is entered piece by piece, as bridge's boards are."""

    @property
    def begun(self) -> bool:
        """Whether it holds anything that would be lost if the match were given other sides."""
        return True


class SectionRecords(Struct, frozen=True):
    """A sport's record of what belongs to no one match, as bridge's deals do."""

    def shares_secrets(self, other: "SectionRecords") -> bool:
        """Whether showing these records could give away something that another section's still hide."""
        return False
