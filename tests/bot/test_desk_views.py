"""Whatever people write, the desk's views fit Slack's limits, ping nobody and hide no link."""

from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace as Stub
from uuid import uuid4

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features import drafts, team
from bot.features.gaps import gap_rows
from bot.features.home import frame, rows
from bot.features.home.frame import Section
from bot.features.tickets import card, dialogs
from bot.features.tickets.case_file import CaseFile
from bot.sandbox import limits, markup
from bot.slack.client import Identity
from kb.cases.devices import Device
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.tickets import Event, Ticket
from kb.desk.roster import Member
from kb.desk.worklists import PAGE_SIZE, Page
from kb.knowledge.gaps import Gap
from kb.knowledge.sources import Source
from kb.messaging.replies import Reply

NOW = datetime(2027, 1, 4, tzinfo=UTC)
SLACK = "https://example.slack.com/"
PIECES = ["&" * 3000, "<" * 3000, "<!channel>", "@here", "<@U9>", "<https://a.test|b>", "😀" * 1500]
hostile = st.lists(st.sampled_from([*PIECES, "\n", "{0}"]) | st.text(), min_size=1, max_size=5)
seeded = settings(derandomize=True, deadline=None, max_examples=25)


def case_file(words):
    ticket = Ticket(
        id=1, reference=words, case_id=1, priority="high", assignee="U1", escalated=True,
        stage="ready", grounds={}, opened_at=NOW,
    )  # fmt: skip
    common = {"text": words, "at": NOW, "case_id": 1, "ticket_id": 1, "author": "U1"}
    said = [
        Entry(kind=kind, is_report=True, **common)
        for kind in ("reported", "note", "tried", "outcome") * 3
    ]
    place = {"channel": "C1", "thread_ts": "1.0", "opened_at": NOW}
    case = Stub(category=words, product=words, status="closed", joined_ticket=None, **place)
    dossier = Dossier(case, "U1", Device(1, words, words, words, None), said, [ticket], [], None)
    return CaseFile(
        dossier=dossier,
        ticket=ticket,
        events=[Event(1, "U1", "category", words, NOW)] * 9,
        recalled=said[-4:],
        candidates=[Source(id=words, title=words), Source(id=words, title=words, file=words)],
        same_device=[dossier] * 4,
        repairs=3,
        frustration=[0, 3],
        taken_by="U1",
        identity=Identity("T1", None, "B1", "U0", SLACK),
        hours=Stub(date_of=lambda _: "4 January"),
    )


def draft_of(words):
    state = {"id": 1, "version": 1, "status": "draft", "decided_by": None}
    state |= {"message_deleted": False, "hushed": False}
    reply = Reply(user_id="U1", kind="fix", text=words, afterword=words, at=NOW, **state)
    asked = Entry(case_id=1, kind="reported", text=words, at=NOW)
    return drafts.Draft(reply, asked, words, SLACK)


def assert_inert(shown):
    assert markup.pings(shown) <= {"U1"}
    addresses = [part for link in markup.links(shown) for part in link if "://" in part]
    assert all(address.startswith(SLACK) for address in addresses)


@seeded
@given(hostile.map("".join))
def test_cards_keep_peoples_text_as_text(words):
    file = case_file(words)
    closed = replace(file, ticket=replace(file.ticket, status="closed", outcome="fixed"))
    cards = [card.ticket_card(each, ("U1",)) for each in (file, closed)]
    for shown in (*cards, drafts.draft_card(draft_of(words), ("U1",))):
        payload = shown.payload()
        limits.check_message(payload["text"], payload["blocks"], update=True)
        assert_inert([{"type": "mrkdwn", "text": payload["text"]}, *payload["blocks"]])


@seeded
@given(hostile.map("".join))
def test_dialogs_keep_peoples_text_as_text(words):
    ticket, draft, names = case_file(words).ticket, draft_of(words), [words] * 150
    member = Member("U1", names, senior=True, away=False, open_tickets=1)
    for dialog in (
        dialogs.reassign(ticket, [member] * 200),
        dialogs.priority(ticket),
        dialogs.category(ticket, names, words),
        dialogs.note(ticket),
        dialogs.stage(ticket),
        dialogs.close(ticket, None),
        dialogs.retract(ticket, [draft.reply]),
        drafts.edit_dialog(draft),
        team.member_dialog(member, names),
        frame.job_dialog(names),
    ):
        limits.check_view(dialog)
        assert_inert(dialog)


@seeded
@given(hostile.map("".join))
def test_the_fullest_homes_fit_and_keep_peoples_text_as_text(words):
    file, draft = case_file(words), draft_of(words)
    review = Stub(id=1, ticket_id=1, reason="legal", opened_at=NOW)
    post = Stub(id=1, kind="reply", recipient=None, channel="C1", error=words)
    member = Member("U1", [words], senior=True, away=True, open_tickets=1)
    desk = [
        rows.review_row(review, file.dossier, draft.reply),
        drafts.draft_row(draft),
        rows.ticket_row(file.dossier, file.ticket),
        rows.undelivered_row(post, words),
    ]
    others = [rows.own_case_row(file.dossier), team.member_row("U1", member, technician=False)]
    for kinds in (desk, others):
        lists = [frame.listing(Section.QUEUE, Page([], 0, 999), row * PAGE_SIZE) for row in kinds]
        tabs = frame.tabs(Section.DESK, supervisor=True)
        gaps = gap_rows([Gap(1, uuid4(), words, 2, [])] * 9)  # five, and four other blocks
        view = frame.home([tabs, *(block for each in lists for block in each), *gaps])
        limits.check_view(view)
        assert_inert(view)
    notes = frame.home(card.staff_notes(file))
    limits.check_view(notes)
    assert_inert(notes)
