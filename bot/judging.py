"""Putting together the engine: Gemini with a key, and the local one beneath it or alone."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import structlog

from bot.settings import Settings
from graph.embedding import Embedder
from graph.engines.local.engine import LocalEngine
from graph.search import prepare_search
from graph.services import Judge
from graph.triage import Verdict, triage
from kb import categories
from kb.db import Database
from kb.errors import UserError

if TYPE_CHECKING:
    from graph.engines.gemini import Gemini

log = structlog.get_logger()


@dataclass(frozen=True)
class Judging:
    judge: Judge
    gemini: "Gemini | None"

    def time_limit(self) -> AbstractContextManager[None]:
        """Bounds what all of one turn's model calls may take together."""
        return self.gemini.turn_budget() if self.gemini else nullcontext()

    async def probe_if_down(self) -> None:
        if self.gemini and not self.gemini.up:
            await self.gemini.probe()

    async def triage(
        self, text: str, product: str | None = None, history: Sequence[str] = ()
    ) -> Verdict:
        with self.time_limit():
            return await triage(self.judge, text, product, history)


@cache
def _embedder(folder: Path | None) -> Embedder:
    """One a process, and with it the models fitted on it: the demo runs several bots."""
    return Embedder(folder)


@asynccontextmanager
async def open_judging(settings: Settings, db: Database) -> AsyncIterator[Judging]:
    embedder = _embedder(settings.embedding_model_folder)
    local = await LocalEngine.load(embedder, db)
    judge = Judge(db, embedder, local, local, None, settings.burst_seconds, settings.repeat_limit)
    if settings.google_api_key is None:
        yield Judging(judge, None)
        return
    await asyncio.to_thread(import_module, "graph.engines.gemini")  # it takes seconds
    from graph.engines.gemini import Gemini, GeminiEngine, SqlAgent

    async def category_names() -> list[str]:
        async with db.connection() as conn:
            return await categories.names(conn)

    key = settings.google_api_key.get_secret_value()
    gemini = Gemini(key, settings.model, settings.gemini_base_url)
    engine = GeminiEngine(gemini, local, category_names, partial(prepare_search, embedder))
    judge = replace(judge, engine=engine)
    try:
        judge = replace(judge, researcher=await SqlAgent.open(gemini, db))
    except UserError as error:
        log.warning("the SQL agent is off", reason=str(error))
    try:
        yield Judging(judge, gemini)
    finally:
        await gemini.aclose()
