"""A supervisor's say over the bot's replies: approving, editing or rejecting, and retracting."""

from graph.desk import notices
from graph.desk.access import RefusedError, require_supervisor
from graph.desk.office import Office
from graph.desk.tickets import open_ticket
from graph.forgetting import forget_entry
from kb import articles, cases, channels, dossiers, entries, fixes, jobs, outbox, replies, tickets
from kb.db import Connection
from kb.replies import Reply


async def claim(conn: Connection, office: Office, reply_id: int, version: int, by: str) -> Reply:
    """The draft, locked, if this person may still decide this version of it."""
    draft = await _lock(conn, office, reply_id, by)
    if draft.status != "draft":
        raise RefusedError("This has already been decided, so nothing has changed.")
    if draft.version != version:
        raise RefusedError("The draft has been edited since. Nothing has changed: read it again.")
    return draft


async def approve(conn: Connection, office: Office, draft: Reply, by: str) -> None:
    """It sends the reply, and neither opens nor escalates anything."""
    await replies.release(conn, draft, by)
    if draft.fix_id:
        await _give_fix(conn, office, draft, draft.fix_id)
    if ticket := await tickets.latest(conn, draft.case_id or 0):
        await tickets.log_event(conn, ticket.id, by, "draft_approved", office.now())
        if draft.handler:  # it may have changed hands while the draft waited
            await replies.set_handler(conn, draft.id, ticket.assignee)
    await _refresh(conn, draft)


async def edit(conn: Connection, draft: Reply, text: str | None) -> None:
    if not text:
        raise RefusedError("Write the reply, or cancel and press Reject.", "draft")
    if text != draft.text:
        await replies.edit(conn, draft, text)
        await _refresh(conn, draft)


async def reject(conn: Connection, office: Office, draft: Reply, by: str) -> None:
    await replies.discard(conn, draft, by)
    await _unsay(conn, draft)
    await _leave_to_a_person(conn, office, draft, by, "draft_rejected")
    await _refresh(conn, draft)


async def retract(conn: Connection, office: Office, reply_id: int, by: str) -> None:
    """Deletes a reply from Slack, or stops one that is on its way."""
    reply = await _lock(conn, office, reply_id, by)
    if not await replies.retract(conn, reply.id, by):
        raise RefusedError("This reply has been retracted already.")
    await _unsay(conn, reply)
    await _leave_to_a_person(conn, office, reply, by, "retracted")
    await _refresh(conn, reply)


async def drop_for_case(conn: Connection, case_id: int) -> None:
    await _drop(conn, await replies.waiting_in_case(conn, case_id))


async def drop_holding_lines(conn: Connection, case_id: int) -> None:
    waiting = await replies.waiting_in_case(conn, case_id)
    await _drop(conn, [draft for draft in waiting if draft.kind == "holding"])


async def drop_answers_to(conn: Connection, user_id: str, channel: str, ts: str) -> None:
    await _drop(conn, await replies.waiting_to_answer(conn, user_id, channel, ts))


async def _drop(conn: Connection, drafts: list[Reply]) -> None:
    for draft in drafts:
        if await replies.discard(conn, draft, None):
            await _unsay(conn, draft)
            await _refresh(conn, draft)


async def _lock(conn: Connection, office: Office, reply_id: int, by: str) -> Reply:
    require_supervisor(office.team(), by)
    if (seen := await replies.get(conn, reply_id)) and seen.case_id:
        await cases.lock(conn, seen.case_id)
    if reply := await replies.lock(conn, reply_id):
        return reply
    raise RefusedError("This reply is no longer on record.")


async def _give_fix(conn: Connection, office: Office, draft: Reply, fix_id: int) -> None:
    """Only now has the customer been given it, so only now does it become a memory."""
    fix, now = await fixes.mark_offered(conn, fix_id, office.now()), office.now()
    case, article = await cases.lock(conn, fix.case_id), await articles.get(conn, fix.article_id)
    assert case
    await entries.add(
        conn,
        case.id,
        "tried",
        article.title if article else fix.article_id,
        now,
        channel=draft.channel,
        thread_ts=draft.thread_ts,
        said_in_public=bool(await channels.public_among(conn, filter(None, [draft.channel]))),
    )
    await cases.update(conn, case.id, updated_at=now)
    await jobs.queue_memory_sync(conn, filter(None, [case.customer_id]))


async def _unsay(conn: Connection, reply: Reply) -> None:
    """Takes off the record what only this reply told: a fix that is untried, or an outcome."""
    dossier = await dossiers.get(conn, reply.case_id) if reply.case_id else None
    if dossier is None:
        return
    untried = reply.fix_id is not None and await fixes.withdraw(conn, reply.fix_id)
    for entry in dossier.entries:
        is_its_outcome = reply.kind == "closed" and entry.id in reply.quotes
        if is_its_outcome or (untried and entry.kind == "tried"):
            await forget_entry(conn, dossier, entry)


async def _leave_to_a_person(
    conn: Connection, office: Office, reply: Reply, by: str, what: str
) -> None:
    """The customer is left without an answer, so an open case gets a ticket if it has none."""
    case = await cases.lock(conn, reply.case_id) if reply.case_id else None
    if case is None:
        return
    ticket = await tickets.latest(conn, case.id)
    if case.status in ("asking", "advised"):
        why = "A supervisor stopped the bot's reply, so the customer is waiting for a person."
        ticket = await open_ticket(
            conn, office, case.id, case.category, case.priority, {"why": why}, owner=by
        )
    elif ticket and ticket.assignee != by:
        owner = notices.owners_addresses(office.team(), ticket.assignee)
        await notices.tell(conn, owner, case.id, what, str(reply.id))
    if ticket:
        await tickets.log_event(conn, ticket.id, by, what, office.now())


async def _refresh(conn: Connection, reply: Reply) -> None:
    await outbox.refresh(conn, "draft_card", reply.id)
    await outbox.refresh(conn, "reply", reply.id)
    if reply.case_id:
        await outbox.refresh_cards(conn, reply.case_id)
