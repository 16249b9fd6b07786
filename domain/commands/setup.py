"""Creating a tournament, describing it and changing its rules."""

import zoneinfo
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.days import with_days_read
from roundbook.domain.commands.formats import first_round_of_format, with_formats_kept
from roundbook.domain.commands.guards import Replaces, check_unchanged, told
from roundbook.domain.commands.tables import check_courts_kept, check_first_table
from roundbook.domain.model.changes import Change
from roundbook.domain.model.general import PUBLIC_SETTINGS
from roundbook.domain.model.messages import Beginning, Command, Context, Event, Note, Role, SharedEvent, Stamp, because
from roundbook.domain.model.prizes import check_prizes
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused
from roundbook.domain.model.rulebook import Rulebook
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import Label, Name, RoundNumber, Text, one_line, required
from roundbook.domain.pairing.bracket.progress import with_stage_formats_from

TournamentId = Annotated[
    str,
    Meta(
        pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$(?!\n)",
        max_length=64,
        description="Use letters, digits, - and _, such as club-night.",
    ),
]
LanguageCode = Annotated[
    str,
    Meta(
        pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$(?!\n)",
        description="The language of walls, overlays and paper, as a code such as sv.",
    ),
]
About = Annotated[
    dict[Name, Label],
    Meta(max_length=30, description="For reports: place, federation, start_date, end_date, arbiter and the like."),
]


class Heading(Struct, frozen=True, omit_defaults=True):
    """A tournament's free text."""

    name: str
    about: dict[str, str] = {}

    @staticmethod
    def of(name: str, about: dict[str, str], before: dict[str, str]) -> "Heading":
        lines = {one_line(key): one_line(text) for key, text in about.items() if text.strip()}
        return Heading(required(name, "name"), with_days_read(lines, before))


_ERASED = Heading("Tournament")


