"""The console and the phones, worked by clicks and keys as their users work them."""

import re

from playwright.async_api import expect

from tests.support.browser import HALL

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


def in_the_hall(url):
    """The address as a phone has it: plain HTTP, by a name other than localhost."""
    return url.replace("127.0.0.1", HALL)


async def ctx(open_page, client, path, size=LAPTOP):
    """Open a page with the client's link."""
    page = await open_page(**size)
    site = in_the_hall(client.url) if size is PHONE else client.url
    await page.goto(f"{site}{path}{f'#token={client.token}' if client.token else ''}")
    await page.wait_for_selector("main")
    return page


async def table_phone(open_page, tournament, table):
    """A phone that has scanned a table's QR code."""
    link = await tournament.link("scorer", f"Table {table}", table=table)
    return await ctx(open_page, link, f"/t/{tournament.id}/table/{table}", PHONE)


async def press(within, name):
    await within.get_by_role("button", name=name, exact=isinstance(name, str)).click()


async def shows(within, text):
    await expect(within.get_by_text(text).filter(visible=True).first).to_be_visible()


async def scores(tournament):
    return {row["name"]: row["score"] for row in (await tournament.get("standings"))["rows"]}


async def logged(tournament, kind):
    """The sentences of the events of one kind, oldest first."""
    entries = (await tournament.get("log", limit=500))["entries"]
    return [entry["text"] for entry in reversed(entries) if entry["type"] == kind]


async def lose_next_answer(page):
    """The next command reaches the service, and its answer never comes back."""

    async def swallow(route):
        await route.fetch(url=route.request.url.replace(HALL, "127.0.0.1"))
        await route.abort()

    await page.route("**/commands", swallow, times=1)


class Console:
    """A director at the laptop."""

    def __init__(self, page):
        self.page = page
        self.dialog, self.toast = page.locator("dialog[open]"), page.locator(".toast")
        self.next = page.locator(".next")

    @classmethod
    async def of(cls, open_page, tournament, tab=None):
        console = cls(await ctx(open_page, tournament, f"/t/{tournament.id}/console"))
        if tab:
            await console.tab(tab)
        return console

    @classmethod
    async def create(cls, open_page, server, name, sport, preset, settings):
        """Start a tournament on the New page. `settings` are by their labels."""
        page = await ctx(open_page, server, "/new")
        await page.get_by_label("Name", exact=True).fill(name)
        await page.get_by_role("radio", name=sport, exact=True).check()
        await page.get_by_role("radio", name=preset).check()
        for label, value in settings.items():
            await page.get_by_label(label, exact=True).fill(value)
        await press(page, "Create the tournament")
        await page.wait_for_url("**/console#entrants")
        return cls(page)

    @property
    def id(self):
        return self.page.url.split("/")[4]

    async def tab(self, title):
        await self.page.get_by_role("navigation").get_by_role("link", name=title, exact=True).click()

    async def press(self, name):
        await press(self.page.locator("main"), name)

    async def choose(self, name):
        """Press the open dialog's button that begins with these words."""
        await self.dialog.get_by_role("button", name=name, disabled=False).click()

    async def type_line(self, text):
        await self.page.keyboard.type(text)
        await self.page.keyboard.press("Enter")

    async def paste(self, text, preview):
        await self.press("Paste or upload a list")
        await self.dialog.get_by_role("textbox").fill(text)
        await self.choose("Preview")
        await shows(self.dialog, preview)
        await self.choose("Bring them in")
        await self.page.get_by_role("link", name="Go on to round 1").click()

    async def start_round(self, number):
        await self.press(f"Pair round {number}")
        await self.press(f"Publish round {number}")
        await shows(self.next, "Waiting for")

    def result(self, match):
        return self.page.locator(f'[id="result-{match}"]')

    async def key_in(self, first_match, *results):
        """Type results one after another, leaving it to the console to move the cursor."""
        await self.result(first_match).focus()
        for result in results:
            await self.type_line(result)

    async def finish(self):
        await self.press(re.compile("^Finish (the tournament|this section)$"))
        await self.page.get_by_role("link", name="Prizes and files").click()
        await shows(self.page, "Its receipt is")

    async def download(self, title, despite=None):
        """`despite` is the button that answers a warning."""
        async with self.page.expect_download() as started:
            await self.page.get_by_role("region", name="Files").get_by_role("button", name=title).first.click()
            if despite:
                await press(self.dialog, despite)
        return await (await started.value).path()
