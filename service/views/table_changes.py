"""Which events a bridge table's phone must read again for. Nearly all of a hall's events are other tables' lines."""

from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.commands.lines import BoardRecorded
from roundbook.service.views.cache import ViewCache

MOST_PASSED_OVER = 1024
"""The log is read back no further than to a multiple of this, at which every table is told once."""


def head_at_table(cache: ViewCache, table: int) -> int:
    """The position of the latest event that is not a new line in a match that has no bearing on the table.

    A match bears on it if it is played there, or by someone who still owes boards there. Everyone may know how many
    lines a match has, so this gives nothing away.
    """
    start, by_table = cache.once(_latest_lines)
    return by_table.get(table, start)


def _latest_lines(cache: ViewCache) -> tuple[int, dict[int, int]]:
    """The last position before the present run of lines, and the last in that run for each table."""
    state, recorded, position = cache.state, cache.tournament.history.recorded, cache.position
    by_match: dict[str, int] = {}
    while position % MOST_PASSED_OVER and isinstance(event := recorded[position - 1].event, BoardRecorded):
        if recorded[position - 1].section == state.id:
            by_match.setdefault(event.match, position)
        position -= 1
    return position, _by_table(state, by_match) if by_match else {}


def _by_table(state: Section, by_match: dict[str, int]) -> dict[int, int]:
    entered = [state.matches[each] for each in by_match if each in state.matches]
    by_entrant = {side: by_match[match.id] for match in reversed(entered) for side in match.sides}
    by_table: dict[int, int] = {}
    for match in (*entered, *state.open_matches()):
        if last := max([by_entrant.get(side, 0) for side in match.sides]):
            for sitting in match.sittings:
                by_table[sitting.table] = max(last, by_table.get(sitting.table, 0))
    return by_table
