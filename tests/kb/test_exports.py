"""How other desks' files are understood."""

import re
from dataclasses import replace
from datetime import UTC

import pytest
from dateutil import parser

from kb.errors import UserError
from kb.sheets.ticket_sheet import open_tickets, tickets_in, unknown_statuses
from tests.support import exports
from tests.support.exports import ANN, BEN, SAMPLES, as_csv


@pytest.fixture
def read(tmp_path):
    def read(content, mapped=None, **options):
        content = as_csv(content) if isinstance(content, list) else content
        (tmp_path / "f").write_bytes(content.encode() if isinstance(content, str) else content)
        return tickets_in(open_tickets(tmp_path / "f", mapped=mapped), UTC, **options)

    return read


def gist(tickets):
    return [(e.reference, e.customer, e.status, e.outcome, e.resolution) for e in tickets]


def notes(ticket):
    return [note.text for note in ticket.notes]


def test_jiras_comments_are_for_staff_unless_it_is_told_otherwise(read):
    hinge, *_ = tickets = read(exports.JIRA)
    assert gist(tickets) == [
        ("HD-1", ANN, "closed", "fixed", None),
        ("HD-2", BEN, "closed", "declined", None),
        ("HD-3", BEN, "open", None, None),
        ("HD-4", None, "closed", None, None),
    ]
    assert hinge.text == "Laptop hinge is loose.\nSince Monday\nThe lid falls shut."
    assert notes(hinge)[1:] == ["Fitted a new hinge; it holds.", "From the customer: Lovely!"]
    assert [f"{at:%F %R}" for at in (hinge.at, hinge.notes[0].at, hinge.closed_at)] == [
        "2025-06-02 08:05",
        "2025-06-04 09:15",
        "2025-06-09 15:10",
    ]
    told = [each.resolution for each in read(exports.JIRA, public_comments=True)]
    assert told == ["Fitted a new hinge; it holds.", None, None, None]


def test_freshdesk(read, tmp_path):
    assert gist(read(exports.FRESHDESK)) == [
        ("71", ANN, "closed", None, None),
        ("72", None, "open", None, None),
    ]
    assert unknown_statuses(open_tickets(tmp_path / "f")) == ["Sent to the maker"]


def test_servicenow(read):
    dark, *_ = tickets = read(as_csv(exports.SERVICENOW).encode("cp1252"))
    assert gist(tickets) == [
        ("INC7", ANN, "closed", "fixed", "Changed the backlight."),
        ("INC8", BEN, "closed", "declined", "Not worth mending."),
        ("INC9", None, "open", None, None),
        ("INC10", BEN, "closed", "withdrawn", None),
    ]
    assert ("café" in dark.text, dark.priority) == (True, "urgent")
    assert notes(dark) == ["Out of warranty."]


def test_zendesks_three_shapes(read):
    assert gist(read(exports.ZENDESK)) == [
        ("81", ANN, "closed", None, None),
        ("82", BEN, "closed", "duplicate", None),
        ("83", None, "open", None, None),
    ]
    assert gist(read(exports.ZENDESK_PAGE)) == [
        ("91", ANN, "closed", None, None),
        ("92", None, "open", None, None),
    ]
    assert gist(read(exports.ZENDESK_LINES)) == [
        ("91", ANN, "closed", "fixed", "We cleaned the switch."),
        ("93", None, "closed", "duplicate", None),
    ]


@pytest.mark.parametrize("name", ["JIRA", "FRESHDESK", "SERVICENOW", "ZENDESK"])
def test_the_result_is_the_same_however_the_file_was_saved(read, name):
    header, *rows = table = getattr(exports, name)
    dates = {"created", "resolved", "created time", "opened_at", "created at"}
    states = {"status", "state", "status category", "resolution", "close_code", "priority"}

    def respelt(columns, change):
        def cell(name, text):
            return change(text) if text and name.lower() in columns else text

        return [header, *(list(map(cell, header, row)) for row in rows)]

    expected = read(table)
    for content in (
        as_csv(table, ";").encode("cp1252"),
        as_csv(table, "\t").encode("utf-16"),
        [[each.upper() for each in header], *rows],
        respelt(states, str.upper),
        [each[::-1] for each in table],
        [*table, ["Total"]],
        respelt(dates, lambda text: f"{parser.parse(text):%d %B %Y %H:%M}"),
    ):
        assert read(content) == expected
    numeric = respelt(dates, lambda text: f"{parser.parse(text):%d.%m.%Y %H:%M}")
    assert read(numeric, order="day-first") == expected
    assert [replace(e, line=e.line - 2) for e in read([["Report"], [], *table])] == expected


