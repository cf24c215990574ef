"""Hindsight: one bank a customer, one document an entry."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from uuid import UUID

import aiohttp
import structlog
from hindsight_client import Hindsight
from hindsight_client_api.exceptions import NotFoundException, OpenApiException

from graph.breaker import Breaker
from kb.cases.entries import Entry

log = structlog.get_logger()

_RECALL_SECONDS = 3
_WRITE_SECONDS = 20
_REFLECT_SECONDS = 8
_REST_SECONDS = 30
# The default of 0.3 misses "it's broken again", and "notebook" for "laptop".
_SIMILARITY_FLOOR = 0.15
# A search lists all that it finds, so a hit must be near in itself, and nearly as near as the best.
_SEARCH_FLOOR = 0.3
_SHARE_OF_THE_BEST = 0.7
# Hindsight embeds no more of a query than this, and splits a longer document.
_CHARACTERS = 2000
_NOBODY = UUID(int=0)
# ValueError is for an answer that is not Hindsight's, such as a proxy's page.
_FAILURES = (OpenApiException, aiohttp.ClientError, TimeoutError, ValueError)


class MemoryDownError(Exception):
    """Hindsight gave no answer, which is not the same as having nothing to tell."""


class RefusedError(MemoryDownError):
    """Hindsight is up, and yet did not take this entry."""

    def __init__(self, entry_id: UUID) -> None:
        self.entry_id = entry_id


class Memory:
    def __init__(self, url: str, api_key: str | None) -> None:
        self._client = Hindsight(url, api_key=api_key, timeout=_WRITE_SECONDS, max_attempts=1)
        self._breaker = Breaker(_REST_SECONDS)
        self._has_answered = False

    @property
    def up(self) -> bool:
        return self._has_answered and self._breaker.up

    async def watch(self) -> None:
        """Cheap while all is well. The health route takes any key, so it cannot end an outage."""
        if not (self.up and await self._is_healthy()):
            await self.probe()

    async def probe(self) -> None:
        """Finds out whether it is up, so that no customer has to."""
        with suppress(MemoryDownError):
            if not self.up:
                # A wrong address answers 404 to a recall, just as an unknown bank does.
                async with self._calling(_RECALL_SECONDS, proves_health=False):
                    await self._client.aget_version()
            await self._nearest(_NOBODY, "probe")

    async def answers(self) -> bool:
        """Whether it is up at this moment. An outage that is known already costs no wait."""
        if self.up:
            await self.probe()
        return self.up

    async def recall(self, customer_id: UUID, query: str) -> list[UUID]:
        """The ids of the entries nearest in meaning, best first."""
        return list(await self._scored(customer_id, query))

    async def search(self, customer_id: UUID, words: str) -> list[UUID]:
        """Like a recall, but only the entries that are plainly about these words."""
        scores = await self._scored(customer_id, words)
        floor = max(_SEARCH_FLOOR, _SHARE_OF_THE_BEST * max(scores.values(), default=0))
        return [entry_id for entry_id, score in scores.items() if score >= floor]

    async def reflect(self, customer_id: UUID, question: str) -> str | None:
        """Its model's answer. With no model, or a failing one, memory itself is still up."""
        if not self.up:
            return None
        try:
            async with asyncio.timeout(_REFLECT_SECONDS):
                # Verbatim chunks are stored as "world" facts. Unless told so, it must first spend
                # a call on searching the observations that our banks never have.
                answer = await self._client.areflect(
                    str(customer_id), question, fact_types=["world"]
                )
        except _FAILURES as error:
            log.debug("no reflection", error=type(error).__name__)
            return None
        return str(answer.text).strip() or None

    async def open_bank(self, customer_id: UUID) -> None:
        # Stored verbatim: a model's extraction can yield nothing, or merge what has two audiences.
        async with self._writing():
            await self._client.acreate_bank(
                str(customer_id), retain_extraction_mode="chunks", enable_observations=False
            )

    async def retain(self, customer_id: UUID, entry: Entry) -> None:
        async with self._writing(RefusedError(entry.id)):
            await self._client.aretain(
                str(customer_id),
                entry.text[:_CHARACTERS],
                timestamp=entry.at,
                context=entry.kind,
                document_id=str(entry.id),
                metadata={"case": str(entry.case_id), "frustration": str(entry.frustration or 0)},
            )

    async def delete_document(self, customer_id: UUID, entry_id: UUID) -> None:
        async with self._writing():
            with suppress(NotFoundException):
                await self._client.documents.delete_document(str(customer_id), str(entry_id))

    async def delete_bank(self, customer_id: UUID) -> None:
        async with self._writing():
            await self._client.adelete_bank(str(customer_id))

    async def aclose(self) -> None:
        await self._client.aclose()  # type: ignore[no-untyped-call]

    async def _is_healthy(self) -> bool:
        try:
            async with asyncio.timeout(_RECALL_SECONDS):
                await self._client.monitoring.health_endpoint_health_get()
        except _FAILURES:
            return False
        return True

    async def _scored(self, customer_id: UUID, query: str) -> dict[UUID, float]:
        if not self._breaker.allows():
            raise MemoryDownError
        return await self._nearest(customer_id, query) if re.search(r"\w", query) else {}

    async def _nearest(self, customer_id: UUID, query: str) -> dict[UUID, float]:
        hits = []
        async with self._calling(_RECALL_SECONDS):
            with suppress(NotFoundException):  # nothing has been retained for them yet
                found = await self._client.arecall(
                    str(customer_id),
                    query[:_CHARACTERS],
                    budget="low",
                    min_scores={"semantic": _SIMILARITY_FLOOR},
                )
                hits = [hit for hit in found.results if hit.document_id]
        scores = {UUID(hit.document_id): (hit.scores and hit.scores.semantic) or 0 for hit in hits}
        # Hindsight's own order favours the recent, which buries an old fault that has come back.
        return dict(sorted(scores.items(), key=lambda scored: scored[1], reverse=True))

    @asynccontextmanager
    async def _writing(self, refusal: RefusedError | None = None) -> AsyncIterator[None]:
        """A write can fail for what it holds, so a probe says whether memory is down."""
        try:
            async with asyncio.timeout(_WRITE_SECONDS):
                yield
        except _FAILURES as error:
            await self.probe()
            raise (refusal if refusal and self.up else MemoryDownError()) from error

    @asynccontextmanager
    async def _calling(self, seconds: float, proves_health: bool = True) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds):
                yield
        except _FAILURES as error:
            if self.up:
                log.warning("memory is down", error=type(error).__name__)
            self._breaker.failed()
            raise MemoryDownError from error
        if proves_health:
            if not self.up:
                log.info("memory is up")
            self._breaker.succeeded()
            self._has_answered = True
