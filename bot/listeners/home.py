"""App Home: opening it, moving about in it, finding a ticket and logging a job."""

import re

from slack_bolt.async_app import AsyncApp

from bot import home
from bot.context import Bot
from bot.inbound import Json
from bot.listeners.desk import at_the_desk
from bot.listeners.interaction import Interaction, on_click, on_submit
from bot.views.home import Action, Section, find_dialog, job_dialog
from graph.desk.access import RefusedError, require_staff, require_supervisor
from graph.desk.counter import Job, log_job
from kb import categories, customers, home_places, outbox, tickets
from kb.db import Connection
from kb.home_places import Place


def register(app: AsyncApp, bot: Bot) -> None:
    @app.event("app_home_opened")
    async def on_open(event: Json) -> None:
        if event.get("tab") == "home":
            await home.go(bot, event["user"], Place(Section.DESK))

    on_click(app, bot, re.compile(f"^{Action.GO}:"), _go)
    on_click(app, bot, Action.OPEN_TICKET, _open_ticket)
    on_click(app, bot, Action.FIND, at_the_desk(_ask_what_to_find))
    on_submit(app, bot, Action.FIND, at_the_desk(_find))
    on_click(app, bot, Action.LOG_JOB, at_the_desk(_ask_for_job))
    on_submit(app, bot, Action.LOG_JOB, at_the_desk(_log_job))
    on_click(app, bot, Action.SEND_AGAIN, at_the_desk(_send_again))


async def _go(click: Interaction) -> None:
    section, page = click.value
    await home.go(click.bot, click.user, Place(Section(section), page))


async def _open_ticket(click: Interaction) -> None:
    await home.go(click.bot, click.user, Place(Section.TICKET, ticket_id=click.value))


async def _ask_what_to_find(click: Interaction) -> None:
    require_staff(click.bot.team, click.user)
    await click.open(find_dialog())


async def _find(form: Interaction) -> None:
    require_staff(form.bot.team, form.user)
    async with form.bot.db.connection() as conn:
        place = await _place_of(conn, form.field("number"), form.field("customer"))
        await home_places.move(conn, form.user, place)


async def _place_of(conn: Connection, number: str | None, customer: str | None) -> Place:
    if number:
        if ticket := await tickets.find(conn, number):
            return Place(Section.TICKET, ticket_id=ticket.id)
        raise RefusedError("No ticket has that number.", "number")
    if customer:
        if customer_id := await customers.find(conn, customer):
            return Place(Section.CUSTOMER, customer_id=customer_id)
        raise RefusedError("Nothing is on record for them.", "customer")
    raise RefusedError("Give a ticket's number, or choose a customer.")


async def _ask_for_job(click: Interaction) -> None:
    require_staff(click.bot.team, click.user)
    async with click.bot.db.connection() as conn:
        names = await categories.names(conn)
    await click.open(job_dialog(names))


async def _log_job(form: Interaction) -> None:
    bot, customer = form.bot, form.field("customer")
    if not await bot.directory.is_person(customer):
        raise RefusedError("Choose a person with an active account.", "customer")
    async with bot.db.transaction() as conn:
        category = (await categories.names(conn))[form.field("category")]
        job = Job(customer, form.field("problem"), category, form.field("priority"))
        ticket = await log_job(conn, bot.office, job, form.user)
        await home_places.move(conn, form.user, Place(Section.TICKET, ticket_id=ticket.id))


async def _send_again(click: Interaction) -> None:
    require_supervisor(click.bot.team, click.user)
    async with click.bot.db.connection() as conn:
        await outbox.send_again(conn, [click.value])
