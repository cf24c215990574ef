"""When search is unsure, the model looks for the article itself, in SQL."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal, Self

import psycopg
import structlog
from pydantic import BaseModel, Field

from graph.engines.model import budget, prompts, sql_check
from graph.engines.model.client import Model, NoAnswerError
from graph.engines.model.request import LINE_CHARS, MESSAGE_CHARS
from kb.db import Database
from kb.knowledge import article_views
from kb.knowledge.article_views import LiveArticle
from kb.knowledge.reader_role import Reader, open_reader
from kb.text import excerpt, storable

log = structlog.get_logger()

MAX_CALLS = 3
QUERY_SECONDS = 2
# Each query holds a connection of its own, beside the pool's.
MAX_QUERIES_AT_ONCE = 4


class Step(BaseModel):
    action: Literal["none", "query", "answer"]
    sql: str = Field(description="One SELECT if the action is query, else empty.")
    article_id: str = Field(description="The article's id if the action is answer, else empty.")


@dataclass(frozen=True)
class Query:
    sql: str
    rows: Sequence[str] = ()
    error: str | None = None


@dataclass(frozen=True)
class Finding:
    article: LiveArticle | None
    steps: Sequence[Query]
    failure: str | None = None  # why the search broke off, if it did

    @property
    def article_id(self) -> str | None:
        return self.article.id if self.article else None


@dataclass(frozen=True)
class SqlAgent:
    model: Model
    db: Database
    reader: Reader
    _slots: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(MAX_QUERIES_AT_ONCE), init=False
    )

    @classmethod
    async def open(cls, model: Model, db: Database) -> Self:
        """Raises UserError, with the reason, where the agent has to stay off."""
        return cls(model, db, await open_reader(db))

    async def find(
        self, question: str, candidates: Sequence[str] = (), exclude: Collection[str] = ()
    ) -> Finding:
        """The live article that answers the question, if any. Both lists hold article ids."""
        steps: list[Query] = []
        try:
            named = await self._converse(question, candidates, exclude, steps)
            live = [] if named is None else await self._live([named], exclude)
        except NoAnswerError as error:
            self.model.count_fallback()
            return Finding(None, steps, str(error))
        except psycopg.Error as error:
            log.warning("sql agent failed", error=type(error).__name__)
            return Finding(None, steps, "The database failed. Run `tellonce doctor`.")
        return Finding(live[0] if live else None, steps)

    async def _converse(
        self, question: str, candidates: Sequence[str], exclude: Collection[str], steps: list[Query]
    ) -> str | None:
        """The id that the model names, unchecked. Its queries are added to `steps`."""
        task = {
            "question": excerpt(question, MESSAGE_CHARS),
            "candidates": [
                {name: excerpt(text, LINE_CHARS) for name, text in asdict(article).items()}
                for article in await self._live(candidates, exclude)
            ],
            "excluded": sorted(exclude),
        }
        for queries_left in reversed(range(MAX_CALLS)):
            progress = {"steps": [asdict(query) for query in steps], "queries_left": queries_left}
            step = await self.model.ask(Step, prompts.SEARCH, task | progress)
            if step.action != "query" or not queries_left:
                break
            steps.append(await self._run(storable(step.sql).strip().removesuffix(";")))
        return storable(step.article_id).strip() if step.action == "answer" else None

    async def _run(self, sql: str) -> Query:
        if reason := await asyncio.to_thread(sql_check.refusal, sql):
            return Query(excerpt(sql, sql_check.MAX_QUERY_CHARS), error=reason)
        try:
            async with budget.spending(QUERY_SECONDS), self._slots:
                return Query(sql, await self.reader.select(sql))
        except TimeoutError:
            return Query(sql, error="The query took too long.")
        except psycopg.Error as error:
            # An error of the connection has no such message, and its text names our server.
            message = error.diag.message_primary or "The database could not be reached."
            return Query(sql, error=excerpt(message, LINE_CHARS))

    async def _live(self, ids: Sequence[str], exclude: Collection[str]) -> list[LiveArticle]:
        async with self.db.connection() as conn:
            return await article_views.among(conn, [each for each in ids if each not in exclude])
