"""Reminders and listed messages. Neither is posted once it has become needless."""

from datetime import datetime

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views import reminders as views
from kb import dossiers, listings, outbox
from kb.db import Connection
from kb.dossiers import Dossier
from kb.listings import Doubt
from kb.outbox import Post


async def reminder(bot: Bot, post: Post) -> Rendered:
    what = post.args["what"]
    async with bot.db.connection() as conn:
        dossier = await dossiers.get(conn, post.case_id or 0)
        ticket = next((t for t in dossier.tickets if t.id == post.ref), None) if dossier else None
        if dossier is None or ticket is None:
            return Unsaid.BLANK
        links = await _ways_to_act(conn, bot, post, dossier)
    needless = ticket.status != "open" or (what == "review" and not dossier.pending_review)
    if needless and post.ts is None:
        return Unsaid.BLANK
    moment = datetime.fromisoformat(post.args["moment"])
    calling = () if post.recipient else bot.team.supervisors
    return views.reminder(what, ticket.reference, post.args["owner"], moment, links, calling)


async def doubtful(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        doubt = await listings.get(conn, post.ref or 0)
        if doubt is None or doubt.deleted:
            return Unsaid.BLANK
        dossier = await dossiers.get(conn, doubt.case_id) if doubt.case_id else None
    url = bot.identity.link(doubt.channel, doubt.ts, doubt.thread_ts)
    if words := _words_on_show(post, doubt, dossier):
        return views.listing(post.args["why"], doubt, words, url)
    taken_up = bool(dossier.tickets if dossier and post.case_id else dossier or doubt.stated_intent)
    return views.past_listing(url, taken_up=taken_up) if post.ts else Unsaid.BLANK


async def _ways_to_act(conn: Connection, bot: Bot, post: Post, dossier: Dossier) -> dict[str, str]:
    if post.args["review"] and post.args["what"] in ("review", "hazard"):
        label, kind, ref = "Open the review", "review_card", post.args["review"]
    else:
        label, kind, ref = "Open the ticket", "ticket_card", post.ref
    card = await outbox.place_of(conn, kind, ref, post.recipient, bot.team.channel)
    links = {label: bot.identity.link(*card)} if card else {}
    if dossier.case.channel and dossier.case.thread_ts:
        links["Open the thread"] = bot.identity.link(dossier.case.channel, dossier.case.thread_ts)
    return links


def _words_on_show(post: Post, doubt: Doubt, dossier: Dossier | None) -> str | None:
    """None once the listing is over."""
    if dossier is None:
        return doubt.text if doubt.doubtful else None
    if post.case_id is None or dossier.case.status not in ("asking", "advised"):
        return None
    source = (doubt.channel, doubt.ts)
    said = [each for each in dossier.story if (each.channel, each.ts) == source]
    return said[0].text if said else None