class NewTournament(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: TournamentId | None = None
    name: Name
    preset: Name
    rules: Annotated[dict[str, Any], Meta(description="Overrides the preset.")] = {}
    time_zone: Name = "UTC"
    language: LanguageCode = "en"
    private: bool = False
    about: About = {}

    def decide(self, book: Rulebook) -> "TournamentCreated":
        rules = book.revise(book.preset_named(self.preset).rules, self.rules)
        check_prizes(rules)
        heading = Heading.of(self.name, self.about, {})
        return TournamentCreated(
            self.preset, rules.document, _zone(self.time_zone), self.private, heading, self.language
        )


class TournamentCreated(Beginning, frozen=True, tag="tournament_created"):
    """Holds the rule set in full, so that a later change to the preset changes no tournament."""

    preset: str
    rules: dict[str, Any]
    time_zone: str
    private: bool
    details: Heading | None = None
    language: str = "en"

    def start(self, book: Rulebook) -> Section:
        heading = self.details or _ERASED
        return Section(
            name=heading.name,
            about=heading.about,
            preset=self.preset,
            rules=book.recorded_rules(self.rules),
            time_zone=self.time_zone,
            private=self.private,
            hall_language=self.language,
        )

    def sentence(self, state: Section) -> str:
        return f"{state.name} was created, with the rules of {self.preset}."


class EditTournament(Command, frozen=True, tag="edit_tournament"):
    """Change the tournament's name, time zone, language, privacy or description."""

    role: ClassVar[Role] = Role.ORGANISER
    after_finish: ClassVar[bool] = True
    name: Name | None = None
    time_zone: Name | None = None
    language: LanguageCode | None = None
    private: bool | None = None
    about: About | None = None
    replaces: Annotated[
        Replaces | None, Meta(description="An entry of `about` is named by its own key, such as `place`.")
    ] = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        own = {
            "name": state.name,
            "time_zone": state.time_zone,
            "private": state.private,
            "language": state.hall_language,
        }
        wanted = (self.about or {}) | {key: getattr(self, key) for key in own if getattr(self, key) is not None}
        check_unchanged(self.replaces, state.about | own, wanted)
        heading = Heading.of(self.name or state.name, state.about | (self.about or {}), state.about)
        zone = _zone(self.time_zone or state.time_zone)
        private = state.private if self.private is None else self.private
        language = self.language or state.hall_language
        before = (Heading(state.name, state.about), state.time_zone, state.private, state.hall_language)
        if (heading, zone, private, language) == before:
            return []
        return [TournamentEdited(zone, private, heading, language)]


class TournamentEdited(SharedEvent, frozen=True, tag="tournament_edited"):
    time_zone: str
    private: bool
    details: Heading | None = None
    language: str = "en"

    def apply(self, state: Section, stamp: Stamp) -> Section:
        heading = self.details or _ERASED
        return replace(
            state,
            name=heading.name,
            about=heading.about,
            time_zone=self.time_zone,
            private=self.private,
            hall_language=self.language,
        )

    def sentence(self, state: Section) -> str:
        shown = f" Its language is {self.language}." * (self.language != "en")
        privacy = "private" if self.private else "public"
        return f"The tournament is {state.name}, {privacy}, in {self.time_zone} time.{shown}"

    def depends_on(self, change: Change) -> bool:
        return not change.fields.isdisjoint(("name", "about", "time_zone", "private", "hall_language"))


class ChangeRules(Command, frozen=True, tag="change_rules"):
    """Change some settings. Points and tie-breaks apply to the whole table, but a published round keeps its format.

    With `from_round`, the new format also holds for the published rounds from that one on, if they are unplayed.
    """

    rules: dict[str, Any]
    reason: Text | None = None
    from_round: RoundNumber | None = None
    replaces: Replaces | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        check_unchanged(self.replaces, state.rules.document, self.rules, state.rules.title_of)
        old, new = state.rules, state.rules.book.revise(state.rules.document, self.rules)
        changed = tuple(key for key, value in new.document.items() if old.document.get(key, ...) != value)
        first = first_round_of_format(state, self.from_round)
        if not changed and not any(played.format for played in state.rounds[first - 1 :]):
            return []
        check_who_decides(old, new, context)
        if state.matches and new.sport.name != old.sport.name:
            raise Conflict("play_has_begun", "The sport cannot change once a round has been published.", "rules.sport")
        if "rounds" in changed and (new.general.rounds or len(state.rounds)) < len(state.rounds):
            detail = f"{len(state.rounds)} rounds are already published. Cancel some first, or allow as many."
            raise Conflict("play_has_begun", detail, "rules.rounds")
        if "rounds" in changed and state.rounds:
            new.pairing.check_length(replace(state, rules=new))
        check_courts_kept(state, new.general.courts)
        check_first_table(state, new.general)
        old.sport.check_change(state, new)
        new.pairing.check_change(state)
        check_prizes(new, {name for each in state.roster() for name in each.categories}, old)
        qualifies = {
            each.number: categories
            for each in state.roster()
            if ("categories" in changed or "unrated_in_bands" in changed)
            and (categories := new.general.categories_of(each.person, each.rating)) != each.qualifies
        }
        return [RulesChanged(new.document, changed, qualifies, Note.of(self.reason), first)]


def check_who_decides(old: Rules, new: Rules, context: Context) -> None:
    """Refuse a change to what the public sees, unless the organiser makes it."""
    for setting in (*PUBLIC_SETTINGS, *old.sport.organiser_settings):
        changed = new.document.get(setting, old.document[setting]) != old.document[setting]
        if changed and not context.role.covers(Role.ORGANISER):
            raise Forbidden("forbidden", "Only the organiser decides what the public sees.", f"rules.{setting}")


class RulesChanged(Event, frozen=True, tag="rules_changed"):
    rules: dict[str, Any]
    changed: tuple[str, ...]
    qualifies: dict[int, tuple[str, ...]] = {}
    """Whose categories changed. They follow from age and sex, which can be erased, so they are recorded."""
    details: Note | None = None
    format_from: int = 1
    """The first round that is played in the format of these rules."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        for number, categories in self.qualifies.items():
            state = state.with_entrant(replace(state.entrants[number], qualifies=categories))
        rules = state.rules.book.recorded_rules(self.rules)
        state = with_formats_kept(state, rules.sport, self.format_from)
        fits = (rules.sport, rules.pairing) == (state.rules.sport, state.rules.pairing)
        state = replace(state, rules=rules, draft=state.draft if fits else None)
        return rules.sport.under_new_rules(with_stage_formats_from(state, self.format_from))

    def sentence(self, state: Section) -> str:
        changes = "; ".join(f"{state.rules.title_of(key)}: {told(self.rules[key])}" for key in self.changed)
        if not changes or not set(self.changed).isdisjoint(state.rules.sport.format_settings):
            changes = f"{changes}. " * bool(changes) + f"The format holds from round {self.format_from}"
        return f"The rules changed. {changes}.{because(self.details)}"


def _zone(name: str) -> str:
    try:
        return zoneinfo.ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        detail = f'"{name}" is not a time zone. Write one such as Europe/Oslo or UTC.'
        raise Refused("unknown_time_zone", detail, "time_zone") from None
