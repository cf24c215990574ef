"""The weekly post. It names no customer and no ticket, so erasure has nothing to find in it."""

from bot.report import wording
from bot.views import blocks
from bot.views.blocks import Message
from bot.views.text import snippet
from kb.figures import Figures


def weekly_post(figures: Figures) -> Message:
    title, first_day = wording.title(figures.week), figures.week.first_day
    headlines = {each.name: f"{each.value} · {each.note}" for each in wording.headlines(figures)}
    lists = [
        "\n".join([f"*{heading}*", *(list(map(_line, rows)) or ["None."])])
        for heading, rows in wording.lists(figures).items()
    ]
    return Message(
        f"{title}. New cases: {figures.total('cases'):,}.",
        [
            blocks.header(title),
            blocks.fields(headlines),
            *map(blocks.section, lists),
            blocks.context(f"For charts and tickets: `tellonce report --week {first_day}`"),
        ],
    )


def _line(row: wording.Row) -> str:
    return f"• {snippet(row.name, 120)}: {row.count:,} {row.note}"
