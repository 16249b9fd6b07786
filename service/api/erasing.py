"""A request that erases someone, which goes on from its tournament to the register and to every other."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from roundbook.domain.commands.erasure import Erase
from roundbook.domain.engine import execute
from roundbook.domain.model.messages import Command, Role
from roundbook.domain.model.persons import parts_in
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.squad import Player
from roundbook.domain.model.tournament import Tournament
from roundbook.service.access import programmes
from roundbook.service.api.context import RequestContext
from roundbook.service.register.holdings import erase_everywhere
from roundbook.service.runtime.side_tables import SideTable
from roundbook.service.runtime.submission import Ack, Environment, context_for
from roundbook.service.views.screens import logos
from roundbook.service.wall_clock import server_time

SIDE_TABLE = "erasing"
"""The register's id for each player who is being erased. The log loses it, and a retry after a crash needs it."""


async def submit_erasure(ctx: RequestContext, commands: Sequence[Command]) -> Ack:
    """Someone who came from the register is erased there too, and in every tournament, if the caller's link reaches."""
    tournament = ctx.tournament
    under_way = tournament.side_table(SIDE_TABLE, str)
    screens = ctx.service.tournaments.side_table(programmes.SIDE_TABLE, programmes.Programme)
    pictures = tournament.side_table(logos.SIDE_TABLE, logos.Logo)
    await tournament.refresh()
    screens_before, had_logo = dict(screens.items()), pictures.get(logos.KEY)
    for key, player in _registered_who_go(ctx, commands).items():
        await under_way.put(key, player)

    ack = await ctx.submit(commands)

    warnings = [*ack.warnings, *await _go_on(ctx, under_way)]
    warnings += [
        f"A screen was named after them, and is now {name}. Open its new address on the television."
        for name, programme in screens.items()
        if name not in screens_before and programme.topics(tournament.id)
    ]
    if had_logo and not pictures.get(logos.KEY):
        warnings.append("The logo held their name, and was removed. Add another.")
    return replace(ack, warnings=tuple(dict.fromkeys(warnings)))


def _players(tournament: Tournament) -> dict[str, Player]:
    parts = parts_in(tournament.sections.values())
    return {f"{part.entrant.entered_at} {part.index}": part.player for part in parts if not part.entrant.removed}


def _registered_who_go(ctx: RequestContext, commands: Sequence[Command]) -> dict[str, str]:
    """Try the erasures, and give the register's id for each player whom they reach."""
    history = ctx.tournament.history
    before, erasures = _players(history.tournament), [each for each in commands if isinstance(each, Erase)]
    with suppress(Refused):  # Submitting them gives the same refusal, or the answer to an earlier try.
        context = context_for(ctx.caller, server_time(), 0, Environment().limits, log=history.recorded)
        after = _players(execute(history.tournament, erasures, context).tournament)
        return {key: was.player_id for key, was in before.items() if was.player_id and after.get(key, was).erased}
    return {}


async def _go_on(ctx: RequestContext, under_way: SideTable[str]) -> list[str]:
    """Erase elsewhere those whom this tournament has erased. Returns what is left to do."""
    service, players, left = ctx.service, _players(ctx.tournament.history.tournament), []
    for key, player in under_way.items():
        if not (key in players and players[key].erased):
            continue
        if (await service.register.knowing(player)).get(player) is not None:
            if service.access.caller(ctx.caller.actor, None).may_act_as(Role.ORGANISER):
                left += (await erase_everywhere(service.register, service.tournaments, player, ctx.caller)).left
            else:
                left.append(
                    "They stay in the register and in other tournaments. "
                    "Ask the service's organiser to erase them there."
                )
        await under_way.remove(key)
    return left
