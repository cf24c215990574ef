"""What a model is shown in a turn's one call, and what may be taken from its answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from graph.engines.reading import Image, Reading


@dataclass(frozen=True)
class Utterance:
    speaker: Literal["customer", "desk"]
    text: str


@dataclass(frozen=True)
class Fact:
    kind: str
    text: str
    date: str | None  # "12 Dec 2026"
    ticket: str | None


@dataclass(frozen=True)
class CaseFile:
    id: int
    facts: Sequence[Fact]
    product: str | None = None
    ticket: str | None = None
    state: str | None = None


@dataclass(frozen=True)
class Passage:
    id: str
    title: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Situation:
    """All of it has passed the gate of the place where the reply will be read."""

    text: str
    today: str
    language: str = "en"  # as the local engine tells it
    images: Sequence[Image] = ()
    product: str | None = None
    thread: Sequence[Utterance] = ()  # oldest first
    after_fix: bool = False  # the desk's last words were a fix or an answer
    cases: Sequence[CaseFile] = ()  # oldest first
    devices: Sequence[str] = ()
    passages: Sequence[Passage] = ()


@dataclass(frozen=True, kw_only=True)
class Draft:
    """Words that have passed the check. They are sent only on a route that they fit."""

    text: str
    sources: Sequence[str] = ()  # the passages that it answers from; with none, it is an opening
    question: str | None = None
    returns_to: int | None = None  # the case whose return it speaks of


class View(Protocol):
    """What the model made of one ask."""

    @property
    def draft(self) -> Draft | None: ...

    @property
    def search_further(self) -> bool: ...

    def improve(self, local: Reading, earlier: Mapping[int, int]) -> Reading:
        """`earlier` gives, by case id, the place of each problem that `local` was read beside."""
        ...


class Opinion(Protocol):
    """What the model made of a message."""

    @property
    def search_again_for(self) -> str | None:
        """The message in English, if the passages that its own words found would not do."""
        ...

    def spans(self, text: str) -> list[str]:
        """The text, cut where each further ask begins."""
        ...

    def views(self, asks: int, *, as_it_split: bool) -> Sequence[View]: ...


class Adviser(Protocol):
    async def consult(self, situation: Situation) -> Opinion | None:
        """None if the model gave no answer."""
        ...
