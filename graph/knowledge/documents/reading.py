"""From a file's bytes to its title and Markdown, by the ending of its name."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

import charset_normalizer
import mammoth

from graph.knowledge.documents import limits
from graph.knowledge.documents.pdf import read_pdf
from graph.knowledge.documents.text import File, Text, UnreadableError
from graph.knowledge.documents.web_page import read_page
from graph.knowledge.html import absolute
from graph.knowledge.markdown import blocks, plain
from kb.text import excerpt, storable

_LONGEST_TITLE = 150
_FRONT_MATTER = re.compile(r"\A---\n(\w+:.*?\n)---\n", re.DOTALL)
_FRONT_TITLE = re.compile(r"^title: *['\"]?(.+?)['\"]? *$", re.MULTILINE)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_PICTURE = re.compile(r"!\[[^\[\]]*\]\((?:[^()]|\([^()]*\))*\)")
_LINK = re.compile(r"(?<![\w\]])\[(?P<words>[^\[\]]+)\]\((?P<target>(?:[^()\s]|\([^()]*\))+)\)")
_NOTION_ID = re.compile(r" [0-9a-f]{32}$")
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_WORD_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Heading 1'] => h2:fresh
p[style-name='Heading 2'] => h3:fresh
p[style-name='Heading 3'] => h4:fresh
p[style-name='Heading 4'] => h5:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='List Bullet'] => ul > li:fresh
"""


def is_document(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _READERS


def read(file: File) -> Text:
    """Blocks, for minutes if it is a long PDF."""
    if file.ending not in _READERS:
        raise UnreadableError("It is not Markdown, HTML, PDF, Word (.docx) or text. Convert it.")
    limits.check_size(len(file.data))
    try:
        text = _READERS[file.ending](file)
    except UnreadableError:
        raise
    except Exception as error:  # a parser may raise anything at a damaged file
        raise UnreadableError("It is damaged, or not what its name says. Save it anew.") from error
    title = text.title or _headline(text.markdown) or _named(file.name)
    return replace(text, title=excerpt(storable(title), _LONGEST_TITLE))


def _decoded(data: bytes) -> str:
    limits.check_size(len(data), limits.TEXT_BYTES)
    readings = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"])
    if not readings:
        raise UnreadableError("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    # Its own first choice for a short UTF-8 file with a ™ in it can be cp1252.
    text = str(max(readings, key=lambda reading: reading.encoding == "utf_8"))
    return "\n".join(storable(text).replace("\xa0", " ").splitlines())


def _markdown(file: File) -> Text:
    # A comment is the author's note, which no reader of the page was meant to see.
    markdown = _COMMENT.sub("", _decoded(file.data))
    markdown = _LINK.sub(partial(_usable_link, file.url), _PICTURE.sub("", markdown))
    if front := _FRONT_MATTER.match(markdown):
        title = _FRONT_TITLE.search(front[1])
        return Text(markdown[front.end() :], title[1] if title else "")
    return Text(markdown)


def _usable_link(base: str | None, link: re.Match[str]) -> str:
    address = absolute(link["target"], base)
    return f"[{link['words']}]({address})" if address else link["words"]


def _html(file: File) -> Text:
    return read_page(_decoded(file.data), file.url)


def _pdf(file: File) -> Text:
    return read_pdf(file.data)


def _word(file: File) -> Text:
    if file.data.startswith(_OFFICE_CONTAINER):
        raise UnreadableError("It is encrypted, or an old .doc. Save a .docx without a password.")
    with ZipFile(BytesIO(file.data)) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    limits.check_unpacked(sum(part.file_size for part in parts), limits.FILE_BYTES)
    converted = mammoth.convert_to_html(
        BytesIO(file.data), style_map=_WORD_STYLES, convert_image=lambda _: []
    )
    return Text(read_page(converted.value).markdown)


def _headline(markdown: str) -> str:
    """The first heading, unless it is just one section among its equals."""
    headings = [block for block in blocks(markdown) if block.level]
    top = {plain(markdown[n.start : n.end]) for n in headings if n.level <= headings[0].level}
    return top.pop() if len(top) == 1 else ""


def _named(name: str) -> str:
    return re.sub(r"[-_]+", " ", _NOTION_ID.sub("", PurePosixPath(name).stem))


_READERS: dict[str, Callable[[File], Text]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".txt"), _markdown),
    **dict.fromkeys((".html", ".htm"), _html),
    ".pdf": _pdf,
    ".docx": _word,
}
