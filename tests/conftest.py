"""Settings for the whole suite. The fixtures live in tests/support."""

import gc

import pytest
import structlog
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.stores", "tests.support.server", "tests.support.browser"]

ALIKE = {"squash-knockout", "pickleball-knockout", "padel-knockout", "tennis-knockout", "table-tennis-knockout"}
ALIKE |= {"squash-groups", "pickleball-groups", "padel-groups"}
"""Presets that only join a sport and a pairing which other presets try. They wait for a long run."""


def pytest_sessionstart():
    """Collect garbage and log as the service does. Python's own thresholds would cost a tenth of the run."""
    gc.set_threshold(50_000, 10, 10)
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("info"))


def pytest_collection_finish():
    """Modules and collected tests last to the end, so no collection need walk them."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        presets = (getattr(item, "callspec", None) and item.callspec.params.get("preset") for item in items)
        items[:] = [item for item, preset in zip(items, presets, strict=True) if str(preset) not in ALIKE]
        items[:] = [item for item in items if not item.get_closest_marker("long")]
