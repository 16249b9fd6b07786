"""The `roundbook` command, run in this process."""

import asyncio

from click.testing import CliRunner

from roundbook.service.cli.main import main


async def roundbook(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, main, list(map(str, arguments)), catch_exceptions=False)
