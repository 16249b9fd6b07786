"""Write the decisions about absences onto freshly scored cards."""

from math import ceil

from msgspec.structs import replace

from roundbook.domain.model.cards import CANCELLED, Card, Entry, Field, Kind, Share
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.sports.bridge.absences.attendance import format_of, sport_in
from roundbook.domain.sports.bridge.absences.decisions import Award, Grant, decisions_of
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.scoring.exact import added, ratio
from roundbook.domain.sports.bridge.scoring.outcomes import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS
from roundbook.domain.sports.bridge.words import BOARDS

_SOME_BOARDS = phrase("award.some_boards", "{1} of {0} board", "{1} of {0} boards")
_SIT_OUT = phrase("award.sit_out", "counted as a sit-out")
_SHARE_OF_VPS = phrase("award.share_of_vps", "60% of the VPs")
_OWN = phrase("award.own", "the average of {0:name}")
_CONVERSE = phrase("award.converse", "the converse of the average of {0:name}")
_LEFT = phrase("award.left", "what is left after {0}")


_NAMES = {
    AVERAGE_PLUS: phrase("award.plus", "average-plus on {0}"),
    AVERAGE: phrase("award.average", "average on {0}"),
    AVERAGE_MINUS: phrase("award.minus", "average-minus on {0}"),
}


def score_absences(field: Field) -> None:
    decisions = decisions_of(field.state)
    for number, no_place in decisions.no_place.items():
        field.amend(number, no_place=no_place)
    for card in field.cards.values() if decisions.cancelled else ():
        for at, entry in enumerate(card.entries):
            if entry.match in decisions.cancelled:
                field.put(card.entrant, at, _cancelled(field, card, entry))
    for grant in decisions.grants:
        card, match = field.cards[grant.entrant], grant.turn.match
        if match is None or not play_of(match).stated:
            wanted = (grant.turn.round, match.id if match else None)
            at = next(at for at, entry in enumerate(card.entries) if (entry.round, entry.match) == wanted)
            field.put(card.entrant, at, _granted(field, grant, card.entries[at]))


def _cancelled(field: Field, card: Card, entry: Entry) -> Entry:
    """In a movement, those who had yet to meet the leaver sit out, so those who had met them score the same."""
    sits_out = format_of(field.state) == "session" and card.ranked
    points = sport_in(field.state, entry.round).unplayed(Kind.REST).points if sits_out else 0
    return replace(entry, points=points, outcome=None, figures=(), note=CANCELLED)


def _granted(field: Field, grant: Grant, entry: Entry) -> Entry:
    sport, award = sport_in(field.state, entry.round), grant.award
    if award is None:
        return replace(entry, points=sport.unplayed(Kind.REST).points, note=_SIT_OUT)
    if grant.leaver is not None:
        share, note = _in_place_of_a_leaver(field, grant, award, grant.leaver)
        return replace(entry, points=share.points, figures=share.figures, note=note)
    share = sport.awarded(field, grant.entrant, grant.turn, award)
    boards = BOARDS(award.of) if award.boards == award.of else _SOME_BOARDS(award.of, award.boards)
    note = _NAMES[award.percent](boards)
    if entry.figures:  # Some boards were played, and the award is for the others.
        figures = tuple(map(added, zip(entry.figures, share.figures, strict=True)))
        share = Share(entry.points + share.points, None, figures)
    return replace(entry, points=share.points, figures=share.figures, note=note)


def _in_place_of_a_leaver(field: Field, grant: Grant, least: Award, leaver: int) -> tuple[Share, Phrase]:
    """The opponents get the best of three figures, and a leaver who is kept in gets what is left of the match."""
    sport, turn = sport_in(field.state, grant.turn.round), grant.turn
    opponent = turn.opponent if grant.entrant == leaver else grant.entrant
    assert opponent is not None
    level = sport.awarded(field, opponent, turn, Award(AVERAGE, 0, least.of))
    whole = 2 * level.points
    choices: dict[Phrase, Exact] = {}
    if sport.in_victory_points:
        choices[_SHARE_OF_VPS] = ratio(whole * AVERAGE_PLUS, 100)
    else:
        choices[_NAMES[AVERAGE_PLUS](BOARDS(least.boards))] = sport.awarded(field, opponent, turn, least).points
    if (own := _average(field.cards[opponent])) is not None:
        choices[_OWN(opponent)] = own
    if (theirs := _average(field.cards[leaver])) is not None:
        choices[_CONVERSE(leaver)] = whole - theirs
    note, points = max(choices.items(), key=lambda choice: choice[1])
    if sport.in_victory_points:
        step = POINT if sport.vp_scale == "discrete" else 1
        points = ceil(ratio(points, step)) * step
    if grant.entrant == leaver:
        note, points = _LEFT(note), whole - points
    figures: tuple[Exact, ...] = ()
    if "board_total" in sport.figures and not sport.in_victory_points:
        boards, _, tops = level.figures
        figures = (boards, ratio(points, POINT), tops)
    return Share(points, None, figures), note


def _average(card: Card) -> Exact | None:
    """Their points for a match, over those that were played and count."""
    points = [entry.points for entry in card.entries if entry.kind is Kind.PLAYED and not entry.note]
    return ratio(added(points), len(points)) if points else None
