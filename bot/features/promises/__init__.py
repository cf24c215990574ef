"""Promises: their messages to staff, and their buttons there, on cards and in Home."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.context import Bot
from bot.features.promises import views
from bot.features.promises.views import Action
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Rendered, Unsaid
from graph.desk.access import require_staff
from graph.desk.lifecycle import Lifecycle
from graph.desk.promises import chasing, keeping
from kb.cases import dossiers
from kb.cases.promises import Promise
from kb.messaging.outbox import Kind, Post

Step = Callable[[Lifecycle, Promise], Awaitable[None]]


def register(app: Registry) -> None:
    app.posts[Kind.PROMISE] = _message
    app.every(15, partial(chasing.chase, app.bot.db, app.bot.office))
    app.dialog(Action.ADD, _ask_for_one, _add, require_staff)
    app.dialog(Action.CHANGE, _ask_for_change, _change, require_staff)
    app.click(Action.DONE, partial(_act, partial(keeping.end, how="kept")), require_staff)
    app.click(Action.DISMISS, partial(_act, keeping.dismiss), require_staff)
    app.click(Action.TELL, partial(_act, keeping.tell_customer), require_staff)


async def _act(step: Step, act: Interaction) -> None:
    async with act.bot.db.transaction() as conn:
        await step(*await keeping.lock(conn, act.bot.office, act.value, act.user))


async def _ask_for_one(click: Interaction) -> None:
    await click.open(views.add_dialog(click.value, click.bot.office.hours))


async def _add(form: Interaction) -> None:
    async with form.bot.db.transaction() as conn:
        life = await Lifecycle.of_ticket(conn, form.bot.office, form.value, form.user)
        await keeping.add_by_hand(life, form.field("what"), form.field("when"))


async def _ask_for_change(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        life, promise = await keeping.lock(conn, click.bot.office, click.value, click.user)
    await click.open(views.change_dialog(life.require_owed(promise), life.office.hours))


async def _change(form: Interaction) -> None:
    await _act(partial(keeping.change, text=form.field("what"), when=form.field("when")), form)


async def _message(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        dossier = await dossiers.get(conn, post.case_id or 0)
    promise = dossier.promise_with(post.ref) if dossier else None
    if not (dossier and promise):
        return blocks.message(views.GONE) if post.ts else Unsaid.BLANK
    if not (promise.is_owed or post.ts):
        return Unsaid.BLANK
    said = dossier.entry_of(promise)
    return views.message(
        post.args["why"],
        promise,
        dossier,
        bot.office.hours,
        thread=bot.identity.link_for_staff(said.channel, said.thread_ts),
        calling=() if post.recipient else bot.team.supervisors,
    )
