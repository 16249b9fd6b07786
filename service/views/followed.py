"""What is kept beside the log about each file that is followed."""

from msgspec import Struct

from roundbook.service.formats.following.plan import Referral

SIDE_TABLE = "followed"
MEMORIES = "followed-before"


class Followed(Struct, frozen=True, omit_defaults=True):
    file: str
    section: str
    format: str = ""
    heard_at: int = 0
    read_at: int | None = None
    trouble: str = ""
    removes: int = 0
    removal: str = ""
    """How much the file asks to remove, as a count and in words."""
    allowed: int = 0
    """How much a director has agreed that it may."""
    referrals: list[Referral] = []
