from contextlib import aclosing

import pytest

from bot.models import chosen_model
from bot.settings import Settings


@pytest.mark.parametrize(
    ("fault", "remedy"), [("402", "credit"), ("region", "region"), ("404", "no such model")]
)
async def test_each_failure_has_its_own_remedy(stand_in, fault, remedy):
    stand_in.fault = fault
    async with aclosing(chosen_model(Settings(**stand_in.settings))) as model:
        assert not await model.probe()
    assert remedy in model.outage
    assert len(stand_in.calls) == 1


@pytest.mark.parametrize("key", [None, "ours"])
async def test_a_key_that_happens_to_be_set_is_never_sent(stand_in, monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", "somebody-elses")
    assert chosen_model(Settings()) is None

    settings = Settings(**stand_in.settings, model_key=key)
    async with aclosing(chosen_model(settings)) as model:
        assert await model.probe()
    assert stand_in.calls[0].api_key == ((key or "none") if settings.model_url else "key")
