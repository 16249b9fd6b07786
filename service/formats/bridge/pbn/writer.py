"""A bridge event as a full PBN file: a record for each board at each table.

Every record has `Table`, `PairNS` and `PairEW`, and `Round` except in head-to-head. Teams also have `Room` (`Open` is
the higher-numbered table), `HomeTeam` (North-South in the open room), and the other team as both `AwayTeam` and
`VisitTeam`. An average is a `ScorePercentage`, and a lead with no play is a `Play` of one card. Imported deals,
auctions, play, their notes, double-dummy tables and `% RBDATA` lines are written back, but not comments or unknown
tags. `% RBDATA` is never interpreted. A correction drops it, and drops the auction and play too if the contract has
changed.
"""

import re
from collections.abc import Iterator

from roundbook.domain.model.draw import Sitting
from roundbook.domain.model.people import Member
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import one_line
from roundbook.domain.release import RELEASE
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.play import Line, by_totals, matches_by_session, play_of, records_of, sessions
from roundbook.domain.sports.bridge.scoring.contracts import dealer, vulnerability
from roundbook.domain.sports.bridge.scoring.exact import written
from roundbook.domain.sports.bridge.scoring.outcomes import Artificial, Outcome, PassedOut, Played, Real, score_of
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.domain.sports.bridge.teams.head_to_head import HeadToHead
from roundbook.domain.sports.bridge.teams.tally import rooms
from roundbook.service.formats.base import Wanted, Written
from roundbook.service.formats.bridge import exporting, places
from roundbook.service.formats.bridge.embedding import write_embedded
from roundbook.service.formats.bridge.pbn import extra_tags
from roundbook.service.formats.bridge.pbn.records import EMBEDDED_PREFIX, tag
from roundbook.service.formats.bridge.places import Place
from roundbook.service.formats.bridge.players import with_players
from roundbook.service.formats.bridge.values import NO_DEAL, plain

_SCORING = {"matchpoints": "MP", "butler": "IMP;Butler", "cross_imps": "IMP;Cross", "board_a_match": "BAM"}
_EMBEDDED_WIDTH = 200


def write(state: Section, wanted: Wanted) -> Written:
    state = with_players(state)
    embedded = write_embedded(state, players=True)
    head = [
        *("% PBN 2.1", "% EXPORT", "%Content-type: text/x-pbn; charset=UTF-8", f"%Creator: roundbook {RELEASE}"),
        *(EMBEDDED_PREFIX + embedded[at : at + _EMBEDDED_WIDTH] for at in range(0, len(embedded), _EMBEDDED_WIDTH)),
    ]
    records = "".join("\n".join(record) + "\n\n" for record in _File(state).records())
    text = "\n".join([*head, records]).replace("\n", "\r\n")
    return Written(text.encode(), [*exporting.warnings(state), *_warnings(state)])


def _warnings(state: Section) -> Iterator[str]:
    games = [match for _, match in matches_by_session(state)]
    scored_sit_out = bridge_of(state).in_victory_points and any(match.status == "bye" for match in games)
    ruled = any(by_totals(match) or play_of(match).adjustments or play_of(match).stated for match in games)
    if scored_sit_out or ruled or state.adjustments or state.orders:
        yield "PBN has only boards, so only roundbook reads the sit-outs, forfeits, match totals, penalties and lots."


