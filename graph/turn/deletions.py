"""A deleted message: its words leave the record, and staff are told."""

from graph.desk import notices, replying
from graph.desk.events import ReviewEnded, WordsWithdrawn
from graph.desk.lifecycle import Lifecycle
from graph.memory import withdrawal
from graph.services import Services
from graph.state import SupersededError
from kb.cases import cases, shared_devices
from kb.cases.entries import Entry
from kb.messaging import inbox, replies
from kb.messaging.inbox import Item
from kb.messaging.replies import Reply


async def drop_deleted(services: Services, item: Item) -> None:
    async with services.db.transaction() as conn:
        if not await inbox.settle(conn, [(item.id, item.revision)], "deleted"):
            raise SupersededError
        case_ids = await cases.of_message(conn, item.channel, item.thread_ts or item.ts, item.ts)
        lives = {
            case_id: await Lifecycle.of_case(conn, services.office, case_id)
            for case_id in case_ids or filter(None, [item.case_id])
        }
        for life in lives.values():
            await _drop_from_joined_ticket(life, item)
            await _drop_from_case(life, item)
        if item.action is None:
            to = notices.supervisors_addresses(services.office.team())
            await notices.tell(conn, to, None, "deleted_unread", item.id)
        for draft in await replies.waiting_to_answer(conn, item.user_id, item.channel, item.ts):
            if await replies.discard(conn, draft, None) and draft.case_id in lives:
                await replying.unsay(lives[draft.case_id], draft)


async def _drop_from_joined_ticket(life: Lifecycle, item: Item) -> None:
    """The message may have begun a review of a colleague's ticket."""
    joined = life.case.joined_ticket
    for theirs in await shared_devices.holders_of(life.conn, [joined]) if joined else []:
        holder = await Lifecycle.of_case(life.conn, life.office, theirs.case.id)
        draft = await replies.get(life.conn, holder.review.draft_id) if holder.review else None
        if draft and draft.answers_ts == item.ts:
            await _hold_on_or_cancel(holder, draft, [])


async def _drop_from_case(life: Lifecycle, item: Item) -> None:
    removed = life.dossier.said_in(item.channel, item.ts)
    await withdrawal.forget(life.conn, life.dossier, removed)
    draft = await replies.get(life.conn, life.review.draft_id) if life.review else None
    if draft and draft.answers_ts == item.ts:
        await _hold_on_or_cancel(life, draft, removed)
    # An open ticket stays open: whether a deleted complaint still matters is for a person to say.
    await life.apply(WordsWithdrawn(life.dossier.story, removed))
    await notices.tell_owner(life, "deleted", item.id)


async def _hold_on_or_cancel(life: Lifecycle, draft: Reply, removed: list[Entry]) -> None:
    """A review stands while any message that joined it does, and its draft then answers that."""
    held = [e for e in life.dossier.entries if e.held and e.at >= draft.at and e not in removed]
    if held:
        await replies.readdress(life.conn, draft.id, held[0])
    else:
        await life.apply(ReviewEnded("cancelled"))
