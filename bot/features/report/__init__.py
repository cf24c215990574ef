"""The weekly post, from Monday morning on. It names no customer, but quotes their questions."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from bot.context import Bot
from bot.features.gaps import gap_rows
from bot.features.report import wording
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Message, Rendered
from bot.slack.markup import snippet
from graph.desk import notices
from kb.messaging import outbox
from kb.messaging.outbox import Kind, Post
from kb.reports import figures
from kb.reports.figures import Figures, Week

_MORNING = timedelta(hours=9)
_SETTLING_IN = timedelta(days=7)


def register(app: Registry) -> None:
    app.every(60, partial(_post_if_due, app.bot))
    app.posts[Kind.WEEK] = _week


async def _week(bot: Bot, post: Post) -> Rendered:
    shown = Week(date.fromisoformat(post.args["first_day"]), bot.office.hours.zone)
    async with bot.db.connection() as conn:
        found = await figures.of_week(conn, shown, bot.now())
    # Only the words that it records, since it would not follow the withdrawal of any others.
    quoted = [gap for gap in found.unanswered_questions if gap.entry_id in post.quotes]
    return weekly_post(replace(found, unanswered_questions=quoted))


async def _post_if_due(bot: Bot) -> None:
    now, hours = bot.now(), bot.office.hours
    week = Week.around(now.astimezone(hours.zone).date(), hours.zone).previous
    if now < max(hours.next_open(week.end + _MORNING), bot.first_started_at + _SETTLING_IN):
        return
    first_day = week.first_day.isoformat()
    async with bot.db.transaction() as conn:
        if await figures.claim_post(conn, week):
            to, args = notices.supervisors_addresses(bot.team), {"first_day": first_day}
            quotes = [gap.entry_id for gap in await figures.gaps_of(conn, week)]
            await outbox.add(
                conn, Kind.WEEK, None, *to, occasion=first_day, args=args, quotes=quotes
            )


def weekly_post(figures: Figures) -> Message:
    title, first_day = wording.title(figures.week), figures.week.first_day
    headlines = {each.name: f"{each.value} · {each.note}" for each in wording.headlines(figures)}
    lists = [
        "\n".join([f"*{heading}*", *(list(map(_line, rows)) or ["None."])])
        for heading, rows in wording.lists(figures).items()
        if heading != wording.GAPS
    ]
    gaps = gap_rows(figures.unanswered_questions)
    return Message(
        f"{title}. New cases: {figures.total('cases'):,}.",
        [
            blocks.header(title),
            *blocks.field_sections(headlines),
            *map(blocks.section, lists),
            *([blocks.section(f"*{wording.GAPS}*"), *gaps] if gaps else []),
            blocks.context(f"For charts and tickets: `tellonce report --week {first_day}`"),
        ],
    )


def _line(row: wording.Row) -> str:
    return f"• {snippet(row.name, 120)}: {row.note}"
