"""The buttons on an outbreak's alert, and their dialogs."""

from collections.abc import Callable, Sequence

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.interaction import Interaction, on_click, on_submit
from bot.views import outbreaks as views
from bot.views.blocks import Block
from bot.views.outbreaks import Action
from graph.outbreaks import handling
from kb import outbreaks
from kb.outbreaks import Member, Outbreak

_REFUSALS: dict[handling.Refusal, str] = {
    "not_staff": "Only staff can do that. Nothing has changed.",
    "not_supervisor": "Only a supervisor can do that. Nothing has changed.",
    "ended": "This outbreak is over. Nothing has changed.",
    "already_sent": "An update has gone out in the meantime. Nothing more was sent.",
    "names_a_ticket": "Every affected customer reads this, so take out the ticket number.",
}
_NO_WORDS = "Write what the customers should read."


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, Action.UPDATE, _ask_for_update)
    on_submit(app, bot, Action.UPDATE, _send_update)
    on_click(app, bot, Action.EXTEND, _extend_update)
    on_click(app, bot, Action.RESOLVE, _ask_for_resolution)
    on_submit(app, bot, Action.RESOLVE, _resolve)
    on_click(app, bot, Action.DISMISS, _dismiss)


async def _ask_for_update(click: Interaction) -> None:
    if click.bot.team.is_supervisor(click.user):
        await _open(click, views.update_dialog)
    else:
        await click.whisper(_REFUSALS["not_supervisor"])


async def _ask_for_resolution(click: Interaction) -> None:
    if click.bot.team.is_staff(click.user):
        await _open(click, views.resolve_dialog)
    else:
        await click.whisper(_REFUSALS["not_staff"])


async def _open(click: Interaction, dialog: Callable[[Outbreak, Sequence[Member]], Block]) -> None:
    async with click.bot.db.connection() as conn:
        outbreak = await outbreaks.get(conn, click.value)
        members = await outbreaks.members(conn, click.value)
    if outbreak and outbreak.status == "open" and members:
        await click.open(dialog(outbreak, members))
    else:
        await click.whisper(_REFUSALS["ended"])


async def _send_update(form: Interaction) -> None:
    office, (outbreak_id, follows) = form.bot.office, form.value
    if not (words := form.field("words")):
        await form.reject(words=_NO_WORDS)
        return
    async with form.bot.db.transaction() as conn:
        refusal = await handling.approve_update(
            conn, office, outbreak_id, follows, words, form.user
        )
    if refusal:
        await form.reject(words=_REFUSALS[refusal])


async def _extend_update(click: Interaction) -> None:
    office, (outbreak_id, number) = click.bot.office, click.value
    async with click.bot.db.transaction() as conn:
        refusal = await handling.extend_update(conn, office, outbreak_id, number, click.user)
    if refusal:
        await click.whisper(_REFUSALS[refusal])


async def _resolve(form: Interaction) -> None:
    office, (outbreak_id, fields) = form.bot.office, form.value
    if not (words := form.field("words")):
        await form.reject(words=_NO_WORDS)
        return
    ticked = [ticket_id for name in fields for ticket_id in form.field(name) or []]
    async with form.bot.db.transaction() as conn:
        refusal = await handling.resolve(conn, office, outbreak_id, ticked, words, form.user)
    if refusal:
        await form.reject(words=_REFUSALS[refusal])


async def _dismiss(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        refusal = await handling.dismiss(conn, click.bot.office, click.value, click.user)
    if refusal:
        await click.whisper(_REFUSALS[refusal])
