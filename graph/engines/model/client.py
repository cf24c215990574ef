"""One structured call to a model, which either answers in full and in time or says why not."""

import json
from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any, Protocol, TypeVar

import structlog
from langchain_core import exceptions
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from pydantic import BaseModel, ValidationError

from graph.breaker import Breaker
from graph.engines.model import budget
from graph.engines.model.schemas import strict_schema
from graph.engines.reading import Image
from graph.metrics import FALLBACKS, MODEL_CALLS, MODEL_TOKENS
from kb.text import storable

log = structlog.get_logger()

REST_SECONDS = 30.0


Answer = TypeVar("Answer", bound=BaseModel)


class NoAnswerError(Exception):
    """A call gave nothing usable. Its text is the cause and the remedy, in our own fixed words."""


class Probe(BaseModel):
    ok: bool


class Provider(Protocol):
    """All that differs from one model's maker to another's."""

    name: str
    label: str  # in metrics
    image_types: Collection[str]

    async def complete(self, messages: list[BaseMessage], schema: dict[str, Any]) -> AIMessage:
        """One attempt, answered in JSON of this schema."""
        ...

    def remedy(self, error: Exception) -> str:
        """The cause of a failed call and what to do about it, in fixed words."""
        ...

    async def aclose(self) -> None: ...


class Model:
    def __init__(
        self,
        provider: Provider,
        seconds: float,
        *,
        rest_seconds: float = REST_SECONDS,
    ) -> None:
        """`seconds` is how long one turn may wait for it."""
        self._provider = provider
        self.seconds = seconds
        self._breaker = Breaker(rest_seconds)
        self.outage: str | None = None  # while it is down: the cause, then the remedy

    @property
    def up(self) -> bool:
        return self._breaker.up

    def turn_budget(self, seconds: float | None = None) -> AbstractContextManager[budget.Budget]:
        """Within this block all calls together wait at most so long; later ones fail at once."""
        return budget.limited_to(self.seconds if seconds is None else seconds)

    async def ask(
        self,
        schema: type[Answer],
        prompt: str,
        data: Mapping[str, Any],
        images: Sequence[Image] = (),
    ) -> Answer:
        """`prompt` is ours alone; people's text belongs in `data`. Raises NoAnswerError."""
        if budget.allowance(self.seconds) <= 0:
            raise NoAnswerError("This turn has used up its time for the model.")
        if not self._breaker.allows():
            raise NoAnswerError(f"{self._provider.name} failed a moment ago. Try again later.")
        # One image of another type would have the whole request refused, its text included.
        accepted = [image for image in images if image.mime_type in self._provider.image_types]
        return await self._call(schema, prompt, data, accepted)

    def count_fallback(self) -> None:
        FALLBACKS.labels(part=self._provider.label).inc()

    async def probe(self) -> bool:
        """Whether it works now, by a call of a few tokens. If not, `outage` says why."""
        with suppress(NoAnswerError):
            await self._call(Probe, "Answer with ok set to true.", {})
        return self.up

    async def aclose(self) -> None:
        await self._provider.aclose()

    async def _call(
        self,
        schema: type[Answer],
        prompt: str,
        data: Mapping[str, Any],
        images: Sequence[Image] = (),
    ) -> Answer:
        cut_short = budget.allowance(self.seconds) < self.seconds
        budget.charge(calls=1)
        try:
            async with budget.spending(self.seconds):
                messages = [SystemMessage(prompt), _user_turn(data, images)]
                reply = await self._provider.complete(messages, strict_schema(schema))
        except Exception as error:  # The library's errors and aiohttp's have no common base.
            cause = self._provider.remedy(error)
            if not _is_this_turns_own(error, cut_short, images):
                self._breaker.failed()
                self.outage = cause
            _count_failure(schema, "error", type(error).__name__)
            raise NoAnswerError(cause) from None
        self._breaker.succeeded()
        self.outage = None
        return _parse(schema, reply, self._provider)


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
    )
    return HumanMessage([text, *pictures])


def _parse(schema: type[Answer], reply: AIMessage, provider: Provider) -> Answer:
    # Not the library's parser, which completes JSON that was cut off.
    if usage := reply.usage_metadata:
        MODEL_TOKENS.labels(direction="input").inc(usage["input_tokens"])
        MODEL_TOKENS.labels(direction="output").inc(usage["output_tokens"])
        budget.charge(tokens=usage["input_tokens"] + usage["output_tokens"])
    finish_reason = str(reply.response_metadata.get("finish_reason")).upper()
    if finish_reason == "STOP":
        with suppress(ValidationError):
            answer = schema.model_validate_json(storable(reply.text))
            MODEL_CALLS.labels(schema=schema.__name__, outcome="ok").inc()
            return answer
    _count_failure(schema, "unusable", f"finish reason {finish_reason}")
    raise NoAnswerError(f"{provider.name} refused, or its answer was broken. Try other words.")


def _count_failure(schema: type[BaseModel], outcome: str, detail: str) -> None:
    MODEL_CALLS.labels(schema=schema.__name__, outcome=outcome).inc()
    log.warning("model call failed", schema=schema.__name__, detail=detail)
