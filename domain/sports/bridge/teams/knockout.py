"""A knockout match of teams of four: segments, no VPs, and extra boards for as long as it is level."""

from itertools import count
from math import ceil
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.parts import parts_voided
from roundbook.domain.model.cards import Entry, Share
from roundbook.domain.model.draw import Seat, Sitting
from roundbook.domain.model.matches import Match, PartRecord
from roundbook.domain.model.messages import Event, Note
from roundbook.domain.model.numbers import POINT
from roundbook.domain.model.parts import Part, PartsPlan
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.sport import Sport
from roundbook.domain.sports.bridge.play import Play, by_totals, play_of, slots, typed_segments
from roundbook.domain.sports.bridge.scoring.exact import written
from roundbook.domain.sports.bridge.teams import seating
from roundbook.domain.sports.bridge.teams.base import TeamsBase
from roundbook.domain.sports.bridge.teams.conceding import Conceded
from roundbook.domain.sports.bridge.teams.tally import Comparing, total, typed_totals
from roundbook.domain.sports.bridge.verdicts import lines_on_cards

_CARRIED = phrase("ruling.carried_over", "{0:name} +{1:figure} IMPs carried over")
_CONCEDED = phrase("ruling.conceded", "{0:name} conceded")

_SEGMENT = phrase("segment.title", "Segment {0}")
_EXTRA = phrase("segment.extra", "Extra boards")
_BOARDS = phrase("segment.boards", "boards {0}-{1}")
_SITS_LAST = phrase("segment.sits_last", "{0:name} sits last.")

Portion = Annotated[str, Meta(pattern=r"^(0|1|[1-9]/[1-9]\d?)$")]


class KnockoutTeams(TeamsBase, PartsPlan, frozen=True):
    name: ClassVar[str] = "bridge_knockout"
    title: ClassVar[str] = "Bridge teams"
    format_settings: ClassVar[tuple[str, ...]] = (*TeamsBase.format_settings, "halves", "segment_boards", "sits_last")

    segment_boards: Annotated[
        int, Meta(title="Boards a segment", description="The last segment takes what is left.", ge=1, le=128)
    ] = 12
    sits_last: Annotated[
        tuple[Annotated[str, Meta(pattern="^(higher|lower|neither)$")], ...],
        Meta(
            title="Who sits last in each segment",
            description="higher or lower, by seed, or neither. The list repeats.",
            max_length=16,
        ),
    ] = ("higher", "lower")
    level_match: Annotated[
        Literal["extra_boards", "declared"],
        Meta(title="A level match", description="Another eighth of the boards, or the director declares the winner."),
    ] = "extra_boards"
    carry_over_higher: Annotated[
        Portion, Meta(title="Carry-over for a winner who also ranked higher", description="A part of the margin.")
    ] = "1/2"
    carry_over_lower: Annotated[Portion, Meta(title="Carry-over for a winner who ranked lower")] = "1/3"
    carry_over_most: Annotated[int, Meta(title="Largest carry-over, in IMPs", ge=0, le=999)] = 8

    @property
    def comparing(self) -> Comparing:
        return "imps"

    @property
    def parts(self) -> PartsPlan:
        return self

    def check(self, rules: Rules) -> None:
        super().check(rules)
        misfits = {
            "victory_points": self.victory_points and "A knockout match is won on IMPs. Turn `victory_points` off.",
            "halves": self.halves and "A knockout match has segments. Turn `halves` off, and set `segment_boards`.",
            "pairing": not rules.pairing.graph(2) and "These matches are for a knockout. Choose another preset.",
        }
        for setting, why in misfits.items():
            if why:
                raise Refused("rules_do_not_fit", why, f"rules.{setting}")

    def home_table(self, state: Section, seat: Seat) -> int:
        return seat.entrant

    def sittings(self, state: Section, number: int, sides: tuple[int, ...], first: int) -> tuple[Sitting, ...]:
        home, away = (seating.Four(side, side) for side in sides)
        boards, step = tuple(range(first, first + self.boards)), self.segment_boards
        return tuple(
            sitting
            for segment, at in enumerate(range(0, self.boards, step), 1)
            for sitting in seating.two_tables(home, away, boards[at : at + step], segment, switched=False)
        )

    def parts_of(self, match: Match) -> list[Part]:
        boards = {sitting.segment: sitting.boards for sitting in match.sittings}
        typed, compared, parts = typed_segments(match), self.compared(match), list[Part]()
        for number, own in boards.items():
            won = None
            if number in typed:
                won = typed_totals(typed[number].result, "imps").won
            elif _has_lines(match, number):
                won = total([each.swing for each in compared if each.swing and each.segment == number], "imps").won
            part = Part(
                number=number,
                title=_EXTRA if number > len(boards) - play_of(match).extra else _SEGMENT(number),
                stage=_BOARDS(own[0], own[-1]),
                result=won and "-".join(map(written, won)),
                won=won and (won[0] * POINT, won[1] * POINT),
                due=won is None and all(each.result for each in parts),
                position=match.part(number).position,
            )
            parts.append(part)
        return parts

    def note_on(self, state: Section, match: Match, part: Part) -> Words:
        right = self.sits_last[(part.number - 1) % len(self.sits_last)] if self.sits_last else "neither"
        if right == "neither" or part.title == _EXTRA:
            return ""
        return _SITS_LAST(sorted(match.sides, key=lambda side: state.entrants[side].seed)[right == "lower"])

    def read_part(self, text: str, match: Match, part: Part) -> str:
        return self.read(text, replace(match, sittings=tuple(at for at in match.sittings if at.segment == part.number)))

    def forfeits_parts(self) -> bool:
        return False

    def turned(self, match: Match) -> tuple[PartRecord, ...]:
        return tuple(replace(each, result=each.result and self.mirror(each.result)) for each in match.parts)

    def half_time(self, match: Match) -> None:
        """The match's parts give the score of each segment."""

    def half_time_events(self, state: Section, match: Match, result: str, asked: bool | None) -> list[Event] | None:
        return Sport.half_time_events(self, state, match, result, asked)

    def settled(self, match: Match, position: int) -> Match:
        if by_totals(match) or not match.sittings:
            return match
        conceded = play_of(match).conceded if self.verdicts(replace(match, result=None)) else None
        match = replace(match, play=replace(play_of(match), conceded=conceded))
        match = match if conceded else self._with_extra_boards(match)
        if conceded or _is_in(match, _last(match)):
            return replace(self._with_result(match), status="finished", position=position)
        play = replace(play_of(match), result=None)
        if match.status == "finished":
            match = replace(match, status="pending", result=None, position=position, named_winner=None)
        return replace(match, play=None if play == Play() else play)

    def _with_result(self, match: Match) -> Match:
        result = self.result_of(match)
        return replace(match, result=result, play=replace(play_of(match), result=result))

    def _with_extra_boards(self, match: Match) -> Match:
        """Add extra boards while the match is level, and take away those that a correction has made needless."""
        regular = _last(match) - play_of(match).extra
        for needed in count(regular):
            if needed > _last(match):
                return _extended(match, regular)
            if not _is_in(match, needed):
                begun = (at.segment for at, slot in slots(match) if slot in play_of(match).lines)
                return _cut(match, max(needed, *begun, *typed_segments(match), 0))
            if self.level_match == "declared" or not self._is_level(_cut(match, needed)):
                break
        return _cut(match, needed)

    def _is_level(self, match: Match) -> bool:
        match = self._with_result(match)
        verdicts = self.verdicts(match)
        return verdicts is None or lines_on_cards(match, verdicts)[0].outcome == "draw"

    def entries(self, state: Section, match: Match, known: dict[str, tuple[Share, Share]]) -> tuple[Entry, ...]:
        entries, conceded = super().entries(state, match, known), play_of(match).conceded
        if conceded is None or by_totals(match):
            return entries
        return tuple(replace(each, outcome="win" if each.opponent == conceded else "loss") for each in entries)

    def rulings(self, match: Match) -> list[Words]:
        play = play_of(match)
        carried = [_CARRIED(each.entrant, written(each.imps)) for each in [play.carry_over] if each]
        return [*carried, *super().rulings(match), *([_CONCEDED(play.conceded)] if play.conceded else [])]

    def taking_back(self, match: Match, reason: str) -> list[Event]:
        if by_totals(match):
            return []
        if play_of(match).conceded:
            return [Conceded(match.id, None, Note(reason))]
        return [*parts_voided(match, reason), *super().taking_back(match, reason)]


