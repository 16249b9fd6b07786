"""Why an entrant had this opponent, this colour, this free round or this triple."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.commands.attendance import expected
from roundbook.domain.model.cards import Entry
from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import titled
from roundbook.domain.model.working import entry_words
from roundbook.domain.pairing.bracket.places import progress_of
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.audit.past import Past, Source
from roundbook.projections.standings import Number

_SUMMARY = phrase("absent.summary", "{0:name} was not paired in round {1}: {2}.")
_BY_HAND = phrase("pairing.by_hand", "By hand")
_NOT_ENTERED = phrase("absent.not_entered", "they had not entered yet")
_WITHDRAWN = phrase("absent.withdrawn", "they had withdrawn")
_BYE = phrase("absent.bye", "they had a {0}")
_OUT = phrase("absent.out", "they had gone out in round {0}")
_NOT_DRAWN = phrase("absent.not_drawn", "they have no line in the draw")
_ENDED = phrase("absent.draw_ended", "their part in the draw had ended ({0})")
_STILL_IN = phrase("absent.still_in", "they are waiting for an earlier result ({0})")
_PASSED = phrase("absent.passed", "the draw gave them no opponent in it")
_LEFT_OUT = phrase("absent.left_out", "the director left them out")
_NOT_CHECKED_IN = phrase("absent.not_checked_in", "they were not checked in")


class Standing(Struct, kw_only=True):
    """What the pairing knew of one entrant."""

    entrant: str
    name: str
    seed: int
    rank: int | None
    score: Number
    had_met: list[str]
    firsts: Annotated[int, Meta(description="Games with White, or at home.")]
    free_rounds: int


class WhyPaired(Struct, kw_only=True):
    position: int
    round: int
    summary: str
    system: str
    notes: Annotated[list[str], Meta(description="The round's compromises.")]
    then: Annotated[
        list[Standing],
        Meta(description="Those involved, as they stood when the round was paired. Later corrections played no part."),
    ]
    sources: list[Source]


def why_paired(past: Past, entrant_id: str, round_number: int | None = None, at: int | None = None) -> WhyPaired:
    state = past.state(at)
    number = state.entrant(entrant_id).number
    played = state.round(round_number or _usual_round(state, number))
    matches = [match for match in state.matches_of(played) if number in match.sides]
    then = Ranking(past.state(played.paired_at))
    if matches:
        summary = " ".join(dict.fromkeys(state.worded(match.reason, match.round) for match in matches))
        positions = [played.position]
    else:
        absence = state.rules.sport.absence(state.entrants[number], played)
        cause = (
            _not_due(state, number, played.number)
            if state.bracket
            else _absent(past.state(played.position), number, absence)
        )
        summary = state.worded(_SUMMARY(number, played.number, cause))
        positions = [absence.position or played.position]
    involved = dict.fromkeys([number, *(side for match in matches for side in match.sides)])
    return WhyPaired(
        position=state.position,
        round=played.number,
        summary=summary,
        system=state.worded(_BY_HAND if played.by_hand else titled(then.field.rules.pairing.title)),
        notes=[state.worded(note) for note in played.notes],
        then=[_standing(then, each) for each in involved if each in then.field.cards],
        sources=past.sources([*positions, *([played.paired_at] if past.audience.official else [])]),
    )


def _usual_round(state: Section, number: int) -> int:
    """The current one, or in a knockout that of the entrant's latest match."""
    if state.bracket is None:
        return max(current_number(state), 1)
    return max((m.round for played in state.rounds for m in state.matches_of(played) if number in m.sides), default=1)


def _not_due(state: Section, number: int, round_number: int) -> Phrase:
    """Why a knockout has no match for someone in a round."""
    progress = Ranking(state).field.shared(progress_of).get(number)
    if progress is None:
        return _NOT_DRAWN
    if progress.node.round < round_number and progress.fate != "in":
        return _ENDED(progress.stage)
    return _STILL_IN(progress.stage) if progress.node.round <= round_number and progress.fate == "in" else _PASSED


def _absent(then: Section, number: int, absence: Entry) -> Phrase:
    entrant = then.entrants.get(number)
    if entrant is None:
        return _NOT_ENTERED
    if entrant.withdrawn:
        return _WITHDRAWN
    if absence.position:
        return _BYE(entry_words(absence))
    if out := then.rules.sport.score(then, len(then.rounds)).cards[number].out_in(then.rules.general.losses):
        return _OUT(out)
    return _LEFT_OUT if expected(then, entrant) else _NOT_CHECKED_IN


def _standing(ranking: Ranking, number: int) -> Standing:
    state, card = ranking.field.state, ranking.field.cards[number]
    return Standing(
        entrant=state.id_of(number),
        name=state.name_of(number),
        seed=card.seed,
        rank=ranking.place_of(number).rank,
        score=shown(card.score),
        had_met=[state.name_of(entry.opponent, entry.round) for entry in card.entries if entry.opponent is not None],
        firsts=card.firsts(),
        free_rounds=card.free_rounds(),
    )
