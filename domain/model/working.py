"""The working behind a value, as an appeals committee reads it."""

from typing import Literal

from msgspec import Struct

from roundbook.domain.model.cards import Entry, Kind
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.phrases import Phrase, Words, phrase

_NOTED = phrase("card.noted", "{0} ({1:words})")
_TERM = phrase("card.term", "{0}: {1:words}")


class Term(Struct, frozen=True):
    """One line of a working. `value` is in its criterion's scale."""

    label: Words
    value: Exact | None
    round: int | None = None
    opponent: int | None = None
    match: str | None = None
    positions: tuple[int, ...] = ()
    """The events behind it."""
    counted: bool = True
    """False for a term that was cut."""
    parts: tuple["Term", ...] = ()
    """Where its value comes from in turn: the boards of a match, or the rounds of an opponent."""
    scale: int | None = None
    """Given when the value is in another unit than the criterion's, as IMPs behind VPs are."""


class Working(Struct, frozen=True):
    value: Exact | None
    terms: tuple[Term, ...]
    rule: Words
    """The criterion's rule, in a sentence."""
    method: Literal["sum", "mean", "other"] = "sum"
    """How the counted terms give the value. `rule` says how a mean is rounded."""


_WORDS = {
    Kind.OPEN: phrase("card.open", "no result yet against {0:name}"),
    Kind.POSTPONED: phrase("card.postponed", "postponed against {0:name}"),
    Kind.ADJOURNED: phrase("card.adjourned", "adjourned against {0:name}"),
    Kind.FORFEIT_WIN: phrase("card.forfeit_win", "won by forfeit against {0:name}"),
    Kind.FORFEIT_LOSS: phrase("card.forfeit_loss", "lost by forfeit against {0:name}"),
    Kind.BYE: phrase("card.bye", "free round"),
    Kind.REST: phrase("card.rest", "rest"),
    Kind.FULL_BYE: phrase("card.full_bye", "full-point bye"),
    Kind.HALF_BYE: phrase("card.half_bye", "half-point bye"),
    Kind.ZERO_BYE: phrase("card.zero_bye", "zero-point bye"),
    Kind.ABSENT: phrase("card.absent", "absent"),
}
_PLAYED = {
    "win": phrase("card.win", "beat {0:name}"),
    "draw": phrase("card.draw", "drew with {0:name}"),
    "loss": phrase("card.loss", "lost to {0:name}"),
    None: phrase("card.played", "played {0:name}"),
}


def entry_words(entry: Entry) -> Phrase:
    """Such as `beat Ana`."""
    words = _PLAYED[entry.outcome] if entry.kind is Kind.PLAYED else _WORDS[entry.kind]
    if entry.opponent is not None:
        words = words(entry.opponent)
    return noted(words, entry.note)


def noted(words: Phrase, note: Words) -> Phrase:
    return _NOTED(words, note) if note else words


def entry_term(
    entry: Entry, value: Exact | None, note: Words = "", *, counted: bool = True, parts: tuple[Term, ...] = ()
) -> Term:
    """The term that one line of a card contributes."""
    label = _TERM(entry_words(entry), note) if note else entry_words(entry)
    positions = () if entry.position is None else (entry.position,)
    return Term(label, value, entry.round, entry.opponent, entry.match, positions, counted, parts)
