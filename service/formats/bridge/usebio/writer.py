"""A bridge event as USEBIO 1.2.

Pairs and teams are numbered by start number, and a team's pairs `3-1` and `3-2`. A triple is three `MATCH`es of one
round. A sit-out is a `MATCH` with one side and its 12 VPs, which are also in `TOTAL_SCORE`. Any pairs event that
gives VPs is `SWISS_PAIRS`, and Butler is `BUTLER_IMPS`. An entrant without a place has no `PLACE`. An event of
several sessions has the overall `PARTICIPANTS`, and then each `SESSION` with its own scratch table. A pair keeps its
first session's number. `STRAT_NUMBER` and `STRAT_PLACE` are of a pair's lowest stratum. No master points are awarded,
so `MPS_AWARDED_FLAG` is `N`.

- `WINS_OR_DRAWS` in a Swiss: Wins, and half for each draw. ImportUsebio needs it in a Swiss, and counts so.
  A triple's match counts half, as it does in the White Book's ties.
- `WINS_OR_DRAWS` elsewhere: Wins and draws. The files of EBUScoreTeams and TeamsScorer count so.
- A sit-out's `MATCH`: One side, no boards, and no win. ImportUsebio's parser takes that. A reader that needs a
  `BOARD` in each `MATCH`, as RealBridgeResults does, fails on it and on a forfeit.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from roundbook.domain.model.cards import Card
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import POINT, Exact, rounded
from roundbook.domain.model.people import Entrant, Member
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import one_line
from roundbook.domain.model.words import counted, listed
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.release import RELEASE
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.pairs import overall
from roundbook.domain.sports.bridge.pairs.sheet import boards_on
from roundbook.domain.sports.bridge.pairs.sport import Pairs
from roundbook.domain.sports.bridge.play import matches_by_session, play_of, players_of, records_of, sessions
from roundbook.domain.sports.bridge.scoring.exact import added, ratio, written
from roundbook.domain.sports.bridge.scoring.outcomes import Artificial, Outcome, PassedOut, Played, Real, score_of
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.projections.standings import in_category
from roundbook.service.formats.base import Wanted, Written
from roundbook.service.formats.bridge import exporting, places
from roundbook.service.formats.bridge.embedding import write_embedded
from roundbook.service.formats.bridge.places import Place, wins_and_draws
from roundbook.service.formats.bridge.players import with_players
from roundbook.service.formats.bridge.report import Players
from roundbook.service.formats.bridge.usebio.partnerships import Partnerships
from roundbook.service.formats.bridge.usebio.reader import ABOUT, POINTS, SUITS
from roundbook.service.formats.bridge.usebio.tree import INSTRUCTION
from roundbook.service.formats.bridge.values import plain

PROLOGUE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE USEBIO SYSTEM "http://www.ebu.co.uk/usebio/usebio_v1_2.dtd">\n'
)
_METHODS = {"matchpoints": "MATCH_POINTS", "butler": "BUTLER_IMPS", "cross_imps": "CROSS_IMPS", "board_a_match": "PAB"}


def write(state: Section, wanted: Wanted) -> Written:
    state = with_players(state)
    text = f"{PROLOGUE}{document(state)}\n<?{INSTRUCTION} {write_embedded(state, players=False)}?>\n"
    return Written(text.encode(), warnings(state))


def warnings(state: Section) -> list[str]:
    return [*exporting.warnings(state), *_warnings(state)]


def tree(state: Section) -> Element:
    return _Document(state).root()


def document(state: Section) -> str:
    return as_text(tree(state))


def as_text(root: Element) -> str:
    indent(root)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _regulars(state: Section, entrant: Entrant) -> tuple[Member, ...]:
    """The two who played most of a pair's rounds; of equals, the earlier."""
    if not _had_substitute(state, entrant):
        return entrant.person.members[:2]
    matches = (match for played in state.rounds for match in state.matches_of(played) if match.sittings)
    rounds = [match.round for match in matches if entrant.number in match.sides] or [entrant.first_round]
    # A line-up may name a member without their number, and in either order.
    known = {each.name: each for each in entrant.person.members}
    pairs = [
        tuple(each if each.member_id else known.get(each.name, each) for each in players)
        for players in (players_of(state, entrant.number, 0, number, 1) for number in rounds)
    ]
    played = Counter(map(frozenset, pairs))
    return max(pairs, key=lambda pair: played[frozenset(pair)] if len(pair) == 2 else 0) or entrant.person.members[:2]


