"""A help centre's exported pages, as articles."""

from bs4 import BeautifulSoup

from graph.knowledge.html import to_markdown
from graph.language.products import product_in
from kb.knowledge.articles import Article
from kb.sheets import Row, Sheet
from kb.sheets.article_sheet import says_yes


def published_in(sheet: Sheet) -> list[Article]:
    """Without drafts, and without pages that are only a picture or a film."""
    sheet.require_unique("id")
    pages = (_article(row) for row in sheet.rows if not says_yes(row, "draft"))
    return [article for article in pages if article.fix]


def _article(row: Row) -> Article:
    title, page = row.required("title"), BeautifulSoup(row.cells["fix"], "lxml")
    return Article(
        id=row.required("id", 200),
        product=row.optional("product", 200) or product_in(title) or "",
        title=title,
        symptoms=row.optional("symptoms"),
        fix=to_markdown(page, row.optional("url") or None).replace("\N{NO-BREAK SPACE}", " "),
        # The export does not say who is in a segment, so it may be the agents alone.
        staff_only=bool(row.optional("readers")),
    )
