import pytest

from bot.sandbox import LocalSlack
from tests.support.shop import Shop


@pytest.fixture
async def closed_shop(db, hindsight):
    """Its bot is not started: `await closed_shop.open(transport, **settings)`."""
    async with LocalSlack() as slack:
        shop = Shop(slack, db, hindsight)
        yield shop
        slack.faults.clear()
        await shop.close()


@pytest.fixture
async def shop(closed_shop):
    yield await closed_shop.open()
    assert closed_shop.slack.refusals == []
