"""Each chess player's expected rating change, performance and title norms."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.commands.fixtures import day_of_round
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.sports.chess.rated import change, norms, tables
from roundbook.domain.sports.chess.rated.games import Meeting, meetings
from roundbook.domain.sports.chess.sport import Chess
from roundbook.domain.sports.chess.teams.players import by_player, is_for_teams
from roundbook.projections.standings import Number

Outcome = Literal["loss", "draw", "win"]
OUTCOMES: dict[Outcome, int] = {"loss": 0, "draw": 50, "win": 100}


class RatedGame(Struct):
    round: int
    opponent: str
    name: str
    rating: int
    score: Number
    expected: Number | None
    change: Number | None


class NormTest(Struct):
    test: str
    title: str
    value: int
    limit: int
    at_most: Annotated[bool, Meta(description="Whether the limit is a maximum.")]
    met: bool


class Need(Struct):
    result: Annotated[Outcome, Meta(description="This or better.")]
    rating: Annotated[int | None, Meta(description="The least rating of an opponent who is not yet known.")] = None


class Norm(Struct):
    title: str
    met: Annotated[bool, Meta(description="Whether the finished games pass every test. Some can be waived.")]
    in_reach: Annotated[bool, Meta(description="Whether the results are good enough so far, or one game can do it.")]
    tests: Annotated[
        list[NormTest], Meta(description="With the last game at the result in `needs`, once it is paired.")
    ]
    left_out: Annotated[list[int], Meta(description="The rounds of the wins that are not counted.")]
    needs: Annotated[list[Need], Meta(description="With one game to go: what gives the score and the performance.")]


class RatingRow(Struct, kw_only=True):
    entrant: str
    name: str
    team: Annotated[str | None, Meta(description="The name of the player's team, in a team event.")] = None
    rating: int | None
    k: int | None
    k_assumed: Annotated[bool, Meta(description="No `k` was entered, so it follows from what the reader may see.")]
    games: Annotated[int, Meta(description="Those played against rated opponents.")]
    score: Number
    expected: Number | None
    change: Annotated[Number | None, Meta(description="Before FIDE's rounding for the period. Null if unrated.")]
    performance: int | None
    norms: Annotated[list[Norm], Meta(description="Those in reach; for one `entrant`, all that are open to them.")]
    lines: Annotated[list[RatedGame], Meta(description="Only for one `entrant`.")]


class Ratings(Struct):
    position: int
    rows: list[RatingRow]


def check_is_chess(state: Section) -> None:
    if not isinstance(state.rules.sport, Chess):
        raise Refused("not_chess", f"FIDE's ratings are for chess, and this is {state.rules.sport.title}.")


def rated_meetings(state: Section) -> dict[int, list[Meeting]]:
    check_is_chess(state)
    return meetings(by_player(state))


def ratings(state: Section, games: dict[int, list[Meeting]], entrant: str | None, official: bool) -> Ratings:
    """In order of seed. Norms are left out for a reader who may not see all that they rest on.

    In a team event the rows are the teams' players, and `entrant` is one of them or a team.
    """
    in_teams = is_for_teams(state)
    team = state.entrant(entrant).person.id if in_teams and entrant and entrant in state.ids else None
    state = by_player(state)
    field = sorted(state.roster(), key=lambda each: each.seed) if entrant is None or team else [state.entrant(entrant)]
    field = [each for each in field if team in (None, each.person.id.rpartition(".")[0])]
    with_norms = official or {"title", "rating", "federation"} <= set(state.rules.general.public_fields)
    total = state.rules.pairing.total_rounds(state)
    to_pair = 0 if state.finished else None if total is None else max(total - len(state.rounds), 0)
    rows = []
    for each in field:
        own = games.get(each.number, [])
        row = _row(state, each, own)
        row.team = each.person.club if in_teams else None
        row.norms = (
            _norms(state, each, own, 0 if each.withdrawn else to_pair, entrant is not None) if with_norms else []
        )
        row.lines = [] if entrant is None else row.lines
        rows.append(row)
    return Ratings(state.position, rows)


def _rating(entrant: Entrant) -> int | None:
    return round(entrant.shown_rating or 0) or None


def age_of(state: Section, entrant: Entrant) -> int | None:
    """The age that a player reaches in the event's year."""
    first, start = day_of_round(state, 1), state.about.get("start_date", "")[:4]
    year = first.year if first else int(start) if start.isdecimal() else state.local(state.time).year
    return year - int(entrant.person.born[:4]) if entrant.person.born else None


