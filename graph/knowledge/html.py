"""HTML as Markdown."""

import re
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

_HTML_TAG = re.compile(
    r"</(?:p|div|span|a|b|i|u|em|strong|code|pre|li|[ou]l|table|h[1-6])>|<(?:br ?/?|p|li)>",
    re.IGNORECASE,
)
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_LINK_SCHEMES = ("http", "https", "mailto", "tel")


def as_markdown(text: str) -> str:
    """For text that may be either. A placeholder such as `<your name>` does not make it HTML."""
    return to_markdown(BeautifulSoup(text, "lxml"), None) if _HTML_TAG.search(text) else text


def absolute(href: str, base: str | None) -> str | None:
    """None for a link that would lead nowhere from a chat."""
    try:
        address = urljoin(base or "", href.strip())
        return address if urlsplit(address).scheme in _LINK_SCHEMES else None
    except ValueError:
        return None


def to_markdown(content: Tag, url: str | None) -> str:
    for link in content.find_all("a"):
        address = absolute(str(link.get("href", "")), url)
        if address and link.get("href") and not link.find_parent(_HEADINGS):
            link.attrs = {"href": address.replace(" ", "%20")}
        else:
            link.unwrap()
    converter = MarkdownConverter(
        heading_style="atx",
        bullets="-",
        strip=["img"],
        table_infer_header=True,
        wrap=True,
        wrap_width=None,
    )
    return re.sub(r"\n{3,}", "\n\n", converter.convert_soup(content)).strip()
