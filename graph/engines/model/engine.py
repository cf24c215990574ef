"""Reading and writing with a model, with the local engine as the floor and the fallback."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import structlog
from pydantic import BaseModel, Field

from graph.engines.model import prompts
from graph.engines.model.client import Model, NoAnswerError
from graph.engines.model.draft_check import objection
from graph.engines.model.observation import merge, needs_model, observation_schema
from graph.engines.reading import Brief, EarlierProblem, Engine, Message, Reading
from kb.text import excerpt, storable

log = structlog.get_logger()

MESSAGE_CHARS = 6000
LINE_CHARS = 600
MAX_LINES = 20

_FRUSTRATION = ("calm", "annoyed", "frustrated", "furious")


class Draft(BaseModel):
    opening: str = Field(description="The opening of the reply, as plain text.")


@dataclass(frozen=True)
class ModelEngine:
    model: Model
    local: Engine
    categories: Callable[[], Awaitable[Sequence[str]]]
    meanwhile: Callable[[str], Awaitable[None]]  # work on the text while the model reads it

    async def read(self, message: Message, earlier: Sequence[EarlierProblem]) -> Reading:
        local = await self.local.read(message, earlier)
        if not needs_model(message, local):
            return local
        categories = tuple(await self.categories())
        shown = [index for index, problem in enumerate(earlier) if problem.quotable][-MAX_LINES:]
        data = _message_data(message, [earlier[index] for index in shown])
        asked = self.model.ask(observation_schema(categories), prompts.READ, data, message.images)
        try:
            seen, _ = await asyncio.gather(asked, self.meanwhile(message.text))
        except NoAnswerError:
            self.model.count_fallback()
            return local
        improve = partial(merge, message, seen=seen, categories=categories, shown=shown)
        return replace(improve(local), as_reply=local.as_reply and improve(local.as_reply))

    async def write(self, brief: Brief) -> str:
        if opening := await self._checked_draft(_capped(brief)):
            return opening
        self.model.count_fallback()
        return await self.local.write(brief)

    async def _checked_draft(self, brief: Brief) -> str | None:
        try:
            draft = await self.model.ask(Draft, prompts.WRITE, _brief_data(brief))
        except NoAnswerError:
            return None
        opening = storable(draft.opening).strip()
        if reason := objection(opening, brief):
            log.warning("draft refused", reason=reason)
            return None
        return opening


def _message_data(message: Message, earlier: Sequence[EarlierProblem]) -> dict[str, Any]:
    return {
        "message": excerpt(message.text, MESSAGE_CHARS),
        "known_product": excerpt(message.product or "", LINE_CHARS),
        "our_last_words": excerpt(message.answering or "", LINE_CHARS),
        "earlier_problems": [
            {
                "number": number,
                "text": excerpt(problem.text, LINE_CHARS),
                "product": excerpt(problem.product or "", LINE_CHARS),
                "category": problem.category,
            }
            for number, problem in enumerate(earlier, start=1)
        ],
    }


def _capped(brief: Brief) -> Brief:
    memories = [
        replace(memory, text=excerpt(memory.text, LINE_CHARS))
        for memory in brief.memories[:MAX_LINES]
    ]
    return replace(
        brief,
        text=excerpt(brief.text, MESSAGE_CHARS),
        template=excerpt(brief.template, MESSAGE_CHARS),
        memories=memories,
    )


def _brief_data(brief: Brief) -> dict[str, Any]:
    return {
        "message": brief.text,
        "memory": [asdict(memory) for memory in brief.memories],
        "recurring": brief.recurring,
        "frustration": _FRUSTRATION[brief.frustration],
        "template": brief.template,
        "tickets": list(brief.tickets),
        "route": brief.route,
    }
