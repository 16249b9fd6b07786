"""Carries an erasure to the free text that is kept beside the log: the producer's caption, and the names on links."""

from msgspec.structs import replace

from roundbook.domain.commands.traces import Traces
from roundbook.service.access.links import Links
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.views.screens import choices


async def erase_beside_the_log(links: Links, tournament: LoadedTournament, traces: Traces) -> None:
    await links.erase_names(tournament, traces.named_in)

    def about_them(caption: choices.Caption) -> bool:
        return caption.entrant in traces.ids or traces.named_in(caption.title) or traces.named_in(caption.text)

    side_table = tournament.side_table(choices.SIDE_TABLE, choices.Choices)
    for key, chosen in list(side_table.items()):
        if about_them(chosen.caption):
            await side_table.update(key, lambda now: replace(now or choices.Choices(), caption=choices.Caption()))
