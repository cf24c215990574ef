"""App Home: opening it, moving about in it, finding a ticket and logging a job."""

import asyncio
import re

from bot.context import Bot
from bot.features.home import page
from bot.features.home.frame import Action, Section, find_dialog, job_dialog
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack.inbound import Json
from graph.desk.access import RefusedError, require_staff, require_supervisor
from graph.desk.logged_jobs import log_job
from kb.cases import categories, customers, tickets
from kb.db import Connection
from kb.desk import home_places
from kb.desk.home_places import Place
from kb.messaging import dispatches, inbox, outbox
from kb.messaging.inbox import Arrival, Job

_LOOKS, _LOOK_SECONDS = 40, 0.25


def register(app: Registry) -> None:
    app.events["app_home_opened"] = _on_open
    app.after_interaction.append(_show_result)
    app.click(re.compile(f"^{Action.GO}:"), _go)
    app.click(Action.OPEN_TICKET, _open_ticket)
    app.dialog(Action.FIND, lambda click: click.open(find_dialog()), _find, require_staff)
    app.dialog(Action.LOG_JOB, _ask_for_job, _log_job, require_staff)
    app.click(Action.SEND_AGAIN, _send_again, require_supervisor)


async def _on_open(bot: Bot, body: Json) -> None:
    if body["event"].get("tab") == "home":
        await _move(bot, body["event"]["user"], Place(Section.DESK))
        await page.show_staff(bot, body["event"]["user"])


async def _show_result(act: Interaction) -> None:
    await page.show_staff(act.bot, act.user)


async def _go(click: Interaction) -> None:
    section, number = click.value
    await _move(click.bot, click.user, Place(Section(section), number))


async def _open_ticket(click: Interaction) -> None:
    await _move(click.bot, click.user, Place(Section.TICKET, ticket_id=click.value))


async def _move(bot: Bot, user_id: str, place: Place) -> None:
    """Only staff have a place on record, since only they act on what Home shows."""
    if not bot.team.is_staff(user_id):
        return await page.show(bot, user_id, place)
    async with bot.db.connection() as conn:
        return await home_places.move(conn, user_id, place)


async def _find(form: Interaction) -> None:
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
    async with click.bot.db.connection() as conn:
        names = await categories.names(conn)
    await click.open(job_dialog(names))


async def _log_job(form: Interaction) -> None:
    bot, customer = form.bot, form.field("customer")
    if not await bot.directory.is_person(customer):
        raise RefusedError("Choose a person with an active account.", "customer")
    async with bot.db.transaction() as conn:
        category = (await categories.names(conn))[form.field("category")]
        job = Job(by=form.user, category=category, priority=form.field("priority"))
        arrival = await log_job(conn, bot.office, customer, form.field("problem"), job)
    bot.background.start(_show_when_read(bot, arrival, form.user))


async def _show_when_read(bot: Bot, job: Arrival, user_id: str) -> None:
    """A turn opens its ticket, which may take longer than a dialog can wait."""
    for _ in range(_LOOKS):
        await asyncio.sleep(_LOOK_SECONDS)
        async with bot.db.connection() as conn:
            item = await inbox.get(conn, job.channel, job.ts)
            ticket = await tickets.latest(conn, item.case_id) if item and item.case_id else None
        if ticket:
            await _move(bot, user_id, Place(Section.TICKET, ticket_id=ticket.id))
            await page.show_staff(bot, user_id)
            return


async def _send_again(click: Interaction) -> None:
    async with click.bot.db.connection() as conn:
        await outbox.send_again(conn, [click.value])
        await dispatches.send_again(conn, [click.value])
