"""Turn a decoder's complaint about a body into words that name the field and what it should have been."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from roundbook.domain.catalog import FOLDERS, name_of
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.words import nearest
from roundbook.service.api.problems import plainly

_OF_ONE_SPORT = frozenset(name_of(command) for parts in FOLDERS for command in parts.commands)
_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")
_ABOUT_A_FIELD = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)


def explain(complaint: str, shape: Any, body: bytes) -> Malformed:
    """`complaint` is msgspec's, as in "Expected `int`, got `str` - at `$.rating`"."""
    cause, _, place = complaint.rpartition(" - at `$") if " - at `$" in complaint else (complaint, "", "")
    path = place.rstrip("`").lstrip(".")
    wanted, described = _expected_at(place, shape, body)

    if found := _ABOUT_A_FIELD.fullmatch(cause):
        name = found[2][:80]
        field = f"{path}.{name}".lstrip(".")
        known = [each.encode_name for kind in wanted if isinstance(kind, inspect.StructType) for each in kind.fields]
        if found[1] == "missing required":
            return Malformed("missing_field", f"`{field}` is missing. Add it.", field)
        hint = nearest(name, known) or (f" The fields are {', '.join(known)}." if known else " Leave it out.")
        return Malformed("unknown_field", f"`{field}` is not a field here.{hint}", field)

    subject = f"`{path}`" if path else "The body"
    choices = [str(value) for kind in wanted if isinstance(kind, inspect.LiteralType) for value in kind.values]
    choices += [str(member.value) for kind in wanted if isinstance(kind, inspect.EnumType) for member in kind.cls]
    if choices and (invalid := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", cause, re.DOTALL)):
        given = invalid[1][:80]
        code = "unknown_type" if path == "type" else "bad_field"
        common = [each for each in choices if each and each not in _OF_ONE_SPORT]
        more = ", or one of your sport's own" if _OF_ONE_SPORT.intersection(choices) else ""
        hint = nearest(given, choices) or f" Choose from {', '.join(common)}{more}."
        return Malformed(code, f'{subject} cannot be "{given}".{hint}', path or None)
    if "matching regex" in cause and described:
        return Malformed("bad_field", f"{subject} is not in the right form. {described}", path or None)
    return Malformed("bad_field", f"{subject} is not valid: {plainly(cause)}.", path or None)


def _expected_at(place: str, shape: Any, body: bytes) -> tuple[list[inspect.Type], str]:
    """The types that are allowed at a place in the body, and their description. The body's tags choose in a union."""
    value = None
    with suppress(msgspec.ValidationError):  # a number too large for any type
        value = msgspec.json.decode(body)
    kinds, described = _alternatives(_type_info(shape))
    for name, index in _STEP.findall(place):
        tagged = [kind for kind in kinds if isinstance(kind, inspect.StructType) and kind.tag_field == name]
        if tagged:
            return [inspect.LiteralType(tuple(str(kind.tag) for kind in tagged))], ""
        inner = [each for kind in _chosen(kinds, value) for each in _inside(kind, name)]
        kinds, described = _alternatives(inner[0]) if inner else ([], "")
        try:
            value = value[name or int(index)]  # type: ignore[index]
        except (LookupError, TypeError, ValueError):
            value = None
    return _chosen(kinds, value), described


@cache
def _type_info(shape: Any) -> inspect.Type:
    return inspect.type_info(shape)


def _alternatives(kind: inspect.Type) -> tuple[list[inspect.Type], str]:
    if isinstance(kind, inspect.Metadata):
        kinds, described = _alternatives(kind.type)
        return kinds, described or (kind.extra_json_schema or {}).get("description", "")
    if isinstance(kind, inspect.UnionType):
        parts = [_alternatives(each) for each in kind.types]
        return [each for kinds, _ in parts for each in kinds], next((text for _, text in parts if text), "")
    return [kind], ""


def _chosen(kinds: list[inspect.Type], value: Any) -> list[inspect.Type]:
    given = value if isinstance(value, dict) else {}
    return [
        kind
        for kind in kinds
        if not isinstance(kind, inspect.StructType) or given.get(kind.tag_field, kind.tag) == kind.tag
    ]


def _inside(kind: inspect.Type, name: str) -> list[inspect.Type]:
    if isinstance(kind, inspect.StructType):
        return [field.type for field in kind.fields if field.encode_name == name]
    inner = getattr(kind, "item_type", None) or getattr(kind, "value_type", None)
    return [inner] if inner else []
