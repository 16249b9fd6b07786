"""A section of mini-matches as a TRF can hold it: one round for each game of the first stage."""

from msgspec.structs import replace

from roundbook.domain.model.match_map import MatchMap
from roundbook.domain.model.matches import FORFEITS, Match, Round
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted
from roundbook.domain.sports.chess.matches import ChessMatches


def game_by_game(state: Section) -> tuple[Section, list[str]]:
    """The section with each game as a match of its own, and warnings about the games that are left out.

    A report is rated on one list, so the tie-breaks, which have other time controls, do not go in it.
    """
    rounds, matches, left_out = list[Round](), list[Match](), 0
    for played in state.rounds:
        split = [_games(state, match) for match in state.matches_of(played)]
        left_out += sum(later for _, later in split)
        for at in range(max((len(games) for games, _ in split), default=0)):
            number, own = len(rounds) + 1, [games[at] for games, _ in split if at < len(games)]
            own = [replace(game, id=f"{number}.{n}", round=number) for n, game in enumerate(own, 1)]
            matches += own
            rounds.append(replace(played, number=number, matches=tuple(game.id for game in own), format={}))
    rules = replace(state.rules, sport=state.rules.sport.with_format({"mini_match": "one_game"}))
    warnings = ["Each game of a match's first stage is a round in this file, so it does not import as a knockout."]
    if left_out:
        what = f"The file leaves out {counted(left_out, 'tie-break game')}, which cannot be rated on the same list."
        warnings.append(f"{what} The pairings export has every game.")
    return replace(state, rules=rules, rounds=tuple(rounds), matches=MatchMap.of(matches), bracket=None), warnings


def _games(state: Section, match: Match) -> tuple[list[Match], int]:
    """The games of a match's first stage, and how many were played after it."""
    sport, bare = state.sport_of(match), replace(match, parts=(), format=None, named_winner=None)
    if not isinstance(sport, ChessMatches) or not sport.parts or len(match.sides) < 2:
        return [bare], 0
    if match.result in FORFEITS and not match.begun:
        return [bare], 0
    (_, first), *later = sport.reached(match)
    games = [
        replace(
            bare,
            sides=tuple(match.sides[side] for side in game.order),
            result=game.result,
            status="finished" if game.result else "pending",
        )
        for game in first
        if game.result or match.open
    ]
    return games, sum(game.result is not None for _, stage in later for game in stage)
