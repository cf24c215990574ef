"""Outbreaks and known outages: watching for them, declaring one, the alert and its buttons."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from bot.context import Bot
from bot.features.outbreaks import views
from bot.features.outbreaks.views import Action, alert
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack.blocks import Block, Rendered, Unsaid
from graph.desk.access import require_staff, require_supervisor
from graph.desk.lifecycle import GoneError
from graph.desk.outbreaks import handling
from graph.desk.outbreaks.handling import Reach
from graph.desk.outbreaks.watch import Watch
from graph.engines.signatures import Signer
from kb.desk import outbreaks
from kb.desk.outbreaks import Member, Outbreak
from kb.messaging.outbox import Kind, Post


def register(app: Registry) -> None:
    bot, settings = app.bot, app.bot.settings
    window = timedelta(hours=settings.outbreak_hours)
    watch = Watch(bot.db, bot.office, Signer(bot.embedder), settings.outbreak_customers, window)
    app.every(2, partial(handling.run_errands, bot.db, bot.office))
    app.every(4, watch.look)
    app.posts[Kind.OUTBREAK] = _alert
    app.dialog(Action.UPDATE, partial(_ask, views.update_dialog), _send_update, require_supervisor)
    app.dialog(Action.RESOLVE, partial(_ask, views.resolve_dialog), _resolve, require_staff)
    app.dialog(Action.DECLARE, _ask_what_is_down, _declare, require_staff)
    app.click(Action.EXTEND, _extend_update, require_supervisor)
    app.click(Action.DISMISS, _dismiss, require_staff)


async def _ask(dialog: Callable[[Outbreak, Sequence[Member]], Block], click: Interaction) -> None:
    async with click.bot.db.connection() as conn:
        outbreak = await handling.still_open(conn, click.value)
        members = await outbreaks.members(conn, click.value)
    if not (members or outbreak.outage):
        raise GoneError
    await click.open(dialog(outbreak, members))


async def _ask_what_is_down(click: Interaction) -> None:
    await click.open(views.outage_dialog(click.value))


async def _declare(form: Interaction) -> None:
    """From an outbreak's alert, or from Home with no outbreak yet."""
    async with form.bot.db.transaction() as conn:
        outbreak_id = form.value or await handling.raise_by_hand(conn, form.bot.office, form.user)
        outbreak = await handling.claim(conn, outbreak_id)
        what, words = form.field("what"), form.field("words")
        await handling.declare_outage(conn, outbreak, what, words, form.user)


async def _send_update(form: Interaction) -> None:
    outbreak_id, last_update, shown = form.value
    async with form.bot.db.transaction() as conn:
        outbreak = await handling.claim(conn, outbreak_id, last_update)
        await handling.send_update(conn, outbreak, form.field("words"), Reach(*shown), form.user)


async def _extend_update(click: Interaction) -> None:
    outbreak_id, last_update, shown = click.value
    async with click.bot.db.transaction() as conn:
        outbreak = await handling.claim(conn, outbreak_id, last_update)
        await handling.extend_update(conn, outbreak, Reach(*shown))


async def _resolve(form: Interaction) -> None:
    office, (outbreak_id, fields) = form.bot.office, form.value
    ticked = [ticket_id for name in fields for ticket_id in form.field(name) or []]
    async with form.bot.db.transaction() as conn:
        outbreak = await handling.claim(conn, outbreak_id)
        await handling.resolve(conn, office, outbreak, ticked, form.field("words"), form.user)


async def _dismiss(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        outbreak = await handling.claim(conn, click.value)
        await handling.dismiss(conn, click.bot.office, outbreak, click.user)


async def _alert(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        found = await outbreaks.get(conn, post.ref or 0)
        members = await outbreaks.members(conn, post.ref or 0)
    if found is None or not (members or found.outage):
        return Unsaid.BLANK
    return alert(found, members, bot.identity, bot.team.supervisors)
