"""The guard that keeps two directors from overwriting each other unseen."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta, json

from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.words import nearest

Replaces = Annotated[
    dict[str, Any],
    Meta(max_length=200, description="A guard: each field as the sender saw it. Refused if one has changed since."),
]


def check_unchanged(
    replaces: Mapping[str, Any] | None,
    now: Mapping[str, Any],
    wanted: Mapping[str, Any],
    title: Callable[[str], str] = lambda key: key.replace("_", " "),
) -> None:
    """Refuse an edit if a field is no longer as its sender saw it, unless it already is as they want it."""
    seen = replaces or {}
    if unknown := next((key for key in seen if key not in now and key not in wanted), None):
        detail = f'`replaces` names "{unknown}", which is not a field here.{nearest(unknown, now) or " Leave it out."}'
        raise Refused("unknown_field", detail, "replaces")
    changed = [
        key for key, was in seen.items() if _plain(now.get(key)) not in (_plain(was), _plain(wanted.get(key, was)))
    ]
    if changed:
        values = "; ".join(f"{title(key)} is now {_shown(_plain(now.get(key)))}" for key in changed)
        raise Conflict("changed_meanwhile", f"Someone else has changed this meanwhile: {values}.", changed[0])


def _plain(value: Any) -> Any:
    """The value as JSON has it, with all the ways of saying nothing made one."""
    return _without_blanks(json.decode(json.encode(value)))


def _without_blanks(value: Any, depth: int = 0) -> Any:
    if isinstance(value, dict) and depth < 5:
        value = {key: kept for key, each in value.items() if (kept := _without_blanks(each, depth + 1)) is not None}
    elif isinstance(value, list) and depth < 5:
        value = [_without_blanks(each, depth + 1) for each in value]
    return None if value in ("", [], {}) else value


def _shown(value: Any) -> str:
    return "empty" if value is None else f"“{told(value)}”"


def told(value: Any) -> str:
    """A setting's value in words."""
    if isinstance(value, list):
        return ", ".join(map(told, value[:20])) + ", …" * (len(value) > 20) or "none"
    if isinstance(value, dict):
        return f"({', '.join(f'{told(key)} {told(each)}' for key, each in value.items())})"
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).replace("_", " ")
