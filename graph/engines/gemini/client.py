"""One structured call to Gemini, which either answers in full and in time or says why not."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from typing import Any, TypeVar

import structlog
from langchain_core import exceptions
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langchain_google_genai import ChatGoogleGenerativeAI
from pydantic import BaseModel, ValidationError

from graph.breaker import Breaker
from graph.engines.base import Image
from graph.engines.gemini import budget
from graph.metrics import MODEL_CALLS, MODEL_TOKENS
from kb.text import storable

log = structlog.get_logger()

# A reply is due in 15 s, and a failing Hindsight may take 3 of them.
TURN_SECONDS = 9.0
CALL_SECONDS = 6.0
REST_SECONDS = 30.0

# One image of another type would have the whole request refused, its text included.
_IMAGE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/heic", "image/heif")

_BAD_KEY = "Gemini does not accept the key. Check GOOGLE_API_KEY."
_UNREACHABLE = "Gemini cannot be reached. Check the network and GEMINI_BASE_URL."
_CAUSES: dict[type[Exception], str] = {
    exceptions.ModelAuthenticationError: _BAD_KEY,
    exceptions.ModelPermissionDeniedError: _BAD_KEY,
    exceptions.ModelInvalidRequestError: (
        "Gemini rejects the request. Check GOOGLE_API_KEY and TELLONCE_MODEL."
    ),
    exceptions.ModelNotFoundError: "Gemini has no such model. Check TELLONCE_MODEL.",
    exceptions.ModelRateLimitError: "Gemini's quota is used up. Wait, or raise the key's quota.",
    exceptions.ModelAPIError: "Gemini is failing on Google's side. Try again later.",
    TimeoutError: "Gemini did not answer in time. Try later, or choose a faster TELLONCE_MODEL.",
}

Answer = TypeVar("Answer", bound=BaseModel)


class NoAnswerError(Exception):
    """A call gave nothing usable. Its text is the cause and the remedy, in our own fixed words."""


class Probe(BaseModel):
    ok: bool


class Gemini:
    def __init__(
        self,
        api_key: str,
        model: str,
        base_url: str | None = None,
        *,
        call_seconds: float = CALL_SECONDS,
        rest_seconds: float = REST_SECONDS,
    ) -> None:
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
        self._call_seconds = call_seconds
        self._breaker = Breaker(rest_seconds)
        self.outage: str | None = None  # while it is down: the cause, then the remedy

    @property
    def up(self) -> bool:
        return self._breaker.up

    def turn_budget(self, seconds: float = TURN_SECONDS) -> AbstractContextManager[None]:
        """Within this block all calls together wait at most so long; later ones fail at once."""
        return budget.limited_to(seconds)

    async def ask(
        self,
        schema: type[Answer],
        prompt: str,
        data: Mapping[str, Any],
        images: Sequence[Image] = (),
    ) -> Answer:
        """`prompt` is ours alone; people's text belongs in `data`. Raises NoAnswerError."""
        if budget.allowance(self._call_seconds) <= 0:
            raise NoAnswerError("This turn has used up its time for Gemini.")
        if not self._breaker.allows():
            raise NoAnswerError("Gemini failed a moment ago. Try again later.")
        return await self._call(schema, prompt, data, images)

    async def probe(self) -> bool:
        """Whether Gemini works now, by a call of a few tokens. If not, `outage` says why."""
        with suppress(NoAnswerError):
            await self._call(Probe, "Answer with ok set to true.", {})
        return self.up

    async def aclose(self) -> None:
        await self._chat.aclose()

    async def _call(
        self,
        schema: type[Answer],
        prompt: str,
        data: Mapping[str, Any],
        images: Sequence[Image] = (),
    ) -> Answer:
        cut_short = budget.allowance(self._call_seconds) < self._call_seconds
        try:
            async with budget.spending(self._call_seconds):
                reply = await self._chat.ainvoke(
                    [SystemMessage(prompt), _user_turn(data, images)],
                    response_mime_type="application/json",
                    response_json_schema=_json_schema(schema),
                    automatic_function_calling={"disable": True},  # saves copying the request
                )
        except Exception as error:  # The library's errors and aiohttp's have no common base.
            cause = next(
                (_CAUSES[kind] for kind in _CAUSES if isinstance(error, kind)), _UNREACHABLE
            )
            if not _is_this_turns_own(error, cut_short, images):
                self._breaker.failed()
                self.outage = cause
            _count_failure(schema, "error", type(error).__name__)
            raise NoAnswerError(cause) from None
        self._breaker.succeeded()
        self.outage = None
        return _parse(schema, reply)


@lru_cache(maxsize=8)
def _json_schema(schema: type[BaseModel]) -> dict[str, Any]:
    return schema.model_json_schema()


def _is_this_turns_own(error: Exception, cut_short: bool, images: Sequence[Image]) -> bool:
    """Whether a failure says nothing about how the next customer's call will fare."""
    if isinstance(error, TimeoutError):
        return cut_short
    return isinstance(error, exceptions.ModelInvalidRequestError) and bool(images)


def _user_turn(data: Mapping[str, Any], images: Sequence[Image]) -> HumanMessage:
    text = {"type": "text", "text": storable(json.dumps(data, ensure_ascii=False))}
    pictures = (
        {"type": "image", "base64": b64encode(image.data).decode(), "mime_type": image.mime_type}
        for image in images
        if image.mime_type in _IMAGE_TYPES
    )
    return HumanMessage([text, *pictures])


def _parse(schema: type[Answer], reply: AIMessage) -> Answer:
    # Not the library's parser, which completes JSON that was cut off.
    if usage := reply.usage_metadata:
        MODEL_TOKENS.labels(direction="input").inc(usage["input_tokens"])
        MODEL_TOKENS.labels(direction="output").inc(usage["output_tokens"])
    finish_reason = reply.response_metadata.get("finish_reason")
    if finish_reason == "STOP":
        with suppress(ValidationError):
            answer = schema.model_validate_json(storable(reply.text))
            MODEL_CALLS.labels(schema=schema.__name__, outcome="ok").inc()
            return answer
    _count_failure(schema, "unusable", f"finish reason {finish_reason}")
    raise NoAnswerError("Gemini refused, or its answer was broken. Try other words.")


def _count_failure(schema: type[BaseModel], outcome: str, detail: str) -> None:
    MODEL_CALLS.labels(schema=schema.__name__, outcome=outcome).inc()
    log.warning("model call failed", schema=schema.__name__, detail=detail)
