"""The labelled files of an evaluation folder, and the two sets that ship with Tellonce."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ValidationError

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


AnyRow = TypeVar("AnyRow", bound=Row)


@dataclass(frozen=True)
class Library:
    source: str
    articles: list[Article]
    queries: list[Query]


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


def read_folder(path: Path) -> Folder:
    tickets = path / "past_tickets.csv"
    libraries = [_library(path, name) for name in ("kb", "faq")]
    folder = Folder(
        faults=_rows(path / "faults.jsonl", Fault),
        past_tickets=_tickets(tickets) if tickets.exists() else [],
        holds=_rows(path / "hazards.jsonl", Hold),
        recalls=_rows(path / "recall.jsonl", Recall),
        follow_ups=_rows(path / "followups.jsonl", FollowUp),
        asks=_rows(path / "asks.jsonl", Ask),
        libraries=[library for library in libraries if library],
    )
    sets = (folder.faults, folder.holds, folder.recalls, folder.follow_ups, folder.asks)
    if not (any(sets) or folder.libraries):
        raise UserError(
            f"{path} has no labelled rows. Name a folder with faults.jsonl, hazards.jsonl, "
            "recall.jsonl, followups.jsonl, asks.jsonl, or kb.csv and kb_queries.jsonl."
        )
    return folder


def shipped_chatter() -> list[Row]:
    return [Row(text=text) for text, _ in read_labelled(_HERE / "chatter.txt")]


def shipped_holds() -> list[Hold]:
    labelled = read_labelled(_HERE / "hazards.txt")
    return [Hold.model_validate({"text": text, "label": label}) for text, label in labelled]


def _library(folder: Path, name: str) -> Library | None:
    source = f"{name}_queries.jsonl"
    if not (queries := _rows(folder / source, Query)):
        return None
    sheet = folder / ("kb.csv" if name == "kb" else f"{name}_kb.csv")
    return Library(source, articles_in(open_articles(sheet, None)), queries)


def _tickets(path: Path) -> list[PastTicket]:
    return tickets_in(open_tickets(path, None), ZoneInfo("UTC"), None)


def _rows(path: Path, kind: type[AnyRow]) -> list[AnyRow]:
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
