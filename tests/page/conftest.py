import socket

import pytest
from playwright.async_api import async_playwright

from bot.sandbox.demo.page import serving_page
from tests.support.page import CHROMIUM
from tests.support.servers import held_open


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def url(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture(scope="module")
def stage(server_settings, hindsight, listener):
    with held_open(serving_page(server_settings, listener)) as stage:
        yield stage
        assert stage.slack.refusals == []


@pytest.fixture
async def page(stage, url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(url)
        yield page
        await browser.close()
    assert errors == []