def test_comments_are_read_after_a_spreadsheet_has_numbered_their_columns(read):
    header, *rows = exports.JIRA
    for names in (["Comment2", "Comment3"], ["Comment.1", "Comment.2"]):
        assert read([[*header[:-3], *names, header[-1]], *rows]) == read(exports.JIRA)


def test_people_are_found_whatever_the_case_of_the_keys(read):
    shouted = re.sub(r'"\w+":', lambda key: key[0].upper(), exports.ZENDESK_PAGE)
    assert read(shouted) == read(exports.ZENDESK_PAGE)


def test_another_file_is_mapped_as_its_error_suggests(read):
    table = [
        ["Ticket Number", "Problem", "E-mail", "State", "Resolution", "Remarks"],
        ["5", "Fan rattles", "Dee Smith", "Awaiting parts", "", "Hers again"],
        ["6", "Fan whines", ANN, "Closed", "Won't fix", ""],
        ["7", "Fan stops", ANN, "Closed", "Resolved by a new fan", ""],
    ]
    with pytest.raises(UserError) as refusal:
        read(as_csv([["Old tickets"], *table], ";"))
    suggested = "--map text=Problem --map customer=E-mail --map 'reference=Ticket Number'"
    assert f"{suggested} --map status=State" in str(refusal.value)

    mapped = {"text": "problem", "customer": "E-mail", "reference": "Ticket Number"}
    tickets = read(table, mapped | {"status": "State", "note": "Remarks"})
    assert gist(tickets) == [
        ("5", None, "open", None, None),
        ("6", ANN, "closed", "declined", None),
        ("7", ANN, "closed", "fixed", "Resolved by a new fan"),
    ]
    assert notes(tickets[0]) == ["Hers again"]
    with pytest.raises(UserError, match="no column named 'fault'"):
        read(table, {"text": "Fault"})


def test_a_map_amends_an_export(read):
    hinge, *_ = read(exports.JIRA, {"category": "Status", "description": ""})
    assert (hinge.category, hinge.text, hinge.outcome) == ("shipped", exports.JIRA[1][0], "fixed")
    assert [each.reference[:4] for each in read(exports.JIRA, {"reference": ""})] == ["OLD-"] * 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (exports.ZENDESK_LINES[:-9], "line 2: it is not whole JSON"),
        (exports.ZENDESK_PAGE.replace("2025-06-02T", "soon"), "record 1: the date"),
        ('{"tickets": [1]}', "no JSON object"),
        ('[{"a": ' * 5000, "cannot be read"),
        ('[{"title": "Slow"}]', "--map text=title"),
    ],
    ids=["cut short", "date", "no object", "nested", "unknown"],
)
def test_broken_json_is_refused_with_its_cause(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


@pytest.mark.skipif(not SAMPLES.exists(), reason="the sample exports are absent")
@pytest.mark.parametrize(
    ("name", "states"),
    [
        ("jira.csv", "fixed declined open duplicate open"),
        ("freshdesk.csv", "closed closed open open open"),
        ("zendesk.csv", "closed closed open open open"),
        ("zendesk.json", "closed closed open open open"),
        ("zendesk.ndjson", "fixed fixed open open duplicate"),
        ("servicenow.csv", "fixed closed open open withdrawn"),
    ],
)
def test_the_samples(name, states):
    tickets = tickets_in(open_tickets(SAMPLES / name), UTC)
    assert [each.outcome or each.status for each in tickets] == states.split()
