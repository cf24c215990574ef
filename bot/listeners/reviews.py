"""Approve, Reject, and the Details dialog in which a supervisor reads and edits the draft."""

from functools import partial
from typing import Literal

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.desk import at_the_desk
from bot.listeners.interaction import Interaction, on_click, on_submit
from bot.posts.reviews import load_review
from bot.views import reviews as views
from bot.views.reviews import Action
from graph.desk import reviews as desk

_REFUSALS: dict[desk.Refusal, str] = {
    "not_supervisor": "Only a supervisor can do that. Nothing has changed.",
    "gone": "This review no longer exists. Nothing has changed.",
    "decided": "This has already been decided, so nothing has changed.",
    "old_draft": "The draft has been edited since. Nothing has changed: read it again first.",
}


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, Action.APPROVE, at_the_desk(partial(_decide, verdict="approved")))
    on_click(app, bot, Action.REJECT, at_the_desk(partial(_decide, verdict="rejected")))
    on_click(app, bot, Action.DETAILS, _show_details)
    on_submit(app, bot, Action.DETAILS, at_the_desk(_save_draft))


async def _decide(click: Interaction, verdict: Literal["approved", "rejected"]) -> None:
    review_id, version = click.value
    async with click.bot.db.transaction() as conn:
        refusal = await desk.decide(conn, click.bot.office, review_id, version, verdict, click.user)
    if refusal:
        await click.whisper(_REFUSALS[refusal])


async def _show_details(click: Interaction) -> None:
    if not click.bot.team.is_supervisor(click.user):
        await click.whisper(_REFUSALS["not_supervisor"])
    elif (under_review := await load_review(click.bot, click.value[0])) is None:
        await click.whisper(_REFUSALS["gone"])
    else:
        await click.open(views.details_dialog(under_review))


async def _save_draft(form: Interaction) -> None:
    review_id, version = form.value
    if not (text := form.field("draft")):
        await form.reject(draft="Write the reply, or close this and press Reject.")
        return
    async with form.bot.db.transaction() as conn:
        refusal = await desk.edit_draft(conn, form.bot.office, review_id, version, text, form.user)
    if refusal:
        await form.reject(draft=_REFUSALS[refusal])
