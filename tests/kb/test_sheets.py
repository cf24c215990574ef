import csv
import zipfile
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kb.errors import UserError
from kb.sheets import Layout, Layouts, Row, limits, read_dates, read_sheet, write_csv

LONDON = ZoneInfo("Europe/London")
TEXT = "It’s £5, café;\nsecond line"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "file.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sheet(path, Layouts(Layout.own(["text"], ["id"])), **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook(write_only=True)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return (tmp_path / "book.xlsx").read_bytes()

    return workbook


def dates(*texts, order=None):
    rows = [Row(Path("f.csv"), line, {"date": text}) for line, text in enumerate(texts, start=2)]
    return [at and f"{at:%F %R}" for at in read_dates(rows, "date", LONDON, order)]


@pytest.mark.parametrize(
    "content",
    [
        f'id,text\n7,"{TEXT}"',
        f'id;text\r\n7;"{TEXT}"\r\n;\r\n'.encode("cp1252"),
        f'id\ttext\r\n7\t"{TEXT}"\r\n'.encode("utf-16"),
        f'\ufeffsep=;\nTickets, 2026\n\n TEXT ;Id;Notes;\n\n"{TEXT}";7;x;\n',
        f'id, text\n7, "{TEXT}" \nid, text\n'.replace("\n", "\r"),
    ],
)
def test_a_table_is_read_however_it_was_saved(read, content):
    assert [row.cells for row in read(content).rows] == [{"id": "7", "text": TEXT}]


def test_a_single_column_keeps_its_punctuation(read):
    sheet = read('text\nslow, hot; loud\n"a, b"\nnaïve™\n')
    assert [row.cells["text"] for row in sheet.rows] == ["slow, hot; loud", "a, b", "naïve™"]


def test_another_encoding_can_be_named(read):
    [row] = read(b"text\n" + "экран".encode("cp1251"), encoding="cp1251").rows
    assert row.cells == {"text": "экран"}
    with pytest.raises(UserError, match="is no encoding"):
        read("text\n", encoding="klingon")


