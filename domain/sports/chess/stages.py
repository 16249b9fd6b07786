"""The stages of a mini-match, and the systems of FIDE's World Cups."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

System = Literal["one_game", "world_cup_2025", "world_cup_2023", "world_cup_2015", "own_stages"]


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Annotated[Literal["games", "sudden_death", "armageddon", "armageddon_with_bids"], Meta(title="Kind")] = (
        "games"
    )
    games: Annotated[
        Annotated[int, Meta(ge=1, le=24)] | None, Meta(title="Games", description="2 if empty. Only for `games`.")
    ] = None
    time_control: Annotated[str, Meta(title="Time control", max_length=60)] = ""

    @property
    def is_armageddon(self) -> bool:
        return self.kind in ("armageddon", "armageddon_with_bids")


def _pairs(*time_controls: str) -> tuple[Stage, ...]:
    return tuple(Stage("games", 2, each) for each in ("classical", *time_controls))


SYSTEMS: dict[System, tuple[Stage, ...]] = {
    "world_cup_2025": (*_pairs("15+10", "10+10", "5+3", "3+2"), Stage("armageddon_with_bids", None, "4+2")),
    "world_cup_2023": (*_pairs("25+10", "10+10", "5+3"), Stage("sudden_death", None, "3+2")),
    "world_cup_2015": (*_pairs("25+10", "10+10", "5+3"), Stage("armageddon", None, "5 v 4, +3 from move 61")),
}
