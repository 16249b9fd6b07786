"""Who goes on from a section or comes into it, and why each entrant does or does not."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.numbers import shown
from roundbook.domain.model.phrases import Words, names, phrase, sentences
from roundbook.domain.model.section import Section
from roundbook.domain.model.stages import Link, Qualifier, Source
from roundbook.domain.ranking.qualifying import (
    Selection,
    candidates,
    carried,
    difference,
    records_across,
    select,
    still_to_play,
)
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.figures import plain
from roundbook.projections.standings import Number

_IN_GROUP = phrase("qualify.in_group", "{0:ordinal} in group {1}")
_IN_FIELD = phrase("qualify.in_field", "{0:ordinal}")
_QUALIFIED = phrase("qualify.qualified", "{0:name} qualified for {1}, as {2}, and is seed {3} there.")
_WOULD = phrase("qualify.would", "As the table stands, {0:name} qualifies for {1}, as {2}.")
_WOULD_NOT = phrase("qualify.would_not", "As the table stands, {0:name} is {2} and does not qualify for {1}.")
_DID_NOT = phrase("qualify.did_not", "{0:name} is {2} and did not qualify for {1}.")
_TIED = phrase("qualify.tied", "{0} are level for a place in {1}, which a play-off or lots must settle.")
_NO_PLACE = phrase("qualify.no_place", "{0:name} cannot qualify for {1}, because {2}.")
_WITHDREW = phrase("qualify.withdrew", "they have withdrawn")
_TAKES_TOP = phrase("qualify.takes_top", "It takes the winner.", "It takes the first {0}.")
_TAKES_TOP_OF = phrase("qualify.takes_top_of", "It takes each group's winner.", "It takes the first {0} of each group.")
_TAKES_PLACES = phrase("qualify.takes_places", "It takes places {0} to {1}.")
_TAKES_REST = phrase("qualify.takes_rest", "It takes those who go on to no other section.")
_TAKES_ALL = phrase("qualify.takes_all", "Everyone with a place plays on.")
_BOARDS_COUNT = phrase("qualify.boards_count", "The boards so far count there at {0:figure}% weight.")
_TAKES_BEST = phrase(
    "qualify.takes_best",
    "It also takes the best of those in {1:ordinal} place.",
    "It also takes the best {0} of those in {1:ordinal} place.",
)
_ACROSS = phrase(
    "qualify.across",
    "Among those, {0:name} is {1:ordinal} of {2}, by the score per match ({3:figure}) and then by the scores in them.",
)
_CARRIES = phrase("qualify.carries", "Their carry-over is {0:figure}.")
_SINCE = phrase("qualify.since", "The table has changed since the qualifiers were recorded, and would now give others.")


class QualifierView(Struct, kw_only=True):
    entrant: str
    name: str
    group: str
    place: int
    seed: Annotated[int | None, Meta(description="In the new section, once they have been entered there.")]
    carry_over: Number
    tied: Annotated[bool, Meta(description="They are level with someone who would be left out.")]


class LinkView(Struct, kw_only=True):
    to: str
    name: str
    takes: Annotated[str, Meta(description="Whom it takes, in words.")]
    status: Literal["playing", "tied", "ready", "qualified"]
    problems: Annotated[list[str], Meta(description="What holds up qualifying, or how the table has changed since.")]
    qualifiers: Annotated[list[QualifierView], Meta(description="As recorded, or else as the table stands.")]


class Qualification(Struct, kw_only=True):
    position: int
    source: Annotated[Source | None, Meta(description="Whom this section takes from another.")]
    leads_to: list[LinkView]


def qualification(state: Section) -> Qualification:
    ranking = Ranking(state) if state.leads_to else None
    return Qualification(
        position=state.position,
        source=state.led_from.source if state.led_from else None,
        leads_to=[_link_view(ranking, link) for link in state.leads_to] if ranking else [],
    )


def _link_view(ranking: Ranking, link: Link) -> LinkView:
    state = ranking.field.state
    selection = Selection(link.qualified) if link.position else select(ranking, link)
    going_on, sure = {each.entrant for each in selection.qualifiers}, selection.sure()
    unfinished = list(still_to_play(ranking))
    ties = [state.worded(_TIED(names(tie), link.title)) for tie in selection.ties]
    return LinkView(
        to=link.to,
        name=link.title,
        takes=state.worded(_takes(state, link.source)),
        status="qualified" if link.position else "playing" if unfinished else "tied" if ties else "ready",
        problems=list(filter(None, [difference(ranking, link)])) if link.position else unfinished or ties,
        qualifiers=[
            QualifierView(
                entrant=state.id_of(each.entrant),
                name=state.name_of(each.entrant),
                group=each.group,
                place=each.place,
                seed=each.seed or None,
                carry_over=shown(
                    each.carried if link.position else carried(ranking, link.source, each.entrant, going_on)
                ),
                tied=each.entrant not in sure,
            )
            for each in selection.qualifiers
        ],
    )


def _takes(state: Section, source: Source) -> Words:
    whom = _TAKES_ALL if source.next_session and len(state.leads_to) == 1 else _whom(state, source)
    return sentences(whom, _BOARDS_COUNT(plain(source.carry_percent))) if source.carry_over == "boards" else whom


def _whom(state: Section, source: Source) -> Words:
    if source.rest:
        return _TAKES_REST
    first, last = source.span
    top = _TAKES_TOP_OF if state.rules.pairing.divisions else _TAKES_TOP
    return sentences(
        top(last) if first == 1 else _TAKES_PLACES(first, last),
        _TAKES_BEST(source.best, last + 1) if source.best else "",
    )


def why_qualified(ranking: Ranking, entrant: int) -> Iterator[str]:
    """For each section that this one leads to, why an entrant does or does not go on to it."""
    state = ranking.field.state
    for link in state.leads_to:
        yield state.worded(sentences(*_reasons(ranking, link, entrant)))


def _reasons(ranking: Ranking, link: Link, entrant: int) -> Iterator[Words]:
    field, now = candidates(ranking), select(ranking, link)
    own = next((each for each in field if each.entrant == entrant), None)
    if recorded := next((each for each in link.qualified if each.entrant == entrant), None):
        yield _QUALIFIED(entrant, link.title, _place(recorded), recorded.seed)
    elif own is None:
        no_place = ranking.field.cards[entrant].no_place
        yield _NO_PLACE(entrant, link.title, no_place.reason if no_place else _WITHDREW)
    elif link.position:
        yield _DID_NOT(entrant, link.title, _place(own))
    elif tie := next((tie for tie in now.ties if entrant in tie), None):
        yield _TIED(names(tie), link.title)
    else:
        yield (_WOULD if entrant in now.sure() else _WOULD_NOT)(entrant, link.title, _place(own))
    yield _takes(ranking.field.state, link.source)
    if own and link.source.best and own.place == link.source.span[1] + 1:
        records = records_across(ranking, [each.entrant for each in field if each.place == own.place])
        ahead = sum(other > records[entrant] for other in records.values())
        yield _ACROSS(entrant, ahead + 1, len(records), plain(shown(records[entrant][0], decimals=2)))
    if recorded and recorded.carried:
        yield _CARRIES(plain(shown(recorded.carried)))
    if link.position and (entrant in now.sure()) != bool(recorded):
        yield _SINCE


def _place(own: Qualifier) -> Words:
    return _IN_GROUP(own.place, own.group) if own.group else _IN_FIELD(own.place)
