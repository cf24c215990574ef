"""Correcting and erasing from a history, a supervisor's say in it, and retention."""

from datetime import timedelta
from functools import partial
from uuid import UUID

from slack_bolt.async_app import AsyncRespond

from bot.context import Bot
from bot.features.corrections import erasing, views
from bot.features.corrections.erasing import Order
from bot.features.corrections.views import Action, Petition, request_card
from bot.features.history import show
from bot.features.history.views import Action as HistoryAction
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack.blocks import Rendered, Unsaid
from graph.desk.access import RefusedError, require_supervisor
from graph.language.catalogue import phrase
from graph.memory.history import Query
from graph.privacy import corrections, retention
from kb import jobs
from kb.cases import dossiers, entries, histories
from kb.messaging.outbox import Kind, Post
from kb.privacy import change_requests, purges


def register(app: Registry) -> None:
    app.posts[Kind.CHANGE_REQUEST] = _request
    app.posts[Kind.ERASED] = _erased
    app.click(HistoryAction.CHANGE, _ask_about_change)
    app.submit(Action.CHANGE, _change)
    app.click(HistoryAction.ERASE, _ask_about_erasure)
    app.submit(Action.ERASE, _confirm_erasure)
    app.click(Action.APPROVE, partial(_decide, verdict="approved"))
    app.click(Action.REJECT, partial(_decide, verdict="rejected"))
    app.jobs[jobs.ERASURES] = partial(erasing.carry_out, app.bot)
    if days := app.bot.settings.retention_days:
        bot, kept = app.bot, timedelta(days=days)
        app.every(30, lambda: retention.expire(bot.db, bot.office, bot.now() - kept))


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
        raise RefusedError(phrase("change-wording-missing"))
    async with bot.db.transaction() as conn:
        done = await corrections.change_entry(
            conn, bot.office, UUID(entry_id), change, text, form.user
        )
    if done and page_url:
        respond, query = AsyncRespond(response_url=page_url), Query(owner, page=page)
        bot.background.start(show(bot, respond, form.user, query, in_place=True))
    await form.whisper(phrase("change-done" if done else "change-asked"))


async def _ask_about_erasure(click: Interaction) -> None:
    if click.user != click.value:
        require_supervisor(click.bot.team, click.user)
    async with click.bot.db.connection() as conn:
        shown = await purges.extent_of(conn, click.value)
    value = [click.value, click.body.get("response_url"), _passing_page(click) is not None, shown]
    await click.open(views.erase_dialog(click.value, click.user, value))


async def _confirm_erasure(form: Interaction) -> None:
    user_id, response_url, in_place, shown = form.value
    if is_anothers := user_id != form.user:
        require_supervisor(form.bot.team, form.user)
    async with form.bot.db.connection() as conn:
        await erasing.queue(conn, Order(user_id, is_anothers, response_url, in_place, shown))
    await form.whisper(phrase("erasure-begun"))


async def _decide(click: Interaction, verdict: corrections.Verdict) -> None:
    async with click.bot.db.transaction() as conn:
        asked = await corrections.decide(conn, click.bot.office, click.value, verdict, click.user)
        if asked:
            shown = asked.last_case, (await purges.extent_of(conn, asked.user_id)).last_message
            url = click.body["response_url"]
            await erasing.queue(conn, Order(asked.user_id, True, url, False, shown, was_asked=True))


def _passing_page(click: Interaction) -> str | None:
    """Where to redraw an ephemeral page. One in a DM is kept up to date by the outbox."""
    return click.body["response_url"] if click.body["container"].get("is_ephemeral") else None


async def _request(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        found = await change_requests.get(conn, post.ref or 0)
        if found is None:
            return Unsaid.BLANK
        if found.case_id:
            touched = await dossiers.get_many(conn, [found.case_id])
        else:
            theirs = await histories.latest_cases(conn, found.customer_id)
            touched = await dossiers.get_many(conn, [e for e in theirs if e <= found.last_case])
        about = await entries.get_many(conn, list(filter(None, [found.entry_id])))
    return request_card(Petition(found, touched, next(iter(about), None)), bot.team.supervisors)


async def _erased(bot: Bot, post: Post) -> Rendered:
    return Unsaid.BLANK
