"""The weekly post: last week's figures, from Monday morning on."""

from datetime import timedelta

from bot.context import Bot
from graph.desk import notices
from kb import figures, outbox
from kb.figures import Week

_MORNING = timedelta(hours=9)
_SETTLING_IN = timedelta(days=7)


async def post_if_due(bot: Bot) -> None:
    now, hours = bot.now(), bot.office.hours
    week = Week.around(now.astimezone(hours.zone).date(), hours.zone).previous
    if now < max(hours.next_open(week.end + _MORNING), bot.first_started_at + _SETTLING_IN):
        return
    first_day = week.first_day.isoformat()
    async with bot.db.transaction() as conn:
        if await figures.claim_post(conn, week):
            to, args = notices.supervisors_addresses(bot.team), {"first_day": first_day}
            await outbox.add(conn, "week", None, *to, occasion=first_day, args=args)
