"""The presets, and the parts that rules are made of, described well enough to build a form from."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import FromPath
from msgspec import Meta, Struct, json
from msgspec.structs import asdict

from roundbook.domain.catalog import PAIRINGS, PRESETS, RULEBOOK
from roundbook.domain.model.criterion import Criterion
from roundbook.domain.model.general import General
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.rules import Preset, Rules
from roundbook.domain.model.section import Section
from roundbook.domain.model.sport import Sport
from roundbook.service.api.context import ThisRequest
from roundbook.service.views.core import Projected


class PresetEntry(Struct, kw_only=True):
    name: str
    title: str
    description: str
    sport: str
    sport_title: str
    kind: Annotated[str, Meta(description="The kind of event: a heading among the presets of one sport.")]
    family: Annotated[str, Meta(description="Sports of one family share their forms.")]
    rules: Annotated[dict[str, Any], Meta(description="Every setting, defaults included.")]


class PresetList(Struct):
    presets: list[PresetEntry]


class Choice(Struct):
    name: str
    title: str
    description: str = ""


class RulesForm(Struct, kw_only=True):
    """A rule set in full, with all that may be changed in it."""

    rules: dict[str, Any]
    schema: Annotated[
        dict[str, Any], Meta(description="A JSON Schema of the settings. `x-part` is general, sport or pairing.")
    ]
    pairings: Annotated[list[Choice], Meta(description="The values of `pairing` that fit these rules.")]
    tiebreaks: Annotated[list[Choice], Meta(description="The tie-breaks that suit the sport and fit these rules.")]


class PresetForm(RulesForm, kw_only=True):
    name: str
    title: str
    description: str


class Trial(Struct, forbid_unknown_fields=True):
    rules: Annotated[dict[str, Any], Meta(description="Overrides the preset.")] = {}


def _entry(preset: Preset) -> PresetEntry:
    rules = RULEBOOK.compose(preset.rules)
    return PresetEntry(
        name=preset.name,
        title=preset.title,
        description=preset.description,
        sport=rules.sport.name,
        sport_title=rules.sport.title,
        kind=preset.kind or _kind(rules),
        family=rules.sport.family,
        rules=rules.document,
    )


def _kind(rules: Rules) -> str:
    if rules.sport.family == "bridge":
        return "Pairs" if rules.sport.name == "bridge_pairs" else "Teams"
    if rules.general.losses:
        return "Losers go out"
    return "Everyone plays every round" if rules.pairing.needs_results else "All play all"


@cache
def _schema(sport: type[Sport], pairing: type[Struct], *extra: type[Struct]) -> dict[str, Any]:
    parts = [("general", General), ("sport", sport), ("pairing", pairing), *(("general", each) for each in extra)]
    references, definitions = json.schema_components([kind for _, kind in parts])
    settings: dict[str, Any] = {}
    for (part, _), reference in zip(parts, references, strict=True):
        own = definitions.pop(reference["$ref"].rpartition("/")[2])
        settings |= {name: about | {"x-part": part} for name, about in own["properties"].items()}
    if sport.family == "bridge":
        # A board counts at once, so every other value would be refused.
        settings["confirmation"]["enum"] = ["none"]
    for name in sport.format_settings:
        settings[name]["x-format"] = True
    return {"type": "object", "properties": settings, "$defs": definitions}


def _allowed(check: Callable[..., object], *arguments: Any) -> bool:
    try:
        check(*arguments)
    except Refused:
        return False
    return True


def _described(criterion: Criterion, rules: Rules) -> str:
    """A tie-break's description, with what these rules leave out of it."""
    cut = rules.general.buchholz_cut if criterion.key == "buchholz" else 0
    if not cut:
        return str(criterion.description)
    return f"The opponents' scores, added up without the lowest{f' {cut}' if cut > 1 else ''}."


def _form(rules: Rules) -> RulesForm:
    offered = {*RULEBOOK.pairings_for(rules.sport), rules.pairing.name}
    pairings = [
        each
        for each in PAIRINGS.values()
        if each.name in offered and _allowed(RULEBOOK.revise, rules.document, {"pairing": each.name})
    ]
    criteria = [each for each in RULEBOOK.criteria_for(rules) if _allowed(each.check, rules)]
    return RulesForm(
        rules=rules.document,
        schema=_schema(type(rules.sport), type(rules.pairing), *map(type, rules.extra)),
        pairings=[Choice(each.name, each.title) for each in pairings],
        tiebreaks=[Choice(each.key, str(each.title), _described(each, rules)) for each in criteria],
    )


def _form_in_force(state: Section) -> RulesForm:
    return _form(state.rules)


def _preset_form(name: str, changes: dict[str, Any]) -> PresetForm:
    try:
        preset = RULEBOOK.preset_named(name)
    except Refused as refusal:
        raise Unknown(refusal.code, refusal.detail) from None
    form = _form(RULEBOOK.revise(preset.rules, changes))
    return PresetForm(name=preset.name, title=preset.title, description=preset.description, **asdict(form))


@cache
def _listed() -> bytes:
    return json.encode(PresetList([_entry(preset) for preset in PRESETS.values()]))


@get("/presets", answer=PresetList)
async def list_presets(ctx: ThisRequest) -> Response[bytes]:
    """List the presets."""
    return ctx.cached(_listed())


@get("/presets/{preset:str}", answer=PresetForm)
async def describe_preset(ctx: ThisRequest, preset: FromPath[str]) -> Response[bytes]:
    """Describe a preset, and each setting that may be changed in it."""
    return ctx.cached(json.encode(_preset_form(preset, {})))


@post("/presets/{preset:str}/trial", role=None, status_code=200, body=Trial)
async def try_rules(ctx: ThisRequest, preset: FromPath[str]) -> PresetForm:
    """Check a preset with changes, and describe the outcome. Nothing is written."""
    return _preset_form(preset, (await ctx.body(Trial)).rules)


@get("/tournaments/{t:str}/rules", answer=RulesForm)
async def describe_rules(ctx: ThisRequest) -> Response[bytes]:
    """Describe a tournament's rules, and each setting that `change_rules` may change."""
    return ctx.page(ctx.view_cache().page(Projected(_form_in_force)))
