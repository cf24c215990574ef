"""What supervisors set in App Home: the roster, and each channel's mode."""

import re

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.desk import at_the_desk
from bot.listeners.interaction import Interaction, on_click, on_submit
from bot.views.team import Action, member_dialog
from graph.desk.access import RefusedError, require_supervisor
from kb import categories, channels, roster


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, Action.EDIT_MEMBER, at_the_desk(_ask_about_member))
    on_submit(app, bot, Action.EDIT_MEMBER, at_the_desk(_save_member))
    on_click(app, bot, Action.REMOVE_MEMBER, at_the_desk(_remove_member))
    on_click(app, bot, re.compile(f"^{Action.SET_MODE}:"), at_the_desk(_set_mode))


def _member_in_question(interaction: Interaction) -> str:
    require_supervisor(interaction.bot.team, interaction.user)
    user_id: str = interaction.value
    if not interaction.bot.team.is_staff(user_id):
        raise RefusedError("They are no longer on the team. Nothing has changed.")
    return user_id


async def _ask_about_member(click: Interaction) -> None:
    user_id = _member_in_question(click)
    async with click.bot.db.connection() as conn:
        [member] = await roster.members(conn, [user_id], [])
        names = await categories.names(conn)
    await click.open(member_dialog(member, names))


async def _save_member(form: Interaction) -> None:
    user_id, status = _member_in_question(form), form.field("status")
    async with form.bot.db.connection() as conn:
        names = await categories.names(conn)
        takes = [names[place] for place in form.field("categories")]
        await roster.save(conn, user_id, takes, senior="senior" in status, away="away" in status)


async def _remove_member(click: Interaction) -> None:
    user_id = _member_in_question(click)
    async with click.bot.db.connection() as conn:
        await roster.remove(conn, user_id)


async def _set_mode(click: Interaction) -> None:
    require_supervisor(click.bot.team, click.user)
    channel, mode = click.value
    async with click.bot.db.connection() as conn:
        await channels.set_mode(conn, channel, mode, click.user)
