import pytest
from aiohttp import web
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from bot.sandbox import LocalSlack


@pytest.fixture
async def slack():
    async with LocalSlack() as slack:
        yield slack


@pytest.fixture
def ann(slack):
    return slack.add_user("Ann Lee", email="ann@example.com")


@pytest.fixture
def channel(slack, ann):
    return slack.add_channel("help", ann)


@pytest.fixture
def client(slack):
    return AsyncWebClient(
        slack.credentials.bot_token, base_url=f"{slack.url}/api/", retry_handlers=[]
    )


@pytest.fixture(params=["http", "socket"])
async def app(request, slack, client):
    """A bare Bolt app, connected to the local Slack by each transport in turn."""
    app = AsyncApp(
        client=client,
        signing_secret=slack.credentials.signing_secret,
        process_before_response=True,
    )
    if request.param == "socket":
        handler = AsyncSocketModeHandler(app, slack.credentials.app_token)
        await handler.connect_async()
        await slack.connected()
        yield app
        await handler.close_async()
    else:
        runner = web.AppRunner(app.web_app())
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        slack.delivery.url = f"http://127.0.0.1:{runner.addresses[0][1]}/slack/events"
        yield app
        await runner.cleanup()
