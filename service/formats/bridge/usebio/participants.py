"""Who took part, and whom a traveller means by a number."""

from collections import Counter
from typing import NamedTuple

from roundbook.service.formats.bridge import values
from roundbook.service.formats.bridge.report import Contestant, Players, Report
from roundbook.service.formats.bridge.usebio.tree import Fields, Node
from roundbook.service.formats.repairs import fault


class Part(NamedTuple):
    """The event itself, a session or a section: anything that can hold participants, boards and matches."""

    node: Node
    session: int
    section: str


class _Listed(NamedTuple):
    section: str
    number: str
    direction: str


class Participants:
    """A number that two sections or both directions use is told apart as `A1` and `B1`, or `1NS` and `1EW`."""

    def __init__(self, report: Report, parts: list[Part]) -> None:
        self.report = report
        self.ids: dict[_Listed, str] = {}
        self.pairs: dict[tuple[str, str], Players] = {}
        """The players of each team's pairs, by the team's id and the pair's number."""
        self.team_of: dict[str, str] = {}
        nodes = [
            (part, node, self._listed(part, node))
            for part in parts
            for group in part.node.all("PARTICIPANTS")
            for node in group.all("TEAM" if report.teams else "PAIR")
        ]
        in_section = Counter((part.node, each.section, each.number) for part, _, each in nodes if each.direction)
        sections = Counter(number for _, number in {each[:2] for _, _, each in nodes if each.section})
        seen = set()
        for part, node, each in nodes:
            direction = each.direction if in_section[part.node, each.section, each.number] > 1 else ""
            name = values.identifier((each.section if sections[each.number] > 1 else "") + each.number + direction)
            if (part.node, name) in seen:
                raise fault(node.at, f"Number {name} is listed twice. Give each its own number.")
            seen.add((part.node, name))
            self.ids[each._replace(direction=direction)] = name
            self.ids.setdefault(_Listed("", each.number, direction), name)
            self._enter(name, node)

    def _listed(self, part: Part, node: Node) -> _Listed:
        fields, tag = node.fields(), "TEAM_ID" if self.report.teams else "PAIR_NUMBER"
        if not (number := values.identifier(fields[tag])):
            raise fault(node.at, f"This {node.tag} has no number. Give it a {tag}.")
        return _Listed(part.section, number, {"N": "NS", "E": "EW"}.get(fields["DIRECTION"][:1].upper(), ""))

    def _enter(self, name: str, node: Node) -> None:
        """Add a contestant to the report. If a later session lists it again, the first entry stands."""
        fields, players, pair_imps = node.fields(), list(_players(node)), {}
        for pair in node.all("PAIR"):
            own = pair.fields()
            self.pairs[name, own["PAIR_NUMBER"]], self.team_of[own["PAIR_NUMBER"]] = _players(pair)[:2], name
            players += _players(pair)
            if (imps := values.figure(own["PAIR_IMPS"])) is not None:
                pair_imps[own["PAIR_NUMBER"]] = imps
        figures = ("PLACE", "PERCENTAGE", "TOTAL_SCORE", "WINS_OR_DRAWS", "ADJUSTMENT")
        place, percentage, total, wins, adjustment = (values.figure(fields[tag]) for tag in figures)
        members = tuple(dict.fromkeys(players) if self.report.teams else players)[:64]
        title = values.tidy(fields["TEAM_NAME"])
        entry = Contestant(
            name, node.at, title, members, place, percentage, total, wins, adjustment, pair_imps=pair_imps
        )
        entry.handicap = values.figure(fields["HANDICAP"])
        entry.stratum = int(min(max(values.figure(fields["STRAT_NUMBER"]) or 0, 0), 26))
        self.report.contestants.setdefault(name, entry)

    def find(self, text: str, part: Part, direction: str) -> str | None:
        number = values.identifier(text)
        keys = (_Listed(section, number, way) for section in (part.section, "") for way in (direction, ""))
        return next((self.ids[key] for key in keys if key in self.ids), None)

    def require(self, fields: Fields, tag: str, part: Part, at: int) -> str:
        """The id of the contestant that a field names. One that is not listed is entered without names."""
        if found := self.find(fields[tag], part, tag[:2]):
            return found
        if not (name := values.identifier(fields[tag])):
            raise fault(at, f"The {tag} is missing. Say who played.")
        if name not in self.report.contestants:
            self.report.contestants[name] = Contestant(name, at)
            self.report.repairs.add(at, "A number is not among the PARTICIPANTS, and was entered without names.")
        return name


def _players(node: Node) -> Players:
    named = (each.fields() for each in node.all("PLAYER"))
    return tuple(one for fields in named for one in values.player(fields["PLAYER_NAME"], fields["NATIONAL_ID_NUMBER"]))
