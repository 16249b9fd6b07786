from collections import Counter

import pytest

from tests.support.postgres import Postgres
from tests.support.stores import need_postgres

pytest.register_assert_rewrite(*(f"tests.service.faults.{name}" for name in ("crowd", "director", "simulation")))


@pytest.fixture
def own_postgres():
    """A server that the test may harm."""
    need_postgres()
    with Postgres() as server:
        yield server.create()


@pytest.fixture
def counts():
    """What a test did and met. It is printed, so `-rP` shows it."""
    yield (counted := Counter())
    print("counts:", ", ".join(f"{name} {count:,}" for name, count in counted.items()))
