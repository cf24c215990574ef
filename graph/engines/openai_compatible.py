"""Any endpoint that speaks OpenAI's chat completions, as a provider."""

from collections.abc import Collection
from typing import Any

import openai
from langchain_core.exceptions import ModelRefusalError
from langchain_core.messages import AIMessage, BaseMessage
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

_BAD_KEY = "The endpoint does not accept the key. Check TELLONCE_MODEL_KEY."
_UNPAID = "The endpoint's account is out of credit. Pay or top it up with the provider."
_CAUSES = {
    400: "The endpoint rejects the request. TELLONCE_MODEL must support JSON schemas.",
    401: _BAD_KEY,
    402: _UNPAID,
    403: _BAD_KEY,
    404: "The endpoint has no such model. Check TELLONCE_MODEL and TELLONCE_MODEL_URL.",
    429: "The endpoint's rate limit is reached. Wait, or raise the key's limit.",
}
_CAUSES_BY_CODE = {
    "insufficient_quota": _UNPAID,
    "unsupported_country_region_territory": (
        "The endpoint does not serve this server's region. Choose another TELLONCE_MODEL_URL."
    ),
}
_UNUSABLE = (
    openai.LengthFinishReasonError,
    openai.ContentFilterFinishReasonError,
    ModelRefusalError,
)


class OpenAiCompatible:
    name = "The endpoint"
    label = "endpoint"
    image_types: Collection[str] = [f"image/{each}" for each in ("png", "jpeg", "webp", "gif")]

    def __init__(self, url: str, model: str, api_key: str) -> None:
        # The library's own client is shared, and so could never be closed.
        self._http = openai.DefaultAsyncHttpxClient()
        self._chat = ChatOpenAI(
            model=model,
            base_url=url,
            api_key=SecretStr(api_key),
            http_async_client=self._http,
            openai_proxy=None,
            max_retries=0,
            use_responses_api=False,
        )

    async def complete(self, messages: list[BaseMessage], schema: dict[str, Any]) -> AIMessage:
        strict = {"name": schema["title"], "schema": schema, "strict": True}
        try:
            return await self._chat.ainvoke(
                messages, response_format={"type": "json_schema", "json_schema": strict}
            )
        except _UNUSABLE:
            return AIMessage("")  # this answer's failure, and no outage

    def remedy(self, error: Exception) -> str:
        if isinstance(error, TimeoutError):
            return "The endpoint did not answer in time. Raise TELLONCE_MODEL_SECONDS."
        if not isinstance(error, openai.APIStatusError):
            return "The endpoint cannot be reached. Check the network and TELLONCE_MODEL_URL."
        failing = "The endpoint is failing. See its log, or try again later."
        return _CAUSES_BY_CODE.get(str(error.code)) or _CAUSES.get(error.status_code, failing)

    async def aclose(self) -> None:
        await self._http.aclose()
