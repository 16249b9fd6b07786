"""A section's matches by id, stored round by round, so that two states share every round that an event left alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from rpds import HashTrieMap

from roundbook.domain.model.matches import Match, Round


class RoundMatches:
    """One round's matches, cancelled ones too. They stay in a plain dictionary until one of them changes."""

    __slots__ = ("_listed", "by_id")

    def __init__(self, by_id: Mapping[str, Match]) -> None:
        self.by_id = by_id
        self._listed: tuple[tuple[str, ...], tuple[Match, ...]] = (), ()

    def listed(self, ids: tuple[str, ...]) -> tuple[Match, ...]:
        """The matches with these ids. Asking again gives the very same tuple."""
        known = self._listed
        if known[0] is not ids:
            known = self._listed = ids, tuple(map(self.by_id.__getitem__, ids))
        return known[1]

    def update(self, changed: Mapping[str, Match]) -> RoundMatches:
        if 2 * len(changed) >= len(self.by_id):
            return RoundMatches({**dict(self.by_id.items()), **changed})
        return RoundMatches(HashTrieMap.convert(self.by_id).update(changed))


_NONE = RoundMatches({})


class MatchMap(Mapping[str, Match]):
    """Immutable. A match's id starts with the number of its round and a full stop, which is how it is found."""

    __slots__ = ("_rounds",)

    def __init__(self, rounds: dict[str, RoundMatches] | None = None) -> None:
        self._rounds = rounds or {}

    @staticmethod
    def of(matches: Iterable[Match]) -> MatchMap:
        return MatchMap().update(matches)

    def __getitem__(self, match_id: str) -> Match:
        return self._rounds.get(match_id.partition(".")[0], _NONE).by_id[match_id]

    def get(self, match_id: str, default: Any = None) -> Match | None:  # type: ignore[override]
        return self._rounds.get(match_id.partition(".")[0], _NONE).by_id.get(match_id, default)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(each.by_id for each in self._rounds.values())

    def __len__(self) -> int:
        return sum(len(each.by_id) for each in self._rounds.values())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MatchMap) or self._rounds.keys() != other._rounds.keys():
            return False
        both = ((own.by_id, other._rounds[key].by_id) for key, own in self._rounds.items())
        return all(one is two or dict(one.items()) == dict(two.items()) for one, two in both)

    def __hash__(self) -> int:
        """Struct fields may have a default only if it can be hashed."""
        return len(self)

    def __repr__(self) -> str:
        return f"MatchMap.of({list(self.values())})"

    def values(self) -> Iterator[Match]:  # type: ignore[override]
        return chain.from_iterable(each.by_id.values() for each in self._rounds.values())

    def of_round(self, number: int) -> RoundMatches:
        return self._rounds.get(str(number), _NONE)

    def after_round(self, number: int) -> list[RoundMatches]:
        return [own for key, own in self._rounds.items() if int(key) > number]

    def listed(self, played: Round) -> tuple[Match, ...]:
        """The matches that a round lists, in its order."""
        return self.of_round(played.number).listed(played.matches)

    def insert(self, match: Match) -> MatchMap:
        key = str(match.round)
        by_id = HashTrieMap.convert(self._rounds.get(key, _NONE).by_id).insert(match.id, match)
        return MatchMap({**self._rounds, key: RoundMatches(by_id)})

    def update(self, matches: Iterable[Match]) -> MatchMap:
        by_round: dict[int, dict[str, Match]] = {}
        for match in matches:
            if match.round not in by_round:
                by_round[match.round] = {}
            by_round[match.round][match.id] = match
        return self.with_rounds({number: self.of_round(number).update(own) for number, own in by_round.items()})

    def with_rounds(self, rounds: Mapping[int, RoundMatches]) -> MatchMap:
        """The very same map, if it has these already."""
        new = {str(number): own for number, own in rounds.items() if own is not self.of_round(number)}
        return MatchMap(self._rounds | new) if new else self
