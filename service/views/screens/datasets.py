"""The flat data sets, and the overlays' topic that is made of them. All of it is held back by the producer's delay."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, to_builtins

from roundbook.domain.model.matches import Match
from roundbook.domain.model.refusal import Conflict, Unknown
from roundbook.domain.model.titles import side_titles
from roundbook.domain.model.values import Label, MatchId, TableNumber
from roundbook.projections import rounds
from roundbook.projections.graphics import boards, matches, rows
from roundbook.projections.live import LiveScore
from roundbook.projections.live_boards import LiveBoard
from roundbook.service.access.links import Delay
from roundbook.service.views import core as views
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.draw import DrawView, ShowDraw
from roundbook.service.views.live_boards import ShowLiveBoards
from roundbook.service.views.screens.choices import Choices, OverlayName, choices_of
from roundbook.service.views.screens.looks import PageTheme, ShowLooks
from roundbook.service.views.view import View

Top = Annotated[int, Meta(ge=1, le=100_000)]


class Selection(View, frozen=True, kw_only=True):
    """What an address may ask for beyond the producer's choices."""

    top: Top | None = None
    category: Label | None = None
    match: MatchId | None = None
    table: TableNumber | None = None
    swap: bool | None = None
    delay: Delay = 0

    def on_air(self, cache: ViewCache) -> tuple[ViewCache, Choices]:
        """The longest delay holds: the link's, the producer's or the address's."""
        choices = choices_of(cache)
        return cache.behind(max(choices.delay, self.delay)), choices


def _standings(cache: ViewCache, _: Choices, wanted: Selection) -> Sequence[object]:
    return rows.standing_rows(views.ShowStandings(top=wanted.top, category=wanted.category).show(cache))


def _live(cache: ViewCache) -> dict[str, LiveScore]:
    scores: Any = views.ShowLive().show(cache)
    return {each.match: each for each in scores.matches}


def _boards(cache: ViewCache) -> dict[str, LiveBoard]:
    return {each.match: each for each in ShowLiveBoards().show(cache).boards}


def _pairings(cache: ViewCache, _: Choices, wanted: Selection) -> Sequence[object]:
    live, current = _live(cache), views.ShowPairings().show(cache)
    paired = [*current.matches, *current.earlier][: wanted.top]
    boards = _boards(cache)
    return [matches.match_row(cache.state, each, live.get(each.match), board=boards.get(each.match)) for each in paired]


def _results(cache: ViewCache, _: Choices, wanted: Selection) -> Sequence[object]:
    latest = cache.shared(rounds.latest_results, wanted.top or 20)
    return [matches.match_row(cache.state, match) for match in latest.matches]


def _match(cache: ViewCache, choices: Choices, wanted: Selection) -> Sequence[object]:
    return [_featured(cache, choices, wanted)[1]]


def _featured(cache: ViewCache, choices: Choices, wanted: Selection) -> tuple[ViewCache, dict[str, str]]:
    """A match's section and row. The producer's swap belongs to their match, not to one that the address names."""
    pinned = bool(wanted.match or wanted.table)
    match_id, table = (wanted.match, wanted.table) if pinned else (choices.match, choices.table)
    if table and not match_id:
        cache = _last_on(cache, table)
    swapped = choices.swapped and not pinned if wanted.swap is None else wanted.swap
    if match_id and not pinned and (ahead := _yet_to_come(cache, match_id)):
        # The delayed video still shows the round before, so the score bug stays with the camera's table until then.
        match = _find(cache, None, ahead.table or next((each.table for each in ahead.sittings), None))
    else:
        match = _find(cache, match_id, table)
    if match is None or match.status == "cancelled" or len(match.sides) < 2:
        return cache, matches.no_match()
    live, board = _live(cache).get(match.match), _boards(cache).get(match.match)
    return cache, matches.match_row(cache.state, match, live, swapped, board)


def _team_boards(cache: ViewCache, choices: Choices, wanted: Selection) -> Sequence[object]:
    """Of the match that `_match` shows, and the same way round."""
    held, featured = _featured(cache, choices, wanted)
    if not featured["match"]:
        return []
    return boards.board_rows(held.state, views.ShowMatch(featured["match"]).show(held), featured["left_entrant"])


def _last_on(cache: ViewCache, table: int) -> ViewCache:
    """A shared court is followed through all draws: this is the section whose match is on it, or was last."""

    def recency(each: ViewCache) -> tuple[bool, int]:
        found = _find(each, None, table)
        rubber = next((part.part for part in found.parts if part.due and part.table == table), None) if found else None
        match = each.state.matches[found.match].turn(rubber) if found else None
        return (match.status == "pending", match.times.called or 0) if match and match.times else (False, 0)

    sharing = [each for each in cache.sections() if each.state.courts] if cache.state.courts else []
    return max(sharing, key=recency, default=cache)


def _yet_to_come(cache: ViewCache, match_id: str) -> Match | None:
    """A match that has been published, and that the delay still holds back."""
    if match_id in cache.state.matches:
        return None
    return cache.tournament.history.of(cache.state.id).state.matches.get(match_id)


