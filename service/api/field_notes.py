"""Carry the docstrings of a Struct's fields into its JSON Schema. Python drops them, so the source is read."""

import ast
import inspect
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from types import ModuleType
from typing import Any

import msgspec


def add_field_notes(components: dict[str, Any], shapes: Iterable[Any]) -> None:
    """Describe each field that has a docstring and no description."""
    structs: dict[type, msgspec.inspect.StructType] = {}
    _gather(msgspec.inspect.multi_type_info(list(shapes)), structs)
    by_outline = {
        (
            cls.__name__,
            frozenset([*(field.encode_name for field in kind.fields), *filter(None, [kind.tag_field])]),
        ): kind
        for cls, kind in structs.items()
    }
    for component in components.values():
        properties = component.get("properties", {})
        if kind := by_outline.get((component.get("title"), frozenset(properties))):
            notes = {name: note for base in reversed(kind.cls.__mro__) for name, note in _notes_of(base).items()}
            for field in kind.fields:
                if field.name in notes:
                    properties[field.encode_name].setdefault("description", notes[field.name])


def _gather(part: object, found: dict[type, msgspec.inspect.StructType]) -> None:
    if isinstance(part, msgspec.inspect.StructType):
        if part.cls in found:
            return
        found[part.cls] = part
    if isinstance(part, msgspec.Struct):
        part = msgspec.structs.astuple(part)
    if isinstance(part, tuple):
        for each in part:
            _gather(each, found)


def _notes_of(cls: type) -> dict[str, str]:
    module = inspect.getmodule(cls)
    return _notes_in(module).get(cls.__name__, {}) if module and module.__name__.startswith("roundbook.") else {}


@cache
def _notes_in(module: ModuleType) -> dict[str, dict[str, str]]:
    classes = (node for node in ast.parse(inspect.getsource(module)).body if isinstance(node, ast.ClassDef))
    return {
        cls.name: {
            ast.unparse(field.target): " ".join(str(note.value.value).split()).replace("`None`", "null")
            for field, note in pairwise(cls.body)
            if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr) and isinstance(note.value, ast.Constant)
        }
        for cls in classes
    }
