"""The views of every tournament. `table.py` gives them their routes and topics."""

from collections.abc import Callable, Hashable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from roundbook.domain.model.in_play import current_number, matches_by_table
from roundbook.domain.model.refusal import Malformed, Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Label, MatchId, RoundNumber, TableNumber
from roundbook.projections import (
    bracket,
    cards,
    clock,
    draft,
    in_play,
    live,
    overview,
    people,
    persons,
    prizes,
    qualification,
    rounds,
    sections,
    standings,
)
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.keys import key_in
from roundbook.service.views.table_changes import head_at_table
from roundbook.service.views.tally import STREAM, LiveTally
from roundbook.service.views.view import Projection, Subject, View

AfterRound = Annotated[
    int, Meta(ge=0, le=10_000, description="Count only the rounds up to this one; 0 is the starting order.")
]
RoundName = Annotated[str, Meta(description="A round's number, `current` for the one in play, or `latest`.")]


class Projected(View, frozen=True):
    """Any projection of the state, cached like the rest. It is for a route that is not in the table."""

    project: Callable[..., object]
    arguments: tuple[Hashable, ...] = ()

    def show(self, cache: ViewCache) -> object:
        return self.project(cache.state, *self.arguments)


class ShowStandings(View, frozen=True):
    top: Annotated[int, Meta(ge=1, le=1_000_000, description="Only the first rows.")] | None = None
    category: Annotated[Label | None, Meta(description="Only this category's entrants.")] = None
    after_round: AfterRound | None = None

    @property
    def slow_parts(self) -> tuple[Projection, ...]:
        return ((standings.ranking_of, (self.after_round,)),)

    def show(self, cache: ViewCache) -> standings.Standings:
        return standings.table_of(cache.shared(standings.ranking_of, self.after_round), self.top, self.category)


class TryStandings(ShowStandings, frozen=True):
    """Read the table: now, after a round, or as it stood at any moment."""

    tiebreaks: Annotated[str, Meta(max_length=500, description="Try other tie-breaks, with commas between.")] | None = (
        None
    )

    def show(self, cache: ViewCache) -> standings.Standings:
        if self.tiebreaks is None:
            return super().show(cache)
        tried = self.tiebreaks.replace(",", " ").split()
        return standings.standings(cache.state, self.after_round, top=self.top, category=self.category, tiebreaks=tried)


class ShowPairings(View, frozen=True):
    round: RoundNumber | None = None

    def show(self, cache: ViewCache) -> rounds.RoundView:
        return cache.shared(rounds.round_view, self.round)


class ShowNames(View, frozen=True):
    round: RoundNumber | None = None

    def show(self, cache: ViewCache) -> rounds.ByName:
        return rounds.by_name(cache.state, self.round)


class ShowRound(View, frozen=True):
    """Read a published round's pairings and results, by table. A bye has one side."""

    n: RoundName

    def show(self, cache: ViewCache) -> rounds.RoundView:
        return ShowPairings(_round_number(self.n, cache.state)).show(cache)


class ShowRoundByName(View, frozen=True):
    """Read a round's pairings in alphabetical order."""

    n: RoundName

    def show(self, cache: ViewCache) -> rounds.ByName:
        return ShowNames(_round_number(self.n, cache.state)).show(cache)


def _round_number(text: str, state: Section) -> int | None:
    if text in ("current", "latest"):
        return len(state.rounds) if text == "latest" and len(state.rounds) > current_number(state) else None
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Malformed("bad_parameter", f'"{text[:40]}" is not a round. Give its number, `current` or `latest`.', "n")
    return int(text)


class ShowCrosstable(View, frozen=True):
    """Read the table with every round's opponent and result."""

    after_round: AfterRound | None = None

    @property
    def slow_parts(self) -> tuple[Projection, ...]:
        return ((cards.crosstable, (self.after_round,)),)

    def show(self, cache: ViewCache) -> cards.Crosstable:
        return cache.shared(cards.crosstable, self.after_round)


