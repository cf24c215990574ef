"""What staff say to a customer from a ticket. A person chose it, so no draft mode holds it."""

from datetime import datetime
from typing import Any, Literal, get_args

from kb import channels, replies
from kb.db import Connection
from kb.dossiers import Dossier
from kb.replies import NewReply

Kind = Literal["closed", "stage", "reopened", "update"]


async def place_to_tell(conn: Connection, dossier: Dossier) -> tuple[str | None, str | None]:
    """The case's channel and thread; or neither, for their DM, if they cannot be told there."""
    thread = (dossier.case.channel, dossier.case.thread_ts)
    channel = await channels.get(conn, dossier.case.channel or "")
    said = [entry for entry in dossier.entries if entry.kind == "reported"]
    still_there = any((entry.channel, entry.thread_ts) == thread for entry in said)
    return thread if channel and channel.mode != "paused" and still_there else (None, None)


async def tell_customer(
    conn: Connection, dossier: Dossier, kind: Kind, text: str, at: datetime, **parts: Any
) -> None:
    if dossier.user_id is None:
        return
    channel, thread_ts = await place_to_tell(conn, dossier)
    reply = NewReply(
        user_id=dossier.user_id,
        kind=kind,
        text=text,
        at=at,
        case_id=dossier.case.id,
        channel=channel,
        thread_ts=thread_ts,
        firm=True,
        **parts,
    )
    await replies.send(conn, reply)


async def fall_back_to_dm(conn: Connection, reply_id: int) -> None:
    """For a reply whose thread turned out to be gone when it came to be posted."""
    reply = await replies.lock(conn, reply_id)
    if reply and reply.kind in get_args(Kind) and reply.status == "released" and reply.channel:
        await replies.redirect_to_dm(conn, reply)
