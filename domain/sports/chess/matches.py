"""Chess in which a match may be several games: stages are played in turn until one is not tied."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.parts import parts_voided
from roundbook.domain.model.cards import Outcome, Share
from roundbook.domain.model.matches import FORFEITS, Match, PartRecord
from roundbook.domain.model.messages import Event
from roundbook.domain.model.numbers import POINT, Exact, shown
from roundbook.domain.model.parts import Part, PartsPlan, halves_in, totals
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.sports.chess.sport import Chess
from roundbook.domain.sports.chess.stages import SYSTEMS, Stage, System

_GAME = phrase("mini.game", "Game {0}")
_ARMAGEDDON = phrase("mini.armageddon", "Armageddon")
_DRAW_ODDS = phrase("mini.draw_odds", "A draw puts Black through.")
_SUDDEN_DEATH = phrase("mini.sudden_death", "The first to win a game goes through.")
_BIDS_DUE = phrase("mini.bids_due", "The sealed bids decide the colours, and have yet to be recorded.")
_BY_LOT = phrase("mini.by_lot", "{0:name} drew White by lot.")

_ONE_GAME = Chess()
"""Within a match a game is worth 1, ½ or 0, whatever the match itself is worth in the table."""


class ChessMatches(Chess, PartsPlan, frozen=True):
    name: ClassVar[str] = "chess_matches"
    format_settings: ClassVar[tuple[str, ...]] = ("mini_match", "stages")
    sides_change: ClassVar[bool] = True

    mini_match: Annotated[
        System, Meta(title="A match is", description="One game, or several with tie-breaks until someone leads.")
    ] = "one_game"
    stages: Annotated[
        tuple[Stage, ...],
        Meta(title="Your own stages", description="Each is played only if all before it were tied.", max_length=12),
    ] = ()

    @property
    def parts(self) -> PartsPlan | None:
        return None if self.mini_match == "one_game" else self

    @property
    def stages_played(self) -> tuple[Stage, ...]:
        return SYSTEMS.get(self.mini_match, self.stages)

    def check(self, rules: Rules) -> None:
        super().check(rules)
        if bool(self.stages) != (self.mini_match == "own_stages"):
            detail = 'List `stages` and set `mini_match` to "own_stages", or do neither.'
            raise Refused("bad_rule", detail, "rules.mini_match" if self.stages else "rules.stages")
        for number, stage in enumerate(self.stages, 1):
            if stage.kind != "games" and (number < len(self.stages) or stage.games not in (None, 1)):
                detail = f"Stage {number} always gives a winner. Put it last, and leave its number of games empty."
                raise Refused("bad_rule", detail, "rules.stages")
        if self.parts and rules.general.confirmation != "none":
            detail = "A mini-match's games count as soon as they are entered, so nobody could confirm them."
            raise Refused("rules_do_not_fit", f'{detail} Set `confirmation` to "none".', "rules.confirmation")

    def read(self, text: str, match: Match) -> str:
        if self.parts:
            detail = f"Match {match.id} is played game by game, and its result follows. Record or correct a game"
            raise Refused("played_in_parts", f"{detail}, with `record_part` or `correct_part`.", "result")
        return super().read(text, match)

    def read_part(self, text: str, match: Match, part: Part) -> str:
        return _ONE_GAME.read(text, match)

    def shares(self, result: str) -> tuple[Share, Share]:
        if not self.parts:
            return super().shares(result)
        first, second = map(halves_in, result.split("-"))
        ours: Outcome = "draw" if first == second else "win" if first > second else "loss"
        theirs: Outcome = "draw" if first == second else "loss" if first > second else "win"
        return Share(self.points_for(ours), ours), Share(self.points_for(theirs), theirs)

    def mirror(self, result: str) -> str:
        return "-".join(reversed(result.split("-"))) if self.parts else super().mirror(result)

    def parts_of(self, match: Match) -> list[Part]:
        return [part for _, games in self.reached(match) for part in games]

    def reached(self, match: Match) -> Iterator[tuple[Stage, list[Part]]]:
        """Each stage that is needed so far, with its games."""
        start = 1
        for stage in self.stages_played:
            games = _games(match, stage, start)
            yield stage, games
            first, second = totals(games)
            if first != second or not self.decided(games):
                return
            start += len(games)

    def lots(self, match: Match, chance: Random) -> list[PartRecord]:
        *_, (stage, games) = self.reached(match)
        if games[0].first is not None or stage.kind == "armageddon_with_bids":
            return []
        white = chance.randrange(2)
        return [PartRecord(games[0].number, first=white, reason=_BY_LOT(match.sides[white]))]

    def facts(self, match: Match) -> dict[str, Any]:
        if not self.parts or len(match.sides) < 2:
            return {}
        *_, (stage, games) = self.reached(match)
        bids = {"bids": True} if stage.kind == "armageddon_with_bids" and games[0].result is None else {}
        return bids | ({"running": list(map(shown, totals(self.parts_of(match))))} if match.begun else {})

    def reopened(self, match: Match) -> Match:
        return self.settled(match, match.position) if self.parts else match

    def taking_back(self, match: Match, reason: str) -> list[Event]:
        return [] if match.result in FORFEITS else parts_voided(match, reason)


def _games(match: Match, stage: Stage, start: int) -> list[Part]:
    """A stage's games up to the one that decides it. Colours alternate unless they were given for a game."""
    most = (stage.games or 2) if stage.kind == "games" else 1
    games: list[Part] = []
    first = 0 if start == 1 and stage.kind != "armageddon_with_bids" else None
    for number in count(start):
        record, waiting = match.part(number), any(game.result is None for game in games)
        first = first if record.first is None else record.first
        part = Part(
            number=number,
            title=_ARMAGEDDON if stage.is_armageddon else _GAME(number),
            stage=stage.time_control,
            first=first,
            result=record.result,
            due=record.result is None and first is not None and not waiting,
            note=sentences(record.reason, _rule(stage, first)),
            position=record.position,
        )
        games.append(replace(part, won=_won(part, stage)))
        ours, theirs = totals(games)
        if stage.kind == "sudden_death":
            if ours != theirs or record.result in (None, "--"):
                break
        elif len(games) == most or max(ours - theirs, theirs - ours) > POINT * (
            most - sum(bool(game.result) for game in games)
        ):
            break
        first = None if first is None else 1 - first
    return games


def _rule(stage: Stage, first: int | None) -> Words:
    if stage.is_armageddon:
        return _BIDS_DUE if first is None and stage.kind == "armageddon_with_bids" else _DRAW_ODDS
    return _SUDDEN_DEATH if stage.kind == "sudden_death" else ""


def _won(part: Part, stage: Stage) -> tuple[Exact, Exact] | None:
    """A drawn Armageddon goes into the match's total as a win for Black."""
    if part.result is None:
        return None
    white: Exact
    black: Exact
    if part.result in FORFEITS:
        white, black = (POINT * came for came in FORFEITS[part.result])
    else:
        white, black = (share.points for share in _ONE_GAME.shares(part.result))
        if stage.is_armageddon and white == black:
            white, black = 0, POINT
    return (black, white) if part.first else (white, black)