def _had_substitute(state: Section, entrant: Entrant) -> bool:
    return bool(entrant.squad.former) or entrant.number in records_of(state).line_ups


def _warnings(state: Section) -> Iterator[str]:
    if not state.about.get(ABOUT["CLUB_ID_NUMBER"]):
        mend = "Give it in the console under Rules, or as club_number in the tournament's `about`."
        yield f"The club's number is empty, and a federation will want it. {mend}"
    size, roster = 2 * bridge_of(state).pairs_each, state.roster()
    if short := [each.number for each in roster if len(each.person.members) < size]:
        yield f"A federation will want the {size} players of {state.names_of(short)}. Give them under Members."
    if unnumbered := sum(not player.member_id for each in roster for player in each.person.members):
        yield f"{counted(unnumbered, 'player')}: written without a membership number, which a federation will want."
    if isinstance(state.rules.sport, Pairs):
        for each in (each for each in roster if _had_substitute(state, each)):
            names = listed(player.name for player in _regulars(state, each))
            yield f"A pair has two players here, so pair {each.number} is written as {names}, who played most rounds."
    if any("Auction" in (line.source or ()) for place in places.places(state) if (line := place.line)):
        yield "Auctions and play are not carried. The PBN file has them."


def _add(parent: Element, **fields: object) -> Element:
    """A child for each field that has a value."""
    for tag, value in fields.items():
        if value is not None:
            SubElement(parent, tag).text = str(value)
    return parent


def _two_decimals(value: Exact) -> str:
    hundredths = rounded(value * 100)
    return f"{'-' * (hundredths < 0)}{abs(hundredths) // 100}.{abs(hundredths) % 100:02}"


def _strata(ranking: Ranking) -> list[dict[int, int | None]]:
    """The places in the whole field and then in each stratum, from the strongest down. It is empty without strata."""
    state = ranking.field.state
    own = [each for each in state.rules.general.categories if each.name not in state.unlisted_categories]
    own = [each for each in own if each.max_player_rating is not None or each.name.startswith("Stratum ")]
    tables = [in_category(ranking, each.name) for each in sorted(own, key=lambda each: -(each.max_player_rating or 0))]
    return [{place.entrant: place.rank for place in table} for table in (ranking.places, *tables)] if tables else []


