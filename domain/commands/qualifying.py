"""Entering and seeding those who qualify from one section for another."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from msgspec import Meta, field
from msgspec.structs import replace

from roundbook.domain.commands.drafting import DraftDiscarded
from roundbook.domain.commands.entries import EntrantRemoved
from roundbook.domain.commands.sections import arrival, check_source
from roundbook.domain.model.changes import Change
from roundbook.domain.model.messages import Command, Context, Event, Placed, Stamp
from roundbook.domain.model.persons import numbers_in
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rulings import Adjustment
from roundbook.domain.model.section import Section
from roundbook.domain.model.stages import Link, Qualifier, Source, by_group
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.pairing.bracket.qualifiers import seeded_apart
from roundbook.domain.ranking.qualifying import carried, select, still_to_play
from roundbook.domain.ranking.ranker import Ranking


class Qualify(Command, frozen=True, tag="qualify"):
    """Enter and seed those who qualify for this section. Until its round 1, doing so again follows the table as it is.

    With `force`, the table is taken as it stands although play is unfinished. A tie for a place must still be settled.
    """

    source: Annotated[Source | None, Meta(description="By default, what `add_section` was given.")] = field(
        default=None, name="from"
    )
    force: bool = False

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        target = tournament.section(self.section)
        link = self._link(tournament, target)
        context.check_section(None)
        if target.rounds:
            detail = f"{target.title} has begun. Cancel its rounds to qualify again, or put someone in by hand."
            raise Conflict("play_has_begun", detail, "section")
        origin = tournament.section(link.source.section, "from.section")
        ranking = Ranking(origin)
        chosen = self._chosen(ranking, link)
        going_on = {each.entrant for each in chosen}
        chosen = [replace(each, carried=carried(ranking, link.source, each.entrant, going_on)) for each in chosen]
        events: list[Event] = [DraftDiscarded(target.draft.round)] if target.draft else []
        left_out = (target.entrants[each.number] for each in link.qualified if each.entrant not in going_on)
        events += [EntrantRemoved(each.number) for each in left_out if not each.removed]
        after = _after(target, events, context)
        known = {each.entrant: each.number for each in link.qualified if not after.entrants[each.number].removed}
        people = tournament.people
        for at, each in enumerate(chosen):
            if each.entrant not in known:
                entrant, numbers = origin.entrants[each.entrant], numbers_in(people, origin.id, each.entrant)
                own = arrival(entrant, tuple(numbers.get(index, 0) for index in entrant.squad.playing), after, context)
                events, after = events + own, _after(after, own, context)
                known[each.entrant] = after.ids.get(entrant.person.id, after.last_number)
            chosen[at] = replace(each, number=known[each.entrant])
        qualified = _seeded(after, chosen)
        if (link.source, qualified) == (target.led_from and target.led_from.source, link.qualified):
            return []
        return [(target.id, event) for event in (*events, Qualified(link.source, qualified))]

    def _link(self, tournament: Tournament, target: Section) -> Link:
        link = target.led_from
        source = self.source or (link.source if link else None)
        if source is None:
            detail = 'Say whom this section takes, such as "from": {"section": "main", "top": 2}.'
            raise Refused("no_source", detail, "from")
        check_source(tournament, source, target.id, target.rules)  # A stored one too, since the rules may have changed.
        if link and link.position and link.source.section != source.section:
            detail = f'{target.title} has its qualifiers from "{link.source.section}". Undo that first.'
            raise Conflict("already_qualified", detail, "from.section")
        return replace(link, source=source) if link else Link(source=source, to=target.id, title=target.title)

    def _chosen(self, ranking: Ranking, link: Link) -> list[Qualifier]:
        origin = ranking.field.state
        if not self.force and (unfinished := " ".join(still_to_play(ranking))):
            detail = f"{origin.title} is not over. {unfinished} Play on, or qualify with `force`."
            raise Conflict("results_missing", detail)
        selection = select(ranking, link)
        for tie in selection.ties:
            one_group = len({ranking.field.cards[number].division for number in tie}) == 1
            mend = "Record a play-off or draw lots" if one_group else "Draw lots"
            detail = f"{origin.names_of(tie)} are level, and not all can go on. {mend} in {origin.title} first."
            raise Conflict("tie_open", detail)
        if not selection.qualifiers:
            raise Refused("nobody_qualifies", f"Nobody in {origin.title} has such a place. Change `from`.", "from")
        return list(selection.qualifiers)


def _after(state: Section, events: list[Event], context: Context) -> Section:
    for event in events:
        state = event.apply(state, Stamp(state.position, context.now, context.actor))
    return state


def _seeded(target: Section, chosen: list[Qualifier]) -> tuple[Qualifier, ...]:
    """Those who were entered directly keep the top seeds. In a knockout, group mates are seeded apart."""
    own = {each.number: each for each in chosen}
    direct = [each.number for each in sorted(target.roster(), key=lambda each: each.seed) if each.number not in own]
    order = [*direct, *own]
    if target.rules.pairing.graph(2):
        order = seeded_apart(order, by_group(chosen))
    return tuple(replace(own[number], seed=seed) for seed, number in enumerate(order, 1) if number in own)


class Qualified(Event, frozen=True, tag="qualified"):
    """Who came from where, with what seed and carry-over. The events that enter them go before it."""

    wide: ClassVar[bool] = True
    source: Source
    qualifiers: tuple[Qualifier, ...]

    def apply_to(self, tournament: Tournament, section: str, stamp: Stamp) -> Tournament:
        state = tournament.sections[section]
        earlier = state.led_from.position if state.led_from else None
        seeds = {each.number: each.seed for each in self.qualifiers}
        direct = sorted((each for each in state.roster() if each.number not in seeds), key=lambda each: each.seed)
        seeds |= {each.number: seed for seed, each in enumerate(direct, 1)}
        for number, seed in seeds.items():
            state = state.with_entrant(replace(state.entrants[number], seed=seed, seeded_at=stamp.position))
        kept = [each for each in state.adjustments if each.position != earlier]
        new = [Adjustment(each.number, each.carried, 0, stamp.position) for each in self.qualifiers if each.carried]
        state = replace(state, last_seed=len(seeds), adjustments=(*kept, *new))
        link = Link(
            source=self.source, to=section, title=state.title, qualified=self.qualifiers, position=stamp.position
        )
        return tournament.with_section(state).with_link(section, link)

    def sentence(self, state: Section) -> str:
        numbers = [each.number for each in self.qualifiers]
        return f'{state.names_of(numbers)} qualified for {state.title} from "{self.source.section}".'

    def about_entrants(self, state: Section) -> tuple[int, ...]:
        own = state.id != self.source.section
        return tuple(each.number if own else each.entrant for each in self.qualifiers)

    def depends_on_any(self, changes: Mapping[str, Change], section: str) -> bool:
        """It read the whole table of its source, and with `rest` whom the source's other links had taken."""
        return any(
            change.play or (self.source.rest and "leads_to" in change.fields)
            for key in (section, self.source.section)
            if (change := changes.get(key))
        )
