"""Rank and explain a tournament's file from Python, with no service. The names in `__all__` are public."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, get_args

from roundbook.domain.model.refusal import Malformed, Refused
from roundbook.projections import standings
from roundbook.projections.audit import why
from roundbook.projections.audit.past import Past, known_round, position_of
from roundbook.projections.audit.why import Why
from roundbook.projections.standings import Standings
from roundbook.service.formats.base import Hints
from roundbook.service.formats.registry import MAX_BYTES
from roundbook.service.runtime.opening import Opened, open_file

__all__ = ["Refused", "Standings", "TournamentFile", "Why"]

Known = Literal["now", "then"]


class TournamentFile:
    """A TRF, USEBIO, PBN or archive file, given by its path or as its bytes. Raises `Refused` if it is none.

    `rules` overrides settings, as in `{"edition": 2024}`. `encoding` is for a file whose names come out wrong.
    `section` chooses one of an archive's `sections`; by default, the first.
    """

    def __init__(
        self,
        source: str | os.PathLike[str] | bytes,
        *,
        rules: Mapping[str, Any] | None = None,
        encoding: str | None = None,
        section: str | None = None,
    ) -> None:
        if isinstance(source, bytes):
            stem, content = Hints.name, source
        else:
            with Path(source).open("rb") as file:
                stem, content = Path(source).stem[:200], file.read(MAX_BYTES + 1)
        self._opened = open_file(content, Hints(stem, encoding, dict(rules or {}))).of(section)
        self._past = Past(self._opened.history, trying=self._opened.rules)

    @property
    def name(self) -> str:
        return self._past.present.name

    @property
    def sections(self) -> list[str]:
        """The ids of the file's sections."""
        return list(self._opened.history.tournament.sections)

    @property
    def repairs(self) -> list[str]:
        """What had to be mended or assumed to read the file."""
        return list(self._opened.repairs)

    def standings(
        self,
        *,
        after_round: int | None = None,
        at: int | str | None = None,
        known: Known = "now",
        category: str | None = None,
        tiebreaks: Sequence[str] | None = None,
    ) -> Standings:
        """The table, with the fields of the route's answer. `at` is a position or a time."""
        position, rounds = point_in(self._opened, after_round, at, known)
        return standings.standings(self._past.state(position), rounds, category=category, tiebreaks=tiebreaks)

    def why(
        self,
        a: str | int,
        b: str | int | None = None,
        *,
        after_round: int | None = None,
        at: int | str | None = None,
        known: Known = "now",
        tiebreaks: Sequence[str] | None = None,
    ) -> Why:
        """Why the entrants with these ids stand as they do. `b` defaults to the neighbour of `a`."""
        position, rounds = point_in(self._opened, after_round, at, known)
        other = None if b is None else str(b)
        return why.why(self._past, str(a), other, at=position, after_round=rounds, tiebreaks=tiebreaks)


def point_in(opened: Opened, after_round: int | None, at: int | str | None, known: str) -> tuple[int, int | None]:
    """The position and the rounds that a question counts. Unasked, a last round with no results yet is left out."""
    if known not in get_args(Known):
        raise Malformed("bad_parameter", f'`known` is "now" or "then", not "{known}".', "known")
    position = position_of(opened.history, at, known_round(known, after_round, at))
    unasked = after_round is None and at is None
    return position, opened.imported.after_round if opened.imported and unasked else after_round