class _Document:
    def __init__(self, state: Section) -> None:
        self.state, self.sport, self.ranking = state, bridge_of(state), Ranking(state)
        self.teams, self.scoring = self.sport.pairs_each > 1, state.rules.document.get("scoring", "imps")
        self.by_match = self.teams or self.sport.in_victory_points
        self.swiss = state.rules.pairing.needs_results if self.teams else self.by_match
        self.marks, self.swings = places.marks(state), places.swings(state)
        self.shown = [
            (place, outcome) for place, line in places.counting(state) if (outcome := plain(line.outcome, place.board))
        ]
        self.partnerships = Partnerships(state, [place for place, _ in self.shown])
        self.cards, self.sessions = self.ranking.field.cards, sessions(state)
        self.handicaps, self.before = overall.handicaps_in(state), overall.sessions_before(state)
        self.strata = _strata(self.ranking)

    def root(self) -> Element:
        root, about = Element("USEBIO", Version="1.2"), self.state.about
        club = about.get("club_name") or about.get("place", "")
        _add(SubElement(root, "CLUB"), CLUB_NAME=club, CLUB_ID_NUMBER=about.get("club_number", ""))
        event = SubElement(root, "EVENT", EVENT_TYPE="SWISS_" * self.swiss + ("TEAMS" if self.teams else "PAIRS"))
        self._heading(event)
        participants = SubElement(event, "PARTICIPANTS")
        shared = defaultdict(list)
        for place in self.ranking.places:
            shared[self.cards[place.entrant].division, place.rank].append(place)
        for entrant in self.state.roster():
            rank = self.ranking.place_of(entrant.number).rank
            level = len(shared[self.cards[entrant.number].division, rank]) > 1
            (self._team if self.teams else self._pair)(participants, entrant, rank and f"{rank}{'=' * level}")
        last = max([*self.sessions, *(session for session, _ in records_of(self.state).deals), 1])
        parts = {n: SubElement(event, "SESSION", SESSION_ID=str(n)) for n in range(1, last + 1)} if last > 1 else {}
        (self._matches if self.by_match else self._boards)(parts or {1: event})
        self._hands(parts or {1: root})
        return root

    def _heading(self, event: Element) -> None:
        state, day = self.state, exporting.event_day(self.state)
        boards = defaultdict(set)
        for place, _ in self.shown:
            for seat in place.seats:
                boards[seat.entrant].add((place.session, place.board))
        method = _METHODS.get(self.scoring, "IMPS")
        _add(
            event,
            EVENT_DESCRIPTION=state.full_name,
            DATE=f"{day:%d/%m}/{day.year:04}" if day else "",
            PROGRAM_NAME="roundbook",
            PROGRAM_VERSION=RELEASE,
            BOARD_SCORING_METHOD=method,
            MATCH_SCORING_METHOD="VPS" if self.sport.in_victory_points else method if self.teams else None,
            WINNER_TYPE=2 if any(card.division for card in self.cards.values()) else 1,
            SESSION_COUNT=max(self.sessions, default=1),
            PAIRS=None if self.teams else len(self.cards),
            BOARDS_PLAYED=max(map(len, boards.values()), default=0),
            BOARDS_PER_ROUND=self.sport.boards,
            PAIRWISE_SCORING_METHOD="CROSS_IMPS" if self.teams else None,
            **{tag: state.about.get(key) for tag, key in ABOUT.items() if "CLUB" not in tag},
            MPS_AWARDED_FLAG="N",
        )

    def _standing(self, node: Element, card: Card, place: object) -> None:
        score, adjusted = ratio(card.score, POINT), sum(each.points for each in card.adjustments)
        by_percentage = self.scoring == "matchpoints" and not self.by_match
        _add(
            node,
            PLACE=place,
            PERCENTAGE=_two_decimals(score) if by_percentage else None,
            TOTAL_SCORE=None if by_percentage else _two_decimals(score),
            ADJUSTMENT=_two_decimals(ratio(adjusted, POINT)) if adjusted else None,
            WINS_OR_DRAWS=self._wins(card) if self.by_match else None,
        )

    def _wins(self, card: Card) -> str:
        """A Swiss event earns master points for each win, and half as many for a draw. Others count a draw whole."""
        won, drawn = wins_and_draws(card, share_rounds=self.swiss)
        return written(won + (ratio(drawn, 2) if self.swiss else drawn))

    def _pair(self, parent: Element, entrant: Entrant, place: object) -> None:
        card = self.cards[entrant.number]
        node = _add(SubElement(parent, "PAIR"), PAIR_NUMBER=entrant.number, DIRECTION=card.division or None)
        self._standing(node, card, place)
        handicap = self.handicaps.get(entrant.number)
        _add(node, HANDICAP=handicap and _two_decimals(ratio(handicap.points, POINT)))
        if self.strata:
            lowest = max(at for at, places in enumerate(self.strata) if entrant.number in places)
            _add(node, STRAT_NUMBER=lowest + 1, STRAT_PLACE=self.strata[lowest][entrant.number])
        earlier = self.before.get(entrant.number, ())
        _add(node, BOARDS_PLAYED=boards_on(card) + sum(each.boards for each in earlier))
        _players(node, _regulars(self.state, entrant))

    def _team(self, parent: Element, entrant: Entrant, place: object) -> None:
        node = SubElement(parent, "TEAM", TEAM_ID=str(entrant.number), TEAM_NAME=entrant.person.name)
        self._standing(node, self.cards[entrant.number], place)
        for pair in self.partnerships.of_team[entrant.number]:
            imps = added(self.marks[key][side].value for key, side in pair.lines)
            fields = {"BOARDS_PLAYED": len(pair.lines), "PAIR_IMPS": _two_decimals(imps)}
            _players(_add(SubElement(node, "PAIR"), PAIR_NUMBER=pair.number, **fields), pair.players)

    def _boards(self, parts: dict[int, Element]) -> None:
        travellers = defaultdict(list)
        for place, outcome in self.shown:
            travellers[place.session, place.board].append((place, outcome))
        for (session, _), lines in sorted(travellers.items()):
            self._board(parts[session], lines)

    def _matches(self, parts: dict[int, Element]) -> None:
        """A round's matches, and a match of one for each sit-out and for each bye that earns something."""
        boards: dict[str, dict[int, list[tuple[Place, Outcome]]]] = defaultdict(lambda: defaultdict(list))
        for place, outcome in self.shown:
            boards[place.match.id][place.board].append((place, outcome))
        entries = defaultdict(list)
        for card in self.cards.values():
            for entry in card.entries:
                if entry.match or entry.points:
                    entries[entry.round, entry.match or f"bye {card.entrant:06}"].append((card.entrant, entry))
        order = {match.id: index for index, (_, match) in enumerate(matches_by_session(self.state))}
        tags = ("TEAM", "OPPOSING_TEAM") if self.teams else ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER")
        for number, name in sorted(entries, key=lambda key: (key[0], order.get(key[1], len(order)), key[1])):
            sides = sorted(entries[number, name], key=lambda each: each[1].side or 0)
            node = _add(SubElement(parts[self.sessions[number - 1]], "MATCH"), ROUND_NUMBER=number)
            _add(node, **{tag: entrant for tag, (entrant, _) in zip(tags, sides, strict=False)})
            if name in order:
                _board_range(node, self.state.matches[name])
            for tag, (_, entry) in zip(tags, sides, strict=False):
                if entry.points or entry.figures or entry.outcome:
                    in_imps = self.scoring != "board_a_match" and not self.sport.in_victory_points and entry.figures
                    score = entry.figures[0] if in_imps else ratio(entry.points, POINT)
                    _add(node, **{f"{tag.removesuffix('_PAIR_NUMBER')}_SCORE": written(score)})
            for _, lines in sorted(boards[name].items()):
                self._board(node, lines)

    def _board(self, parent: Element, lines: list[tuple[Place, Outcome]]) -> None:
        first = lines[0][0]
        node = _add(SubElement(parent, "BOARD"), BOARD_NUMBER=first.board)
        if swing := self.swings.get(first.key):
            ours, theirs = swing if _at_home(first) else swing[::-1]
            if self.scoring == "board_a_match":
                _add(node, TEAM_POINTS=written(ours), OPPOSING_TEAM_POINTS=written(theirs))
            else:
                _add(node, IMPS=written(ours))
        datums = {self.marks[place.key][0].datum for place, _ in lines} - {None}
        _add(node, BOARD_AVERAGE=datums.pop() if len(datums) == 1 else None)
        for place, outcome in lines:
            self._line(SubElement(node, "TRAVELLER_LINE"), place, outcome)

    def _line(self, node: Element, place: Place, outcome: Outcome) -> None:
        ns, ew = (self.partnerships.number(place, side) for side in (0, 1))
        direction = ("NS" if _at_home(place) else "EW") if self.teams else None
        _add(node, DIRECTION=direction, NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ew)
        if isinstance(outcome, Played):
            contract = notation.contract_of(outcome)
            _add(node, CONTRACT=contract, PLAYED_BY=outcome.declarer, LEAD=outcome.lead, TRICKS=outcome.tricks)
        _add(node, CONTRACT="PASS" if isinstance(outcome, PassedOut) else None)
        _add(node, SCORE=score_of(outcome, place.board) if isinstance(outcome, Real) else None)
        _add(node, SCORE=f"A{outcome.ns:02}{outcome.ew:02}" if isinstance(outcome, Artificial) else None)
        for way, mark in zip(("NS", "EW"), self.marks[place.key], strict=True):
            _add(node, **{f"{way}_{POINTS['cross_imps' if self.teams else self.scoring]}": written(mark.value)})
        source = exporting.source_of(play_of(place.match).lines[place.slot])
        _add(node, LIN_DATA=one_line(source.get("LIN_DATA", "")) or None)

    def _hands(self, parts: dict[int, Element]) -> None:
        handsets: dict[int, Element] = {}
        for (session, board), deal in sorted(records_of(self.state).deals.items()):
            if session not in handsets:
                handsets[session] = SubElement(parts[session], "HANDSET")
            node = _add(SubElement(handsets[session], "BOARD"), BOARD_NUMBER=board)
            for seat, hand in zip(("North", "East", "South", "West"), deal[2:].split(), strict=True):
                if hand != "-":
                    _add(SubElement(node, "HAND"), DIRECTION=seat, **dict(zip(SUITS, hand.split("."), strict=True)))


def _at_home(place: Place) -> bool:
    return place.seats[0].entrant == place.match.sides[0]


def _board_range(node: Element, match: Match) -> None:
    if boards := [board for sitting in match.sittings for board in sitting.boards]:
        _add(node, START_BOARD_NUMBER=min(boards), END_BOARD_NUMBER=max(boards))


def _players(node: Element, players: Players) -> None:
    for each in players:
        _add(SubElement(node, "PLAYER"), PLAYER_NAME=each.name, NATIONAL_ID_NUMBER=each.member_id or None)
