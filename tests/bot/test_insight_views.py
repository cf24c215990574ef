"""Whatever people wrote, these views stay within Slack's limits, ping nobody and hide no link."""

from datetime import UTC, datetime
from types import SimpleNamespace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.features import article_drafts
from bot.features.outbreaks import views
from bot.features.report import weekly_post
from bot.sandbox import limits, markup
from kb.desk.outbreaks import Member, Outbreak
from kb.knowledge.article_drafts import Draft
from kb.reports import figures

NOW = datetime(2026, 3, 2, tzinfo=UTC)
THREAD = "https://a-rather-long-workspace-name.slack.com/archives/C0123456789/p1772409600000100"
IDENTITY = SimpleNamespace(link_for_staff=lambda channel, ts: THREAD)
PIECES = ["&" * 3000, "<" * 3000, "<!channel>", "@here", "<@UEVIL>", "<https://evil.test|bank>"]
hostile = st.lists(st.sampled_from([*PIECES, "😀" * 2000, "\n"]), min_size=1, max_size=4).map(
    "".join
)
seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)


def assert_harmless(message, *dialogs):
    limits.check_message(message.text, message.blocks, update=True)
    for dialog in dialogs:
        limits.check_view(dialog)
    everything = [message.blocks, {"type": "mrkdwn", "text": message.text}, *dialogs]
    assert markup.pings(everything) <= {"U0123456789"}
    assert "evil" not in str(markup.links(everything))


def member(number, words):
    return Member(
        case_id=number,
        user_id="U0123456789",
        product=words,
        category="screen",
        hold="safety" if number == 0 else None,
        channel="C1",
        thread_ts="1.0",
        thread=f"C1:{number}",
        words=words,
        symptom=None,
        at=NOW,
        ticket_id=number,
        reference=f"TKT-2026-{number:05}",
        is_open=True,
        affected=True,
        has_update=False,
    )


@seeded
@given(hostile, st.sampled_from([1, 11, 25]))
@example("<" * 3000, 700)
def test_an_outbreak(words, size):
    outbreak = Outbreak(1, "open", 1, words, "U0123456789", None, NOW, None)
    members = [member(number, words) for number in range(size)]
    resolving = views.resolve_dialog(outbreak, members)
    assert_harmless(
        views.alert(outbreak, members, IDENTITY, ["U0123456789"]),
        views.update_dialog(outbreak, members),
        resolving,
    )
    boxes = resolving["blocks"][1]["element"]
    assert boxes.get("initial_options", []) == boxes["options"][1:]


@seeded
@given(hostile, st.sampled_from(["offered", "approved", "published", "discarded"]))
def test_a_draft_article(words, status):
    draft = Draft(1, status, "KB-1", words, words, words, words, 1, "U0123456789")
    assert_harmless(article_drafts.draft_card(draft), article_drafts.edit_dialog(draft))


@seeded
@given(hostile)
def test_the_weekly_post(words):
    none = figures.Waits(0, None, None)
    problems = [figures.Problem(words, words, 2, [words])] * 8
    week = figures.Figures(
        week=figures.Week(NOW.date(), UTC),
        days=[],
        cases_the_week_before=0,
        reports=figures.Reports(0, 0),
        first_reply=none,
        first_response=none,
        resolution=none,
        waiting_reviews=figures.WaitingReviews(0, None),
        failing_articles=[figures.FailingArticle(words, words, 2, 1)] * 8,
        failed_repairs=problems,
        without_article=problems,
    )
    assert_harmless(weekly_post(week))
