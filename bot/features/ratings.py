"""The rating under a closing message, and what the supervisors get for a bad one."""

from enum import StrEnum
from functools import partial

from bot.context import Bot
from bot.features.tickets import case_file
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block, Message, Rendered, Unsaid
from bot.slack.markup import addressed, link, mention, quote, snippet
from graph.desk.access import require_staff
from graph.desk.ratings import rate, reopen
from graph.language.catalogue import phrase
from kb.cases import dossiers, ratings
from kb.cases.dossiers import Dossier
from kb.cases.ratings import Rating, Verdict
from kb.db import Connection
from kb.messaging.outbox import Kind, Post
from kb.messaging.replies import Reply


class Action(StrEnum):
    GOOD = "rating_good"
    BAD = "rating_bad"
    REOPEN = "rating_reopen"


def register(app: Registry) -> None:
    app.click(Action.GOOD, partial(_rate, verdict="good"))
    app.click(Action.BAD, partial(_rate, verdict="bad"))
    app.click(Action.REOPEN, _reopen, require_staff)
    app.posts[Kind.BAD_RATING] = _bad_rating


async def below(conn: Connection, reply: Reply) -> list[Block]:
    """What follows the words of a closing message."""
    rating = await ratings.get(conn, reply.rating_id) if reply.rating_id else None
    if rating is None:
        return []
    if rating.verdict:
        return [blocks.context(phrase("rating-thanks", verdict=rating.verdict))]
    buttons = blocks.actions(
        blocks.button(phrase("button-good"), Action.GOOD, rating.id),
        blocks.button(phrase("button-bad"), Action.BAD, rating.id),
    )
    return [blocks.context(phrase("rating-ask")), buttons]


async def _rate(click: Interaction, verdict: Verdict) -> None:
    async with click.bot.db.transaction() as conn:
        await rate(conn, click.bot.office, click.value, verdict, click.user)


async def _reopen(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        await reopen(conn, click.bot.office, click.value, click.user)


async def _bad_rating(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        rating = await ratings.get(conn, post.ref or 0)
        dossier = await dossiers.get(conn, rating.case_id) if rating else None
    if rating is None or dossier is None:
        return Unsaid.BLANK
    calling = () if post.recipient else bot.team.supervisors
    headline = addressed(calling, _headline(rating, dossier))
    thread = bot.identity.link_for_staff(dossier.case.channel, dossier.case.thread_ts)
    return Message(
        headline,
        [
            blocks.section("\n".join([headline, *_story(rating, dossier)])),
            *([blocks.context(link(thread, "Open the thread"))] if thread else []),
            _next_step(rating, dossier),
        ],
    )


def _headline(rating: Rating, dossier: Dossier) -> str:
    ticket = dossier.ticket_with(rating.ticket_id)
    what = snippet(ticket.reference, 60) if ticket else "the bot's answer"
    owner = f" It was with {mention(ticket.assignee)}." if ticket and ticket.assignee else ""
    return f"{case_file.customer(dossier)} rated {what} as *not good*.{owner}"


def _story(rating: Rating, dossier: Dossier) -> list[str]:
    """The problem, and the closing words or the fix that were rated."""
    rated = ("outcome", rating.ticket_id)
    told = [
        entry
        for entry in dossier.story
        if ((entry.kind, entry.ticket_id) == rated if rating.ticket_id else entry.kind == "tried")
    ]
    given = [f"They were given:\n{quote(entry.text, 600)}" for entry in told[-1:]]
    return [f"> {case_file.summary(dossier)}", *given]


def _next_step(rating: Rating, dossier: Dossier) -> Block:
    ticket = dossier.ticket
    if ticket and ticket.status == "open":
        return blocks.context(f"It is open, as {snippet(ticket.reference, 60)}.")
    label = "Reopen" if ticket else "Open a ticket"
    return blocks.actions(blocks.button(label, Action.REOPEN, rating.id))
