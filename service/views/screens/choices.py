"""What a producer has chosen to put on air."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Label, MatchId, TableNumber, one_line
from roundbook.service.access.links import Delay
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.keys import key_in
from roundbook.service.views.view import View

SIDE_TABLE, KEY = "producer", "choices"

OverlayName = Literal["leaderboard", "scorebug", "timer", "ticker", "lower-third", "draw", "boards"]
OverlayNames = Annotated[tuple[OverlayName, ...], Meta(max_length=20)]


class Caption(Struct, frozen=True, forbid_unknown_fields=True):
    """The lower third. An entrant gives both lines, and a line given here replaces theirs."""

    entrant: EntrantId | None = None
    title: Label = ""
    text: Label = ""


class Choices(Struct, frozen=True, kw_only=True):
    """The featured match is `match`, or else the one at `table` in the latest round, or else the top table's."""

    match: str | None = None
    table: int | None = None
    swapped: bool = False
    hidden: tuple[OverlayName, ...] = ()
    delay: int = 0
    caption: Caption = Caption()


class ChoicesChange(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Whatever is left out stays as it is, so two people at the desk do not undo each other."""

    match: MatchId | UnsetType | None = UNSET
    table: Annotated[TableNumber, Meta(description="Features this table from round to round.")] | UnsetType = UNSET
    swapped: Annotated[bool, Meta(description="Puts the second side on the left.")] | UnsetType = UNSET
    delay: Delay | UnsetType = UNSET
    caption: Caption | UnsetType = UNSET
    show: OverlayNames = ()
    hide: OverlayNames = ()

    def check(self, state: Section) -> None:
        """Refuse a match or an entrant that the tournament does not have."""
        if isinstance(self.match, str) and len(state.match(self.match).sides) < 2:
            raise Refused("bye_featured", f"{self.match} is a bye. Feature a match with two sides.", "match")
        if isinstance(self.caption, Caption) and self.caption.entrant:
            state.entrant(self.caption.entrant)

    def applied(self, before: Choices | None) -> Choices:
        before = before or Choices()
        given = {name: value for name, value in asdict(self).items() if value is not UNSET}
        hidden = (set(before.hidden) - set(given.pop("show"))) | set(given.pop("hide"))
        if "table" in given:
            given.setdefault("match", None)
        if caption := given.get("caption"):
            given["caption"] = Caption(caption.entrant, one_line(caption.title), one_line(caption.text))
        return replace(before, hidden=tuple(sorted(hidden)), **given)


def choices_of(cache: ViewCache) -> Choices:
    """A section in which nothing has been chosen yet is as far behind as the first, so that it spoils no stream."""
    table = cache.side_table(SIDE_TABLE, Choices)
    return table.get(key_in(cache.state.id, KEY)) or Choices(delay=(table.get(KEY) or Choices()).delay)


class ShowProducer(View, frozen=True):
    """Read what the producer has put on air."""

    def show(self, cache: ViewCache) -> Choices:
        return choices_of(cache)