class _File:
    def __init__(self, state: Section) -> None:
        self.state, self.teams = state, bridge_of(state).pairs_each > 1
        self.scoring = state.rules.document.get("scoring", "imps")
        self.deals, self.day = records_of(state).deals, exporting.event_day(state)
        self.several = max([*sessions(state), *(session for session, _ in self.deals), 1]) > 1
        marks = {} if self.teams else places.marks(state)
        self.points = places.swings(state) | {key: (ns.value, ew.value) for key, (ns, ew) in marks.items()}

    def records(self) -> Iterator[list[str]]:
        """The records in order of board. A deal that has no result yet gets a record of its own."""
        unplayed = dict(self.deals.items())
        for place, line in sorted(places.counting(self.state), key=lambda each: (each[0].session, each[0].board)):
            if outcome := plain(line.outcome, place.board):
                unplayed.pop((place.session, place.board), None)
                yield list(self._record(place, line, outcome))
        for (session, board), deal in sorted(unplayed.items()):
            yield [*self._mandatory(board, ["?"] * 4, deal, None), *[tag("Session", session)] * self.several]

    def _mandatory(self, board: int, names: list[str], deal: str, outcome: Outcome | None) -> Iterator[str]:
        """The fifteen tags that every record starts with, in PBN's order."""
        bid = ("", "Pass", "") if isinstance(outcome, PassedOut) else ("?", "?", "?")
        if isinstance(outcome, Played):
            bid = outcome.declarer, notation.contract_of(outcome), str(outcome.tricks)
        yield tag("Event", _literal(self.state.full_name))
        yield tag("Site", _literal(self.state.about.get("place", "?")))
        yield tag("Date", self.day.isoformat().replace("-", ".") if self.day else "????.??.??")
        yield tag("Board", board)
        yield from map(tag, ("West", "North", "East", "South"), names)
        yield from map(tag, ("Dealer", "Vulnerable", "Deal"), (dealer(board), vulnerability(board), deal))
        yield tag("Scoring", _SCORING.get(self.scoring, "IMP"))
        yield from map(tag, ("Declarer", "Contract", "Result"), bid)

    def _record(self, place: Place, line: Line, outcome: Outcome) -> Iterator[str]:
        source = exporting.source_of(line)
        (north, south), (east, west) = ([*map(_name, place.players(self.state, side)), "?", "?"][:2] for side in (0, 1))
        deal = one_line(source.get("Deal", "")) or self.deals.get((place.session, place.board), NO_DEAL)
        yield from self._mandatory(place.board, [west, north, east, south], deal, outcome)
        yield from extra_tags.marks(source)
        yield from ["% RBIMPORT"] * line.imported
        yield from (tag(name, value) for name, value in sorted(self._supplemental(place, outcome)))
        if not isinstance(outcome, Played):
            source = {name: text for name, text in source.items() if not name.startswith("Play")}
        elif outcome.lead and extra_tags.opening_lead(source) != outcome.lead:
            leader = "NESWN"["NESW".index(outcome.declarer) + 1]
            source = source | {"Play": f"{leader}\n{outcome.lead} - - -\n*", "PlayNotes": ""}
        yield from extra_tags.written_back(source)

    def _supplemental(self, place: Place, outcome: Outcome) -> Iterator[tuple[str, object]]:
        yield "Competition", "Teams" if self.teams else "Pairs"
        yield "Table", place.sitting.table
        if not isinstance(self.state.rules.pairing, HeadToHead):
            yield "Round", place.match.round
        if self.several:
            yield "Session", place.session
        for way, seat in zip(("NS", "EW"), place.seats, strict=True):
            yield f"Pair{way}", f"{seat.entrant}-{seat.unit}" if seat.unit else seat.entrant
        if isinstance(outcome, Real):
            yield "Score", f"NS {score_of(outcome, place.board)}"
        elif isinstance(outcome, Artificial):
            yield "ScorePercentage", f"NS {outcome.ns} EW {outcome.ew}"
        if points := self.points.get(place.key):
            name = "ScoreMP" if self.scoring in ("matchpoints", "board_a_match") else "ScoreIMP"
            yield name, f"NS {written(points[0])} EW {written(points[1])}"
        if self.teams:
            # A table that sat the wrong way round seats the teams as the other room does, and is written as that room.
            is_open = (place.sitting.table > _other_room(place).table) == (place.seats == place.sitting.seats)
            ns, ew = (_literal(self.state.name_of(seat.entrant)) for seat in place.seats)
            home, away = (ns, ew) if is_open else (ew, ns)
            yield "Room", "Open" if is_open else "Closed"
            yield from (("HomeTeam", home), ("AwayTeam", away), ("VisitTeam", away))


def _other_room(place: Place) -> Sitting:
    """The table that this one is compared with: in a big team's match, the other of the same two fours."""
    ours, theirs = ([each for each in side if place.board in each.boards] for side in rooms(place.match))
    return theirs[ours.index(place.sitting)] if place.sitting in ours else ours[theirs.index(place.sitting)]


def _name(player: Member) -> str:
    """Write a player as `Name#number`. With no number, a name that holds `#`, or is `?` or `-`, ends in a bare `#`."""
    number = player.member_id if re.fullmatch(r"[^#\s]+", player.member_id) else ""
    return _literal(f"{player.name}#{number}" if number or re.search(r"#|^[?-]$", player.name) else player.name)


def _literal(text: str) -> str:
    """A leading `#` would mean the value of the record before, and `##` turns that off."""
    return f"##{text}" if text == "#" or text.startswith("##") else text
