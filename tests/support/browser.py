"""A real browser."""

import os

import pytest
from playwright.async_api import async_playwright

from tests.support.needs import ROOT, missing, program

HALL = "hall.test"
"""A name other than localhost that the browser maps to loopback, as phones reach a laptop in a hall."""


@pytest.fixture(scope="session")
async def browser():
    # The headless shell is the same engine, without the windows that the whole browser builds for each visitor.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or program(*names)
    rules = f"--host-resolver-rules=MAP {HALL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=[rules, "--disable-quic"])
        yield chromium
        await chromium.close()


@pytest.fixture
async def open_page(browser):
    """Opens pages, each as a separate visitor. A script error on any of them fails the test."""
    contexts, errors = [], []

    async def opener(url=None, **options):
        context = await browser.new_context(**options)
        contexts.append(context)
        page = await context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        if url:
            await page.goto(url)
        return page

    yield opener
    for context in contexts:
        await context.close()
    assert errors == []


async def accessibility_faults(page):
    """What axe finds against WCAG 2.1 AA on the page as it stands."""
    axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not axe.exists():
        missing("axe-core is not installed: run `npm ci`")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(axe.read_text(encoding="utf-8"))
    found = await page.evaluate("axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']})")
    return [f"{fault['id']}: {node['html'][:160]}" for fault in found["violations"] for node in fault["nodes"]]
