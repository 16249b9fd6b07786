import pytest

pytest.register_assert_rewrite("tests.service.mirror.rig")


@pytest.fixture
async def hall(start_server):
    return await start_server(admin_token="the-halls-own-token-in-tests")


@pytest.fixture
async def mirror(start_server):
    return await start_server()
