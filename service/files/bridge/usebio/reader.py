"""USEBIO 1.0 to 1.3 as a report."""

import re
from collections.abc import Iterator
from itertools import count

from roundbook.domain.sports.bridge.scoring.outcomes import Outcome
from roundbook.service.files.bridge import values
from roundbook.service.files.bridge.report import Meeting, Report, Result, Side
from roundbook.service.files.bridge.usebio.participants import Part, Participants
from roundbook.service.files.bridge.usebio.tree import Fields, Node, parse
from roundbook.service.files.repairs import fault
from roundbook.service.files.text import opening

VERSIONS = ("1.0", "1.1", "1.2", "1.3")
ABOUT = {
    "CLUB_NAME": "place",
    "CLUB_ID_NUMBER": "club_number",
    "EVENT_IDENTIFIER": "event_number",
    "MASTER_POINT_SCALE": "master_point_scale",
    "P2P_CHARGE_RATE": "charge_rate",
}
POINTS = {"matchpoints": "MATCH_POINTS", "butler": "BUTLER_POINTS", "cross_imps": "CROSS_IMP_POINTS"}
SUITS = ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")

_RENAMED = {"EVENT_ID": "EVENT_IDENTIFIER", "EVENT_RATING": "MASTER_POINT_SCALE"}
_PAIRS_TYPES = {"MP_PAIRS": "matchpoints", "BUTLER_PAIRS": "butler", "CROSS_IMP": "cross_imps"}
_PAIRS_METHODS = {
    "MATCH_POINTS": "matchpoints",
    "BUTLER": "butler",
    "BUTLER_IMPS": "butler",
    "CROSS_IMPS": "cross_imps",
}
_TEAMS_METHODS = {"": "imps", "IMPS": "imps", "PAB": "board_a_match", "BAM": "board_a_match"}


def recognises(data: bytes) -> bool:
    start = opening(data)
    return start.lstrip().startswith("<") and bool(re.search(r"<(!DOCTYPE\s)?USEBIO\b", start, re.I))


def read_report(data: bytes, encoding: str | None) -> Report:
    report = Report()
    root, report.embedded = parse(data, encoding, report.repairs)
    events = list(root.all("EVENT"))
    if len(events) != 1:
        raise fault(events[1].at if events else root.at, "A USEBIO file must hold one EVENT. Export one at a time.")
    if root.attributes.get("VERSION") not in VERSIONS:
        report.repairs.add(root.at, "The version is not one of 1.0 to 1.3. The file was read as 1.2.")
    event = events[0]
    parts = list(_parts(Part(event, 1, "")))
    _heading(report, root, event)
    _scoring(report, event, parts)
    body = _Body(report, Participants(report, parts))
    for part in (Part(root, 1, ""), *parts):
        body.read(part)
    if report.meetings and "victory_points" not in report.rules:
        pools = [sum(score or 0 for score in each.scores) for each in report.meetings]
        report.rules["victory_points"] = report.swiss or 2 * sum(pool == 20 for pool in pools) > len(pools)
    return report


def _parts(part: Part) -> Iterator[Part]:
    yield part
    sessions = count(1)
    for child in part.node.children:
        if child.tag == "SESSION":
            yield from _parts(Part(child, next(sessions), part.section))
        elif child.tag == "SECTION":
            yield from _parts(Part(child, part.session, values.identifier(child.fields()["SECTION_ID"])[:10]))


def _heading(report: Report, root: Node, event: Node) -> None:
    fields = Fields({_RENAMED.get(tag, tag): text for tag, text in event.fields().items()})
    for club in root.all("CLUB"):
        fields.update(club.fields())
    report.name = values.tidy(fields["EVENT_DESCRIPTION"] or fields["TITLE"])
    report.program = values.tidy(fields["PROGRAM_NAME"], 40)
    report.about = {key: values.tidy(fields[tag]) for tag, key in ABOUT.items()}
    report.about["start_date"] = values.day(fields["DATE"])


