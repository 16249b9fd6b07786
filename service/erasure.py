"""Carries an erasure to the free text that is kept beside the log: captions, links, screens, logos and the like."""

import itertools
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from roundbook.domain.commands.traces import Traces
from roundbook.service.access import programmes
from roundbook.service.access.links import Links
from roundbook.service.register.sign_ups import SignUps
from roundbook.service.register.spelling import spellings, words
from roundbook.service.runtime.followed_files import Memory
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.views import followed
from roundbook.service.views.screens import choices, logos

LEAST_LETTERS = 4
"""A shorter name, such as a team called A, is in too many screens' names by chance."""


async def erase_beside_the_log(tournaments: Tournaments, tournament: LoadedTournament, traces: Traces) -> None:
    def names_them(text: str) -> bool:
        return traces.named_in(text) or _spelt_in(traces, text)

    links = Links(tournaments, most=0)
    await _rename_screens(tournaments, links, tournament.id, partial(_spelt_in, traces))
    await links.erase_names(tournament, names_them)

    pictures = tournament.side_table(logos.SIDE_TABLE, logos.Logo)
    if (logo := pictures.get(logos.KEY)) and any(map(names_them, logos.texts_in(logo))):
        await pictures.remove(logos.KEY)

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


def _spelt_in(traces: Traces, text: str) -> bool:
    """Whether a text names them as an address would: Zoë O'Neil is in `zoe-oneil-tv` and in `oneilzoe`."""
    own = words(text)
    runs = {"".join(own[first : first + count]) for first in range(len(own)) for count in range(1, 7)}
    spelt = (each for name in traces.names for each in spellings(name))
    wanted = {"".join(order) for each in spelt for order in (each, each[-1:] + each[:-1])}
    return any(len(name) >= LEAST_LETTERS for name in wanted & runs)


async def _rename_screens(
    tournaments: Tournaments, links: Links, tournament_id: str, theirs: Callable[[str], bool]
) -> None:
    """A screen that shows the tournament and is named after them gets a number, and keeps its programme and links."""
    screens = tournaments.side_table(programmes.SIDE_TABLE, programmes.Programme)
    seen = tournaments.side_table(programmes.SEEN_TABLE, int)

    for name, programme in screens.items():
        if programme.topics(tournament_id) and theirs(name):
            new = next(free for n in itertools.count(1) if not screens.get(free := f"screen-{n}"))
            await screens.put(new, programme)
            await links.rename_screens(name.__eq__, new)
            await screens.remove(name)
            await seen.remove(name)
    # The links of a screen that was removed earlier are revoked, but still hold its name.
    await links.rename_screens(lambda name: theirs(name) and not screens.get(name), "erased")
    await screens.forget_removed(theirs)
    await seen.forget_removed(theirs)
