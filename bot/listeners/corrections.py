"""Correcting and erasing from a history, and a supervisor's say in it."""

from functools import partial
from uuid import UUID

from slack_bolt.async_app import AsyncApp, AsyncRespond

from bot.context import Bot
from bot.listeners.history import answer, show
from bot.listeners.interaction import Handler, Interaction, on_click, on_submit
from bot.views import corrections as views
from bot.views import history
from bot.views.corrections import Action
from graph import corrections
from graph.desk.access import RefusedError, require_supervisor
from graph.erasure import Receipt
from graph.history import Query
from graph.memory_sync import sync_now
from kb import purges

_DONE = "Done. Thank you for putting it right."
_ASKED = "I've asked a supervisor, and I'll send you their answer in a direct message."


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, history.Action.CHANGE, _refusing(_ask_about_change))
    on_submit(app, bot, Action.CHANGE, _refusing(_change))
    on_click(app, bot, history.Action.ERASE, _refusing(_ask_about_erasure))
    on_submit(app, bot, Action.ERASE, _refusing(_erase))
    on_click(app, bot, Action.APPROVE, _refusing(partial(_decide, verdict="approved")))
    on_click(app, bot, Action.REJECT, _refusing(partial(_decide, verdict="rejected")))


def _refusing(handler: Handler) -> Handler:
    async def handle(interaction: Interaction) -> None:
        try:
            await handler(interaction)
        except RefusedError as refusal:
            await interaction.whisper(str(refusal))

    return handle


async def _ask_about_change(click: Interaction) -> None:
    change, entry_id, page = click.value
    async with click.bot.db.connection() as conn:
        target = await corrections.find_target(conn, click.bot.team, UUID(entry_id), click.user)
    value = [change, entry_id, target.dossier.user_id, page, _passing_page(click)]
    await click.open(views.change_dialog(target, change, click.user, value))


async def _change(form: Interaction) -> None:
    bot, text = form.bot, form.field("text")
    change, entry_id, owner, page, page_url = form.value
    if change == "correct" and not text:
        await form.reject(text="Write what it should say, or cancel and choose Forget this.")
        return
    async with bot.db.transaction() as conn:
        done = await corrections.change_entry(
            conn, bot.office, UUID(entry_id), change, text, form.user
        )
    if done and page_url:
        respond, query = AsyncRespond(response_url=page_url), Query(owner, page=page)
        bot.background.start(show(bot, respond, form.user, query, in_place=True))
    await form.whisper(_DONE if done else _ASKED)


async def _ask_about_erasure(click: Interaction) -> None:
    if click.user != click.value:
        require_supervisor(click.bot.team, click.user)
    value = [click.value, click.body["response_url"], _passing_page(click) is not None]
    await click.open(views.erase_dialog(click.value, click.user, value))


async def _erase(form: Interaction) -> None:
    bot, (user_id, response_url, in_place) = form.bot, form.value
    erase = partial(corrections.erase, office=bot.office, user_id=user_id, by=form.user)
    receipt = await purges.exclusively(bot.db, erase)
    respond = AsyncRespond(response_url=response_url)
    bot.background.start(_hand_over(bot, respond, receipt, in_place=in_place))
    await form.whisper(views.erasure_begun(receipt))


async def _decide(click: Interaction, verdict: corrections.Verdict) -> None:
    bot = click.bot
    decide = partial(
        corrections.decide,
        office=bot.office,
        request_id=click.value,
        verdict=verdict,
        by=click.user,
    )
    if receipt := await purges.exclusively(bot.db, decide):
        bot.background.start(_hand_over(bot, click.respond, receipt, in_place=False))


async def _hand_over(bot: Bot, respond: AsyncRespond, receipt: Receipt, *, in_place: bool) -> None:
    """Not through the outbox, whose row would name the person again."""
    gone = receipt.bank is None or await sync_now(bot.db, bot.memory, receipt.bank)
    await answer(respond, views.receipt_message(receipt, memory_gone=gone), in_place=in_place)


def _passing_page(click: Interaction) -> str | None:
    """Where to redraw an ephemeral page. One in a DM is kept up to date by the outbox."""
    return click.body["response_url"] if click.body["container"].get("is_ephemeral") else None
