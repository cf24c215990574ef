import csv
import json
from unittest.mock import ANY

import psycopg
import pytest

from tests.support.commands import refusal, tellonce

HEADER = "reference,customer,date,product,category,text,resolution,channel\n"
FLICKER = "A-1,<@U0ANN>,2025-01-31,MacBook,Screen,It flickers,New cable,C0HELP\n"


@pytest.fixture
def tickets(database_url, embedder, monkeypatch):
    monkeypatch.setattr(
        "graph.language.embedding.Embedder", lambda *_, **__: embedder
    )  # loaded already
    return lambda *args: tellonce("tickets", *args, DATABASE_URL=database_url)


@pytest.fixture
def import_(tickets, tmp_path):
    def import_(content, *options):
        (tmp_path / "past.csv").write_text(content, encoding="utf-8")
        return tickets("import", tmp_path / "past.csv", *options)

    return import_


@pytest.fixture
def sql(database_url):
    with psycopg.connect(database_url, autocommit=True) as conn:
        yield lambda query: cursor.fetchall() if (cursor := conn.execute(query)).description else []


@pytest.fixture
def live_ticket(import_, sql):
    """Stands for a ticket that the bot opened, with a staff note on it."""
    import_(HEADER + 'TKT-2025-00007,U0BOB,2025-03-01 09:30,,,"=HYPERLINK(""x"") é",,\n')
    sql("UPDATE tickets SET import_key = NULL, status = 'open', assignee = 'U0TECH'")
    sql(
        "INSERT INTO entries (case_id, ticket_id, kind, text, at) "
        "SELECT case_id, id, 'note', 'Between us', now() FROM tickets"
    )


def listed(tickets):
    return json.loads(tickets("list", "--json").stdout)


def test_a_past_ticket_becomes_its_customers_history(tickets, import_, sql):
    import_(HEADER + FLICKER + ",Bo <Bo@Example.com>,,,Drone / Rotor,It wobbles,,\n")

    first, second = listed(tickets)
    assert first == {
        "reference": "A-1",
        "customer": "U0ANN",
        "status": "closed",
        "category": "screen",
        "priority": "normal",
        "assignee": None,
        "email": None,
        "product": "laptop",
        "outcome": "fixed",
        "promises": [],
        "stage": None,
        "escalated": False,
        "opened_at": ANY,
        "closed_at": first["opened_at"],
        "text": "It flickers",
        "resolution": "New cable",
    }
    assert (second["customer"], second["email"]) == (None, "bo@example.com")
    assert sql(
        "SELECT kind, text, is_report, channel, said_in_public FROM entries ORDER BY seq"
    ) == [
        ("reported", "It flickers", True, "C0HELP", True),
        ("outcome", "New cable", False, "C0HELP", True),
        ("reported", "It wobbles", True, None, False),
    ]
    assert sql("SELECT kind FROM devices") == [("laptop",)]
    assert sql("SELECT category FROM category_examples ORDER BY 1") == [
        ("drone_rotor",),
        ("screen",),
    ]
    assert sql("SELECT queue_name FROM procrastinate_jobs") == [("memory",)] * 2
    assert sql("SELECT count(*) FROM outbox") == [(0,)]


def test_rows_without_a_reference_never_double_and_twins_stay_two(tickets, import_):
    import_("text\nSlow\nSlow\nHot\n")
    before = {ticket["reference"] for ticket in listed(tickets)}
    result = import_("text,resolution\nHot,Cleaned\nSlow,\nSlow,\n")
    assert "Added 0 tickets and updated 3." in result.stderr
    assert {ticket["reference"] for ticket in listed(tickets)} == before
    assert len(before) == 3


def test_only_what_changed_goes_to_memory_again(import_, sql):
    import_(HEADER + FLICKER)
    sql("UPDATE entries SET retained = true; DELETE FROM procrastinate_jobs")
    import_(HEADER + FLICKER)
    assert sql("SELECT id FROM procrastinate_jobs") == []

    import_(HEADER + FLICKER.replace("New cable", "New panel"))
    assert sql("SELECT text FROM entries WHERE NOT retained") == [("New panel",)]
    assert len(sql("SELECT id FROM procrastinate_jobs")) == 1

    import_(HEADER + FLICKER.replace("New cable", ""))
    assert sql("SELECT text FROM entries") == [("It flickers",)]
    assert len(sql("SELECT entry_id FROM stale_documents")) == 1


