"""The register in memory: looking up, following merges, and searching as someone types."""

import heapq
from collections import defaultdict
from collections.abc import Iterable

from roundbook.domain.model.refusal import Unknown
from roundbook.service.register.records import Record, combined, commonest
from roundbook.service.register.spelling import number_in, share_a_word, spellings, words


class Book:
    """A *player* is a record that has not been merged into another, together with those merged into it."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.records: dict[str, Record] = {}
        self._texts: dict[str, str] = {}
        """The words by which each record is found, each after a space."""
        self._numbered: defaultdict[str, set[str]] = defaultdict(set)
        self._merged: defaultdict[str, set[str]] = defaultdict(set)
        for record in records:
            self.put(record.player, record)

    def put(self, player: str, record: Record | None) -> None:
        if old := self.records.pop(player, None):
            del self._texts[player]
            self._merged[old.merged_into].discard(player)
            for number in old.numbers:
                self._numbered[number].discard(player)
        if record:
            self.records[player] = record
            found_by = [word for each in spellings(record.name) for word in each] + words(" ".join(record.numbers))
            self._texts[player] = " " + " ".join(found_by)
            if record.merged_into:
                self._merged[record.merged_into].add(player)
            for number in record.numbers:
                self._numbered[number].add(player)

    def survivor(self, player: str) -> str | None:
        """The id that stands for this one after all merges, or None if it is not in the register."""
        seen = []
        while (record := self.records.get(player)) and player not in seen:
            seen.append(player)
            player = record.merged_into
        return seen[-1] if seen else None

    def family(self, player: str) -> list[Record]:
        """A record, and then all that were merged into it."""
        ids = [player]
        for each in ids:
            ids += sorted(self._merged.get(each, set()).difference(ids))
        return [record for each in ids if (record := self.records.get(each))]

    def get(self, player: str) -> Record | None:
        survivor = self.survivor(player)
        return combined(self.family(survivor)) if survivor else None

    def require(self, player: str, field: str = "player") -> Record:
        if record := self.get(player):
            return record
        raise Unknown("unknown_player", f'There is no player "{player[:64]}" in the register. Search again.', field)

    def holders(self, member_id: str) -> list[str]:
        """The players who have this as their member id or FIDE id."""
        numbered = tuple(self._numbered.get(number_in(member_id), ()))  # A series is worked out on another thread.
        return sorted({self.survivor(each) or each for each in numbered})

    def resolve(self, player: str, member_id: str = "", name: str = "") -> str | None:
        """Who a tournament's person is: by the id that they point to, or else by their number if the name fits."""
        if survivor := self.survivor(player):
            return survivor
        fitting = [
            holder
            for holder in self.holders(member_id)
            if not name or any(share_a_word(name, each.name) for each in self.family(holder))
        ]
        return fitting[0] if len(fitting) == 1 else None

    def usual_partner(self, record: Record) -> Record | None:
        partners = filter(None, map(self.survivor, record.appearances.values()))
        return self.get(commonest([each for each in partners if each != record.player]) or "")

    def search(self, query: str, limit: int) -> tuple[int, list[Record]]:
        """How many players have a word that begins with each one typed, and the likeliest: those who play most."""
        typed = words(query)
        starts = [f" {word.lstrip('0') or word}" for word in typed]
        found: Iterable[str] = self._texts if typed or not query.strip() else ()
        for start in sorted(starts, key=len, reverse=True):
            found = [player for player in found if start in self._texts[player]]
        players = {(self.survivor(each) or each) if self.records[each].merged_into else each for each in found}
        numbered = self.holders(query)

        def order(player: str) -> tuple[bool, int, str, str]:
            regular = len(self.records[player].appearances) if typed else 0
            return player not in numbered, -regular, self._texts[player], player

        return len(players), [self.require(each) for each in heapq.nsmallest(limit, players, key=order)]
