"""The topics of every tournament. Other folders add their own with `@topic`."""

from collections.abc import Callable, Hashable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from roundbook.domain.model.in_play import matches_by_table
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Label, MatchId, RoundNumber, TableNumber
from roundbook.projections import cards, clock, in_play, live, overview, persons, rounds, sections, standings
from roundbook.service.views.cache import View, ViewCache
from roundbook.service.views.keys import key_in
from roundbook.service.views.tally import STREAM, Tally
from roundbook.service.views.topics import topic

AfterRound = Annotated[int, Meta(ge=0, le=10_000)]


class Projected(View, frozen=True):
    """Any projection of the state, cached like the rest. It is not a topic."""

    project: Callable[..., object]
    arguments: tuple[Hashable, ...] = ()

    def show(self, sight: ViewCache) -> object:
        return self.project(sight.state, *self.arguments)


@topic("standings")
class Standings(View, frozen=True):
    top: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    category: Label | None = None
    after_round: AfterRound | None = None

    @property
    def ranked(self) -> bool:
        return self.after_round is None

    def show(self, sight: ViewCache) -> standings.Standings:
        return standings.table_of(sight.shared(standings.ranking_of, self.after_round), self.top, self.category)


@topic("pairings")
class Pairings(View, frozen=True):
    round: RoundNumber | None = None

    def show(self, sight: ViewCache) -> rounds.RoundView:
        return sight.shared(rounds.round_view, self.round)


@topic("names")
class Names(View, frozen=True):
    round: RoundNumber | None = None

    def show(self, sight: ViewCache) -> rounds.ByName:
        return rounds.by_name(sight.state, self.round)


@topic("crosstable")
class Crosstable(View, frozen=True):
    after_round: AfterRound | None = None

    def show(self, sight: ViewCache) -> cards.Crosstable:
        return cards.crosstable(sight.state, self.after_round)


@topic("results")
class Results(View, frozen=True):
    count: Annotated[int, Meta(ge=1, le=200)] = 20

    def show(self, sight: ViewCache) -> rounds.LatestResults:
        return rounds.latest_results(sight.state, self.count)


@topic("match")
class Match(View, frozen=True):
    match: MatchId

    def show(self, sight: ViewCache) -> rounds.MatchView:
        return rounds.match_view(sight.state, sight.state.match(self.match))


@topic("table")
class Table(View, frozen=True):
    """The match that is being played at a table, or else the current round's that ended there last."""

    table: TableNumber

    def show(self, sight: ViewCache) -> rounds.MatchView:
        return in_play.at_table(sight.state, self.table, sight.shared(matches_by_table))


@topic("in-play")
class InPlay(View, frozen=True):
    """Every open match, of all sections unless one is named."""

    section: str | None = None

    def show(self, sight: ViewCache) -> in_play.InPlay:
        return in_play.in_play(sight.position, (each.state for each in sight.sections(self.section)))


@topic("entrant")
class Entrant(View, frozen=True):
    entrant: EntrantId

    @property
    def ranked(self) -> bool:
        return True

    def show(self, sight: ViewCache) -> cards.CardView:
        return cards.card_view(sight.state, self.entrant, sight.shared(standings.ranking_of, None))

    def exists(self, sight: ViewCache) -> bool:
        return self.entrant in sight.state.ids


@topic("announcements")
class Announcements(View, frozen=True):
    def show(self, sight: ViewCache) -> overview.Announcements:
        return overview.announcements(sight.state)


@topic("overview")
class Overview(View, frozen=True):
    def show(self, sight: ViewCache) -> overview.Overview:
        return sight.shared(overview.overview)


@topic("sections")
class Sections(View, frozen=True):
    section: str | None = None
    """It is passed over: a page that shows one section needs the list of all."""

    def show(self, sight: ViewCache) -> sections.SectionList:
        return sections.SectionList(sight.position, [each.shared(sections.entry) for each in sight.sections()])


@topic("people")
class People(View, frozen=True):
    entrant: EntrantId | None = None
    section: str | None = None
    """That of the `entrant`. The list itself is always of all sections."""

    def show(self, sight: ViewCache) -> persons.People:
        if self.entrant is None:
            return sight.people()
        state = sight.in_section(self.section).state
        return persons.of_entrant(sight.people(), state.id, state.entrant(self.entrant).person.id)


class Head(Struct):
    head: int


@topic("position")
class Position(View, frozen=True):
    """Changes with every event, for a page that then reads by GET."""

    def show(self, sight: ViewCache) -> Head:
        return Head(sight.position)


@topic("clock")
class Clock(View, frozen=True):
    ticking: ClassVar[bool] = True

    def show(self, sight: ViewCache) -> clock.ClockView:
        now = sight.now
        if (change := clock.next_change(sight.state, now - sight.delay)) is not None:
            sight.expires(change + sight.delay)
        return clock.clock(sight.state, now, sight.delay)

    def gist(self, sight: ViewCache, document: clock.ClockView) -> object:
        shown = document.label, document.state, document.length_ms, document.warning, document.starts_at
        return shown, sight.state.clock, sight.delay, [each.state for each in document.tables], bool(document.countdown)


@topic("live")
class Live(View, frozen=True):
    """The scores of all matches in play that have one, or of one match with its gains."""

    match: MatchId | None = None

    def show(self, sight: ViewCache) -> live.LiveScores | live.LiveMatch:
        state, tallies = sight.state, _tallies(sight)
        if self.match is None:
            matches = [state.matches[each] for each in tallies]
            matches = rounds.in_table_order(sorted(matches, key=lambda match: match.id))
            scores = (sight.shared(_score, match.id, tallies[match.id]) for match in matches)
            return live.LiveScores(sight.position, [score for score in scores if score and score.played])
        match = state.match(self.match)
        if not match.open:
            raise Unknown("not_in_play", f"Match {match.id} is not in play. Read its result instead.", "match")
        tally = tallies.get(match.id)
        gains = tally.gains(match) if tally and sight.shared(_score, match.id, tally) else []
        return live.LiveMatch(sight.position, live.live_score(state, match, gains), gains)


def _tallies(sight: ViewCache) -> dict[str, Tally]:
    """Those of the section's open matches, by match."""
    state, prefix, found = sight.state, key_in(sight.state.id, ""), {}
    for key, tally in sight.stream(STREAM, Tally).items():
        match = state.matches.get(key.removeprefix(prefix)) if key.startswith(prefix) else None
        if match and match.open and tally.is_for(match, state, sight.undone):
            found[match.id] = tally
    return found


def _score(state: Section, match_id: str, tally: Tally) -> live.LiveScore | None:
    """None if the rules have changed since, so that the gains no longer make a score."""
    match = state.matches[match_id]
    try:
        return live.live_score(state, match, tally.gains(match))
    except Refused:
        return None
