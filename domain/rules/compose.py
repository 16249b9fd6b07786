"""Build a rule set from its flat document. Each part takes the settings that it has a field for."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from roundbook.domain.pairing.registry import COMMON
from roundbook.domain.ranking.common import CRITERIA as COMMON_CRITERIA
from roundbook.domain.ranking.common import SCORE, SURVIVAL
from roundbook.domain.ranking.criterion import Criterion
from roundbook.domain.ranking.recorded import LOTS, PLAYOFF, SEED
from roundbook.domain.refusal import Refused
from roundbook.domain.rules.general import General
from roundbook.domain.rules.registry import CRITERIA, FOLDERS, PAIRINGS, SPORTS
from roundbook.domain.rules.ruleset import Preset, Rules
from roundbook.domain.sports.base import Sport
from roundbook.domain.values import one_line
from roundbook.domain.words import nearest

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


def compose(document: Mapping[str, Any]) -> Rules:
    """The rules that a document describes. It is not checked for sense, so that a stored one always opens."""
    sport = _settings(_named("sport", document, SPORTS), document)
    pairing = _settings(_named("pairing", document, PAIRINGS, lambda: _pairings_of(sport)), document)
    general = _settings(General, document)
    whole: dict[str, Any] = {"sport": sport.name, "pairing": pairing.name}
    for part in (general, sport, pairing):
        whole |= msgspec.json.decode(msgspec.json.encode(part))
    return Rules(sport=sport, pairing=pairing, general=general, criteria=_criteria(general, sport), document=whole)


def recorded_rules(document: Mapping[str, Any]) -> Rules:
    """The rules that a log holds.

    A log records every setting, so one that it lacks is newer than the log. Such a setting gives the behaviour from
    before it existed as `Meta(extra={"unrecorded": value})`, and its ordinary default is for new tournaments only.
    """
    parts = (General, _named("sport", document, SPORTS), _named("pairing", document, PAIRINGS))
    return compose({key: value for part in parts for key, value in _unrecorded(part).items()} | dict(document))


@cache
def _unrecorded(part: type[Struct]) -> dict[str, Any]:
    return {
        field.name: meta.extra["unrecorded"]
        for field in msgspec.structs.fields(part)
        for meta in getattr(field.type, "__metadata__", ())
        if "unrecorded" in (meta.extra or {})
    }


def revise(document: Mapping[str, Any], changes: Mapping[str, Any]) -> Rules:
    """A preset's or a tournament's rules with a user's changes, refused unless all the parts fit together."""
    rules = compose({**document, **{key: _cleaned(value) for key, value in changes.items()}})
    for key in changes:
        if key not in rules.document:
            parts = f"{rules.sport.name} with {rules.pairing.name} pairing"
            own = [each for each in rules.document if each != "edition" or rules.sport.family == "chess"]
            hint = nearest(key, own) or f" Its settings are {', '.join(own)}."
            raise Refused("unknown_rule", f'"{key}" is not a setting of {parts}.{hint}', f"rules.{key}")
    _check_general(rules)
    rules.sport.check(rules)
    rules.pairing.check(rules)
    for criterion in rules.criteria:
        criterion.check(rules)
    return rules


def criterion_named(code: str, sport: Sport | None = None) -> Criterion:
    for known in CRITERIA:
        if found := known.variant(code):
            return found
    keys = _tiebreaks_of(sport) if sport else [known.key for known in CRITERIA]
    hint = nearest(code, keys) or f" Choose from {', '.join(keys)}."
    raise Refused("unknown_criterion", f'"{code}" is not a tie-break.{hint}', "rules.tiebreaks")


def _pairings_of(sport: Sport) -> list[str]:
    """The pairings worth suggesting: those that fit any sport, and those of its own presets."""
    used = {preset.rules["pairing"] for preset in _presets_of(sport)}
    return [name for name, pairing in PAIRINGS.items() if pairing in COMMON or name in used]


def _tiebreaks_of(sport: Sport) -> list[str]:
    """The tie-breaks worth suggesting: those that fit any sport, and those of its own folder and presets."""
    own = [each for parts in FOLDERS if type(sport) in parts.sports for each in parts.criteria]
    used = {code for preset in _presets_of(sport) for code in preset.rules.get("tiebreaks", ())}
    return [each.key for each in CRITERIA if each in COMMON_CRITERIA or each in own or each.key in used]


def _presets_of(sport: Sport) -> list[Preset]:
    return [preset for parts in FOLDERS for preset in parts.presets if preset.rules["sport"] == sport.name]


def _criteria(general: General, sport: Sport) -> tuple[Criterion, ...]:
    """Play-offs and lots count even when not listed: after the sporting criteria, and before the seed."""
    chosen = [criterion_named(code, sport).under(sport) for code in general.tiebreaks]
    for implied, goes_before in ((LOTS, (SEED,)), (PLAYOFF, (LOTS, SEED))):
        if implied not in chosen:
            chosen.insert(next((i for i, each in enumerate(chosen) if each in goes_before), len(chosen)), implied)
    return (*([SURVIVAL] if general.losses else []), SCORE, *chosen)


def _check_general(rules: Rules) -> None:
    general = rules.general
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
