"""Small helpers for the sentences that refusals, the log and explanations are made of."""

import difflib
from collections.abc import Iterable


def listed(items: Iterable[str], most: int = 6) -> str:
    """Give `a, b and c`, or the first few and a count of the rest. Semicolons part names like `Lind, Ana`."""
    words = list(items)
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    between = "; " if any(", " in each for each in words) else ", "
    return " and ".join(words) if len(words) < 3 else f"{between.join(words[:-1])} and {words[-1]}"


def counted(count: float, noun: str, plural: str = "") -> str:
    """Give `1 round` or `2 rounds`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def nearest(word: str, choices: Iterable[str]) -> str:
    """A hint to follow an error about a mistyped word, or nothing if no choice is close.

    A number gets none, since one that looks like it is another entrant or match, and no better spelling.
    """
    if not any(map(str.isalpha, word[:80])):
        return ""
    by_lower = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word.lower()[:80], by_lower, n=1)
    return f' Did you mean "{by_lower[close[0]]}"?' if close else ""
