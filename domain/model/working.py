"""The working behind a value, as an appeals committee reads it."""

from typing import Literal

from msgspec import Struct

from roundbook.domain.model.cards import Entry, Kind
from roundbook.domain.model.numbers import Exact


class Term(Struct, frozen=True):
    """One line of a working. `label` names an entrant as `{7}`; `value` is in its criterion's scale."""

    label: str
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
    rule: str
    """The criterion's rule, in a sentence."""
    method: Literal["sum", "mean", "other"] = "sum"
    """How the counted terms give the value. `rule` says how a mean is rounded."""


_WORDS = {
    Kind.OPEN: "still playing {}",
    Kind.POSTPONED: "postponed against {}",
    Kind.ADJOURNED: "adjourned against {}",
    Kind.FORFEIT_WIN: "won by forfeit against {}",
    Kind.FORFEIT_LOSS: "lost by forfeit against {}",
    Kind.BYE: "free round",
    Kind.REST: "rest",
    Kind.FULL_BYE: "full-point bye",
    Kind.HALF_BYE: "half-point bye",
    Kind.ZERO_BYE: "zero-point bye",
    Kind.ABSENT: "absent",
}
_PLAYED = {"win": "beat {}", "draw": "drew with {}", "loss": "lost to {}", None: "played {}"}


def entry_words(entry: Entry) -> str:
    """Such as `beat {7}`."""
    words = _PLAYED[entry.outcome] if entry.kind is Kind.PLAYED else _WORDS[entry.kind]
    return words.format(f"{{{entry.opponent}}}") + (f" ({entry.note})" if entry.note else "")


def entry_term(
    entry: Entry, value: Exact | None, note: str = "", *, counted: bool = True, parts: tuple[Term, ...] = ()
) -> Term:
    """The term that one line of a card contributes."""
    label = f"{entry_words(entry)}: {note}" if note else entry_words(entry)
    positions = () if entry.position is None else (entry.position,)
    return Term(label, value, entry.round, entry.opponent, entry.match, positions, counted, parts)
