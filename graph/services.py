"""All that the workflow's nodes use from outside themselves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from graph.desk.office import Office
from graph.embedding import Embedder
from graph.engines.base import Engine, Image
from graph.engines.local.engine import LocalEngine
from graph.memory import Memory
from kb.db import Database
from kb.entries import File


class Finding(Protocol):
    @property
    def article_id(self) -> str | None: ...


class Researcher(Protocol):
    """Takes a second look at the knowledge base when search is unsure."""

    async def find(
        self, question: str, candidates: Sequence[str], exclude: Collection[str]
    ) -> Finding: ...


class Chat(Protocol):
    """What only the chat service can tell."""

    async def images(self, files: Sequence[File]) -> list[Image]: ...

    async def supervisors_can_read(self, channel: str) -> bool: ...


@dataclass(frozen=True)
class Judge:
    """Enough to judge a message, storing nothing."""

    db: Database
    embedder: Embedder
    local: LocalEngine
    engine: Engine  # Gemini's with a key, else the local one
    researcher: Researcher | None
    burst_seconds: float
    repeat_limit: int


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
