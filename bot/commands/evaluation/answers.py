"""The figures for answers from documents. All the sets' documents are pooled in one library."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import BaseModel

from bot.commands.evaluation.measures import Answer, Figure
from bot.commands.evaluation.rows import Row, _rows
from graph.knowledge.documents.library import add_source
from graph.knowledge.documents.removal import remove
from graph.knowledge.search import Found, search
from graph.language.embedding import Embedder
from graph.language.products import product_in
from kb.db import Database
from kb.errors import UserError


class Section(BaseModel):
    file: str
    heading: str


class Question(Row):
    sources: list[Section]  # any one is right; none: it should not be answered
    earlier: Sequence[dict[str, str]] = ()

    @property
    def context(self) -> str:
        asked = [each["text"] for each in self.earlier if each["from"] == "customer"]
        return asked[-1] if asked else ""


Asked = tuple[Question, Found]


async def answer_figures(
    db: Database, embedder: Embedder, folder: Path, announce: Callable[[str], None]
) -> list[Figure]:
    """Of each `answers/*/questions.jsonl` with `docs` or `docs.zip` beside it, and of them all."""
    sets = _sets(folder)
    documents = [str(path) for each in sets for path in each.glob("docs*")]
    for source in documents:
        announce(f"Adding {source}.")
        if failure := (await add_source(db, embedder, source, internal=False)).failure:
            raise UserError(f"{source}: {failure}")
    asked = {}
    for each, questions in sets.items():
        announce(f"Measuring answers ({each.name}): {len(questions):,} messages.")
        asked[each.name] = [await _ask(db, embedder, question) for question in questions]
    for source in documents:
        await remove(db, source)
    if len(asked) > 1:
        asked["pooled"] = [row for rows in asked.values() for row in rows]
    return [figure for name, rows in asked.items() for figure in _figures(f"answers/{name}", rows)]


def _sets(folder: Path) -> dict[Path, list[Question]]:
    files = sorted(folder.glob("answers/*/questions.jsonl"))
    return {file.parent: _rows(file, Question) for file in files}


async def _ask(db: Database, embedder: Embedder, question: Question) -> Asked:
    product = question.product or product_in(question.text)
    return question, await search(db, embedder, question.text, product, context=question.context)


def _figures(source: str, asked: Sequence[Asked]) -> list[Figure]:
    answerable = [(question, found) for question, found in asked if question.sources]
    sent = [_cited(question, found, 1) for question, found in asked if found.band == "sure"]
    answered = [
        _cited(question, found, int(found.band == "sure")) for question, found in answerable
    ]
    return [
        Figure("Right section first", source, [_cited(*each, 1) for each in answerable], 0.82),
        Figure("Right section in three", source, [_cited(*each, 3) for each in answerable], 0.93),
        Figure("Answers sent that are right", source, sent, 0.85),
        Figure("Answerable, and answered rightly", source, answered, 0.4),
    ]


def _cited(question: Question, found: Found, places: int) -> Answer:
    right = [f"{each.file}: {each.heading}" for each in question.sources]
    cited = [f"{each.file}: {each.heading}" for each in found.candidates[:places]]
    if hit := next((each for each in cited if each in right), None):
        return Answer(question.text, hit, hit)
    return Answer(question.text, next(iter(right), None), next(iter(cited), None))
