"""Reminders to staff, and the messages that are listed for them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import StrEnum

from bot.views import blocks
from bot.views.blocks import Message
from bot.views.text import link, mention, quote, snippet, when
from graph.reminders.doubts import Why
from graph.reminders.timetable import What
from kb.inbox import Item

_REMINDERS: dict[What, str] = {
    "hazard": "*Nobody has taken the safety hazard on {ticket}*, reported {when}. "
    "These alerts stop once someone decides its review, takes it or replies in its thread.",
    "review": "The review of *{ticket}* has been waiting for a decision since {when}.",
    "due_soon": "*{ticket}* needs a response by {when}.",
    "overdue": "*{ticket}* is overdue: a response was due by {when}. It is with {owner}.",
    "owner_absent": "*{ticket}* is with {owner}, who is away or has left the team. "
    "It may need a new owner.",
}
_LISTED_BECAUSE: dict[Why, str] = {
    "unanswered": "Nobody has answered {customer}, who may need help:",
    "question": "{customer} has not answered my question about this:",
    "unsent": "{customer} has had no answer, because my reply to this has not gone out:",
}


class Action(StrEnum):
    TAKE_UP = "doubtful_take_up"


def reminder(
    what: What,
    reference: str,
    owner: str | None,
    moment: datetime,
    links: Mapping[str, str],
    calling: Sequence[str],
) -> Message:
    """`calling` are those to notify, where it is not a DM."""
    news = _REMINDERS[what].format(
        ticket=snippet(reference, 60),
        owner=mention(owner) if owner else "nobody",
        when=when(moment),
    )
    text = " ".join([*map(mention, calling), news])
    ways = " · ".join(link(url, label) for label, url in links.items())
    return Message(text, [blocks.section(text), *([blocks.context(ways)] if ways else [])])


def listing(why: Why, message: Item, words: str, url: str) -> Message:
    text = f"{_LISTED_BECAUSE[why].format(customer=mention(message.user_id))}\n{quote(words, 600)}"
    label = "Open a ticket" if message.case_id else "Make it a case"
    return Message(
        text,
        [
            blocks.section(text),
            blocks.context(link(url, "Open the message")),
            blocks.actions(blocks.button(label, Action.TAKE_UP, message.id)),
        ],
    )


def past_listing(url: str, *, taken_up: bool) -> Message:
    """It keeps neither the customer's words nor their name."""
    fate = "has been taken up" if taken_up else "is no longer listed"
    text = f"{link(url, 'A message')} that had no answer {fate}."
    return Message(text, [blocks.context(text)])
