"""Game difference, point difference and the direct encounter."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from roundbook.domain.model.cards import Entry, Field, Kind
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.parts import part_terms
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.sport import Sport
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.racket.scores import stored_score
from roundbook.domain.sports.racket.sport import RacketSport

_THEY_RETIRED = phrase("racket.they_retired", "{0:name} retired")
_RETIRED = phrase("racket.retired", "retired")
_COMPLETED = phrase("racket.completed", "{0}; {1} at {2}, which counts as {3}")
_AS_PLAYED = phrase("racket.as_played", "{0}; {1} at {2}, which counts as played")
_MANY = phrase("two.many", "Not used: it only splits a tie of two, and {0} are level.")
_ALONE = phrase("two.alone", "Not used: it only splits a tie of two, and nobody else is level.")
_CREDITED = phrase("racket.credited", "credited as {0}")
_TALLY = phrase("racket.tally", "{0} from {1}")
_NOT_MET = phrase("two.not_met", "Not used: the two have not played each other.")

GAME_OF_A_MATCH = "A game of badminton, table tennis, squash or pickleball, which many languages call a set."
GAME_OF_A_SET = "A game within a set of tennis or padel."

DIFFERENCES = {
    "set": (phrase("sets.title", "Set difference"), phrase("sets.rule", "Sets won, less those lost.")),
    "game": (
        phrase("match_games.title", "Game difference", note=GAME_OF_A_MATCH),
        phrase("match_games.rule", "Games won, less those lost.", note=GAME_OF_A_MATCH),
    ),
    "game of a set": (
        phrase("games.title", "Game difference", note=GAME_OF_A_SET),
        phrase("games.rule", "Games won, less those lost.", note=GAME_OF_A_SET),
    ),
    "rubber": (phrase("rubbers.title", "Rubber difference"), phrase("rubbers.rule", "Rubbers won, less those lost.")),
    "point": (phrase("points.title", "Point difference"), phrase("points.rule", "Points won, less those lost.")),
}


def check_racket(criterion: Criterion, rules: Rules) -> None:
    if not isinstance(rules.sport, RacketSport):
        raise criterion.misfit(f"needs the game-by-game scores of a racket sport, and {rules.sport.title} has none")


def unit_at(sport: RacketSport, level: int) -> str:
    unit = (*sport.units, "rubber")[level]
    return "game of a set" if unit == "game" and level else unit


class Difference(Criterion, frozen=True):
    """Won less lost, of games (level 0) of points (level 1) or of a tie's rubbers (level 2)."""

    level: int = 0
    local: ClassVar[bool] = True

    def under(self, sport: Sport) -> Criterion:
        if not isinstance(sport, RacketSport):
            return self
        title, description = DIFFERENCES[unit_at(sport, self.level)]
        return replace(self, title=title, description=description)

    def suits(self, sport: Sport) -> bool:
        return self.level < 2 or sport.parts is not None

    def check(self, rules: Rules) -> None:
        check_racket(self, rules)

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: sum(map(self._worth, field.cards[number].entries)) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        terms = tuple(self._term(field, entry) for entry in field.cards[entrant].entries if self._has(entry))
        return Working(self.values(field, [entrant])[entrant], terms, self.description)

    def _has(self, entry: Entry) -> bool:
        return len(entry.figures) > 2 * self.level

    def _worth(self, entry: Entry) -> Exact:
        return entry.figures[2 * self.level] - entry.figures[2 * self.level + 1] if self._has(entry) else 0

    def _term(self, field: Field, entry: Entry) -> Term:
        tally = f"{entry.figures[2 * self.level]}-{entry.figures[2 * self.level + 1]}"
        match = field.state.matches[entry.match] if entry.match else None
        result = match.result if match else None
        sport = field.state.sport_of(match) if match else None
        if result is None or result in FORFEITS or not isinstance(sport, RacketSport):
            return entry_term(entry, self._worth(entry), _CREDITED(tally))
        if sport.parts:
            return entry_term(entry, self._worth(entry), tally, parts=part_terms(field.state, entry))
        score = stored_score(result, sport.match_format())
        score = score.mirrored() if entry.side else score
        note = _TALLY(tally, str(score))
        if score.retired is not None:
            who = _THEY_RETIRED(entry.opponent or 0) if score.retired else _RETIRED
            stood = str(replace(score, retired=None)) if score.games else "0-0"
            if sport.retirement == "complete":
                note = _COMPLETED(tally, who, stood, str(sport.counted(score)))
            else:
                note = _AS_PLAYED(tally, who, stood)
        return entry_term(entry, self._worth(entry), note)


class DirectEncounter(Criterion, frozen=True):
    """Fits any sport. A walkover is no encounter; a retirement is one."""

    relative: ClassVar[bool] = True

    def values(self, field: Field, group: Sequence[int]) -> Values:
        if len(group) != 2 or not self._meetings(field, group[0], group):
            return {}
        return {number: sum(each.outcome == "win" for each in self._meetings(field, number, group)) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        if len(group) != 2:
            return Working(None, (), _MANY(len(group)) if len(group) > 2 else _ALONE, "other")
        if not (meetings := self._meetings(field, entrant, group)):
            return Working(None, (), _NOT_MET, "other")
        terms = tuple(entry_term(entry, int(entry.outcome == "win")) for entry in meetings)
        return Working(self.values(field, group)[entrant], terms, self.description)

    def _meetings(self, field: Field, entrant: int, group: Sequence[int]) -> list[Entry]:
        return [each for each in field.cards[entrant].entries if each.kind is Kind.PLAYED and each.opponent in group]


CRITERIA = (
    Difference("game_difference", *DIFFERENCES["game"], scale=1, level=0),
    Difference("point_difference", *DIFFERENCES["point"], scale=1, level=1),
    Difference("rubber_difference", *DIFFERENCES["rubber"], scale=1, level=2),
    DirectEncounter(
        "direct_encounter",
        phrase("two.title", "Direct encounter"),
        phrase("two.rule", "Wins against the other, if exactly two are level and they met."),
        scale=1,
    ),
)
