"""A web page's own content as Markdown, without the site around it."""

import re

from bs4 import BeautifulSoup, Tag

from graph.knowledge.documents.text import Text
from graph.knowledge.html import to_markdown

# The narrowest first. The ids and classes are Confluence's, Zendesk's and MediaWiki's.
_CONTENT = (
    ".article-body",
    "#main-content.wiki-content",
    "#mw-content-text",
    "main article",
    "main",
    "[role=main]",
    "article",
    "#content",
    "body",
)
_NEVER_CONTENT = """
    head, title, script, style, noscript, template, svg, iframe, nav, footer, dialog, select,
    [role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog],
    [role=complementary], [aria-hidden=true], .mw-editsection, .skip-link
"""
_FURNITURE = re.compile(
    r"(?:(?:site|page|main|top|side|article)[-_]?)?"
    r"(?:nav(?:bar|igation)?|menu|sidebar|footer|breadcrumbs?|toc|votes|share|related|metadata)"
    r"(?:[-_](?:section|macro|articles|links))?|cookie[-_]?(?:banner|notice|consent|bar)",
    re.IGNORECASE,
)


def read_page(html: str, url: str | None = None) -> Text:
    page = BeautifulSoup(html, "lxml")
    tab_title = page.title.get_text(" ", strip=True) if page.title else ""
    permalinks = [link for link in page("a") if link.get_text(strip=True) in ("#", "¶")]
    for tag in [*page.select(_NEVER_CONTENT), *permalinks]:
        tag.extract()
    content = _content(page)
    headline = content.find("h1") or content.find_previous("h1") or page.select_one("header h1")
    _drop_furniture(content)
    for tag in content.select("summary, dt"):  # the questions of a FAQ
        tag.name = "h4"
    title = headline.get_text(" ", strip=True) if headline else tab_title
    return Text(to_markdown(content, url), title)


def _content(page: BeautifulSoup) -> Tag:
    matches = (page.select(selector) for selector in _CONTENT)
    return next((found[0] for found in matches if len(found) == 1), page)


def _drop_furniture(content: Tag) -> None:
    for tag in content.find_all(["div", "section", "ul", "ol", "p", "aside", "header"]):
        names = [*tag.get_attribute_list("class"), *tag.get_attribute_list("id")]
        around_the_page = content.name == "body" and tag.name in ("aside", "header")
        if around_the_page or any(_FURNITURE.fullmatch(name) for name in names):
            tag.extract()
