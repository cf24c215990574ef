"""Google's Gemini, as a provider."""

import re
from collections.abc import Collection
from typing import Any

from langchain_core import exceptions
from langchain_core.messages import AIMessage, BaseMessage
from langchain_google_genai import ChatGoogleGenerativeAI

_BAD_KEY = "Gemini does not accept the key. Check GOOGLE_API_KEY."
_UNREACHABLE = "Gemini cannot be reached. Check the network and GEMINI_BASE_URL."
# The library files these under a bad request, so only Google's own words tell them apart.
_CAUSES_BY_WORDS = {
    re.compile(r"\b402 [A-Z_]+\b|'code': 402"): (
        "Gemini's prepaid credit is used up. Add credit to the key's billing account."
    ),
    re.compile(r"location is not supported|not available in your country"): (
        "Gemini does not serve this server's region on this plan. Turn on billing, or set "
        "TELLONCE_MODEL_URL to another provider."
    ),
}
_CAUSES: dict[type[Exception], str] = {
    exceptions.ModelAuthenticationError: _BAD_KEY,
    exceptions.ModelPermissionDeniedError: _BAD_KEY,
    exceptions.ModelInvalidRequestError: (
        "Gemini rejects the request. Check GOOGLE_API_KEY and TELLONCE_MODEL."
    ),
    exceptions.ModelNotFoundError: "Gemini has no such model. Check TELLONCE_MODEL.",
    exceptions.ModelRateLimitError: "Gemini's quota is used up. Wait, or raise the key's quota.",
    exceptions.ModelAPIError: "Gemini is failing on Google's side. Try again later.",
    TimeoutError: "Gemini did not answer in time. Try later, or raise TELLONCE_MODEL_SECONDS.",
}


class Gemini:
    name = "Gemini"
    label = "gemini"
    image_types: Collection[str] = [
        f"image/{each}" for each in ("png", "jpeg", "webp", "heic", "heif")
    ]

    def __init__(self, api_key: str, model: str, base_url: str | None = None) -> None:
        # The library's timeout stays unset: it is also sent to the service, which refuses any
        # under 10 s. The backend and the API are pinned, or the environment could switch them.
        self._chat = ChatGoogleGenerativeAI(
            model=model,
            api_key=api_key,
            base_url=base_url,
            max_retries=1,  # counts attempts
            thinking_level=None if "lite" in model else "low",  # lite thinks less by default
            vertexai=False,
            use_interactions_api=False,
        )

    async def complete(self, messages: list[BaseMessage], schema: dict[str, Any]) -> AIMessage:
        return await self._chat.ainvoke(
            messages,
            response_mime_type="application/json",
            response_json_schema=schema,
            automatic_function_calling={"disable": True},  # saves copying the request
        )

    def remedy(self, error: Exception) -> str:
        for words, cause in _CAUSES_BY_WORDS.items():
            if words.search(str(error)):
                return cause
        return next((_CAUSES[kind] for kind in _CAUSES if isinstance(error, kind)), _UNREACHABLE)

    async def aclose(self) -> None:
        await self._chat.aclose()
