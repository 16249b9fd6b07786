"""USEBIO 1.0 to 1.3 as a report."""

import re
from collections.abc import Iterator

from roundbook.service.formats.bridge import values, zeros
from roundbook.service.formats.bridge.report import Meeting, Report, Result, Side
from roundbook.service.formats.bridge.usebio.participants import Part, Participants
from roundbook.service.formats.bridge.usebio.session_notes import split
from roundbook.service.formats.bridge.usebio.tree import Fields, Node, parse
from roundbook.service.formats.repairs import fault
from roundbook.service.formats.text import opening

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
_PAIRS_TYPES = {
    "MP_PAIRS": "matchpoints",
    "BUTLER_PAIRS": "butler",
    "SWISS_PAIRS_BUTLER_IMPS": "butler",
    "CROSS_IMP": "cross_imps",
    "CROSS_IMPS": "cross_imps",
    "SWISS_PAIRS_CROSS_IMPS": "cross_imps",
}
_PAIRS_METHODS = {
    "MATCH_POINTS": "matchpoints",
    "BUTLER": "butler",
    "BUTLER_IMPS": "butler",
    "CROSS_IMPS": "cross_imps",
}
_TEAMS_METHODS = {"": "imps", "IMPS": "imps", "PAB": "board_a_match", "BAM": "board_a_match"}
_NOT_IMPORTED = {
    "MASTER_POINTS_AWARDED": "The file awards master points. roundbook awards none, so they were left out.",
    "GROUP": "The file puts teams in groups. They are ranked as one field.",
}


_NO_STRATA = "The file has places in strata but no STRAT_NUMBER, so they were left out. Add categories to rank them."


def recognises(data: bytes) -> bool:
    start = opening(data)
    return start.lstrip().startswith("<") and bool(re.search(r"<(!DOCTYPE\s)?USEBIO\b", start, re.I))


def read_report(data: bytes, encoding: str | None) -> Report:
    report = Report()
    root, report.embedded = parse(report.text_of(data, encoding, _declared(data)), report.repairs)
    if report.embedded.startswith("["):
        report.embedded, notes = "", report.embedded
        for own, part in split(root, notes, report.repairs):
            report.sessions.append((own, _report(part, Report(embedded=bytes(own.settings).decode(), scratch=True))))
    return _report(root, report)


def _report(root: Node, report: Report) -> Report:
    events = root.all("EVENT")
    if len(events) != 1:
        raise fault(events[1].at if events else root.at, "A USEBIO file must hold one EVENT. Export one at a time.")
    if root.get("VERSION") not in VERSIONS:
        report.repairs.add(root.at, "The version is not one of 1.0 to 1.3. The file was read as 1.2.")
    event = events[0]
    parts = list(_parts(event))
    _heading(report, root, event)
    _scoring(report, event, parts)
    body = _Body(report, Participants(report, parts))
    for part in (Part(root, 1, ""), *parts):
        body.read(part)
    if report.meetings:
        _victory_points(report)
    if not report.embedded:
        zeros.settle(report)
    unnumbered = not any(each.stratum for each in report.contestants.values())
    for tag, what in (_NOT_IMPORTED | ({"STRAT_PLACE": _NO_STRATA} if unnumbered else {})).items():
        if any((each.text or "").strip("0. \n\t") for each in event.iter(tag)):
            report.repairs.add(None, what)
    return report


def _declared(data: bytes) -> str | None:
    """The code page that the XML declaration names. Windows programs write ISO-8859-1 for their own superset of it."""
    found = re.match(
        rb"""\s*<\?xml[^>]{0,99}encoding=["'](iso-8859-(?:[1-9]|1[3-6])|windows-125[0-8])["']""", data, re.I
    )
    name = found[1].decode().lower() if found else None
    return "cp1252" if name == "iso-8859-1" else name


def _victory_points(report: Report) -> None:
    """Settle whether matches give VPs, and whether the matches' scores are those VPs or the IMPs behind them."""
    pools = [sum(score or 0 for score in each.scores) for each in report.meetings]
    out_of_twenty = 2 * sum(pool == 20 for pool in pools) > len(pools)
    if not report.rules.setdefault("victory_points", report.swiss or out_of_twenty):
        return
    totals = [each.total for each in report.contestants.values() if each.total is not None]
    twenty_a_match = sum(totals) == 20 * len(pools) != sum(pools)
    if report.teams and twenty_a_match and not any(pool == 20 for pool in pools):
        report.repairs.add(None, "The matches' scores do not add up to the teams' VPs, and were read as IMPs.")
        for each in report.meetings:
            each.scores, each.totals = (None,) * len(each.sides), each.scores


