"""Histories, briefings and corrections stay within Slack's limits, and their words stay words."""

from dataclasses import fields, replace
from datetime import UTC, datetime
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.briefings import briefing_message
from bot.features.corrections import views
from bot.features.history.views import history_message
from bot.resources import business_hours
from bot.sandbox import Message, View, limits
from bot.settings import Settings
from bot.slack.client import Identity
from graph.memory.briefing import Briefing
from graph.memory.history import LINES_A_PAGE, Chapter, History, Query
from graph.privacy.corrections import Target
from kb.cases.cases import Case
from kb.cases.devices import Device
from kb.cases.dossiers import Dossier
from kb.cases.tickets import Ticket
from kb.privacy.change_requests import ChangeRequest, EntryChange
from kb.text import excerpt
from tests.support.history import an_entry

IDENTITY = Identity("T1", None, "B1", "U0", "https://a-long-name.enterprise.slack.com/")
PLACE = {"channel": "C0123456789", "ts": "1800000001.000200", "thread_ts": "1800000000.000100"}
PIECES = ["&" * 3000, "<" * 3000, "<!channel>", "@here", "<@U9>", "<https://a.test|b>", "😀" * 900]
hostile = st.lists(st.sampled_from(PIECES) | st.text(min_size=1), min_size=1, max_size=4).map(
    "".join
)
seeded = settings(derandomize=True, deadline=None, max_examples=30)


def row(kind, /, **values):
    return kind(**{each.name: None for each in fields(kind)} | values)


def dossier_saying(words):
    ticket = row(Ticket, id=1, reference=words, status="open", stage="waiting_device")
    entries = [an_entry(words, kind=kind, ticket_id=1, **PLACE) for kind in ("reported", "outcome")]
    return row(
        Dossier,
        case=row(Case, id=1, opened_at=datetime.now(UTC)),
        user_id="U1",
        device=row(Device, kind="laptop", model=words),
        entries=entries,
        tickets=[ticket] * 5,
    )


def check(message, pings):
    payload = message.payload()
    limits.check_message(payload["text"], payload["blocks"], update=True)
    shown = Message(channel=None, ts="1", author=None, **payload)
    assert shown.pings <= pings
    addresses = {part for pair in shown.links for part in pair if "://" in part}
    assert all(address.startswith(IDENTITY.url) for address in addresses)


@seeded
@given(hostile, st.booleans())
def test_the_fullest_page_of_a_history(words, for_staff):
    dossier = dossier_saying(words)
    chapters = [Chapter(dossier, [replace(dossier.entries[0], wrong=True)])] * LINES_A_PAGE
    query = Query("U1", excerpt(words, 150), page=1)
    history = History(query, for_staff, True, chapters, 200, 15, [2] * 50)
    hours = business_hours(Settings())
    check(history_message(history, IDENTITY, hours, may_erase=True), {"U1"})


@seeded
@given(hostile, st.booleans())
def test_a_briefing(words, reflected):
    dossier = dossier_saying(words)
    briefing = Briefing(
        dossier, dossier.ticket, [dossier] * 8, 9, [1], words if reflected else None
    )
    check(briefing_message(briefing, business_hours(Settings()), memory_down=True), {"U1"})


@seeded
@given(hostile, st.sampled_from(get_args(EntryChange)))
def test_a_correction_and_its_card(words, change):
    dossier = dossier_saying(words)
    entry = dossier.entries[0]
    dialog = views.change_dialog(Target(dossier, entry), change, "U1", None)
    limits.check_view(dialog)
    assert View(id="V1", blocks=dialog["blocks"]).links == []

    request = row(ChangeRequest, id=1, user_id="U1", change=change, text=words, status="pending")
    petition = views.Petition(request, [dossier] * 200, entry)
    check(views.request_card(petition, ("U2",)), {"U1", "U2"})
