"""Recording, correcting and voiding one part of a match, and saying who plays it and where."""

from random import Random
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.line_ups import after, publication
from roundbook.domain.commands.results import Sides, forfeit_in, guarded_match, result_words, tidied
from roundbook.domain.model.matches import FORFEITS, Match, PartRecord
from roundbook.domain.model.messages import Command, Context, Event, Note, Role, Stamp, with_reason
from roundbook.domain.model.parts import Part, PartsPlan, players_of
from roundbook.domain.model.phrases import Words, phrase, sentences, versus
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, MatchId, ResultText, Text, required

_RECORDED = phrase("event.part", "Match {0}, {1:lower} ({2}): {3}.", note="Match 3.1, board 3 (Ana v Bo): 1-0.")
_SO = phrase("event.part_decides", "So {0}.", note="So Ana beat Bo, 2-1.")
_CORRECTED = phrase("event.part_corrected", "Part {0} of {1} was corrected from {2} to {3}.")
_VOIDED = phrase("event.part_voided", "Part {0} of {1} lost its result, {2}.")

PartNumber = Annotated[int, Meta(ge=1, le=1000, description="The game, board, rubber or segment, from 1.")]

_BY_DIRECTOR = phrase("part.by_director", "The director gave {0:name} White.")


def plan_of(state: Section, match: Match) -> PartsPlan:
    if (plan := state.sport_of(match).parts) is None:
        raise Refused("no_parts", f"Match {match.id} is not played in parts. Record its result as a whole.", "match")
    return plan


def part_in(state: Section, match: Match, number: int) -> Part:
    parts = plan_of(state, match).parts_of(match)
    if not parts:
        detail = f"Match {match.id} was a walkover, so it has no parts. Check the match."
        raise Conflict("no_such_part", detail, "match")
    if number > len(parts):
        last = state.worded(parts[-1].title).lower()
        detail = f"Match {match.id} has no part {number}: as it stands, {last} is its last. Check the number."
        raise Conflict("no_such_part", detail, "part")
    return parts[number - 1]


def _named(state: Section, match: Match, part: Part) -> str:
    return f"{state.worded(part.title)} of {state.title_of(match)}"


class OnPart(Command, frozen=True, kw_only=True):
    """Names a part. `sides` is a guard, in the part's own order: White first."""

    match: MatchId
    part: PartNumber
    sides: Sides | None = None

    def find(self, state: Section, context: Context) -> tuple[Match, Part]:
        match = guarded_match(state, context, self.match)
        part = part_in(state, match, self.part)
        if context.table not in (None, part.table or match.table) and not match.sittings:
            where = f"is played at {state.table_name(part.table)}" if part.table else "has not been called here"
            raise Forbidden("wrong_table", f"{_named(state, match, part)} {where}. Ask the desk.", "part")
        if self.sides not in (None, tuple(state.id_of(match.sides[side]) for side in part.order)):
            detail = f"{_named(state, match, part)} has {state.name_of(match.sides[part.order[0]])} first. Look again."
            raise Conflict("sides_differ", detail, "sides")
        return match, part


def _read(state: Section, match: Match, part: Part, text: str) -> str:
    plan, text = plan_of(state, match), tidied(text)
    return (plan.forfeits_parts() and forfeit_in(text)) or plan.read_part(text, match, part)


class RecordPart(OnPart, frozen=True, tag="record_part", kw_only=True):
    """Record one game, board, rubber or segment, with its own first side first. The match's result follows."""

    role: ClassVar[Role] = Role.SCORER
    result: ResultText

    def decide(self, state: Section, context: Context) -> list[Event]:
        published = publication(state, guarded_match(state, context, self.match))
        state = after(state, published)
        match, part = self.find(state, context)
        named = _named(state, match, part)
        if part.result is not None or match.status == "finished":
            what = f"has the result {part.result}" if part.result else "is not needed, since the match is over"
            raise Conflict("result_exists", f"{named} {what}. Check the table, or have it corrected.", "part")
        if not part.due:
            why = "Record the parts before it first." if part.first is not None else state.worded(part.note)
            raise Conflict("part_not_due", f"{named} cannot begin yet. {why}", "part")
        recorded = PartRecorded(match.id, part.number, _read(state, match, part, self.result))
        return [*published, *_and_lots(state, context, recorded)]


class CorrectPart(OnPart, frozen=True, tag="correct_part", kw_only=True):
    """Replace a part's result. `replaces` is a guard: the result that the sender saw."""

    result: ResultText
    reason: Text
    replaces: ResultText | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match, part = self.find(state, context)
        was, result = _stored(state, match, part, self.replaces), _read(state, match, part, self.result)
        event = PartCorrected(match.id, part.number, result, was, Note(required(self.reason, "reason")))
        return [] if result == was else _and_lots(state, context, event)


