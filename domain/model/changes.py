"""What a request changed in one section. An undo asks each later event whether it depends on that."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import SHARED

K = TypeVar("K")

_BESIDE_PLAY = frozenset({*SHARED, "title", "clock", "bookings", "line_ups", "leads_to", "alongside"})


class Change(Struct, frozen=True, kw_only=True):
    positions: range
    """The request's events."""
    restores: bool
    """Whether the request was itself an undo, so that taking it back brings earlier events back."""
    stage: bool = True
    """Whether the section came or went, or its rules, its round, its half or its being finished changed."""
    fields: frozenset[str] = frozenset(Section.__struct_fields__)
    entrants: frozenset[int] = frozenset()
    matches: frozenset[str] = frozenset()
    freed_ids: frozenset[str] = frozenset()

    @property
    def play(self) -> bool:
        """Whether anything changed that a pairing or a ranking may read."""
        return not self.fields <= _BESIDE_PLAY


def change_between(
    before: Section, after: Section, positions: range, restores: bool, entrants: Iterable[int], matches: Iterable[str]
) -> Change:
    """`entrants` and `matches` are those that the events name, whether or not their own records changed."""
    fields = _changed_fields(before, after)
    changed_matches = {
        *matches,
        *_differing(before.matches, after.matches),
    }
    paired_or_not = _seated(before) ^ _seated(after)
    changed_entrants = _differing(dict(before.entrants.items()), dict(after.entrants.items()))
    return Change(
        positions=positions,
        restores=restores,
        stage=_stage(before) != _stage(after),
        fields=frozenset(fields - {"position", "time"}),
        entrants=frozenset({*entrants, *changed_entrants, *(side for _, side in paired_or_not)}),
        matches=frozenset(changed_matches),
        freed_ids=frozenset(before.ids.keys()) - frozenset(after.ids.keys()),
    )


def _changed_fields(before: Section, after: Section) -> set[str]:
    # A persistent map's `!=` is false as soon as one entry is the same in both, so only `==` is used on them.
    same = {name for name in Section.__struct_fields__ if getattr(before, name) == getattr(after, name)}
    if before.earlier and after.earlier and _changed_fields(before.earlier, after.earlier) <= _BESIDE_PLAY:
        same.add("earlier")
    return set(Section.__struct_fields__) - same


def _differing(before: Mapping[K, object], after: Mapping[K, object]) -> set[K]:
    return {key for key in {*before, *after} if before.get(key) != after.get(key)}


def _seated(state: Section) -> set[tuple[str, int]]:
    return {(match.id, side) for played in state.rounds for match in state.matches_of(played) for side in match.sides}


def _stage(state: Section) -> object:
    rounds = [(played.position, played.segment, played.in_break) for played in state.rounds]
    if state.bracket:
        del rounds[1:]  # later rounds begin by themselves, as their first match opens
    return state.rules.document, state.finished, rounds
