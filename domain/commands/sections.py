"""Adding, renaming and removing sections, and moving an entrant from one to another."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from roundbook.domain.commands.attendance import CheckedIn, Reinstated
from roundbook.domain.commands.desk import payments_carried
from roundbook.domain.commands.entries import Enter, Entered, EntrantRemoved
from roundbook.domain.commands.identity import PersonIdentified
from roundbook.domain.commands.setup import Heading, check_who_decides
from roundbook.domain.model.changes import Change
from roundbook.domain.model.courts import courts_of
from roundbook.domain.model.general import PUBLIC_SETTINGS
from roundbook.domain.model.messages import Command, Context, Event, Note, Placed, Stamp, because
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.persons import numbers_in
from roundbook.domain.model.prizes import check_prizes
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.stages import Link, Source
from roundbook.domain.model.tournament import SHARED, Tournament
from roundbook.domain.model.values import EntrantId, Name, SectionId, Text, required

MOST_SECTIONS = 100


class AddSection(Command, frozen=True, tag="add_section"):
    """Add a section with its own field and rounds. Without a `preset`, it starts from the first section's rules."""

    after_finish: ClassVar[bool] = True
    name: Name
    preset: Name | None = None
    rules: Annotated[dict[str, Any], Meta(description="Overrides the preset.")] = {}
    source: Annotated[Source | None, Meta(description="Whom `qualify` will bring in from another section.")] = field(
        default=None, name="from"
    )

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        if self.section is None:
            raise Refused("no_section", 'Give the new section an id, such as "section": "minor".', "section")
        if self.section in tournament.sections:
            raise Conflict(
                "section_exists", f'There is already a section "{self.section}". Choose another id.', "section"
            )
        if len(tournament.sections) >= MOST_SECTIONS:
            raise Refused("too_many_sections", f"A tournament takes at most {MOST_SECTIONS} sections.")
        first, title = tournament.first, _free_title(tournament, self.name, self.section)
        book = first.rules.book
        start = book.preset_named(self.preset).rules if self.preset else first.rules.document | {"prizes": []}
        if self.source and not self.preset and "groups" in start:
            start |= {"groups": 1}
        # A new section keeps private whatever the first does, unless the organiser says otherwise.
        start = start | {key: first.rules.document[key] for key in PUBLIC_SETTINGS}
        usual, rules = book.compose(start), book.revise(start, self.rules)
        check_who_decides(usual, rules, context)
        check_prizes(rules)
        if self.source:
            check_source(tournament, self.source, self.section, rules)
        return [(self.section, SectionAdded(self.preset or first.preset, rules.document, Heading(title), self.source))]


def check_source(tournament: Tournament, source: Source, own: str, rules: Rules) -> None:
    if source.section == own:
        raise Refused("same_section", "A section cannot take qualifiers from itself. Name another.", "from.section")
    origin, order = tournament.section(source.section, "from.section"), [*tournament.sections, own]
    if source.carry_over != "none" and rules.pairing.graph(2):
        detail = "Only its matches decide a knockout, so no score can be carried into one. Choose no carry-over."
        mend = "In bridge, give a match its own carry-over once the draw is published."
        raise Refused("bad_source", f"{detail} {mend}", "from.carry_over")
    if source.carry_over == "boards":
        if not rules.sport.continues(origin.rules.sport):
            detail = "Boards carry over only between sessions of bridge pairs that are scored alike."
            raise Refused("bad_source", f'{detail} Use the same scoring, or carry over "points".', "from.carry_over")
        if order.index(own) < order.index(origin.id):
            detail = f"{origin.title} was added after this section. Add the sessions in the order of play."
            raise Refused("bad_source", detail, "from.section")
    if [source.top is not None, source.places is not None, source.rest].count(True) != 1:
        raise Refused("bad_source", 'Give one of `top`, `places` and `rest`, such as "top": 2.', "from")
    if source.places and source.places[0] > source.places[1]:
        raise Refused("bad_source", "Give the better place first, such as [3, 4].", "from.places")
    if source.best and source.rest:
        raise Refused("bad_source", "`best` adds to `top` or `places`. Leave it out with `rest`.", "from.best")


