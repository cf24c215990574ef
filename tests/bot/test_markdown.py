import pytest

from bot.slack.markdown import as_mrkdwn


@pytest.mark.parametrize(
    ("markdown", "mrkdwn"),
    [
        ("## Reset\n\nHold **power**, *gently*", "*Reset*\n\nHold *power*, _gently_"),
        ("3. Open it\n   - by the tab\n4. Shut it", "3. Open it\n    • by the tab\n4. Shut it"),
        ("| Part | Price |\n|---|---|\n| Screen | £90 |", "Part | Price\nScreen | £90"),
        ("[the form](https://a.example/f?x=1&y=2)", "<https://a.example/f?x=1&amp;y=2|the form>"),
        ("[next page](../next.md) ![a plug](plug.png)", "next page a plug"),
        ("Run `a<b`", "Run `a&lt;b`"),
        ("<!channel> and <@U1>", "&lt;!channel&gt; and &lt;@U1&gt;"),
        ("[x](https://a.example/|><!here>)", "<https://a.example/%7C%3E%3C!here%3E|x>"),
    ],
)
def test_markdown_becomes_slacks_formatting_and_stays_words(markdown, mrkdwn):
    assert as_mrkdwn(markdown) == mrkdwn
