"""Documents that a supervisor sends to the bot, as against the evidence of their own fault."""

from bot.context import Bot
from bot.slack import files
from bot.slack.inbound import Json
from graph.language.cues import states_fault
from kb.db import Connection
from kb.knowledge import uploads
from kb.messaging import outbox
from kb.messaging.inbox import Arrival
from kb.messaging.outbox import Address, Kind
from kb.text import storable


def brings_documents(bot: Bot, message: Json, arrival: Arrival) -> bool:
    sent = message.get("files") or []
    return (
        bool(sent)
        and all(map(files.is_document, sent))
        and (arrival.audience, arrival.thread_ts) == ("dm", None)
        and bot.team.is_supervisor(arrival.user_id)
        and not states_fault(message.get("text") or "")
    )


async def offer_to_add(conn: Connection, message: Json, arrival: Arrival) -> None:
    async with conn.transaction():
        for file in message["files"]:
            if added := await uploads.add(conn, storable(file["id"]), storable(file["name"])):
                await outbox.add(conn, Kind.UPLOAD, added, Address(arrival.channel, arrival.ts))
