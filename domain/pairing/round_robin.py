"""All play all, from Berger tables, in one field or in groups.

The table is followed for as long as the games so far fit it. After a late entry or a round made by hand that breaks
it, each round takes as many as it can of the games that are still owed.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations, islice
from random import Random
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.cards import CANCELLED, Card, Entry, Field, Kind, NoPlace
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.groups import Groups, dealt, group_name, group_of, with_latecomers
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted
from roundbook.domain.pairing.graphs import heaviest_matching

_BERGER = phrase("rr.berger", "From the Berger table.")
_OWED = phrase("rr.owed", "A game that was still to be played.")
_OFF_TABLE = phrase(
    "rr.off_table", "This round is not from the Berger table: it takes games that are still to be played."
)
_UNAVAILABLE = phrase("rr.unavailable", "{0:name} is not available. Postpone their game or record a forfeit.")
_REST = phrase("rr.rest", "Sits out in turn.")
_FORFEIT = phrase("rr.forfeit", "Forfeited, since {0:name} has withdrawn.")


Game = tuple[int, int]
LARGEST = 500


def berger(size: int, cycles: int = 1) -> list[list[Game]]:
    """Each round's games between places 1 to `size`, White first. In an odd field, meeting `size + 1` is a rest."""
    last = size + size % 2
    rounds = []
    for index in range(last - 1):
        pivot = index * last // 2 % (last - 1)
        others = [((pivot + k) % (last - 1) + 1, (pivot - k) % (last - 1) + 1) for k in range(1, last // 2)]
        rounds.append([(last, pivot + 1) if index % 2 else (pivot + 1, last), *others])
    reversed_colours = [[(black, white) for white, black in games] for games in rounds]
    schedule = []
    for cycle in range(cycles):
        table = reversed_colours if cycle % 2 else rounds
        # Unless its last two rounds change places, two players have one colour three times as the cycle turns.
        schedule += [*table[:-2], *table[-2:][::-1]] if cycle < cycles - 1 and last > 2 else table
    return schedule


class RoundRobin(Pairing, frozen=True):
    name: ClassVar[str] = "round_robin"
    title: ClassVar[str] = "Round robin"
    needs_results: ClassVar[bool] = False

    cycles: Annotated[
        int, Meta(title="Times that each two meet", description="2 for a double round robin.", ge=1, le=8)
    ] = 1
    leavers: Annotated[
        Literal["half", "annul", "keep", "strike"],
        Meta(
            title="Results of someone who withdraws",
            description="half: they count if half the games were played. annul: they never count. keep: they always "
            "count. strike: one walkover or retirement cancels them all. Games not played are forfeited.",
        ),
    ] = "half"
    groups: Annotated[
        int,
        Meta(title="Groups", description="Each group plays its own round robin, and is ranked apart.", ge=1, le=256),
    ] = 1
    group_draw: Annotated[
        Literal["snake", "lot"],
        Meta(
            title="Filling the groups",
            description="snake: the seeds are dealt to A, B and so on, and back. lot: the top seeds head the groups, "
            "and each later row of seeds is drawn, as the ATP draws 3-4 and 5-6.",
        ),
    ] = "snake"

    @property
    def divisions(self) -> tuple[str, ...]:
        return tuple(map(group_name, range(self.groups))) if self.groups > 1 else ()

    def check_change(self, state: Section) -> None:
        if state.rounds and self.groups != max(len(state.groups), 1):
            detail = "The groups are fixed once round 1 is published. Cancel the rounds first."
            raise Conflict("play_has_begun", detail, "rules.groups")

    def briefed(self, job: Job, state: Section) -> Job:
        return replace(job, groups=state.groups)

    def groups_in(self, state: Section) -> Groups:
        """Before round 1 is published, they are the snake of the present seeds, unless they are to be drawn."""
        if self.groups == 1 or not (state.groups or self.group_draw == "snake"):
            return ()
        return self._grouped(_table_of(state), state.groups)

    def _grouped(self, table: list[int], so_far: Groups, chance: Random | None = None) -> Groups:
        if self.groups == 1:
            return (tuple(table),)
        return with_latecomers(so_far, table) if so_far else dealt(table, self.groups, chance)

    def pair(self, job: Job) -> Draw:
        seated = {number for number, card in job.cards.items() if any(entry.match for entry in card.entries)}
        table = _table(job.entrants.values(), seated, job.rules.general.check_in)
        by_lot = self.groups > 1 and self.group_draw == "lot" and not job.groups
        groups = self._grouped(table, job.groups, Random(job.seed) if by_lot else None)
        if max(map(len, groups)) > LARGEST:
            raise Refused(
                "too_many_entrants", f"A round robin takes at most {LARGEST}. Split the field, or play a Swiss."
            )
        if job.round == 1 and self.groups > 1 and min(map(len, groups)) < 2:
            detail = f"{len(table)} entrants do not give each of {self.groups} groups two. Lower `groups`."
            raise Refused("too_few_players", detail, "rules.groups")
        met = Counter(
            (number, entry.opponent)
            for number, card in job.cards.items()
            for entry in card.entries
            if entry.opponent is not None and entry.side == 0
        )
        gone = {number for number in table if job.entrants[number].withdrawn}
        games: dict[Game, Words] = {}
        for group in map(list, groups):
            if (due := self._by_table(group, met, job.round)) is not None:
                games |= dict.fromkeys(due, _BERGER)
            else:
                games |= dict.fromkeys(self._catching_up(group, met, gone, job.cards), _OWED)
        notes = [_OFF_TABLE] if _OWED in games.values() else []
        if not games:
            raise Conflict("all_rounds_played", "Everyone has met. Finish the tournament, or raise `cycles`.")
        fixtures = [_fixture(game, gone, reason) for game, reason in games.items() if not gone.issuperset(game)]
        busy = {number for game in games for number in game}
        for number in sorted(busy - gone):
            if job.entrants[number].bye_in(job.round):
                mend = "Cancel the bye, and postpone that game or record a forfeit."
                raise Conflict("not_available", f"{{{number}}} has asked for a bye, but has a game to play. {mend}")
        notes += [_UNAVAILABLE(n) for n in sorted(busy - gone - set(job.players))]
        rests = [Fixture((number,), rest=True, reason=_REST) for number in table if number not in busy | gone]
        return Draw(
            (*sorted(fixtures, key=lambda fixture: fixture.result is not None), *rests),
            tuple(notes),
            seed=job.seed if by_lot else None,
            groups=groups if self.groups > 1 and groups != job.groups else (),
        )

    def check_draft(self, state: Section, draw: Draw) -> None:
        if self.groups == 1:
            return
        group = group_of(draw.groups or state.groups)
        for sides in (fixture.sides for fixture in draw.fixtures):
            if len({group.get(side) for side in sides}) > 1 or sides[0] not in group:
                detail = f"{state.names_of(sides)} are not in one group. Pair again, or swap them back."
                raise Conflict("bad_pairing", detail, "matches")

    def total_rounds(self, state: Section) -> int | None:
        return state.rules.general.rounds or self._rounds_needed(state)

    def surely_has_round(self, state: Section, number: int) -> bool:
        """An entrant with so many others to meet needs at least so many rounds."""
        general = state.rules.general
        staying = (each for each in state.entrants.values() if _is_expected(each, general.check_in))
        enough = number * self.groups
        return not general.rounds and len(list(islice(staying, enough + 1))) > enough

    def check_length(self, state: Section) -> None:
        asked, needed = state.rules.general.rounds, self._rounds_needed(state)
        if asked and needed and asked > needed:
            detail = f"This field's round robin has {counted(needed, 'round')}, not {asked}."
            raise Refused("too_many_rounds", f"{detail} Clear or lower `rounds`, or raise `cycles`.", "rules.rounds")

    def _rounds_needed(self, state: Section) -> int | None:
        """The longest table's length, or more while games are owed."""
        sides = [match.sides for played in state.rounds for match in state.matches_of(played)]
        drafted = state.draft.draw.groups if state.draft else ()
        groups = [set(group) for group in self._grouped(_table_of(state), drafted or state.groups) if len(group) > 1]
        left = (self._rounds_left(state, own, [each for each in sides if own.issuperset(each)]) for own in groups)
        return len(state.rounds) + max(left) if groups else None

    def _rounds_left(self, state: Section, table: set[int], sides: list[tuple[int, ...]]) -> int:
        gone = {number for number in table if state.entrants[number].withdrawn}
        staying = len(table) - len(gone)
        owed = {number: self.cycles * (staying if number in gone else len(table) - 1) for number in table}
        for pair, games in Counter(frozenset(match) for match in sides if len(match) == 2).items():
            for number in () if pair <= gone else pair:
                owed[number] -= min(games, self.cycles)
        at_once = max(sum(games > 0 for games in owed.values()) // 2, 1)
        return max(*owed.values(), -(-sum(owed.values()) // 2 // at_once))

    def amend(self, field: Field) -> None:
        """An early leaver stays in the table, but nothing that they played counts for the others.

        FIDE leaves them their own score (competition rules 6.6). To strike them out, as the BWF does, deletes that too.
        """
        groups = self.groups_in(field.state)
        for number, index in group_of(groups).items():
            field.amend(number, division=group_name(index))
        for card in field.cards.values() if groups else ():
            if not card.division:
                field.amend(card.entrant, no_place=NoPlace.NOT_PLAYED)
        if field.rules.sport.scores_leavers:
            return
        seated = [card for card in field.cards.values() if any(entry.match for entry in card.entries)]
        sizes = Counter(card.division for card in seated)
        early = {
            card.entrant for card in seated if self._left_early(field, card, (sizes[card.division] - 1) * self.cycles)
        }
        for card in seated if early else ():
            if card.entrant in early:
                field.amend(card.entrant, no_place=NoPlace.LEFT_EARLY)
                if self.leavers != "strike":
                    continue
            for at, entry in enumerate(card.entries):
                if entry.opponent is not None and not early.isdisjoint((card.entrant, entry.opponent)):
                    field.put(card.entrant, at, replace(entry, points=0, outcome=None, figures=(), note=CANCELLED))

    def _left_early(self, field: Field, card: Card, games: int) -> bool:
        if self.leavers == "strike" and any(_gave_up(field, entry) for entry in card.entries):
            return True
        left = field.state.entrants[card.entrant].withdrawn_after
        if left is None or self.leavers == "keep" or field.rounds <= min(left, len(field.state.rounds) - 1):
            return False
        played = sum(entry.kind is Kind.PLAYED for entry in card.entries)
        if self.leavers == "strike":
            played += sum(entry.kind is Kind.FORFEIT_WIN for entry in card.entries)
        return 2 * played < games if self.leavers == "half" else played < games

    def _by_table(self, table: list[int], met: Counter[Game], number: int) -> list[Game] | None:
        """The first round of the table that has not been begun, if the rounds so far were all rounds of the table."""
        unmatched = Counter(frozenset(game) for game in met.elements())
        waiting, begun = [], 0
        for places in berger(len(table), self.cycles):
            games = [(table[white - 1], table[black - 1]) for white, black in places if max(white, black) <= len(table)]
            held = [pair for pair in map(frozenset, games) if unmatched[pair] > 0]
            unmatched.subtract(held)
            if held:
                begun += 1
            else:
                waiting.append(games)
        return waiting[0] if waiting and begun < number else None

    def _catching_up(
        self, table: list[int], met: Counter[Game], gone: set[int], cards: Mapping[int, Card]
    ) -> list[Game]:
        """As many owed games as fit in a round, first those of the entrants who owe the most."""
        owed = {
            (first, second): self.cycles - met[first, second] - met[second, first]
            for first, second in combinations(table, 2)
            if met[first, second] + met[second, first] < self.cycles and not gone.issuperset((first, second))
        }
        debts = Counter(number for pair in Counter(owed).elements() for number in pair)
        node = {number: at for at, number in enumerate(table)}
        edges = [(node[a], node[b], debts[a] ** 2 + debts[b] ** 2) for a, b in owed]
        games = []
        for low, high in heaviest_matching(len(table), edges, most_pairs=True):
            first, second = table[low], table[high]
            swap = (met[first, second], cards[first].firsts()) > (met[second, first], cards[second].firsts())
            games.append((second, first) if swap else (first, second))
        return games


def _gave_up(field: Field, entry: Entry) -> bool:
    if entry.kind is Kind.PLAYED and entry.outcome == "loss" and entry.match:
        match = field.state.matches[entry.match]
        return field.state.sport_of(match).is_retirement(match.result or "")
    return entry.kind is Kind.FORFEIT_LOSS


def _table_of(state: Section) -> list[int]:
    seated = {side for played in state.rounds for match in state.matches_of(played) for side in match.sides}
    return _table(state.roster(), seated, state.rules.general.check_in)


def _table(entrants: Iterable[Entrant], seated: set[int], check_in: bool) -> list[int]:
    """Who has a place in the table, by seed. A place, once played from, is kept after withdrawing."""
    ordered = sorted(entrants, key=lambda entrant: entrant.seed)
    return [entrant.number for entrant in ordered if entrant.number in seated or _is_expected(entrant, check_in)]


def _is_expected(entrant: Entrant, check_in: bool) -> bool:
    here = bool(entrant.present) if check_in else entrant.present is not False
    return here and not entrant.withdrawn and not entrant.removed


def _fixture(game: Game, gone: set[int], reason: Words) -> Fixture:
    for side, result in zip(game, ("-+", "+-"), strict=True):
        if side in gone:
            return Fixture(game, result=result, reason=_FORFEIT(side))
    return Fixture(game, reason=reason)
