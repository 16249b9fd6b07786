"""Choose the three teams that play a triple, and have the event's pairing system pair the rest.

At 8 boards a round, A v B play 1-4 at B's table and then 13-16 at A's; B v C play 5-8 at C's and then 17-20 at B's;
and C v A play 9-12 at A's and then 21-24 at C's. The whole field skips the extra half-set, so its round 2 is boards
13-20.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from roundbook.domain.model.cards import Card
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.phrases import Phrase, all_of, names, phrase
from roundbook.domain.model.refusal import Refused

_LOWEST = phrase("triple.lowest", "The field is odd, so {0} play a triple, as the three lowest teams.")
_HIGHER = phrase("triple.higher", "The field is odd, so {0} play a triple. Lower teams were passed over: {1}.")
_HAD = phrase("triple.had", "{0:name} has had a triple")
_MET = phrase("triple.met", "{0:name} has met {1}")
_NEEDED = phrase("triple.needed", "{0:name} is needed for the rest to be paired")
_PLAY = phrase("triple.play", "{0} play a triple.")
_REMATCH = phrase(
    "triple.rematch", "{0:name} and {1:name} meet again in the triple, as a rematch could not be avoided."
)
_AGAIN = phrase("triple.again", "{0:name} has played in a triple before.")


_SHORTLIST = 20
_ATTEMPTS = 200


class _Choice(NamedTuple):
    """In order of importance, and less is better. `heights` are places counted from the bottom, highest first."""

    rematches: int
    earlier_triples: int
    heights: tuple[int, ...]


def triples_played(card: Card) -> int:
    """A triple is the only round that gives a card two lines."""
    return len(card.entries) - len({entry.round for entry in card.entries})


def draw_with_triple(job: Job) -> Draw:
    """The lowest three teams that have not met and have had no triple, as far as the rest can then avoid rematches."""
    best: tuple[int, Draw] | None = None
    for choice in sorted(_choices(job))[:_ATTEMPTS]:
        if best and best[0] <= choice.rematches:
            break
        teams = tuple(job.players[-1 - height] for height in choice.heights)
        rest = tuple(team for team in job.players if team not in teams)
        try:
            others = job.rules.pairing.pair(replace(job, players=rest)) if rest else Draw(())
        except Refused:
            continue
        rematches = choice.rematches + sum(f.sides[-1] in job.cards[f.sides[0]].opponents() for f in others.fixtures)
        if not best or rematches < best[0]:
            fixtures = (*others.fixtures, Fixture(teams, reason=_reason(job, choice)))
            best = rematches, replace(others, fixtures=fixtures, notes=(*_notes(job, teams), *others.notes))
    if not best:
        detail = f"Round {job.round} cannot be paired with any triple. Lift a ban, or pair it by hand."
        raise Refused("no_legal_pairing", detail)
    return best[1]


def _choices(job: Job) -> Iterator[_Choice]:
    from_bottom = job.players[::-1]
    met = [job.cards[team].opponents() for team in from_bottom]
    played = [triples_played(job.cards[team]) for team in from_bottom]
    freshest = sorted(range(len(from_bottom)), key=played.__getitem__)[:_SHORTLIST]
    shortlist = sorted({*freshest, *range(min(_SHORTLIST, len(from_bottom)))}, reverse=True)
    for heights in combinations(shortlist, 3):
        meetings = list(combinations(heights, 2))
        if job.apart and any(tuple(sorted((from_bottom[a], from_bottom[b]))) in job.apart for a, b in meetings):
            continue
        rematches = sum(from_bottom[b] in met[a] for a, b in meetings)
        yield _Choice(rematches, sum(played[height] for height in heights), heights)


def _reason(job: Job, choice: _Choice) -> Phrase:
    from_bottom = job.players[::-1]
    teams = [from_bottom[height] for height in choice.heights]
    passed_over = [team for team in from_bottom[: choice.heights[0]] if team not in teams]
    if not passed_over:
        return _LOWEST(names(teams))
    causes = all_of(_passed_over(job, team, teams) for team in passed_over)
    return _HIGHER(names(teams), causes)


def _passed_over(job: Job, team: int, triple: list[int]) -> Phrase:
    card = job.cards[team]
    if triples_played(card):
        return _HAD(team)
    if met := [other for other in triple if other in card.opponents()]:
        return _MET(team, names(met))
    return _NEEDED(team)


def _notes(job: Job, teams: tuple[int, ...]) -> Iterator[Phrase]:
    yield _PLAY(names(teams))
    for one, other in combinations(teams, 2):
        if other in job.cards[one].opponents():
            yield _REMATCH(one, other)
    for team in teams:
        if triples_played(job.cards[team]):
            yield _AGAIN(team)
