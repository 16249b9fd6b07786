"""The lines of a team event's TRF: the players' own, and the records of their teams."""

from collections.abc import Iterator
from itertools import pairwise

from roundbook.domain.model.cards import Kind
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.domain.pairing.round_robin import RoundRobin
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.chess import columns
from roundbook.domain.sports.chess.sport import UNRATED, Chess
from roundbook.domain.sports.chess.teams.players import boards_of, players_of, roster_of, seated
from roundbook.domain.sports.chess.teams.scheveningen import Scheveningen
from roundbook.domain.sports.chess.teams.scores import points_in, teams_in
from roundbook.domain.sports.chess.teams.sport import ChessTeams
from roundbook.domain.sports.chess.teams.swiss import TeamSwiss
from roundbook.service.formats.trf.lines import UNRATED_CODES, Lines
from roundbook.service.formats.trf.notes import Notes
from roundbook.service.formats.trf.report import Scheme

NAME_WIDTH = 32
LETTERS = {"1": "1", "1/2": "=", "0": "0"}
BYE_LETTERS = {Kind.BYE: "U", Kind.FULL_BYE: "F", Kind.HALF_BYE: "H"}
ASKED_FOR = {Kind.FULL_BYE: "F", Kind.HALF_BYE: "H", Kind.ZERO_BYE: "Z"}
MODELS = {"type_a": "_TYPEA", "type_b": "_TYPEB", "none": ""}


