"""Saying something to a customer, as far as the channel's mode allows."""

from graph.desk import notices
from graph.desk.office import Team
from kb import replies
from kb.channels import Mode
from kb.db import Connection
from kb.replies import NewReply
from kb.traces import StoredTrace


async def say(
    conn: Connection, team: Team, reply: NewReply, mode: Mode, trace: StoredTrace | None = None
) -> None:
    """No mode holds back safety advice."""
    if mode == "live" or reply.kind == "safety":
        await replies.send(conn, reply, trace)
    elif mode == "draft":
        reply_id = await replies.draft(conn, reply, trace)
        await notices.show_to_supervisors(conn, team, "draft_card", reply_id, reply.case_id)
