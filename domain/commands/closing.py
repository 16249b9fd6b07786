"""Posting the standings, finishing the tournament and reopening it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from roundbook.domain.commands.knockout import check_decided
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, because
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.rulings import PostedRow, Publication
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import RoundNumber, Text
from roundbook.domain.model.words import listed
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.release import RELEASE


def posted_rows(ranking: Ranking) -> Iterator[PostedRow]:
    def exact(number: int) -> tuple[str | None, ...]:
        values = ((ranking.value(criterion, number), criterion.scale) for criterion in ranking.criteria)
        return tuple(None if value is None else str(Fraction(value, scale)) for value, scale in values)

    return (PostedRow(place.entrant, place.rank, exact(place.entrant)) for place in ranking.places)


def _publication(state: Section, after_round: int, final: bool) -> "StandingsPublished":
    ranking = Ranking(state, after_round)
    keys = tuple(criterion.key for criterion in ranking.criteria)
    return StandingsPublished(after_round, final, RELEASE, keys, tuple(posted_rows(ranking)))


class PublishStandings(Command, frozen=True, tag="publish_standings"):
    """Post the standings. Their rows are kept, so that what was posted can be shown whatever is corrected later."""

    after_round: RoundNumber | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        number = state.round(self.after_round).number if self.after_round else len(state.rounds)
        published = _publication(state, number, final=False)
        if published.rows != tuple(posted_rows(Ranking(state.rules.sport.secrecy.conceal(state), number))):
            raise Conflict(
                "results_hidden",
                f"These standings would give away results that players may not see yet. "
                f"Wait for round {number} to end, or publish an earlier round with `after_round`.",
            )
        return [published]


class StandingsPublished(Event, frozen=True, tag="standings_published"):
    after_round: int
    final: bool
    release: str
    criteria: tuple[str, ...]
    rows: tuple[PostedRow, ...]

    def apply(self, state: Section, stamp: Stamp) -> Section:
        publication = Publication(
            position=stamp.position,
            time=stamp.time,
            after_round=self.after_round,
            final=self.final,
            release=self.release,
            criteria=self.criteria,
            rows=self.rows,
        )
        return replace(state, publications=(*state.publications, publication))

    def sentence(self, state: Section) -> str:
        which = "The final standings" if self.final else f"The standings after round {self.after_round}"
        return f"{which} were published."


class Finish(Command, frozen=True, tag="finish"):
    """End the tournament and publish the final standings. Refused while a game or a dispute is open."""

    after_finish: ClassVar[bool] = True

    def decide(self, state: Section, context: Context) -> list[Event]:
        if state.finished:
            return []
        if waiting := state.open_matches():
            detail = f"There is no result yet for {listed(map(state.title_of, waiting))}. Record it, or a forfeit."
            raise Conflict("results_missing", detail)
        if state.bracket:
            check_decided(state)
        if undecided := [str(each.number) for each in state.disputes if each.status == "open"]:
            raise Conflict("dispute_open", f"Dispute {listed(undecided)} must be upheld or rejected first.")
        return [Finished(), _publication(replace(state, finished=True), len(state.rounds), final=True)]


class Finished(Event, frozen=True, tag="finished"):
    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, finished=True, draft=None, clock=state.clock.for_new_round(stamp.time, len(state.rounds)))

    def sentence(self, state: Section) -> str:
        return f"{state.title or 'The tournament'} finished."


class Reopen(Command, frozen=True, tag="reopen"):
    """Open a finished tournament again, to correct it or to play on."""

    after_finish: ClassVar[bool] = True
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        return [Reopened(Note.of(self.reason))] if state.finished else []


class Reopened(Event, frozen=True, tag="reopened"):
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, finished=False)

    def sentence(self, state: Section) -> str:
        return f"{state.title or 'The tournament'} was reopened.{because(self.details)}"