def _scoring(report: Report, event: Node, parts: list[Part]) -> None:
    fields = event.fields()
    kind, method = fields["EVENT_TYPE"].upper(), fields["BOARD_SCORING_METHOD"].upper()
    report.teams, report.swiss = "TEAMS" in kind or kind == "KO", kind.startswith("SWISS")
    if report.teams:
        scoring = _TEAMS_METHODS.get(method)
    elif "PAIRS" in kind or kind in _PAIRS_TYPES:
        scoring = _PAIRS_METHODS.get(method) or _PAIRS_TYPES.get(kind) or _evident_scoring(parts, method)
        report.rules["winners"] = 2 if fields["WINNER_TYPE"] == "2" else 1
    else:
        detail = f'The EVENT_TYPE is "{values.tidy(kind, 30)}". roundbook scores PAIRS, TEAMS and their Swiss kinds.'
        raise fault(event.at, detail)
    if scoring is None:
        known = ", ".join(filter(None, _TEAMS_METHODS if report.teams else _PAIRS_METHODS))
        raise fault(event.at, f'The BOARD_SCORING_METHOD is "{values.tidy(method, 30)}". roundbook scores {known}.')
    report.rules["scoring"] = scoring
    if by_match := fields["MATCH_SCORING_METHOD"].upper():
        report.rules["victory_points"] = by_match in ("VPS", "VP")


def _evident_scoring(parts: list[Part], method: str) -> str | None:
    """For pairs that name no method, or just IMPs: the one whose points the first traveller prints."""
    if method not in ("", "IMPS"):
        return None
    holders = (holder for part in parts for holder in (part.node, *part.node.all("MATCH")))
    lines = (line for holder in holders for board in holder.all("BOARD") for line in board.all("TRAVELLER_LINE"))
    first = next((line.fields() for line in lines), Fields())
    printed = (scoring for scoring, tag in POINTS.items() if f"NS_{tag}" in first)
    return next(printed, "cross_imps" if method else "matchpoints")


