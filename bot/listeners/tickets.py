"""The buttons on a ticket's card."""

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.interaction import Interaction, on_click, on_submit
from bot.views import tickets as views
from bot.views.tickets import Action
from graph.desk.closing import close_ticket
from kb import cases, dossiers, entries, tickets

_STAFF_ONLY = "Only staff can do that. Nothing has changed."
_NOT_OPEN = "This ticket is no longer open. Nothing has changed."


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, Action.CLOSE, _ask_how_it_ended)
    on_submit(app, bot, Action.CLOSE, _close)


async def _ask_how_it_ended(click: Interaction) -> None:
    async with click.bot.db.connection() as conn:
        ticket = await tickets.get(conn, click.value)
    if not click.bot.team.is_staff(click.user):
        await click.whisper(_STAFF_ONLY)
    elif ticket is None or ticket.status != "open":
        await click.whisper(_NOT_OPEN)
    else:
        await click.open(views.close_dialog(ticket))


async def _close(form: Interaction) -> None:
    bot, outcome, words = form.bot, form.field("outcome"), form.field("words")
    if not bot.team.is_staff(form.user):
        await form.reject(words=_STAFF_ONLY)
        return
    if not words and outcome != "not_a_case":
        await form.reject(words="Say what was done. The customer reads it, and it is remembered.")
        return
    async with bot.db.transaction() as conn:
        ticket = await tickets.get(conn, form.value)
        if ticket and await cases.lock(conn, ticket.case_id):
            dossier = await dossiers.get(conn, ticket.case_id)
            if dossier and dossier.ticket == ticket and ticket.status == "open":
                if note := form.field("note"):
                    await entries.add(
                        conn,
                        ticket.case_id,
                        "note",
                        note,
                        bot.now(),
                        ticket_id=ticket.id,
                        author=form.user,
                    )
                await close_ticket(
                    conn, bot.office, dossier, ticket, form.user, outcome, words or ""
                )
                return
    await form.reject(words=_NOT_OPEN)
