from datetime import UTC, datetime
from types import SimpleNamespace
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features import reminders as views
from bot.features.unanswered import listing
from bot.sandbox import Message, limits
from graph.desk.reminders.timetable import What
from graph.desk.reminders.unanswered import Why

URL = "https://example.slack.com/archives/C1/p1"
PIECES = ["&" * 3000, "<" * 3000, "<!channel>", "@here", "<@U9>", "<https://a.test|b>", "😀" * 900]
hostile = st.lists(st.sampled_from(PIECES) | st.text(), min_size=1, max_size=5).map("".join)


def check(view, pings):
    payload = view.payload()
    limits.check_message(payload["text"], payload["blocks"])
    shown = Message(channel=None, ts="1", author=None, **payload)
    assert shown.pings <= pings
    assert [part for pair in shown.links for part in pair if "://" in part] == [URL]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sampled_from(get_args(What)), st.sampled_from(get_args(Why)), hostile)
def test_peoples_text_stays_text(what, why, words):
    moment = datetime(2027, 1, 4, tzinfo=UTC)
    check(views.reminder(what, words, "U1", moment, {"Open": URL}, ["U2"]), {"U1", "U2"})
    message = SimpleNamespace(id=1, user_id="U1", case_id=None)
    check(listing(why, message, words, URL), {"U1"})
