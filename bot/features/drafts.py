"""A supervisor's say over the bot's replies: draft mode's cards, and retracting a reply."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from bot.context import Bot
from bot.features.replies import with_owners
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block, Message, Rendered, Unsaid
from bot.slack.markdown import as_mrkdwn
from bot.slack.markup import escape, fit, link, mention, quote_for_staff, snippet
from graph.desk import drafts
from graph.desk.access import RefusedError, require_supervisor
from graph.desk.drafts import Vetting
from graph.language.catalogue import phrase
from graph.reply_language import replying_in
from kb.cases import dossiers
from kb.cases.entries import Entry
from kb.db import Connection
from kb.messaging import outbox, replies
from kb.messaging.outbox import Kind, Post
from kb.messaging.replies import Dropped, Reply

_SHOWN_CHARACTERS = 5600
_DROPPED: dict[Dropped, str] = {
    "closed": "the ticket was closed",
    "changed": "the ticket has changed, so a new draft replaces this one",
    "reviewed": "its review has ended",
    "outage_over": "the outage is over",
}


class Action(StrEnum):
    APPROVE = "draft_approve"
    REJECT = "draft_reject"
    EDIT = "draft_edit"


@dataclass(frozen=True)
class Draft:
    reply: Reply
    answers: Entry | None  # the customer's words, if they are on record
    reference: str | None
    thread_url: str | None


def register(app: Registry) -> None:
    app.posts[Kind.DRAFT_CARD] = _card
    app.click(Action.APPROVE, partial(_decide, Vetting.approve))
    app.click(Action.REJECT, partial(_decide, Vetting.reject))
    app.dialog(Action.EDIT, _ask_wording, _save_wording)
    app.shortcut("retract_reply", _retract, require_supervisor)


async def _claim(conn: Connection, act: Interaction) -> Vetting:
    reply_id, version = act.value
    vetting = await Vetting.begin(conn, act.bot.office, reply_id, act.user)
    drafts.require_undecided(vetting.reply, version)
    return vetting


async def _decide(decision: Callable[[Vetting], Awaitable[None]], click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        await decision(await _claim(conn, click))


async def _ask_wording(click: Interaction) -> None:
    async with click.bot.db.transaction() as conn:
        draft = await load_draft(conn, click.bot, (await _claim(conn, click)).reply.id)
    assert draft
    await click.open(edit_dialog(draft))


async def _save_wording(form: Interaction) -> None:
    async with form.bot.db.transaction() as conn:
        await drafts.edit(conn, (await _claim(conn, form)).reply, form.field("draft"))


async def _retract(shortcut: Interaction) -> None:
    bot, body = shortcut.bot, shortcut.body
    async with bot.db.transaction() as conn:
        post = await outbox.posted_at(conn, body["channel"]["id"], body["message"]["ts"])
        if post is None or post.kind != Kind.REPLY or post.ref is None:
            raise RefusedError("Only one of my replies to a customer can be retracted.")
        await (await Vetting.begin(conn, bot.office, post.ref, shortcut.user)).retract()
    await shortcut.whisper("That reply is retracted.")


async def _card(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        draft = await load_draft(conn, bot, post.ref or 0)
    return draft_card(draft, bot.team.supervisors) if draft else Unsaid.BLANK


async def load_draft(conn: Connection, bot: Bot, reply_id: int) -> Draft | None:
    reply = await replies.get(conn, reply_id)
    if reply is None:
        return None
    dossier = await dossiers.get(conn, reply.case_id) if reply.case_id else None
    story = dossier.story if dossier else []
    channel, ts = reply.channel, reply.answers_ts or reply.thread_ts
    return Draft(
        reply=reply,
        answers=next((e for e in story if ts and (e.channel, e.ts) == (channel, ts)), None),
        reference=dossier.ticket.reference if dossier and dossier.ticket else None,
        thread_url=bot.identity.link_for_staff(channel, ts, reply.thread_ts),
    )


def draft_card(draft: Draft, supervisors: tuple[str, ...]) -> Message:
    waits = draft.reply.status == "draft" and not draft.reply.message_deleted
    state = f"It needs a decision: {mention(*supervisors)}" if waits else _fate(draft)
    thread = [blocks.context(link(draft.thread_url, "Open the thread"))] if draft.thread_url else []
    buttons = [_buttons(draft.reply)] if waits else []
    return blocks.message(f"{_title(draft)}. {state}", *_exchange(draft), *thread, *buttons)


def draft_row(draft: Draft) -> list[Block]:
    """For Home. The reply is there in full, since it can be approved from there."""
    asked = f"\n{quote_for_staff(draft.answers, 200)}\n" if draft.answers else ""
    return [*_wording(draft, f"{_title(draft)}{asked}"), _buttons(draft.reply)]


def edit_dialog(draft: Draft) -> Block:
    reply, hint = draft.reply, "Saving sends nothing: the draft still waits for Approve."
    field = blocks.form_field("draft", "Draft reply", blocks.text_box(reply.whole), hint)
    asked = [blocks.section(quote_for_staff(draft.answers))] if draft.answers else []
    value = [reply.id, reply.version]
    return blocks.form("Edit the draft", [*asked, field], "Save draft", Action.EDIT, value)


def _title(draft: Draft) -> str:
    about = f" about {snippet(draft.reference, 60)}" if draft.reference else ""
    return f"*Draft reply* to {mention(draft.reply.user_id)}{about}"


def _exchange(draft: Draft) -> list[Block]:
    asked = (
        [blocks.section(f"*They wrote*\n{quote_for_staff(draft.answers)}")] if draft.answers else []
    )
    return [*asked, *_wording(draft, "*The reply*")]


def _wording(draft: Draft, heading: str) -> list[Block]:
    reply = draft.reply
    with replying_in(reply.language):
        handler = phrase("ticket-owner", owner=mention(reply.handler)) if reply.handler else None
        text = with_owners(escape(reply.text), reply)
    parts = filter(
        None,
        [
            text,
            reply.shown_passage and f"\n{as_mrkdwn(reply.shown_passage)}\n",
            handler,
            escape(reply.afterword or ""),
        ],
    )
    return blocks.sections(f"{heading}\n{fit(' '.join(parts), _SHOWN_CHARACTERS)}", most=2)


def _buttons(reply: Reply) -> Block:
    value = [reply.id, reply.version]
    edit = blocks.button("Edit", Action.EDIT, value)
    return blocks.verdict_buttons(Action.APPROVE, Action.REJECT, value, edit)


def _fate(draft: Draft) -> str:
    reply = draft.reply
    if reply.decided_by is None:
        why = (
            "their message was deleted"
            if reply.message_deleted
            else _DROPPED[reply.dropped_as or "closed"]
        )
        return f"Not sent: {why}."
    who = mention(reply.decided_by)
    if reply.status == "discarded":
        return f"Rejected by {who}. The customer has not heard, so a person must answer."
    return f"Retracted by {who}." if reply.status == "retracted" else f"Approved by {who}."
