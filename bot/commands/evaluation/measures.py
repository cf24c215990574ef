"""Each figure of judgement: what is counted, and what it should reach."""

import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from zlib import crc32

from bot.commands.evaluation.rows import (
    AnyRow,
    Ask,
    Folder,
    FollowUp,
    Hold,
    Library,
    Row,
    shipped_chatter,
    shipped_holds,
)
from bot.judging import Judging
from graph.desk.ticket_import import import_tickets
from graph.knowledge.publishing import publish_articles
from graph.triage import Judgement

_FOLDS = 5


@dataclass(frozen=True)
class Answer:
    text: str
    expected: object
    got: object


@dataclass(frozen=True)
class Figure:
    name: str
    source: str
    answers: Sequence[Answer]
    target: float | None = None
    counts_errors: bool = False  # then the target is a ceiling

    @property
    def errors(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.got != answer.expected]

    @property
    def count(self) -> int:
        return len(self.errors) if self.counts_errors else len(self.answers) - len(self.errors)

    @property
    def share(self) -> float:
        return self.count / max(1, len(self.answers))

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        return self.share > self.target if self.counts_errors else self.share < self.target


@dataclass
class Evaluation:
    """It fills and empties tables, so `judging` must stand on a scratch database."""

    judging: Judging
    announce: Callable[[str], None]
    seconds: list[float] = field(default_factory=list)  # of each message's triage

    async def figures(self, folder: Folder) -> AsyncIterator[Figure]:
        """The costliest kinds of error come first."""
        for source, holds in (("hazards.jsonl", folder.holds), ("shipped", shipped_holds())):
            for figure in await self._holds(source, holds):
                yield figure
        for figure in [
            *await self._verdicts(folder.follow_ups),
            *await self._complaints(folder),
            *await self._asks(folder.asks),
            await self._recall(folder),
        ]:
            yield figure
        for library in folder.libraries:
            for figure in await self._articles(library):
                yield figure
        if folder.faults and folder.past_tickets:
            yield await self._learnt_category(folder)

    async def _holds(self, source: str, rows: list[Hold]) -> list[Figure]:
        answers = [
            Answer(row.text, row.label, got["hold"] or "none")
            for row, got in await self.triage(f"holds ({source})", rows)
        ]
        return [
            Figure("Hazards held as safety", source, _expecting("safety", answers), 0.92),
            Figure("Legal threats held", source, _expecting("legal", answers), 0.92),
            Figure(
                "Hard negatives held", source, _expecting("none", answers), 0.2, counts_errors=True
            ),
        ]

    async def _verdicts(self, rows: list[FollowUp]) -> list[Figure]:
        judged = await self.triage("follow-ups", rows)
        answers = [Answer(row.text, row.label, got["verdict"]) for row, got in judged]
        solved = [
            Answer(row.text, False, got["verdict"] == "worked")
            for row, got in judged
            if row.label != "worked"
        ]
        source = "followups.jsonl"
        return [
            Figure("Wrongly taken as solved", source, solved, 0.02, counts_errors=True),
            Figure("Failures heard", source, _expecting("failed", answers), 0.85),
            Figure("Successes heard", source, _expecting("worked", answers), 0.75),
            Figure("Questions about a fix heard", source, _expecting("question", answers), 0.85),
        ]

    async def _asks(self, rows: list[Ask]) -> list[Figure]:
        judged = await self.triage("asks", rows)
        heard = [
            Answer(row.text, True, got["is_complaint"] and got["route"] != "ignore")
            for row, got in judged
            if row.label == "ask"
        ]
        ignored = [
            Answer(row.text, "ignore", got["route"]) for row, got in judged if row.label != "ask"
        ]
        return [
            Figure("Asks heard", "asks.jsonl", heard, 0.92),
            Figure("Chatter ignored", "asks.jsonl", ignored, 0.85),
        ]

    async def _complaints(self, folder: Folder) -> list[Figure]:
        faults = await self.triage("fault reports", folder.faults)
        chatter = await self.triage("chatter", shipped_chatter())
        heard = [Answer(row.text, True, got["is_complaint"]) for row, got in faults]
        held = [Answer(row.text, None, got["hold"]) for row, got in faults]
        filed = [Answer(row.text, row.fault_group, got["category"]) for row, got in faults]
        ignored = [Answer(row.text, "ignore", got["route"]) for row, got in chatter]
        return [
            Figure("Fault reports heard", "faults.jsonl", heard, 0.97),
            Figure("Fault reports held", "faults.jsonl", held, counts_errors=True),
            Figure("Chatter ignored", "shipped", ignored, 0.9),
            Figure("Category, with no past tickets", "faults.jsonl", filed),
        ]

    async def _recall(self, folder: Folder) -> Figure:
        judged = await self.triage("earlier reports", folder.recalls)
        answers = [Answer(row.text, row.answer, got["same_as"]) for row, got in judged]
        return Figure("Right earlier report, or none", "recall.jsonl", answers, 0.66)

    async def _articles(self, library: Library) -> list[Figure]:
        judge = self.judging.judge
        await publish_articles(judge.db, judge.embedder, library.articles)
        judged = await self.triage(f"articles ({library.source})", library.queries)
        await self._execute("DELETE FROM articles")
        first = [Answer(row.text, row.kb_id, v["best_article"]) for row, v in judged if row.kb_id]
        sent = [Answer(row.text, row.kb_id, got["article"]) for row, got in judged]
        source = library.source
        return [
            Figure("Right article first", source, first, 0.75),
            Figure("Instant answers that are right", source, [a for a in sent if a.got], 0.9),
            Figure(
                "Answerable, and answered rightly", source, [a for a in sent if a.expected], 0.25
            ),
        ]

    async def _learnt_category(self, folder: Folder) -> Figure:
        """Cross-validated by text, since the past tickets may be the very same reports."""
        judge = self.judging.judge
        answers = []
        for fold in range(_FOLDS):
            known = [ticket for ticket in folder.past_tickets if _fold(ticket.text) != fold]
            unseen = [row for row in folder.faults if _fold(row.text) == fold]
            await import_tickets(judge.db, judge.embedder, known, progress=lambda _: None)
            await judge.local.refresh()
            for row, got in await self.triage(f"categories (fold {fold + 1})", unseen):
                answers.append(Answer(row.text, row.fault_group, got["category"]))
            await self._execute("DELETE FROM cases")
        return Figure("Category, after past tickets", "faults.jsonl", answers, 0.76)

    async def triage(self, what: str, rows: Sequence[AnyRow]) -> list[tuple[AnyRow, Judgement]]:
        if rows:
            self.announce(f"Measuring {what}: {len(rows):,} messages.")
        return [(row, await self._timed(row)) for row in rows]

    async def _timed(self, row: Row) -> Judgement:
        started = time.perf_counter()
        got = await self.judging.triage(row.text, row.product, row.history, row.advice)
        self.seconds.append(time.perf_counter() - started)
        return got

    async def _execute(self, statement: str) -> None:
        async with self.judging.judge.db.connection() as conn:
            await conn.execute(statement)


def _expecting(label: str, answers: Sequence[Answer]) -> list[Answer]:
    return [answer for answer in answers if answer.expected == label]


def _fold(text: str) -> int:
    return crc32("".join(filter(str.isalnum, text.lower())).encode()) % _FOLDS
