"""Putting together the engine: a model if there is one, and the local one beneath it or alone."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import structlog

from bot.models import chosen_model
from bot.settings import Settings
from graph.engines.loading import load_local
from graph.engines.outages import OutageMatcher
from graph.language.embedding import Embedder
from graph.services import Judge
from graph.triage import Advice, Judgement, triage
from kb.cases import categories
from kb.db import Database
from kb.errors import UserError

if TYPE_CHECKING:
    from graph.engines.model.client import Model

log = structlog.get_logger()


@dataclass(frozen=True)
class Judging:
    judge: Judge
    model: "Model | None"

    @property
    def model_seconds(self) -> float:
        return self.model.seconds if self.model else 0

    async def probe_if_down(self) -> None:
        if self.model and not self.model.up:
            await self.model.probe()

    async def triage(
        self,
        text: str,
        product: str | None = None,
        history: Sequence[str] = (),
        advice: Advice | None = None,
    ) -> Judgement:
        with self.model.turn_budget() if self.model else nullcontext():
            return await triage(self.judge, text, product, history, advice)


@cache
def shared_embedder(folder: Path | None) -> Embedder:
    """One a process, and with it the models fitted on it: the demo runs several bots."""
    return Embedder(folder)


@asynccontextmanager
async def open_judging(settings: Settings, db: Database) -> AsyncIterator[Judging]:
    embedder = shared_embedder(settings.embedding_model_folder)
    local = await load_local(embedder, db)
    judge = Judge(
        db,
        embedder,
        local,
        settings.burst_seconds,
        settings.repeat_limit,
        settings.flood_limit,
        OutageMatcher(embedder),
        settings.time_zone,
    )
    model = await asyncio.to_thread(chosen_model, settings)
    if model is None:
        yield Judging(judge, None)
        return

    from graph.engines.model.adviser import ModelAdviser
    from graph.engines.model.sql_agent import SqlAgent

    async def category_names() -> list[str]:
        async with db.connection() as conn:
            return await categories.names(conn)

    judge = replace(judge, adviser=ModelAdviser(model, category_names))
    try:
        judge = replace(judge, researcher=await SqlAgent.open(model, db))
    except UserError as error:
        log.warning("the SQL agent is off", reason=str(error))
    async with aclosing(model):
        yield Judging(judge, model)
