"""Quotes to customers and requests to approvers: their dialogs, buttons and reminders."""

from datetime import date
from functools import partial

from bot.context import Bot
from bot.features.go_aheads import views
from bot.features.go_aheads.views import Action
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack.blocks import Block, Rendered, Unsaid
from graph.desk import go_aheads, replying
from graph.desk.access import RefusedError, require_staff
from graph.desk.go_aheads import Terms
from graph.desk.lifecycle import Lifecycle
from kb.cases import dossiers
from kb.cases.go_aheads import Answer, Kind
from kb.db import Connection
from kb.messaging import channels, outbox
from kb.messaging.replies import Reply


def register(app: Registry) -> None:
    app.dialog(Action.QUOTE, partial(_open_dialog, kind="price"), _ask, require_staff)
    app.dialog(Action.REQUEST, partial(_open_dialog, kind="approval"), _ask, require_staff)
    app.click(Action.WITHDRAW, _withdraw, require_staff)
    app.click(Action.ACCEPT, partial(_answer, said="accepted"))
    app.click(Action.DECLINE, partial(_answer, said="declined"))
    app.posts[outbox.Kind.GO_AHEAD] = _news
    app.every(15, partial(go_aheads.follow_up, app.bot.db, app.bot.office))


async def below(conn: Connection, reply: Reply) -> list[Block]:
    """What follows the words of a reply that asks for a go-ahead."""
    dossier = await dossiers.get(conn, reply.case_id or 0) if reply.go_ahead_id else None
    go_ahead = dossier.go_ahead_with(reply.go_ahead_id) if dossier else None
    return views.choice(go_ahead, dossier.user_id) if dossier and go_ahead else []


async def _open_dialog(click: Interaction, kind: Kind) -> None:
    async with click.bot.db.transaction() as conn:
        life = await Lifecycle.of_ticket(conn, click.bot.office, click.value, click.user)
        ticket = life.require_open()
        channel_id, _thread = await replying.place_to_tell(life)
        channel = await channels.get(conn, channel_id or "")
    today = life.at.astimezone(life.office.hours.zone).date()
    if kind == "approval":
        await click.open(views.request_dialog(ticket, today))
    else:
        in_channel = channel_id if channel and channel.audience != "dm" else None
        await click.open(views.quote_dialog(ticket, today, in_channel))


async def _ask(form: Interaction) -> None:
    bot, valid_until = form.bot, date.fromisoformat(form.field("valid_until"))
    terms = Terms(form.field("work"), form.field("price"), valid_until, form.field("approver"))
    if terms.approver and not await bot.directory.is_person(terms.approver):
        raise RefusedError("Choose a person with an active account.", "approver")
    async with bot.db.transaction() as conn:
        life = await Lifecycle.of_ticket(conn, bot.office, form.value, form.user)
        await go_aheads.ask(life, terms)


async def _withdraw(click: Interaction) -> None:
    ticket_id, go_ahead_id = click.value
    async with click.bot.db.transaction() as conn:
        life = await Lifecycle.of_ticket(conn, click.bot.office, ticket_id, click.user)
        await go_aheads.withdraw(life, go_ahead_id)


async def _answer(click: Interaction, said: Answer) -> None:
    async with click.bot.db.transaction() as conn:
        await go_aheads.answer(conn, click.bot.office, click.value, said, click.user)


async def _news(bot: Bot, post: outbox.Post) -> Rendered:
    async with bot.db.connection() as conn:
        dossier = await dossiers.get(conn, post.case_id or 0)
    go_ahead = dossier.go_ahead_with(post.ref) if dossier else None
    ticket = dossier.ticket_with(go_ahead.ticket_id) if dossier and go_ahead else None
    return views.news(go_ahead, ticket, bot.office.hours) if go_ahead and ticket else Unsaid.BLANK
