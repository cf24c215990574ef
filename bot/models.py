"""Choosing the language model from the settings."""

from typing import TYPE_CHECKING

from bot.settings import Settings

if TYPE_CHECKING:
    from graph.engines.model.client import Model


def chosen_model(settings: Settings) -> "Model | None":
    """It imports LangChain, which takes seconds, only if there is one."""
    if settings.google_api_key is None:
        return None
    from graph.engines.gemini import Gemini
    from graph.engines.model.client import Model

    key = settings.google_api_key.get_secret_value()
    return Model(Gemini(key, settings.model, settings.gemini_base_url))
