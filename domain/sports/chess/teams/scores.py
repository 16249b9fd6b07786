"""A field of teams seen in either of its two scores, so that FIDE's tie-breaks for players work on both."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from roundbook.domain.model.cards import Entry, Field, Kind
from roundbook.domain.model.criterion import Criterion
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.rules import Rules
from roundbook.domain.sports.chess.teams.boards import BySide
from roundbook.domain.sports.chess.teams.sport import ChessTeams, Score
from roundbook.domain.sports.chess.tiebreaks.base import counting

OTHER: dict[Score, Score] = {"match_points": "game_points", "game_points": "match_points"}


def teams_in(rules: Rules) -> ChessTeams:
    assert isinstance(rules.sport, ChessTeams)
    return rules.sport


def check_for_teams(criterion: Criterion, rules: Rules) -> None:
    if not isinstance(rules.sport, ChessTeams):
        raise criterion.misfit("is for chess teams")


def points_in(entry: Entry, score: Score) -> Exact:
    return entry.figures[score == "game_points"] if entry.figures else 0


def seen_in(field: Field, score: Score) -> Field:
    """The field as if it were ranked by this score."""
    return field if teams_in(field.rules).ranked_by == score else field.shared(in_other_score)


def in_other_score(field: Field) -> Field:
    """Penalties and bonuses are given in the score that ranks, so the other one has none."""
    sport = teams_in(field.rules)
    score, cards = OTHER[sport.ranked_by], {}
    at = sport.figures.index(score)
    for number, card in field.cards.items():
        entries = [replace(each, points=each.figures[at]) if each.figures else each for each in card.entries]
        cards[number] = replace(card, entries=entries, score=sum([each.points for each in entries]), adjustments=())
    rules = replace(field.rules, sport=replace(sport, ranked_by=score))
    return Field(replace(field.state, rules=rules), field.rounds, cards)


def points_by_board(field: Field) -> dict[int, list[tuple[Entry, Sequence[Exact]]]]:
    """Each team's rounds, with what it scored on each board.

    The pairing's bye and a forfeit win count as a win on every board. Points that no board is known for are spread.
    """
    state, matches, played = field.state, field.state.matches, Kind.PLAYED
    plans = [teams_in(replace(field.rules, sport=state.sport_in(n))).parts for n in range(field.rounds + 1)]
    known: dict[str, BySide | None] = {}

    def on_boards(entry: Entry) -> Sequence[Exact]:
        plan, match = plans[entry.round], entry.match
        if entry.kind is played and match:
            won = known[match] = known.get(match) or plan.won_in(matches[match])
            if won:
                return won[entry.side or 0]
        if entry.kind in (Kind.BYE, Kind.FORFEIT_WIN):
            return [POINT] * plan.count
        each = Fraction(points_in(entry, "game_points"), plan.count)
        return [each.numerator if each.denominator == 1 else each] * plan.count

    lines = field.shared(counting)
    return {number: [(each, on_boards(each)) for each in lines(number)] for number in field.cards}


def board_totals(field: Field) -> dict[int, list[Exact]]:
    """What each team has scored on each board, from board 1."""
    lines = field.shared(points_by_board)
    most = max([len(points) for own in lines.values() for _, points in own], default=teams_in(field.rules).boards)
    return {number: added_up([points for _, points in own], most) for number, own in lines.items()}


def added_up(rounds: list[Sequence[Exact]], boards: int) -> list[Exact]:
    padded = (points if len(points) == boards else [*points, *[0] * (boards - len(points))] for points in rounds)
    return list(map(sum, zip([0] * boards, *padded, strict=True)))
