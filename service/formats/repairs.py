"""How a reader tells of what it mended, and of what it could not."""

from roundbook.domain.model.refusal import Malformed

MOST_TOLD = 500


class Repairs:
    """What was mended. The same repair on many lines is told once."""

    def __init__(self) -> None:
        self._lines: dict[str, dict[int, None]] = {}

    def add(self, line: int | None, what: str) -> None:
        self._lines.setdefault(what, {}).update({line: None} if line else {})

    def told(self) -> list[str]:
        told = [_where(sorted(lines)) + what for what, lines in self._lines.items()]
        return told if len(told) <= MOST_TOLD else [*told[:MOST_TOLD], f"And {len(told) - MOST_TOLD} more repairs."]


def _where(lines: list[int]) -> str:
    if not lines:
        return ""
    more = f" and {len(lines) - 5} more" if len(lines) > 5 else ""
    return f"Line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{more}: "


def fault(line: int, detail: str) -> Malformed:
    return Malformed("bad_file", f"Line {line}: {detail}")
