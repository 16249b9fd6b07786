"""Forecasts in words and plain tables."""

from collections.abc import Sequence
from math import hypot

from roundbook.domain.model.words import counted
from roundbook.service.plain_table import plain_table
from roundbook.service.simulation.simulate import Forecast

_RANKS_SHOWN = 16


def verdict(forecasts: Sequence[Forecast]) -> str:
    """Which format finds the best player most often, and whether a shorter one cannot be told from it."""
    best = max(forecasts, key=lambda forecast: (forecast.win_percent[0], -forecast.mean_rounds))
    words = f"The best player wins most often with {best.label}: {_outcome(best)}."
    level = [
        other
        for other in forecasts
        if best.win_percent[0] - other.win_percent[0] < 2 * hypot(best.win_percent_error[0], other.win_percent_error[0])
    ]
    shortest = min(level, key=lambda forecast: forecast.mean_rounds, default=best)
    if shortest.mean_rounds < best.mean_rounds:
        words += f" {shortest.label} is shorter and within sampling error of it: {_outcome(shortest)}."
    return words


def _outcome(forecast: Forecast) -> str:
    fixed = len(forecast.rounds_percent) == 1
    length = counted(forecast.rounds_95, "round") if fixed else f"about {forecast.mean_rounds:.1f} rounds"
    return f"{forecast.win_percent[0]:.2f} % of the time, in {length}"


def single(forecast: Forecast, names: Sequence[str], minutes: int | None) -> str:
    """One format in full. `names` are the players', best first, if they are known."""
    ranks = sorted({*range(min(forecast.players, _RANKS_SHOWN)), forecast.players // 2 - 1, forecast.players - 1})
    wins = [
        [str(rank + 1), f"{forecast.win_percent[rank]:.3f}", f"{forecast.win_percent_error[rank]:.3f}"]
        + ([names[rank]] if names else [])
        for rank in ranks
    ]
    lengths = [[str(rounds), f"{percent:.3f}"] for rounds, percent in forecast.rounds_percent.items()]
    length = (
        f"Rounds: mean {forecast.mean_rounds:.3f} ± {forecast.mean_rounds_error:.3f}, standard deviation "
        f"{forecast.rounds_deviation:.2f}; 95 % of events are over after {forecast.rounds_95}."
        if forecast.losses
        else f"Rounds: {forecast.rounds}."
    )
    hours = f" Allow {_hours(forecast, minutes)}." if minutes else ""
    return "\n\n".join(
        [
            f"{forecast.label}\n{_setting(forecast)}",
            plain_table(["Rank", "Wins %", "± s.e."] + (["Player"] if names else []), wins, words=[3]),
            f"{length} Matches: {forecast.mean_matches:.1f}.{hours}",
            *([plain_table(["Rounds", "Events %"], lengths)] if len(lengths) > 1 else []),
        ]
    )


def comparison(forecasts: Sequence[Forecast], minutes: int | None) -> str:
    """Several formats side by side."""
    heads = ["Format", "Best wins %", "± s.e.", "Top 3 win %", "Mean rounds", "s.d.", "95 % over by", "Matches"]
    rows = [
        [
            forecast.label,
            f"{forecast.win_percent[0]:.3f}",
            f"{forecast.win_percent_error[0]:.3f}",
            f"{sum(forecast.win_percent[:3]):.2f}",
            f"{forecast.mean_rounds:.3f}",
            f"{forecast.rounds_deviation:.2f}",
            str(forecast.rounds_95),
            f"{forecast.mean_matches:.1f}",
            *([_hours(forecast, minutes)] if minutes else []),
        ]
        for forecast in forecasts
    ]
    table = plain_table(heads + (["Allow"] if minutes else []), rows, words=[0])
    return "\n\n".join([_setting(forecasts[0]), table, verdict(forecasts)])


def _setting(forecast: Forecast) -> str:
    rematches = "avoided" if forecast.avoid_rematches else "allowed"
    byes = "rotate" if forecast.rotate_byes else "may repeat"
    return (
        f"{forecast.players} players; {forecast.skill}.\n"
        f"Rematches are {rematches} and byes {byes}. {forecast.runs:,} runs, seed {forecast.seed}."
    )


def _hours(forecast: Forecast, minutes: int) -> str:
    hours, rest = divmod(forecast.rounds_95 * minutes, 60)
    return f"{hours} h {rest:02} min"
