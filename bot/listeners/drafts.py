"""Approve, Reject and Edit, for a reply that waits in draft mode."""

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.desk import at_the_desk
from bot.listeners.interaction import Interaction, on_click, on_submit
from bot.posts.drafts import load_draft
from bot.views.drafts import Action, edit_dialog
from graph.desk import drafts
from graph.desk.access import RefusedError
from kb.db import Connection
from kb.replies import Reply


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, Action.APPROVE, at_the_desk(_approve))
    on_click(app, bot, Action.REJECT, at_the_desk(_reject))
    on_click(app, bot, Action.EDIT, at_the_desk(_ask_wording))
    on_submit(app, bot, Action.EDIT, at_the_desk(_save_wording))


async def _claim(conn: Connection, interaction: Interaction) -> Reply:
    reply_id, version = interaction.value
    return await drafts.claim(conn, interaction.bot.office, reply_id, version, interaction.user)


async def _approve(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        draft = await _claim(conn, click)
        # Delivery would drop it in either case, and it would then count as said.
        if draft.message_deleted:
            raise RefusedError("Their message was deleted, so this cannot be sent.")
        if draft.hushed:
            raise RefusedError(
                "The bot is keeping quiet there: the channel is paused, or staff have the thread. "
                "Change that first, or reject this."
            )
        await drafts.approve(conn, click.bot.office, draft, click.user)


async def _reject(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        await drafts.reject(conn, click.bot.office, await _claim(conn, click), click.user)


async def _ask_wording(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        draft = await load_draft(conn, click.bot, (await _claim(conn, click)).id)
    assert draft
    await click.open(edit_dialog(draft))


async def _save_wording(form: Interaction) -> None:
    async with form.bot.db.transaction() as conn:
        await drafts.edit(conn, await _claim(conn, form), form.field("draft"))
