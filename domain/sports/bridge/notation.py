"""A board's result as a scorer writes it, read leniently and written one way.

4SX N -1      3NT S 10 H4      620      pass      not played
A+/A-  (variable)              60/40  (fixed)
30% 4S N +1, 70% 4S N -1  (weighted)      NS 4S N -1; EW 4S N =  (split)
"""

import re
from fractions import Fraction
from math import lcm
from typing import cast

from msgspec.structs import replace

from roundbook.domain.model.phrases import Words, joined, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge.scoring.contracts import BOOK, Compass, Risk, Strain, possible_scores, vulnerability
from roundbook.domain.sports.bridge.scoring.outcomes import (
    Artificial,
    Assigned,
    NotPlayed,
    Outcome,
    PassedOut,
    Played,
    Points,
    Real,
    Share,
)

_OTHER_WAY = phrase("refusal.score_other_way", "if it is East-West's, enter {0}")
_TRICKS_TAKEN = phrase("refusal.tricks", "declarer takes 0 to 13 tricks, and this makes it {0}")
_NO_CARD = phrase(
    "refusal.lead",
    'the lead "{0}" is not a card; write the suit and the rank, as in HK or D10',
    note="Keep HK and D10: cards are typed in English.",
)

MOST_SHARES = 8
PASSES = ("PASS", "P", "AP", "PASSED", "PASSED OUT", "ALL PASS")

_SIGNS = str.maketrans({"♠": "S", "♥": "H", "♦": "D", "♣": "C", "*": "X", "×": "X", "−": "-", "–": "-", "\ufe0f": ""})
_CONTRACT = r"(?P<level>\d{1,2}) ?(?P<strain>NT|[CDHSN]) ?(?P<risk>X*)"
_DECLARER = r" ?(?:BY )?(?P<declarer>NORTH|EAST|SOUTH|WEST|[NESW])"
_TRICKS = r" ?(?P<tricks>=|[+-] ?\d{1,2}|\d{1,2}(?!\d))"
_LEAD = r"(?: (?:LEAD )?(?P<lead>\w{2,3}))?"
_PLAYED = (re.compile(_CONTRACT + _DECLARER + _TRICKS + _LEAD), re.compile(_CONTRACT + _TRICKS + _DECLARER + _LEAD))
_SCORE = re.compile(r"(?P<side>NS|EW)? ?(?P<score>[+-]?\d{1,5})")
_AWARD = r"(A(?:VE?)?[+=-]?|\d{1,3}) ?%?"
_ARTIFICIAL = re.compile(rf"{_AWARD} ?/ ?{_AWARD}|A(\d\d)(\d\d)")
_SPLIT = re.compile(r"NS:? (?P<ns>[^;]+?) ?; ?EW:? (?P<ew>[^;]+)")
_SHARE = re.compile(r"(?:(?P<percent>\d{1,3}) ?%|(?P<parts>\d{1,2})/(?P<whole>[1-9]\d?)) ?(?:OF )?(?P<outcome>.+)")
_AWARDS = {"A+": 60, "A": 50, "A-": 40}
_NO_SUCH_SCORE = {
    "None": phrase("refusal.score_love_all", "no contract gives North-South {0} with nobody vulnerable"),
    "NS": phrase("refusal.score_ns", "no contract gives North-South {0} with North-South vulnerable"),
    "EW": phrase("refusal.score_ew", "no contract gives North-South {0} with East-West vulnerable"),
    "All": phrase("refusal.score_game_all", "no contract gives North-South {0} with both sides vulnerable"),
}


def read(text: str, board: int) -> Outcome:
    """The outcome that the text describes, if it can happen on this board."""
    plain = " ".join(text.translate(_SIGNS).upper().split())
    if plain in ("NOT PLAYED", "NP", "UNPLAYED"):
        return NotPlayed()
    if plain in ("A", "AVE", "AVERAGE"):
        return Artificial(50, 50, variable=True)
    if found := _ARTIFICIAL.fullmatch(plain):
        return _artificial(*(award for award in found.groups() if award))
    if found := _SPLIT.fullmatch(plain):
        return Assigned(_shares(found["ns"], board), _shares(found["ew"], board))
    if "," in plain or _SHARE.fullmatch(plain):
        return Assigned(_shares(plain, board))
    return _real(plain, board)


def _artificial(ns: str, ew: str) -> Artificial:
    shares = [int(award) if award.isdecimal() else _AWARDS[re.sub("[VE=]", "", award)] for award in (ns, ew)]
    if max(shares) > 100:
        raise _impossible("an artificial score is at most 100%")
    if ns.isdecimal() != ew.isdecimal():
        raise _impossible("write both sides as A+, A or A- (variable), or both as percentages (fixed)")
    return Artificial(shares[0], shares[1], variable=not ns.isdecimal())