def test_a_workbooks_table_is_found_on_any_sheet(read, workbook):
    table = [["Report"], [], [None, "ID", "Text", "Cost"], [None, 7.0, TEXT, 5]]
    sheet = read(workbook(Notes=[["Read me"]], Data=table))
    assert [(row.line, row.cells) for row in sheet.rows] == [(4, {"id": "7", "text": TEXT})]
    assert sheet.notes == ["Only the sheet 'Data' was read.", "These columns were not read: cost."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("Title\nid;txet\n1;a", "line 2: there is no column named 'text'"),
        ("text,Text\na,b", "two columns are named 'text'"),
        ('id,text\n1,"two\nlines"\n2,slow, hot', "line 4: there are 3 cells for 2 columns"),
        ('id,text\n1,"never closed\n2,b\n', "line 2: a cell is badly quoted"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (bytes(range(255)), "is not text"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


def test_a_bad_cell_is_named_with_its_line(read):
    sheet = read("id,text\n1,\n2,#REF!\n1,c")
    with pytest.raises(UserError, match="line 2: the text is empty"):
        sheet.rows[0].required("text")
    with pytest.raises(UserError, match="line 3: the text is the formula error"):
        sheet.rows[1].required("text")
    with pytest.raises(UserError, match="line 4: the id '1' is also on line 2"):
        sheet.require_unique("id")


def test_a_file_over_a_limit_is_refused(read, workbook, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 3)
    assert len(read("text\n" + "a\n\n" * 3).rows) == 3
    for content in ("text\n" + "a\n" * 4, workbook(Data=[["text"], *[["a"]] * 4])):
        with pytest.raises(UserError, match="over the limit of 3 rows"):
            read(content)
    monkeypatch.setattr(limits, "FILLED_RECORDS", 4)
    for content in ("no header\n" * 5 + "text", workbook(Data=[["no header"]] * 5)):
        with pytest.raises(UserError, match="over the limit of 3 rows"):
            read(content)
    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    with pytest.raises(UserError, match=r"over the limit of \d+ MB"):
        read("text\na")


def test_a_workbook_that_unpacks_to_far_more_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 20 * limits.MEGABYTE)
    with pytest.raises(UserError, match="unpacks to 20 MB"):
        read_sheet(tmp_path / "big.xlsx", Layouts(Layout.own(["text"], [])))


@pytest.mark.parametrize(
    "text",
    ["2025-01-31", "2025/1/31", "31/01/2025", "1/31/25", "31.01.2025", "31-Jan-25", "45688",
     "January 31st, 2025", "Fri, 31 Jan 2025", "2025-01-31 00:00:00", "20250131"],
)  # fmt: skip
def test_the_usual_spellings_of_a_day_are_read(text):
    assert dates(text, "") == ["2025-01-31 12:00", None]


def test_times_are_in_the_shops_zone_unless_they_name_their_own():
    spellings = ["7/14/2025 3:30 PM", "2025-07-14T14:30:00Z", "14 Jul 2025 10:30 -0400"]
    assert dates(*spellings) == ["2025-07-14 15:30"] * 3


def test_an_ambiguous_date_is_settled_by_its_column_or_an_option():
    assert dates("03/04/2025", "13/04/2025")[0] == "2025-04-03 12:00"
    assert dates("03/04/2025", order="month-first") == ["2025-03-04 12:00"]
    assert dates("04/04/2025") == ["2025-04-04 12:00"]
    with pytest.raises(UserError, match="line 3: the date '03/04/2025' is ambiguous"):
        dates("2025-04-13", "03/04/2025")
    with pytest.raises(UserError, match="line 3: the date '04/13/2025' is not day-first"):
        dates("13/04/2025", "04/13/2025")


@pytest.mark.parametrize(
    "text", ["soon", "March 2025", "3 March", "31/02/2025", "2025", "2025-13-01", "9:30 3/4/25"]
)
def test_a_partial_or_impossible_date_is_refused(text):
    with pytest.raises(UserError, match="line 2: the date"):
        dates(text)


def test_a_workbooks_dates_need_no_option(tmp_path, workbook):
    workbook(Data=[["date"], [datetime.fromisoformat("2025-04-03 09:30")]])
    [row] = read_sheet(tmp_path / "book.xlsx", Layouts(Layout.own(["date"], []))).rows
    assert dates(row.cells["date"]) == ["2025-04-03 09:30"]


def test_no_written_cell_is_a_formula(tmp_path):
    texts = ["=1+1", " @SUM(A1)", "-2", "+44", "\t=1", "a;=1", "é"]
    write_csv(tmp_path / "out.csv", ["text"], [[text] for text in texts])
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        cells = [cell for [cell] in csv.reader(file)]
    assert cells == ["\ufefftext", "'=1+1", "' @SUM(A1)", "'-2", "'+44", "'\t=1", "a;'=1", "é"]


@settings(deadline=None, database=None)
@given(st.text(alphabet="=+-@'\",; \t\naé", max_size=12).map(str.strip))
@example('" \n;')
def test_what_is_written_reads_back_the_same(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    write_csv(path, ["id", "text"], [["1", text]])
    assert read_sheet(path, Layouts(Layout.own(["id", "text"], []))).rows[0].cells["text"] == text


def test_spaces_after_a_quotation_mark_are_kept_only_inside_a_cell(tmp_path):
    path = tmp_path / "padded.csv"
    path.write_text('id,text\n15" screen,"dim" \n2,"says ""hot"" \nat times"  \n3,dead\n')
    rows = read_sheet(path, Layouts(Layout.own(["id", "text"], []))).rows
    assert [(row.line, row.cells["text"]) for row in rows] == [
        (2, "dim"),
        (3, 'says "hot" \nat times'),
        (5, "dead"),
    ]
