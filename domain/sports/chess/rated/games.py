"""The single games of a chess section, whether a match is one game or several."""

from collections import defaultdict
from typing import NamedTuple

from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.section import Section
from roundbook.domain.sports.chess.sport import UNRATED

HUNDREDTHS = {"1": 100, "1/2": 50, "0": 0}


class Game(NamedTuple):
    match: Match
    white: int
    black: int
    result: str | None
    part: int | None = None
    tiebreak: bool = False
    """Whether it is played at a faster time control than the event's, and so is rated on another list."""


class Meeting(NamedTuple):
    """A game from one player's side. The score is in hundredths at 1-½-0, and None while it is being played."""

    round: int
    opponent: int
    score: int | None


def games_in(state: Section, match: Match) -> list[Game]:
    if len(match.sides) != 2:
        return []
    plan = state.sport_of(match).parts
    if plan is None or (match.result in FORFEITS and not match.parts):
        return [Game(match, match.sides[0], match.sides[1], match.result)]
    parts = plan.parts_of(match)
    return [
        Game(match, match.sides[first], match.sides[1 - first], part.result, part.number, part.stage != parts[0].stage)
        for part in parts
        if (first := part.first) is not None and not part.players and (part.result or match.open)
    ]


def meetings(state: Section, unrated_too: bool = False) -> dict[int, list[Meeting]]:
    """Each player's games that are rated or will be: no forfeit, no game marked unrated and no tie-break."""
    found: dict[int, list[Meeting]] = defaultdict(list)
    for played in state.rounds:
        for game in (game for match in state.matches_of(played) for game in games_in(state, match)):
            result = (game.result or "").removesuffix(UNRATED)
            if game.tiebreak or game.result in FORFEITS or (result != (game.result or "") and not unrated_too):
                continue
            white, black = (HUNDREDTHS[half] for half in result.split("-")) if result else (None, None)
            found[game.white].append(Meeting(played.number, game.black, white))
            found[game.black].append(Meeting(played.number, game.white, black))
    return dict(found)
