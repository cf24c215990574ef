"""A supervisor's say over the bot's replies: approving, editing or rejecting, and retracting."""

from dataclasses import dataclass
from typing import Literal, Self

from graph.desk import followers, go_aheads, notices, replying
from graph.desk.access import RefusedError, require_supervisor
from graph.desk.events import FixGiven, Logged, Reopened
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.desk.tickets import assign, open_ticket
from kb.cases import fixes
from kb.db import Connection
from kb.knowledge import sources
from kb.messaging import channels, replies
from kb.messaging.replies import Reply


def require_undecided(draft: Reply, version: int) -> None:
    if draft.dropped_as == "changed":
        raise RefusedError("Nothing was sent: the ticket has changed, and there is a new draft.")
    if draft.status != "draft":
        raise RefusedError("This has already been decided, so nothing has changed.")
    if draft.version != version:
        raise RefusedError("The draft has been edited since. Nothing has changed: read it again.")


async def edit(conn: Connection, draft: Reply, text: str | None) -> bool:
    """False if the words are the same."""
    if not text:
        raise RefusedError("Write the reply, or cancel and press Reject.", "draft")
    if text != draft.whole:
        await replies.edit(conn, draft, text)
    return text != draft.whole


@dataclass(frozen=True)
class Vetting:
    """One reply, locked, in the hands of one supervisor."""

    conn: Connection
    reply: Reply
    by: str
    life: Lifecycle | None  # a greeting has no case

    @classmethod
    async def begin(cls, conn: Connection, office: Office, reply_id: int, by: str) -> Self:
        require_supervisor(office.team(), by)
        seen = await replies.get(conn, reply_id)
        life = (
            await Lifecycle.of_case(conn, office, seen.case_id, by)
            if seen and seen.case_id
            else None
        )
        if (reply := await replies.lock(conn, reply_id)) is None:
            raise GoneError
        return cls(conn, reply, by, life)

    async def approve(self) -> None:
        """It sends the reply, and neither opens nor escalates anything."""
        draft, life = self.reply, self.life
        # Delivery would drop it in either case, and it would then count as said.
        if draft.message_deleted:
            raise RefusedError("Their message was deleted, so this cannot be sent.")
        if draft.hushed:
            raise RefusedError(
                "The bot is keeping quiet there: the channel is paused, or staff have the thread. "
                "Change that first, or reject this."
            )
        fix = await fixes.get(self.conn, draft.fix_id or 0)
        found = await sources.get_many(self.conn, [fix.article_id]) if fix else []
        channel = await channels.get(self.conn, draft.channel or "")
        if any(each.internal for each in found) and channel and channel.audience == "shared":
            raise RefusedError("It quotes an internal document, and the channel is now shared.")
        await replies.release(self.conn, draft, self.by)
        if life is None:
            return
        if draft.kind in ("fix", "answer") and fix:
            # Only now has the customer been given it, so only now does it become a memory.
            life.fix = fix
            reworded = draft.passage is None  # an edit takes the passage's place
            await life.apply(FixGiven(fix.article_id, reworded))
            title = found[0].name if found else fix.article_id
            sent = draft.text if reworded else title
            await replying.remember(life, "tried", sent, (draft.channel, draft.thread_ts))
        await life.apply(Logged("draft_approved"))

    async def reject(self) -> None:
        await replies.discard(self.conn, self.reply, self.by)
        await self._leave_to_a_person("draft_rejected")

    async def retract(self) -> None:
        """Deletes a reply from Slack, or stops one that is on its way."""
        if not await replies.retract(self.conn, self.reply.id, self.by):
            raise RefusedError("This reply has been retracted already.")
        await self._leave_to_a_person("retracted")

    async def _leave_to_a_person(self, what: Literal["draft_rejected", "retracted"]) -> None:
        """The customer is left without an answer, so the case must have an open ticket."""
        if (life := self.life) is None:
            return
        await replying.unsay(life, self.reply)
        if life.go_ahead and life.go_ahead.id == self.reply.go_ahead_id:
            await go_aheads.withdraw(life, life.go_ahead.id)
        if life.case.status == "closed" and life.ticket and not life.ticket.import_key:
            await life.apply(Reopened(life.ticket))
            await assign(life, self.by)
            await followers.reopened(life)
        elif life.open_ticket is None:
            why = "A supervisor stopped the bot's reply, so the customer is waiting for a person."
            await open_ticket(life, life.case.priority, {"why": why}, owner=self.by)
        elif life.ticket and life.ticket.assignee != self.by:
            await notices.tell_owner(life, what, self.reply.id)
        await life.apply(Logged(what))