def test_a_ticket_given_to_another_customer_leaves_the_first_ones_memory(tickets, import_, sql):
    import_(HEADER + FLICKER)
    import_(HEADER + FLICKER.replace("U0ANN", "U0BOB"))
    assert [ticket["customer"] for ticket in listed(tickets)] == ["U0BOB"]
    stale = sql("SELECT user_id FROM stale_documents JOIN customers ON id = customer_id")
    assert stale == [("U0ANN",)] * 2
    assert sql("SELECT count(*) FROM cases") == [(1,)]


def test_a_forgotten_entry_is_not_brought_back(import_, sql):
    import_(HEADER + FLICKER)
    sql("DELETE FROM entries WHERE kind = 'reported'")
    import_(HEADER + FLICKER)
    assert sql("SELECT kind FROM entries") == [("outcome",)]
    assert sql("SELECT text FROM category_examples") == []


def test_an_erased_person_returns_only_in_rows_from_a_later_day(import_, sql):
    sql("INSERT INTO erased_people VALUES (fingerprint_of('U0ANN'), '2025-02-01 09:00Z')")
    rows = ["Old,U0ANN,2025-02-01", "Undated,U0ANN,", "New,U0ANN,2025-02-02"]
    result = import_("\n".join(["text,customer,date", *rows]))
    assert "the person was erased: lines 2, 3." in result.stderr
    assert sql("SELECT text FROM entries") == [("New",)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("A-2,Ann Lee,,,,Slow,,", "line 3: the customer 'Ann Lee' is no Slack user id"),
        ("A-2,,,,,Slow,,#help", "line 3: the channel '#help' is no Slack channel id"),
        ("A-2,,03/04/2025,,,Slow,,", "line 3: the date '03/04/2025' is ambiguous"),
        ("A-1,,,,,Slow,,", "line 3: the reference 'A-1' is also on line 2"),
    ],
)
def test_one_bad_row_stores_nothing(import_, sql, row, message):
    assert message in refusal(import_(HEADER + FLICKER + row))
    assert sql("SELECT id FROM customers") == []


def test_an_option_settles_the_order_of_day_and_month(import_, sql):
    import_("text,date\nSlow,03/04/2025\n", "--month-first")
    assert sql("SELECT opened_at::date::text FROM tickets") == [("2025-03-04",)]


@pytest.mark.usefixtures("live_ticket")
def test_references_shaped_like_ours_never_collide(tickets, import_, sql):
    result = import_("reference,text\nTKT-2025-00900,Slow\nTKT-2025-00007,Hot\n")
    assert "On line 3, TKT-2025-00007 is the reference of another ticket" in result.stderr
    assert (result.exit_code, len(listed(tickets))) == (1, 1)
    assert sql("SELECT year, last FROM ticket_numbers") == [(2025, 7)]


@pytest.mark.usefixtures("live_ticket")
def test_an_export_is_inert_and_importing_it_changes_nothing(tickets, import_, tmp_path):
    import_(HEADER + FLICKER + ",,2025-02-01,,,Slow,,\n")
    tickets("export", tmp_path / "first.csv")
    with (tmp_path / "first.csv").open(encoding="utf-8-sig", newline="") as file:
        *_, live = csv.DictReader(file)
    assert live["text"] == '\'=HYPERLINK("x") é'
    assert (live["date"], live["assignee"]) == ("2025-03-01 09:30:00", "U0TECH")

    assert "opened the ticket itself: line 4." in tickets("import", tmp_path / "first.csv").stderr
    tickets("export", tmp_path / "second.csv")
    assert (tmp_path / "second.csv").read_bytes() == (tmp_path / "first.csv").read_bytes()


def test_only_a_terminal_gets_headings_over_the_list(tickets, import_, monkeypatch):
    import_(HEADER + FLICKER)
    assert tickets("list").output == "A-1\tU0ANN\tclosed\tscreen\tnormal\t-\n"

    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)

    assert tickets("list").stdout.splitlines() == [
        "REFERENCE  CUSTOMER  STATUS  CATEGORY  PRIORITY  ASSIGNEE",
        "A-1        U0ANN     closed  screen    normal    -",
    ]
