"""Short messages to staff."""

from bot.context import Bot
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Message, Rendered, Unsaid
from bot.slack.markup import link, mention, quote_for_staff, snippet
from graph.desk.notices import Notice
from kb.cases import dossiers, entries, tickets
from kb.messaging import inbox, outbox
from kb.messaging.outbox import Kind, Post
from kb.text import counted

_HEADLINES: dict[Notice, str] = {
    "follow_up": "{customer} wrote about {case}:",
    "question": "{customer} is waiting for an answer about {case}:",
    "works": "{customer} says that {case} works now, so it may be ready to close:",
    "stood_down": "{customer} may no longer need {case}, so it may be ready to close:",
    "withdrawn": "{customer} has withdrawn {case}, and it is closed:",
    "merged": "{customer} says that a later ticket was the same matter as {case}, "
    "so that one is closed as a duplicate. They wrote:",
    "manager": "{customer} has asked for a manager, about {case}:",
    "urgent": "*Urgent:* {customer} has reported something that cannot wait, as {case}:",
    "deadline": "{customer} needs {case} sooner than its response target. "
    "Please get someone onto it:",
    "chased": "{customer} has had no answer in time about {case}, and has written again:",
    "report": "{customer} has reported {case} again:",
    "graver": "The review of {case} is now more serious. {customer} wrote:",
    "flood": "{customer} is sending a great many messages. They are being filed under {case}:",
    "unread": "The bot failed repeatedly on what {customer} wrote about {case}:",
    "unconcluded": "The decision on {case} could not be carried out. Please answer {customer}.",
    "escalated": "A supervisor has escalated {case}, from {customer}.",
    "replacement": "{customer}'s device ({case}) has had three repairs or more. "
    "Consider a replacement. They have been promised nothing.",
    "reassigned": "{case}, from {customer}, has a new owner and is no longer yours.",
    "colleague": "A colleague has written to {customer} about {case}.",
    "reopened": "{case}, from {customer}, has been reopened.",
    "draft_rejected": "A supervisor rejected the reply on {case}, so {customer} has not heard.",
    "retracted": "A supervisor retracted a reply to {customer} on {case}.",
    "deleted": "{customer} deleted a message about {case}. Its text has been dropped.",
    "deleted_unread": "{customer} deleted a message before it was answered. Its text is dropped.",
}


def register(app: Registry) -> None:
    app.posts[Kind.NOTICE] = _notice
    app.posts[Kind.UNDELIVERED] = _undelivered
    app.posts[Kind.MODEL_CAP] = _model_cap


async def _notice(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        dossier = await dossiers.get(conn, post.case_id) if post.case_id else None
        said = [entry for entry in await entries.get_many(conn, post.quotes) if not entry.wrong]
        user_id = (
            dossier.user_id if dossier else await inbox.author_of(conn, post.args.get("inbox", 0))
        )
    if user_id is None or (post.quotes and not said and post.args["what"] == "follow_up"):
        return Unsaid.BLANK
    case = snippet(dossier.reference, 60) if dossier and dossier.reference else "their case"
    writer = next((entry.author for entry in said if entry.ts), None)  # a colleague of theirs
    headline = _HEADLINES[post.args["what"]].format(customer=mention(writer or user_id), case=case)
    text = "\n".join([headline, *(quote_for_staff(entry, 600) for entry in said[-4:])])
    place = said[-1] if said else dossier and dossier.case
    if not (url := place and bot.identity.link_for_staff(place.channel, place.thread_ts)):
        return Message(text, [blocks.section(text)])
    thread = link(url, "Open the thread")
    return Message(text, [blocks.section(text), blocks.context(thread)])


async def _model_cap(_: Bot, post: Post) -> Rendered:
    text = (
        f"The language model has reached its daily cap of {counted(post.args['cap'], 'call')}, so "
        "the local engine answers until midnight. TELLONCE_MODEL_DAILY_CALLS sets the cap."
    )
    return Message(text, [blocks.section(text)])


async def _undelivered(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        failed = await outbox.get(conn, post.ref or 0)
        ticket = await tickets.latest(conn, failed.case_id) if failed and failed.case_id else None
    if failed is None or failed.error is None:
        return Unsaid.BLANK
    place = mention(failed.recipient) if failed.recipient else f"<#{failed.channel}>"
    about = f" about {snippet(ticket.reference, 60)}" if ticket else ""
    sender = "Tellonce" if failed.state == "parked" else f"`tellonce outbox retry {failed.id}`"
    text = (
        f"A message to {place}{about} could not be delivered ({snippet(failed.error, 80)}). "
        f"Once that is put right, {sender} sends it again."
    )
    return Message(text, [blocks.section(text)])
