"""What a reader concludes where a TRF has no record. The writer notes wherever the conclusion would be wrong."""

from roundbook.service.formats.trf.notes import Status
from roundbook.service.formats.trf.report import Player, Report


def last_round_present(player: Player) -> int:
    """The last round in which the player has a game, or a bye that is worth something."""
    rounds = (n for n, cell in enumerate(player.cells, 1) if cell.opponent or cell.result not in ("", "Z"))
    return max(rounds, default=0)


def absent_to_the_end(player: Player, rounds: int) -> bool:
    here = last_round_present(player)
    return here < rounds and all(player.cell(n).result == "Z" for n in range(here + 1, rounds + 1))


def withdrawn_after(report: Report, player: Player, paired: int, round_robin: bool) -> int | None:
    """In a Swiss, a withdrawal shows as absence to the end, or from more than the latest of the `paired` rounds."""
    here = last_round_present(player)
    lately = here < paired - 1 or (here < paired and not player.cell(paired).written)
    gone = lately or absent_to_the_end(player, report.rounds or 0)
    return here if gone and here <= paired and not round_robin else None


def status_without_result(number: int, paired: int, round_robin: bool) -> Status:
    """A Swiss cannot have gone on past a game without a result, unless that game was postponed."""
    return "postponed" if number < paired and not round_robin else "pending"
