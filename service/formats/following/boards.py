"""The games of a PGN, placed in a chess section. A result is only ever a report, since boards get them wrong."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container
from contextlib import suppress

from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.reporting import ReportResult
from roundbook.domain.commands.rounds import AddMatch, PublishRound
from roundbook.domain.model.matches import Match
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.refusal import Refused
from roundbook.projections.live_boards import BoardState
from roundbook.service.formats.following.entrants import is_erased
from roundbook.service.formats.following.plan import Plan
from roundbook.service.formats.pgn_games import Game

COLOURS = ("white", "black")


def _words(name: str) -> frozenset[str]:
    """`Åberg, Ana` and `Ana Aberg` are the same name."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))
    return frozenset(re.findall(r"\w+", plain))


def _fide_id(game: Game, side: int) -> str:
    given = game.tags.get(f"{COLOURS[side]}fideid", "").lstrip("0")
    return given if given.isdecimal() else ""


def _is(entrant: Entrant, game: Game, side: int, loosely: bool = False) -> bool:
    """Loosely, one long word of the name is enough, and someone whose name was erased could be anyone."""
    if _fide_id(game, side) and entrant.person.member_id:
        return _fide_id(game, side) == entrant.person.member_id
    ours, theirs = _words(entrant.person.name), _words(game.names[side])
    return ours == theirs or (loosely and (is_erased(entrant) or any(len(word) > 2 for word in ours & theirs)))


class _Finder:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._players: dict[object, list[Entrant]] = {}
        for each in plan.state.roster():
            self.add(each)

    def add(self, entrant: Entrant) -> None:
        for key in (entrant.person.member_id, _words(entrant.person.name)):
            self._players.setdefault(key, []).append(entrant)

    def players(self, game: Game, side: int) -> set[int]:
        keys = filter(None, (_fide_id(game, side), _words(game.names[side])))
        return {each.number for key in keys for each in self._players.get(key, ()) if _is(each, game, side)}

    def match(self, game: Game) -> tuple[Match, int] | None:
        """The game's match, and who has White. It is in the round that the game names, or else their latest."""
        state, named = self._plan.state, game.numbers[:1]
        whites, blacks = self.players(game, 0), self.players(game, 1)
        rounds = state.rounds[named[0] - 1 : named[0]] if named and named[0] else state.rounds[::-1]
        matches = [each for played in rounds for each in state.matches_of(played) if len(each.sides) == 2]
        for step in (1, -1):
            for match in matches:
                white, black = match.sides[::step]
                if white in whites and black in blacks:
                    return match, white
        for match in matches if named and game.board else ():
            on_board = (
                game.board == (match.table or 0) - state.rules.general.first_table + 1 or game.board == match.table
            )
            if on_board and all(_is(state.entrants[each], game, side, True) for side, each in enumerate(match.sides)):
                return match, match.sides[0]
        return None


def pair_from(plan: Plan, games: list[Game]) -> None:
    """For a tournament that has no other source: enter the players, and pair them as the games say."""
    finder = _Finder(plan)
    rounds: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        rounds[game.numbers[0] if game.numbers else max(1, len(plan.state.rounds))].append(game)
    for number, own in sorted(rounds.items()):
        if not 0 < number <= len(plan.state.rounds) + 1:
            continue
        new = [[_entered(plan, finder, game, side) for side in (0, 1)] for game in own if not finder.match(game)]
        for white, black in new:
            sides = plan.state.id_of(white), plan.state.id_of(black)
            with suppress(Refused):  # `follow_games` tells the director of a game that has no match.
                if number > len(plan.state.rounds):
                    plan.do(PairRound(matches=(sides,), force=True), PublishRound())
                else:
                    plan.do(AddMatch(sides, number))


def _entered(plan: Plan, finder: _Finder, game: Game, side: int) -> int:
    if known := finder.players(game, side):
        return min(known)
    elo, title = (game.tags.get(COLOURS[side] + tag, "").strip("-?") for tag in ("elo", "title"))
    rating = int(elo) if elo.isdecimal() and len(elo) < 5 else 0
    plan.do(Enter(name=game.names[side], rating=rating or None, title=title, member_id=_fide_id(game, side)))
    finder.add(plan.state.entrants[plan.state.last_number])
    return plan.state.last_number


def follow_games(plan: Plan, games: list[Game], reported: Container[tuple[str, str]]) -> dict[str, BoardState]:
    """Report new results, and return the boards in play. What was `reported` once is not sent again."""
    if plan.state.rules.sport.family != "chess":
        raise Refused("wrong_event", f"The file has chess games, and {plan.state.full_name} is not chess. Check both.")
    if (parts := plan.state.rules.sport.parts) and parts.places(0):
        raise Refused("wrong_event", "A PGN cannot be followed into a team event. Follow the event's TRF instead.")
    finder, boards = _Finder(plan), {}
    latest: dict[str, tuple[Game, Match, int]] = {}
    for game in games:
        if found := finder.match(game):
            latest[found[0].id] = game, *found
        else:
            where = f" in round {game.numbers[0]}" if game.numbers else ""
            plan.refer(f"{' v '.join(game.names)} is no pairing{where}. Publish the round, or make the names agree.")
    for game, match, white in latest.values():
        if match.open and (progress := game.progress()).plies:
            since = plan.state.round(match.round).position
            boards[match.id] = BoardState(since, white, progress.plies, progress.last_move, progress.clocks)
        if plan.state.sport_of(match).parts:
            continue
        if white != match.sides[0] and match.open:
            plan.refer(f"The board of match {match.id} has the colours reversed. Check who had White.", match.id)
        if result := game.result:
            if white != match.sides[0]:
                result = result[::-1] if "+" in result or result == "--" else plan.state.sport_of(match).mirror(result)
            if (match.id, result) not in reported:
                plan.attempt(ReportResult(match.id, result, unconfirmed=True), f"Match {match.id} was not reported.")
    return boards
