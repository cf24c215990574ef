"""Draft articles from what staff answered: their card, its buttons, and "Write the answer"."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial

from bot.context import Bot
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block, Message, Rendered, Unsaid
from bot.slack.markup import escape, fit, mention, snippet, when
from graph.desk.access import RefusedError, require_staff
from graph.knowledge import learning
from graph.knowledge.drafting import TITLE_LIMIT, Drafting
from kb.knowledge import article_drafts, learned_answers
from kb.knowledge.article_drafts import Draft, Status
from kb.knowledge.learned_answers import Learned
from kb.messaging.outbox import Kind, Post

_REQUIRED = ("title", "symptoms", "fix")
_SENT_AS_WRITTEN = "Customers get the answer as it is written."
_HEADLINES = {
    "offered": "Nothing on file covers this. Shall I keep the answer for the next to ask?",
    "approved": "{who} is publishing this article.",
    "published": "{who} published this article as `{id}`.",
    "discarded": "{who} discarded a draft article.",
}
_AUDIENCES = {False: "Everyone, outsiders too", True: "Colleagues only"}


class Action(StrEnum):
    PUBLISH = "article_publish"
    PUBLISH_TO_ALL = "article_publish_to_all"
    WRITE = "article_write"
    EDIT = "article_edit"
    DISCARD = "article_discard"


def register(app: Registry) -> None:
    bot = app.bot
    parts = bot.db, bot.office, bot.embedder, bot.directory.names
    learner = learning.Learning(*parts)
    app.every(3, Drafting(*parts).offer_new)
    app.every(2, learner.publish_approved)
    app.every(10, learner.retire_failing)
    app.posts[Kind.ARTICLE_DRAFT] = _card
    for action, change in {
        Action.PUBLISH: partial(replace, status="approved"),
        Action.PUBLISH_TO_ALL: partial(replace, status="approved", internal=False),
        Action.DISCARD: partial(replace, status="discarded"),
    }.items():
        app.click(action, partial(_revise, change), require_staff)
    app.dialog(Action.WRITE, _open_blank, partial(_save, status="approved"), require_staff)
    app.dialog(Action.EDIT, _open_editor, _save, require_staff)


async def _open_editor(click: Interaction) -> None:
    async with click.bot.db.connection() as conn:
        draft = await learning.offered(conn, click.value[0])
    await click.open(edit_dialog(draft))


async def _open_blank(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        draft = await learning.for_gap(conn, click.value)
    await click.open(_dialog(draft, "Write the answer", "Publish", Action.WRITE))


async def _save(form: Interaction, status: Status = "offered") -> None:
    texts = {name: form.field(name) or "" for name in ("product", *_REQUIRED)}
    if blank := [name for name in _REQUIRED if not texts[name]]:
        raise RefusedError("An article needs this.", blank[0])
    audience = form.field("audience")  # a dialog that was opened before an upgrade has none
    chosen = {} if audience is None else {"internal": audience}
    await _revise(partial(replace, status=status, **texts, **chosen), form)


async def _revise(change: Callable[[Draft], Draft], act: Interaction) -> None:
    ticket_id, version = act.value
    async with act.bot.db.transaction() as conn:
        draft = await learning.offered(conn, ticket_id)
        await learning.revise(conn, draft, change(draft), version, act.user)


def draft_card(draft: Draft, learned: Learned | None = None) -> Message:
    who = mention(draft.decided_by or "")
    headline = _HEADLINES[draft.status].format(who=who, id=draft.article_id)
    if draft.status == "discarded":
        return Message(headline, [blocks.context(headline)])
    product = snippet(draft.product, TITLE_LIMIT) or "any product"
    since = f" Kept by {mention(learned.author)}, {when(learned.learned_at)}." if learned else ""
    shown = [
        blocks.section(headline),
        blocks.section(f"*{snippet(draft.title, 2 * TITLE_LIMIT)}* · {product}"),
        blocks.section(f"*Symptoms*\n{escape(draft.symptoms)}"),
        blocks.section(f"*Fix*\n{escape(draft.fix)}"),
        blocks.context(f"Audience: {_AUDIENCES[draft.internal].lower()}.{since}"),
    ]
    return Message(headline, [*shown, *(_choices(draft) if draft.status == "offered" else [])])


def edit_dialog(draft: Draft) -> Block:
    return _dialog(draft, "Edit the draft", "Save", Action.EDIT)


def _dialog(draft: Draft, title: str, submit: str, action: Action) -> Block:
    symptoms, product = blocks.text_box(draft.symptoms), _line(draft.product)
    fields = [
        blocks.form_field("title", "Title", _line(draft.title)),
        blocks.form_field("product", "Product", product, "Blank for any.", optional=True),
        blocks.form_field("symptoms", "Symptoms", symptoms, "In a customer's words."),
        blocks.form_field("fix", "Fix", blocks.text_box(draft.fix), _SENT_AS_WRITTEN),
        blocks.form_field("audience", "Audience", blocks.select(_AUDIENCES, draft.internal)),
    ]
    value = [draft.ticket_id, draft.version]
    return blocks.form(title, fields, submit, action, value)


def _choices(draft: Draft) -> list[Block]:
    value = [draft.ticket_id, draft.version]
    to_all = [blocks.button("Publish for everyone", Action.PUBLISH_TO_ALL, value)]
    return [
        blocks.context(f"{_SENT_AS_WRITTEN} Check that nothing left in it points to a person."),
        blocks.actions(
            blocks.button("Publish", Action.PUBLISH, value, "primary"),
            *(to_all if draft.internal else []),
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
        learned = await learned_answers.get(conn, draft.article_id) if draft else None
    card = draft_card(draft, learned) if draft and draft.status != "needless" else None
    if "retired" in post.args and (card is None or (draft and draft.status == "offered")):
        return _retirement(post.args["retired"], card)
    return card or Unsaid.BLANK


def _retirement(article_id: str, card: Message | None) -> Message:
    news = f"The answer `{escape(article_id)}` kept failing, so it is no longer sent."
    if card is None:
        return blocks.message(f"{news} To mend it, use `tellonce kb export` and `kb import`.")
    return blocks.message(f"{news} Mend it and publish it again, or discard it.", *card.blocks[1:])
