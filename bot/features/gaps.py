"""The questions that nothing answered, as Home and the weekly post list them."""

from collections.abc import Sequence

from bot.features.article_drafts import Action
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.markup import snippet
from graph.knowledge.gap_finding import GapFinding
from kb.knowledge.gaps import Gap
from kb.text import times


def register(app: Registry) -> None:
    bot = app.bot
    finding = GapFinding(bot.db, bot.office, bot.embedder, bot.directory.names)
    app.every(5, finding.sort_new)
    app.every(300, finding.drop_answered)


def gap_rows(gaps: Sequence[Gap]) -> list[Block]:
    return [
        blocks.section(
            f"> {snippet(gap.question, 200)}\nAsked {times(gap.asked)}",
            blocks.button("Write the answer", Action.WRITE, gap.ticket_id),
        )
        for gap in gaps
    ]
