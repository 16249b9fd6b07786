"""A player's rating change, under FIDE's rating regulations of March 2024 as amended on 1 October 2025."""

from roundbook.domain.sports.chess.rated.tables import expected

CAP, UNCAPPED_FROM, MOST_K_TIMES_GAMES = 400, 2650, 700


def expected_against(rating: int, opponent: int) -> int:
    """In hundredths. A difference counts as 400 at most, except for those rated 2650 or more."""
    lead = rating - opponent
    return expected(lead if rating >= UNCAPPED_FROM else max(-CAP, min(lead, CAP)))


def usual_k(rating: int, age: int | None) -> int:
    """For a player whose K was not given. `age` is the one that they reach in the event's year.

    Only the list knows who has had fewer than 30 games, or was once rated 2400.
    """
    return 10 if rating >= 2400 else 40 if rating < 2300 and age is not None and age <= 18 else 20


def k_over(k: int, games: int) -> int:
    """K is lowered until K times the games is at most 700."""
    return min(k, MOST_K_TIMES_GAMES // max(games, 1))
