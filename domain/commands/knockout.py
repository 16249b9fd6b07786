"""In an elimination, nobody is paired until it is known that they are still in."""

from collections.abc import Sequence

from msgspec.structs import replace

from roundbook.domain.commands.results import guarded_match
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, with_reason
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, MatchId, Text
from roundbook.domain.pairing.bracket.progress import decision_of

_WINNER = phrase("event.winner_named", "{0:name} is named the winner of {1}, which ended level.")
_NO_WINNER = phrase("event.no_winner_named", "Nobody is named the winner of {0}, which ended level.")


def decisive(state: Section, matches: Sequence[Match]) -> list[Match]:
    """Those of some unfinished matches that may put out someone who is otherwise still in."""
    losses = state.rules.general.losses
    if losses is None or not matches:
        return []
    cards = state.rules.sport.score(state, len(state.rounds)).cards

    def at_risk(side: int) -> bool:
        lost, unfinished = len(cards[side].losses()), sum(side in match.sides for match in matches)
        return lost < losses <= lost + unfinished and not state.entrants[side].withdrawn

    return [match for match in matches if any(map(at_risk, match.sides))]


def level_matches(state: Section) -> list[Match]:
    """The matches of a knockout that ended level and need a winner. None does once both sides have played on."""
    if state.bracket:
        finished = (m for played in state.rounds for m in state.matches_of(played) if m.status == "finished")
        return [match for match in finished if decision_of(state, match).winner is None]
    if state.rules.general.losses != 1:
        return []
    cards = state.rules.sport.score(state, len(state.rounds)).cards
    still_in = {n: card for n, card in cards.items() if not card.out_in(1) and not state.entrants[n].withdrawn}
    latest = (next((entry for entry in reversed(card.entries) if entry.match), None) for card in still_in.values())
    level = {
        entry.match
        for entry in latest
        if entry and entry.match and entry.outcome == "draw" and entry.opponent in still_in
    }
    return [state.matches[each] for each in sorted(level)]


def check_no_bracket(state: Section, mend: str) -> None:
    if state.bracket:
        raise Conflict("fixed_by_the_draw", f"The draw is published, and its matches open by themselves. {mend}")


def check_decided(state: Section) -> None:
    if level := level_matches(state):
        detail = f"Only one side can go on from {state.title_of(level[0])}, which ended level."
        raise Conflict("match_level", f"{detail} Play it off and send `declare_winner`, or correct the result.")


class DeclareWinner(Command, frozen=True, tag="declare_winner"):
    """Say who wins a level match of an elimination, after a play-off or by lot. `null` takes that back.

    The result and its points stand, and the other side is charged with a loss.
    """

    match: MatchId
    entrant: EntrantId | None
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match)
        winner = None if self.entrant is None else state.entrant(self.entrant).number
        if winner is not None:
            if state.rules.general.losses is None and not state.bracket:
                raise Refused("no_elimination", "Nobody is put out of this event, so a level match stands.", "match")
            if winner not in match.sides:
                detail = f"{state.name_of(winner)} does not play in {state.title_of(match)}."
                raise Refused("not_in_match", detail, "entrant")
            if state.sport_of(match).entries(state, match, {})[0].outcome != "draw":
                raise Conflict("not_level", f"Match {match.id} has not ended level, so its result decides it.", "match")
        return [] if winner == match.named_winner else [WinnerNamed(match.id, winner, Note.of(self.reason))]


class WinnerNamed(Event, frozen=True, tag="winner_named"):
    match: str
    winner: int | None
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state.with_match(replace(state.matches[self.match], named_winner=self.winner, position=stamp.position))

    def sentence(self, state: Section) -> Words:
        title = state.match_words(state.matches[self.match])
        return with_reason(_NO_WINNER(title) if self.winner is None else _WINNER(self.winner, title), self.details)
