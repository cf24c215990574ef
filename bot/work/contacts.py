"""From inbox rows to the workflow's input: all that a turn needs to know about Slack."""

from collections.abc import Sequence
from datetime import timedelta
from typing import cast

from bot.context import Bot
from bot.work.bursts import Burst, first_burst
from graph.engines.base import Intent
from graph.engines.local.engine import LocalEngine
from graph.state import Contact, Said
from kb import checkpoints, customers, inbox, surroundings
from kb.inbox import Item


async def form_contact(
    bot: Bot, engine: LocalEngine, waiting: Sequence[Item], *, may_refold: bool
) -> Contact | None:
    """The turn for the oldest waiting message. None if its author is no customer there."""
    first = waiting[0]
    audience = await bot.directory.audience(first.channel, first.audience)
    if audience == "shared" and not first.stated_intent and await _is_ours(bot, first.user_id):
        return None
    async with bot.db.connection() as conn:
        around = await surroundings.around(conn, first)
    if around.any_history_unclaimed:
        await claim_imported_history(bot, first.user_id)
    window = timedelta(seconds=bot.settings.burst_seconds)
    flooding = around.messages_a_minute > bot.settings.flood_limit and not first.stated_intent
    burst = await first_burst(waiting, engine, window, flooding)
    lead, edited, lead_up = burst.lead, first.action not in (None, "ignore"), []
    if first.thread_ts is None and not edited and around.messages_a_minute > 1:
        async with bot.db.connection() as conn:
            lead_up = await inbox.lead_up(conn, first, window)
    if lead is not first:  # it may have a thread of its own
        async with bot.db.connection() as conn:
            around = await surroundings.around(conn, lead)
    return Contact(
        turn_id=checkpoints.new_turn_id(lead.user_id),
        user_id=lead.user_id,
        channel=lead.channel,
        audience=audience,
        messages=[_said(item) for item in [*lead_up, *burst.kept]],
        lead=_said(lead),
        revisions=[[item.id, item.revision] for item in burst.items],
        newest_seen=_newest(waiting, burst) if may_refold and not flooding else None,
        addressed=any(item.addressed for item in burst.items),
        edited=edited,
        flooding=flooding,
        stated_intent=cast(Intent | None, lead.stated_intent),
        case_id=lead.case_id,
        product=None,
        mode=around.mode or bot.directory.default_mode(lead.channel),
        taken_by=around.taken_by,
    )


def _said(item: Item) -> Said:
    return Said(
        inbox_id=item.id,
        ts=item.ts,
        thread_ts=item.thread_ts or item.ts,
        text=item.text or "",
        files=item.files,
    )


def _newest(waiting: Sequence[Item], burst: Burst) -> int | None:
    """Only a burst that nothing has followed yet can still grow."""
    return max(item.id for item in waiting) if len(burst.items) == len(waiting) else None


async def _is_ours(bot: Bot, user_id: str) -> bool:
    return bot.team.is_staff(user_id) or await bot.directory.is_colleague(user_id)


async def claim_imported_history(bot: Bot, user_id: str) -> None:
    async with bot.db.connection() as conn:
        if not await customers.any_unclaimed(conn):
            return
    if email := await bot.directory.email(user_id):
        async with bot.db.transaction() as conn:
            await customers.claim_history(conn, user_id, email)
