"""Short messages to staff."""

from collections.abc import Sequence

from bot.views import blocks
from bot.views.blocks import Message
from bot.views.text import quote, snippet
from kb.entries import Entry
from kb.outbox import Post

_HEADLINES = {
    "follow_up": "{customer} wrote about {case}:",
    "report": "{customer} has reported {case} again:",
    "graver": "The review of {case} is now more serious. {customer} wrote:",
    "flood": "{customer} is sending a great many messages. They are being filed under {case}:",
    "unread": "The bot failed repeatedly on what {customer} wrote about {case}:",
    "unconcluded": "The decision on {case} could not be carried out. Please answer {customer}.",
    "escalated": "A supervisor has escalated {case}, from {customer}.",
    "replacement": "{customer}'s device ({case}) has had three repairs or more. "
    "Consider a replacement. They have been promised nothing.",
    "reopened": "{case}, from {customer}, has been reopened.",
    "draft_rejected": "A supervisor rejected the reply on {case}, so {customer} has not heard.",
    "retracted": "A supervisor retracted a reply to {customer} on {case}.",
    "deleted": "{customer} deleted a message about {case}. Its text has been dropped.",
    "deleted_unread": "{customer} deleted a message before it was answered. Its text is dropped.",
}


def notice(
    what: str, customer: str, reference: str | None, said: Sequence[Entry], link: str | None
) -> Message:
    case = snippet(reference, 60) if reference else "their case"
    lines = [
        _HEADLINES[what].format(customer=customer, case=case),
        *(quote(entry.text, 600) for entry in said[-4:]),
    ]
    text = "\n".join(lines)
    return Message(text, [blocks.section(text), *([blocks.context(link)] if link else [])])


def undelivered(post: Post, reference: str | None) -> Message:
    place = f"<@{post.recipient}>" if post.recipient else f"<#{post.channel}>"
    about = f" about {snippet(reference, 60)}" if reference else ""
    text = (
        f"A message to {place}{about} could not be delivered ({snippet(post.error or '', 80)}). "
        f"Once that is put right, `tellonce outbox retry {post.id}` sends it again."
    )
    return Message(text, [blocks.section(text)])
