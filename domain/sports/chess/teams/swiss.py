"""FIDE's Swiss for teams (C.04.6), paired by gacrux.

gacrux is given the matches with their scores, and no single games: the pairing does not depend on them.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from roundbook.domain.model.cards import FORFEITED, Card, Entry, Kind
from roundbook.domain.model.draw import Draw
from roundbook.domain.model.numbers import POINT, Exact, hundredths, shown
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.titles import titled
from roundbook.domain.sports.chess.dutch_system.players import colours_of
from roundbook.domain.sports.chess.fide_swiss import FideSwiss
from roundbook.domain.sports.chess.teams.scores import points_in, teams_in
from roundbook.domain.sports.chess.teams.sport import ChessTeams

MOST_TEAMS = 500

_WANTS = phrase("ts.wants", "{0:name} has had {1:colours} and prefers {2}")
_EITHER = phrase("ts.either", "{0:name} has no colour preference")
_UP = phrase("ts.floats_up", "{0:name} floats up from {1} to {2}.")

_MODELS = {"type_a": "typea", "type_b": "typeb", "none": "nocolor"}
_RESULTS = {"win": "W", "draw": "D", "loss": "L", None: "D"}
_FREE = {Kind.BYE: "P", Kind.FULL_BYE: "W", Kind.HALF_BYE: "D"}


class TeamSwiss(FideSwiss, frozen=True):
    name: ClassVar[str] = "team_swiss"
    title: ClassVar[str] = "FIDE team Swiss"
    barred: ClassVar[str] = "a rematch, a forbidden pair, or a bye for a team that has had one or won by forfeit"

    colour_preferences: Annotated[
        Literal["type_a", "type_b", "none"],
        Meta(
            title="Colour preferences",
            description="Type A heeds a lead of two, or one colour twice running. Type B also heeds milder ones.",
        ),
    ] = "type_a"
    colours_by_other_score: Annotated[bool, Meta(title="The other score helps to give out colours")] = True

    def check_sport(self, rules: Rules) -> None:
        if not isinstance(rules.sport, ChessTeams):
            detail = "FIDE's team Swiss is for chess teams. Start from the preset `chess-team-swiss`."
            raise Refused("rules_do_not_fit", detail, "rules.pairing")
        if rules.sport.ranked_by == "game_points" and (self.acceleration != "none" or self.virtual_points):
            detail = "FIDE allows no acceleration when game points rank first. Rank by match points, or clear it."
            raise Refused("rules_do_not_fit", detail, "rules.acceleration")

    def pair(self, job: Job) -> Draw:
        if len(job.players) > MOST_TEAMS:
            detail = f"FIDE's team Swiss takes at most {MOST_TEAMS} teams. Split the field, or pair by `monrad`."
            raise Refused("too_many_entrants", detail)
        return super().pair(job)

    def boards(self, job: Job, numbers: Mapping[int, int], first_colour: str) -> list[tuple[int, int]] | None:
        return _ask_gacrux(self._event(job, numbers, first_colour), job.round)

    def _event(self, job: Job, numbers: Mapping[int, int], first_colour: str) -> dict[str, Any]:
        """The event as gacrux's own readers would give it. Each team has one stand-in player, who scores its total."""
        sport, playing = teams_in(job.rules), set(job.players)
        matches = [{"id": n} | each for n, each in enumerate(_matches(job.cards, numbers), 1)]
        scores = ("mp", "gp") if sport.ranked_by == "match_points" else ("gp", "mp")
        worth: dict[str, object] = {"L": _decimal(sport.points_for("loss"))}
        for letter, kind in (("W", Kind.FULL_BYE), ("D", Kind.HALF_BYE), ("P", Kind.BYE), ("Z", Kind.ABSENT)):
            match_points, game_points = sport.unplayed(kind).figures or (0, 0)
            free = {"W": "F", "D": "H"}.get(letter, letter)
            worth |= {letter: _decimal(match_points), f"{free}G": _decimal(game_points)}
        return {
            "tournamentType": "Swiss",
            "teamTournament": True,
            "teamSize": sport.boards,
            "numRounds": self.length(job),
            "currentRound": job.round - 1,
            "topColor": first_colour,
            "pairingSystem": [
                "fideteam",
                _MODELS[self.colour_preferences],
                "+".join(scores) if self.colours_by_other_score else scores[0],
            ],
            "scoreSystem": {
                "match": worth,
                "game": {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0), "P": Decimal(1)},
            },
            "competitors": [
                _team(job.cards[number], place, number in playing, sport) for number, place in numbers.items()
            ],
            "matchList": [each | {"games": [each["id"]] if each["black"] else []} for each in matches],
            "gameList": [each | {"board": 1} for each in matches if each["black"]],
            "prohibited": [
                {"firstRound": job.round, "lastRound": job.round, "competitors": [numbers[first], numbers[second]]}
                for first, second in sorted(job.apart)
                if first in numbers and second in numbers
            ],
            "accelerated": {
                "values": [
                    {
                        "matchPoints": _decimal(hundredths(each.points)),
                        "gamePoints": Decimal(0),
                        "firstRound": each.first_round,
                        "lastRound": each.last_round,
                        "firstCompetitor": each.first_seed,
                        "lastCompetitor": each.last_seed,
                    }
                    for each in self.spans(job.rules, job.entrants, numbers)
                ]
            },
        }

    def length(self, job: Job) -> int:
        """The last two rounds have rules of their own, so an event without an end is never in them."""
        return max(job.rules.general.rounds or (self.choose_rounds and job.last_round) or job.round + 2, job.round)

    def floating(self, high: Card, low: Card) -> Phrase:
        return _UP(low.entrant, shown(low.score), shown(high.score))

    def preference(self, card: Card, job: Job) -> Phrase:
        """C.04.6, article 1.7."""
        colours = colours_of(card)
        for colour, other, name in (("W", "B", "White"), ("B", "W", "Black")):
            behind = colours.count(other) - colours.count(colour)
            strong = behind > 1 or (behind in (0, 1) and colours.endswith(other * 2))
            mild = behind == 1 or (behind == 0 and colours.endswith(other) and job.round < self.length(job))
            mild = mild and self.colour_preferences == "type_b" and not colours.endswith(colour * 2)
            if self.colour_preferences != "none" and (strong or mild):
                return _WANTS(card.entrant, colours, titled(name))
        return _EITHER(card.entrant)