class _Body:
    """The boards, matches and hands."""

    def __init__(self, report: Report, participants: Participants) -> None:
        self.report, self.participants = report, participants

    def read(self, part: Part) -> None:
        for node in part.node.children:
            if node.tag == "MATCH":
                self._match(node, part)
            elif node.tag == "BOARD":
                self._board(node, part, None)
            elif node.tag == "HANDSET":
                for board in node.all("BOARD"):
                    self._hands(board, part)

    def _hands(self, node: Node, part: Part) -> None:
        hands = {fields["DIRECTION"][:1].upper(): fields for fields in map(Node.fields, node.all("HAND"))}
        if not any(hand[suit] for hand in hands.values() for suit in SUITS):
            return
        board = values.whole_number(node.fields()["BOARD_NUMBER"], node.at, "BOARD_NUMBER")
        texts = (".".join("".join(hands[seat][s].split()) for s in SUITS) if seat in hands else "-" for seat in "NESW")
        if deal := values.deal("N:" + " ".join(texts), board, node.at, self.report.repairs):
            self.report.deals.setdefault((part.session, board), deal)

    def _match(self, node: Node, part: Part) -> None:
        fields, who = node.fields(), self.participants
        tags = ("TEAM", "OPPOSING_TEAM") if self.report.teams else ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER")
        scores = [values.figure(fields[f"{tag.removesuffix('_PAIR_NUMBER')}_SCORE"]) for tag in tags]
        present = [side for side, tag in enumerate(tags) if who.find(fields[tag], part, tag[:2])]
        played = any(_has_result(line.fields()) for board in node.all("BOARD") for line in board.all("TRAVELLER_LINE"))
        if played or len(present) != 1:
            present = [0, 1]
        sides = tuple(who.require(fields, tags[side], part, node.at) for side in present)
        if len(set(sides)) < len(sides):
            raise fault(node.at, f"{sides[0]} is both sides of this match. Correct one.")
        number = values.whole_number(fields["ROUND_NUMBER"] or "1", node.at, "ROUND_NUMBER", 10_000)
        first, last = (int(values.figure(fields[f"{end}_BOARD_NUMBER"]) or 0) for end in ("START", "END"))
        boards = range(first, last + 1) if 0 < first <= last < min(first + 128, 100_000) else range(0)
        meeting = Meeting(node.at, part.session, number, sides, tuple(scores[side] for side in present), boards)
        self.report.meetings.append(meeting)
        for board in node.all("BOARD") if len(sides) == 2 else ():
            self._board(board, part, meeting)

    def _board(self, node: Node, part: Part, meeting: Meeting | None) -> None:
        self._hands(node, part)
        heading = node.fields()
        board, imps = (
            values.whole_number(heading["BOARD_NUMBER"], node.at, "BOARD_NUMBER"),
            values.figure(heading["IMPS"]),
        )
        if meeting and imps is not None:
            meeting.swings.append(imps)
        for index, line in enumerate(node.all("TRAVELLER_LINE")):
            fields = line.fields()
            outcome = self._outcome(fields, board, line.at)
            if outcome is None and not meeting:
                self.report.repairs.add(line.at, "A traveller's line has no result, and was left out.")
                continue
            ns, ew = (self._teams if self.report.teams else self._pairs)(fields, part, meeting, line.at)
            if self.report.teams and meeting and index == 0:
                ours, theirs = (ns, ew) if ns.id == meeting.sides[0] else (ew, ns)
                ours.points = values.figure(heading["TEAM_POINTS"]) if "TEAM_POINTS" in heading else imps
                theirs.points = values.figure(heading["OPPOSING_TEAM_POINTS"])
            result = Result(line.at, board, ns, ew, outcome, part.session, part.section)
            result.round = meeting.round if meeting else None
            result.datum = values.figure(heading["BOARD_AVERAGE"])
            result.source = {"LIN_DATA": fields["LIN_DATA"]} if fields["LIN_DATA"] else {}
            self.report.add(result)

    def _outcome(self, fields: Fields, board: int, at: int) -> Outcome | None:
        entered = values.Entered(*(fields[tag] for tag in ("CONTRACT", "PLAYED_BY", "TRICKS", "LEAD", "SCORE")))
        if outcome := values.outcome(entered, board, at, self.report.repairs):
            return outcome
        ns, ew = (values.figure(fields[f"{way}_MATCH_POINTS"]) for way in ("NS", "EW"))
        if ns is None or ew is None or ns + ew <= 0:
            return None
        self.report.repairs.add(at, "A line has matchpoints but no score. It was entered as those shares of the top.")
        return values.awarded(100 * ns / (ns + ew), 100 * ew / (ns + ew))

    def _pairs(self, fields: Fields, part: Part, meeting: Meeting | None, at: int) -> list[Side]:
        sides = []
        for index, way in enumerate(("NS", "EW")):
            tag = f"{way}_PAIR_NUMBER"
            name = meeting.sides[index] if meeting and not fields[tag] else None
            points = values.figure(fields[f"{way}_{POINTS[self.report.rules['scoring']]}"])
            sides.append(Side(name or self.participants.require(fields, tag, part, at), points=points))
        return sides

    def _teams(self, fields: Fields, part: Part, meeting: Meeting | None, at: int) -> list[Side]:
        """`DIRECTION` is where the match's first team sat. Without it, the pairs' numbers tell."""
        who, pairs = self.participants, [fields["NS_PAIR_NUMBER"], fields["EW_PAIR_NUMBER"]]
        direction = fields["DIRECTION"][:1].upper()
        teams = [who.team_of.get(pair) or who.find(pair.split("-")[0], part, "") or "" for pair in pairs]
        if meeting and direction in ("N", "E"):
            teams = list(meeting.sides if direction == "N" else meeting.sides[::-1])
        if not all(teams) or (meeting and set(teams) != set(meeting.sides)):
            raise fault(at, "This line does not say which team sat North-South. Give it a DIRECTION of NS or EW.")
        return [
            Side(team, pair, who.pairs.get((team, pair), ()), None, values.figure(fields[f"{way}_CROSS_IMP_POINTS"]))
            for team, pair, way in zip(teams, pairs, ("NS", "EW"), strict=True)
        ]


def _has_result(fields: Fields) -> bool:
    return bool(fields["CONTRACT"]) or fields["SCORE"] not in ("", "0")
