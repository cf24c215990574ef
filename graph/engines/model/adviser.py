"""A turn's one call: the whole situation goes out, and a reading and a draft come back."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from graph.engines.consultation import Situation
from graph.engines.model import prompts, request
from graph.engines.model.client import Model, NoAnswerError
from graph.engines.model.merging import language_of
from graph.engines.model.observation import observation_schema
from graph.engines.model.opinion import ModelOpinion


@dataclass(frozen=True)
class ModelAdviser:
    model: Model
    categories: Callable[[], Awaitable[Sequence[str]]]

    async def consult(self, situation: Situation) -> ModelOpinion | None:
        shown, categories = request.capped(situation), tuple(sorted(await self.categories()))
        schema, data = observation_schema(categories), request.data_of(shown)
        try:
            seen = await self.model.ask(schema, prompts.CONSULT, data, shown.images)
        except NoAnswerError:
            self.model.count_fallback()
            return None
        language = language_of(shown.text, shown.language, seen.language)
        return ModelOpinion(shown, seen, categories, language)