def _row(state: Section, entrant: Entrant, games: list[Meeting]) -> RatingRow:
    own = _rating(entrant)
    rated = [
        (game, game.score, theirs)
        for game in games
        if game.score is not None and (theirs := _rating(state.entrants[game.opponent]))
    ]
    scores = [score for _, score, _ in rated]
    k = change.k_over(entrant.person.k or change.usual_k(own, age_of(state, entrant)), len(rated)) if own else 0
    hopes = [change.expected_against(own, theirs) if own else 0 for *_, theirs in rated]

    def if_rated(hundredths: int) -> Number | None:
        return shown(hundredths) if own else None

    return RatingRow(
        entrant=entrant.person.id,
        name=entrant.person.name,
        rating=own,
        k=k or None,
        k_assumed=bool(own and not entrant.person.k),
        games=len(rated),
        score=shown(sum(scores)),
        expected=if_rated(sum(hopes)),
        change=if_rated(k * (sum(scores) - sum(hopes))),
        performance=tables.performance([theirs for *_, theirs in rated], scores) if rated else None,
        norms=[],
        lines=[
            RatedGame(
                game.round,
                state.id_of(game.opponent),
                state.name_of(game.opponent),
                theirs,
                shown(score),
                if_rated(hope),
                if_rated(k * (score - hope)),
            )
            for (game, score, theirs), hope in zip(rated, hopes, strict=True)
        ],
    )


def _faced(state: Section, game: Meeting, score: int) -> norms.Faced:
    other = state.entrants[game.opponent]
    return norms.Faced(game.round, _rating(other), other.person.title.upper(), other.person.federation.upper(), score)


def _norms(state: Section, entrant: Entrant, games: list[Meeting], to_pair: int | None, every: bool) -> list[Norm]:
    """`to_pair` is the number of rounds that have yet to be paired, if it is known."""
    played = [_faced(state, game, game.score) for game in games if game.score is not None]
    waiting = [game for game in games if game.score is None]
    if not played:
        return []
    held, federation = entrant.person.title.upper(), entrant.person.federation.upper()
    last = to_pair is not None and to_pair + len(waiting) == 1
    strongest = max((_rating(state.entrants[game.opponent]) or 0) for game in games)
    found = []
    for title in norms.open_to(held, entrant.person.sex == "w" or held.startswith("W")):
        if not every and strongest < title.mean:
            continue
        tested, left_out = norms.best_case(title, federation, played)
        met, good, needs = all(each.met for each in tested), norms.on_results(tested), []
        if last and waiting:
            tried = {
                outcome: norms.best_case(title, federation, [*played, _faced(state, waiting[0], score)])
                for outcome, score in OUTCOMES.items()
            }
            if enough := next((outcome for outcome in tried if norms.on_results(tried[outcome][0])), None):
                needs, (tested, left_out) = [Need(enough)], tried[enough]
        elif last:
            least = {outcome: norms.least_opponent(title, played, score) for outcome, score in OUTCOMES.items()}
            best = max(_rating(each) or 0 for each in state.entrants.values() if each is not entrant)
            needs = [Need(outcome, rating) for outcome, rating in least.items() if rating and rating <= best]
        # Some events give a norm over seven games, but none over fewer.
        long_enough = to_pair is None or len(games) + to_pair >= 7
        in_reach = long_enough and (bool(needs) if last else good)
        if every or in_reach or met:
            tests = [NormTest(c.key, state.worded(c.title), c.value, c.limit, c.at_most, c.met) for c in tested]
            rounds = sorted(each.round for each in left_out)
            found.append(Norm(title.name, met, in_reach, tests, rounds, needs if long_enough else []))
    return found
