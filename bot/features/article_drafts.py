"""Draft articles from repairs: their card, and Publish, Edit and Discard."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial

from bot.context import Bot
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block, Message, Rendered, Unsaid
from bot.slack.markup import escape, fit, mention, snippet
from graph.desk.access import RefusedError, require_staff
from graph.knowledge import drafting
from graph.knowledge.drafting import TITLE_LIMIT
from kb.knowledge import article_drafts
from kb.knowledge.article_drafts import Draft
from kb.messaging.outbox import Kind, Post

_REQUIRED = ("title", "symptoms", "fix")
_SENT_AS_WRITTEN = "Customers get the fix as it is written, so it should read as steps to follow."
_HEADLINES = {
    "offered": "No article covered a problem that has just been fixed. Here is a draft for one.",
    "approved": "{who} is publishing this article.",
    "published": "{who} published this article as `{id}`.",
    "discarded": "{who} discarded a draft article.",
}


class Action(StrEnum):
    PUBLISH = "article_publish"
    EDIT = "article_edit"
    DISCARD = "article_discard"


def register(app: Registry) -> None:
    bot = app.bot
    writer = drafting.Drafting(bot.db, bot.office, bot.embedder, bot.directory.names)
    app.every(5, writer.offer_new)
    app.every(2, writer.publish_approved)
    app.posts[Kind.ARTICLE_DRAFT] = _card
    app.click(Action.PUBLISH, partial(_revise, partial(replace, status="approved")), require_staff)
    app.click(Action.DISCARD, partial(_revise, partial(replace, status="discarded")), require_staff)
    app.dialog(Action.EDIT, _open_editor, _save, require_staff)


async def _open_editor(click: Interaction) -> None:
    async with click.bot.db.connection() as conn:
        draft = await drafting.offered(conn, click.value[0])
    await click.open(edit_dialog(draft))


async def _save(form: Interaction) -> None:
    texts = {name: form.field(name) or "" for name in ("product", *_REQUIRED)}
    if blank := [name for name in _REQUIRED if not texts[name]]:
        raise RefusedError("An article needs this.", blank[0])
    await _revise(partial(replace, **texts), form)


async def _revise(change: Callable[[Draft], Draft], act: Interaction) -> None:
    ticket_id, version = act.value
    async with act.bot.db.transaction() as conn:
        draft = await drafting.offered(conn, ticket_id)
        await drafting.revise(conn, draft, change(draft), version, act.user)


def draft_card(draft: Draft) -> Message:
    who = mention(draft.decided_by or "")
    headline = _HEADLINES[draft.status].format(who=who, id=draft.article_id)
    if draft.status == "discarded":
        return Message(headline, [blocks.context(headline)])
    product = snippet(draft.product, TITLE_LIMIT) or "any product"
    shown = [
        blocks.section(headline),
        blocks.section(f"*{snippet(draft.title, 2 * TITLE_LIMIT)}* · {product}"),
        blocks.section(f"*Symptoms*\n{escape(draft.symptoms)}"),
        blocks.section(f"*Fix*\n{escape(draft.fix)}"),
    ]
    return Message(headline, [*shown, *(_choices(draft) if draft.status == "offered" else [])])


def edit_dialog(draft: Draft) -> Block:
    symptoms, product = blocks.text_box(draft.symptoms), _line(draft.product)
    fields = [
        blocks.form_field("title", "Title", _line(draft.title)),
        blocks.form_field("product", "Product", product, "Blank for any.", optional=True),
        blocks.form_field("symptoms", "Symptoms", symptoms, "In a customer's words."),
        blocks.form_field("fix", "Fix", blocks.text_box(draft.fix), _SENT_AS_WRITTEN),
    ]
    value = [draft.ticket_id, draft.version]
    return blocks.form("Edit the draft", fields, "Save", Action.EDIT, value)


def _choices(draft: Draft) -> list[Block]:
    value = [draft.ticket_id, draft.version]
    return [
        blocks.context(f"{_SENT_AS_WRITTEN} Check that nothing left in it points to a person."),
        blocks.actions(
            blocks.button("Publish", Action.PUBLISH, value, "primary"),
            blocks.button("Edit", Action.EDIT, value),
            blocks.button("Discard", Action.DISCARD, value),
        ),
    ]


def _line(initial: str) -> Block:
    box = blocks.text_box(fit(initial, TITLE_LIMIT), multiline=False)
    return box | {"max_length": TITLE_LIMIT}


async def _card(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        draft = await article_drafts.get(conn, post.ref or 0)
    return draft_card(draft) if draft and draft.status != "needless" else Unsaid.BLANK
