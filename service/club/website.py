"""Gathers a club's results site: its series, their members, and the site of each of their tournaments."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from roundbook.domain.model.language import Language
from roundbook.projections.series.member_page import member_page
from roundbook.projections.series.members import ClubMember, InRegister, Members
from roundbook.projections.series.table import Season
from roundbook.projections.visibility import PUBLIC
from roundbook.service.club.evenings import audience_in
from roundbook.service.club.series import AllSeries
from roundbook.service.formats.tables import site
from roundbook.service.formats.tables.series import RESULTS, ClubSite, Profile
from roundbook.service.runtime.queues import aside
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.runtime.workers import Workers
from roundbook.service.views.tournament_views import Views

SECONDS = 120


async def club_site(
    ids: Sequence[str], series: AllSeries, tournaments: Tournaments, views: Views, workers: Workers, language: Language
) -> bytes:
    """A site is for everyone, so it holds what the public may see, whoever asks for it."""
    events: dict[str, bytes] = {}
    folders: dict[tuple[str, str], str] = {}
    for reference in {each.uuid: each for key in ids for each in (await series.get(key)).references}.values():
        tournament = await tournaments.peek(reference.uuid, reference.id)
        if tournament and (audience := audience_in(tournament, PUBLIC)):
            states = [each.state for each in views.cache(tournament, replace(audience, language=language)).sections()]
            written = await workers.run_in_turn(site.write_all, states, language.word(RESULTS), seconds=SECONDS)
            events[tournament.id] = written.content
            own = zip(states, site.folders_of(states), strict=True)
            folders |= {(tournament.id, state.id): folder for state, folder in own}
    seasons = [await series.season(key, PUBLIC) for key in ids]
    whole = await aside(lambda: _gathered(seasons, series.in_register, events, folders, language))
    return await workers.run_in_turn(whole.write, seconds=SECONDS)


def _gathered(
    seasons: Sequence[Season],
    in_register: InRegister,
    events: dict[str, bytes],
    folders: dict[tuple[str, str], str],
    language: Language,
) -> ClubSite:
    evenings = {(each.tournament, each.section): each for season in seasons for each in season.evenings}
    match_names = all(season.scoring.match_names for season in seasons)
    members = Members(list(evenings.values()), in_register, match_names)
    tables = [[season.table(name, None, language) for name in (None, *season.categories)] for season in seasons]
    return ClubSite(tables, _profiles(members, seasons, language), events, folders, language)


def _profiles(members: Members, seasons: Sequence[Season], language: Language) -> list[Profile]:
    keys = defaultdict[ClubMember, list[str]](list)
    for key, member in members.by_key.items():
        keys[member].append(key)
    profiles = {each: Profile(member_page(members, each.key, None, language), keys[each], []) for each in members.all}
    for season in seasons:
        for row in season.table().rows:
            profiles[members.get(row.member)].series.append((season.name, season.why(row.member, None, language)))
    return list(profiles.values())
