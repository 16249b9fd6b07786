"""Carries an erasure to the free text that is kept beside the log: captions, links, followed files, sign-ups."""

from msgspec.structs import replace

from roundbook.domain.commands.traces import Traces
from roundbook.service.access.links import Links
from roundbook.service.register.sign_ups import SignUps
from roundbook.service.runtime.followed_files import Memory
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.views import followed
from roundbook.service.views.screens import choices


async def erase_beside_the_log(links: Links, tournament: LoadedTournament, traces: Traces) -> None:
    await links.erase_names(tournament, traces.named_in)
    await SignUps(tournament).forget(traces.named_in, traces.ids)

    files = tournament.side_table(followed.SIDE_TABLE, followed.Followed)
    for key, file in files.items():
        if any(map(traces.named_in, (file.trouble, *(each.text for each in file.referrals)))):
            await files.put(key, replace(file, trouble="", referrals=[]))

    memories = tournament.side_table(followed.MEMORIES, Memory)
    for key, memory in memories.items():
        # A start number such as 7 or 3NS names nobody, and keeps the file from entering them again.
        kept = {name: number for name, number in memory.entrants.items() if name not in traces.ids or name[0].isdigit()}
        if kept != memory.entrants:
            await memories.put(key, replace(memory, entrants=kept))

    def about_them(caption: choices.Caption) -> bool:
        return caption.entrant in traces.ids or traces.named_in(caption.title) or traces.named_in(caption.text)

    side_table = tournament.side_table(choices.SIDE_TABLE, choices.Choices)
    for key, chosen in list(side_table.items()):
        if about_them(chosen.caption):
            await side_table.update(key, lambda now: replace(now or choices.Choices(), caption=choices.Caption()))
