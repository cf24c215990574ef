"""Reminders to staff, and the nudge to a quiet customer. None is posted once it is needless."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial

from bot.context import Bot
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Message, Rendered, Unsaid
from bot.slack.markup import addressed, link, mention, snippet, when
from graph.desk.reminders import quiet_cases, tickets
from graph.desk.reminders.timetable import What
from kb.cases import dossiers
from kb.cases.dossiers import Dossier
from kb.db import Connection
from kb.messaging import outbox
from kb.messaging.outbox import Kind, Post

_REMINDERS: dict[What, str] = {
    "hazard": "*Nobody has taken the safety hazard on {ticket}*, reported {when}. "
    "These alerts stop once someone decides its review, takes it or replies in its thread.",
    "review": "The review of *{ticket}* has been waiting for a decision since {when}.",
    "due_soon": "*{ticket}* needs a response by {when}.",
    "overdue": "*{ticket}* is overdue: a response was due by {when}. It is with {owner}.",
    "owner_absent": "*{ticket}* is with {owner}, who is away or has left the team. "
    "It may need a new owner.",
}


def register(app: Registry) -> None:
    bot = app.bot
    app.every(15, partial(tickets.chase, bot.db, bot.office))
    app.every(15, partial(quiet_cases.follow_up, bot.db, bot.office))
    app.posts[Kind.REMINDER] = _reminder


async def _reminder(bot: Bot, post: Post) -> Rendered:
    what = post.args["what"]
    async with bot.db.connection() as conn:
        dossier = await dossiers.get(conn, post.case_id or 0)
        ticket = dossier.ticket_with(post.ref) if dossier else None
        if dossier is None or ticket is None:
            return Unsaid.BLANK
        links = await _ways_to_act(conn, bot, post, dossier)
    needless = ticket.status != "open" or (what == "review" and not dossier.pending_review)
    if needless and post.ts is None:
        return Unsaid.BLANK
    moment = datetime.fromisoformat(post.args["moment"])
    calling = () if post.recipient else bot.team.supervisors
    return reminder(what, ticket.reference, post.args["owner"], moment, links, calling)


async def _ways_to_act(conn: Connection, bot: Bot, post: Post, dossier: Dossier) -> dict[str, str]:
    if post.args["review"] and post.args["what"] in ("review", "hazard"):
        label, kind, ref = "Open the review", Kind.REVIEW_CARD, post.args["review"]
    else:
        label, kind, ref = "Open the ticket", Kind.TICKET_CARD, post.ref
    card = await outbox.place_of(conn, kind, ref, post.recipient, bot.team.channel)
    links = {label: bot.identity.link(*card)} if card else {}
    if thread := bot.identity.link_for_staff(dossier.case.channel, dossier.case.thread_ts):
        links["Open the thread"] = thread
    return links


def reminder(
    what: What,
    reference: str,
    owner: str | None,
    moment: datetime,
    links: Mapping[str, str],
    calling: Sequence[str],
) -> Message:
    """`calling` are those to notify, where it is not a DM."""
    news = _REMINDERS[what].format(
        ticket=snippet(reference, 60),
        owner=mention(owner) if owner else "nobody",
        when=when(moment),
    )
    text = addressed(calling, news)
    ways = " · ".join(link(url, label) for label, url in links.items())
    return blocks.message(text, *([blocks.context(ways)] if ways else []))
