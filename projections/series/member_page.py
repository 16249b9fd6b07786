"""One person's events and results, and their score against each opponent."""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.cards import Outcome
from roundbook.domain.model.language import ENGLISH, Language
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.titles import titled
from roundbook.projections.series.members import ClubMember, Members, key_of


class MemberEvent(Struct, kw_only=True):
    tournament: str
    section: str
    name: str
    day: str
    entrant: str
    partners: tuple[str, ...]
    place: int
    shared: bool
    field: int
    score: int | float
    score_title: str
    score_decimals: int


class Meeting(Struct, kw_only=True):
    tournament: str
    section: str
    name: str
    day: str
    round: int
    opponent: Annotated[str, Meta(description="The entrant's name, which may be a pair's or a team's.")]
    outcome: Annotated[Outcome | None, Meta(description="Null where a round is not won or lost.")]


class Rival(Struct, kw_only=True):
    """Games that were played against one person. Forfeits are left out."""

    member: str
    name: str
    met: int
    won: int
    drawn: int
    lost: int


class MemberPage(Struct, kw_only=True):
    member: str
    name: str
    events: Annotated[list[MemberEvent], Meta(description="The latest first.")]
    opponents: Annotated[list[Rival], Meta(description="The most often met first.")]
    against: Rival | None
    meetings: Annotated[list[Meeting], Meta(description="With the opponent named by `against`, the latest first.")]


def member_page(members: Members, key: str, against: str | None = None, language: Language = ENGLISH) -> MemberPage:
    member, other = members.get(key), members.get(against, "against") if against else None
    events, meetings = [], defaultdict[ClubMember, list[Meeting]](list)
    for appearance in reversed(member.appearances):
        evening, result = appearance.evening, appearance.result
        events.append(
            MemberEvent(
                tournament=evening.tournament,
                section=evening.section,
                name=evening.name,
                day=evening.day,
                entrant=result.entrant,
                partners=result.partners,
                place=result.place,
                shared=result.sharing > 1,
                field=result.field,
                score=shown(result.score, 1),
                score_title=language.word(titled(evening.score_title)),
                score_decimals=evening.score_decimals,
            )
        )
        for game in reversed(result.games):
            meeting = Meeting(
                tournament=evening.tournament,
                section=evening.section,
                name=evening.name,
                day=evening.day,
                round=game.round,
                opponent=game.opponent,
                outcome=game.outcome,
            )
            for number in game.against:
                if opponent := members.by_key.get(key_of(evening.tournament, number)):
                    meetings[opponent].append(meeting)
    rivals = [_rival(opponent, met) for opponent, met in meetings.items()]
    return MemberPage(
        member=member.key,
        name=member.name,
        events=events,
        opponents=sorted(rivals, key=lambda each: (-each.met, each.name.casefold())),
        against=_rival(other, meetings[other]) if other else None,
        meetings=meetings[other] if other else [],
    )


def _rival(opponent: ClubMember, met: list[Meeting]) -> Rival:
    count = [each.outcome for each in met].count
    return Rival(
        member=opponent.key, name=opponent.name, met=len(met), won=count("win"), drawn=count("draw"), lost=count("loss")
    )
