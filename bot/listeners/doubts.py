"""The button under a message that is listed for staff."""

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.interaction import Interaction, on_click
from bot.views.reminders import Action
from graph.reminders import doubts
from kb import listings


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, Action.TAKE_UP, _take_up)


async def _take_up(click: Interaction) -> None:
    bot = click.bot
    if not bot.team.is_staff(click.user):
        await click.whisper("Only staff can do that. Nothing has changed.")
        return
    async with bot.db.transaction() as conn:
        doubt = await listings.get(conn, click.value)
        if doubt and not doubt.deleted:
            mode = await bot.directory.mode(conn, doubt.channel)
            if await doubts.take_up(conn, bot.office, doubt, click.user, mode):
                return
    await click.whisper("This message is no longer listed. Nothing has changed.")
