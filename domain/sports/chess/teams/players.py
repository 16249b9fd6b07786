"""A team event as its players see it. Ratings, reports, PGN and board prizes read it like an individual event."""

from typing import NamedTuple

from msgspec.structs import replace
from rpds import HashTrieMap

from roundbook.domain.model.match_map import MatchMap
from roundbook.domain.model.matches import Match
from roundbook.domain.model.parts import Part
from roundbook.domain.model.people import Details, Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.monrad import Monrad
from roundbook.domain.sports.chess.sport import Chess


class Players(NamedTuple):
    section: Section
    """Its entrants are the players, with their team as their club. Its matches are the boards that have two."""
    numbers: dict[tuple[int, int], int]
    """Each player's number in `section`, by their team and their index in its squad."""


def is_for_teams(state: Section) -> bool:
    return isinstance(state.rules.sport, Chess) and state.rules.sport.for_teams


def by_player(state: Section) -> Section:
    """The section itself, unless teams play in it."""
    return players_of(state).section if is_for_teams(state) else state


def roster_of(team: Entrant) -> list[int]:
    """Indexes in the squad, in board order. Someone who has left the roster keeps the place that they had."""
    squad = team.squad
    listed = team.person.members or len(squad.players) > 1  # an erased team keeps its squad, without the names
    order = list(squad.playing) if listed else []
    for spell in reversed(squad.former):
        for place, index in enumerate(spell.playing):
            if index not in order:
                order.insert(place, index)
    return order + [index for index, each in enumerate(squad.players) if each.seated and index not in order]


def boards_of(state: Section, match: Match) -> list[Part]:
    plan = state.sport_of(match).parts
    return plan.parts_of(match) if plan and match.parts else []


def seated(players: Players, match: Match, board: Part) -> tuple[int | None, int | None]:
    """White's and Black's numbers. There is none for an empty board, or before the line-ups are published."""
    own = [(match.sides[side], *(board.players[side] if board.players else ())) for side in board.order]
    white, black = (players.numbers.get((each[0], each[1])) if each[1:] else None for each in own)
    return white, black


def players_of(state: Section) -> Players:
    teams = sorted(state.roster(), key=lambda each: each.seed)
    seats = [(team, index) for team in teams for index in roster_of(team)]
    entrants = {number: _entrant(team, index, number) for number, (team, index) in enumerate(seats, 1)}
    general = replace(state.rules.general, rounds=state.rules.pairing.total_rounds(state), losses=None)
    section = replace(
        state,
        rules=replace(
            state.rules, sport=Chess(), pairing=Monrad(), general=general, criteria=(state.rules.book.score,)
        ),
        entrants=HashTrieMap(entrants),
        ids=HashTrieMap({each.person.id: number for number, each in entrants.items()}),
        bracket=None,
        groups=(),
        adjustments=(),
        orders=(),
    )
    players = Players(section, {(team.number, index): number for number, (team, index) in enumerate(seats, 1)})
    rounds, games = [], list[Match]()
    for played in state.rounds:
        matches = [each for each in state.matches_of(played) if len(each.sides) == 2]
        matches.sort(key=lambda each: (each.table is None, each.table or 0))
        own = [game for place, match in enumerate(matches) for game in _games(state, players, match, place)]
        games += own
        rounds.append(replace(played, matches=tuple(game.id for game in own), format={}))
    return players._replace(section=replace(section, rounds=tuple(rounds), matches=MatchMap.of(games)))


def _entrant(team: Entrant, index: int, number: int) -> Entrant:
    own = team.squad.players[index]
    person = Details(
        f"{team.person.id}.{index + 1}",
        own.name,
        title=own.title,
        club=team.person.name,
        federation=own.federation,
        sex=own.sex,
        born=own.born,
        member_id=own.member_id,
        k=own.k,
    )
    return Entrant(
        number=number,
        seed=number,
        seeded_at=team.seeded_at,
        person=person,
        rating=own.rating,
        withdrawn_after=team.withdrawn_after,
    )


def _games(state: Section, players: Players, match: Match, place: int) -> list[Match]:
    """The boards are numbered through the hall, from the first match to the last."""
    boards, games = boards_of(state, match), []
    for board in boards:
        white, black = seated(players, match, board)
        if white and black and (board.result or match.open):
            games.append(
                Match(
                    id=f"{match.id}.{board.number}",
                    round=match.round,
                    sides=(white, black),
                    status="finished" if board.result else match.status,
                    result=board.result,
                    position=board.position,
                    table=place * len(boards) + board.number,
                    starts=match.starts,
                )
            )
    return games
