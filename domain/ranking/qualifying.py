"""Who goes on from a table to another section, and what stands in the way of saying so."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, groupby

from msgspec import Struct

from roundbook.domain.model.cards import Kind
from roundbook.domain.model.numbers import Exact, rounded
from roundbook.domain.model.section import Section
from roundbook.domain.model.stages import Link, Qualifier, Source
from roundbook.domain.model.words import counted, listed
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.ranking.recorded import LOTS, SEED


class Selection(Struct, frozen=True):
    qualifiers: tuple[Qualifier, ...]
    """The winners from group A on, then the runners-up, and so on. Those of an open tie are taken in table order."""
    ties: tuple[tuple[int, ...], ...] = ()
    """Those who are level, where some would go on and some would not."""

    def sure(self) -> set[int]:
        """Those who would go on however the ties were settled."""
        return {each.entrant for each in self.qualifiers}.difference(*self.ties)


def candidates(ranking: Ranking) -> list[Qualifier]:
    """Everyone who could go on, in table order. The next moves up for one who withdrew before qualifying."""
    state, cards = ranking.field.state, ranking.field.cards
    gone_on = {each.entrant for link in state.leads_to for each in link.qualified}
    able = (
        place.entrant
        for place in ranking.places
        if place.rank and (place.entrant in gone_on or not state.entrants[place.entrant].withdrawn)
    )
    return [
        Qualifier(number, group, place)
        for group, own in groupby(able, key=lambda number: cards[number].division)
        for place, number in enumerate(own, 1)
    ]


def select(ranking: Ranking, link: Link) -> Selection:
    """Whom a link takes from the table as it stands."""
    field = candidates(ranking)
    if link.source.rest:
        taken, ties = set[int](), list[tuple[int, ...]]()
        for other in ranking.field.state.leads_to:
            if not other.source.rest:
                theirs = Selection(other.qualified) if other.position else select(ranking, other)
                taken.update(each.entrant for each in theirs.qualifiers)
                ties += theirs.ties
        chosen = [each for each in field if each.entrant not in taken]
    else:
        chosen, ties = _by_place(ranking, field, link.source)
    return Selection(tuple(sorted(chosen, key=lambda each: (each.place, len(each.group), each.group))), tuple(ties))


def _by_place(
    ranking: Ranking, field: list[Qualifier], source: Source
) -> tuple[list[Qualifier], list[tuple[int, ...]]]:
    first, last = source.span
    chosen = [each for each in field if first <= each.place <= last]
    next_up = [each for each in field if each.place == last + 1] if source.best else []
    records = records_across(ranking, [each.entrant for each in next_up])
    next_up.sort(key=lambda each: records[each.entrant], reverse=True)
    chosen += next_up[: source.best]
    inside = {each.entrant for each in chosen}
    within = groupby(field, key=lambda each: (each.group, ranking.place_of(each.entrant).rank))
    across = groupby(next_up, key=lambda each: records[each.entrant])
    level = [tuple(each.entrant for each in run) for _, run in chain(within, across)]
    return chosen, [tie for tie in level if 0 < len(inside.intersection(tie)) < len(tie)]


def records_across(ranking: Ranking, numbers: list[int]) -> dict[int, tuple[Exact, ...]]:
    """What entrants of different groups are compared by. Groups may differ in size, so every figure is per match.

    The score comes first. In a racket sport the shares of games and of points won follow, and in any other the
    tie-breaks that do not depend on who else is tied. Lots come last.
    """
    field, lots = ranking.field, LOTS.values(ranking.field, numbers)
    tiebreaks = [each for each in ranking.criteria[1:] if not each.relative and each != SEED]
    records = {}
    for number in numbers:
        card = field.cards[number]
        met = [each for each in card.entries if each.opponent and each.outcome]
        own: list[Exact] = [Fraction(card.score) / max(len(met), 1)]
        if field.rules.sport.family == "racket":
            for at in (0, 2):
                won, lost = (sum(each.figures[at + side] for each in met if each.figures) for side in (0, 1))
                own.append(Fraction(won) / max(won + lost, 1))
        else:
            values = ((ranking.value(each, number) or 0) * (-1 if each.lower_first else 1) for each in tiebreaks)
            own += [Fraction(value) / max(len(met), 1) for value in values]
        records[number] = (*own, lots.get(number) or 0)
    return records


def carried(ranking: Ranking, source: Source, entrant: int, going_on: set[int]) -> int:
    """The hundredths of a point that a qualifier starts with."""
    card = ranking.field.cards[entrant]
    mutual = sum(each.points for each in card.entries if each.opponent in going_on)
    whole = {"points": card.score, "mutual": mutual}.get(source.carry_over, 0)
    return rounded(whole * Fraction(str(source.carry_percent)) / 100)


def still_to_play(ranking: Ranking) -> Iterator[str]:
    """What keeps a table from being the last word. A match of someone whose results are cancelled cannot change it."""
    state, cards = ranking.field.state, ranking.field.cards
    waiting = [match for match in state.open_matches() if not any(cards[side].struck_out for side in match.sides)]
    if waiting:
        yield f"There is no result yet for {listed(map(state.title_of, waiting), 3)}."
    if state.finished:
        return
    if state.bracket:
        if not waiting and sum(place.rank == 1 for place in ranking.places) > 1:
            yield "A level match has no winner yet."
    elif not state.rounds:
        yield "No round has been played."
    elif (left := (state.rules.pairing.total_rounds(state) or 0) - len(state.rounds)) > 0:
        yield f"{counted(left, 'round is', 'rounds are')} still to be played."


def would_change(state: Section) -> Iterator[str]:
    """Where the table no longer gives the qualifiers that were recorded."""
    for link in state.leads_to:
        if link.position and (change := difference(Ranking(state), link)):
            yield f"{change} Nothing changes there by itself: qualify again before its round 1, or let it stand."


def difference(ranking: Ranking, link: Link) -> str:
    """How the table now differs from what a link has recorded, or nothing if it does not."""
    state, now = ranking.field.state, select(ranking, link)
    was = {each.entrant: each for each in link.qualified}
    going_on = {each.entrant for each in now.qualifiers}
    gained, lost = sorted(now.sure() - was.keys()), sorted(was.keys() - going_on.union(*now.ties))
    if gained or lost:
        who = f"{state.names_of(gained) or 'nobody'} would qualify for {link.title}"
        return f"As the table now stands, {who}{f' instead of {state.names_of(lost)}' if lost else ' too'}."
    if now.ties:
        return f"As the table now stands, {state.names_of(now.ties[0])} are level for a place in {link.title}."
    if link.source.carry_over == "boards":
        return ""  # The scores follow by themselves, and a seed is only a seat in the movement.
    if moved := [each.entrant for each in now.qualifiers if each.place != was[each.entrant].place]:
        return f"The same entrants qualify for {link.title}, but {state.names_of(moved)} would be seeded otherwise."
    if moved := [n for n in was if was[n].carried != carried(ranking, link.source, n, going_on)]:
        return f"The same entrants qualify for {link.title}, but {state.names_of(moved)} would carry over other points."
    return ""


def destinations(ranking: Ranking) -> dict[int, Link]:
    """Where each entrant has gone, or would go as the table stands. Before the first result nobody would."""
    cards, found = ranking.field.cards, dict[int, Link]()
    for link in reversed(ranking.field.state.leads_to):
        if link.source.next_session:
            continue
        if link.position:
            found |= {each.entrant: link for each in link.qualified}
        else:
            begun = {card.division for card in cards.values() if any(e.kind is Kind.PLAYED for e in card.entries)}
            found |= {number: link for number in select(ranking, link).sure() if cards[number].division in begun}
    return found


def changes_in_qualifying(before: Ranking, after: Ranking) -> Iterator[str]:
    """Whom a change to the table would send on, against the recorded qualifiers or else against the table before."""
    state = after.field.state
    for link in state.leads_to:
        if link.position:
            if change := difference(after, link):
                yield f"{change} Nothing changes there by itself."
        elif link in before.field.state.leads_to:
            was, now = select(before, link).sure(), select(after, link).sure()
            for numbers, verb in ((now - was, "would qualify"), (was - now, "would no longer be sure to qualify")):
                if numbers:
                    yield f"{state.names_of(sorted(numbers))} {verb} for {link.title}."
