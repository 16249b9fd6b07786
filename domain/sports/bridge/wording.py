"""A line's outcome for reading, with seats, suits and cards in the reader's language.

In English it is what `notation.write` gives, which is also what programs send and get in every language.
"""

from roundbook.domain.model.phrases import Words, joined, phrase
from roundbook.domain.sports.bridge.notation import weights_of, write
from roundbook.domain.sports.bridge.scoring.outcomes import (
    Assigned,
    NotPlayed,
    Outcome,
    PassedOut,
    Played,
    Share,
    score_of,
)

_SUIT = "A suit in a contract or a card, as in 4S. Write its letter, or its symbol."
SEATS = {
    "N": phrase("compass.north", "N", note="The initial of North."),
    "E": phrase("compass.east", "E", note="The initial of East."),
    "S": phrase("compass.south", "S", note="The initial of South."),
    "W": phrase("compass.west", "W", note="The initial of West."),
}
ZONES = {
    "None": phrase("vulnerable.none", "None"),
    "NS": phrase("compass.north_south", "NS"),
    "EW": phrase("compass.east_west", "EW"),
    "All": phrase("vulnerable.all", "All"),
}
_STRAINS = {
    "C": phrase("strain.clubs", "C", note=_SUIT),
    "D": phrase("strain.diamonds", "D", note=_SUIT),
    "H": phrase("strain.hearts", "H", note=_SUIT),
    "S": phrase("strain.spades", "S", note=_SUIT),
    "NT": phrase("strain.no_trumps", "NT", note="No trumps, as in 3NT."),
}
_HONOURS = {
    "A": phrase("honour.ace", "A", note="The ace, in a hand record."),
    "K": phrase("honour.king", "K", note="The king, in a hand record."),
    "Q": phrase("honour.queen", "Q", note="The queen, in a hand record."),
    "J": phrase("honour.jack", "J", note="The jack, in a hand record."),
}
_PASSED = phrase("outcome.passed_out", "pass", note="All four passed.")
_NOT_PLAYED = phrase("outcome.not_played", "not played")


def cards(ranks: str) -> Words:
    """A holding in one suit, such as `AKT4`."""
    return joined("", (_HONOURS.get(rank, rank) for rank in ranks))


def card(lead: str) -> Words:
    return joined("", (_STRAINS[lead[0]], cards(lead[1:])))


def worded(outcome: Outcome) -> Words:
    match outcome:
        case Played():
            contract = joined("", (str(outcome.level), _STRAINS[outcome.strain], outcome.risk))
            made = write(outcome).split()[2]
            return joined(" ", (contract, SEATS[outcome.declarer], made, card(outcome.lead) if outcome.lead else ""))
        case PassedOut():
            return _PASSED
        case NotPlayed():
            return _NOT_PLAYED
        case Assigned(ew=None):
            return _weighted(outcome.ns)
        case Assigned():
            return joined("; ", (_for_side("NS", outcome.ns), _for_side("EW", outcome.ew or ())))
    return write(outcome)


def _weighted(shares: tuple[Share, ...]) -> Words:
    pairs = zip(weights_of(shares), shares, strict=True)
    return joined(", ", (joined(" ", (weight, worded(share.outcome))) for weight, share in pairs))


def _for_side(side: str, shares: tuple[Share, ...]) -> Words:
    return joined(" ", (ZONES[side], worded(shares[0].outcome) if len(shares) == 1 else _weighted(shares)))


def described(outcome: Outcome, board: int) -> Words:
    """The outcome for a sentence, with North-South's score where a contract implies it: `4S N = (+620)`."""
    return joined(" ", (worded(outcome), f"({score_of(outcome, board):+})" if isinstance(outcome, Played) else ""))
