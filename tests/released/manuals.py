"""The names and examples that each release's manual promised. This keeps today's, under the release's number:

python -m tests.released.manuals
"""

import asyncio
import itertools
import re
import tempfile
import textwrap
from pathlib import Path

from roundbook.domain.release import RELEASE
from roundbook.service.server import running
from roundbook.service.settings import Settings
from tests.released.names import names_of
from tests.support.needs import ROOT
from tests.support.server import TOKEN, Server, new_http

FOLDER = Path(__file__).parent / "manual"
NOT_PROMISES = ("architecture", "performance")


class Manual:
    """The examples of one manual, by page."""

    def __init__(self, name, pages):
        self.name = name
        self.pages = {page: blocks for page, text in pages.items() if (blocks := _blocks_in(text))}

    def blocks(self, page, language):
        return [text for own, text in self.pages.get(page, ()) if own == language]

    def requests(self, page):
        """Each shell command that is followed by its answer, with that answer."""
        blocks = self.pages.get(page, [])
        pairs = itertools.pairwise(blocks)
        return [(asked, answer) for (first, asked), (second, answer) in pairs if (first, second) == ("sh", "json")]


def _blocks_in(text):
    found = re.findall(r"```(\w+)\n(.*?\n) *```", text, re.DOTALL)
    return [(language, textwrap.dedent(block)) for language, block in found]


def todays():
    pages = (page for page in sorted((ROOT / "docs").glob("*.md")) if page.stem not in NOT_PROMISES)
    return Manual("today", {page.stem: page.read_text(encoding="utf-8") for page in pages})


def released():
    return [
        Manual(path.parent.name, dict(part.split("\n", 1) for part in path.read_text("utf-8").split("\n## ")[1:]))
        for path in sorted(FOLDER.glob("*/examples.md"))
    ]


def names_in(manual):
    return set((FOLDER / manual.name / "names.txt").read_text(encoding="utf-8").splitlines())


async def _public_names():
    """All that the API's own reference and `--help` list, and the Python names that the manual mentions."""
    with tempfile.TemporaryDirectory() as scratch:
        async with running(Settings(port=0, admin_token=TOKEN, data=Path(scratch))) as started, new_http() as http:
            names = await names_of(Server(http, started.url, "/api/v1", TOKEN))
    text = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("python.md", "feed.md"))
    mentioned = {"__init__", *re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", text)))}
    return {name for name in names if not name.startswith("python:") or name.split()[1].split(".")[-1] in mentioned}


def keep():
    (folder := FOLDER / RELEASE).mkdir(exist_ok=True)
    parts = [
        f"# The examples in the manual of release {RELEASE}\n",
        "They are kept as they were printed, and test_manual_of_release.py runs them. Do not edit them.\n",
    ]
    for page, blocks in todays().pages.items():
        parts += [f"## {page}\n", *(f"```{language}\n{text}```\n" for language, text in blocks)]
    (folder / "examples.md").write_text("\n".join(parts), encoding="utf-8")
    (folder / "names.txt").write_text("".join(f"{name}\n" for name in sorted(asyncio.run(_public_names()))), "utf-8")


if __name__ == "__main__":
    keep()
