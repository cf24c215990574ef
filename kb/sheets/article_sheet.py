"""Articles as rows of a spreadsheet."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from kb.knowledge.articles import Article
from kb.sheets import Layout, Layouts, Row, Sheet, read_sheet, write_csv
from kb.sheets.help_desks import ARTICLE_EXPORTS, LIKELY_FOR_ARTICLES

STARTER_FILE = Path(__file__).with_name("starter_articles.csv")

_REQUIRED = ("id", "product", "title", "symptoms", "fix")
RESTRICTIONS = ("retired", "staff_only", "internal")
FIELDS = (*_REQUIRED, "examples", *RESTRICTIONS)
_ESSENTIAL = ("id", "title", "fix")  # all that another program's file can be expected to have
_NAME_CHARACTERS = 200
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")


def open_articles(
    path: Path, encoding: str | None = None, mapped: Mapping[str, str] | None = None
) -> Sheet:
    own = Layout.own(_ESSENTIAL if mapped else _REQUIRED, FIELDS)
    layouts = Layouts(own, ARTICLE_EXPORTS, LIKELY_FOR_ARTICLES)
    return read_sheet(path, layouts.mapped(mapped or {}), encoding)


def articles_in(sheet: Sheet) -> list[Article]:
    sheet.require_unique("id")
    return [_article(row) for row in sheet.rows]


def read_articles(path: Path) -> list[Article]:
    return articles_in(open_articles(path))


def write_articles(path: Path, articles: Iterable[Article]) -> None:
    write_csv(path, FIELDS, map(_cells, articles))


def says_yes(row: Row, column: str) -> bool:
    answer = row.optional(column).lower()
    if answer not in _YES + _NO:
        raise row.bad_value(column, "is not understood. Write yes or no.")
    return answer in _YES


def _article(row: Row) -> Article:
    return Article(
        id=row.required("id", _NAME_CHARACTERS),
        product=row.optional("product", _NAME_CHARACTERS),
        title=row.required("title"),
        symptoms=row.optional("symptoms"),
        fix=row.required("fix"),
        examples=[line.strip() for line in row.optional("examples").split("\n") if line.strip()],
        retired=says_yes(row, "retired"),
        staff_only=says_yes(row, "staff_only"),
        internal=says_yes(row, "internal"),
    )


def _cells(article: Article) -> list[str]:
    return [
        article.id,
        article.product,
        article.title,
        article.symptoms,
        article.fix,
        "\n".join(article.examples),
        *("yes" if getattr(article, name) else "no" for name in RESTRICTIONS),
    ]


@cache
def starter_ids() -> frozenset[str]:
    return frozenset(article.id for article in read_articles(STARTER_FILE))
