"""Carries an erasure to the free text that is kept beside the log: the producer's caption, and the names on links."""

from msgspec.structs import replace

from roundbook.domain.audit.erasure import Traces
from roundbook.service.access.links import Links
from roundbook.service.log.tournament import Tournament
from roundbook.service.screens import choices


async def erase_beside_the_log(links: Links, tournament: Tournament, traces: Traces) -> None:
    await links.erase_names(tournament, traces.named_in)

    def about_them(caption: choices.Caption) -> bool:
        return caption.entrant in traces.ids or traces.named_in(caption.title) or traces.named_in(caption.text)

    shelf = tournament.shelf(choices.SHELF, choices.Choices)
    if (chosen := shelf.get(choices.KEY)) and about_them(chosen.caption):
        await shelf.update(choices.KEY, lambda now: replace(now or chosen, caption=choices.Caption()))
