"""Game difference, point difference and the direct encounter."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from roundbook.domain.model.cards import Entry, Field, Kind
from roundbook.domain.model.criterion import Criterion, Values
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.sport import Sport
from roundbook.domain.model.working import Term, Working, entry_term
from roundbook.domain.sports.racket.scores import stored_score
from roundbook.domain.sports.racket.sport import RacketSport


class Difference(Criterion, frozen=True):
    """Won less lost, of games (level 0) or of points (level 1)."""

    level: int = 0

    def under(self, sport: Sport) -> Criterion:
        if not isinstance(sport, RacketSport):
            return self
        unit = sport.units[self.level].capitalize()
        return replace(self, title=f"{unit} difference", description=f"{unit}s won, less those lost.")

    def check(self, rules: Rules) -> None:
        if not isinstance(rules.sport, RacketSport):
            raise self.misfit(f"needs the game-by-game scores of a racket sport, and {rules.sport.title} has none")

    def values(self, field: Field, group: Sequence[int]) -> Values:
        return {number: sum(map(self._worth, field.cards[number].entries)) for number in group}

    def working(self, field: Field, entrant: int, group: Sequence[int]) -> Working:
        terms = tuple(self._term(field, entry) for entry in field.cards[entrant].entries if entry.figures)
        return Working(self.values(field, [entrant])[entrant], terms, self.description)

    def _worth(self, entry: Entry) -> Exact:
        return entry.figures[2 * self.level] - entry.figures[2 * self.level + 1] if entry.figures else 0

    def _term(self, field: Field, entry: Entry) -> Term:
        tally = f"{entry.figures[2 * self.level]}-{entry.figures[2 * self.level + 1]}"
        result = field.state.matches[entry.match].result if entry.match else None
        sport = field.state.sport_in(entry.round)
        if result is None or result in FORFEITS or not isinstance(sport, RacketSport):
            return entry_term(entry, self._worth(entry), f"credited as {tally}")
        score = stored_score(result, sport.match_format())
        score = score.mirrored() if entry.side else score
        note = f"{tally} from {score}"
        if score.retired is not None:
            who = f"{{{entry.opponent}}} retired" if score.retired else "retired"
            stood = replace(score, retired=None) if score.games else "0-0"
            counts = sport.counted(score) if sport.retirement == "complete" else "played"
            note = f"{tally}; {who} at {stood}, which counts as {counts}"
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
            why = f"{len(group)} are level" if len(group) > 2 else "nobody else is level"
            return Working(None, (), f"Not used: it only splits a tie of two, and {why}.", "other")
        if not (meetings := self._meetings(field, entrant, group)):
            return Working(None, (), "Not used: the two have not played each other.", "other")
        terms = tuple(entry_term(entry, int(entry.outcome == "win")) for entry in meetings)
        return Working(self.values(field, group)[entrant], terms, self.description)

    def _meetings(self, field: Field, entrant: int, group: Sequence[int]) -> list[Entry]:
        return [each for each in field.cards[entrant].entries if each.kind is Kind.PLAYED and each.opponent in group]


CRITERIA = (
    Difference("game_difference", "Game difference", "Games won, less those lost.", scale=1, level=0),
    Difference("point_difference", "Point difference", "Points won, less those lost.", scale=1, level=1),
    DirectEncounter(
        "direct_encounter",
        "Direct encounter",
        "Wins against the other, if exactly two are level and they met.",
        scale=1,
    ),
)
