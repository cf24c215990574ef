"""The demo's page in a real browser."""

import shutil

import pytest
from playwright.async_api import expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

needs_browser = pytest.mark.skipif(not CHROMIUM, reason="the demo's page needs Chromium on PATH")
expect.set_options(timeout=30_000)


async def press(where, label):
    await where.get_by_role("button", name=label).first.click()


async def write(page, text, pane="#channel"):
    box = page.locator(f"{pane} textarea")
    await box.fill(text)
    await box.press("Enter")


async def become(page, name, channel):
    await press(page, f"Act as {name}")
    await expect(page.locator("#sidebar header")).to_contain_text(name)
    await press(page.locator("#sidebar"), channel)
    await expect(page.locator("#sidebar [aria-current=true]")).to_contain_text(channel)
