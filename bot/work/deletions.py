"""A deleted message: its words leave the record, and staff are told."""

from bot.context import Bot
from graph.desk import drafts, notices, reviews
from graph.forgetting import forget_entry
from graph.state import SupersededError
from kb import cases, dossiers, entries, inbox, replies
from kb.db import Connection
from kb.dossiers import Dossier
from kb.inbox import Item


async def drop_deleted(bot: Bot, item: Item) -> None:
    async with bot.db.transaction() as conn:
        if not await inbox.settle(conn, [[item.id, item.revision]], "deleted"):
            raise SupersededError
        if item.case_id and await cases.lock(conn, item.case_id):
            dossier = await dossiers.get(conn, item.case_id)
            assert dossier
            await _drop_from_case(conn, bot, dossier, item)
        elif item.action is None:
            to = notices.supervisors_addresses(bot.team)
            await notices.tell(conn, to, None, "deleted_unread", str(item.id), inbox=item.id)
        await drafts.drop_answers_to(conn, item.user_id, item.channel, item.ts)


async def _drop_from_case(conn: Connection, bot: Bot, dossier: Dossier, item: Item) -> None:
    case, ticket, review = dossier.case, dossier.ticket, dossier.pending_review
    removed = await entries.of_message(conn, case.id, item.channel, item.ts)
    for entry in removed:
        await forget_entry(conn, dossier, entry)
    draft = await replies.get(conn, review.draft_id) if review else None
    if draft and draft.answers_ts == item.ts:
        await reviews.cancel(conn, bot.office, case.id)
    nothing_left = all(entry in removed for entry in dossier.story if entry.kind == "reported")
    if nothing_left and case.status in ("asking", "advised"):
        await cases.update(conn, case.id, status="closed", outcome="withdrawn")
    # An open ticket stays open: whether a deleted complaint still matters is for a person to say.
    to = notices.owners_addresses(bot.team, ticket.assignee if ticket else None)
    await notices.tell(conn, to, case.id, "deleted", str(item.id))