class ShowBracket(View, frozen=True):
    """Read a knockout's whole tree: its flights, their stages, and every match, played or still to come."""

    @property
    def slow_parts(self) -> tuple[Projection, ...]:
        return ((bracket.bracket_view, ()),)

    def show(self, cache: ViewCache) -> bracket.BracketView:
        return cache.shared(bracket.bracket_view)


class ShowDraftBracket(View, frozen=True):
    """Read the tree that a knockout's draft would give."""

    def show(self, cache: ViewCache) -> bracket.BracketView:
        return bracket.draft_bracket(cache.state)


class ShowQualification(View, frozen=True):
    """Read who goes on to each later section: as the table stands, or as `qualify` recorded it."""

    def show(self, cache: ViewCache) -> qualification.Qualification:
        return qualification.qualification(cache.state)


class ShowResults(View, frozen=True):
    count: Annotated[int, Meta(ge=1, le=200)] = 20

    def show(self, cache: ViewCache) -> rounds.LatestResults:
        return rounds.latest_results(cache.state, self.count)


class ShowMatch(View, frozen=True):
    """Read one match."""

    match: MatchId

    @property
    def subject(self) -> Subject:
        return "match", self.match

    def show(self, cache: ViewCache) -> rounds.MatchView:
        return rounds.match_view(cache.state, cache.state.match(self.match))


class ShowTable(View, frozen=True):
    """The match that is being played at a table, or else the current round's that ended there last."""

    table: TableNumber

    @property
    def subject(self) -> Subject:
        return "table", self.table

    def show(self, cache: ViewCache) -> rounds.MatchView:
        return in_play.at_table(self.table, cache.shared(matches_by_table), cache.shared(rounds.match_viewer))


class ShowInPlay(View, frozen=True):
    """List the open matches of every round: of all sections, unless one is named."""

    section: str | None = None

    def show(self, cache: ViewCache) -> in_play.InPlay:
        return in_play.in_play(cache.position, (each.state for each in cache.sections(self.section)))


class ShowEntrant(View, frozen=True):
    """Read an entrant's card: opponents, results, running total and colours."""

    entrant: EntrantId

    @property
    def slow_parts(self) -> tuple[Projection, ...]:
        return ((standings.ranking_of, (None,)),)

    @property
    def subject(self) -> Subject:
        return "entrant", self.entrant

    @property
    def personal(self) -> bool:
        return True

    def show(self, cache: ViewCache) -> cards.CardView:
        return cache.once(_card_viewer)(self.entrant)

    def exists(self, cache: ViewCache) -> bool:
        return self.entrant in cache.state.ids


def _card_viewer(cache: ViewCache) -> Callable[[str], cards.CardView]:
    return cards.card_viewer(cache.shared(standings.ranking_of, None))


class ShowEntrants(View, frozen=True):
    """List the field, in order of seed. Only a director sees birth dates and contacts."""

    def show(self, cache: ViewCache) -> people.Entrants:
        return people.entrants(cache.state)


class ShowPrizes(View, frozen=True):
    """Read who would get which prize."""

    def show(self, cache: ViewCache) -> prizes.Prizes:
        return prizes.prizes(cache.state)


class ShowDraft(View, frozen=True):
    """Read the draft of the next round."""

    def show(self, cache: ViewCache) -> draft.DraftView:
        return draft.draft_view(cache.state)


class ShowNextStep(View, frozen=True):
    """Say what the director should do next, and what blocks it."""

    def show(self, cache: ViewCache) -> overview.NextStep:
        return overview.next_step(cache.state)


class ShowAnnouncements(View, frozen=True):
    def show(self, cache: ViewCache) -> overview.Announcements:
        return overview.announcements(cache.state)


class ShowOverview(View, frozen=True):
    """Describe a tournament: what it is, its rules, and how far it has come."""

    def show(self, cache: ViewCache) -> overview.Overview:
        return cache.shared(overview.overview)