def _parts(event: Node) -> Iterator[Part]:
    """The event, and its sessions and sections, whichever of the two holds the other."""

    def inside(part: Part) -> Iterator[Part]:
        for number, session in enumerate(part.node.all("SESSION"), 1):
            yield Part(session, number, part.section)
        for section in part.node.all("SECTION"):
            yield Part(section, part.session, values.identifier(section.fields()["SECTION_ID"])[:10])

    yield Part(event, 1, "")
    for outer in inside(Part(event, 1, "")):
        yield outer
        yield from inside(outer)


def _heading(report: Report, root: Node, event: Node) -> None:
    fields = Fields({_RENAMED.get(tag, tag): text for tag, text in event.fields().items()})
    for club in root.all("CLUB"):
        fields.update(club.fields())
    report.name = values.tidy(fields["EVENT_DESCRIPTION"] or fields["TITLE"])
    report.program = values.tidy(fields["PROGRAM_NAME"], 40)
    report.about = {key: values.tidy(fields[tag]) for tag, key in ABOUT.items()}
    report.about["start_date"] = values.day(fields["DATE"], report.repairs)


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
    known_methods = {"", "IMPS", *_PAIRS_METHODS, *_TEAMS_METHODS}
    for tag, offered, instead in (
        ("BOARD_SCORING_METHOD", method in known_methods, f"Boards are scored by {scoring}"),
        ("MATCH_SCORING_METHOD", by_match in {"VPS", "VP", *known_methods}, "A match counts for its boards' total"),
        ("EVENT_TYPE", kind != "KO", "The teams are ranked by their scores, and nobody is put out"),
        (
            "WINNER_TYPE",
            fields["WINNER_TYPE"] in ("", "1", *["2"] * (not report.teams and not report.swiss)),
            "There is one ranking",
        ),
    ):
        if not offered:
            asked = values.tidy(fields[tag], 30)
            report.repairs.add(event.at, f'The {tag} is "{asked}", which roundbook does not offer here. {instead}.')


def _evident_scoring(parts: list[Part], method: str) -> str | None:
    """If a pairs file names no method, or just IMPs, go by the kind of points on its first traveller."""
    if method not in ("", "IMPS"):
        return None
    holders = (holder for part in parts for holder in (part.node, *part.node.all("MATCH")))
    lines = (line for holder in holders for board in holder.all("BOARD") for line in board.all("TRAVELLER_LINE"))
    first = next((line.fields() for line in lines), Fields())
    printed = (scoring for scoring, tag in POINTS.items() if f"NS_{tag}" in first)
    return next(printed, "cross_imps" if method else "matchpoints")


class _Body:
    """Reads the boards, matches and hands into the report."""

    def __init__(self, report: Report, participants: Participants) -> None:
        self.report, self.participants = report, participants

    def read(self, part: Part) -> None:
        for node in part.node.all("MATCH", "BOARD", "HANDSET"):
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
        scores, vps, imps = (
            tuple(values.figure(fields[f"{tags[side].removesuffix('_PAIR_NUMBER')}_{name}"]) for side in present)
            for name in ("SCORE", "VICTORY_POINTS", "IMPS")
        )
        if any(each is not None for each in vps):
            # Beside VPs, the match's own score is in IMPs.
            scores, imps, self.report.rules["victory_points"] = vps, scores, True
        meeting = Meeting(node.at, part.session, number, sides, scores, boards, imps)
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
            entered = values.Entered(*(fields[tag] for tag in ("CONTRACT", "PLAYED_BY", "TRICKS", "LEAD", "SCORE")))
            outcome = values.outcome(entered, board, line.at, self.report.repairs)
            earns = any(values.figure(fields[f"{way}_{tag}"]) for way in ("NS", "EW") for tag in POINTS.values())
            if outcome is None and not meeting and not earns:
                self.report.repairs.add(line.at, "A traveller's line has no result, and was left out.")
                continue
            ns, ew = (self._teams if self.report.teams else self._pairs)(fields, part, meeting, line.at)
            if self.report.teams and meeting and index == 0:
                ours, theirs = (ns, ew) if ns.id == meeting.sides[0] else (ew, ns)
                ours.points = values.figure(heading["TEAM_POINTS"]) if "TEAM_POINTS" in heading else imps
                theirs.points = values.figure(heading["OPPOSING_TEAM_POINTS"])
            result = Result(line.at, board, ns, ew, outcome, part.session, part.section)
            result.round, result.zero = meeting.round if meeting else None, entered.zero
            result.datum = values.figure(heading["BOARD_AVERAGE"])
            result.source = {"LIN_DATA": fields["LIN_DATA"]} if fields["LIN_DATA"] else {}
            self.report.add(result)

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
