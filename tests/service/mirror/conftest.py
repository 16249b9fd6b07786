"""Starting a service takes most of a test's time, so the tests share their laptops and their mirror."""

from contextlib import AsyncExitStack

import pytest

from tests.support.server import _start

pytest.register_assert_rewrite("tests.service.mirror.rig")


@pytest.fixture(scope="session")
async def laptops(tmp_path_factory):
    async with AsyncExitStack() as stack:
        names = ("the-halls-own-token-in-tests", "the-spares-own-token-in-tests")
        yield [await _start(stack, tmp_path_factory.mktemp("laptop"), admin_token=name) for name in names]


@pytest.fixture
async def hall(laptops):
    yield laptops[0]
    for laptop in laptops:
        for tournament in laptop.service.tournaments.loaded:
            await laptop.service.mirror_sender.stop(tournament)


@pytest.fixture
def spare(laptops, hall):
    return laptops[1]


@pytest.fixture
def mirror(one_server):
    return one_server
