import pytest

from bot.sandbox import LocalSlack
from graph.engines.local import engine
from tests.support.shop import Shop


@pytest.fixture(scope="session", autouse=True)
def _fit_once():
    """Every start fits the same models to the same examples, and that takes two seconds."""
    fit, fitted = engine._Models.fit, []

    def remembered(*corpora):
        if not fitted:
            fitted.append(fit(*corpora))
        return fitted[0]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine._Models, "fit", remembered)
        yield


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
