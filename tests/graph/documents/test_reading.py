from io import BytesIO
from pathlib import Path

import docx
import pytest
from reportlab.platypus import PageBreak, Spacer, Table

from graph.knowledge.documents import limits
from graph.knowledge.documents.reading import read
from graph.knowledge.documents.splitting import split
from graph.knowledge.documents.text import File, Text, UnreadableError
from tests.support.documents import REPAIRS, paragraph, pdf

FILLER = "The device is made of several parts, none of which matters here. " * 9
PRICES = "| Part | Price |\n| --- | --- |\n| Screen | 90 |"


def read_as(name, data, url=None):
    return read(File(name, Path(name).suffix, data, url))


def test_a_page_keeps_its_steps_table_and_links_and_loses_its_site():
    html = """<title>Jams | Acme</title><header><a href="/">Home</a></header>
        <div class="sidebar">Popular</div><div id="cookie-banner">Cookies!</div>
        <h1>Jams<a class="headerlink" href="#j">¶</a></h1><script>track()</script>
        <ol><li>Open the <b>cover</b>.</li><li>See <a href="trays">trays</a>.</li></ol>
        <table><tr><td>Part</td><td>Price</td></tr><tr><td>Screen</td><td>90</td></tr></table>
        <details><summary>Is it free?</summary><a href="javascript:go()">Yes</a></details>
        <footer>© Acme</footer>"""
    text = read_as("a.html", html.encode(), "https://example.com/help/jams")
    assert text.title == "Jams"
    assert text.markdown.split("\n\n") == [
        "# Jams",
        "1. Open the **cover**.\n2. See [trays](https://example.com/help/trays).",
        PRICES,
        "#### Is it free?",
        "Yes",
    ]


def test_a_confluence_page_loses_its_breadcrumbs_and_byline():
    html = """<div id="main"><div id="breadcrumb-section">IT</div><h1 id="title-heading">VPN</h1>
        <div id="content"><div class="page-metadata">Created by Ann</div>
        <div id="main-content" class="wiki-content group"><p>Install it.</p></div></div></div>"""
    assert read_as("VPN_123.html", html.encode()) == Text("Install it.", "VPN")


def test_a_pdf_keeps_its_headings_steps_tables_links_and_pages():
    data = pdf(
        paragraph("Printer manual", "Title"),
        paragraph(FILLER),
        PageBreak(),
        paragraph("Clearing a jam", "Heading2"),
        paragraph("1. Open the cover."),
        paragraph('2. See <a href="https://example.com/t">the trays</a> again.'),
        paragraph("Prices", "Heading2"),
        Table(
            [["Part", "Price"], ["Screen", "90"]], style=[("GRID", (0, 0), (-1, -1), 1, "black")]
        ),
    )
    text = read_as("manual.pdf", data)
    assert text.title == "Printer manual"
    assert [(piece.headings[-1], piece.page, piece.answer) for piece in split(text)] == [
        ("Printer manual", 1, FILLER.strip()),
        (
            "Clearing a jam",
            2,
            "1. Open the cover.\n2. See [the trays](https://example.com/t) again.",
        ),
        ("Prices", 2, PRICES),
    ]


def test_a_word_file_keeps_its_headings_steps_and_tables():
    document, out = docx.Document(), BytesIO()
    document.add_heading("Jams", 0)
    for step in ("Open it.", "Pull."):
        document.add_paragraph(step, "List Number")
    table = document.add_table(2, 2)
    for number, words in enumerate(["Part", "Price", "Screen", "90"]):
        table.cell(*divmod(number, 2)).text = words
    document.save(out)
    expected = Text(f"# Jams\n\n1. Open it.\n2. Pull.\n\n{PRICES}", "Jams")
    assert read_as("a.docx", out.getvalue()) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_however_windows_saved_it(encoding):
    saved = REPAIRS.replace("\n", "\r\n").encode(encoding)
    assert read_as("a.md", saved) == Text(REPAIRS.strip(), "Repairs")


def test_markdown_loses_what_a_chat_cannot_show():
    written = b"![Shot](a%20(1).png)See [fees](Fees.md) and [us](https://example.com/a_(b))."
    assert read_as("a.md", written).markdown == "See fees and [us](https://example.com/a_(b))."


def test_a_title_comes_from_front_matter_or_else_the_name():
    assert read_as("a.md", b"---\ntitle: 'Fees'\n---\nNone.<!-- yet -->") == Text("None.", "Fees")
    assert read_as(f"Our fees {'0f' * 16}.md", b"# One\nA\n# Two\nB").title == "Our fees"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf(Spacer(1, 1), PageBreak(), Spacer(1, 1)), "scanned"),
        ("locked.pdf", pdf(paragraph("Secret"), encrypt="password"), "encrypted"),
        ("cut.pdf", pdf(paragraph("Half"))[:300], "damaged"),
        ("long.pdf", pdf(*[Spacer(1, 1), PageBreak()] * 4), "over 3 pages"),
        ("locked.docx", b"\xd0\xcf\x11\xe0 and so on", "encrypted"),
        ("cut.docx", b"PK", "damaged"),
        ("binary.txt", bytes(range(256)) + b"\x81", "not text"),
        ("large.md", b"a" * (limits.TEXT_BYTES + 1), "limit of 5 MB"),
        ("slides.pptx", b"", "Convert it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(monkeypatch, name, data, cause):
    monkeypatch.setattr(limits, "PDF_PAGES", 3)
    with pytest.raises(UnreadableError, match=cause):
        read_as(name, data)


def test_steps_are_answered_whole_and_without_the_rest_of_a_long_section():
    steps = [f"{n}. Turn screw number {n} until it is quite loose." for n in range(1, 31)]
    procedure = "\n".join(["Do this:\n", *steps[:9], "\nMind the cable.\n", *steps[9:]])
    pieces = split(Text(f"# Opening it\n\n{FILLER}\n\n{procedure}\n\n{FILLER}"))
    of_steps = [piece for piece in pieces if "screw" in piece.text]
    assert len(of_steps) > 1
    assert all(procedure in piece.answer for piece in of_steps)
    assert "screw" not in pieces[0].answer


def test_steps_under_headings_of_their_own_are_answered_together():
    steps = "### Step 1: Unplug\n\nPull it out.\n\n### Step 2: Wait\n\nCount to ten."
    pieces = split(Text(f"## Restart\n\n{steps}\n\n## Other\n\nElse."))
    assert [piece.answer for piece in pieces] == [steps, steps, "Else."]


def test_each_part_of_a_long_table_has_its_header():
    rows = "".join(f"\n| Part number {n} | {n} |" for n in range(100))
    pieces = split(Text(f"# Prices\n\n{PRICES}{rows}"))
    assert len(pieces) > 1
    assert all(piece.answer.startswith("| Part | Price |\n| --- | --- |\n|") for piece in pieces)


@pytest.mark.timeout(30)
def test_one_vast_paragraph_is_split_quickly_and_loses_nothing():
    assert sum(piece.text.count("word") for piece in split(Text("word " * 200_000))) == 200_000


def test_a_comment_in_code_is_no_heading():
    pieces = split(Text("# Shell\n\n```\n# not a heading\nls\n```\n\nUnderlined\n---\nText"))
    assert [piece.headings for piece in pieces] == [("Shell",), ("Shell", "Underlined")]
