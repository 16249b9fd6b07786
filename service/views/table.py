"""The table of views. Each entry gives a view its topic on the feed, its GET route, or both."""

from dataclasses import dataclass
from typing import Literal

from roundbook.projections.live import LiveMatch, LiveScores
from roundbook.service.views import bridge, chess, core, courts, leagues
from roundbook.service.views.draw import ShowDraw
from roundbook.service.views.event_pages import ShowEvents
from roundbook.service.views.live_boards import ShowLiveBoards
from roundbook.service.views.screens import choices, datasets, looks
from roundbook.service.views.view import InSection, View


@dataclass(frozen=True)
class ViewEntry:
    """A view's fields are its options. Its docstring, and what its `show` returns, describe the route."""

    view: type[View]
    topic: str | None = None
    path: str | None = None
    """Under /tournaments/{t}. Fields that it names in braces come from the path, and the others from the query."""
    heading: str = "Views"
    """Where the route stands in the reference."""
    past: bool = True
    """Whether the route takes `at`."""
    only: Literal["directors", "officials"] | None = None
    """Who may read it, if not everyone. Officials are directors and the holders of audit links."""
    like: str | None = None
    """For a route without a topic: the topic that shows the same, so that a screen's link may read it too."""
    answer: type | None = None
    """What the route answers, if that is narrower than what `show` returns."""
    without: tuple[str, ...] = ()
    """The fields that the route does not offer."""
    large: bool = False
    """Whether its work grows with the field. A GET then works it out on a thread, where no stream can be read."""

    def __post_init__(self) -> None:
        if self.topic and self.only:
            raise ValueError(f"Anyone may follow the topic {self.topic}, so it cannot be kept for {self.only}.")


VIEWS = (
    ViewEntry(core.ShowOverview, "overview", ""),
    ViewEntry(core.ShowSections, "sections", "/sections"),
    ViewEntry(core.ShowStandings, "standings", large=True),
    ViewEntry(core.TryStandings, path="/standings", like="standings", large=True),
    ViewEntry(core.ShowCrosstable, "crosstable", "/crosstable", large=True),
    ViewEntry(core.ShowBracket, "bracket", "/bracket", large=True),
    ViewEntry(ShowDraw, "draw", "/draw", large=True),
    ViewEntry(core.ShowDraftBracket, path="/draft/bracket", only="officials", large=True),
    ViewEntry(core.ShowPairings, "pairings", large=True),
    ViewEntry(core.ShowRound, path="/rounds/{n}", like="pairings", large=True),
    ViewEntry(core.ShowNames, "names", large=True),
    ViewEntry(core.ShowRoundByName, path="/rounds/{n}/by-name", like="names", large=True),
    ViewEntry(core.ShowInPlay, "in-play", "/in-play", large=True),
    ViewEntry(courts.ShowSchedule, "schedule", "/schedule", past=False),
    ViewEntry(courts.ShowCourt, "court", "/courts/{table}", past=False),
    ViewEntry(courts.ShowPerson, "person", "/people/{person}", past=False),
    ViewEntry(courts.ShowPlan, None, "/plan", past=False, only="directors", large=True),
    ViewEntry(leagues.ShowFixtures, "fixtures", "/fixtures", large=True),
    ViewEntry(leagues.ShowLineUps, "line-ups", "/line-ups"),
    ViewEntry(core.ShowResults, "results"),
    ViewEntry(core.ShowMatch, "match", "/matches/{match}"),
    ViewEntry(core.ShowTable, "table"),
    ViewEntry(core.ShowEntrants, path="/entrants", large=True),
    ViewEntry(core.ShowEntrant, "entrant", "/entrants/{entrant}", large=True),
    ViewEntry(core.ShowPeople, "people", "/people", large=True),
    ViewEntry(core.ShowQualification, "qualification", "/qualification", large=True),
    ViewEntry(core.ShowPrizes, path="/prizes", large=True),
    ViewEntry(chess.ShowRatings, path="/ratings", large=True),
    ViewEntry(chess.ShowBoardPrizes, path="/board-prizes", large=True),
    ViewEntry(chess.ShowReportCheck, path="/report-check", only="officials", large=True),
    ViewEntry(core.ShowDraft, path="/draft", only="officials"),
    ViewEntry(core.ShowNextStep, path="/next-step", past=False, only="directors"),
    ViewEntry(core.ShowAnnouncements, "announcements"),
    ViewEntry(core.ShowPosition, "position"),
    ViewEntry(ShowEvents, "events"),
    ViewEntry(core.ShowClock, "clock", "/clock", "Feed and clock", past=False),
    ViewEntry(core.ShowLive, "live", "/live", "Live scores", past=False, answer=LiveScores, without=("match",)),
    ViewEntry(core.ShowLive, None, "/live/{match}", "Live scores", past=False, answer=LiveMatch),
    ViewEntry(ShowLiveBoards, "live-boards", "/live-boards", "Live scores", past=False),
    ViewEntry(bridge.ShowSeating, "seating", "/bridge/seating", "Bridge", large=True),
    ViewEntry(bridge.ShowMovement, None, "/bridge/movement", "Bridge", past=False, large=True),
    ViewEntry(bridge.ShowMissing, "missing", "/bridge/missing", "Bridge"),
    ViewEntry(bridge.ShowComparison, "comparison", "/bridge/matches/{match}", "Bridge"),
    ViewEntry(bridge.ShowScorecard, "scorecard", "/bridge/scorecards/{entrant}", "Bridge", large=True),
    ViewEntry(bridge.ShowBoards, None, "/bridge/boards", "Bridge", large=True),
    ViewEntry(bridge.ShowTraveller, "traveller", "/bridge/boards/{board}", "Bridge", large=True),
    ViewEntry(choices.ShowProducer, "producer", "/producer", "Screens", past=False),
    ViewEntry(looks.ShowLooks, "look", "/look", "Screens", past=False),
    ViewEntry(datasets.ShowOverlay, "overlay"),
)

TOPICS = {entry.topic: entry.view for entry in VIEWS if entry.topic}
_LARGE = frozenset(entry.view for entry in VIEWS if entry.large)


def is_large(view: View) -> bool:
    return type(view.view if isinstance(view, InSection) else view) in _LARGE
