"""Articles as rows of a spreadsheet."""

from collections.abc import Iterable
from pathlib import Path

from kb.knowledge.articles import Article
from kb.sheets import Row, Sheet, read_sheet, write_csv

STARTER_FILE = Path(__file__).with_name("starter_articles.csv")

_REQUIRED = ("id", "product", "title", "symptoms", "fix")
_OPTIONAL = ("examples", "retired")
_NAME_CHARACTERS = 200
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")


def open_articles(path: Path, encoding: str | None = None) -> Sheet:
    return read_sheet(path, _REQUIRED, _OPTIONAL, encoding)


def articles_in(sheet: Sheet) -> list[Article]:
    sheet.require_unique("id")
    return [_article(row) for row in sheet.rows]


def read_articles(path: Path) -> list[Article]:
    return articles_in(open_articles(path))


def write_articles(path: Path, articles: Iterable[Article]) -> None:
    write_csv(path, _REQUIRED + _OPTIONAL, map(_cells, articles))


def _article(row: Row) -> Article:
    retired = row.optional("retired").lower()
    if retired not in _YES + _NO:
        raise row.bad_value("retired", "is not understood. Write yes or no.")
    return Article(
        id=row.required("id", _NAME_CHARACTERS),
        product=row.optional("product", _NAME_CHARACTERS),
        title=row.required("title"),
        symptoms=row.optional("symptoms"),
        fix=row.required("fix"),
        examples=[line.strip() for line in row.optional("examples").split("\n") if line.strip()],
        retired=retired in _YES,
    )


def _cells(article: Article) -> list[str]:
    return [
        article.id,
        article.product,
        article.title,
        article.symptoms,
        article.fix,
        "\n".join(article.examples),
        "yes" if article.retired else "no",
    ]
