"""A turn's searches of the knowledge base, none of them made twice."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from graph.engines.reading import Reading
from graph.knowledge.search import Found, Page, search
from graph.language.attempts import without_denials
from graph.services import Chat, Judge
from graph.state import Contact, Query, Recollection


@dataclass(frozen=True)
class Shelf:
    judge: Judge
    chat: Chat | None
    contact: Contact
    recollection: Recollection
    searches: Mapping[Query, Found] = field(default_factory=dict)
    pages: Mapping[str, Page] = field(default_factory=dict)  # that this place may hear, by id

    async def stocked(self, question: str, product: str | None) -> Self:
        """With the pages on this question too."""
        query = Query(question, product, internal=True)
        searches = {query: await self.find(query)}
        if any(e.internal for e in searches[query].candidates) and not await self.is_inside():
            query = replace(query, internal=False)
            searches[query] = await self.find(query)
        pages = {page.source.id: page for page in searches[query].pages}
        return replace(self, searches={**self.searches, **searches}, pages={**self.pages, **pages})

    async def find(self, query: Query) -> Found:
        return self.searches.get(query) or await search(
            self.judge.db,
            self.judge.embedder,
            query.text,
            query.product,
            self.recollection.failed_articles,
            internal=query.internal,
            context=self.subject(),
        )

    async def is_inside(self) -> bool:
        """Whether an internal source may be quoted here."""
        return self.contact.audience != "shared" and (
            self.chat is None or await self.chat.is_colleague(self.contact.user_id)
        )

    def subject(self) -> str:
        """The customer's last words in this thread, which "and on a Mac?" leans on."""
        here = [case for case in self.recollection.cases if case.in_this_thread]
        said = [e.text for case in here for e in case.disclosed.lines if e.kind == "reported"]
        return said[-1] if said else ""


def question_in(text: str, reading: Reading) -> str:
    """A fault that is denied, or a remedy that was tried, would only draw its own article."""
    return text if reading.intent == "question" else without_denials(text) or text