class VoidPart(OnPart, frozen=True, tag="void_part", kw_only=True):
    """Take a part's result back, so that it is to be played again."""

    reason: Text
    replaces: ResultText | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match, part = self.find(state, context)
        was, reason = _stored(state, match, part, self.replaces), Note(required(self.reason, "reason"))
        return _and_lots(state, context, PartCorrected(match.id, part.number, None, was, reason))


def _stored(state: Section, match: Match, part: Part, replaces: str | None) -> str:
    named = _named(state, match, part)
    if part.result is None:
        raise Conflict("no_result", f"{named} has no result yet. Record one.", "part")
    if match.part(part.number).result != part.result:
        raise Conflict("entered_by_board", f"{named} has its result from its boards. Correct the board.", "part")
    if replaces not in (None, part.result):
        raise Conflict("result_changed", f"{named} now has the result {part.result}. Look again.", "replaces")
    return part.result


def _and_lots(state: Section, context: Context, event: "PartRecorded") -> list[Event]:
    """The event, and the lots that it makes due. It is refused if a part that was played would then not count."""
    later = after(state, [event]).matches[event.match]
    before = state.matches[event.match]
    plan = plan_of(state, before)
    kept = len(plan.parts_of(later))
    if lost := [part for part in plan.parts_of(before)[kept:] if part.result is not None]:
        detail = f"{_named(state, before, lost[-1])} would then not have been played. Void it first."
        raise Conflict("later_part_played", detail, "part")
    drawn = plan.lots(later, Random(context.seed))
    return [event, *(PartArranged(later.id, each.number, each.first, each.reason, context.seed) for each in drawn)]


def parts_voided(match: Match, reason: str) -> list[Event]:
    """The events that take back every recorded part of a match, the last first."""
    played = [each for each in reversed(match.parts) if each.result is not None]
    return [PartCorrected(match.id, each.number, None, each.result or "", Note(reason)) for each in played]


class PartRecorded(Event, frozen=True, tag="part_recorded"):
    match: str
    part: int
    result: str | None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        match = match.with_part(replace(match.part(self.part), result=self.result, position=stamp.position))
        return state.with_match(plan_of(state, match).settled(match, stamp.position))

    def sentence(self, state: Section) -> Words:
        match = state.matches[self.match]
        part = part_in(state, match, self.part)
        sides = versus(players_of(state, match, part, at) or state.name_of(match.sides[at]) for at in part.order)
        return sentences(_RECORDED(self.match, part.title, sides, str(self.result)), self.end(state))

    def end(self, state: Section) -> Words:
        match = state.matches[self.match]
        over = match.result is not None and match.result not in FORFEITS
        return _SO(result_words(state, match, match.result or "")) if over else ""


class PartCorrected(PartRecorded, frozen=True, tag="part_corrected"):
    was: str
    details: Note | None = None

    def sentence(self, state: Section) -> Words:
        title = state.match_words(state.matches[self.match])
        what = (self.part, title, str(self.was))
        said = _CORRECTED(*what, self.result) if self.result else _VOIDED(*what)
        return with_reason(sentences(said, self.end(state)), self.details)


class SetFirstSide(Command, frozen=True, tag="set_first_side"):
    """Say who has White in a game of a mini-match, after a toss at the board. The rest of its stage alternates."""

    match: MatchId
    part: PartNumber
    entrant: EntrantId

    def decide(self, state: Section, context: Context) -> list[Event]:
        match, entrant = guarded_match(state, context, self.match), state.entrant(self.entrant)
        if not plan_of(state, match).sides_change:
            raise Refused("cannot_reverse", f"The sides in the parts of match {match.id} are set by the rules.", "part")
        if entrant.number not in match.sides:
            raise Refused("not_in_match", f"{entrant.person.name} does not play in {state.title_of(match)}.", "entrant")
        first = match.sides.index(entrant.number)
        if part_in(state, match, self.part).first == first:
            return []
        return [arranged(state, PartArranged(match.id, self.part, first, _BY_DIRECTOR(entrant.number)))]


def arranged(state: Section, event: "PartArranged") -> Event:
    """The event, unless it would turn round a part that has been played."""
    before, later = state.matches[event.match], after(state, [event]).matches[event.match]
    plan = plan_of(state, before)
    for old, new in zip(plan.parts_of(before), plan.parts_of(later), strict=False):
        if old.result is not None and (old.first != new.first or old.number == event.part):
            raise Conflict("play_has_begun", f"{_named(state, before, old)} has been played. Void it first.", "part")
    return event


class PartArranged(Event, frozen=True, tag="part_arranged"):
    match: str
    part: int
    first: int | None
    reason: Words = ""
    seed: int | None = None
    """Set if chance decided."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        record: PartRecord = replace(match.part(self.part), first=self.first, reason=self.reason)
        return state.with_match(match.with_part(record))

    def sentence(self, state: Section) -> str:
        match = state.matches[self.match]
        return f"{_named(state, match, part_in(state, match, self.part))}: {state.worded(self.reason)}"
