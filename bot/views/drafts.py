"""A reply that waits for a supervisor in draft mode: its private card, and its dialog."""

from dataclasses import dataclass
from enum import StrEnum

from bot.views import blocks
from bot.views.blocks import Block, Message
from bot.views.text import escape, fit, link, mention, quote, snippet
from kb.replies import Reply

_SHOWN_CHARACTERS = 5600


class Action(StrEnum):
    APPROVE = "draft_approve"
    REJECT = "draft_reject"
    EDIT = "draft_edit"


@dataclass(frozen=True)
class Draft:
    reply: Reply
    answers: str | None  # the customer's words, if they are on record
    reference: str | None
    thread_url: str | None


def draft_card(draft: Draft, supervisors: tuple[str, ...]) -> Message:
    waits = draft.reply.status == "draft" and not draft.reply.message_deleted
    state = f"It needs a decision: {' '.join(map(mention, supervisors))}" if waits else _fate(draft)
    text = f"{_title(draft)}. {state}"
    return Message(
        text,
        [
            blocks.section(text),
            *_exchange(draft),
            *(
                [blocks.context(link(draft.thread_url, "Open the thread"))]
                if draft.thread_url
                else []
            ),
            *([_buttons(draft.reply)] if waits else []),
        ],
    )


def draft_row(draft: Draft) -> list[Block]:
    """For Home. The reply is there in full, since it can be approved from there."""
    asked = f"\n{quote(draft.answers, 200)}\n" if draft.answers else ""
    return [*_wording(draft, f"{_title(draft)}{asked}"), _buttons(draft.reply)]


def edit_dialog(draft: Draft) -> Block:
    reply, hint = draft.reply, "Saving sends nothing: the draft still waits for Approve."
    field = blocks.form_field("draft", "Draft reply", blocks.text_box(reply.text), hint)
    asked = [blocks.section(quote(draft.answers))] if draft.answers else []
    value = [reply.id, reply.version]
    return blocks.form("Edit the draft", [*asked, field], "Save draft", Action.EDIT, value)


def _title(draft: Draft) -> str:
    about = f" about {snippet(draft.reference, 60)}" if draft.reference else ""
    return f"*Draft reply* to {mention(draft.reply.user_id)}{about}"


def _exchange(draft: Draft) -> list[Block]:
    asked = [blocks.section(f"*They wrote*\n{quote(draft.answers)}")] if draft.answers else []
    return [*asked, *_wording(draft, "*The reply*")]


def _wording(draft: Draft, heading: str) -> list[Block]:
    reply = draft.reply
    handler = f"{mention(reply.handler)} is looking after it." if reply.handler else None
    parts = filter(None, [escape(reply.text), handler, escape(reply.afterword or "")])
    return blocks.sections(f"{heading}\n{fit(' '.join(parts), _SHOWN_CHARACTERS)}", most=2)


def _buttons(reply: Reply) -> Block:
    value = [reply.id, reply.version]
    return blocks.actions(
        blocks.button("Approve", Action.APPROVE, value, "primary"),
        blocks.button("Reject", Action.REJECT, value, "danger"),
        blocks.button("Edit", Action.EDIT, value),
    )


def _fate(draft: Draft) -> str:
    reply = draft.reply
    if reply.decided_by is None:
        why = "their message was deleted" if reply.message_deleted else "the ticket was closed"
        return f"Not sent: {why}."
    who = mention(reply.decided_by)
    if reply.status == "discarded":
        return f"Rejected by {who}. The customer has not heard, so a person must answer."
    return f"Retracted by {who}." if reply.status == "retracted" else f"Approved by {who}."