class ShowSections(View, frozen=True):
    """List the sections, and how far each has come."""

    section: str | None = None
    """It is passed over: a page that shows one section needs the list of all."""

    def show(self, cache: ViewCache) -> sections.SectionList:
        entries = [sections.entry(each.shared(overview.overview)) for each in cache.sections()]
        return sections.SectionList(cache.position, entries)


class ShowPeople(View, frozen=True):
    """List the people, each with their entries in all sections."""

    entrant: Annotated[EntrantId | None, Meta(description="Only this entrant's players.")] = None
    section: str | None = None
    """That of the `entrant`. The list itself is always of all sections."""

    def show(self, cache: ViewCache) -> persons.People:
        if self.entrant is None:
            return cache.people()
        state = cache.in_section(self.section).state
        return persons.of_entrant(cache.people(), state.id, state.entrant(self.entrant).person.id)


class LogHead(Struct):
    head: int


class ShowPosition(View, frozen=True):
    """Changes with every event, for a page that then reads by GET."""

    table: TableNumber | None = None
    """Bridge lines are passed over, unless they bear on what is played at this table."""

    @property
    def subject(self) -> Subject | None:
        return None if self.table is None else ("table", self.table)

    @property
    def personal(self) -> bool:
        return self.table is not None

    def show(self, cache: ViewCache) -> LogHead:
        return LogHead(cache.position if self.table is None else head_at_table(cache, self.table))


class ShowClock(View, frozen=True):
    """Read the round clock. It depends on the time of asking, so it is never cached."""

    ticking: ClassVar[bool] = True

    def show(self, cache: ViewCache) -> clock.ClockView:
        now = cache.now
        if (change := clock.next_change(cache.state, now - cache.delay)) is not None:
            cache.expires(change + cache.delay)
        return clock.clock(cache.state, now, cache.delay)

    def gist(self, cache: ViewCache, document: clock.ClockView) -> object:
        shown = document.label, document.state, document.length_ms, document.warning, document.starts_at
        return shown, cache.state.clock, cache.delay, [each.state for each in document.tables], bool(document.countdown)


class ShowLive(View, frozen=True):
    """Read the scores of the matches in play, or one match's score with each gain that led to it."""

    match: MatchId | None = None

    def show(self, cache: ViewCache) -> live.LiveScores | live.LiveMatch:
        state, tallies = cache.state, _tallies(cache)
        if self.match is None:
            matches = [state.matches[each] for each in tallies]
            matches = rounds.in_table_order(sorted(matches, key=lambda match: match.id))
            scores = (cache.shared(_score, match.id, tallies[match.id]) for match in matches)
            return live.LiveScores(cache.position, [score for score in scores if score and score.played])
        match = state.match(self.match)
        if not match.open:
            raise Unknown("not_in_play", f"Match {match.id} is not in play. Read its result instead.", "match")
        tally = tallies.get(match.id)
        gains = tally.gains(match) if tally and cache.shared(_score, match.id, tally) else []
        return live.LiveMatch(cache.position, live.live_score(state, match, gains), gains)


def _tallies(cache: ViewCache) -> dict[str, LiveTally]:
    """Those of the section's open matches, by match."""
    state, prefix, found = cache.state, key_in(cache.state.id, ""), {}
    for key, tally in cache.stream(STREAM, LiveTally).items():
        match = state.matches.get(key.removeprefix(prefix)) if key.startswith(prefix) else None
        if match and match.open and tally.is_for(match, state, cache.undone):
            found[match.id] = tally
    return found


def _score(state: Section, match_id: str, tally: LiveTally) -> live.LiveScore | None:
    """None if the rules have changed since, so that the gains no longer make a score."""
    match = state.matches[match_id]
    try:
        return live.live_score(state, match, tally.gains(match))
    except Refused:
        return None
