"""The turn's one reply, put together from what each of its asks has to say."""

from collections.abc import Sequence
from dataclasses import replace

from graph.desk import replying
from graph.language.catalogue import join, phrase
from graph.language.secrets import holds_mask
from graph.state import Contact
from graph.turn.casework import Casework
from kb.messaging import outbox, replies
from kb.messaging.outbox import Address, Kind
from kb.messaging.replies import NewReply

# Safety advice must open a reply, and whatever the customer is to answer must end it.
_ASKING = ("question", "fix", "check_in", "next_steps", "answer", "answer_check")
_PLACE = {"safety": -1, **dict.fromkeys(_ASKING, 1)}
_MAY_RECUR = ("status", "receipt", "glad", "greeting", "holding")


async def answer(contact: Contact, works: Sequence[Casework]) -> None:
    first = works[0]
    reply = _with_warning(contact, first, _as_one([work.said for work in works if work.said]))
    if reply:
        reply = await _varied(first, reply)
        trace = next((work.trace for work in works if work.said), first.trace)
        await replying.say(first.conn, first.office, reply, contact.mode, trace)
    elif contact.mode == "live" and any(work.ask["plan"].reacts for work in works):
        message = Address(contact.channel, contact.lead.ts)
        await outbox.add(first.conn, Kind.REACTION, None, message, occasion=contact.lead.ts)


def _as_one(parts: list[NewReply]) -> NewReply | None:
    if len(parts) < 2:
        return next(iter(parts), None)
    parts.sort(key=lambda part: _PLACE.get(part.kind, 0))
    main = parts[0] if parts[0].firm or parts[-1].kind not in _PLACE else parts[-1]
    owners, quotes = {part.handler for part in parts}, [e for part in parts for e in part.quotes]
    return replace(
        main,
        text="\n\n".join(part.text for part in parts if part.text),
        bare_text="\n\n".join(part.bare_text or part.text for part in parts) if quotes else None,
        quotes=quotes,
        passage=parts[-1].passage,
        tailored=parts[-1].tailored,
        owners=next((part.owners for part in parts if part.owners), None),
        handler=main.handler if len(owners) == 1 else None,
        afterword=next((part.afterword for part in reversed(parts) if part.afterword), None),
        firm=any(part.firm for part in parts),
    )


def _with_warning(contact: Contact, work: Casework, reply: NewReply | None) -> NewReply | None:
    """A pasted secret is worth a word even where nothing else is."""
    is_needless = contact.edited or contact.job or (contact.taken_by and not reply)
    if is_needless or not holds_mask(contact.text):
        return reply
    reply = reply or work.reply("receipt", None)
    if reply.passage:
        return _around(reply, before=phrase("secret-advice"))
    return _around(reply, after=f"\n\n{phrase('secret-advice')}")


async def _varied(work: Casework, reply: NewReply) -> NewReply:
    """Never the same line twice running."""
    if reply.kind not in _MAY_RECUR or reply.channel is None:
        return reply
    thread_ts = reply.thread_ts if work.ask["contact"].in_thread else None
    last = await replies.latest(work.conn, reply.user_id, reply.channel, thread_ts)
    is_nearby = last and (thread_ts or work.ask["contact"].audience == "dm")
    if last and is_nearby and last.text == reply.text:
        return _around(reply, before=phrase("again", kind=reply.kind))
    return reply


def _around(reply: NewReply, before: str = "", after: str = "") -> NewReply:
    def worded(text: str) -> str:
        return (join(before, text) + after).strip()

    return replace(
        reply, text=worded(reply.text), bare_text=reply.bare_text and worded(reply.bare_text)
    )
