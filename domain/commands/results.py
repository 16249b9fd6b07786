"""Results: how they are read and told, and correcting or voiding them."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.messages import Command, Context, Event, Note, Role, Stamp, with_reason
from roundbook.domain.model.phrases import Phrase, Words, joined, phrase, sentences, versus
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, MatchId, ResultText, Text, one_line, required

_NOT_THERE = phrase("refusal.match_elsewhere", "This link is for {0} only, and match {1} is not there.")
_OTHER_SIDES = phrase(
    "refusal.other_sides", "The sides sent are not those of {0}. Check the table and who is named first."
)
_HAS_RESULT = phrase("refusal.has_result", "There is already a result for {0}. Check the table, or have it corrected.")
_HAS_THIS_RESULT = phrase(
    "refusal.has_this_result", "There is already the result {0} for {1}. Check the table, or have it corrected."
)
_NEITHER = phrase("event.neither_came", "neither {0} nor {1} turned up")
_BY_FORFEIT = phrase("event.won_by_forfeit", "{0} won by forfeit against {1}")
_BEAT = phrase("event.beat", "{0} beat {1}, {2}")
_DREW = phrase("event.drew", "{0} and {1} drew, {2}")
_FINISHED = phrase("event.finished_at", "{0} and {1} finished, {2}", note="Neither won nor drew. {2} is the result.")
_RULED = phrase("event.ruled", "{0} ({1})")
_RECORDED = phrase("event.result", "Match {0}: {1}.")
_CORRECTED = phrase("event.corrected", "Match {0} was corrected: {1}.")
_CORRECTED_FROM = phrase("event.corrected_from", "Match {0} was corrected from {2}: {1}.")
_REVERSED = phrase("event.reversed", "Match {0} was corrected, with the sides reversed: {1}.")
_REVERSED_FROM = phrase("event.reversed_from", "Match {0} was corrected from {2}, with the sides reversed: {1}.")
_VOIDED = phrase("event.voided", "The result {0} of {1} was voided.")
_PUT_OUT = phrase("event.put_out", "{0:name} is now out; rounds already played stand.")
_BACK_IN = phrase("event.back_in", "{0:name} is back in, from the next draw.")

Sides = Annotated[tuple[EntrantId, ...], Meta(max_length=2, description="A guard: who the sender thinks played.")]

_DASHES = str.maketrans("–—−‐‑", "-----")
_FORFEIT_SPELLINGS = {
    **{text: text for text in FORFEITS},
    **dict.fromkeys(("+/-", "+:-", "1-0f", "1f-0f"), "+-"),
    **dict.fromkeys(("-/+", "-:+", "0-1f", "0f-1f"), "-+"),
    **dict.fromkeys(("-/-", "-:-", "0-0f", "0f-0f"), "--"),
}


def guarded_match(state: Section, context: Context, match_id: str, sides: tuple[str, ...] | None = None) -> Match:
    """The match that a command names, if it is the one the sender means and one that they may touch."""
    match = state.match(match_id)
    if context.table is not None and context.table not in match.tables():
        raise Forbidden("wrong_table", _NOT_THERE(state.table_words(context.table), match.id), "match")
    if context.follows_court and not state.courts:
        detail = f"This link is for a shared court, and {state.title or 'this section'} has tables of its own."
        raise Forbidden("wrong_table", detail, "section")
    if sides is not None and sides != tuple(map(state.id_of, match.sides)):
        raise Conflict("sides_differ", _OTHER_SIDES(state.match_words(match)), "sides")
    if match.status == "bye":
        raise Refused("is_bye", f"Match {match.id} is the free round of {state.name_of(match.sides[0])}.", "match")
    return match


def tidied(text: str) -> str:
    """A typed result on one line, with plain hyphens."""
    return one_line(text).translate(_DASHES)


def forfeit_in(text: str) -> str | None:
    return _FORFEIT_SPELLINGS.get(text.replace(" ", "").lower())


def read_result(state: Section, match: Match, text: str) -> str:
    """A typed result or forfeit in its standard form."""
    text = tidied(text)
    return forfeit_in(text) or state.sport_of(match).read(text, match)


def check_open(state: Section, match: Match, asker: Role = Role.SCORER) -> None:
    if match.status == "finished":
        seen = state if asker.covers(Role.DIRECTOR) else state.rules.sport.secrecy.conceal(state)
        result, title = seen.matches[match.id].result, state.match_words(match)
        detail = _HAS_THIS_RESULT(result, title) if result else _HAS_RESULT(title)
        raise Conflict("result_exists", detail, "match")


def result_words(state: Section, match: Match, result: str) -> Phrase:
    """A result as a clause that names the winner."""
    first, second = map(state.name_of, match.sides)
    if result in FORFEITS:
        came = FORFEITS[result]
        if not any(came):
            return _NEITHER(first, second)
        return _BY_FORFEIT(first, second) if came[0] else _BY_FORFEIT(second, first)
    sport = state.sport_of(match)
    score: Words = result
    outcome = tuple(share.outcome for share in sport.shares(result))
    if rulings := sport.rulings(match):
        outcome = tuple(each.outcome for each in sport.entries(state, replace(match, result=result), {}))
        score = _RULED(result, joined("; ", rulings))
    if outcome == ("win", "loss"):
        return _BEAT(first, second, score)
    if outcome == ("loss", "win"):
        return _BEAT(second, first, score)
    return (_DREW if outcome == ("draw", "draw") else _FINISHED)(first, second, score)


class ResultRecorded(Event, frozen=True, tag="result_recorded", gc=False):
    match: str
    result: str

    def apply(self, state: Section, stamp: Stamp) -> Section:
        matches = state.matches
        match = replace(matches[self.match], status="finished", result=self.result, position=stamp.position, reports=())
        changed = matches.insert(match)
        return state if changed is matches else replace(state, matches=changed)  # a replay changes them in place

    def sentence(self, state: Section) -> Words:
        return _RECORDED(self.match, result_words(state, state.matches[self.match], self.result))


class ForfeitRecorded(ResultRecorded, frozen=True, tag="forfeit_recorded"):
    pass


def recorded(match: Match, result: str) -> Event:
    return (ForfeitRecorded if result in FORFEITS else ResultRecorded)(match.id, result)


class CorrectResult(Command, frozen=True, tag="correct_result"):
    """Replace a result. With `reverse_sides` the second side had White; a `result` is then in the new order."""

    match: MatchId
    reason: Text
    result: ResultText | None = None
    reverse_sides: bool = False
    sides: Sides | None = None
    replaces: ResultText | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        reason = Note(required(self.reason, "reason"))
        if self.result is None and not self.reverse_sides:
            raise Refused("nothing_to_correct", "Give the right `result`, or `reverse_sides`.", "result")
        if self.reverse_sides and match.sittings:
            raise Refused("cannot_reverse", f"The seats of match {match.id} are set by the movement.", "reverse_sides")
        if self.reverse_sides and state.sport_of(match).parts:
            detail = f"Each game of match {match.id} has its own colours. Change them with `set_first_side`."
            raise Refused("cannot_reverse", detail, "reverse_sides")
        if self.result is not None or self.replaces is not None:
            _check_replaces(state, match, self.replaces)
        result = self._result(state, match)
        if result == match.result and not self.reverse_sides:
            return []
        return [_with_fates(state, ResultCorrected(match.id, result, match.result, self.reverse_sides, details=reason))]

    def _result(self, state: Section, match: Match) -> str | None:
        if self.result is not None:
            return read_result(state, match, self.result)
        return state.turned(match).result


class VoidResult(Command, frozen=True, tag="void_result"):
    """Take a result back, so that the match is open again. If bridge lines or parts gave it, they are cleared."""

    match: MatchId
    reason: Text
    sides: Sides | None = None
    replaces: ResultText | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        _check_replaces(state, match, self.replaces)
        reason = Note(required(self.reason, "reason"))
        return state.sport_of(match).taking_back(match, reason.text) or [
            _with_fates(state, ResultVoided(match.id, None, match.result, details=reason))
        ]


def _check_replaces(state: Section, match: Match, replaces: str | None) -> None:
    if match.status != "finished":
        raise Conflict("no_result", f"There is no result yet for {state.title_of(match)}. Record one.", "match")
    if replaces is None or replaces == match.result:
        return
    try:
        same = read_result(state, match, replaces) == match.result
    except Refused:
        same = False
    if not same:
        detail = f"The result of match {match.id} is {match.result}, not {replaces}. Look again before changing it."
        raise Conflict("result_changed", detail, "replaces")


class ResultCorrected(Event, frozen=True, tag="result_corrected"):
    match: str
    result: str | None
    was: str | None
    reversed: bool = False
    put_out: tuple[int, ...] = ()
    brought_back: tuple[int, ...] = ()
    """Whose fate in an elimination this changed."""
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        sides = match.sides[::-1] if self.reversed else match.sides
        only_turned = state.bracket and self.reversed and self.result == state.turned(match).result
        status = "finished" if self.result else "pending" if match.status == "finished" else match.status
        match = replace(match, sides=sides, status=status, result=self.result, position=stamp.position, reports=())
        match = replace(match, named_winner=match.named_winner if only_turned else None)
        return state.with_match(state.sport_of(match).reopened(match) if status == "pending" else match)

    def sentence(self, state: Section) -> Words:
        said = sentences(self._what(state), *map(_PUT_OUT, self.put_out), *map(_BACK_IN, self.brought_back))
        return with_reason(said, self.details)

    def _what(self, state: Section) -> Words:
        match = state.matches[self.match]
        now = result_words(state, match, self.result) if self.result else versus(map(state.name_of, match.sides))
        if self.was:
            return (_REVERSED_FROM if self.reversed else _CORRECTED_FROM)(self.match, now, self.was)
        return (_REVERSED if self.reversed else _CORRECTED)(self.match, now)


class ResultVoided(ResultCorrected, frozen=True, tag="result_voided"):
    def _what(self, state: Section) -> Words:
        return _VOIDED(str(self.was), state.match_words(state.matches[self.match]))


def _with_fates(state: Section, event: ResultCorrected) -> ResultCorrected:
    losses = state.rules.general.losses
    if losses is None:
        return event

    def out(when: Section) -> set[int]:
        cards = when.rules.sport.score(when, len(when.rounds)).cards
        return {side for side in when.matches[event.match].sides if cards[side].out_in(losses)}

    before, after = out(state), out(event.apply(state, Stamp(state.position + 1, state.time, "")))
    return replace(event, put_out=tuple(sorted(after - before)), brought_back=tuple(sorted(before - after)))
