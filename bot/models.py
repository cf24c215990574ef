"""Choosing the language model from the settings."""

from typing import TYPE_CHECKING

from bot.settings import Settings

if TYPE_CHECKING:
    from graph.engines.model.client import Model, Provider


def chosen_model(settings: Settings) -> "Model | None":
    """It imports LangChain, which takes seconds, only if there is one."""
    if (provider := _provider(settings)) is None:
        return None
    from graph.engines.model.client import Model

    return Model(provider, settings.model_seconds)


def _provider(settings: Settings) -> "Provider | None":
    if settings.model_url:
        from graph.engines.openai_compatible import OpenAiCompatible

        return OpenAiCompatible(settings.model_url, settings.model, settings.endpoint_key)
    if settings.google_api_key:
        from graph.engines.gemini import Gemini

        key = settings.google_api_key.get_secret_value()
        return Gemini(key, settings.model, settings.gemini_base_url)
    return None
