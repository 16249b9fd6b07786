"""Tags that programs leave out of a record because an earlier record has them, though PBN asks for `#` or `##`."""

from collections import defaultdict

from roundbook.service.formats.bridge.pbn.records import Record, Tag
from roundbook.service.formats.bridge.report import Report

_OF_THE_BOARD = ("board", "deal", "dealer", "vulnerable", "round", "session", "section")
_TEAMS = ("hometeam", "visitteam", "awayteam", "teamid_home", "teamid_away")
_OF_THE_TABLE = ("north", "table", "contract", "result", "score")


def fill_in(records: list[Record], report: Report) -> None:
    """A result without a `Board` is another table's on the board before. One without teams is of the same match."""
    boards: dict[object, list[Record]] = defaultdict(list)
    before = Record()
    for record in records:
        given, earlier = record.values(), before.values()
        if not given.keys().isdisjoint(("contract", "score")) and "scoretable" not in given:
            same_cards = given.get("deal") in (None, earlier.get("deal"))
            if "board" not in given and "board" in earlier and same_cards:
                _copy(_OF_THE_BOARD, before, record)
                report.repairs.add(
                    record.at, "A result has no Board, and was read as another table's on the one before."
                )
            if report.teams and given.keys().isdisjoint(_TEAMS):
                _copy(_TEAMS, before, record)
            cells = record.values()
            match = frozenset(cells[name] for name in _TEAMS if name in cells)
            boards[match, *map(cells.get, ("board", "round", "session"))].append(record)
        before = record if "board" in record.tags else before
    for tables in boards.values() if report.teams else ():
        if len(tables) == 2 and _lacks_its_room(*tables):
            closed = tables[0].values().get("room", "").lower().startswith("c")
            tables[1].tags["room"] = Tag(tables[1].at, "Open" if closed else "Closed")
            report.repairs.add(tables[1].at, "A board's second result has no Room, and was read as the other room's.")


def _copy(names: tuple[str, ...], source: Record, record: Record) -> None:
    given = record.values()
    record.tags.update({name: source.tags[name] for name in names if name in source.tags and name not in given})


def _lacks_its_room(first: Record, second: Record) -> bool:
    """Whether both records would seat the home team alike, and not because the file gives one of them twice."""
    one, other = first.values(), second.values()
    if "room" in other or any(one.get(name) != other.get(name) for name in _TEAMS):
        return False
    copied = first.tags.get("board") is second.tags.get("board")
    return copied or any(one.get(name) != other.get(name) for name in _OF_THE_TABLE)
