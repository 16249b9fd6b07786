"""roundbook's own file of several sessions as a new tournament, with a section for each."""

from msgspec.structs import replace

from roundbook.domain import engine
from roundbook.domain.commands.entries import Enter, SeedField
from roundbook.domain.commands.qualifying import Qualify
from roundbook.domain.commands.sections import AddSection, EditSection
from roundbook.domain.history import History
from roundbook.domain.model.messages import Command, Context
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.service.formats.base import Hints, Imported
from roundbook.service.formats.bridge.importing import as_new
from roundbook.service.formats.bridge.report import Report


def build(report: Report, hints: Hints) -> Imported:
    """Each session is read as a file of its own, and then played again as a section that follows the one before."""
    own = [as_new.build(each, hints).imported for _, each in report.sessions]
    history = History(engine.found(own[0].new, hints.context).recorded)
    steps: list[list[Command]] = []
    repairs, before = report.repairs.told(), ""

    def play(section: str, commands: list[Command]) -> None:
        steps.append([replace(each, section=section) for each in commands])
        outcome = engine.execute(history.tournament, steps[-1], hints.context)
        history.extend(outcome.recorded, outcome.tournament)

    for (notes, _), imported in zip(report.sessions, own, strict=True):
        section, new = notes.section if before else FIRST_SECTION, imported.new
        source = replace(notes.source, section=before) if before and notes.source else None
        play(section, [AddSection(notes.name, new.preset, new.rules, source) if before else EditSection(notes.name)])
        for at, step in enumerate(imported.steps):
            play(section, step)
            if not at and source and _qualifies_as_it_did(history, section, hints.context):
                entered = tuple(each.entrant for each in step if isinstance(each, Enter) and each.entrant)
                play(section, [Qualify(force=True), SeedField(order=entered)])
        repairs += [f"{notes.name}: {each}" for each in imported.repairs]
        before = section
    return Imported(own[0].new, steps, repairs, history=history)


def _qualifies_as_it_did(history: History, section: str, context: Context) -> bool:
    """Whether `qualify` would bring in nobody new. If it would, as after a correction, pairs are known by their ids."""
    try:
        after = engine.execute(history.tournament, [Qualify(force=True, section=section)], context).tournament
    except Refused:
        return False
    return after.sections[section].last_number == history.tournament.sections[section].last_number
