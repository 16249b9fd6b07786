"""Build a rule set from its flat document. Each part takes the settings that it has a field for."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from roundbook.domain.model.criterion import Criterion
from roundbook.domain.model.general import General
from roundbook.domain.model.pairing import Pairing
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.round_times import check_round_times
from roundbook.domain.model.rules import Parts, Preset, Rules
from roundbook.domain.model.sport import Sport
from roundbook.domain.model.values import one_line
from roundbook.domain.model.words import nearest

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


class Rulebook(Struct, frozen=True, kw_only=True):
    """Every part that a rule set can name. `catalog.py` fills it, and each rule set keeps the one that it came from."""

    common: Parts
    """The pairings and criteria that fit any sport."""
    folders: tuple[Parts, ...]
    sports: dict[str, type[Sport]]
    pairings: dict[str, type[Pairing]]
    criteria: tuple[Criterion, ...]
    presets: dict[str, Preset]
    score: Criterion
    survival: Criterion
    playoff: Criterion
    lots: Criterion
    seed: Criterion
    """These five have a fixed place in every ranking, whether or not the tie-breaks list them."""

    def preset_named(self, name: str) -> Preset:
        if name not in self.presets:
            hint = nearest(name, self.presets) or f" Choose from {', '.join(self.presets)}."
            raise Refused("unknown_preset", f'There is no preset "{name}".{hint}', "preset")
        return self.presets[name]

    def compose(self, document: Mapping[str, Any]) -> Rules:
        """The rules that a document describes. It is not checked for sense, so that a stored one always opens."""
        sport = _settings(_named("sport", document, self.sports), document)
        pairing = _settings(_named("pairing", document, self.pairings, lambda: self.pairings_for(sport)), document)
        general = _settings(General, document)
        criteria = self._criteria(general, sport, pairing)
        extra = tuple(_settings(part, document) for part in self._extra_settings(sport, criteria, document))
        whole: dict[str, Any] = {"sport": sport.name, "pairing": pairing.name}
        for part in (general, sport, pairing, *extra):
            whole |= msgspec.json.decode(msgspec.json.encode(part))
        return Rules(
            book=self,
            sport=sport,
            pairing=pairing,
            general=general,
            criteria=criteria,
            extra=extra,
            document=whole,
        )

    def recorded_rules(self, document: Mapping[str, Any]) -> Rules:
        """The rules that a log holds.

        A log records every setting, so one that it lacks is newer than the log. Such a setting gives the behaviour from
        before it existed as `Meta(extra={"unrecorded": value})`, and its ordinary default is for new tournaments only.
        """
        parts = (General, _named("sport", document, self.sports), _named("pairing", document, self.pairings))
        return self.compose({key: value for part in parts for key, value in _unrecorded(part).items()} | dict(document))

    def revise(self, document: Mapping[str, Any], changes: Mapping[str, Any]) -> Rules:
        """A preset's or a tournament's rules with a user's changes, refused unless all the parts fit together."""
        cleaned = {key: _cleaned(value) for key, value in changes.items()}
        rules = self.compose({**document, **self._usual(document, cleaned), **cleaned})
        for key in changes:
            if key not in rules.document:
                parts = f"{rules.sport.name} with {rules.pairing.name} pairing"
                own = list(rules.document)
                hint = nearest(key, own) or f" Its settings are {', '.join(own)}."
                raise Refused("unknown_rule", f'"{key}" is not a setting of {parts}.{hint}', f"rules.{key}")
        _check_general(rules)
        rules.sport.check(rules)
        rules.pairing.check(rules)
        for criterion in rules.criteria:
            criterion.check(rules)
        return rules

    def _usual(self, document: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        """What the sport does otherwise under a newly chosen pairing. A setting that a user has changed is kept."""
        if changes.get("pairing", document.get("pairing")) == document.get("pairing"):
            return {}
        old, new = self.compose(document), self.compose({**document, **changes})
        untouched = [
            self.compose(preset.rules).document
            for preset in self._presets_of(old.sport)
            if preset.rules["pairing"] == old.pairing.name
        ]
        return {
            key: value
            for key, value in new.sport.usual_rules.get(new.pairing.name, {}).items()
            if key not in old.document or any(old.document[key] == each.get(key) for each in untouched)
        }

    def criterion_named(self, code: str, sport: Sport | None = None) -> Criterion:
        for known in self.criteria:
            if found := known.variant(code):
                return found
        keys = self._tiebreaks_of(sport) if sport else [known.key for known in self.criteria]
        hint = nearest(code, keys) or f" Choose from {', '.join(keys)}."
        raise Refused("unknown_criterion", f'"{code}" is not a tie-break.{hint}', "rules.tiebreaks")

    def pairings_for(self, sport: Sport) -> list[str]:
        """The pairings worth suggesting: those that fit any sport, and those of its own presets."""
        used = {preset.rules["pairing"] for preset in self._presets_of(sport)}
        return [name for name, pairing in self.pairings.items() if pairing in self.common.pairings or name in used]

    def criteria_for(self, rules: Rules) -> list[Criterion]:
        """The tie-breaks worth suggesting: the common ones, the sport's own, its presets' and those in use."""
        sport = rules.sport
        own = (each for parts in self.folders if type(sport) in parts.sports for each in parts.criteria)
        used = (code for preset in self._presets_of(sport) for code in preset.rules.get("tiebreaks", ()))
        keys = {each.key for each in (*self.common.criteria, *own) if each.suits(sport)}
        keys |= {part for code in (*used, *rules.general.tiebreaks) for part in (code, code.partition("/")[0])}
        return [each.under(sport) for each in self.criteria if each.key in keys]

    def _extra_settings(
        self, sport: Sport, criteria: tuple[Criterion, ...], document: Mapping[str, Any]
    ) -> Iterator[type[Struct]]:
        for parts in self.folders:
            if parts.settings and (
                type(sport) in parts.sports
                or any(key in document for key in parts.settings.__struct_fields__)
                or not set(map(type, parts.criteria)).isdisjoint(map(type, criteria))
            ):
                yield parts.settings

    def _tiebreaks_of(self, sport: Sport) -> list[str]:
        """The tie-breaks worth suggesting: those that fit any sport, and those of its own folder and presets."""
        own = [each for parts in self.folders if type(sport) in parts.sports for each in parts.criteria]
        used = {code for preset in self._presets_of(sport) for code in preset.rules.get("tiebreaks", ())}
        return [each.key for each in self.criteria if each in self.common.criteria or each in own or each.key in used]

    def _presets_of(self, sport: Sport) -> list[Preset]:
        return [preset for parts in self.folders for preset in parts.presets if preset.rules["sport"] == sport.name]

    def _criteria(self, general: General, sport: Sport, pairing: Pairing) -> tuple[Criterion, ...]:
        """Play-offs and lots count even when not listed: after the sporting criteria, and before the seed."""
        chosen = [self.criterion_named(code, sport).under(sport) for code in general.tiebreaks]
        for implied, goes_before in ((self.lots, (self.seed,)), (self.playoff, (self.lots, self.seed))):
            if implied not in chosen:
                chosen.insert(next((i for i, each in enumerate(chosen) if each in goes_before), len(chosen)), implied)
        if own := pairing.ranks_by():
            return (own, msgspec.structs.replace(self.score, separates=False), *chosen)
        return (*([self.survival] if general.losses else []), self.score, *chosen)


@cache
def _unrecorded(part: type[Struct]) -> dict[str, Any]:
    return {
        field.name: meta.extra["unrecorded"]
        for field in msgspec.structs.fields(part)
        for meta in getattr(field.type, "__metadata__", ())
        if "unrecorded" in (meta.extra or {})
    }


def _check_general(rules: Rules) -> None:
    general = rules.general
    check_round_times(general.round_times)
    categories = [category.name for category in general.categories]
    lists = {"tiebreaks": [each.key for each in rules.criteria], "categories": categories, "courts": general.courts}
    for setting, names in lists.items():
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise Refused("listed_twice", f'"{twice}" is in the {setting} twice. Remove one.', f"rules.{setting}")
    for each in general.categories:
        for low, high in ((each.born_from, each.born_until), (each.min_rating, each.max_rating)):
            if low is not None and high is not None and low > high:
                detail = f'Nobody can be in "{each.name}", which runs from {low:g} down to {high:g}. Swap the two.'
                raise Refused("bad_rule", detail, "rules.categories")
    if general.losses and not rules.pairing.needs_results:
        detail = f"{rules.pairing.title} has a fixed schedule, so nobody can be put out. Clear `losses`."
        raise Refused("rules_do_not_fit", detail, "rules.losses")


def _named(
    key: str, document: Mapping[str, Any], known: Mapping[str, T], suggest: Callable[[], list[str]] | None = None
) -> T:
    name = document.get(key)
    if not isinstance(name, str) or name not in known:
        choices = ", ".join(suggest() if suggest else known)
        raise Refused(f"unknown_{key}", f'"{name}" is not a {key}. Choose from {choices}.', f"rules.{key}")
    return known[name]


def _settings(part: type[S], document: Mapping[str, Any]) -> S:
    try:
        return msgspec.convert({key: document[key] for key in part.__struct_fields__ if key in document}, part)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        key = re.split(r"\W", path)[0]
        allowed = _choices(part, key)
        detail = f"The setting `{path.rstrip('`') or 'rules'}` is not valid: {problem}.{allowed}"
        raise Refused("bad_rule", detail, f"rules.{key}" if key else "rules") from None


def _choices(part: type[Struct], key: str) -> str:
    for field in msgspec.structs.fields(part):
        info = msgspec.inspect.type_info(field.type) if field.name == key else None
        if values := getattr(getattr(info, "type", info), "values", None):
            return f" Choose from {', '.join(map(str, values))}."
    return ""


def _cleaned(value: Any, depth: int = 0) -> Any:
    """The value with each text on one line. Anything nested deeper than a setting can be is left to be refused."""
    if isinstance(value, str):
        return one_line(value)
    if depth < 4 and isinstance(value, list | tuple):
        return [_cleaned(each, depth + 1) for each in value]
    if depth < 4 and isinstance(value, dict):
        return {key: _cleaned(each, depth + 1) for key, each in value.items()}
    return value