class TeamLines(Lines):
    def __init__(self, state: Section, ranking: Ranking, version: int, ascii_only: bool) -> None:
        super().__init__(state, ranking, version, ascii_only)
        self.teams, self.people = teams_in(state.rules), players_of(state)
        self.field = self.people.section.roster()
        if not 0 < len(self.field) <= 9999 or len(self.cards) > 999:
            detail = "A TRF holds up to 999 teams, with 1 to 9999 players. List the teams' members, or use the archive."
            raise Refused("format_does_not_fit", detail, "format")
        self.rosters = {
            team.number: [self.people.numbers[team.number, index] for index in roster_of(team)]
            for team in state.roster()
        }
        self.boards = max(self._sport_in(number).boards for number in range(len(state.rounds) + 1))
        self.cells: dict[tuple[int, int], str] = {}
        """By player and round."""
        self.match_records: list[str] = []
        self.without_boards: list[Match] = []
        for played in state.rounds:
            for match in state.matches_of(played):
                if len(match.sides) == 2:
                    self._seat(match)
        self.unmarked_byes: list[tuple[int, int, str]] = []
        self.pairing_byes: dict[int, int] = {}
        """By round, the one team that record 320 can name."""
        for number, card in self.cards.items():
            byes = {each.round: BYE_LETTERS[each.kind] for each in card.entries if each.kind in BYE_LETTERS}
            for at, letter in (byes | self._byes_ahead(state.entrants[number])).items():
                if not self.modern or (letter == "U" and self.pairing_byes.setdefault(at, number) != number):
                    self.cells |= {(player, at): f"  0000 - {letter}" for player in self._usual(number, at)}
                    self.unmarked_byes += [] if self._usual(number, at) else [(at, self.numbers[number], letter)]

    def _sport_in(self, number: int) -> ChessTeams:
        sport = self.state.sport_in(number)
        assert isinstance(sport, ChessTeams)
        return sport

    def _usual(self, team: int, number: int) -> list[int]:
        entrant = self.state.entrants[team]
        top = entrant.squad.playing_in(number)[: self.boards] if entrant.person.members else ()
        return [self.people.numbers[team, index] for index in top]

    def _seat(self, match: Match) -> None:
        places = [self.numbers[side] for side in match.sides]
        boards = boards_of(self.state, match)
        games = [(seated(self.people, match, each), each.result, each.first or 0) for each in boards]
        if match.result in FORFEITS and not match.begun:
            usual = [[*self._usual(side, match.round), *[None] * self.boards] for side in match.sides]
            firsts = (self.teams.parts.first_on(board) for board in range(1, self.boards + 1))
            games = [
                ((usual[first][at], usual[1 - first][at]), match.result[:: -1 if first else 1], first)
                for at, first in enumerate(firsts)
            ]
        line_ups = [[both[side != first] or 0 for both, _, first in games] for side in (0, 1)]
        if match.result in FORFEITS:
            self.match_records.append(f"330 {match.result} {match.round:3d} {places[0]:3d} {places[1]:3d}")
        elif not any(all(both) for both, _, _ in games) or not (match.open or all(each.result for each in boards)):
            self.without_boards.append(match)
            return
        for both, result, _ in games:
            for colour, (player, opponent) in enumerate((both, both[::-1])):
                if player:
                    where = f"{opponent:4d} {'wb'[colour]}" if opponent else "0000 -"
                    self.cells[player, match.round] = f"  {where} {_letter(result, colour)}"
        if not all(map(self._in_order, line_ups)):
            for own, (team, other) in zip(line_ups, (places, places[::-1]), strict=True):
                players = "".join(f" {each:04d}" for each in [*own, *[0] * self.boards][: self.boards])
                self.match_records.append(f"300 {match.round:3d} {team:3d} {other:3d}{players}")

    def _in_order(self, line_up: list[int]) -> bool:
        return len(line_up) == self.boards and all(line_up) and all(a < b for a, b in pairwise(line_up))

    def notes(self) -> Notes:
        """The matches that the records cannot give. TRF16 has no record for a forfeited one."""
        matches = (match for played in self.state.rounds for match in self.state.matches_of(played))
        noted = [
            (each.round, self.numbers[each.sides[0]], self.numbers[each.sides[1]], self._noted_result(each))
            for each in matches
            if each in self.without_boards or (each.result in FORFEITS and not self.modern)
        ]
        return Notes(matches=noted, byes=self.unmarked_byes)

    def _noted_result(self, match: Match) -> str:
        if match.result in FORFEITS or not match.begun:
            return match.result or ""
        return "".join(f"{match.part(board.number).result or ''}," for board in boards_of(self.state, match))

    def counts(self) -> dict[str, str]:
        return super().counts() | {"082": str(len(self.cards)), "092": f"Team: {self.system()[0]}"}

    def scheme_records(self) -> Iterator[str]:
        if self.modern:
            yield columns.scheme(Chess())
            yield f"352 {''.join('WB'[self.teams.parts.first_on(board)] for board in range(1, self.boards + 1))}"
            worths = zip("WDL", self.scheme, strict=False)
            yield "362 " + "   ".join(f"T{name}{columns.points(worth)}" for name, worth in worths)

    def system(self) -> tuple[str, str]:
        pairing = self.state.rules.pairing
        scores = ["MP", "GP"][:: 1 if self.teams.ranked_by == "match_points" else -1]
        if isinstance(pairing, TeamSwiss):
            used = "_".join(scores if pairing.colours_by_other_score else scores[:1])
            baku = "_BAKU" if pairing.acceleration == "baku" else ""
            return "Swiss-System", f"FIDE_TEAM{MODELS[pairing.colour_preferences]}_{used}{baku}"
        if isinstance(pairing, Scheveningen):
            return "Scheveningen", "CUSTOM_SCHEVENINGEN"
        words, code = super().system()
        if isinstance(pairing, RoundRobin) or pairing.graph(2):
            return words, code.replace("_", "_TEAM_", 1)
        return words, f"CUSTOM_TEAM_SWISS_{scores[0]}"

    def players(self) -> Iterator[str]:
        ahead = max((number for _, number in self.cells), default=0) - len(self.state.rounds)
        blanks = [columns.NOT_PAIRED] * len(self.state.rounds) + [" " * 10] * ahead
        cells = {
            each.number: [self.cells.get((each.number, at), blank) for at, blank in enumerate(blanks, 1)]
            for each in self.field
        }
        points = {n: sum(Scheme().worth(each[-1]) for each in own) for n, own in cells.items()}
        ranks = {number: rank for rank, number in enumerate(sorted(points, key=lambda n: -points[n]), 1)}
        for each in self.field:
            own = cells[each.number]
            yield columns.player(each.number, self._particulars(each), points[each.number], ranks[each.number], own)
        yield from self._teams()

    def _teams(self) -> Iterator[str]:
        ranks = {place.entrant: place.rank or line for line, place in enumerate(self.ranking.places, 1)}
        for number, place in self.numbers.items():
            team, card = self.state.entrants[number], self.cards[number]
            name, members = self._text(team.person.name), "".join(f" {each:4d}" for each in self.rosters[number])
            if len(name) > NAME_WIDTH:
                self.warnings.append(f"The name {team.person.name} is cut to {NAME_WIDTH} characters.")
            if not self.modern:
                yield f"013 {name:32.32}{members[1:]}".rstrip()
                continue
            totals = (
                card.score if score == self.teams.ranked_by else sum(points_in(each, score) for each in card.entries)
                for score in self.teams.figures
            )
            rating = round(self.teams.strength(team) or 0)
            strength = str(rating) if 0 < rating <= 9999 else ""
            points = " ".join(f"{_figure(each):>6}" for each in totals)
            yield f"310 {place:3d} {name:32.32} {'':5} {strength:>6} {points} {ranks[number]:3d} {members}".rstrip()

    def pairing_records(self) -> Iterator[str]:
        if not self.modern:
            return
        yield from super().pairing_records()
        given = {at: self.numbers[team] for at, team in self.pairing_byes.items()}
        asked: dict[tuple[int, str], list[int]] = {}
        for number, place in self.numbers.items():
            for entry in self.cards[number].entries:
                if letter := ASKED_FOR.get(entry.kind):
                    asked.setdefault((entry.round, letter), []).append(place)
        for (at, letter), places in sorted(asked.items()):
            yield f"240 {letter} {at:03d}" + "".join(f" {place:04d}" for place in places)
        worths = " ".join(map(columns.points, self.teams.unplayed(Kind.BYE).figures))
        yield f"320 {worths}" + "".join(f" {given.get(at, 0):03d}" for at in range(1, max(given, default=0) + 1))
        yield from sorted(self.match_records)

    def with_points(self, record: str) -> str:
        """Records 250 and 299 have a column for match points before that for game points."""
        if self.teams.ranked_by == "game_points":
            return record
        if record.startswith("250"):
            return f"250 {record[9:13]}     {record[13:]}"
        return f"299    {record[13:17]}      {record[17:]}"

    def left_out(self) -> Iterator[str]:
        yield from super().left_out()
        if self.without_boards:
            ids = listed(each.id for each in self.without_boards)
            yield f"Other programs will miss these matches, which lack published line-ups or boards: {ids}."
        if not self.modern:
            yield "TRF16 has no record for match points, byes, forfeited matches or changed line-ups. TRF-2026 has."


def _figure(points: Exact) -> str:
    return f"{float(points) / 100:.{2 if points % 10 else 1}f}"


def _letter(result: str | None, colour: int) -> str:
    if not result:
        return " "
    if result in FORFEITS:
        return result[colour]
    letter = LETTERS[result.removesuffix(UNRATED).split("-")[colour]]
    return UNRATED_CODES[letter] if result.endswith(UNRATED) else letter
