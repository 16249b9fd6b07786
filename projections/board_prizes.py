"""How each player of a chess team has done, board by board, and who wins the board prizes."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.numbers import POINT, Exact, hundredths, shown
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.sports.chess.rated.games import Meeting, meetings
from roundbook.domain.sports.chess.rated.tables import performance
from roundbook.domain.sports.chess.teams.boards import BOARD
from roundbook.domain.sports.chess.teams.players import Players, boards_of, is_for_teams, players_of, seated
from roundbook.domain.sports.chess.teams.scores import teams_in
from roundbook.domain.sports.chess.teams.sport import UNRATED_AS
from roundbook.projections.standings import Number

_RESERVES = phrase("boards.reserves", "Reserves")


class BoardRow(Struct, kw_only=True):
    rank: Annotated[int | None, Meta(description="Null for a player with too few games.")] = None
    player: Annotated[str, Meta(description="Their id in `ratings`.")]
    name: str
    entrant: str
    team: str
    games: Annotated[int, Meta(description="Those played. A forfeit is not one.")]
    points: Number
    percentage: Number
    performance: Annotated[int | None, Meta(description="Unrated opponents count as 1400. Null if all are unrated.")]
    wins_prize: bool = False
    amount: Number = 0


class BoardTable(Struct):
    board: Annotated[int | None, Meta(description="Null for the reserves.")]
    title: str
    rows: list[BoardRow]


class BoardPrizes(Struct):
    position: int
    by: str
    games_needed: int
    boards: list[BoardTable]


def board_prizes(state: Section) -> BoardPrizes:
    """Between equals, more games go first. Those who are still level share a place and its prizes."""
    if not is_for_teams(state):
        raise Refused("not_chess_teams", "Board prizes are for chess teams. Use the prize list instead.")
    sport, players = teams_in(state.rules), players_of(state)
    needed = sport.board_prize_games or len(state.rounds) // 2 + 1
    games, boards = meetings(players.section, unrated_too=True), _boards(state, players)
    tables: defaultdict[int, list[tuple[tuple[Exact, int], BoardRow]]] = defaultdict(list)
    for (team, _), number in players.numbers.items():
        if own := [each for each in games.get(number, ()) if each.score is not None]:
            row = _row(state, players.section, team, number, own)
            points = sum(each.score or 0 for each in own)
            by: dict[str, Exact] = {
                "percentage": Fraction(points, len(own)),
                "points": points,
                "performance": row.performance or 0,
            }
            tables[boards[number]].append(((by[sport.board_prizes_by], len(own)), row))
    prizes = [hundredths(amount) for amount in sport.board_prizes]
    return BoardPrizes(
        state.position,
        sport.board_prizes_by,
        needed,
        [
            BoardTable(
                board if board <= sport.boards else None,
                state.worded(BOARD(board) if board <= sport.boards else _RESERVES),
                _ranked(rows, needed, prizes),
            )
            for board, rows in sorted(tables.items())
        ],
    )


def _boards(state: Section, players: Players) -> dict[int, int]:
    """Each player's place on the roster when they first played, so that no later change of roster moves a prize.

    Without a fixed order, or for someone who is not on that round's roster, it is the board that they played most.
    All the reserves have the number after the last board.
    """
    sport, first_round = teams_in(state.rules), dict[int | None, int]()
    sat: defaultdict[int | None, Counter[int]] = defaultdict(Counter)
    for match in (match for played in state.rounds for match in state.matches_of(played)):
        for board in boards_of(state, match):
            for number in seated(players, match, board):
                sat[number][board.number] += 1
                first_round.setdefault(number, match.round)
    boards = {}
    for (team, index), number in players.numbers.items():
        roster = state.entrants[team].squad.playing_in(first_round.get(number, 1))
        if sport.board_order != "free" and index in roster:
            boards[number] = min(roster.index(index), sport.boards) + 1
        elif sat[number]:
            boards[number] = max(sorted(sat[number]), key=sat[number].__getitem__)
    return boards


def _row(state: Section, section: Section, team: int, number: int, games: list[Meeting]) -> BoardRow:
    scores = [each.score or 0 for each in games]
    ratings = [round(section.entrants[each.opponent].rating or 0) for each in games]
    return BoardRow(
        player=section.id_of(number),
        name=section.name_of(number),
        entrant=state.id_of(team),
        team=state.name_of(team),
        games=len(games),
        points=shown(sum(scores)),
        percentage=shown(Fraction(sum(scores) * POINT, len(games)), decimals=2),
        performance=performance([each or UNRATED_AS for each in ratings], scores) if any(ratings) else None,
    )


def _ranked(rows: list[tuple[tuple[Exact, int], BoardRow]], needed: int, prizes: list[int]) -> list[BoardRow]:
    rows = sorted(rows, key=lambda each: (each[1].games >= needed, each[0]), reverse=True)
    keys = [key for key, row in rows if row.games >= needed]
    for line, (key, row) in enumerate(rows[: len(keys)]):
        ahead, level = keys.index(key), keys.count(key)
        share, odd_cents = divmod(sum(prizes[ahead : ahead + level]), level)
        row.rank, row.wins_prize, row.amount = ahead + 1, ahead < len(prizes), shown(share + (line - ahead < odd_cents))
    return [row for _, row in rows]
