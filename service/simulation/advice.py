"""A quick comparison of formats, small enough for a service to work out while an organiser waits."""

from collections.abc import Sequence

from msgspec import Struct

from roundbook.domain.model.refusal import Refused
from roundbook.domain.simulation.model import Field, Format
from roundbook.service.simulation.report import verdict
from roundbook.service.simulation.simulate import Forecast, effort, simulate

MOST_FORMATS = 12
_BUDGET = 250_000_000  # in units of `effort`: two or three seconds on one core
_FEWEST_RUNS, _MOST_RUNS = 1000, 100_000
_SEED = 1


class Advice(Struct, frozen=True):
    verdict: str
    formats: list[Forecast]


def affordable_runs(field: Field, formats: Sequence[Format]) -> int:
    """How often each format can be played within the budget. Refused if that is too seldom to tell anything."""
    if len(formats) > MOST_FORMATS:
        raise Refused("simulation_too_large", f"Compare at most {MOST_FORMATS} formats at a time.", "formats")
    runs = _BUDGET // sum(effort(field, form) for form in formats)
    if runs < _FEWEST_RUNS:
        detail = "That is too much to simulate here. Compare fewer or shorter formats, or use `roundbook simulate`."
        raise Refused("simulation_too_large", detail, "formats")
    return min(runs // _FEWEST_RUNS * _FEWEST_RUNS, _MOST_RUNS)


def advise(field: Field, formats: Sequence[Format], runs: int) -> Advice:
    """The same question always gets the same advice."""
    forecasts = simulate(field, formats, runs, _SEED, processes=1)
    return Advice(verdict(forecasts), forecasts)
