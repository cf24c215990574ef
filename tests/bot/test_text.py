"""People's text on its way in from Slack, and on its way back out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.slack.inbound import plain_text
from bot.slack.markup import escape, fit

seeded = settings(derandomize=True, deadline=None)
markup = st.lists(
    st.sampled_from(["&", "<", ">", "|", "&amp;", "&lt;", "<@U1>", "<!here>", "😀", "a", " "])
).map("".join)


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("a &lt;b&gt; &amp;lt;", "a <b> &lt;"),
        ("<https://evil.example|our portal>", "our portal (https://evil.example)"),
        ("<mailto:a@b.example|a@b.example> <https://x.example|>", "a@b.example https://x.example"),
        ("<@UBOT> ask <@U1> in <#C1|help>, <!here>", "ask <@U1> in #help, @here"),
        ("dead :rage::+1::skin-tone-2: :dumpster-fire:", "dead 😡👍"),
        ("00:ab:cd:ef at 10:30:45, fe80::ab:", "00:ab:cd:ef at 10:30:45, fe80::ab:"),
    ],
)
def test_markup_is_read_as_plain_words(sent, read):
    assert plain_text(sent, me="UBOT") == read


@seeded
@given(markup)
def test_escaped_words_read_back_unchanged(words):
    assert plain_text(escape(words)) == words.strip()


@seeded
@given(markup, st.integers(2, 40))
def test_a_cut_splits_no_entity_or_character(words, limit):
    cut = fit(escape(words), limit)

    assert len(cut.encode("utf-16-le")) <= 2 * limit
    assert words.strip().startswith(plain_text(cut.removesuffix("…")))
