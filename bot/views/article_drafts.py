"""A draft article's card, and the dialog in which staff edit it."""

from enum import StrEnum

from bot.views import blocks
from bot.views.blocks import Block, Message
from bot.views.text import escape, fit, mention, snippet
from graph.drafting import TITLE_LIMIT
from kb.article_drafts import Draft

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
    return blocks.form(
        "Edit the draft",
        [
            blocks.form_field("title", "Title", _line(draft.title)),
            blocks.form_field(
                "product", "Product", _line(draft.product), "Blank for any.", optional=True
            ),
            blocks.form_field(
                "symptoms", "Symptoms", blocks.text_box(draft.symptoms), "In a customer's words."
            ),
            blocks.form_field("fix", "Fix", blocks.text_box(draft.fix), _SENT_AS_WRITTEN),
        ],
        "Save",
        Action.EDIT,
        [draft.ticket_id, draft.version],
    )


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
