"""A round keeps the format that it was published under. `Section.sport_in` gives the sport in that format."""

from msgspec.structs import replace

from roundbook.domain.model.matches import FORFEITS, Round
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.sport import Sport


def first_round_of_format(state: Section, asked: int | None) -> int:
    """The round from which a new format holds: the next, unless an earlier one is asked for and is still unplayed."""
    following = len(state.rounds) + 1
    if asked is None:
        return following
    if asked > following:
        detail = f"A change holds from round {following} at the latest. Make it just before round {asked} is published."
        raise Refused("no_such_round", detail, "from_round")
    for played in state.rounds[asked - 1 :]:
        for match in state.matches_of(played):
            if match.sittings or match.begun or (match.result and match.result not in FORFEITS):
                why = "has its boards" if match.sittings else "has been played"
                detail = f"Round {played.number} keeps its format, since {state.title_of(match)} {why}."
                raise Conflict("play_has_begun", f"{detail} Start from a later round, or cancel it.", "from_round")
    return asked


def with_formats_kept(state: Section, new: Sport, first: int) -> Section:
    """Note on each round before `first` how it was played, wherever the sport's new settings say otherwise."""

    def kept(played: Round) -> Round:
        own = state.sport_in(played.number)
        same = all(getattr(own, setting) == getattr(new, setting) for setting in own.format_settings)
        return replace(played, format={} if same or played.number >= first else played.format or own.format())

    return replace(state, rounds=tuple(map(kept, state.rounds)))
