"""Racket sports, singles and doubles: badminton, table tennis, squash, pickleball, tennis and padel."""

from typing import Any

from roundbook.domain.model.rules import Parts, Preset
from roundbook.domain.sports.racket.criteria import CRITERIA
from roundbook.domain.sports.racket.kinds import Badminton, Padel, Pickleball, Squash, TableTennis, Tennis
from roundbook.domain.sports.racket.orders import ORDERS
from roundbook.domain.sports.racket.sport import RacketSport

_SWISS = {
    "pairing": "swiss",
    "tiebreaks": ["buchholz", "game_difference", "point_difference", "direct_encounter", "seed"],
}


def _swiss(name: str, title: str, match: str, **rules: Any) -> Preset:
    description = f"{match}. Swiss pairing; ranked by match points, Buchholz, then the scores."
    return Preset(f"{name}-swiss", f"{title}, Swiss", description, {"sport": name, **_SWISS, **rules})


def _knockout(name: str, title: str, match: str, draw: str) -> Preset:
    description = f"{match}. Out at the first loss; seeds and byes are placed as in the {draw.upper()}'s draw."
    rules = {"sport": name, "pairing": "knockout", "draw": draw, "tiebreaks": []}
    return Preset(f"{name}-knockout", f"{title}, knockout", description, rules, "Knockout")


def _groups(sport: type[RacketSport], match: str) -> Preset:
    rules: dict[str, Any] = {"sport": sport.name, "pairing": "round_robin", **sport.usual_rules["round_robin"]}
    description = (
        f"{match}. All play all, in one group or several; ties go by the {rules['tiebreaks'][0].upper()}'s order."
    )
    return Preset(f"{sport.name}-groups", f"{sport.title}, groups", description, rules)


PARTS = Parts(
    sports=(Badminton, TableTennis, Squash, Pickleball, Tennis, Padel),
    criteria=(*CRITERIA, *ORDERS),
    presets=(
        _swiss("badminton", "Badminton to 21", "Best of three games to 21"),
        _swiss(
            "badminton-15",
            "Badminton to 15",
            "Best of three games to 15",
            sport="badminton",
            game_to=15,
            game_cap=21,
            one_sided_threshold=11,
        ),
        _swiss("table-tennis", "Table tennis", "Best of five games to 11"),
        _swiss("squash", "Squash", "Best of five games to 11"),
        _swiss("pickleball", "Pickleball", "Best of three games to 11"),
        _swiss("tennis", "Tennis", "Best of three tie-break sets"),
        _swiss("padel", "Padel", "Best of three tie-break sets"),
        _groups(Badminton, "Best of three games to 21"),
        _groups(TableTennis, "Best of five games to 11"),
        _groups(Squash, "Best of five games to 11"),
        _groups(Pickleball, "Best of three games to 11"),
        _groups(Tennis, "Best of three tie-break sets"),
        _groups(Padel, "Best of three tie-break sets"),
        _knockout("badminton", "Badminton", "Best of three games to 21", "bwf"),
        _knockout("table-tennis", "Table tennis", "Best of five games to 11", "ittf"),
        _knockout("squash", "Squash", "Best of five games to 11", "itf"),
        _knockout("pickleball", "Pickleball", "Best of three games to 11", "itf"),
        _knockout("tennis", "Tennis", "Best of three tie-break sets", "itf"),
        _knockout("padel", "Padel", "Best of three tie-break sets", "itf"),
    ),
)
