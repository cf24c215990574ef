"""Publish, Edit and Discard on a draft article. The publishing itself is a worker's."""

from functools import partial

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.interaction import Interaction, on_click, on_submit
from bot.views import article_drafts as views
from bot.views.article_drafts import Action
from graph import drafting
from kb import article_drafts

_REFUSALS: dict[drafting.Refusal, str] = {
    "not_staff": "Only staff can do that. Nothing has changed.",
    "decided": "This draft has been published or discarded already. Nothing has changed.",
    "edited": "The draft has been edited since. Nothing has changed: read it again first.",
}
_REQUIRED = ("title", "symptoms", "fix")


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, Action.PUBLISH, partial(_decide, status="approved"))
    on_click(app, bot, Action.DISCARD, partial(_decide, status="discarded"))
    on_click(app, bot, Action.EDIT, _open_editor)
    on_submit(app, bot, Action.EDIT, _save)


async def _decide(click: Interaction, status: article_drafts.Status) -> None:
    if refusal := await _revise(click, status=status):
        await click.whisper(_REFUSALS[refusal])


async def _open_editor(click: Interaction) -> None:
    async with click.bot.db.connection() as conn:
        draft = await article_drafts.get(conn, click.value[0])
    if not click.bot.team.is_staff(click.user):
        await click.whisper(_REFUSALS["not_staff"])
    elif draft is None or draft.status != "offered":
        await click.whisper(_REFUSALS["decided"])
    else:
        await click.open(views.edit_dialog(draft))


async def _save(form: Interaction) -> None:
    texts = {name: form.field(name) or "" for name in ("product", *_REQUIRED)}
    if blank := [name for name in _REQUIRED if not texts[name]]:
        await form.reject(**dict.fromkeys(blank, "An article needs this."))
    elif refusal := await _revise(form, **texts):
        await form.reject(fix=_REFUSALS[refusal])


async def _revise(act: Interaction, **changes: str) -> drafting.Refusal | None:
    ticket_id, version = act.value
    async with act.bot.db.transaction() as conn:
        return await drafting.revise(conn, act.bot.office, ticket_id, version, act.user, **changes)