def _last(match: Match) -> int:
    return match.sittings[-1].segment


def _has_lines(match: Match, segment: int) -> bool:
    lines = play_of(match).counted()
    return all(slot in lines for sitting, slot in slots(match) if sitting.segment == segment)


def _is_in(match: Match, last: int) -> bool:
    """Whether every segment up to this one has its boards or its totals."""
    return all(match.part(segment).result or _has_lines(match, segment) for segment in range(1, last + 1))


def _extended(match: Match, regular: int) -> Match:
    """The match with an eighth of its boards more, rounded up, and at least two."""
    length = len({board for at in match.sittings if at.segment <= regular for board in at.boards})
    first, play = match.sittings[-1].boards[-1] + 1, play_of(match)
    boards = tuple(range(first, first + max(2, ceil(length / 8))))
    more = (replace(at, boards=boards, segment=at.segment + 1) for at in match.sittings[-2:])
    return replace(match, sittings=(*match.sittings, *more), play=replace(play, extra=play.extra + 1))


def _cut(match: Match, last: int) -> Match:
    """The match without the extra boards that follow a segment."""
    if last == _last(match):
        return match
    play, kept = play_of(match), {slot for at, slot in slots(match) if at.segment <= last}
    play = replace(
        play,
        extra=play.extra - (_last(match) - last),
        lines={slot: line for slot, line in play.lines.items() if slot in kept},
        fouls={slot: foul for slot, foul in play.fouls.items() if slot in kept},
        turned=play.turned & kept,
    )
    sittings = tuple(at for at in match.sittings if at.segment <= last)
    return replace(match, sittings=sittings, play=play, parts=tuple(p for p in match.parts if p.number <= last))