def _find(cache: ViewCache, match_id: str | None, table: int | None) -> rounds.MatchView | None:
    try:
        if match_id:
            return views.ShowMatch(match_id).show(cache)
        return (
            views.ShowTable(table).show(cache) if table else next(iter(views.ShowPairings().show(cache).matches), None)
        )
    except (Unknown, Conflict):  # it is yet to come, or its round was cancelled
        return None


def _clock(cache: ViewCache, *_: object) -> Sequence[object]:
    return [rows.clock_row(views.ShowClock().show(cache))]


def _event(cache: ViewCache, *_: object) -> Sequence[rows.EventRow]:
    made = cache.state.announcements
    return [rows.event_row(cache.state, views.ShowOverview().show(cache), made[-1].text if made else "")]


def _caption(cache: ViewCache, choices: Choices, _: Selection) -> Sequence[object]:
    """With nothing chosen, it names the event."""
    chosen, given = choices.caption, rows.CaptionRow("", "")
    if chosen.entrant in cache.state.ids:
        table = views.ShowStandings().show(cache)
        given = rows.introduction(cache.state, table, next(row for row in table.rows if row.entrant == chosen.entrant))
    elif not (chosen.entrant or chosen.title):
        (event,) = _event(cache)
        given = rows.CaptionRow(event.name, " · ".join(filter(None, (event.sport, event.stage))))
    return [rows.CaptionRow(chosen.title or given.title, chosen.text or given.text)]


class Dataset(NamedTuple):
    columns: tuple[str, ...]
    project: Callable[[ViewCache, Choices, Selection], Sequence[object]]

    def rows(self, cache: ViewCache, wanted: Selection) -> list[dict[str, str]]:
        flat: list[dict[str, str]] = to_builtins(self.project(*wanted.on_air(cache), wanted))
        return flat


DATASETS = {
    "standings": Dataset(rows.StandingRow.__struct_fields__, _standings),
    "pairings": Dataset(matches.COLUMNS, _pairings),
    "results": Dataset(matches.COLUMNS, _results),
    "match": Dataset(matches.COLUMNS, _match),
    "boards": Dataset(boards.BoardRow.__struct_fields__, _team_boards),
    "clock": Dataset(rows.ClockRow.__struct_fields__, _clock),
    "caption": Dataset(rows.CaptionRow.__struct_fields__, _caption),
    "event": Dataset(rows.EventRow.__struct_fields__, _event),
}
_DRAWN_FROM = {
    "leaderboard": "standings",
    "scorebug": "match",
    "boards": "match",
    "ticker": "results",
    "lower-third": "caption",
}


class Picture(Struct, kw_only=True):
    """All that one overlay shows, in one document, so that no frame can mix two matches."""

    shown: bool
    look: PageTheme
    event: rows.EventRow
    rows: list[dict[str, str]]
    category: str | None
    """The category that the rows are limited to."""
    clock: dict[str, Any] | None
    draw: DrawView | None = None
    """For the overlay of that name: one panel or grid."""
    live: list[LiveScore] = []
    boards: list[dict[str, str]] = []
    """For the overlay of that name: the boards or rubbers of the match in `rows`."""
    colours: tuple[str, ...] = ()
    """In chess, what the rows call White and Black."""


class ShowOverlay(Selection, frozen=True, kw_only=True):
    """What one overlay shows."""

    view: OverlayName
    page: Top | None = None

    def show(self, cache: ViewCache) -> Picture:
        held, choices = self.on_air(cache)
        dataset = _DRAWN_FROM.get(self.view)
        if self.view == "scorebug" or (self.view == "draw" and not self.page):
            held = _featured(held, choices, self)[0]
        picture = Picture(
            shown=self.view not in choices.hidden,
            look=ShowLooks().show(cache),
            event=_event(held)[0],
            rows=DATASETS[dataset].rows(cache, self) if dataset else [],
            category=self.category,
            colours=(side_titles(held.state) or ()) if held.state.rules.sport.family == "chess" else (),
            clock=_deadlines(held) if self.view == "timer" else None,
        )
        if self.view == "boards":
            picture.boards = DATASETS["boards"].rows(cache, self)
        if self.view == "draw":
            (featured,) = DATASETS["match"].rows(cache, self)
            picture.draw = ShowDraw(rows=8, columns=4).show(held).part(self.page, featured["match"])
            picture.live = [score for match, score in _live(held).items() if match in picture.draw.matches()]
        return picture


def _deadlines(cache: ViewCache) -> dict[str, Any]:
    """The clock without the figures that change by themselves, so that the document stays true until the next event."""
    clock = views.ShowClock().show(cache)
    return {
        "label": clock.label,
        "state": clock.state,
        "warning": clock.warning,
        "starts_at": clock.starts_at,
        "ends_at": clock.ends_at,
        "remaining_ms": None if clock.ends_at else clock.remaining_ms,
        "countdown": clock.countdown and {"label": clock.countdown.label, "ends_at": clock.countdown.ends_at},
    }
