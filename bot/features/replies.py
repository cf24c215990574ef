"""Replies to customers, and the buttons under a fix or a question."""

import re
from dataclasses import replace
from enum import StrEnum
from functools import partial

from bot import metrics
from bot.context import Bot
from bot.features import go_aheads, ratings
from bot.features.history.views import Action as HistoryAction
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block, Message, Rendered, Unsaid
from bot.slack.markdown import as_mrkdwn
from bot.slack.markup import escape, mention, with_links
from graph.desk import choices
from graph.language.catalogue import join, phrase
from graph.memory.audience import Audience
from graph.reply_language import replying_in
from kb.cases import entries, fixes
from kb.cases.entries import Entry
from kb.cases.fixes import Fix
from kb.messaging import replies
from kb.messaging.outbox import Kind, Post
from kb.messaging.replies import Reply


class Action(StrEnum):
    FIXED = "fix_worked"
    STILL_BROKEN = "fix_failed"
    CHOOSE = "case_choose"  # a prefix, since the buttons of one row need different ids


def register(app: Registry) -> None:
    app.posts[Kind.REPLY] = _reply
    app.posts[Kind.WELCOME] = _welcome
    app.click(Action.FIXED, partial(_judge_fix, result="worked"))
    app.click(Action.STILL_BROKEN, partial(_judge_fix, result="failed"))
    app.click(re.compile(f"^{Action.CHOOSE}:"), _choose_case)


async def _judge_fix(click: Interaction, result: fixes.Result) -> None:
    async with click.bot.db.transaction() as conn:
        await choices.judge_fix(conn, click.bot.office, click.value, result, click.user)


async def _choose_case(click: Interaction) -> None:
    reply_id, case_id = click.value
    async with click.bot.db.transaction() as conn:
        await choices.choose_case(conn, click.bot.office, reply_id, case_id, click.user)


async def _reply(bot: Bot, post: Post) -> Rendered:
    """It is checked once more for a takeover, a deletion and a change of audience."""
    async with bot.db.connection() as conn:
        found = await replies.get(conn, post.ref or 0)
        if found is None:
            return Unsaid.BLANK
        if found.status == "retracted":
            return Unsaid.DELETE
        # Slack would put a reply to a deleted message at the channel's top level.
        if post.ts is None and (found.message_deleted or found.hushed):
            return Unsaid.BLANK
        fix = await fixes.get(conn, found.fix_id) if found.fix_id else None
        quoted = await entries.get_many(conn, found.quotes) if found.quotes else []
        with replying_in(found.language):
            below = [*await go_aheads.below(conn, found), *await ratings.below(conn, found)]
    if post.ts is None and found.answers_ts and found.decided_by is None and not post.attempts:
        metrics.REPLY_SECONDS.observe(bot.now().timestamp() - float(found.answers_ts))
    if found.quotes and not await _may_repeat(bot, found, quoted):
        found = found.unquoted()
    message = reply_message(found, found.text, fix)
    return replace(message, blocks=[*message.blocks, *below])


async def _may_repeat(bot: Bot, reply: Reply, quoted: list[Entry]) -> bool:
    is_from_elsewhere = any(entry.channel != reply.channel for entry in quoted)
    kind = (
        await bot.directory.audience(reply.channel, fresh=is_from_elsewhere)
        if reply.channel
        else "dm"
    )
    async with bot.db.connection() as conn:
        audience = await Audience.of(conn, reply.channel, kind, quoted)
    return audience.may_repeat(reply, quoted)


def reply_message(reply: Reply, text: str, fix: Fix | None) -> Message:
    with replying_in(reply.language):
        return _worded(reply, text, fix)


def _worded(reply: Reply, text: str, fix: Fix | None) -> Message:
    body = with_links(escape(text)) if fix else with_owners(escape(text), reply)
    passage = as_mrkdwn(reply.shown_passage) if reply.shown_passage else None
    handler = phrase("ticket-owner", owner=mention(reply.handler)) if reply.handler else None
    after = join(handler, escape(reply.afterword or ""))
    if fix is None:
        whole = "\n\n".join(filter(None, [join(body, after), passage]))
        return Message(whole, [*blocks.sections(whole), *_choices(reply)])
    body = "\n\n".join(filter(None, [body, passage]))
    if fix.result:
        return Message(body, [*blocks.sections(body), blocks.context(phrase(f"fix-{fix.result}"))])
    kind = "answer" if reply.is_an_answer else "fix"
    buttons = blocks.actions(
        blocks.button(phrase("button-worked", kind=kind), Action.FIXED, reply.id, "primary"),
        blocks.button(phrase("button-failed", kind=kind), Action.STILL_BROKEN, reply.id),
    )
    return Message(body, [*blocks.sections(body), blocks.section(after), buttons])


def with_owners(escaped: str, reply: Reply) -> str:
    """Each line of a list that begins with a ticket's number ends with that ticket's owner."""

    def owned(line: str) -> str:
        owner = (reply.owners or {}).get(line.removeprefix("• ").partition(" ")[0])
        return join(line, phrase("ticket-owner", owner=mention(owner))) if owner else line

    return "\n".join(map(owned, escaped.split("\n")))


def _choices(reply: Reply) -> list[Block]:
    if not reply.choices:
        return []
    offered = {**reply.choices, phrase("button-something-else"): None}
    buttons = [
        blocks.button(label, f"{Action.CHOOSE}:{case_id}", [reply.id, case_id])
        for label, case_id in offered.items()
    ]
    return [blocks.actions(*buttons)]


async def _welcome(bot: Bot, _: Post) -> Rendered:
    text = phrase("welcome", command=bot.settings.history_command)
    my_history = blocks.button(phrase("button-my-history"), HistoryAction.SEND, None)
    return Message(text, [blocks.section(text), blocks.actions(my_history)])
