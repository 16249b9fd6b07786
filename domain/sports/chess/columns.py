"""The fixed columns of the TRF records that a pairing depends on. The Dutch engine and the export share them."""

from collections.abc import Iterable, Mapping

from roundbook.domain.model.cards import Card, Entry, Kind
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.sports.chess.sport import Chess

NOT_PAIRED = "  0000 - Z"
_LETTERS = {
    Kind.OPEN: " ",
    Kind.POSTPONED: " ",
    Kind.ADJOURNED: " ",
    Kind.FORFEIT_WIN: "+",
    Kind.FORFEIT_LOSS: "-",
    Kind.BYE: "U",
    Kind.FULL_BYE: "F",
    Kind.HALF_BYE: "H",
    Kind.ZERO_BYE: "Z",
    Kind.ABSENT: "Z",
    Kind.REST: "Z",
}
_PLAYED = {"win": "1", "draw": "=", "loss": "0", None: " "}


def pairing_numbers(cards: Mapping[int, Card]) -> dict[int, int]:
    """1 to N in order of seed, by start number. Pairing programs lose players behind a gap."""
    return {number: place for place, number in enumerate(sorted(cards, key=lambda each: cards[each].seed), 1)}


def first_colour(cards: Mapping[int, Card]) -> str | None:
    """The colour, W or B, of the best seed who was paired in round 1, by the seeds of that time."""
    seated = [card for card in cards.values() if card.entries and card.entries[0].side is not None]
    return "WB"[min(seated, key=lambda card: card.opening_seed or card.seed).entries[0].side or 0] if seated else None


def points(value: Exact) -> str:
    """Four columns: ` 2.5`, `2.25`, or as many decimals as there is room for."""
    number = float(value / POINT)
    number = max(-999.0, min(number, 9999.0))
    forms = (f"{number:4.2f}".replace("-0.", "-."),) if value % 10 else ()
    return next((text for text in (*forms, f"{number:4.1f}") if len(text) == 4), f"{number:4.0f}")


def letter(entry: Entry) -> str:
    """The result column. It is blank for a game without a result."""
    return _PLAYED[entry.outcome] if entry.kind is Kind.PLAYED else _LETTERS[entry.kind]


def cell(entry: Entry, numbers: Mapping[int, int], result: str) -> str:
    if entry.opponent is None:
        return f"  0000 - {result}"
    return f"  {numbers[entry.opponent]:4d} {'wb'[entry.side or 0]} {result}"


def player(number: int, particulars: str, score: Exact, rank: int | None, cells: Iterable[str]) -> str:
    """A `001` record. `particulars` is columns 10 to 79, from the sex to the birth date."""
    return f"001 {number:4d} {particulars:<70} {points(score)} {rank or '':>4}{''.join(cells)}"


def scheme(sport: Chess) -> str:
    """The `162` record."""
    worths = {
        "W": sport.points_for("win"),
        "D": sport.points_for("draw"),
        "L": sport.points_for("loss"),
        "A": 0,
        "P": sport.unplayed(Kind.BYE).points,
    }
    return "162  " + "    ".join(name + points(worth) for name, worth in worths.items())


def acceleration(worth: Exact, rounds: tuple[int, int], players: tuple[int, int]) -> str:
    return f"250      {points(worth)} {rounds[0]:3d} {rounds[1]:3d} {players[0]:4d} {players[1]:4d}"


def forbidden(apart: Iterable[tuple[int, int]], numbers: Mapping[int, int], rounds: tuple[int, int]) -> list[str]:
    pairs = sorted(sorted((numbers[a], numbers[b])) for a, b in apart if a in numbers and b in numbers)
    return [f"260 {rounds[0]:3d} {rounds[1]:3d} {first:4d} {second:4d}" for first, second in pairs]


def adjustment(worth: Exact, round_number: int, place: int) -> str:
    return f"299          {points(worth)}  {round_number:3d} {place:4d}"


def adjustments(cards: Mapping[int, Card], numbers: Mapping[int, int]) -> list[str]:
    """`299` records for penalties and bonuses."""
    return [
        adjustment(each.points, each.round, numbers[number])
        for number, card in cards.items()
        for each in card.adjustments
    ]
