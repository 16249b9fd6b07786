"""A match as one flat row, with a left and a right side.

The row takes its form from what the sport says of the match (games, a length, running totals), not from its name.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import side_titles, titled
from roundbook.domain.pairing.bracket.titles import short_round
from roundbook.projections import figures
from roundbook.projections.graphics import words
from roundbook.projections.live import LiveScore
from roundbook.projections.live_boards import LiveBoard
from roundbook.projections.parts import part_title
from roundbook.projections.people import who
from roundbook.projections.rounds import MatchView

_PLACE = phrase("overlay.place", "{0} {1}")
_AFTER = phrase("overlay.after", "{1} after {0} board", "{1} after {0} boards")
_FORFEIT = phrase("overlay.forfeit", "Forfeit")
_RETIRED = phrase("overlay.retired", "Retired")
_LENGTH = phrase("overlay.length", "Match to {0}")
_HALF_TIME = phrase("overlay.half_time", "{0} at half time")
_PLAYERS = phrase("overlay.players", "{0}: {1} v {2}")
_RESULT = phrase("overlay.result", "Result")


MOST_GAMES = 7
_ONE_SCORE = re.compile(r"([\d./]+)-([\d./]+)")


class _Side(Struct, kw_only=True):
    name: str = ""
    score: str = ""
    """The figure that decides the match: games won, points, IMPs, or a chess result."""
    game: str = ""
    """The score in the latest game or set."""
    points: str = ""
    """Within a game that has its own count: `40`, `AD`."""
    vps: str = ""
    winner: str = ""
    side: str = ""
    """`White`, in a sport that names its sides."""
    detail: str = ""
    entrant: str = ""


_STATUSES = {
    "postponed": phrase("overlay.postponed", "Postponed"),
    "adjourned": phrase("overlay.adjourned", "Adjourned"),
    "bye": phrase("overlay.bye", "Bye"),
}
_OF_MATCH = ("match", "round", "table", "place", "status", "result", "note")
_OF_SIDE = (*_Side.__struct_fields__, *(f"game_{game}" for game in range(1, MOST_GAMES + 1)))
_OF_BOARD = ("move", "last_move", "left_clock", "right_clock", "left_to_move", "right_to_move")
COLUMNS = (*_OF_MATCH, *(f"{hand}_{column}" for column in _OF_SIDE for hand in ("left", "right")), *_OF_BOARD)


def no_match() -> dict[str, str]:
    """Every column, empty, so that a title shows nothing instead of the match before."""
    return dict.fromkeys(COLUMNS, "")


def match_row(
    state: Section,
    match: MatchView,
    live: LiveScore | None = None,
    swapped: bool = False,
    board: LiveBoard | None = None,
) -> dict[str, str]:
    """`swapped` puts the second side on the left, and each figure goes with its owner."""
    played = state.rounds[match.round - 1]
    tables = sorted({each.table for each in match.sittings if each.segment == played.segment})
    table = figures.number(match.table or min(tables, default=None))
    begun = match.status == "pending" and (live is not None or board is not None or "running" in match.facts)

    row = no_match() | {
        "match": match.match,
        "round": match.stage or short_round(state, played.label),
        "table": table,
        "place": _place(state, match.court or table, bool(match.court)),
        "status": "playing" if begun else match.status,
        "result": _result(state, match, swapped),
        "note": match.rulings or state.worded(_note(match)),
    }
    games = _games(match, live)[-MOST_GAMES:]
    hands = ("right", "left") if swapped and len(match.sides) == 2 else ("left", "right")
    for side, hand in zip(range(len(match.sides)), hands, strict=False):
        own = asdict(_side(state, match, live, side))
        own |= {f"game_{number}": str(game[side]) for number, game in enumerate(games, 1)}
        own["game"] = str(games[-1][side]) if games else ""
        row |= {f"{hand}_{column}": text for column, text in own.items()}
        if board:
            row |= {"move": str(board.move), "last_move": board.last_move}
            row[f"{hand}_clock"] = "" if (left := board.clocks[side]) is None else words.clock_face(1000 * left)
            row[f"{hand}_to_move"] = "to move" if board.to_move == side else ""
    return row


def _place(state: Section, name: str, named: bool) -> str:
    """A name of one or two characters, such as `3` or `B`, does not say by itself that it is a court."""
    if not name or (named and len(name) > 2):
        return name
    return state.worded(_PLACE(titled(state.rules.sport.table_title), name))


def _side(state: Section, match: MatchView, live: LiveScore | None, side: int) -> _Side:
    person, titles = who(state, state.ids[match.sides[side]]), side_titles(state)
    return _Side(
        name=match.names[side],
        score=_score(state, match, live, side),
        points=live.points[side] if live and live.points else "",
        vps=figures.number(match.facts["vps"][side], 2) if "vps" in match.facts else "",
        winner="winner" if match.winner == person.entrant else "",
        side=titles[at] if titles and (at := _place_of(match, side)) is not None else "",
        detail=" ".join(filter(None, (person.title, person.federation, figures.in_full(person.rating)))),
        entrant=person.entrant,
    )


def _place_of(match: MatchView, side: int) -> int | None:
    """Whether a side is first or second. In a match in parts, that changes from one part to the next."""
    if not match.parts:
        return side if len(match.sides) == 2 else None
    if match.line_ups:
        return None
    return next((part.sides.index(match.sides[side]) for part in match.parts if part.due), None)


def _games(match: MatchView, live: LiveScore | None) -> Sequence[Sequence[int]]:
    if live:
        return live.games if live.won else ()
    games: Sequence[Sequence[int]] = match.facts.get("games", ())
    return games


def _score(state: Section, match: MatchView, live: LiveScore | None, side: int) -> str:
    """Empty until play has begun: a match that has not started is not 0-0."""
    if match.result in FORFEITS:
        return "+" if FORFEITS[match.result][side] else "−"
    if totals := match.facts.get("won") or match.facts.get("running"):
        return figures.score(totals[side]) if match.parts and not match.sittings else figures.number(totals[side])
    if live:
        return str((live.won or live.games[-1])[side])
    if found := _ONE_SCORE.fullmatch(match.result or ""):
        return words.result(found[side + 1])
    if match.status == "finished" and match.points and (any(match.points) or not _in_words(match)):
        decimals = state.rules.sport.score_decimals
        return figures.number(match.points[side]) if _in_words(match) else figures.score(match.points[side], decimals)
    return ""


def _in_words(match: MatchView) -> bool:
    """Whether the result has no figures of its own, as when boards are scored across the field."""
    return bool(match.result and match.result.isalpha())


def _result(state: Section, match: MatchView, swapped: bool) -> str:
    if _in_words(match) and match.points and any(match.points):
        return "–".join(map(figures.number, match.points[::-1] if swapped else match.points))
    return words.result(_mirrored(state, match, match.result) if swapped and match.result else match.result)


def _note(match: MatchView) -> Words:
    facts = match.facts
    if match.status in _STATUSES:
        return _STATUSES[match.status]
    if match.result in FORFEITS:
        return _FORFEIT
    if facts.get("retired") is not None:
        return _RETIRED
    due = [part for part in match.parts if part.due and not match.sittings]
    if due and not match.line_ups:
        return part_title(due[0])
    if len(due) == 1:
        return _PLAYERS(due[0].title, *due[0].names)
    if "length" in facts:
        return _LENGTH(facts["length"])
    if match.status != "finished" and "half_time" in facts and facts["half_time"] == facts.get("running"):
        return _HALF_TIME(titled(facts["unit"]))
    if compared := facts.get("boards_compared"):
        return _AFTER(compared, titled(facts["unit"]))
    return _RESULT if match.status == "finished" else ""


def _mirrored(state: Section, match: MatchView, result: str) -> str:
    return result[::-1] if result in FORFEITS else state.sport_of(state.matches[match.match]).mirror(result)
