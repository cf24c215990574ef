"""A draft's card."""

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views.drafts import Draft, draft_card
from kb import dossiers, replies
from kb.db import Connection
from kb.outbox import Post


async def card(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        draft = await load_draft(conn, bot, post.ref or 0)
    return draft_card(draft, bot.team.supervisors) if draft else Unsaid.BLANK


async def load_draft(conn: Connection, bot: Bot, reply_id: int) -> Draft | None:
    reply = await replies.get(conn, reply_id)
    if reply is None:
        return None
    dossier = await dossiers.get(conn, reply.case_id) if reply.case_id else None
    story = dossier.story if dossier else []
    channel, ts = reply.channel, reply.answers_ts or reply.thread_ts
    return Draft(
        reply=reply,
        answers=next((e.text for e in story if ts and (e.channel, e.ts) == (channel, ts)), None),
        reference=dossier.ticket.reference if dossier and dossier.ticket else None,
        thread_url=bot.identity.link(channel, ts, reply.thread_ts) if channel and ts else None,
    )
