"""The difference between two JSON documents, as a list of operations.

One result moves a few rows of a table and shifts the rank of hundreds by one. So a list is rebuilt from runs of its
old items, and a whole run of rows has a number added to one field. docs/feed.md describes the operations.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import compress, groupby
from operator import attrgetter, is_not, itemgetter
from typing import Any

from msgspec import NODEFAULT, UNSET, Struct, json
from msgspec.structs import astuple

Path = list[str | int]
Operation = list[Any]

IDENTITIES = ("id", "match", "entrant", "position", "number")
"""Fields that tell which row is which, in order of preference. Any choice is correct; a good one is short."""
_SCALARS = frozenset({str, int, float, bool, type(None)})


def difference(old: Any, new: Any) -> list[Operation]:
    """The operations that turn the JSON of `old` into that of `new`. They share values with `new`.

    The two may hold structs. Parts that are the very same object in both are passed over at no cost.
    """
    return [] if old == new else _change(old, new, [])


def patched(document: Any, operations: list[Operation]) -> Any:
    """The document after the operations. The one given is left as it was, and shares what did not change."""
    for name, path, *arguments in operations:
        document = _edited(document, path, name, arguments)
    return document


def _change(old: Any, new: Any, path: Path) -> list[Operation]:
    if type(new) in _SCALARS:
        return [["set", path, new]]
    old, new = _opened(old, new)
    if isinstance(old, dict) and isinstance(new, dict):
        operations: list[Operation] = [["remove", path, key] for key in old if key not in new]
        for key, value in new.items():
            if key not in old:
                operations.append(["set", [*path, key], value])
            elif (was := old[key]) is not value and was != value:
                operations += _change(was, value, [*path, key])
        return operations
    if isinstance(old, list) and isinstance(new, list) and old and new:
        if len(new) > len(old) and new[: len(old)] == old:
            return [["append", path, new[len(old) :]]]
        if isinstance(new[0], dict | Struct):
            return _change_rows(old, new, path)
    return [["set", path, new]]


def _opened(old: Any, new: Any) -> tuple[Any, Any]:
    """Two values as JSON has them, at least in their outermost level. Of two structs, only the fields that differ."""
    kind: Any = new.__class__
    if kind is old.__class__ and (layout := _layout(kind)):
        names, may_be_omitted = layout
        was, now = astuple(old), astuple(new)
        before, after = {}, {}
        for at in compress(range(len(names)), map(is_not, was, now)):
            if was[at] != now[at]:
                if at in may_be_omitted or was[at] is UNSET or now[at] is UNSET:
                    break
                before[names[at]], after[names[at]] = was[at], now[at]
        else:
            return before, after
    return _as_json(old), _as_json(new)


def _as_json(value: Any) -> Any:
    kind = type(value)
    if kind is list or kind in _SCALARS or (kind is dict and set(map(type, value)) <= {str}):
        return value
    return json.decode(json.encode(value))


@cache
def _layout(kind: Any) -> tuple[tuple[str, ...], frozenset[int]] | None:
    """For a struct whose JSON is an object: its keys, and the places of those that are left out when default."""
    if not issubclass(kind, Struct) or kind.__struct_config__.array_like:
        return None
    names: tuple[str, ...] = kind.__struct_encode_fields__
    defaults = enumerate(kind.__struct_defaults__, len(names) - len(kind.__struct_defaults__))
    omits = kind.__struct_config__.omit_defaults
    return names, frozenset(at for at, default in defaults if omits and default is not NODEFAULT)


def _change_rows(old: list[Any], new: list[Any], path: Path) -> list[Operation]:
    sources = _sources(old, new)
    if sources.count(None) == len(new):
        return [["set", path, new]]
    operations: list[Operation] = []
    if sources != list(range(len(old))):
        operations.append(["arrange", path, list(_pieces(sources, new))])
    steps: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, (source, row) in enumerate(zip(sources, new, strict=True)):
        if source is None or (before := old[source]) is row or before == row:
            continue
        before, row = _opened(before, row)
        if not (isinstance(before, dict) and isinstance(row, dict) and before.keys() == row.keys()):
            operations += _change(before, row, [*path, index])
            continue
        for key, value in row.items():
            if (was := before[key]) == value:
                continue
            if type(was) is int and type(value) is int and abs(was) + abs(value) < 2**53:
                steps[key].append((index, value - was))
            else:
                operations += _change(was, value, [*path, index, key])
    return operations + [["add", path, key, _runs(changes)] for key, changes in steps.items()]


def _sources(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new row, where it was in the old list. No old row is used twice."""
    for field in IDENTITIES:
        name_of: Any = attrgetter(field) if isinstance(new[0], Struct) else itemgetter(field)
        if field not in (new[0].__struct_fields__ if isinstance(new[0], Struct) else new[0]):
            continue
        try:
            places = dict(zip(map(name_of, old), range(len(old)), strict=True))
            if len(places) == len(old):
                return [places.pop(name, None) for name in map(name_of, new)]
        except (AttributeError, KeyError, TypeError):
            continue
    return [index if index < len(old) else None for index in range(len(new))]


def _pieces(sources: list[int | None], new: list[Any]) -> Iterator[Any]:
    """The new list as runs of old rows, `[start, count]`, and new rows, `{"new": row}`."""
    start = 0
    for shift, run in groupby(None if source is None else source - index for index, source in enumerate(sources)):
        count = len(list(run))
        if shift is None:
            yield from ({"new": row} for row in new[start : start + count])
        else:
            yield [start + shift, count]
        start += count


def _runs(changes: list[tuple[int, int]]) -> list[list[int]]:
    """Neighbouring rows that changed by the same amount, as `[start, count, amount]`."""
    runs: list[list[int]] = []
    for index, amount in changes:
        if runs and runs[-1][0] + runs[-1][1] == index and runs[-1][2] == amount:
            runs[-1][1] += 1
        else:
            runs.append([index, 1, amount])
    return runs


def _edited(value: Any, path: Path, name: str, arguments: list[Any]) -> Any:
    if path:
        step, copy = path[0], value.copy()
        copy[step] = _edited(value.get(step) if isinstance(value, dict) else value[step], path[1:], name, arguments)
        return copy
    match name, arguments:
        case "set", [new]:
            return new
        case "remove", [key]:
            return {field: kept for field, kept in value.items() if field != key}
        case "append", [items]:
            return value + items
        case "arrange", [pieces]:
            runs = ([piece["new"]] if isinstance(piece, dict) else value[piece[0] : sum(piece)] for piece in pieces)
            return [row for run in runs for row in run]
        case "add", [key, runs]:
            rows = list(value)
            for start, count, amount in runs:
                rows[start : start + count] = [row | {key: row[key] + amount} for row in rows[start : start + count]]
            return rows
    raise ValueError(f"{name!r} is not a patch operation")
