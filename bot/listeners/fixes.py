"""`That fixed it` and `Still broken`: a click is the customer's words, and takes the same way."""

from functools import partial

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.interaction import Interaction, on_click
from bot.views.replies import Action
from kb import cases, fixes, inbox, outbox, replies
from kb.inbox import Arrival


def register(app: AsyncApp, bot: Bot) -> None:
    on_click(app, bot, Action.FIXED, partial(_answer, result="worked"))
    on_click(app, bot, Action.STILL_BROKEN, partial(_answer, result="failed"))


async def _answer(click: Interaction, result: fixes.Result) -> None:
    if refusal := await _record(click, result):
        await click.whisper(refusal)


async def _record(click: Interaction, result: fixes.Result) -> str | None:
    bot, now = click.bot, click.bot.now()
    async with bot.db.transaction() as conn:
        reply = await replies.get(conn, click.value)
        if not (reply and reply.fix_id and reply.case_id and reply.channel):
            return "This is no longer on record."
        if click.user != reply.user_id and not bot.team.is_staff(click.user):
            return "Only the person who reported this can answer. If you have it too, say so here."
        case = await cases.lock(conn, reply.case_id)
        if not await fixes.answer(conn, reply.fix_id, result):
            return "This has been answered already. If anything has changed, just write here."
        if result == "worked" and case and case.outcome == "unconfirmed":  # a late answer
            await cases.update(conn, case.id, outcome="confirmed")
        answer = Arrival(
            channel=reply.channel,
            ts=f"{now.timestamp():.6f}",
            thread_ts=reply.thread_ts,
            user_id=reply.user_id,
            text="That fixed it" if result == "worked" else "Still broken",
            stated_intent="fixed" if result == "worked" else "not_fixed",
            case_id=reply.case_id,
        )
        await inbox.add(conn, answer, now)
        await outbox.refresh_case(conn, reply.case_id)
    return None
