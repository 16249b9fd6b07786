"""Reads a tournament's file of any format into a history, without a running service."""

import dataclasses
from collections import Counter
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from roundbook.domain import engine
from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.history import History
from roundbook.domain.model.messages import Context
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.domain.ranking.ranker import Ranking
from roundbook.service.formats.base import NOBODY, Hints, Imported, Reader, within_bounds
from roundbook.service.formats.registry import reader_for
from roundbook.service.store import archive

ARCHIVE = Reader("archive", "its own archives", archive.recognises, history=lambda data: archive.read(data).history)
"""An archive holds a sealed log, so it gives its history without any commands."""


@dataclass(frozen=True)
class Opened:
    """A file that has been read, and played through the rules."""

    format: str
    history: History
    imported: Imported | None
    """`None` for a file that holds a log, and so needed no commands."""
    rules: dict[str, Any]

    @property
    def repairs(self) -> list[str]:
        return self.imported.repairs if self.imported else []

    def of(self, section: str | None) -> "Opened":
        """The same file, from the side of a section that the user named."""
        return dataclasses.replace(self, history=self.history.of(section))

    def state(self, at: int | None = None) -> Section:
        """The state at a position, by default the last, under the settings that the user gave."""
        state = self.history.state if at is None else self.history.state_at(at)
        return replace(state, rules=RULEBOOK.revise(state.rules.document, self.rules)) if self.rules else state


def open_file(data: bytes, hints: Hints | None = None, context: Context = NOBODY) -> Opened:
    """Read a file of any format. If any of it is refused, all of it is."""
    hints = hints or Hints()
    reader = reader_for(data, hints.encoding, [ARCHIVE])
    if reader.history:
        return Opened(reader.name, reader.history(data), None, hints.rules)
    assert reader.read
    imported = reader.read(data, dataclasses.replace(hints, context=context))
    new = replace(imported.new, rules=imported.new.rules | hints.rules, private=hints.private)
    if new != imported.new:
        imported = dataclasses.replace(imported, new=new, history=None)
    history = imported.history or played(imported, context)
    imported = _with_optional(imported, history, context)
    differences = _other_scores(imported, history.state) + _other_ranks(imported, history.state)
    imported = dataclasses.replace(imported, repairs=imported.repairs + differences)
    return Opened(reader.name, history, imported, {})


def _with_optional(imported: Imported, history: History, context: Context) -> Imported:
    """Extend the history by each optional command that the rules allow, and make those commands ordinary steps."""
    steps, repairs = list(imported.steps), list(imported.repairs)
    for command in imported.optional:
        try:
            outcome = engine.execute(history.tournament, [within_bounds(command)], context)
        except Refused as refusal:
            repairs.append(f"The file's `{command.__struct_config__.tag}` was left out. {refusal.detail}")
        else:
            history.extend(outcome.recorded, outcome.tournament)
            steps.append([command])
    return dataclasses.replace(imported, steps=steps, repairs=repairs, optional=[])


def _other_scores(imported: Imported, state: Section) -> list[str]:
    if not any(imported.scores.values()):
        return []
    tables = [state.rules.sport.score(state, n).cards for n in (imported.after_round, len(state.rounds)) if n]
    differing = [
        f"{each.person.name} ({shown(stated)} in the file, {shown(tables[-1][each.number].score)} here)"
        for each in (state.roster() if tables else ())
        if (stated := imported.scores.get(each.person.id)) is not None
        if all(stated != cards[each.number].score for cards in tables)
    ]
    return [f"The file's own scores differ for {listed(differing, 3)}. The results stand."] if differing else []


def _other_ranks(imported: Imported, state: Section) -> list[str]:
    """Report where the file's ranks differ from ours. A file may give those who share a place consecutive numbers."""
    if not imported.ranks or not state.rounds:
        return []
    differing: list[str] = []
    for after_round in dict.fromkeys([None, imported.after_round]):
        places = Ranking(state, after_round).places
        sharing = Counter(place.rank for place in places)
        differing = [
            f"{state.name_of(place.entrant)} ({stated} in the file, {place.rank} here)"
            for place in places
            if place.rank and (stated := imported.ranks.get(state.id_of(place.entrant)))
            if not place.rank <= stated < place.rank + sharing[place.rank]
        ]
        if not differing:
            return []
    return [f"The file's own ranks differ for {listed(differing, 3)}. Check the tie-breaks and their edition."]


def played(imported: Imported, context: Context) -> History:
    """Decide an import's commands, each as a request of its own, and return the history."""
    founded = engine.found(within_bounds(imported.new), context)
    commands = [within_bounds(command) for step in imported.steps for command in step]
    try:
        outcome = engine.execute(founded.tournament, commands, context, separately=True)
    except Refused as refusal:
        raise Refused(refusal.code, f"The file cannot be imported. {refusal.detail}") from None
    return History([*founded.recorded, *outcome.recorded], outcome.tournament)
