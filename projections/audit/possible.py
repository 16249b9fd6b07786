"""Which commands could be given now, so that a menu need not know the rules."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.engine import execute
from roundbook.domain.model.messages import Command, Context
from roundbook.domain.model.refusal import Malformed, Refused
from roundbook.domain.model.tournament import Tournament
from roundbook.projections.audit.past import Past

MOST_COMMANDS = 100


class Verdict(Struct, omit_defaults=True):
    """A command that is not possible has the `code` and `detail` of its refusal, or the code `already_so`."""

    possible: bool
    code: str | None = None
    detail: str | None = None


class Verdicts(Struct):
    verdicts: list[Verdict]


def possible(past: Past, commands: Sequence[Command], context: Context) -> Verdicts:
    """Try each command alone, on the tournament as it is. For officials only."""
    assert past.audience.official
    if len(commands) > MOST_COMMANDS:
        raise Malformed("too_many_commands", f"Ask about at most {MOST_COMMANDS} commands at a time.")
    context = replace(context, log=past.history.recorded)
    return Verdicts([_verdict(past.history.tournament, each, context) for each in commands])


def _verdict(tournament: Tournament, command: Command, context: Context) -> Verdict:
    try:
        outcome = execute(tournament, [command], context)
    except Refused as refusal:
        return Verdict(False, refusal.code, refusal.detail)
    return Verdict(True) if outcome.recorded else Verdict(False, "already_so", "That is so already.")