def _free_title(tournament: Tournament, name: str, own: str) -> str:
    title = required(name, "name")
    if any(each.title.casefold() == title.casefold() for each in tournament.sections.values() if each.id != own):
        raise Conflict("section_exists", f'There is already a section called "{title}". Choose another name.', "name")
    return title


class SectionAdded(Event, frozen=True, tag="section_added"):
    wide: ClassVar[bool] = True
    preset: str
    rules: dict[str, Any]
    details: Heading | None = None
    source: Source | None = None

    def apply_to(self, tournament: Tournament, section: str, stamp: Stamp) -> Tournament:
        first = tournament.first
        added = Section(
            id=section,
            title=self.details.name if self.details else section,
            preset=self.preset,
            rules=first.rules.book.recorded_rules(self.rules),
            **{name: getattr(first, name) for name in SHARED},
        )
        sharing = {each.rules.sport.name for each in tournament.sections.values() if each.courts}
        if added.rules.sport.court_use.shares == "always" or added.rules.sport.name in sharing:
            added = replace(added, courts=courts_of(tournament))
        tournament = tournament.with_section(replace(first, title=first.title or "Main")).with_section(added)
        link = Link(source=self.source, to=section, title=added.title) if self.source else None
        return tournament.with_link(section, link)

    def sentence(self, state: Section) -> str:
        return f"The section {state.title} was added, with the rules of {self.preset}."

    def depends_on(self, change: Change) -> bool:
        return change.stage

    def depends_on_any(self, changes: Mapping[str, Change], section: str) -> bool:
        """Of its source, it needs only that it exists. Only a section that came or went has a changed `id`."""
        source = changes.get(self.source.section) if self.source else None
        return super().depends_on_any(changes, section) or (source is not None and "id" in source.fields)


class EditSection(Command, frozen=True, tag="edit_section"):
    """Give a section another name."""

    after_finish: ClassVar[bool] = True
    name: Name

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        state = tournament.section(self.section)
        title = _free_title(tournament, self.name, state.id)
        renamed = StageRenamed if state.led_from else SectionEdited
        return [] if title == state.title else [(state.id, renamed(Heading(title)))]


class SectionEdited(Event, frozen=True, tag="section_edited"):
    details: Heading | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, title=self.details.name if self.details else state.id)

    def sentence(self, state: Section) -> str:
        return f"The section is now called {state.title}."

    def depends_on(self, change: Change) -> bool:
        return "title" in change.fields


class StageRenamed(SectionEdited, frozen=True, tag="stage_renamed"):
    """The section that leads into this one shows its name too."""

    wide: ClassVar[bool] = True

    def apply_to(self, tournament: Tournament, section: str, stamp: Stamp) -> Tournament:
        state = self.apply(tournament.sections[section], stamp)
        link = state.led_from and replace(state.led_from, title=state.title)
        return tournament.with_section(state).with_link(section, link)


class RemoveSection(Command, frozen=True, tag="remove_section"):
    """Remove a section that has no entrants and no rounds. The first section always stays."""

    after_finish: ClassVar[bool] = True

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        state = tournament.section(self.section)
        if state is tournament.first:
            raise Refused(
                "first_section", "The first section cannot be removed. Name another, or rename it.", "section"
            )
        if state.rounds or state.roster():
            detail = f"{state.title} has {'rounds' if state.rounds else 'entrants'}. Cancel, move or remove them first."
            raise Conflict("section_in_use", detail, "section")
        if state.leads_to:
            detail = f"{state.leads_to[0].title} takes its qualifiers from {state.title}. Remove that section first."
            raise Conflict("section_in_use", detail, "section")
        return [(state.id, SectionRemoved(Heading(state.title)))]


