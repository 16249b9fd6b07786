"""The single values of a bridge file, read as the programs write them."""

import re
from decimal import Decimal
from typing import NamedTuple

from roundbook.domain.model.people import Member
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.values import one_line
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.records import read_deal
from roundbook.domain.sports.bridge.scoring.contracts import possible_scores, vulnerability
from roundbook.domain.sports.bridge.scoring.outcomes import (
    Artificial,
    Assigned,
    NotPlayed,
    Outcome,
    PassedOut,
    Played,
    Points,
    score_of,
)
from roundbook.service.formats import dates
from roundbook.service.formats.repairs import Repairs, fault

NO_DEAL = "N:- - - -"
_PASSES = ("PO", "PAS", "PASSOUT", "PASS OUT")
_ADJUSTED = ("ADJ", "ADJUSTED", "RULING")
_FIGURE = re.compile(r"=?([+-]?[0-9]{1,9}(?:\.[0-9]{0,20})?|[+-]?\.[0-9]{1,20}) ?[=%]?")


class Entered(NamedTuple):
    """A result's fields as text, each empty if the file leaves it out. The score is North-South's."""

    contract: str = ""
    declarer: str = ""
    tricks: str = ""
    lead: str = ""
    score: str = ""

    @property
    def zero(self) -> bool:
        """Whether the score is 0 or missing, as programs write a pass-out, a board not played and an award alike."""
        score, contract = self.score.strip().upper(), self.contract.strip().upper()
        if re.fullmatch(r"A[0-9]{4}|A(VE?)?[+=-]?|.*/.*", contract) or (contract[:1].isdigit() and not score):
            return False
        return score in ("", "0", "NP", *_ADJUSTED)


def tidy(text: str, most: int = 200) -> str:
    return one_line(text)[:most].strip()


def whole_number(text: str, at: int, what: str, most: int = 100_000) -> int:
    """Read a number that must be there, or refuse the file."""
    if re.fullmatch(r"[0-9]{1,9}", text) and 1 <= int(text) <= most:
        return int(text)
    found = f'is "{tidy(text, 30)}"' if text else "is missing"
    raise fault(at, f"The {what} {found}. Write a whole number from 1 to {most:,}.")


def figure(text: str) -> Decimal | None:
    """A printed figure, such as `53.82`, `53,82` or the place `7=`, with as many decimals as it was given."""
    found = _FIGURE.fullmatch(text.replace(",", ".").replace("−", "-"))
    return Decimal(found[1]) if found else None


def identifier(text: str) -> str:
    """A pair's or a team's number, in the letters that an entrant's id may have. `07` is `7`, and `0` nobody."""
    return re.sub(r"[^\w.-]+", "", text[:40]).lstrip("0.-").replace("erased-", "erased_")


def player(name: str, number: str) -> tuple[Member, ...]:
    """A tuple of the one player, or an empty one if there is no name."""
    return (Member(tidy(name), tidy(number)),) if tidy(name) else ()


def day(text: str, repairs: Repairs) -> str:
    """An ISO date, or nothing. Both formats fix the order of day and month, so the likeliest reading is right."""
    found = next((each.isoformat() for each in dates.readings(text)), "")
    if not found and text.strip("?./- "):
        repairs.add(None, f'The date "{tidy(text, 30)}" cannot be read, and was left out.')
    return found


def deal(text: str, board: int, at: int, repairs: Repairs) -> str | None:
    """A faulty deal is left out, since no score depends on it."""
    try:
        hands = read_deal(text[:200], board)
    except Refused as refusal:
        repairs.add(at, f"{refusal.detail} The deal was left out.")
        return None
    return None if hands == NO_DEAL else hands


def outcome(entered: Entered, board: int, at: int, repairs: Repairs) -> Outcome | None:
    """What happened at the table. Where contract and score disagree, the score counts, as it did in the file."""
    contract, declarer, tricks, lead, score = (text[:20].strip() for text in entered)
    if entered.zero and (score.upper() in _ADJUSTED or contract.upper() in _ADJUSTED):
        return None
    contract = re.sub(r"^A(?=[0-9]+/)", "", contract)
    if score and not re.fullmatch(r"[+−-]?[0-9]+", score):
        if stated := _read(score, board):
            return stated
        raise fault(
            at, f'"{tidy(score)}" is not a score. Write North-South\'s, as in -620, or an average, as in A6040.'
        )
    in_words = contract[:1].isalpha() or "/" in contract
    bid = _read("pass" if contract.upper() in _PASSES else contract, board) if in_words else None
    if contract and not bid and (bid := _read(f"{contract} {declarer} {tricks}", board) if declarer else None):
        led = _read(f"{contract} {declarer} {tricks} {lead}", board) if lead else bid
        if not led:
            repairs.add(at, "The lead is not a card, and was left out.")
        bid = led or bid
    if not score:
        if contract and not bid:
            written = tidy(f"{contract} {declarer} {tricks}")
            raise fault(at, f'"{written}" is not a result. Give the contract, the declarer and tricks, or a score.')
        return bid
    return _reconciled(bid, bool(contract), int(score.replace("−", "-")), board, at, repairs)


def _reconciled(bid: Outcome | None, has_contract: bool, score: int, board: int, at: int, repairs: Repairs) -> Outcome:
    if isinstance(bid, Played | PassedOut) and score_of(bid, board) == score:
        return bid
    if isinstance(bid, Artificial | NotPlayed) and not score:
        return bid
    if score in possible_scores(vulnerability(board)) and (score or not isinstance(bid, Played)):
        if has_contract:
            repairs.add(at, "The contract does not give the score. The score counts, and the contract was left out.")
        return Points(score) if score else PassedOut()
    if isinstance(bid, Played):
        repairs.add(at, "No contract gives this score at the board's vulnerability, so the contract's own counts.")
        return bid
    raise fault(at, f"No contract gives North-South {score} on board {board}. Correct the score or the board's number.")


def _read(text: str, board: int) -> Outcome | None:
    try:
        return notation.read(text, board)
    except Refused:
        return None


def awarded(ns: Decimal | None, ew: Decimal | None) -> Artificial | None:
    """Percentages that a file gives in place of a score."""
    if ns is None or ew is None or not (0 <= ns <= 100 and 0 <= ew <= 100):
        return None
    return Artificial(int(ns + Decimal("0.5")), int(ew + Decimal("0.5")), variable=False)


def plain(exact: Outcome, board: int) -> Outcome | None:
    """The nearest outcome that the formats' own fields can hold: a fixed average, or a ruling's weightiest score."""
    match exact:
        case NotPlayed():
            return None
        case Artificial():
            return Artificial(min(exact.ns, 99), min(exact.ew, 99), variable=False)
        case Assigned():
            return max(exact.ns, key=lambda share: share.parts).outcome
    return exact