def _ask_gacrux(event: dict[str, Any], round_number: int) -> list[tuple[int, int]] | None:
    """Run gacrux's engine, and read its brackets as boards."""
    from gacrux.gacruxexeptions import GacruxNoLegalPairing  # slow to load, and only a worker needs it
    from gacrux.pairingfideteam import pairing_fideteam

    try:
        brackets = pairing_fideteam(event, round_number, {"experimental": [], "verbose": 0}).compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    except Exception as error:  # whatever the engine trips over, the director must be able to go on
        cause = str(error).replace("{", "(").replace("}", ")")
        raise Refused("pairing_failed", f"The pairing engine failed: {cause}. Pair by hand.") from error
    boards = sorted((pair for bracket in brackets for pair in bracket["pairs"]), key=lambda pair: pair["board"])
    return [(board["w"], board["b"]) for board in boards] or None


def _decimal(points: Exact) -> Decimal:
    return Decimal(int(points)) / POINT


def _team(card: Card, place: int, present: bool, sport: ChessTeams) -> dict[str, Any]:
    adjusted = _decimal(sum(each.points for each in card.adjustments))
    own, other = ("mpoints", "gpoints") if sport.ranked_by == "match_points" else ("gpoints", "mpoints")
    return {
        "cid": place,
        "teamId": place,
        "rank": place,
        "present": present,
        "cplayers": [{"cid": place, "teamId": place}],
        # gacrux keeps a score of -1 for the bye's dummy, so a penalty takes no team below 0 here.
        "adjust": [
            {"round": 0, "pairing": True, own: adjusted - _decimal(min(card.score, 0)), other: Decimal(0)},
        ],
    }


def _matches(cards: Mapping[int, Card], numbers: Mapping[int, int]) -> Iterator[dict[str, Any]]:
    lines = {(number, entry.round): entry for number, card in cards.items() for entry in card.entries}
    for (number, played), entry in lines.items():
        if entry.opponent is None:
            free = {"cid": numbers[number], "result": _FREE.get(entry.kind, "Z")}
            yield {"round": played, "white": free, "black": None, "played": entry.kind is Kind.BYE}
        elif entry.side == 0:
            white, black = _side(entry, numbers[number]), _side(lines[entry.opponent, played], numbers[entry.opponent])
            yield {"round": played, "white": white, "black": black, "played": entry.kind not in FORFEITED}


def _side(entry: Entry, place: int) -> dict[str, Any]:
    result = "Z" if entry.kind is Kind.FORFEIT_LOSS else _RESULTS[entry.outcome]
    return {"cid": place, "result": result, "gpoints": _decimal(points_in(entry, "game_points"))}
