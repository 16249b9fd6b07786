"""A round's pairings as PGN games without moves, for electronic boards and broadcasts."""

from roundbook.domain.commands.fixtures import day_of_match
from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.domain.sports.chess.rated.games import Game, games_in
from roundbook.domain.sports.chess.rated.time_control import coded
from roundbook.domain.sports.chess.sport import UNRATED, Chess
from roundbook.domain.sports.chess.teams.players import by_player, is_for_teams
from roundbook.projections.rounds import in_table_order
from roundbook.service.formats.base import Wanted, Writer, Written

RESULTS = {"1-0": "1-0", "0-1": "0-1", "1/2-1/2": "1/2-1/2", "+-": "1-0", "-+": "0-1"}


def write(state: Section, wanted: Wanted) -> Written:
    if not state.rounds and not wanted.round:
        return Written(b"", ["No round has been published yet, so the file is empty."])
    number, for_teams = wanted.round or current_number(state), is_for_teams(state)
    hidden = [each.id for each in state.matches_of(state.round(number)) if each.open and not each.line_ups_out]
    state = by_player(state)
    matches = in_table_order(state.matches_of(state.round(number)))
    played = [games for match in matches if (games := games_in(state, match))]
    texts = (_game(state, game, board, for_teams) for board, games in enumerate(played, 1) for game in games)
    warnings = [f"These matches are left out until their line-ups are published: {listed(hidden)}."]
    return Written("".join(texts).encode(), warnings if for_teams and hidden else [])


def _game(state: Section, game: Game, place: int, for_teams: bool) -> str:
    """The seven tags that PGN requires come first, in its order. A result that it cannot hold becomes a comment."""
    number, board, given = game.match.round, game.match.table or place, (game.result or "").removesuffix(UNRATED)
    day, result, code = day_of_match(state, game.match), RESULTS.get(given, "*"), coded(state.about)
    tags: dict[str, object] = {
        "Event": state.full_name,
        "Site": state.about.get("place") or "?",
        "Date": f"{day:%Y.%m.%d}" if day else "????.??.??",
        "Round": f"{number}.{game.part}.{board}" if game.part else f"{number}.{board}",
        "White": state.name_of(game.white),
        "Black": state.name_of(game.black),
        "Result": result,
        "Board": board,
    }
    for colour, entrant in (("White", state.entrants[game.white]), ("Black", state.entrants[game.black])):
        person = entrant.person
        tags[f"{colour}Elo"] = round(entrant.shown_rating or 0)
        tags[f"{colour}Title"] = person.title.upper()
        tags[f"{colour}FideId"] = person.member_id if person.member_id.isdecimal() else ""
        tags[f"{colour}Team"] = person.club if for_teams else ""
    tags["TimeControl"] = code if code and code[0] != "W" and not game.tiebreak else ""
    tags["Termination"] = "unplayed" if given in FORFEITS else ""
    lines = "".join(f'[{name} "{_escaped(str(value))}"]\n' for name, value in tags.items() if value)
    return f"{lines}\n{f'{{{given}}} ' if given and result == '*' else ''}{result}\n\n"


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')


def _is_chess(state: Section) -> bool:
    return isinstance(state.rules.sport, Chess)


WRITERS = (
    Writer(
        "pgn",
        "The round's pairings as PGN, for boards and broadcasts",
        ".pgn",
        "application/x-chess-pgn",
        write,
        _is_chess,
        personal=("member_id", "title", "rating"),
    ),
)