def _shares(text: str, board: int) -> tuple[Share, ...]:
    pieces = [piece.strip() for piece in text.split(",")]
    if len(pieces) == 1 and not _SHARE.fullmatch(text):
        return (Share(1, _real(text, board)),)
    if len(pieces) > MOST_SHARES:
        raise _impossible(f"a weighted score has at most {MOST_SHARES} outcomes")
    weighted = []
    for piece in pieces:
        if not (found := _SHARE.fullmatch(piece)):
            raise _impossible('give each outcome of a weighted score its weight, as in "30% 650, 70% -100"')
        weight = Fraction(int(found["percent"] or found["parts"]), int(found["whole"] or 100))
        weighted.append((weight, _real(found["outcome"], board)))
    if sum(weight for weight, _ in weighted) != 1 or not all(weight for weight, _ in weighted):
        raise _impossible("the weights must each be above 0 and add up to 100%")
    whole = lcm(*(weight.denominator for weight, _ in weighted))
    return tuple(Share(int(weight * whole), outcome) for weight, outcome in weighted)


def _real(text: str, board: int) -> Real:
    if text in PASSES:
        return PassedOut()
    if found := _SCORE.fullmatch(text):
        score, zone = int(found["score"]) * (-1 if found["side"] == "EW" else 1), vulnerability(board)
        if score not in possible_scores(zone):
            hint = _OTHER_WAY(-score) if -score in possible_scores(zone) else ""
            raise _impossible(joined("; ", (_NO_SUCH_SCORE[zone](score), hint)))
        return Points(score) if score else PassedOut()
    if found := _PLAYED[0].fullmatch(text) or _PLAYED[1].fullmatch(text):
        return _played(found)
    raise Refused(
        "unreadable_result",
        f'"{text}" is not a result. Give the contract, declarer and tricks ("4SX N -1", "3NT S 10"), '
        'North-South\'s score ("-620"), "pass", "not played" or an average ("A+/A-")',
        "result",
    )


def _played(found: re.Match[str]) -> Played:
    level, taken = int(found["level"]), found["tricks"].replace(" ", "")
    if not 1 <= level <= 7:
        raise _impossible(f"a contract is at the level of 1 to 7, not {level}")
    if len(found["risk"]) > 2:
        raise _impossible("a contract is at most redoubled (XX)")
    tricks = int(taken) if taken.isdecimal() else BOOK + level + (0 if taken == "=" else int(taken))
    if not 0 <= tricks <= 13:
        raise _impossible(_TRICKS_TAKEN(tricks))
    strain = "NT" if found["strain"] == "N" else found["strain"]
    lead = read_card(found["lead"]) if found["lead"] else None
    return Played(
        level, cast(Strain, strain), cast(Risk, found["risk"]), cast(Compass, found["declarer"][0]), tricks, lead
    )


def read_card(text: str) -> str:
    """A card as suit and rank, from `D10`, `TD`, `7h` or `♠A`."""
    card = text.translate(_SIGNS).upper().replace("10", "T").strip()
    for candidate in (card, card[::-1]):
        if re.fullmatch("[CDHS][2-9TJQKA]", candidate):
            return candidate
    raise _impossible(_NO_CARD(text))


def _impossible(cause: Words) -> Refused:
    return Refused("impossible_result", cause, "result")


def write(outcome: Outcome) -> str:
    """The outcome in the one form that pages show. Reading it back gives the same outcome."""
    match outcome:
        case Played():
            over = outcome.tricks - BOOK - outcome.level
            lead = f" {outcome.lead}" if outcome.lead else ""
            return f"{contract_of(outcome)} {outcome.declarer} {f'{over:+}' if over else '='}{lead}"
        case Points():
            return str(outcome.score)
        case PassedOut():
            return "pass"
        case NotPlayed():
            return "not played"
        case Artificial():
            names = {share: name for name, share in _AWARDS.items()} if outcome.variable else {}
            return "/".join(names.get(share, str(share)) for share in (outcome.ns, outcome.ew))
        case Assigned(ew=None):
            return _write_shares(outcome.ns, always_weigh=True)
        case Assigned():
            return f"NS {_write_shares(outcome.ns)}; EW {_write_shares(outcome.ew or ())}"


def contract_of(played: Played) -> str:
    """The contract alone: `4SX`."""
    return f"{played.level}{played.strain}{played.risk}"


def _write_shares(shares: tuple[Share, ...], always_weigh: bool = False) -> str:
    if len(shares) == 1 and not always_weigh:
        return write(shares[0].outcome)
    pairs = zip(weights_of(shares), shares, strict=True)
    return ", ".join(f"{weight} {write(share.outcome)}" for weight, share in pairs)


def weights_of(shares: tuple[Share, ...]) -> list[str]:
    """As percentages, or as fractions where those would not be whole."""
    whole = sum(share.parts for share in shares)
    return [f"{share.parts}/{whole}" if 100 % whole else f"{100 * share.parts // whole}%" for share in shares]


def agree(one: Outcome, other: Outcome) -> bool:
    """Whether two lines give the same result. The lead changes no score, and may be left out."""
    if isinstance(one, Played) and isinstance(other, Played):
        return replace(one, lead=other.lead) == other
    return one == other