class SectionRemoved(Event, frozen=True, tag="section_removed"):
    wide: ClassVar[bool] = True
    details: Heading | None = None

    def apply_to(self, tournament: Tournament, section: str, stamp: Stamp) -> Tournament:
        tournament = tournament.with_link(section, None)
        return replace(tournament, sections={key: each for key, each in tournament.sections.items() if key != section})

    def sentence(self, state: Section) -> str:
        return f"The section {self.details.name} was removed." if self.details else "A section was removed."


class MoveEntrant(Command, frozen=True, tag="move_entrant"):
    """Move an entrant to another section, where they keep their id and start with no points.

    The games that they have played stay in the section that they leave.
    """

    entrant: EntrantId
    to: SectionId
    reason: Text | None = None

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        source, target = tournament.section(self.section), tournament.section(self.to, "to")
        entrant = source.entrant(self.entrant)
        name = entrant.person.name
        if target is source:
            raise Refused("same_section", f"{name} is already in that section. Name another.", "to")
        if entrant.moved_to:
            detail = f'{name} has already moved to "{entrant.moved_to}". Move them from there.'
            raise Conflict("already_moved", detail, "entrant")
        if target.finished:
            raise Conflict("finished", f"{target.title} has finished. Reopen it first.", "to")
        theirs = [
            each for played in source.rounds for each in source.matches_of(played) if entrant.number in each.sides
        ]
        if playing := next((match for match in theirs if match.open), None):
            detail = f"{name} is still in {source.title_of(playing)}. Record its result, or cancel it, first."
            raise Conflict("still_playing", detail, "entrant")
        left = EntrantMoved(entrant.number, target.id, bool(theirs), Note.of(self.reason))
        numbers = numbers_in(tournament.people, source.id, entrant.number)
        people = tuple(numbers[index] for index in entrant.squad.playing)
        return [(source.id, left), *((target.id, each) for each in arrival(entrant, people, target, context))]


def arrival(entrant: Entrant, people: tuple[int, ...], target: Section, context: Context) -> list[Event]:
    """Someone who has played in the target before takes up their old card there."""
    own = entrant.person
    if own.id not in target.ids:
        details = {key: value for key, value in asdict(own).items() if key != "id"}
        own_id = None if own.id.startswith("erased-") else own.id
        kept: dict[str, Any] = {"rating": entrant.rating, "categories": entrant.categories, "table": entrant.table}
        entered = Enter(entrant=own_id, **details, **kept).decide(target, context)
        entered = [replace(each, people=people) if isinstance(each, Entered) else each for each in entered]
        entered += payments_carried(entrant, target.last_number + 1)
        present = entrant.present and not target.rounds
        return [*entered, *([CheckedIn(target.last_number + 1, True)] if present else [])]
    holder = target.entrant(own.id)
    if not holder.moved_to and holder.person.name != own.name:
        detail = f'{holder.person.name} has the id "{own.id}" in {target.title}. Enter {own.name} there under another.'
        raise Conflict("already_entered", detail, "to")
    same = [
        PersonIdentified(holder.number, index, person)
        for index, person in zip(holder.squad.recognise(own.players()), people, strict=False)
        if index is not None and holder.squad.players[index].person != person
    ]
    return [*([Reinstated(holder.number)] if holder.withdrawn else []), *same]


class EntrantMoved(Event, frozen=True, tag="entrant_moved"):
    """An entrant left for another section. The event that enters them there follows."""

    entrant: int
    to: str
    had_played: bool = False
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        if not self.had_played:
            return EntrantRemoved(self.entrant).apply(state, stamp)
        entrant = state.entrants[self.entrant]
        after = len(state.rounds) if entrant.withdrawn_after is None else entrant.withdrawn_after
        return state.with_entrant(replace(entrant, withdrawn_after=after, moved_to=self.to))

    def sentence_in(self, tournament: Tournament, state: Section) -> str:
        title = tournament.sections[self.to].title if self.to in tournament.sections else self.to
        return f"{state.name_of(self.entrant)} moved to the section {title}.{because(self.details)}"

    def depends_on(self, change: Change) -> bool:
        return change.play
