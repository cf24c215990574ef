"""All that the workflow's nodes use from outside themselves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol
from zoneinfo import ZoneInfo

from graph.desk.office import Office
from graph.engines.consultation import Adviser
from graph.engines.outages import OutageMatcher
from graph.engines.reading import Image, LocalEngine
from graph.language.embedding import Embedder
from graph.memory.hindsight import Memory
from kb.cases.companies import Origin
from kb.cases.entries import File
from kb.db import Database


class Finding(Protocol):
    @property
    def article_id(self) -> str | None: ...


class Researcher(Protocol):
    """Takes a second look at the knowledge base when the model asks for one."""

    async def find(
        self, question: str, candidates: Sequence[str], exclude: Collection[str]
    ) -> Finding: ...


class Chat(Protocol):
    """What only the chat service can tell."""

    async def audience(self, channel: str, told: str | None = None) -> str: ...

    async def is_colleague(self, user_id: str) -> bool: ...

    async def origin(self, user_id: str, shared_channel: str | None) -> Origin | None: ...

    async def is_person(self, user_id: str) -> bool: ...

    async def completed(self, text: str, files: Sequence[File]) -> str: ...

    async def claim_imported_history(self, user_id: str) -> None: ...

    async def supervisors_can_read(self, channel: str) -> bool: ...

    async def images(self, files: Sequence[File]) -> list[Image]: ...


@dataclass(frozen=True)
class Judge:
    """Enough to judge a message, storing nothing."""

    db: Database
    embedder: Embedder
    local: LocalEngine
    burst_seconds: float
    repeat_limit: int
    flood_limit: int
    outages: OutageMatcher
    zone: ZoneInfo
    adviser: Adviser | None = None  # these two need a model
    researcher: Researcher | None = None


@dataclass(frozen=True)
class Services:
    judge: Judge
    office: Office
    chat: Chat
    memory: Memory
    remember: bool = True

    @property
    def db(self) -> Database:
        return self.judge.db
