"""The labelled files of an evaluation folder, and the two sets that ship with Tellonce."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ValidationError

from bot.commands.triage import Line, Remark
from graph.language.labelled_text import read_labelled
from graph.triage import Advice
from kb.cases.past_tickets import PastTicket
from kb.errors import UserError
from kb.knowledge.articles import Article
from kb.sheets.article_sheet import articles_in, open_articles
from kb.sheets.ticket_sheet import open_tickets, tickets_in

_HERE = Path(__file__).parent


class Row(BaseModel):
    text: str
    product: str | None = None
    history: list[str] = []

    @property
    def advice(self) -> Advice | None:
        return None


class Fault(Row):
    fault_group: str


class Hold(Row):
    label: Literal["legal", "safety", "none"]


class Recall(Row):
    answer: int | None


class Query(Row):
    kb_id: str | None


class FollowUp(Row):
    problem: str
    fix: str
    label: Literal["worked", "failed", "question", "other"]

    @property
    def advice(self) -> Advice:
        return Advice([self.problem], self.fix)


class Ask(Row):
    label: Literal["ask", "chatter"]


class Section(BaseModel):
    file: str
    heading: str


class Question(Row):
    sources: list[Section]  # any one is right; none: it should not be answered
    earlier: list[Remark] = []

    @property
    def advice(self) -> Advice | None:
        return Line(text=self.text, earlier=self.earlier).advice


AnyRow = TypeVar("AnyRow", bound=Row)


@dataclass(frozen=True)
class Library:
    source: str
    articles: list[Article]
    queries: list[Query]


@dataclass(frozen=True)
class AnswerSet:
    name: str
    documents: list[Path]  # a folder `docs`, or `docs.zip`
    questions: list[Question]


@dataclass(frozen=True)
class Folder:
    """A file that is not there leaves its list empty."""

    faults: list[Fault]
    past_tickets: list[PastTicket]
    holds: list[Hold]
    recalls: list[Recall]
    follow_ups: list[FollowUp]
    asks: list[Ask]
    libraries: list[Library]
    answer_sets: list[AnswerSet]


def read_folder(path: Path) -> Folder:
    tickets = path / "past_tickets.csv"
    libraries = [_library(path, name) for name in ("kb", "faq")]
    folder = Folder(
        faults=read_rows(path / "faults.jsonl", Fault),
        past_tickets=_tickets(tickets) if tickets.exists() else [],
        holds=read_rows(path / "hazards.jsonl", Hold),
        recalls=read_rows(path / "recall.jsonl", Recall),
        follow_ups=read_rows(path / "followups.jsonl", FollowUp),
        asks=read_rows(path / "asks.jsonl", Ask),
        libraries=[library for library in libraries if library],
        answer_sets=[_answer_set(file) for file in sorted(path.glob("**/questions.jsonl"))],
    )
    sets = (folder.faults, folder.holds, folder.recalls, folder.follow_ups, folder.asks)
    if not (any(sets) or folder.libraries or folder.answer_sets):
        raise UserError(
            f"{path} has no labelled rows. Name a folder with faults.jsonl, hazards.jsonl, "
            "recall.jsonl, followups.jsonl, asks.jsonl, kb.csv and kb_queries.jsonl, "
            "or docs and questions.jsonl."
        )
    return folder


def shipped_chatter() -> list[Row]:
    return [Row(text=text) for text, _ in read_labelled(_HERE / "chatter.txt")]


def shipped_holds() -> list[Hold]:
    labelled = read_labelled(_HERE / "hazards.txt")
    return [Hold.model_validate({"text": text, "label": label}) for text, label in labelled]


def _library(folder: Path, name: str) -> Library | None:
    source = f"{name}_queries.jsonl"
    if not (queries := read_rows(folder / source, Query)):
        return None
    sheet = folder / ("kb.csv" if name == "kb" else f"{name}_kb.csv")
    return Library(source, articles_in(open_articles(sheet, None)), queries)


def _answer_set(file: Path) -> AnswerSet:
    folder = file.parent.resolve()
    return AnswerSet(folder.name, sorted(folder.glob("docs*")), read_rows(file, Question))


def _tickets(path: Path) -> list[PastTicket]:
    return tickets_in(open_tickets(path, None), ZoneInfo("UTC"), None)


def read_rows(path: Path, kind: type[AnyRow]) -> list[AnyRow]:
    try:
        lines = path.read_bytes().splitlines()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the file.") from error
    rows = []
    for number, line in enumerate(lines, start=1):
        try:
            rows += [kind.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join([*map(str, first["loc"]), first["msg"]])
            raise UserError(f"{path}, line {number}: {cause}. Correct that line.") from error
    return rows
